package rules

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	diceHead     = regexp.MustCompile(`^(\d*)d(\d+|%|f)`)
	diceModifier = regexp.MustCompile(`^(?:(!)|(kh|kl|dh|dl)(\d*)|(min|max)(\d+)|(ro|r|cs)(<=|>=|<|>|=|)(\d+))`)
)

// ParseDice reads one term of dice notation. Letter case and _ do not count.
// However its modifiers are written, they apply in one order: reroll, explode,
// min and max, keep, drop, count.
func ParseDice(text string) (Dice, error) {
	rest := strings.ToLower(strings.ReplaceAll(text, "_", ""))
	head := diceHead.FindStringSubmatch(rest)
	if head == nil {
		return Dice{}, fmt.Errorf("%s is not dice, such as 2d6", text)
	}
	sides := map[string]int64{"%": 100, "f": 3}[head[2]]
	d, err := NewDice(figure(head[1], 1), max(sides, figure(head[2], 0)))
	if err != nil {
		return Dice{}, err
	}
	if head[2] == "f" {
		d.Faces = Range{-1, 1}
	}
	rest = rest[len(head[0]):]
	d.modifiers = rest

	seen := map[string]bool{}
	for rest != "" {
		m := diceModifier.FindStringSubmatch(rest)
		if m == nil {
			return Dice{}, fmt.Errorf("%s is not dice: they cannot end in %s", text, rest)
		}
		rest = rest[len(m[0]):]
		role := d.modify(m[1]+m[2]+m[4]+m[6], m[7], figure(m[3]+m[5]+m[8], 1))
		if seen[role] {
			return Dice{}, fmt.Errorf("%s says twice how to %s", text, role)
		}
		seen[role] = true
	}
	if d.Clamp.Low >= hugeFigure || d.Clamp.High == hugeFigure {
		return Dice{}, fmt.Errorf("the min or max of %s is too large", text)
	}
	if d.Clamp.Low > d.Clamp.High {
		return Dice{}, fmt.Errorf("the min of %s is above its max", text)
	}
	d.DropLow = min(d.DropLow, d.Count)
	d.DropHigh = min(d.DropHigh, d.Count-d.DropLow)
	return d, d.ends()
}

// modify applies one modifier, and returns what it is for.
func (d *Dice) modify(name, comparison string, n int64) (role string) {
	switch name {
	case "!":
		d.Explodes = true
		return "explode"
	case "r", "ro":
		d.Reroll, d.RerollOnce = Compared(comparison, n), name == "ro"
		return "reroll"
	case "cs":
		d.Success, d.Counts = Compared(comparison, n), true
		return "count"
	case "min":
		d.Clamp.Low = n
		return "raise a low die"
	case "max":
		d.Clamp.High = n
		return "cap a high die"
	case "kh":
		d.DropLow += max(0, d.Count-n)
		return "keep"
	case "kl":
		d.DropHigh += max(0, d.Count-n)
		return "keep"
	case "dh":
		d.DropHigh += n
		return "drop high dice"
	default:
		d.DropLow += n
		return "drop low dice"
	}
}

// Compared returns the whole numbers that are < <= > or >= n; for any other comparison, n alone.
func Compared(comparison string, n int64) Range {
	switch comparison {
	case "<":
		return Range{Unbounded.Low, n - 1}
	case "<=":
		return Range{Unbounded.Low, n}
	case ">":
		return Range{n + 1, Unbounded.High}
	case ">=":
		return Range{n, Unbounded.High}
	}
	return Range{n, n}
}

// hugeFigure is far past every limit on dice, but short of where totals could overflow.
const hugeFigure = 1e12

// figure reads digits, or gives fallback if there are none. It stops at hugeFigure.
func figure(digits string, fallback int64) int64 {
	if digits == "" {
		return fallback
	}
	n, _ := strconv.ParseInt(digits, 10, 64) // Out of range gives the largest int64.
	return min(n, hugeFigure)
}
