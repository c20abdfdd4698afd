package interp

import (
	"hp/check"
	"hp/lang"
	"hp/rules"
)

// A throwFn gives dice without rolling them, or nil for none.
type throwFn func(*Table) *rules.Throw

func (c *compiler) diceTerm(x *check.DiceTerm) valueFn {
	if x.Dice != nil {
		dice := c.charged(x)
		return func(t *Table) value { return whole(t.roll(dice)) }
	}
	dice := c.dice(x)
	var d rules.Dice
	return func(t *Table) value {
		d = dice(t)
		t.step(d.Effort())
		return whole(t.roll(termAt(&x.At, &d)))
	}
}

// charged returns dice that are written out, and adds their steps to those of the code that they stand in.
func (c *compiler) charged(x *check.DiceTerm) *term {
	c.nodes += nodesPerStep * int(x.Dice.Effort())
	return termAt(&x.At, x.Dice)
}

// dice compiles the dice of roll(count, sides).
func (c *compiler) dice(x *check.DiceTerm) func(*Table) rules.Dice {
	count, sides := aside(c, x.Count, c.whole(x.Count)), aside(c, x.Sides, c.whole(x.Sides))
	return func(t *Table) rules.Dice {
		d, err := rules.NewDice(count(t), sides(t))
		if err == nil && x.Explodes {
			d, err = d.Exploding()
		}
		t.must(x.At, err)
		return d
	}
}

// throw compiles a number so that its dice stay unrolled. All else in it is worked out at once.
func (c *compiler) throw(x check.Expr) throwFn {
	c.nodes += nodesPerStep // Throws are built on the heap.
	if x.Head().Traits&check.Rolls != 0 {
		if rolling := c.rollingThrow(x); rolling != nil {
			return rolling
		}
	}
	number := c.value(x)
	return func(t *Table) *rules.Throw {
		if n := number(t); !n.IsNone() {
			return rules.Fixed(n)
		}
		return nil
	}
}

func (c *compiler) rollingThrow(x check.Expr) throwFn {
	switch x := x.(type) {
	case *check.DiceTerm:
		if x.Dice != nil {
			throw := rules.Throwing(*x.Dice)
			return func(*Table) *rules.Throw { return throw }
		}
		dice := c.dice(x)
		return func(t *Table) *rules.Throw { return rules.Throwing(dice(t)) }
	case *check.Apply:
		if x.Func == check.RollOut {
			kept := c.value(x.X)
			return func(t *Table) *rules.Throw { return t.throwOf(kept(t)) }
		}
	case *check.Choice:
		return choice(c, x, c.throw)
	case *check.Invoke:
		return invoke(c, x, &c.throws, (*compiler).throw)
	case *check.Arithmetic:
		left, right := c.throw(x.Left), throwFn(nil)
		if x.Right != nil {
			right = c.throw(x.Right)
		}
		return func(t *Table) *rules.Throw {
			a, b := left(t), (*rules.Throw)(nil)
			if a == nil {
				t.failNone(x.Left)
			}
			if right != nil {
				if b = right(t); b == nil {
					t.failNone(x.Right)
				}
			}
			combined, err := rules.Combine(x.Op, a, b)
			t.must(x.At, err)
			return combined
		}
	}
	return nil
}

// rollOut rolls dice that were kept.
func (t *Table) rollOut(throw *rules.Throw, at *lang.Place) value {
	if throw == nil {
		return none
	}
	total, err := throw.Total(func(d *rules.Dice) value {
		t.step(1 + d.Effort())
		return whole(t.roll(termAt(at, d)))
	})
	t.must(*at, err)
	return total
}
