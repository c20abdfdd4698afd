package interp

import (
	"fmt"
	"slices"

	"hp/check"
	"hp/lang"
)

// A witness notes the values that an `expect` comes across, to show if it fails.
type witness struct {
	*compiler
	seen    []string
	culprit check.Expr
}

func (c *compiler) expect(x check.Expr) func(*Table) {
	w := &witness{compiler: c}
	test := w.test(x)
	return func(t *Table) {
		if w.seen, w.culprit = w.seen[:0], x; test(t) {
			return
		}
		at := w.culprit.Head().At
		m := at.Mistake("expected %s", at.Excerpt())
		if len(w.seen) > 0 {
			m.Message += ", but " + lang.List(slices.Compact(w.seen), "and")
		}
		panic(&failure{mistake: m})
	}
}

// test blames the first of several tests that are joined by `and`.
func (w *witness) test(x check.Expr) testFn {
	if both, ok := x.(*check.Logic); ok && !both.Or {
		left, right := w.test(both.Left), w.test(both.Right)
		return func(t *Table) bool { return left(t) && right(t) }
	}
	test := w.within(x)
	return func(t *Table) bool {
		w.seen, w.culprit = w.seen[:0], x
		return test(t)
	}
}

func (w *witness) within(x check.Expr) testFn {
	switch x := x.(type) {
	case *check.Logic:
		left, right := w.within(x.Left), w.within(x.Right)
		return func(t *Table) bool {
			if left(t) == x.Or {
				return x.Or
			}
			return right(t)
		}
	case *check.Compare:
		left, right, holds := w.operand(x.Left), w.operand(x.Right), comparison(x)
		return func(t *Table) bool { return holds(t, left(t), right(t)) }
	case *check.In:
		member, contains := w.operand(x.X), w.contains(x.Group)
		return func(t *Table) bool { return contains(t, member(t)) }
	case *check.Has:
		if isSteady(x) {
			has, who := w.compiler.test(x), w.value(x.Who)
			return func(t *Table) bool {
				w.seen = append(w.seen, t.summary(t.creature(who(t))))
				return has(t)
			}
		}
	case *check.Apply:
		if x.Func == check.Not {
			test := w.within(x.X)
			return func(t *Table) bool { return !test(t) }
		}
		if x.Func == check.Truth && isNumeric(x.X) {
			number := w.operand(x.X)
			return func(t *Table) bool { return number(t).Num != 0 }
		}
	}
	return w.compiler.test(x)
}

func (w *witness) operand(x check.Expr) valueFn {
	compute := w.value(x)
	if _, literal := x.(*check.Const); literal {
		return compute
	}
	written := x.Head().At.Excerpt()
	return func(t *Table) value {
		v := compute(t)
		if shown := t.show(x.Head().Type, v).Text; shown != written && `"`+shown+`"` != written {
			w.seen = append(w.seen, written+" is "+shown)
		}
		return v
	}
}

// summary says which conditions a creature has.
func (t *Table) summary(who int) string {
	if who == nobody {
		return "that creature is none"
	}
	var names []string
	for _, condition := range t.Rules.Conditions {
		if t.condition(condition).level(t, who) > 0 {
			names = append(names, condition.Name)
		}
	}
	if len(names) == 0 {
		return t.nameOf(who) + " has no conditions"
	}
	return fmt.Sprintf("%s is %s", t.nameOf(who), lang.List(names, "and"))
}
