package odds

import (
	"cmp"
	"fmt"
	"hash/crc64"
	"math"
	"math/big"
	"slices"
	"strings"

	"hp/check"
	"hp/interp"
	"hp/lang"
	"hp/rules"
)

// An Answer has a distribution for each measure of a play.
type Answer struct {
	// Trials is how many were sampled, from Seed; 0 if the answer is exact.
	Trials      int64
	Seed        uint64
	Interrupted bool
	// Unexplored is the chance of what an exact answer left out because it has no end. If it is not 0 there are no exact fractions.
	Unexplored float64
	Measures   []*Distribution
	Calendar   rules.Calendar
}

// A Figure is a number that is known exactly, or within a 95% interval.
type Figure struct {
	Value     float64
	Exact     *big.Rat // Nil unless the fraction is known.
	Low, High float64  // Both are Value in an exact answer.
}

func certain(value float64) Figure { return Figure{Value: value, Low: value, High: value} }

// Margin returns half the width of the figure's interval.
func (f Figure) Margin() float64 { return (f.High - f.Low) / 2 }

// Minus returns f - base, and whether sampling alone could account for that.
func (f Figure) Minus(base Figure) (difference Figure, withinNoise bool) {
	difference = certain(f.Value - base.Value)
	if f.Exact != nil && base.Exact != nil {
		difference = exactly(new(big.Rat).Sub(f.Exact, base.Exact))
	}
	margin := math.Hypot(f.Margin(), base.Margin())
	difference.Low, difference.High = difference.Value-margin, difference.Value+margin
	return difference, margin > 0 && math.Abs(difference.Value) <= margin
}

func exactly(r *big.Rat) Figure {
	value, _ := r.Float64()
	return Figure{value, r, value, value}
}

// An Outcome is one value of a measure, and its chance.
type Outcome struct {
	interp.Result
	Chance Figure
}

// longestLabel is how many characters of a text are kept, since thousands of texts may be.
const longestLabel = 200

// abridged cuts a long text short, with a checksum that keeps it apart from others that start alike.
func abridged(result interp.Result) interp.Result {
	if len(result.Label) > longestLabel {
		if start := lang.Shorten(result.Label, longestLabel); start != result.Label {
			result.Label = fmt.Sprintf("%s %016x", start, crc64.Checksum([]byte(result.Label), crc64.MakeTable(crc64.ECMA)))
		}
	}
	return result
}

// A Distribution is what is known of one measure. A duration is in seconds.
type Distribution struct {
	Name string
	Kind check.Kind
	// OfSheet is set for a creature's pool or condition, in the answer to a play that measures nothing.
	OfSheet bool
	// Drains is set for such a pool if it counts down from a maximum, so that 0 is news.
	Drains bool
	// Outcomes are in order, and leave out none.
	Outcomes []Outcome
	// BinWidth, unless it is 0, says that each outcome stands for the values from its own up to so much more.
	BinWidth float64
	// None is the chance that the measure has no value. It stays out of Mean and Spread.
	None Figure
	// Mean and Spread, the standard deviation, are set if HasMean is. The mean of a yes/no is its chance.
	Mean, Spread Figure

	reached  int64 // Trials in which it had a value.
	trials   int64
	position [2]int
}

// HasMean reports whether the measure is a quantity that was reached at all.
func (d *Distribution) HasMean() bool { return isQuantity(d.Kind) && len(d.Outcomes) > 0 }

func isQuantity(kind check.Kind) bool {
	return kind == check.Number || kind == check.YesNo || kind == check.Duration
}

// Percentile returns the least value that at least this share of the results, from 0 to 1, does not pass.
func (d *Distribution) Percentile(share float64) Figure {
	var total float64
	for _, o := range d.Outcomes {
		total += o.Chance.Value
	}
	at := func(share float64) float64 {
		const rounding = 1e-12
		var below float64
		for _, o := range d.Outcomes {
			if below += o.Chance.Value; below >= share*total-rounding {
				return o.Number.Float()
			}
		}
		return d.Outcomes[len(d.Outcomes)-1].Number.Float()
	}
	if d.reached == 0 {
		return certain(at(share))
	}
	margin := z95 * math.Sqrt(share*(1-share)/float64(d.reached))
	return Figure{Value: at(share), Low: at(share - margin), High: at(share+margin) + d.BinWidth}
}

// ChanceOf returns the chance that the measure has any of some of its outcomes.
func (d *Distribution) ChanceOf(outcomes []Outcome) Figure {
	var sum float64
	for _, o := range outcomes {
		sum += o.Chance.Value
	}
	if d.trials > 0 {
		return share(int64(math.Round(sum*float64(d.trials))), d.trials)
	}
	return certain(sum)
}

func newDistribution(m *interp.Measure) *Distribution {
	return &Distribution{Name: m.Name, Kind: m.Kind, OfSheet: m.Creature > 0, Drains: m.Drains, position: [2]int{m.Creature, m.Place}}
}

func (a *Answer) sort() {
	slices.SortFunc(a.Measures, func(x, y *Distribution) int {
		return cmp.Or(slices.Compare(x.position[:], y.position[:]), strings.Compare(x.Name, y.Name))
	})
}

func (d *Distribution) sort() {
	slices.SortFunc(d.Outcomes, func(a, b Outcome) int { return cmp.Or(a.Number.Cmp(b.Number), strings.Compare(a.Label, b.Label)) })
}

// z95 is how many standard errors a 95% interval reaches to each side.
const z95 = 1.959964

// share returns Wilson's interval, which stays honest near 0 and 1.
func share(count, trials int64) Figure {
	p, n := float64(count)/float64(trials), float64(trials)
	pull := z95 * z95 / n
	centre, margin := (p+pull/2)/(1+pull), z95*math.Sqrt(p*(1-p)/n+pull/(4*n))/(1+pull)
	return Figure{Value: p, Low: min(p, max(0, centre-margin)), High: max(p, min(1, centre+margin))}
}
