package interp

import (
	"hp/check"
	"hp/lang"
)

// This file compiles the statements of rules and actions, and those that are the same in the play.

func (c *compiler) block(stmts []check.Stmt) stmtFn {
	steps := compileEach(stmts, c.stmt)
	if len(steps) == 1 {
		return steps[0]
	}
	return func(t *Table) flow {
		for _, step := range steps {
			if result := step(t); result != onward {
				return result
			}
		}
		return onward
	}
}

func (c *compiler) stmt(s check.Stmt) stmtFn {
	before := c.nodes
	switch s := s.(type) {
	case *check.If:
		test, cost := c.test(s.Test), c.cost(before)
		then, otherwise, hasElse := c.block(s.Then), c.block(s.Else), len(s.Else) > 0
		return func(t *Table) flow {
			if t.step(cost); test(t) {
				return then(t)
			} else if !hasElse {
				return onward
			}
			return otherwise(t)
		}
	case *check.Loop:
		start, more := c.loop(s)
		body := c.block(s.Body)
		return func(t *Table) flow {
			for start(t); more(t); t.pause() {
				if result := body(t); result != onward {
					return result
				}
			}
			return onward
		}
	case *check.Command:
		if result, leaves := map[check.Keyword]flow{check.Stop: stopped, check.Cancel: cancelled}[s.Keyword]; leaves {
			return func(*Table) flow { return result }
		}
	}
	effect := c.effect(s)
	cost := c.cost(before)
	return func(t *Table) flow {
		t.step(cost)
		effect(t)
		return onward
	}
}

// loop compiles what a loop does first, and the test before each pass.
func (c *compiler) loop(s *check.Loop) (start func(*Table), more testFn) {
	before, position := c.nodes, &c.temporaries(1)[0]
	switch {
	case s.Until != nil:
		done, cost := c.test(s.Until), c.cost(before)
		return func(*Table) {}, func(t *Table) bool { t.step(cost); return !done(t) }
	case s.Times != nil:
		times, cost := c.whole(s.Times), c.cost(before)
		return func(t *Table) { t.step(cost); position.value = whole(max(0, times(t))) },
			func(t *Table) bool { t.step(1); position.Num--; return position.Num >= 0 }
	}
	group, member, cost := c.group(s.Group), c.variable(s.Var), c.cost(before)
	return func(t *Table) { t.step(cost); t.hold(position, t.collect(group)); position.value = no },
		func(t *Table) bool {
			for t.step(1); int(position.Num) < len(position.members); {
				member.value = position.members[position.Num]
				position.Num++
				if s.Var.Type.Kind != check.Creature || t.creature(member.value) != nobody {
					return true
				}
			}
			return false
		}
}

// effect compiles a statement that holds no others.
func (c *compiler) effect(s check.Stmt) func(*Table) {
	switch s := s.(type) {
	case *check.Assign:
		return c.assign(s)
	case *check.Gain:
		return c.gain(s)
	case *check.Restart:
		return c.restart(s)
	case *check.Measure:
		return c.measure(s)
	case *check.Call:
		return c.site(s).compile()
	case *check.Add:
		copies, add := c.copies(s), c.newcomer(s)
		return func(t *Table) {
			for range copies(t) {
				add(t)
			}
		}
	}
	switch s := s.(*check.Command); s.Keyword {
	case check.Route, check.Split, check.Skip:
		return c.steer(s)
	case check.Expect:
		return c.expect(s.Values[0])
	case check.Faces, check.Answers:
		return c.queue(s)
	case check.Show:
		return c.showSheets(s)
	case check.Remove:
		targets := c.targets(s.Values)
		return func(t *Table) {
			start := len(t.arena)
			targets(t)
			for _, who := range t.arena[start:] {
				t.remove(int(who.Num))
			}
			t.arena = t.arena[:start]
			t.tellConditions()
		}
	case check.Seed:
		seed := c.whole(s.Values[0])
		return func(t *Table) {
			n := seed(t)
			t.saveLuck()
			t.Reseed(uint64(n))
			t.unseeded, t.reseeded = false, true
		}
	case check.Refuse:
		words := c.words(s.Values[0])
		return func(t *Table) { panic(&failure{mistake: s.Place().Mistake("%s", words(t)), refusal: true}) }
	default:
		words := c.words(s.Values[0])
		return func(t *Table) {
			text := words(t)
			if t.print(1, len(text), s.Place()); t.observer != nil {
				t.observer.add(t, &Said{Text: text})
			}
		}
	}
}

// print counts what a statement says or shows against the limit, whether or not anyone is listening.
func (t *Table) print(lines, bytes int, at lang.Place) {
	t.printed.lines, t.printed.bytes = t.printed.lines+lines, t.printed.bytes+bytes
	if t.printed.lines > MaxPrinted || t.printed.bytes > MaxPrintedBytes {
		t.fail(at, "one statement may print %d lines and 16 MiB at most, which is the limit", MaxPrinted)
	}
}

func (c *compiler) showSheets(s *check.Command) func(*Table) {
	targets := groupFn(func(t *Table) { t.creaturesWhere(func(int) bool { return true }) })
	if len(s.Values) > 0 {
		targets = c.targets(s.Values)
	}
	return func(t *Table) {
		start := len(t.arena)
		targets(t)
		members := t.arena[start:]
		if t.print(max(1, len(members)), len(members)*t.stride/4, s.Place()); t.observer != nil {
			shown := &Shown{Sheets: compileEach(members, func(who value) View { return t.view(int(who.Num)) })}
			if shown.Named = len(s.Values) > 0; !shown.Named {
				shown.Shared = t.sharedView()
			}
			t.observer.add(t, shown)
		}
		t.arena = t.arena[:start]
	}
}

func (c *compiler) queue(s *check.Command) func(*Table) {
	values := compileEach(s.Values, c.value)
	return func(t *Table) {
		t.saveLuck()
		for i, v := range compileEach(values, func(f valueFn) value { return f(t) }) {
			switch x := s.Values[i]; {
			case len(t.faces) >= MaxQueued || len(t.answers) >= MaxQueued:
				t.fail(s.Place(), "%d faces or answers may be queued at most, which is the limit", MaxQueued)
			case s.Keyword == check.Answers:
				t.answers = append(t.answers, answer{x.Head().Type.Kind, v})
			case t.present(x, v).IsWhole():
				t.faces = append(t.faces, v.Num)
			default:
				t.fail(x.Head().At, "no die has the face %v", v)
			}
		}
	}
}
