package render

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/fatih/color"

	"hp/odds"
)

// A topic is one measure across variants. A variant that lacks it has a distribution with no outcomes.
type topic struct {
	name  string
	scale scale
	by    []*odds.Distribution
}

func topicsOf(variants []Variant) (topics []*topic) {
	byName := map[string]*topic{}
	for i, v := range variants {
		for _, d := range v.Measures {
			t := byName[d.Name]
			if t == nil {
				t = &topic{d.Name, scaleOf(d, v.Calendar), slices.Repeat([]*odds.Distribution{{OfSheet: true}}, len(variants))}
				byName[d.Name], topics = t, append(topics, t)
			}
			t.by[i] = d
		}
	}
	return slices.DeleteFunc(topics, func(t *topic) bool { return !slices.ContainsFunc(t.by, isEventful) })
}

// A series is one figure across variants: a mean, or the chance of one word. It is nil where a variant has none.
type series struct {
	name  string
	scale scale
	by    []*odds.Figure
}

func (t *topic) series() (all []series) {
	collect := func(name string, sc scale, figureOf func(i int, d *odds.Distribution) *odds.Figure) {
		s := series{name: name, scale: sc}
		for i, d := range t.by {
			s.by = append(s.by, figureOf(i, d))
		}
		all = append(all, s)
	}
	if slices.ContainsFunc(t.by, (*odds.Distribution).HasMean) {
		collect(t.name, t.scale, func(_ int, d *odds.Distribution) *odds.Figure {
			return map[bool]*odds.Figure{true: &d.Mean}[d.HasMean()]
		})
	} else {
		bars := barsOf(t.by, t.scale, 8)
		for j, b := range bars[0] {
			collect(t.name+": "+b.label, chances, func(i int, _ *odds.Distribution) *odds.Figure { return &bars[i][j].chance })
		}
	}
	if slices.ContainsFunc(t.by, func(d *odds.Distribution) bool { return d.None.Value > 0 }) {
		collect(t.name+": none", chances, func(_ int, d *odds.Distribution) *odds.Figure { return &d.None })
	}
	return all
}

const noiseMark = "~"

// against gives a variant's figure, and its difference from the first variant's.
func (s Style) against(se series, i int) []cell {
	f, base := se.by[i], se.by[0]
	if f == nil {
		return []cell{figure("-"), {}}
	}
	cells := []cell{figure(se.scale.figure(*f)), {}}
	if i == 0 || base == nil {
		return cells
	}
	switch difference, noise := f.Minus(*base); {
	case math.Abs(difference.Value) < odds.Unexplored && !noise:
		cells[1] = plain("(same)").painted(s, color.Faint)
	default:
		text := map[bool]string{true: "+", false: "-"}[difference.Value >= 0] + se.scale.number(math.Abs(difference.Value))
		if cells[1] = plain("("+text+")").painted(s, color.FgCyan); noise {
			cells[1] = plain("("+text+" "+noiseMark+")").painted(s, color.Faint)
		}
	}
	return cells
}

// comparison has a column for each variant; a sweep, which has many, has a row for each.
func (s Style) comparison(variants []Variant, isSweep bool) string {
	var all []series
	for _, t := range topicsOf(variants) {
		all = append(all, t.series()...)
	}
	heading := func(name string) []cell { return []cell{figure(name).painted(s, color.Bold), {}} }
	rows := [][]cell{{plain(" ")}}
	if isSweep {
		for _, se := range all {
			rows[0] = append(rows[0], heading(se.name)...)
		}
		for i, v := range variants {
			row := []cell{plain(v.Name)}
			for _, se := range all {
				row = append(row, s.against(se, i)...)
			}
			rows = append(rows, row)
		}
	} else {
		for _, v := range variants {
			rows[0] = append(rows[0], heading(v.Name)...)
		}
		for _, se := range all {
			row := []cell{plain(se.name)}
			for i := range variants {
				row = append(row, s.against(se, i)...)
			}
			rows = append(rows, row)
		}
	}
	table := columns(rows, func(column int) int { return 1 + 2*(column%2) })
	notes := []string{"A number is a mean. In brackets: the difference from " + Safe(variants[0].Name) + "."}
	if strings.Contains(table, " "+noiseMark+")") {
		notes = append(notes, noiseMark+" marks a difference that is within the noise of sampling.")
	}
	return table + "\n" + s.Faint(strings.Join(append(notes, methods(variants)...), "\n")) + "\n"
}

// methods says how each answer was come by, once if that is the same for all.
func methods(variants []Variant) (lines []string) {
	if !slices.ContainsFunc(variants, func(v Variant) bool { return method(v.Answer) != method(variants[0].Answer) }) {
		return []string{method(variants[0].Answer)}
	}
	for _, v := range variants {
		lines = append(lines, fmt.Sprintf("%s: %s", Safe(v.Name), method(v.Answer)))
	}
	return lines
}
