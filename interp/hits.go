package interp

import (
	"math/bits"
	"slices"

	"hp/check"
	"hp/rules"
)

// A part is one part of a hit, as rules have left it so far.
type part struct {
	amount     int64
	damageType value
	into       *pool
	offRoute   bool
	cancelled  bool
	landed     bool
	touched    bool // Something besides its amount and type has been set.

	rolled int64
	terms  value // Its dice, in the heap.

	route   *route // Nil for the declared one.
	weights rules.Weights
	skips   []*pool
}

// addPart adds a part to a call, or to an earlier part of the same type and pool.
func (t *Table) addPart(f *call, values []variable) {
	var into *pool
	if ref := values[atInto].value; !ref.IsNone() {
		into = t.pools[ref.Num]
	}
	for i := range f.parts {
		if p := &f.parts[i]; p.damageType == values[atType].value && p.into == into {
			p.amount, p.rolled = t.sum(p.amount, values[atAmount].Num), p.rolled+values[atRolled].Num
			for _, term := range t.termsOf(values[atTerms].value) {
				p.terms = t.intern(heapKey{earlier: p.terms, term: term}, nil)
			}
			return
		}
	}
	f.parts = slices.Grow(f.parts, 1)[:len(f.parts)+1]
	p := &f.parts[len(f.parts)-1]
	p.start(values[atAmount].Num, values[atType].value)
	p.rolled, p.terms = values[atRolled].Num, values[atTerms].value
	t.aim(p, into)
}

// start makes a part new. Most hits steer nothing, so there is seldom anything to clear.
func (p *part) start(amount int64, damageType value) {
	if p.touched {
		skips := p.skips[:0]
		*p = part{} // Cleared in place: a literal with fields would be built aside, and copied.
		p.skips = skips
	}
	p.amount, p.damageType = amount, damageType
}

func (t *Table) aim(p *part, into *pool) {
	p.touched, p.into, p.offRoute = true, into, into != nil && !into.OnRoute && len(t.route.stops) > 0
}

func (t *Table) sum(a, b int64) int64 {
	sum, fits := rules.AddWhole(a, b)
	if !fits {
		panic(overflow())
	}
	return sum
}

// termsOf lists the dice of a part, in the order in which they were rolled.
func (t *Table) termsOf(last value) (terms []rules.Dice) {
	for ; !last.IsNone(); last = t.heap.entries[last.Num].earlier {
		terms = append(terms, t.heap.entries[last.Num].term)
	}
	slices.Reverse(terms)
	return terms
}

// matchedParts yields the parts that the running rule matched.
func (f *call) matchedParts(yield func(*part) bool) {
	for rest := f.matched; rest != 0 && yield(&f.parts[bits.TrailingZeros64(rest)]); rest &= rest - 1 {
	}
}

func (f *call) hasType(damageType value) bool {
	for i := range f.parts {
		if p := &f.parts[i]; p.damageType == damageType && !p.cancelled {
			return !damageType.IsNone()
		}
	}
	return false
}

func (f *call) firstMatched() *part { return &f.parts[bits.TrailingZeros64(f.matched)] }

func (t *Table) amount() (total int64) {
	for p := range t.call.matchedParts {
		total = t.sum(total, p.amount)
	}
	return total
}

func (c *compiler) hitValue(x *check.Builtin) valueFn {
	switch x.Name {
	case check.Amount:
		return func(t *Table) value { return whole(t.amount()) }
	case check.Excess:
		return func(t *Table) value { return whole(t.call.excess) }
	case check.PartType:
		return func(t *Table) value { return t.call.firstMatched().damageType }
	case check.Into:
		return func(t *Table) value { return poolValue(t.call.firstMatched().into) }
	case check.Rolled:
		return func(t *Table) value { return whole(t.call.firstMatched().rolled) }
	}
	return func(t *Table) value {
		var total int64
		for _, dice := range t.termsOf(t.call.firstMatched().terms) {
			if t.step(dice.Effort()); x.Name == check.Reroll {
				total += t.roll(termAt(&x.At, &dice))
			} else {
				total += dice.Most()
			}
		}
		return whole(total)
	}
}

func poolValue(p *pool) value {
	if p == nil {
		return none
	}
	return whole(p.Index)
}

func (c *compiler) assignHit(s *check.Assign, target *check.Builtin, changed func(*Table, value) value) func(*Table) {
	read := c.hitValue(target)
	var olds rules.Weights
	var shares []int64
	return func(t *Table) {
		old := read(t)
		v := changed(t, old)
		if target.Name == check.Amount {
			v, olds = whole(max(0, t.present(s.Value, v).Floor())), olds[:0]
			for p := range t.call.matchedParts {
				olds = append(olds, p.amount)
			}
			shares = olds.Split(v.Num, shares[:0])
		} else if target.Name == check.Into {
			v = unowned(v)
		}
		i := 0
		for p := range t.call.matchedParts {
			switch {
			case target.Name == check.Amount:
				p.amount = shares[i]
			case target.Name == check.PartType:
				p.damageType = v
			case v.IsNone():
				t.aim(p, nil)
			default:
				t.aim(p, t.pools[v.Num])
			}
			i++
		}
		if t.teller != nil && v != old {
			t.tell(&Adjusted{What: string(target.Name), From: t.show(target.Type, old), To: t.show(target.Type, v)})
		}
	}
}
