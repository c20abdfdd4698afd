package odds

import (
	"errors"
	"math/big"

	"hp/interp"
	"hp/rules"
)

// A walker is the Chance of exact odds. A step is replayed once for each path
// through its rolls, and the walker gives the totals of the path at hand.
type walker struct {
	budget  *budget
	spreads map[spreadKey]*spread
	recent  []recentSpread // Saves hashing the dice that a step rolls again and again.

	forks []fork
	depth int // How many forks this replay has passed.
	fresh int // How many forks at the front are as in the last replay.
	root  fork
}

type spreadKey struct {
	dice     rules.Dice
	compared rules.Range
}

type recentSpread struct {
	spreadKey
	spread *spread
}

// A fork is one roll of a path, with the weight of the path up to and including it.
type fork struct {
	spread *spread
	taken  int
	weight big.Int
	den    *denominator
	chance float64
	width  float64 // How many paths there would be if each fork so far were always there.
}

// errFaded ends a path that goes on rolling when its chance is next to nothing.
var errFaded = errors.New("the path has faded")

// begin starts on the paths of a state that has this weight.
func (w *walker) begin(weight *big.Int, den *denominator) {
	w.root.weight.Set(weight)
	w.root.den, w.root.chance, w.root.width = den, 1, 1
	w.forks, w.depth, w.fresh = w.forks[:0], 0, 0
}

// end returns the last fork that this replay has passed.
func (w *walker) end() *fork {
	if w.depth == 0 {
		return &w.root
	}
	return &w.forks[w.depth-1]
}

// advance moves on to the next path, and reports whether there is one.
func (w *walker) advance() bool {
	for w.forks, w.depth = w.forks[:w.depth], 0; len(w.forks) > 0; w.forks = w.forks[:len(w.forks)-1] {
		last := &w.forks[len(w.forks)-1]
		if last.taken++; last.taken < len(last.spread.totals) {
			w.fresh = len(w.forks) - 1
			return true
		}
	}
	return false
}

func (w *walker) Roll(roll interp.Roll) (int64, error) {
	if w.depth >= w.fresh {
		if w.depth == len(w.forks) {
			if err := w.branch(roll); err != nil {
				return 0, err
			}
		}
		before, f := w.end(), &w.forks[w.depth]
		f.weight.Mul(&before.weight, f.spread.weights[f.taken])
		f.chance = before.chance * f.spread.chances[f.taken]
	}
	f := &w.forks[w.depth]
	w.depth++
	return f.spread.totals[f.taken], nil
}

func (w *walker) Ask(interp.Question) error { return nil }

func (w *walker) branch(roll interp.Roll) error {
	const shallow = 20 // A path this short is followed however unlikely it is.
	if w.depth > shallow && w.end().chance < negligible {
		return errFaded
	}
	s, err := w.spreadFor(roll)
	if err != nil {
		return err
	}
	width, den := w.end().width, w.end().den.times(s)
	if len(s.totals) > 2 {
		width *= float64(len(s.totals))
	}
	if width*replayWork > float64(w.budget.left) {
		return ErrTooLarge
	}
	if len(w.forks) == cap(w.forks) {
		w.forks = append(w.forks, fork{})
	}
	w.forks = w.forks[:w.depth+1] // Its weight keeps the memory of an earlier fork's.
	f := &w.forks[w.depth]
	f.spread, f.taken, f.den, f.width = s, 0, den, width
	return nil
}

func (w *walker) spreadFor(roll interp.Roll) (*spread, error) {
	if w.depth < len(w.recent) {
		if recent := &w.recent[w.depth]; recent.compared == roll.Compared && recent.dice == *roll.Dice {
			return recent.spread, nil
		}
	}
	key := spreadKey{*roll.Dice, roll.Compared}
	s, err := w.lookUp(key)
	if w.depth == len(w.recent) {
		w.recent = append(w.recent, recentSpread{})
	}
	if w.depth < len(w.recent) && err == nil {
		w.recent[w.depth] = recentSpread{key, s}
	}
	return s, err
}

func (w *walker) lookUp(key spreadKey) (s *spread, err error) {
	if s = w.spreads[key]; s != nil {
		return s, nil
	}
	if key.compared == rules.Unbounded {
		if err = w.budget.spend(effort(&key.dice)); err == nil {
			s = spreadOf(&key.dice)
		}
	} else if s, err = w.lookUp(spreadKey{key.dice, rules.Unbounded}); err == nil {
		if err = w.budget.spend(float64(20 + len(s.totals)*(1+len(s.den.Bits())/8))); err == nil {
			s = s.compared(key.compared)
		}
	}
	if err == nil {
		s.dice, w.spreads[key] = &key.dice, s
		err = w.budget.hold(len(s.totals) * (64 + 8*len(s.den.Bits())))
	}
	return s, err
}
