package interp

import (
	"sort"

	"hp/check"
	"hp/lang"
)

// readings are the compiled forms of what expressions can read, each made when it is first needed.
type readings struct {
	t      *Table
	tracer *tracer // Set in the copy that explains.

	stats      map[*check.Stat]*statReader
	conditions map[*check.Condition]*conditionReader
	members    map[*check.Formula]func(*Table, value) bool

	// A formula or table is compiled once for each form in which its result is wanted.
	values map[*check.Fact]*callee[valueFn]
	tests  map[*check.Fact]*callee[testFn]
	groups map[*check.Fact]*callee[groupResultFn]
	throws map[*check.Fact]*callee[throwFn]
}

func newReadings(t *Table, tracer *tracer) *readings { return &readings{t: t, tracer: tracer} }

func (r *readings) compiler() *compiler { return &compiler{t: r.t, readings: r} }

func memo[K comparable, V any](cache *map[K]V, key K, build func() V) V {
	v, known := (*cache)[key]
	if !known {
		if v = build(); *cache == nil {
			*cache = map[K]V{}
		}
		(*cache)[key] = v
	}
	return v
}

// A callee is a compiled formula or table. Neither can call itself, so its parameters have fixed places.
type callee[F any] struct {
	params   []*variable
	defaults []valueFn
	body     F
	cost     int64
}

// invoke compiles a call of a formula or a look-up in a table, whose result is compiled by form.
func invoke[R any, F ~func(*Table) R](c *compiler, x *check.Invoke, cache *map[*check.Fact]*callee[F], form func(*compiler, check.Expr) F) F {
	var f *callee[F]
	if x.Formula != nil {
		f = memo(cache, x.Formula.Fact, func() *callee[F] { return compileFormula(c.readings.compiler(), x.Formula, form) })
	} else {
		f = memo(cache, x.Table.Fact, func() *callee[F] { return compileTable(c.readings.compiler(), x.Table, form) })
	}
	if x.Who == nil && len(x.Args) == 0 {
		return func(t *Table) R { t.step(f.cost); return f.body(t) }
	}
	who := c.who(x.Who)
	var args []valueFn
	for _, arg := range x.Args {
		if arg != nil && x.Table != nil {
			args = append(args, aside(c, arg, c.value(arg)))
		} else if arg != nil {
			args = append(args, c.value(arg))
		}
	}
	given := make([]value, len(args)) // Apart from the parameters, since an argument may call the same formula.
	return func(t *Table) R {
		t.step(f.cost)
		outer, self := t.self, who(t)
		for i, arg := range args {
			given[i] = arg(t)
		}
		t.self = self
		for i, param := range f.params {
			if i < len(given) {
				param.value = given[i]
			} else {
				param.value = f.defaults[i](t)
			}
		}
		t.lookingUp = &x.At
		result := f.body(t)
		t.self = outer
		return result
	}
}

func compileFormula[F any](c *compiler, formula *check.Formula, form func(*compiler, check.Expr) F) *callee[F] {
	f := &callee[F]{}
	for _, param := range formula.Params {
		f.params, f.defaults = append(f.params, c.variable(param.Variable)), append(f.defaults, c.optional(param.Default))
	}
	f.body = form(c, formula.Value)
	f.cost = c.cost(0)
	return f
}

func compileTable[R any, F ~func(*Table) R](c *compiler, table *check.Table, form func(*compiler, check.Expr) F) *callee[F] {
	key, cost := &variable{}, int64(1)
	compile := func(x check.Expr) F {
		before := c.nodes
		result := form(c, x)
		cost = max(cost, c.cost(before))
		return result
	}
	results := compileEach(table.Entries, func(entry check.Entry) F { return compile(entry.Value) })
	var otherwise F
	if table.Else != nil {
		otherwise = compile(table.Else)
	}
	lookUp := func(t *Table) R {
		if n := key.Num; key.IsWhole() {
			i := sort.Search(len(table.Entries), func(i int) bool { return table.Entries[i].High >= n })
			if i < len(table.Entries) && table.Entries[i].Low <= n {
				return results[i](t)
			}
		}
		if otherwise == nil || key.Den > 1 {
			t.failLookUp(table, key.value, *t.lookingUp)
		}
		return otherwise(t)
	}
	return &callee[F]{params: []*variable{key}, body: lookUp, cost: cost}
}

func (t *Table) failLookUp(table *check.Table, key value, at lang.Place) {
	of := check.Type{Kind: check.Number}
	if table.Keys != nil {
		of.Kind = check.Word
	}
	m := at.Mistake("%s has no entry for %s", table.Name, t.show(of, key))
	if key.Den > 1 {
		m.Hinting("its keys are whole numbers: round this one with floor, ceil or nearest")
	}
	t.failWith(m.Noting(table.At, "the table is declared here"))
}
