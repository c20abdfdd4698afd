package interp

import (
	"hp/check"
	"hp/lang"
	"hp/rules"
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

// A statReader reads one stat of any creature. A key is a place in the stat's set of words, or -1 for none.
type statReader struct {
	*check.Stat
	slot      int
	fallback  valueFn
	modifiers []modifier
	cost      int64
}

type modifier struct {
	condition *conditionReader
	running   *variable
	apply     func(t *Table, key int)
}

func (r *readings) stat(stat *check.Stat) *statReader {
	return memo(&r.stats, stat, func() *statReader {
		c := r.compiler()
		s := &statReader{Stat: stat, slot: r.t.statSlots[stat.Index], fallback: c.optional(stat.Default)}
		s.modifiers, s.cost = c.modifiers(stat.Modifiers, stat), c.cost(0)
		return s
	})
}

// own returns the sheet's own value. Who is 0 for a shared stat.
func (s *statReader) own(t *Table, who, key int) value {
	if key >= 0 {
		if v := t.get(who, s.slot+key); v != unset {
			return v
		}
	}
	t.step(s.cost)
	return t.as(who, s.fallback)
}

func (s *statReader) read(t *Table, who, key int) value {
	v := s.own(t, who, key)
	if len(s.modifiers) > 0 {
		t.step(s.cost)
		return t.modified(who, key, v, s.modifiers)
	}
	return v
}

func (t *Table) modified(who, key int, v value, modifiers []modifier) value {
	outer := t.self
	t.self = who
	for _, m := range modifiers {
		if m.condition.level(t, who) > 0 {
			m.running.value = v
			m.apply(t, key)
			v = m.running.value
		}
	}
	t.self = outer
	return v
}

// modifiers compiles what conditions do to a stat, or with a nil stat to a maximum.
func (c *compiler) modifiers(checked []*check.Modifier, stat *check.Stat) []modifier {
	return compileEach(checked, func(m *check.Modifier) modifier {
		c.nodes += 4
		return modifier{c.condition(m.Condition), c.variable(m.Running), c.modifierBlock(m.Body, m, stat)}
	})
}

func (c *compiler) modifierBlock(stmts []check.Stmt, m *check.Modifier, stat *check.Stat) func(t *Table, key int) {
	steps := compileEach(stmts, func(s check.Stmt) func(*Table, int) {
		if branch, ok := s.(*check.If); ok {
			test, then, otherwise := c.test(branch.Test), c.modifierBlock(branch.Then, m, stat), c.modifierBlock(branch.Else, m, stat)
			return func(t *Table, key int) {
				if test(t) {
					then(t, key)
				} else {
					otherwise(t, key)
				}
			}
		}
		modify, running := s.(*check.Modify), c.variable(m.Running)
		changed, keyOf := c.change(modify.Op, m.Running.Type, m.Running.Name, modify.Value, s.Place()), c.key(stat, modify.Key)
		return func(t *Table, key int) {
			if keyOf(t) != key || key < 0 || running.IsNone() && modify.Op != "" {
				return // A penalty to a score that a creature lacks is no penalty.
			}
			before := running.value
			if running.value = changed(t, before); c.tracer != nil {
				c.tracer.modified(t, m, s.Place(), before, running.value)
			}
		}
	})
	return func(t *Table, key int) {
		for _, step := range steps {
			step(t, key)
		}
	}
}

// change compiles the right side of an assignment, as a function of the value that is there.
func (c *compiler) change(op rules.Operator, of check.Type, name string, x check.Expr, at lang.Place) func(*Table, value) value {
	operand := c.value(x)
	if op == "" {
		return func(t *Table, _ value) value { return operand(t) }
	}
	apply, sign := op.Func(), signOf(op)
	if of.Kind == check.Dice {
		sign = 0
	}
	return func(t *Table, old value) value {
		v := operand(t)
		if sign != 0 && isSmall(old) && isSmall(v) {
			return whole(old.Num + sign*v.Num)
		}
		if old.IsNone() {
			t.fail(at, "%s is none, so %s= has nothing to start from", name, op)
		}
		if t.present(x, v); of.Kind == check.Dice {
			throw, err := rules.Combine(op, t.throwOf(old), t.throwOf(v))
			t.must(at, err)
			return t.keep(throw)
		}
		result, err := apply(old, v)
		t.must(at, err)
		return result
	}
}

// key compiles the word in a stat's brackets to its place.
func (c *compiler) key(stat *check.Stat, x check.Expr) func(*Table) int {
	if x == nil {
		return func(*Table) int { return 0 }
	}
	word := c.value(x)
	return func(t *Table) int {
		if v := word(t); !v.IsNone() {
			return stat.Per.Place(int(v.Num))
		}
		return -1
	}
}

// holder compiles the creature whose stat x is; a shared stat's cells are those of row 0.
func (c *compiler) holder(x *check.StatOf) func(*Table) int {
	if x.Stat.Shared {
		return func(*Table) int { return 0 }
	}
	return c.who(x.Who)
}

func (c *compiler) statOf(x *check.StatOf) valueFn {
	s, stride := c.stat(x.Stat), c.t.stride
	if fallback, known := c.constant(x.Stat.Default); (known || x.Stat.Default == nil) && check.IsSelf(x.Who) && x.Key == nil && len(s.modifiers) == 0 {
		slot := s.slot
		return func(t *Table) value {
			if v := t.cells[slot+t.self*stride]; v != unset {
				return v
			}
			return fallback
		}
	}
	who, key := c.holder(x), c.key(x.Stat, x.Key)
	switch {
	case x.Unmodified:
		return func(t *Table) value { return s.own(t, who(t), key(t)) }
	case x.OwnOf != nil:
		assigned := c.variable(x.OwnOf)
		return func(t *Table) value {
			holder := who(t)
			if whole(holder) == assigned.value {
				return s.own(t, holder, key(t))
			}
			return s.read(t, holder, key(t))
		}
	}
	return func(t *Table) value { return s.read(t, who(t), key(t)) }
}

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

// A subjectFn finds a pool or condition, and whose it is. The index is -1 for none.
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
			who = int(named) - 1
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
