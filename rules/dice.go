package rules

import (
	"cmp"
	"fmt"
	"slices"
)

// Limits on one roll.
const (
	MaxDice    = 10_000
	MaxSides   = 1_000_000
	MaxRepeats = 1_000 // Rerolls, or explosions, of one die.
)

// ErrRepeats is the failure of a die that keeps being rolled again.
var ErrRepeats = fmt.Errorf("one die was rerolled or exploded more than %d times, which is the limit", MaxRepeats)

// Dice is one term of dice notation, such as 4d6kh3. It is comparable. Make one with ParseDice or NewDice.
type Dice struct {
	Count      int64
	Faces      Range // What one die can show.
	Reroll     Range // Faces that are rolled again; empty for none.
	RerollOnce bool
	Explodes   bool
	Clamp      Range // Bounds on each finished die.
	DropLow    int64
	DropHigh   int64
	Counts     bool // The total is how many kept dice are in Success.
	Success    Range

	modifiers string // As written.
}

var noFaces = Range{1, 0}

// NewDice returns count plain dice.
func NewDice(count, sides int64) (Dice, error) {
	switch {
	case count < 0:
		return Dice{}, fmt.Errorf("cannot roll %d dice", count)
	case count > MaxDice:
		return Dice{}, fmt.Errorf("one roll may have %d dice at most, which is the limit", MaxDice)
	case sides < 1:
		return Dice{}, fmt.Errorf("a die cannot have %d sides", sides)
	case sides > MaxSides:
		return Dice{}, fmt.Errorf("a die may have %d sides at most, which is the limit", MaxSides)
	}
	return Dice{Count: count, Faces: Range{1, sides}, Reroll: noFaces, Clamp: Unbounded}, nil
}

// Exploding returns d with dice that roll again, and add, on their top face.
func (d Dice) Exploding() (Dice, error) {
	d.Explodes, d.modifiers = true, d.modifiers+"!"
	return d, d.ends()
}

// One returns a single plain die of d's kind.
func (d *Dice) One() Dice { return Dice{Count: 1, Faces: d.Faces, Reroll: noFaces, Clamp: Unbounded} }

// Plain reports whether the total is simply the sum of Count faces.
func (d *Dice) Plain() bool { return d.modifiers == "" }

// Sides returns how many faces one die has.
func (d *Dice) Sides() int64 { return d.Faces.High - d.Faces.Low + 1 }

// Kept returns how many dice count toward the total.
func (d *Dice) Kept() int64 { return d.Count - d.DropLow - d.DropHigh }

// Rerolled returns how many of a die's faces are rolled again.
func (d *Dice) Rerolled() int64 {
	return max(0, min(d.Reroll.High, d.Faces.High)-max(d.Reroll.Low, d.Faces.Low)+1)
}

// Effort returns about how many faces one roll takes.
func (d *Dice) Effort() int64 {
	if d.Plain() || d.RerollOnce {
		return d.Count
	}
	return d.Count * min(MaxRepeats, d.Sides()/(d.Sides()-d.Rerolled()))
}

// Most returns the highest total that the dice could show, explosions aside.
func (d *Dice) Most() int64 {
	if d.Counts {
		return d.Kept()
	}
	top := d.Faces.High
	if !d.RerollOnce && d.Reroll.Has(top) {
		top = d.Reroll.Low - 1
	}
	return d.Kept() * d.Clamp.Clamp(top)
}

func (d Dice) String() string {
	sides, count := fmt.Sprint(d.Faces.High), fmt.Sprint(d.Count)
	if d.Faces.Low < 1 {
		sides = "F"
	}
	if d.Count == 1 {
		count = ""
	}
	return count + "d" + sides + d.modifiers
}

func (d *Dice) ends() error {
	if d.Explodes && d.Sides() == 1 {
		return fmt.Errorf("%v would never end: its only face explodes", d)
	}
	if !d.RerollOnce && d.Rerolled() == d.Sides() {
		return fmt.Errorf("%v would never end: every face is rolled again", d)
	}
	return nil
}

// A Die is one finished die of a roll.
type Die struct {
	Faces   []int64 `json:"faces"` // All that it showed, with rerolls and explosions.
	Value   int64   `json:"value"`
	Dropped bool    `json:"dropped,omitempty"`
}

// Roll returns the total of the dice, taking each face from next.
// If shown is not nil, the dice are appended to it.
func (d *Dice) Roll(next func() int64, shown *[]Die) (int64, error) {
	var room [16]int64
	values := room[:0]
	for range d.Count {
		var faces *[]int64
		if shown != nil {
			*shown = append(*shown, Die{})
			faces = &(*shown)[len(*shown)-1].Faces
		}
		value, err := d.finishOne(next, faces)
		if err != nil {
			return 0, err
		}
		values = append(values, value)
	}
	if shown != nil {
		d.mark((*shown)[len(*shown)-len(values):], values)
	}
	if d.Kept() < d.Count {
		slices.Sort(values)
	}
	var total int64
	for _, value := range values[d.DropLow : d.Count-d.DropHigh] {
		total += d.Score(value)
	}
	return total, nil
}

// Score returns what a kept die of this value adds to the total.
func (d *Dice) Score(value int64) int64 {
	switch {
	case !d.Counts:
		return value
	case d.Success.Has(value):
		return 1
	}
	return 0
}

func (d *Dice) finishOne(next func() int64, faces *[]int64) (int64, error) {
	roll := func() int64 {
		face := next()
		if faces != nil {
			*faces = append(*faces, face)
		}
		return face
	}
	face := roll()
	for again := 0; d.Reroll.Has(face) && (again == 0 || !d.RerollOnce); again++ {
		if again == MaxRepeats {
			return 0, ErrRepeats
		}
		face = roll()
	}
	value := face
	for again := 0; d.Explodes && face == d.Faces.High; again++ {
		if again == MaxRepeats {
			return 0, ErrRepeats
		}
		face = roll()
		value += face
	}
	return d.Clamp.Clamp(value), nil
}

func (d *Dice) mark(dice []Die, values []int64) {
	order := make([]int, len(dice))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	for rank, i := range order {
		dice[i].Value = values[i]
		dice[i].Dropped = int64(rank) < d.DropLow || int64(rank) >= d.Count-d.DropHigh
	}
}
