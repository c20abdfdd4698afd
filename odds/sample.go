package odds

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"

	"hp/interp"
	"hp/lang"
	"hp/rules"
)

// batchSize is how many trials a worker takes at a time. Batches are added up
// in order, so that the answer is the same on any number of cores.
const batchSize = 2048

// A batch is the result of some trials in a row.
type batch struct {
	trials  int64
	tallies []*tally
	err     error
}

// A sampler hands batches out, and adds them up.
type sampler struct {
	Options
	mu      sync.Mutex
	turn    *sync.Cond // Signals that a batch has been added.
	given   int64
	added   int64
	waiting map[int64]batch // Finished ahead of their turn.

	trials  int64
	tallies map[tallyName]*tally
	results int // Of all the tallies.
	err     error
	stop    context.CancelFunc
}

func sample(ctx context.Context, q Question, options Options) (*Answer, error) {
	s := &sampler{Options: options, waiting: map[int64]batch{}, tallies: map[tallyName]*tally{}}
	s.turn = sync.NewCond(&s.mu)
	s.Workers = int(min(int64(cmp.Or(s.Workers, runtime.GOMAXPROCS(0))), (s.Trials-1)/batchSize+1))
	working, stop := context.WithCancel(ctx)
	s.stop = stop
	defer stop()
	var calendar rules.Calendar
	var workers sync.WaitGroup
	for i := range s.Workers {
		workers.Go(func() {
			w, err := newWorker(working, q, options.Seed)
			if i == 0 && err == nil {
				calendar = w.table.Calendar
			}
			for index, ok := s.take(working); ok; index, ok = s.take(working) {
				if err != nil {
					s.finish(index, batch{err: err})
				} else {
					s.finish(index, w.runBatch(working, index*batchSize, min(batchSize, s.Trials-index*batchSize)))
				}
			}
		})
	}
	workers.Wait()
	if s.err != nil {
		return nil, s.err
	} else if s.trials == 0 {
		return nil, context.Cause(ctx)
	}
	answer := &Answer{Trials: s.trials, Seed: s.Seed, Interrupted: s.trials < s.Trials, Calendar: calendar}
	for _, t := range s.tallies {
		answer.Measures = append(answer.Measures, t.distribution(s.trials))
	}
	answer.sort()
	return answer, nil
}

// take returns the next batch to run. It waits while a slow one holds up too many others.
func (s *sampler) take(ctx context.Context) (index int64, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.given-s.added > int64(16*s.Workers) {
		s.turn.Wait()
	}
	if ctx.Err() != nil || s.given > (s.Trials-1)/batchSize {
		return 0, false
	}
	s.given++
	return s.given - 1, true
}

func (s *sampler) finish(index int64, done batch) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.turn.Broadcast()
	s.waiting[index] = done
	for next, ready := s.waiting[s.added]; ready; next, ready = s.waiting[s.added] {
		delete(s.waiting, s.added)
		s.added++
		for _, t := range next.tallies {
			s.include(t)
		}
		if s.results > MaxResults {
			next.err = ErrTooManyResults
		}
		if s.err == nil && next.err != nil && !errors.Is(next.err, context.Canceled) && !errors.Is(next.err, context.DeadlineExceeded) {
			s.err = next.err
			s.stop()
		}
		if s.trials += next.trials; s.Progress != nil {
			s.Progress(s.trials, s.Trials)
		}
	}
}

func (s *sampler) include(t *tally) {
	sum := s.tallies[t.name()]
	if sum == nil {
		sum, s.tallies[t.name()] = t, t
	} else {
		s.results -= len(sum.counts)
		sum.include(t)
	}
	s.results += len(sum.counts)
}

// A worker runs trials at a table of its own.
type worker struct {
	table    *interp.Table
	run      *interp.Run
	start    interp.Snapshot
	seed     rules.Stream
	counters []*counter // By measure.
}

var errFirstRoll = errors.New("the first roll")

// unrolled is the Chance that stops a play at its first roll.
type unrolled struct{}

func (unrolled) Roll(interp.Roll) (int64, error) { return 0, errFirstRoll }
func (unrolled) Ask(interp.Question) error       { return nil }

// newWorker plays all that comes before the first roll once, since it is the same in every trial.
func newWorker(ctx context.Context, q Question, seed uint64) (w *worker, err error) {
	w = &worker{seed: rules.Stream(seed)}
	if w.table, w.run, err = q.start(unrolled{}); err != nil {
		return nil, err
	}
	w.run.Save(&w.start)
	steady := 0
	for ; !w.run.Done() && w.run.Step(ctx) == nil; steady++ {
	}
	// The step that failed is half done, so go again, and stop short of it.
	for w.run.Rewind(&w.start); steady > 0; steady-- {
		if err := w.run.Step(ctx); err != nil {
			return nil, err
		}
	}
	w.run.Save(&w.start)
	w.table.UseChance(nil)
	return w, nil
}

func (w *worker) runBatch(ctx context.Context, first, count int64) (b batch) {
	const lookEvery = 16
	results := 0
	for ; b.trials < count && (b.trials%lookEvery != 0 || ctx.Err() == nil); b.trials++ {
		seed := uint64(w.seed.Branch(first + b.trials))
		w.run.Rewind(&w.start)
		w.table.Reseed(seed)
		if b.err = w.run.Finish(ctx); b.err != nil {
			if _, isMistake := errors.AsType[*lang.Mistake](b.err); isMistake {
				b.err = &TrialError{Err: b.err, Seed: seed, Seeded: true}
			}
			break
		}
		for measure, result := range w.run.Results {
			if measure.Index >= len(w.counters) && !w.makeCounters(measure.Index+1) {
				return batch{err: ErrTooManyResults}
			}
			results += w.counters[measure.Index].count(measure, result)
		}
		if results > MaxResults {
			return batch{err: ErrTooManyResults}
		}
	}
	for _, c := range w.counters {
		if c.measure != nil {
			b.tallies = append(b.tallies, c.empty())
		}
	}
	return b
}

// makeCounters reports whether there may be so many.
func (w *worker) makeCounters(count int) bool {
	for len(w.counters) < min(count, MaxMeasures) {
		w.counters = append(w.counters, &counter{})
	}
	return count <= MaxMeasures
}
