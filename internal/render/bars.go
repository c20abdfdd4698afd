package render

import (
	"cmp"
	"math"
	"slices"

	"hp/lang"
	"hp/odds"
)

// A bar is one row of a histogram: a value, or a range of them.
type bar struct {
	label  string
	chance odds.Figure
}

// barsOf gives distributions of one measure the same bars, no more than most of them.
func barsOf(all []*odds.Distribution, sc scale, most int) [][]bar {
	var labels []string
	var place func(odds.Outcome) int
	if slices.ContainsFunc(all, (*odds.Distribution).HasMean) {
		labels, place = ranges(all, sc, most)
	} else {
		labels, place = categories(all, most)
	}
	bars := make([][]bar, len(all))
	for i, d := range all {
		members := make([][]odds.Outcome, len(labels))
		for _, o := range d.Outcomes {
			members[place(o)] = append(members[place(o)], o)
		}
		for j, label := range labels {
			bars[i] = append(bars[i], bar{label, d.ChanceOf(members[j])})
		}
	}
	return bars
}

// categories has a bar for each of the likeliest words or names, and one for the rest.
func categories(all []*odds.Distribution, most int) (labels []string, place func(odds.Outcome) int) {
	weights := map[string]float64{}
	for _, d := range all {
		for _, o := range d.Outcomes {
			if _, seen := weights[o.Label]; !seen {
				labels = append(labels, o.Label)
			}
			weights[o.Label] += o.Chance.Value
		}
	}
	if len(labels) > most {
		slices.SortStableFunc(labels, func(a, b string) int { return cmp.Compare(weights[b], weights[a]) })
		labels = append(labels[:most-1], "the rest")
	}
	places := map[string]int{}
	for i, label := range labels {
		places[label], labels[i] = i+1, lang.Shorten(label, 40)
	}
	return labels, func(o odds.Outcome) int { return cmp.Or(places[o.Label], len(labels)) - 1 }
}

// ranges has a bar for each value if there are few. Otherwise it has even ranges, with the thin tails in those at the ends.
func ranges(all []*odds.Distribution, sc scale, most int) (labels []string, place func(odds.Outcome) int) {
	var values []float64
	low, high, whole := math.Inf(1), math.Inf(-1), true
	for _, d := range all {
		for _, o := range d.Outcomes {
			value := o.Number.Float()
			values, whole = append(values, value), whole && math.Mod(value, sc.per) == 0
		}
		if d.HasMean() {
			low, high = min(low, d.Percentile(0.001).Value/sc.per), max(high, d.Percentile(0.999).Value/sc.per)
		}
	}
	slices.Sort(values)
	if values = slices.Compact(values); len(values) <= most {
		for _, value := range values {
			labels = append(labels, sc.value(value))
		}
		return labels, func(o odds.Outcome) int { i, _ := slices.BinarySearch(values, o.Number.Float()); return i }
	}
	width := roundStep(max((high-low)/float64(most-1), math.Abs(high)*1e-12, 1e-9))
	if whole {
		width = max(width, 1)
	}
	first := math.Floor(low / width)
	count := int(math.Floor(high/width)-first) + 1
	for i := range count {
		from, to := (first+float64(i))*width*sc.per, (first+float64(i+1))*width*sc.per
		last, below := sc.value(to-sc.per), " or less"
		if !whole {
			last, below = "under "+sc.value(to), ""
		}
		switch {
		case i == 0 && values[0] < from:
			labels = append(labels, last+below)
		case i == count-1 && values[len(values)-1] >= to:
			labels = append(labels, sc.value(from)+" or more")
		case whole && width == 1:
			labels = append(labels, sc.value(from))
		default:
			labels = append(labels, sc.number(from)+" to "+last)
		}
	}
	return labels, func(o odds.Outcome) int {
		return int(min(max(math.Floor(o.Number.Float()/sc.per/width)-first, 0), float64(count-1)))
	}
}

// roundStep returns the least of 1, 2 and 5 times a power of 10 that is at least n.
func roundStep(n float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(n)))
	for _, step := range []float64{1, 2, 5} {
		if step*power >= n {
			return step * power
		}
	}
	return 10 * power
}
