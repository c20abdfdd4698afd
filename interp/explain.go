package interp

import (
	"context"
	"slices"

	"hp/check"
	"hp/lang"
)

// maxReasons bounds an explanation, since formulas can read each other very many times.
const maxReasons = 500

// A Reason is how one value comes about.
type Reason struct {
	What    string // As it is written where it is read.
	Value   Value
	How     string     // "a formula", "on the sheet" and so on.
	From    lang.Place // The formula, test or modifier that gives it, if any does.
	Because []*Reason  // What that read.
}

// A tracer makes a second compilation of the rules note what it reads.
type tracer struct {
	open  *Reason
	count int
}

// Explain says how the value of an expression comes about. The play must be that one expression, and it must not roll.
func (t *Table) Explain(ctx context.Context, play *check.Play) (*Reason, error) {
	var x check.Expr
	if len(play.Stmts) == 1 {
		if s, ok := play.Stmts[0].(*check.Measure); ok && s.Print {
			x = s.Value
		}
	}
	if x == nil {
		return nil, nowhere.Mistake("only a value or a test can be explained, such as Tomas.HP.max or Tomas is Dead")
	}
	at := x.Head().At
	if kept, ok := x.(*check.Apply); ok && kept.Func == check.RollOut {
		x = kept.X
	}
	if !isSteady(x) {
		return nil, at.Mistake("this rolls dice or asks, so it has no one value to explain")
	}
	root := &Reason{What: at.Excerpt()}
	err := t.guard(ctx, func() {
		c := newReadings(t, &tracer{open: root}).compiler()
		c.vars = map[*check.Variable]*variable{}
		for _, s := range t.scope {
			c.vars[s.Variable] = s.store
		}
		root.Value = c.shown(x)(t)
	})
	if len(root.Because) == 1 && root.Because[0].What == root.What {
		root = root.Because[0]
	}
	return root, err
}

// traced wraps the reading of anything that has a name.
func (tr *tracer) traced(c *compiler, x check.Expr, read valueFn) valueFn {
	describe := tr.describer(c, x)
	if describe == nil {
		return read
	}
	return func(t *Table) value {
		outer, reason := tr.open, &Reason{What: x.Head().At.Excerpt()}
		tr.open = reason
		v := read(t)
		reason.Value = t.show(x.Head().Type, v)
		if tr.count++; tr.count < maxReasons {
			describe(t, reason)
			if i := slices.IndexFunc(reason.Because, isUnmodified); i >= 0 {
				base := reason.Because[i]
				base.How, base.From, reason.How, reason.From = reason.How, reason.From, "", nowhere
			}
			tr.attach(outer, reason)
		}
		tr.open = outer
		return v
	}
}

func (tr *tracer) attach(to, reason *Reason) {
	if !slices.ContainsFunc(to.Because, func(r *Reason) bool { return r.What == reason.What && r.Value == reason.Value }) {
		to.Because = append(to.Because, reason)
	}
}

// unmodified names a value as it is before conditions change it.
const unmodified = "before conditions"

func isUnmodified(r *Reason) bool { return r.What == unmodified }

func (tr *tracer) modified(t *Table, m *check.Modifier, at lang.Place, from, to value) {
	if tr.count < maxReasons {
		tr.open.Because = slices.DeleteFunc(tr.open.Because, func(r *Reason) bool { return r.What == m.Condition.Name })
		if !slices.ContainsFunc(tr.open.Because, isUnmodified) {
			tr.attach(tr.open, &Reason{What: unmodified, Value: t.show(m.Running.Type, from)})
		}
		tr.attach(tr.open, &Reason{What: "with " + m.Condition.Name, Value: t.show(m.Running.Type, to), How: "its modifier", From: at})
	}
}

// describer returns what fills in the reason for x, or nil if x needs none. It looks up with the table's own readings.
func (tr *tracer) describer(c *compiler, x check.Expr) func(*Table, *Reason) {
	plain := c.t.compiler()
	plain.vars = c.vars
	switch x := x.(type) {
	case *check.OptionOf:
		if x.Option == c.t.Rules.RoundLength && lang.Fold(x.At.Text()) != "roundlength" {
			return nil
		}
		return func(_ *Table, r *Reason) { r.How = "an option" }
	case *check.Invoke:
		return func(_ *Table, r *Reason) {
			if x.Table != nil {
				r.How = "from the table at " + x.Table.At.String()
			} else {
				r.How, r.From = "a formula", x.Formula.Value.Head().At
			}
		}
	case *check.StatOf:
		who, key := plain.holder(x), plain.key(x.Stat, x.Key)
		return func(t *Table, r *Reason) {
			if k := key(t); k >= 0 && t.get(who(t), t.statSlots[x.Stat.Index]+k) != unset {
				r.How = "on the sheet"
			} else if _, fixed := x.Stat.Default.(*check.Const); fixed || x.Stat.Default == nil {
				r.How = "the default"
			} else {
				r.How, r.From = "the default", x.Stat.Default.Head().At
			}
		}
	case *check.Has:
		creature, ref := plain.value(x.Who), plain.value(x.Ref)
		return func(t *Table, r *Reason) {
			if who, condition := creature(t), ref(t); !who.IsNone() && !condition.IsNone() {
				t.describeCondition(r, int(who.Num), t.Rules.Conditions[indexOf(condition)])
			}
		}
	case *check.Gauge:
		subject := plain.subject(x)
		return func(t *Table, r *Reason) {
			switch who, index := subject(t); {
			case index < 0:
			case x.Ref.Head().Type.Kind == check.ConditionRef:
				if t.describeCondition(r, who, t.Rules.Conditions[index]); t.Rules.Conditions[index].Top == 1 {
					r.Value = t.show(check.Type{Kind: check.YesNo}, r.Value.Number)
				}
			case x.Max:
				p := c.pool(t.Rules.Pools[index])
				if t.maximum(who, p); p.Max != nil {
					r.How, r.From = "a formula", p.Max.Head().At
				} else {
					r.How = "on the sheet"
				}
			default:
				r.How = "as play has left it"
			}
		}
	}
	return nil
}

func (t *Table) describeCondition(r *Reason, who int, condition *check.Condition) {
	switch gained := t.get(who, t.conditionSlots+condition.Index).Num > 0; {
	case gained:
		if r.How = "gained"; t.timeLeft(who, condition.Index) != "" {
			r.How = "gained, " + t.timeLeft(who, condition.Index)
		}
	case condition.Test != nil:
		r.How, r.From = "its test", condition.Test.Head().At
	default:
		r.How = "not gained"
	}
}
