package interp

import (
	"cmp"

	"hp/check"
	"hp/rules"
)

// test compiles an expression that is yes or no.
func (c *compiler) test(x check.Expr) testFn {
	c.nodes++
	if isLogical(x) && c.tracer == nil {
		return aside(c, x, c.logical(x))
	}
	if x, ok := x.(*check.Invoke); ok && c.tracer == nil {
		return aside(c, x, invoke(c, x, &c.tests, (*compiler).test))
	}
	v := c.value(x)
	return aside(c, x, func(t *Table) bool { return v(t).Num != 0 })
}

func isLogical(x check.Expr) bool {
	switch x := x.(type) {
	case *check.Compare, *check.Logic, *check.In, *check.Has:
		return true
	case *check.Apply:
		return x.Func == check.Not || x.Func == check.Truth || x.Func == check.IsGone
	}
	return false
}

// logical compiles the expressions whose own result is yes or no.
func (c *compiler) logical(x check.Expr) testFn {
	switch x := x.(type) {
	case *check.Compare:
		return aside(c, x, c.compare(x))
	case *check.Has:
		return c.has(x)
	case *check.In:
		member, contains := c.value(x.X), c.contains(x.Group)
		if v, known := c.constant(x.X); known {
			return func(t *Table) bool { return contains(t, v) }
		}
		return func(t *Table) bool { return contains(t, member(t)) }
	case *check.Logic:
		left, right := c.test(x.Left), c.test(x.Right)
		if x.Or {
			return func(t *Table) bool { return left(t) || right(t) }
		}
		return func(t *Table) bool { return left(t) && right(t) }
	}
	switch x := x.(*check.Apply); x.Func {
	case check.Not:
		test := c.test(x.X)
		return func(t *Table) bool { return !test(t) }
	case check.IsGone:
		creature := c.value(x.X)
		return func(t *Table) bool { who := creature(t); return who.IsNone() || t.isGone(int(who.Num)) }
	default:
		if condition := c.t.ownCondition(x); condition != nil && c.tracer == nil {
			return c.condition(condition).onSelf
		}
		return c.truth(x.X)
	}
}

// ownCondition returns the condition of self's that a test simply names, or nil.
func (t *Table) ownCondition(test check.Expr) *check.Condition {
	if x, ok := test.(*check.Apply); ok && x.Func == check.Truth {
		if gauge, ok := x.X.(*check.Gauge); ok && check.IsSelf(gauge.Who) {
			if ref, named := gauge.Ref.(*check.Const); named && ref.Type.Kind == check.ConditionRef {
				return t.Rules.Conditions[ref.Value.Num]
			}
		}
	}
	return nil
}

// truth compiles any value as a test: 0, none and an empty group are no.
func (c *compiler) truth(x check.Expr) testFn {
	of := x.Head().Type
	if of.Group {
		group := c.group(x)
		return func(t *Table) bool { return len(t.collect(group)) > 0 }
	}
	v := c.value(x)
	if of.Is(check.Number, check.YesNo, check.Duration) {
		return func(t *Table) bool { return v(t).Num != 0 }
	}
	return func(t *Table) bool { return !v(t).IsNone() }
}

func (c *compiler) compare(x *check.Compare) testFn {
	if test := c.compareDice(x); test != nil {
		return test
	}
	holds, negated := comparison(x), x.Op == "!="
	b, known := c.constant(x.Right)
	if slot, inside, ok := c.threshold(x); ok {
		stride := c.t.stride
		return func(t *Table) bool {
			a := t.cells[slot+t.self*stride]
			if a.Den == 1 {
				return inside.Has(a.Num) != negated
			}
			return holds(t, a, b)
		}
	}
	if name, slot := c.charactersPool(x.Left); name != nil && known && isSmall(b) {
		inside := rules.Compared(x.Op, b.Num)
		general := testFn(func(t *Table) bool { return holds(t, t.get(name.find(t), slot), b) })
		return func(t *Table) bool {
			if name.isFresh(t) {
				if a := t.get(name.who, slot); a.Den == 1 {
					return inside.Has(a.Num) != negated
				}
			}
			return general(t)
		}
	}
	left := c.value(x.Left)
	switch {
	case known && isSmall(b) && isNumeric(x.Left):
		inside := rules.Compared(x.Op, b.Num)
		return func(t *Table) bool {
			a := left(t)
			if a.Den == 1 {
				return inside.Has(a.Num) != negated
			}
			return holds(t, a, b)
		}
	case known && (negated || x.Op == "=") && !x.Left.Head().Type.Is(check.PoolRef, check.ConditionRef):
		return func(t *Table) bool { return (left(t) == b) != negated }
	case isNumeric(x.Left):
		right, orders := c.value(x.Right), rules.Compared(x.Op, 0)
		return func(t *Table) bool {
			a, b := left(t), right(t)
			if a.Den == 1 && b.Den == 1 {
				return orders.Has(int64(cmp.Compare(a.Num, b.Num))) != negated
			}
			return holds(t, a, b)
		}
	}
	right := c.value(x.Right)
	return func(t *Table) bool { return holds(t, left(t), right(t)) }
}

// threshold recognises a comparison of one of self's pools with a constant.
func (c *compiler) threshold(test check.Expr) (slot int, inside rules.Range, ok bool) {
	x, compares := test.(*check.Compare)
	if !compares {
		return 0, inside, false
	}
	slot, isPool := c.ownPoolSlot(x.Left)
	b, known := c.constant(x.Right)
	return slot, rules.Compared(x.Op, b.Num), isPool && known && isSmall(b)
}

func isNumeric(x check.Expr) bool { return x.Head().Type.Is(check.Number, check.YesNo, check.Duration) }

// isSmall reports whether n is whole, and far from overflowing in a sum.
func isSmall(n value) bool { return n.Den == 1 && n.Num == int64(int32(n.Num)) }

// comparison returns the function that compares the values of x's operands.
func comparison(x *check.Compare) func(t *Table, a, b value) bool {
	equal := x.Op == "="
	switch {
	case (equal || x.Op == "!=") && x.Left.Head().Type.Is(check.PoolRef, check.ConditionRef):
		return func(_ *Table, a, b value) bool { return (unowned(a) == unowned(b)) == equal }
	case equal || x.Op == "!=":
		return func(_ *Table, a, b value) bool { return (a == b) == equal }
	}
	orders := rules.Compared(x.Op, 0)
	return func(t *Table, a, b value) bool {
		return orders.Has(int64(t.present(x.Left, a).Cmp(t.present(x.Right, b))))
	}
}

var mirrored = map[string]string{"=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}

// compareDice compiles `DICE + a < b` so that the Chance is told which totals
// matter, and exact odds follow two answers in place of every total. It
// returns nil for any other comparison.
func (c *compiler) compareDice(x *check.Compare) testFn {
	rolling, steady, op := x.Left, x.Right, x.Op
	if !isSteady(steady) {
		rolling, steady, op = steady, rolling, mirrored[op]
	}
	var addends []*check.Arithmetic
	for sum, ok := rolling.(*check.Arithmetic); ok; sum, ok = rolling.(*check.Arithmetic) {
		if sum.Op != rules.Add && sum.Op != rules.Subtract || !isSteady(sum.Right) {
			return nil
		}
		addends, rolling = append(addends, sum), sum.Left
	}
	written, ok := rolling.(*check.DiceTerm)
	if !ok || written.Dice == nil || !isSteady(steady) || steady.Head().Type.Is(check.None) || c.tracer != nil {
		return nil
	}
	// What is left of the other side once each addend is moved over to it.
	bound := steady
	for _, sum := range addends {
		opposite := map[rules.Operator]rules.Operator{rules.Add: rules.Subtract, rules.Subtract: rules.Add}[sum.Op]
		bound = c.folded(&check.Arithmetic{Node: sum.Node, Op: opposite, Left: bound, Right: sum.Right})
	}
	negated, dice := op == "!=", c.charged(written)
	if b, known := c.constant(bound); known && !b.IsNone() {
		dice.compared = totalsThatAre(op, b)
		return func(t *Table) bool { total := t.roll(dice); return dice.compared.Has(total) != negated }
	}
	limit := c.value(bound)
	return func(t *Table) bool {
		b := limit(t)
		if b.IsNone() && op != "=" && !negated {
			t.failNone(steady)
		}
		dice.compared = totalsThatAre(op, b)
		total := t.roll(dice)
		return dice.compared.Has(total) != negated
	}
}

func isSteady(x check.Expr) bool { return x.Head().Traits&(check.Rolls|check.Asks) == 0 }

// folded works x out now, if both its operands are constant.
func (c *compiler) folded(x *check.Arithmetic) check.Expr {
	a, leftKnown := c.constant(x.Left)
	b, rightKnown := c.constant(x.Right)
	if leftKnown && rightKnown && isSmall(a) && isSmall(b) {
		result, _ := x.Op.Func()(a, b)
		return &check.Const{Node: x.Node, Value: result}
	}
	return x
}

// totalsThatAre returns the whole numbers that are < <= > or >= a bound; for = and != those that equal it.
func totalsThatAre(op string, bound value) rules.Range {
	totals := rules.Range{Low: -1 << 60, High: 1 << 60} // Dice stay far inside.
	switch {
	case bound.IsNone() || (op == "=" || op == "!=") && !bound.IsWhole():
		return rules.Range{Low: 1, High: 0}
	case op == "<" || op == ">=":
		return rules.Compared(op, totals.Clamp(bound.Ceil()))
	}
	return rules.Compared(op, totals.Clamp(bound.Floor()))
}
