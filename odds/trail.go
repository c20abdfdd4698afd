package odds

import (
	"slices"

	"hp/interp"
	"hp/rules"
)

// A trail is the rolls of one way in which a state came about, last first.
type trail struct {
	dice    *rules.Dice
	total   int64
	earlier *trail
}

func (w *walker) trail(from *trail) *trail {
	for i := range w.forks[:w.depth] {
		f := &w.forks[i]
		from = &trail{f.spread.dice, f.spread.totals[f.taken], from}
	}
	return from
}

func (t *trail) inOrder() (rolls []*trail) {
	for ; t != nil; t = t.earlier {
		rolls = append(rolls, t)
	}
	slices.Reverse(rolls)
	return rolls
}

// faces returns faces that give each roll its total, or nil if it finds none.
func (t *trail) faces() []int64 {
	faces := []int64{}
	for _, roll := range t.inOrder() {
		more := facesFor(roll.dice, roll.total)
		if more == nil && roll.dice.Count > 0 {
			return nil
		}
		faces = append(faces, more...)
	}
	return faces
}

// A retracer is the Chance that gives the totals of a trail, and then stops the play.
type retracer struct{ left []*trail }

func (r *retracer) Roll(interp.Roll) (int64, error) {
	if len(r.left) == 0 {
		return 0, errFaded
	}
	total := r.left[0].total
	r.left = r.left[1:]
	return total, nil
}

func (r *retracer) Ask(interp.Question) error { return nil }
