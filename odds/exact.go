package odds

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"slices"

	"hp/interp"
	"hp/lang"
)

// Work is counted and not timed, so that whether an answer is exact never depends on the machine.
// A unit is some tens of nanoseconds.
const (
	exactBudget = 22_000_000
	patience    = 5 // How many times that, when exact is asked for.
	replayWork  = 6
	maxHeld     = 300 << 20 // Bytes.

	// maxDenominators is how many different ones a mean's fraction may be made of. Its cost grows as their cube.
	maxDenominators = 400

	// Unexplored is the most that an answer which calls itself exact may leave out.
	Unexplored = 1e-12
)

type budget struct {
	left int64
	held int
}

func (b *budget) spend(work float64) error {
	if work > float64(b.left) {
		return ErrTooLarge
	}
	b.left -= int64(work)
	return nil
}

func (b *budget) hold(bytes int) error {
	if b.held += bytes; b.held > maxHeld {
		return ErrTooLarge
	}
	return nil
}

// A pile is the different states that wait at one position of the play.
type pile struct {
	purse
	position interp.Position
	states   []*state
	byKey    map[string]*state
	bytes    int
}

type state struct {
	interp.Snapshot
	weight big.Int
	trail  *trail
}

// A ledger is the weight of each value of one measure.
type ledger struct {
	purse
	byResult map[interp.Result]*big.Int
}

// An explorer moves all states through the play together, the hindmost pile first, so that equal ones meet and merge.
type explorer struct {
	budget
	walker
	table    *interp.Table
	run      *interp.Run
	question Question

	piles     []*pile // In order, the hindmost last.
	spare     []*state
	sparePile *pile
	key       []byte
	ledgers   []*ledger // By measure.
	finished  ledger
	dropped   int
	sizes     map[interp.Position]int // Of the last pile at the end of each loop.
}

func explore(ctx context.Context, q Question, work int64) (answer *Answer, err error) {
	e := &explorer{question: q, budget: budget{left: work}, sizes: map[interp.Position]int{}}
	e.walker = walker{budget: &e.budget, spreads: map[spreadKey]*spread{}}
	if e.table, e.run, err = q.start(&e.walker); err != nil {
		return nil, err
	}
	e.begin(big.NewInt(1), &denominator{value: big.NewInt(1)})
	if err := e.arrive(nil); err != nil {
		return nil, err
	}
	for len(e.piles) > 0 {
		p := e.piles[len(e.piles)-1]
		if e.piles = e.piles[:len(e.piles)-1]; !e.isNegligible(p) {
			if err := e.expand(ctx, p); err != nil {
				return nil, err
			}
		}
		e.retire(p)
	}
	return e.answer()
}

// retire keeps the memory of a pile that is done with, for those to come.
func (e *explorer) retire(p *pile) {
	e.held, e.spare = e.held-p.bytes, append(e.spare, p.states...)
	if len(p.states) >= cap(p.states)/4 { // Clearing a map costs as much as the most it has held.
		clear(p.byKey)
		e.sparePile = &pile{states: p.states[:0], byKey: p.byKey, purse: purse{weights: p.weights[:0]}}
	}
}

// isNegligible reports whether a loop has been followed far enough. One whose
// states are getting fewer is followed on, since it may yet end and be exact.
func (e *explorer) isNegligible(p *pile) bool {
	if !e.run.MayNotEnd(p.position) {
		return false
	}
	shrinking := len(p.states) < e.sizes[p.position]
	e.sizes[p.position] = len(p.states)
	// These allowances add up to less than Unexplored, however many are taken.
	allowance := 0.9 * Unexplored / float64((e.dropped+1)*(e.dropped+2))
	if shrinking || ratio(p.total(), p.den) >= allowance {
		return false
	}
	e.dropped++
	return true
}

// expand takes one step from each state of a pile, along every path.
func (e *explorer) expand(ctx context.Context, p *pile) error {
	den := &denominator{value: p.den}
	for _, s := range p.states {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		e.begin(&s.weight, den)
		for more := true; more; more = e.advance() {
			e.run.Restore(&s.Snapshot)
			err := e.run.Step(ctx)
			e.left -= replayWork + e.run.Steps()/3 + int64(len(e.key)/12)
			if err == nil {
				err = e.arrive(s.trail)
			} else if _, isMistake := errors.AsType[*lang.Mistake](err); isMistake {
				return e.failure(ctx, err, e.trail(s.trail))
			}
			if err != nil && err != errFaded {
				return err
			} else if e.left < 0 {
				return ErrTooLarge
			}
		}
	}
	return nil
}

// failure plays a path that has failed again, alone. All paths share one table's limit on stored texts, so one
// that does not fail alone only shows that there are too many of them.
func (e *explorer) failure(ctx context.Context, mistake error, path *trail) error {
	_, run, err := e.question.start(&retracer{path.inOrder()})
	if err != nil {
		return err
	}
	err = run.Finish(ctx)
	if _, failsAlone := errors.AsType[*lang.Mistake](err); failsAlone {
		return &TrialError{Err: mistake, Faces: path.faces()}
	}
	return cmp.Or(context.Cause(ctx), ErrTooLarge)
}

// arrive adds the weight of the path that has just been walked to where it has led.
func (e *explorer) arrive(from *trail) error {
	e.record(e.run.TakeSettled())
	if e.run.Done() {
		for measure, result := range e.run.Results {
			if measure.Index >= MaxMeasures {
				return ErrTooManyResults
			}
			e.record(measure, result)
		}
		e.enter(&e.finished, interp.Result{})
		return e.hold(0)
	}
	p := e.pileAt(e.run.Position())
	e.key = e.run.AppendKey(e.key[:0])
	s := p.byKey[string(e.key)]
	if s == nil {
		if last := len(e.spare) - 1; last >= 0 {
			s, e.spare = e.spare[last], e.spare[:last]
		} else {
			s = new(state)
		}
		e.run.Save(&s.Snapshot)
		s.weight.SetInt64(0)
		s.trail = e.trail(from)
		p.byKey[string(e.key)], p.states, p.weights = s, append(p.states, s), append(p.weights, &s.weight)
		bytes := s.Size() + len(e.key) + 16*len(e.end().weight.Bits())
		p.bytes, e.held, e.left = p.bytes+bytes, e.held+bytes, e.left-int64(6+bytes/200)
	}
	e.left -= int64(p.add(&s.weight, &e.end().weight, e.end().den))
	return e.hold(0)
}

func (e *explorer) pileAt(position interp.Position) *pile {
	if last := len(e.piles) - 1; last >= 0 && e.piles[last].position == position {
		return e.piles[last]
	}
	i, found := slices.BinarySearchFunc(e.piles, position, func(p *pile, position interp.Position) int { return position.Compare(p.position) })
	if !found {
		p := e.sparePile
		if p == nil {
			p = &pile{byKey: map[string]*state{}}
		}
		p.position, e.sparePile = position, nil
		e.piles, e.left = slices.Insert(e.piles, i, p), e.left-20
	}
	return e.piles[i]
}

func (e *explorer) record(measure *interp.Measure, result interp.Result) {
	if result == (interp.Result{}) {
		return
	}
	for len(e.ledgers) <= measure.Index {
		e.ledgers = append(e.ledgers, &ledger{})
	}
	e.enter(e.ledgers[measure.Index], abridged(result))
}

func (e *explorer) enter(l *ledger, result interp.Result) {
	weight, end := l.byResult[result], e.end()
	if weight == nil {
		if weight = new(big.Int); l.byResult == nil {
			l.byResult = map[interp.Result]*big.Int{}
		}
		l.byResult[result], l.weights = weight, append(l.weights, weight)
		words := len(end.den.value.Bits()) // Its fraction will have to be reduced.
		e.held, e.left = e.held+400+24*words, e.left-int64(60+20*words+words*words/8)
	}
	e.left -= int64(1 + l.add(weight, &end.weight, end.den))
}

func (e *explorer) answer() (*Answer, error) {
	if e.finished.den == nil {
		return nil, ErrTooLarge
	}
	finished := new(big.Rat).SetFrac(e.finished.total(), e.finished.den)
	missing := new(big.Rat).Sub(big.NewRat(1, 1), finished)
	answer := &Answer{Calendar: e.table.Calendar}
	if missing.Sign() > 0 {
		answer.Unexplored = max(exactly(missing).Value, math.SmallestNonzeroFloat64)
	}
	if answer.Unexplored >= Unexplored {
		return nil, ErrTooLarge
	}
	for _, measure := range e.table.Measures() {
		l := &ledger{}
		if measure.Index < len(e.ledgers) {
			l = e.ledgers[measure.Index]
		}
		answer.Measures = append(answer.Measures, l.distribution(measure, answer.Unexplored == 0))
	}
	answer.sort()
	return answer, nil
}

func (l *ledger) distribution(measure *interp.Measure, complete bool) *Distribution {
	figure := func(num, den *big.Int) Figure {
		if complete {
			return exactly(new(big.Rat).SetFrac(num, den))
		}
		return certain(ratio(num, den))
	}
	d, reached := newDistribution(measure), l.total()
	if l.den == nil {
		l.den = big.NewInt(1)
	}
	if d.None = figure(new(big.Int).Sub(l.den, reached), l.den); !complete && d.None.Value < Unexplored {
		d.None = Figure{}
	}
	sums := map[int64]*big.Int{} // Of weight times numerator, for each denominator among the values.
	for result, weight := range l.byResult {
		d.Outcomes = append(d.Outcomes, Outcome{result, figure(weight, l.den)})
		term := new(big.Int).Mul(weight, big.NewInt(result.Number.Num))
		if sum := sums[result.Number.Den]; sum != nil {
			term.Add(term, sum)
		}
		sums[result.Number.Den] = term
	}
	if d.sort(); !d.HasMean() {
		return d
	}
	present := max(ratio(reached, l.den), math.SmallestNonzeroFloat64)
	if len(sums) <= maxDenominators {
		mean := new(big.Rat)
		for den, sum := range sums {
			mean.Add(mean, new(big.Rat).SetFrac(sum, big.NewInt(den)))
		}
		d.Mean = figure(mean.Num(), new(big.Int).Mul(mean.Denom(), reached))
	} else {
		var sum float64
		for _, o := range d.Outcomes {
			sum += o.Chance.Value * o.Number.Float()
		}
		d.Mean = certain(sum / present)
	}
	var variance float64
	for _, o := range d.Outcomes {
		variance += o.Chance.Value * math.Pow(o.Number.Float()-d.Mean.Value, 2)
	}
	d.Spread = certain(math.Sqrt(variance / present))
	return d
}
