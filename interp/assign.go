package interp

import (
	"hp/check"
	"hp/lang"
	"hp/rules"
)

func (c *compiler) assign(s *check.Assign) func(*Table) {
	target := s.Target.Head()
	if v, ok := s.Target.(*check.Var); ok && target.Type.Group {
		group, to := c.group(s.Value), c.variable(v.Var)
		return func(t *Table) { t.hold(to, t.collect(group)); to.value = yes }
	}
	changed := c.change(s.Op, target.Type, target.At.Excerpt(), s.Value, s.Place())
	owner := &variable{}
	if s.Owner != nil {
		owner = c.variable(s.Owner)
	}
	switch target := s.Target.(type) {
	case *check.Var:
		to := c.variable(target.Var)
		general := func(t *Table) { to.value = changed(t, to.value) }
		if step, known := c.constant(s.Value); known && isSmall(step) && signOf(s.Op) != 0 && target.Type.Kind != check.Dice {
			addend := signOf(s.Op) * step.Num
			return func(t *Table) {
				if isSmall(to.value) {
					to.Num += addend
				} else {
					general(t)
				}
			}
		}
		return general
	case *check.StatOf:
		return c.assignStat(s, target, owner, changed)
	case *check.Gauge:
		return c.assignGauge(s, target, owner, changed)
	case *check.ParamOf:
		read, param := c.param(target.Param), target.Param
		return func(t *Table) {
			old := read(t)
			v := changed(t, old)
			t.allowNone(v, &param.Holder, param.Name, s.Place())
			if t.call.setParam(param.Index, v); t.teller != nil && v != old {
				t.tell(&Adjusted{What: param.Name, From: t.show(param.Type, old), To: t.show(param.Type, v)})
			}
		}
	default:
		return c.assignHit(s, target.(*check.Builtin), changed)
	}
}

func (c *compiler) assignStat(s *check.Assign, target *check.StatOf, owner *variable, changed func(*Table, value) value) func(*Table) {
	reader, holder, keyOf := c.stat(target.Stat), c.holder(target), c.key(target.Stat, target.Key)
	return func(t *Table) {
		who, key := holder(t), keyOf(t)
		if key < 0 {
			t.failNone(target.Key)
		}
		owner.value = whole(who)
		old := none
		if s.Op != "" {
			old = reader.own(t, who, key)
		}
		v := changed(t, old)
		if t.teller != nil {
			t.tellStat(who, reader, key, v)
		}
		t.setStat(who, target.Stat, key, v, s.Place())
		t.tellConditions()
	}
}

func (t *Table) setStat(who int, stat *check.Stat, key int, v value, at lang.Place) {
	t.allowNone(v, &stat.Holder, stat.Name, at)
	if stat.Type.Is(check.PoolRef, check.ConditionRef) {
		v = unowned(v)
	}
	t.set(who, t.statSlots[stat.Index]+key, v)
}

func (t *Table) allowNone(v value, holder *check.Holder, name string, at lang.Place) {
	if v.IsNone() && !holder.OrNone {
		t.failWith(at.Mistake("%s cannot be none", name).Hinting("only what is declared `or none`, or defaults to none, can be"))
	}
}

func (c *compiler) assignGauge(s *check.Assign, target *check.Gauge, owner *variable, changed func(*Table, value) value) func(*Table) {
	subject, conditions := c.subject(target), c.conditionsIn(target.Ref)
	isPool := target.Ref.Head().Type.Kind == check.PoolRef
	return func(t *Table) {
		who, index := subject(t)
		if index < 0 {
			t.failNone(target.Ref)
		}
		owner.value = whole(who)
		switch {
		case !isPool:
			reader := conditions(index)
			t.setLevel(who, reader, t.present(s.Value, changed(t, whole(reader.level(t, who)))).Floor())
		case target.Max:
			p := t.pools[index]
			t.setOwnMax(who, p, t.present(s.Value, changed(t, t.get(who, p.ownMax))), s.Place())
		default:
			p := t.pools[index]
			t.setPool(who, p, t.bounds(who, p).Clamp(t.present(s.Value, changed(t, t.get(who, p.value))).Floor()))
		}
		t.tellConditions()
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
