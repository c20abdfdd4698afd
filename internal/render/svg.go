package render

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"

	"hp/lang"
	"hp/odds"
)

// The layout of a chart, in pixels.
const (
	chartWidth = 720
	chartInset = 24
	plotLeft   = 72
	plotRight  = chartWidth - chartInset
	plotHeight = 170
	charWidth  = 7 // About that of a letter at the usual size.
	mostPanels = 12
)

// palette is Okabe and Ito's, which most people with a colour blindness can tell apart.
var palette = []string{"#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#555555"}

func colourOf(variant int) string { return palette[variant%len(palette)] }

// A chart is an SVG picture that is drawn from the top down.
type chart struct {
	body     strings.Builder
	y        float64
	variants []Variant
}

// OddsSVG draws the distributions, the comparison or the sweep.
func OddsSVG(title string, variants []Variant, isSweep bool) string {
	c := &chart{y: 36, variants: variants}
	c.text(chartInset, c.y, `font-size="18" font-weight="bold"`, lang.Shorten(title, 64))
	if c.y += 12; len(variants) > 1 && !isSweep {
		c.legend()
	}
	var shares []series
	var panels []func()
	for _, t := range topicsOf(variants) {
		switch {
		case isSweep:
			for _, se := range t.series() {
				panels = append(panels, func() { c.trend(se) })
			}
		case t.scale.chance || !slices.ContainsFunc(t.by, (*odds.Distribution).HasMean):
			shares = append(shares, t.series()...)
		default:
			panels = append(panels, func() { c.histogram(t) })
		}
	}
	if len(shares) > 0 {
		c.shares(shares[:min(len(shares), 5*mostPanels)])
	}
	for _, draw := range panels[:min(len(panels), mostPanels)] {
		draw()
	}
	notes := methods(variants)
	if len(panels) > mostPanels || len(shares) > 5*mostPanels {
		notes = append(notes, "There are more measures than one chart has room for.")
	}
	for c.y += 12; len(notes) > 0; notes = notes[1:] {
		c.y += 16
		c.text(chartInset, c.y, `font-size="11" fill="#666"`, notes[0])
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%.0f" viewBox="0 0 %[1]d %.0[2]f" font-family="sans-serif" font-size="12" fill="#222" role="img">
<title>%s</title>
<rect width="100%%" height="100%%" fill="#fff"/>
%s</svg>
`, chartWidth, c.y+16, html.EscapeString(Safe(title)), c.body.String())
}

func (c *chart) text(x, y float64, attributes, text string) {
	fmt.Fprintf(&c.body, "<text x=\"%.1f\" y=\"%.1f\" %s>%s</text>\n", x, y, attributes, html.EscapeString(Safe(text)))
}

func (c *chart) box(x, y, width, height float64, colour string) {
	fmt.Fprintf(&c.body, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"/>\n", x, y, width, height, colour)
}

func (c *chart) line(x1, y1, x2, y2 float64, colour string, width int) {
	fmt.Fprintf(&c.body, "<line x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\" stroke=\"%s\" stroke-width=\"%d\"/>\n", x1, y1, x2, y2, colour, width)
}

func textWidth(text string) float64 { return float64(plain(text).width * charWidth) }

func (c *chart) legend() {
	x := float64(plotRight)
	for i, v := range c.variants {
		name := lang.Shorten(v.Name, 60)
		if x+18+textWidth(name) > plotRight {
			x, c.y = chartInset, c.y+18
		}
		c.box(x, c.y-10, 12, 12, colourOf(i))
		c.text(x+18, c.y, "", name)
		x += 18 + textWidth(name) + 20
	}
}

func (c *chart) heading(text, detail string) {
	c.y += 36
	c.text(chartInset, c.y, `font-size="14" font-weight="bold"`, lang.Shorten(text, 40))
	c.text(plotRight, c.y, `text-anchor="end" fill="#555"`, lang.Shorten(detail, 60))
	c.y += 14
}

// shares draws chances as bars that lie down, a group for each measure.
func (c *chart) shares(all []series) {
	const thickness, valueRoom = 16, 110
	var left, longest float64
	for _, se := range all {
		left = max(left, chartInset+textWidth(lang.Shorten(se.name, 32))+10)
		for _, f := range se.by {
			if f != nil {
				longest = max(longest, f.Value)
			}
		}
	}
	c.heading("Chances", "")
	for _, se := range all {
		c.text(left-10, c.y+float64(thickness*len(se.by))/2+3, `text-anchor="end"`, lang.Shorten(se.name, 32))
		for i, f := range se.by {
			if f != nil {
				length := (plotRight - valueRoom - left) * f.Value / max(longest, 1e-9)
				c.box(left, c.y, max(length, 1), thickness-2, colourOf(i))
				c.text(left+length+6, c.y+11, `font-size="11"`, chances.figure(*f))
			}
			c.y += thickness
		}
		c.y += 10
	}
	c.y -= 10
}

// axis draws the grid for the values from low to high, and returns where a value lies on it.
func (c *chart) axis(low, high float64, sc scale) (yOf func(float64) float64) {
	step := roundStep(max(high-low, math.Abs(high)*1e-6, 1e-9)/sc.per/4) * sc.per
	first := math.Floor(low / step)
	steps, top := max(1, math.Ceil(high/step)-first), c.y
	yOf = func(value float64) float64 { return top + plotHeight*(1-(value/step-first)/steps) }
	for i := range int(steps) + 1 {
		value := (first + float64(i)) * step
		c.line(plotLeft, yOf(value), plotRight, yOf(value), "#ddd", 1)
		c.text(plotLeft-8, yOf(value)+4, `text-anchor="end" font-size="11" fill="#555"`, fmt.Sprintf("%.6g", value/sc.per)+map[bool]string{true: "%"}[sc.chance])
	}
	c.y += plotHeight
	return yOf
}

// ticks writes as many of the labels under the plot as have room, and returns the middle of each one's slot.
func (c *chart) ticks(labels []string) (xOf func(int) float64, slot float64) {
	slot = (plotRight - plotLeft) / float64(len(labels))
	xOf = func(i int) float64 { return plotLeft + slot*(float64(i)+0.5) }
	var widest float64
	for _, label := range labels {
		widest = max(widest, textWidth(label)*0.9+6)
	}
	c.y += 16
	for i := 0; i < len(labels); i += int(math.Ceil(widest / slot)) {
		c.text(xOf(i), c.y, `text-anchor="middle" font-size="11" fill="#555"`, labels[i])
	}
	return xOf, slot
}

func (c *chart) histogram(t *topic) {
	var means, labels []string
	for _, d := range t.by {
		if d.HasMean() {
			means = append(means, t.scale.number(d.Mean.Value))
		} else {
			means = append(means, "-")
		}
	}
	c.heading(t.name, "mean "+strings.Join(means, " | ")+t.scale.unit)
	all, tallest := barsOf(t.by, t.scale, max(12, min(40, 72/len(t.by)))), 0.0
	for _, b := range slices.Concat(all...) {
		tallest = max(tallest, b.chance.Value)
	}
	for _, b := range all[0] {
		labels = append(labels, strings.NewReplacer(t.scale.unit+" or more", "+", " to ", "…", " or less", "−").Replace(b.label))
		if t.scale.unit != "" {
			labels[len(labels)-1] = strings.Replace(labels[len(labels)-1], t.scale.unit, "", 1)
		}
	}
	yOf := c.axis(0, tallest, chances)
	xOf, slot := c.ticks(labels)
	width := min(slot*0.84/float64(len(all)), 48)
	for i, bars := range all {
		for j, b := range bars {
			if b.chance.Value > 0 {
				c.box(xOf(j)+width*(float64(i)-float64(len(all))/2), yOf(b.chance.Value), width, yOf(0)-yOf(b.chance.Value), colourOf(i))
			}
		}
	}
}

// trend draws one figure across a sweep, with its intervals.
func (c *chart) trend(se series) {
	low, high := math.Inf(1), math.Inf(-1)
	var option string
	labels := make([]string, len(se.by))
	for i, f := range se.by {
		if option, labels[i], _ = strings.Cut(c.variants[i].Name, "="); f != nil {
			low, high = min(low, f.Low), max(high, f.High)
		}
	}
	if low > high {
		return
	} else if se.scale.chance {
		low = 0
	}
	c.heading(se.name, map[bool]string{true: "chance", false: "mean" + se.scale.unit}[se.scale.chance]+" by "+option)
	yOf := c.axis(low, high, se.scale)
	xOf, _ := c.ticks(labels)
	for i, f := range se.by {
		if f == nil {
			continue
		}
		if i > 0 && se.by[i-1] != nil {
			c.line(xOf(i-1), yOf(se.by[i-1].Value), xOf(i), yOf(f.Value), colourOf(0), 2)
		}
		if f.Margin() > 0 {
			c.line(xOf(i), yOf(f.Low), xOf(i), yOf(f.High), colourOf(0), 1)
		}
		c.box(xOf(i)-3, yOf(f.Value)-3, 6, 6, colourOf(0))
	}
}
