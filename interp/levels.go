package interp

import (
	"hp/check"
)

// A conditionReader reads one condition of any creature.
type conditionReader struct {
	*check.Condition
	slot   int
	test   testFn // Nil if it has none.
	cost   int64
	onSelf testFn
}

func (r *readings) condition(condition *check.Condition) *conditionReader {
	return memo(&r.conditions, condition, func() *conditionReader { return r.compiler().conditionReader(condition) })
}

func (c *compiler) conditionReader(condition *check.Condition) *conditionReader {
	r := &conditionReader{Condition: condition, slot: c.t.conditionSlots + condition.Index}
	r.onSelf = func(t *Table) bool { return t.get(t.self, r.slot).Num != 0 }
	if condition.Test != nil {
		r.test = c.standingTest(condition.Test)
		r.cost = c.cost(0)
		r.onSelf = func(t *Table) bool {
			t.step(r.cost)
			return t.get(t.self, r.slot).Num != 0 || !(r.Gone && t.isLatched(t.self)) && r.test(t)
		}
	}
	return r
}

// held reports whether the condition's own test holds.
func (r *conditionReader) held(t *Table, who int) bool {
	if r.test == nil {
		return false
	}
	t.step(r.cost)
	outer := t.self
	t.self = who
	holds := r.test(t)
	t.self = outer
	return holds
}

func (r *conditionReader) level(t *Table, who int) int64 {
	gained := t.get(who, r.slot).Num
	if gained == 0 && r.held(t, who) {
		return 1
	}
	return gained
}

// isLatched reports whether each of a creature's gone conditions is gained if its
// test holds. It is from one settling until something that those tests read changes.
func (t *Table) isLatched(who int) bool { return t.dirty[(who+1)*t.whenWords]&1 == 0 && !t.inPast }

func (t *Table) isGone(who int) bool {
	for _, condition := range t.goneConditions {
		if t.get(who, condition.slot).Num != 0 || !t.isLatched(who) && condition.held(t, who) {
			return true
		}
	}
	return false
}

// conditionsIn returns the look-up of the conditions that ref can stand for.
func (c *compiler) conditionsIn(ref check.Expr) func(index int) *conditionReader {
	if named, ok := ref.(*check.Const); ok && named.Type.Kind == check.ConditionRef {
		reader := c.condition(c.t.Rules.Conditions[named.Value.Num])
		return func(int) *conditionReader { return reader }
	}
	return func(index int) *conditionReader { return c.condition(c.t.Rules.Conditions[index]) }
}

func (c *compiler) has(x *check.Has) testFn {
	creature, ref, conditions := c.value(x.Who), c.value(x.Ref), c.conditionsIn(x.Ref)
	return func(t *Table) bool {
		who, condition := creature(t), ref(t)
		return !who.IsNone() && !condition.IsNone() && conditions(indexOf(condition)).level(t, int(who.Num)) > 0
	}
}
