package interp

import (
	"hp/check"
)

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
