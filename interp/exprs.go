package interp

import (
	"cmp"
	"strings"

	"hp/check"
	"hp/lang"
	"hp/rules"
)

// constant returns the value of x, if it is the same in all play.
func (c *compiler) constant(x check.Expr) (value, bool) {
	switch x := x.(type) {
	case *check.Const:
		return x.Value, true
	case *check.OptionOf:
		return c.t.option(x.Option), c.tracer == nil
	}
	return none, false
}

// value compiles an expression that is not a group.
func (c *compiler) value(x check.Expr) valueFn {
	c.nodes++
	if v, known := c.constant(x); known {
		return func(*Table) value { return v }
	}
	if c.tracer != nil {
		return c.tracer.traced(c, x, c.computed(x))
	}
	return c.computed(x)
}

func (c *compiler) computed(x check.Expr) valueFn {
	switch x := x.(type) {
	case *check.OptionOf:
		v := c.t.option(x.Option)
		return func(*Table) value { return v }
	case *check.Var:
		v := c.variable(x.Var)
		return c.alive(x, func(*Table) value { return v.value })
	case *check.ParamOf:
		return c.alive(x, c.param(x.Param))
	case *check.StatOf:
		return c.alive(x, c.statOf(x))
	case *check.Gauge:
		return c.gauge(x)
	case *check.Builtin:
		return c.builtin(x)
	case *check.Character:
		return c.character(x)
	case *check.Owned:
		who, ref := c.who(x.Who), c.value(x.X)
		return func(t *Table) value { return ownedBy(who(t), ref(t)) }
	case *check.Template:
		words := c.words(x)
		return func(t *Table) value { return t.text(words(t)) }
	case *check.DiceTerm:
		return c.diceTerm(x)
	case *check.Arithmetic:
		return c.arithmetic(x)
	case *check.Choice:
		return choice(c, x, c.value)
	case *check.Invoke:
		return invoke(c, x, &c.values, (*compiler).value)
	case *check.Over:
		return c.over(x)
	case *check.Ask:
		return c.ask(x)
	case *check.Apply:
		if x.Func != check.Not && x.Func != check.Truth && x.Func != check.IsGone {
			return c.apply(x)
		}
	}
	test := c.logical(x)
	return func(t *Table) value { return truth(test(t)) }
}

// alive makes a creature that was removed read as none.
func (c *compiler) alive(x check.Expr, read valueFn) valueFn {
	if x.Head().Type.Kind != check.Creature {
		return read
	}
	return func(t *Table) value { return creatureValue(t.creature(read(t))) }
}

// who compiles a creature that must be there.
func (c *compiler) who(x check.Expr) func(*Table) int {
	if x == nil || check.IsSelf(x) {
		return func(t *Table) int { return t.self }
	}
	if name := byName(x); name != nil {
		return func(t *Table) int { return name.find(t) }
	}
	creature := c.value(x)
	return func(t *Table) int { return int(t.present(x, creature(t)).Num) }
}

// whoIfAny compiles a creature that may be none, which it gives as nobody.
func (c *compiler) whoIfAny(x check.Expr) func(*Table) int {
	if byName(x) != nil {
		return c.who(x)
	}
	creature := c.value(x)
	return func(t *Table) int {
		if v := creature(t); !v.IsNone() {
			return int(v.Num)
		}
		return nobody
	}
}

// whole compiles a number or duration that must be there, and rounds it down.
func (c *compiler) whole(x check.Expr) func(*Table) int64 {
	if d, bonus, ok := c.diceAndBonus(x); ok {
		dice := c.charged(d)
		return func(t *Table) int64 { return t.roll(dice) + bonus }
	}
	number := c.value(x)
	return func(t *Table) int64 {
		n := number(t)
		if n.Den == 1 {
			return n.Num
		}
		return t.present(x, n).Floor()
	}
}

// diceAndBonus recognises the likes of 2d6 and 1d8+3.
func (c *compiler) diceAndBonus(x check.Expr) (d *check.DiceTerm, bonus int64, ok bool) {
	if sum, isSum := x.(*check.Arithmetic); isSum && signOf(sum.Op) != 0 {
		if b, known := c.constant(sum.Right); known && isSmall(b) {
			x, bonus = sum.Left, signOf(sum.Op)*b.Num
		}
	}
	d, ok = x.(*check.DiceTerm)
	return d, bonus, ok && d.Dice != nil
}

// aside keeps the dice of x out of those of the part that is being worked out: they decide, and are not damage.
func aside[R any](c *compiler, x check.Expr, f func(*Table) R) func(*Table) R {
	if !c.t.Rules.ReadsRolled || x.Head().Traits&check.Rolls == 0 {
		return f
	}
	return func(t *Table) R {
		collecting := t.part.collecting
		t.part.collecting = false
		result := f(t)
		t.part.collecting = collecting
		return result
	}
}

func choice[R any, F ~func(*Table) R](c *compiler, x *check.Choice, branch func(check.Expr) F) F {
	test, then, otherwise := c.test(x.Test), branch(x.Then), branch(x.Else)
	return func(t *Table) R {
		if test(t) {
			return then(t)
		}
		return otherwise(t)
	}
}

func (c *compiler) builtin(x *check.Builtin) valueFn {
	switch x.Name {
	case check.Self:
		return func(t *Table) value { return creatureValue(t.creature(creatureValue(t.self))) }
	case check.Now:
		return func(t *Table) value { return t.cells[slotClock] }
	case check.Current:
		return func(t *Table) value { return creatureValue(t.creature(t.cells[slotCurrent])) }
	}
	return c.hitValue(x)
}

func (c *compiler) arithmetic(x *check.Arithmetic) valueFn {
	left, op := c.value(x.Left), x.Op.Func()
	exact := func(t *Table, a, b value) value {
		result, err := op(t.present(x.Left, a), t.present(x.Right, b))
		t.must(x.At, err)
		return result
	}
	if x.Right == nil {
		return func(t *Table) value { return exact(t, left(t), yes) }
	}
	// Sums of small whole numbers are most of any fight, so they do without the general code.
	b, known := c.constant(x.Right)
	switch sign := signOf(x.Op); {
	case sign != 0 && known && isSmall(b):
		return func(t *Table) value {
			a := left(t)
			if isSmall(a) {
				return whole(a.Num + sign*b.Num)
			}
			return exact(t, a, b)
		}
	case sign != 0:
		right := c.value(x.Right)
		return func(t *Table) value {
			a, b := left(t), right(t)
			if isSmall(a) && isSmall(b) {
				return whole(a.Num + sign*b.Num)
			}
			return exact(t, a, b)
		}
	}
	right := c.value(x.Right)
	return func(t *Table) value { return exact(t, left(t), right(t)) }
}

// signOf returns 1 for an addition, -1 for a subtraction, and otherwise 0.
func signOf(op rules.Operator) int64 {
	return map[rules.Operator]int64{rules.Add: 1, rules.Subtract: -1}[op]
}

func (c *compiler) apply(x *check.Apply) valueFn {
	switch x.Func {
	case check.Count, check.First, check.Random:
		return c.pick(x)
	case check.Keep:
		throw := c.throw(x.X)
		return func(t *Table) value { return t.keep(throw(t)) }
	case check.Was:
		if slot, ok := c.ownPoolSlot(x.X); ok {
			return func(t *Table) value { return t.earlier(t.call.before, slot+t.self*t.stride) }
		}
		read := c.value(x.X)
		var past value
		remember := func(t *Table) { past = read(t) }
		return func(t *Table) value { t.asItWas(remember); return past }
	}
	operand := c.value(x.X)
	switch x.Func {
	case check.RollOut:
		return func(t *Table) value { return t.rollOut(t.throwOf(operand(t)), &x.At) }
	case check.Average:
		return func(t *Table) value {
			mean, err := t.throwOf(t.present(x.X, operand(t))).Average()
			t.must(x.At, err)
			return mean
		}
	}
	return func(t *Table) value {
		v := operand(t)
		if !v.IsNone() && !x.Type.Set.Has(indexOf(v)) {
			t.fail(x.At, "%s is %s, which is not one of %s", x.At.Excerpt(), t.show(x.Type, v), lang.List(t.Rules.Choices(x.Type), "and"))
		}
		return v
	}
}

// words compiles any expression to its text.
func (c *compiler) words(x check.Expr) func(*Table) string {
	template, ok := x.(*check.Template)
	if !ok {
		shown := c.shown(x)
		return func(t *Table) string { return shown(t).Text }
	}
	if len(template.Holes) == 0 {
		return func(*Table) string { return template.Runs[0] }
	}
	holes := compileEach(template.Holes, c.words)
	return func(t *Table) string {
		var text strings.Builder
		for i, run := range template.Runs {
			if text.WriteString(run); i < len(holes) {
				text.WriteString(holes[i](t))
			}
			if text.Len() > lang.MaxTextBytes {
				t.fail(template.At, "this text comes to more than 64 KiB, which is the limit")
			}
		}
		t.step(8 + int64(text.Len())/32)
		return text.String()
	}
}

// shown compiles any expression, a group too, to a Value.
func (c *compiler) shown(x check.Expr) func(*Table) Value {
	of := x.Head().Type
	if !of.Group {
		compute := c.value(x)
		return func(t *Table) Value { return t.show(of, compute(t)) }
	}
	group := c.group(x)
	return func(t *Table) Value {
		var names []string
		for _, member := range t.collect(group) {
			names = append(names, t.show(of.Member(), member).Text)
		}
		return Value{Kind: check.Text, Text: cmp.Or(strings.Join(names, ", "), "none")}
	}
}

func compileEach[X, F any](xs []X, compile func(X) F) []F {
	fs := make([]F, len(xs))
	for i, x := range xs {
		fs[i] = compile(x)
	}
	return fs
}

// optional compiles an expression that may not be there, as none.
func (c *compiler) optional(x check.Expr) valueFn {
	if x == nil {
		return func(*Table) value { return none }
	}
	return c.value(x)
}
