package odds

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"hp/check"
	"hp/interp"
	"hp/rules"
)

// MaxOutcomes is how many values of one sampled measure are told apart. Past it, numbers are put in bins.
const MaxOutcomes = 10_000

// otherLabel stands for the texts and names that are past MaxOutcomes.
const otherLabel = "(others)"

// A counter counts one measure through one batch.
type counter struct {
	measure *interp.Measure // Nil until it has counted something.
	small   [128]int32      // The whole numbers from leastSmall, which most results are.
	others  map[interp.Result]int64
}

const leastSmall = -24

// count returns how many entries it has added to others.
func (c *counter) count(measure *interp.Measure, result interp.Result) (added int) {
	c.measure = measure
	if slot := uint64(result.Number.Num - leastSmall); slot < uint64(len(c.small)) && result.Number.Den == 1 && result.Label == "" {
		c.small[slot]++
	} else if !result.Number.IsNone() {
		if c.others == nil {
			c.others = map[interp.Result]int64{}
		}
		before := len(c.others)
		c.others[abridged(result)]++
		added = len(c.others) - before
	}
	return added
}

// empty returns what has been counted, and starts again.
func (c *counter) empty() *tally {
	t := &tally{measure: *c.measure, counts: c.others}
	if t.counts == nil {
		t.counts = map[interp.Result]int64{}
	}
	for slot, count := range c.small {
		if count > 0 {
			t.counts[interp.Result{Number: rules.Whole(int64(slot + leastSmall))}] = int64(count)
		}
	}
	*c = counter{}
	for _, result := range t.inOrder() { // In order, since a sum of floats depends on it.
		t.moments.include(moments{n: float64(t.counts[result]), mean: result.Number.Float()})
	}
	return t
}

// A tally is how often one measure has had each value. Its size has a bound, however many trials there are.
type tally struct {
	measure  interp.Measure
	counts   map[interp.Result]int64
	binWidth float64 // A power of 2, so that bins nest; 0 for none.
	moments  moments // Of the values themselves, not their bins.
}

type tallyName struct {
	name string
	kind check.Kind
}

func (t *tally) name() tallyName { return tallyName{t.measure.Name, t.measure.Kind} }

func (t *tally) inOrder() []interp.Result {
	return slices.SortedFunc(maps.Keys(t.counts), func(a, b interp.Result) int {
		return cmp.Or(a.Number.Cmp(b.Number), strings.Compare(a.Label, b.Label))
	})
}

func (t *tally) include(more *tally) {
	t.moments.include(more.moments)
	t.measure.Creature = min(t.measure.Creature, more.measure.Creature)
	if !isQuantity(t.measure.Kind) {
		for _, result := range more.inOrder() {
			count := more.counts[result]
			if t.counts[result] == 0 && len(t.counts) >= MaxOutcomes {
				result = interp.Result{Number: rules.Whole(math.MaxInt32), Label: otherLabel}
			}
			t.counts[result] += count
		}
		return
	}
	for result, count := range more.counts {
		t.counts[t.bin(result)] += count
	}
	for len(t.counts) > MaxOutcomes {
		results, counts := t.inOrder(), t.counts
		low, high := results[0].Number.Float(), results[len(results)-1].Number.Float()
		span, far := high-low, max(-low, high)
		t.binWidth = max(2*t.binWidth, math.Exp2(math.Ceil(math.Log2(max(span/MaxOutcomes, far*0x1p-50)))), 0x1p-30)
		t.counts = map[interp.Result]int64{}
		for result, count := range counts {
			t.counts[t.bin(result)] += count
		}
	}
}

// bin returns the least value of the bin that a result is in.
func (t *tally) bin(result interp.Result) interp.Result {
	if t.binWidth == 0 {
		return result
	}
	width := rules.Number{Num: int64(max(t.binWidth, 1)), Den: int64(max(1/t.binWidth, 1))}
	least, err := rules.Whole(int64(math.Floor(result.Number.Float() / t.binWidth))).Mul(width)
	if err != nil { // Only at the very end of the range of numbers.
		return result
	}
	return interp.Result{Number: least}
}

// moments are a count, a mean, and the sum of the squares of the distances from it.
type moments struct{ n, mean, squares float64 }

func (m *moments) include(more moments) {
	if n := m.n + more.n; n > 0 {
		distance := more.mean - m.mean
		*m = moments{n, m.mean + distance*(more.n/n), m.squares + more.squares + distance*distance*m.n*(more.n/n)}
	}
}

func (t *tally) distribution(trials int64) *Distribution {
	d := newDistribution(&t.measure)
	d.BinWidth, d.reached, d.trials = t.binWidth, int64(t.moments.n), trials
	if d.reached < trials {
		d.None = share(trials-d.reached, trials)
	}
	m, fourth := t.moments, 0.0
	for _, result := range t.inOrder() {
		d.Outcomes = append(d.Outcomes, Outcome{result, share(t.counts[result], trials)})
		fourth += float64(t.counts[result]) * math.Pow(result.Number.Float()+t.binWidth/2-m.mean, 4) / m.n
	}
	if !d.HasMean() {
		return d
	}
	freedom := max(m.n-1, 1)
	variance := m.squares / freedom
	student := z95 + 2.37/freedom + 2.82/(freedom*freedom) + 5.56/math.Pow(freedom, 3) // Student's t, near enough.
	margin := student * math.Sqrt(variance/m.n)
	if d.Mean = (Figure{Value: m.mean, Low: m.mean - margin, High: m.mean + margin}); d.Kind == check.YesNo {
		d.Mean = share(t.counts[interp.Result{Number: rules.Whole(1)}], d.reached)
	}
	margin = student * math.Sqrt(max(0, fourth-variance*variance)/m.n)
	d.Spread = Figure{Value: math.Sqrt(variance), Low: math.Sqrt(max(0, variance-margin)), High: math.Sqrt(variance + margin)}
	return d
}
