package interp

import (
	"hp/check"
	"hp/lang"
	"hp/rules"
)

// A Measure is a result that a play records: with `measure`, as a bare
// expression, or, where it has neither, one creature's pool or condition at the end.
type Measure struct {
	Name string
	Kind check.Kind
	// Index numbers the measures of one table from 0.
	Index int
	// Creature is 1 + where in the order of joining the creature stood that it is of; 0 for a script's own.
	Creature int
	// Place orders the script's own measures, or those of one creature.
	Place int
	// Drains is set for a creature's pool that counts down from a maximum.
	Drains bool

	anywhere bool // It is recorded inside a rule or another statement, and so at any time.
}

// A Result is the value of a measure. It is comparable. The zero Result is none.
type Result struct {
	Number rules.Number
	Label  string // For what is not a number, a yes/no or a duration.
}

type measureSlots struct {
	all     []*Measure
	values  []value // By index, for the script's own.
	byName  map[measureName]*Measure
	bySheet map[string][]*Measure
}

type measureName struct {
	key  string
	kind check.Kind
}

func (m *measureSlots) add(measure *Measure) *Measure {
	measure.Index, m.all = len(m.all), append(m.all, measure)
	return measure
}

func (m *measureSlots) of(s *check.Measure) *Measure {
	name := measureName{s.Name, s.Value.Head().Type.Kind}
	if s.Value.Head().Type.Group {
		name.kind = check.Text
	}
	if !s.Print {
		name = measureName{key: lang.Fold(s.Name)}
	}
	measure := memo(&m.byName, name, func() *Measure {
		m.values = append(m.values, none)
		return m.add(&Measure{Name: s.Name, Kind: name.kind, Place: len(m.all)})
	})
	if measure.Kind == check.Unknown || measure.Kind == check.None {
		measure.Kind = s.Value.Head().Type.Kind
	}
	return measure
}

func (c *compiler) measure(s *check.Measure) func(*Table) {
	measure, of := c.t.measureSlots.of(s), s.Value.Head().Type
	measure.anywhere = measure.anywhere || c.touched == nil
	var compute valueFn
	if of.Group {
		words := c.words(s.Value)
		compute, of = func(t *Table) value { return t.text(words(t)) }, check.Type{Kind: check.Text}
	} else {
		compute = c.value(s.Value)
	}
	if c.t.observer == nil && of.Kind != check.Creature && !measure.anywhere {
		return func(t *Table) { v := compute(t); t.measureSlots.values[measure.Index] = v }
	}
	return func(t *Table) {
		v := compute(t)
		t.saveMeasure(measure)
		if t.measureSlots.values[measure.Index] = v; of.Kind == check.Creature && !v.IsNone() {
			t.measureSlots.values[measure.Index] = t.get(int(v.Num), t.name) // It may be removed before the end.
		}
		if t.observer != nil {
			shown := t.show(of, v)
			t.print(1, len(shown.Text), s.Place())
			t.observer.add(t, &Valued{Name: s.Name, Value: shown, Measured: !s.Print})
		}
	}
}

// Measures returns the measures that the table knows of so far.
func (t *Table) Measures() []*Measure { return t.measureSlots.all }

func (t *Table) result(m *Measure) Result {
	switch v := t.measureSlots.values[m.Index]; {
	case v.IsNone():
		return Result{}
	case m.Kind == check.Number || m.Kind == check.YesNo || m.Kind == check.Duration:
		return Result{Number: v}
	case m.Kind == check.Text || m.Kind == check.Creature:
		return Result{no, t.textOf(v)}
	default:
		return Result{unowned(v), t.show(check.Type{Kind: m.Kind}, v).Text}
	}
}

// TakeSettled returns the measure that the last Step gave its final value, if
// it did, and forgets that value, so that runs that differ only in it can be merged.
func (r *Run) TakeSettled() (*Measure, Result) {
	m := r.settled
	if m == nil {
		return nil, Result{}
	}
	result := r.t.result(m)
	r.t.measureSlots.values[m.Index], r.settled = none, nil
	return m, result
}

// Results yields the value of each measure at the end of a run.
func (r *Run) Results(yield func(*Measure, Result) bool) {
	t, slots := r.t, &r.t.measureSlots
	for _, m := range slots.all[:len(slots.values)] {
		if !yield(m, t.result(m)) {
			return
		}
	}
	if len(slots.values) > 0 {
		return
	}
	for who := range t.rows() {
		if !t.isHere(who) {
			continue
		}
		for i, m := range t.sheetMeasures(who) {
			var v value
			if i < len(t.pools) {
				v = t.get(who, t.pools[i].value)
			} else {
				t.refill()
				t.quietly(func() { v = whole(t.condition(t.Rules.Conditions[i-len(t.pools)]).level(t, who)) })
			}
			if !yield(m, Result{Number: v}) {
				return
			}
		}
	}
}

func (t *Table) sheetMeasures(who int) []*Measure {
	name, slots := t.nameOf(who), &t.measureSlots
	return memo(&slots.bySheet, name, func() (measures []*Measure) {
		for _, p := range t.pools {
			measures = append(measures, slots.add(&Measure{Name: name + "." + p.Name, Kind: check.Number, Creature: who + 1, Place: len(measures), Drains: !p.Fills && t.get(who, p.max).Num > 0}))
		}
		for _, condition := range t.Rules.Conditions {
			m := &Measure{Name: name + " is " + condition.Name, Kind: check.YesNo, Creature: who + 1, Place: len(measures)}
			if condition.Top > 1 {
				m.Name, m.Kind = name+"."+condition.Name, check.Number
			}
			measures = append(measures, slots.add(m))
		}
		return measures
	})
}
