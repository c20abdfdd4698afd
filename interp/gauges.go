package interp

import (
	"hp/check"
)

// A pool or condition that stands for a certain creature's has that creature in the upper bits of its index.
const ownerShift = 32

func ownedBy(who int, ref value) value {
	if ref.IsNone() || ref.Num>>ownerShift != 0 {
		return ref
	}
	return whole(ref.Num | int64(who+1)<<ownerShift)
}

func indexOf(ref value) int   { return int(uint32(ref.Num)) }
func unowned(ref value) value { return value{Num: int64(indexOf(ref)), Den: ref.Den} }

// A subjectFn finds a pool or condition, and whose it is. The index is -1 for none, and for that of a removed creature.
type subjectFn func(*Table) (who, index int)

func (c *compiler) subject(x *check.Gauge) subjectFn {
	owner, ref := c.who(x.Who), c.value(x.Ref)
	return func(t *Table) (who, index int) {
		who = owner(t)
		v := ref(t)
		if v.IsNone() {
			return who, -1
		}
		if named := v.Num >> ownerShift; named != 0 {
			if who = int(named) - 1; !t.isHere(who) {
				return who, -1
			}
		}
		if who == nobody {
			t.failWith(x.At.Mistake("whose %s? It belongs to a creature", t.Rules.Spell(x.Ref.Head().Type.Kind, indexOf(v))).
				Hinting("name one before it, with a dot, as in Tomas.pools"))
		}
		return who, indexOf(v)
	}
}

// poolSlot recognises a simple read of a named pool's value or maximum, and returns whose it is and its slot.
func (c *compiler) poolSlot(x check.Expr) (who check.Expr, slot int) {
	gauge, ok := x.(*check.Gauge)
	if !ok || gauge.OwnOf != nil || c.tracer != nil {
		return nil, 0
	}
	ref, named := gauge.Ref.(*check.Const)
	if !named || ref.Type.Kind != check.PoolRef {
		return nil, 0
	}
	return gauge.Who, c.t.poolSlots[ref.Value.Num].gauge(gauge.Max)
}

func (p *poolSlots) gauge(max bool) int {
	if max {
		return p.max
	}
	return p.value
}

func (c *compiler) ownPoolSlot(x check.Expr) (slot int, ok bool) {
	who, slot := c.poolSlot(x)
	return slot, check.IsSelf(who)
}

func (c *compiler) charactersPool(x check.Expr) (name *lookUp, slot int) {
	who, slot := c.poolSlot(x)
	return byName(who), slot
}

func (c *compiler) gauge(x *check.Gauge) valueFn {
	isPool, stride := x.Ref.Head().Type.Kind == check.PoolRef, c.t.stride
	if owner, slot := c.poolSlot(x); check.IsSelf(owner) {
		return func(t *Table) value { return t.cells[slot+t.self*stride] }
	} else if owner != nil {
		who := c.who(owner)
		return func(t *Table) value { return t.cells[slot+who(t)*stride] }
	}
	subject, conditions := c.subject(x), c.conditionsIn(x.Ref)
	assigned := &variable{}
	if x.OwnOf != nil {
		assigned = c.variable(x.OwnOf)
	}
	return func(t *Table) value {
		switch who, index := subject(t); {
		case index < 0:
			return none
		case !isPool:
			return whole(conditions(index).level(t, who))
		case assigned.value == whole(who):
			return t.get(who, t.poolSlots[index].ownMax)
		default:
			return t.get(who, t.poolSlots[index].gauge(x.Max))
		}
	}
}
