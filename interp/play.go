package interp

import (
	"hp/check"
	"hp/lang"
)

// Closures cannot be paused, so the play itself is compiled to instructions
// that keep their position in variables. Between two of them the table is
// settled, and can be copied and compared.
type instruction struct {
	run    func(*Table) (next int) // Nil for one that only jumps to target.
	target int
	at     lang.Place
	top    int  // Which top-level statement it belongs to.
	opens  bool // It starts a statement.
	reads  bool // Its statement changes nothing but variables, so there is nothing to roll back.
	closes bool // It finishes one, unless it is next itself.

	waitsFor *variable // The instant that it moves the clock to.
	repeats  bool      // It is the end of an `until` loop.
	measure  *Measure  // What it records.
	inLoop   bool
	final    bool // Nothing can record that measure again.
	live     []*variable
}

// A lifetime is the instructions after `from`, up to `to`, between which a variable holds something that will be read.
type lifetime struct {
	from, to int
	instant  bool
}

// An assembler compiles a play.
type assembler struct {
	*compiler
	code      []instruction
	top       int
	loops     int
	lifetimes map[*variable]*lifetime
	used      []*variable // In order of use, for loops to lengthen their lifetimes.
}

func (a *assembler) here() int { return len(a.code) }

func (a *assembler) touch(v *variable) {
	life := memo(&a.lifetimes, v, func() *lifetime { return &lifetime{from: a.here()} })
	life.to, a.used = a.here(), append(a.used, v)
}

// spanning compiles instructions that share the temporaries that they make.
func (a *assembler) spanning(compile func()) {
	start, first := a.here(), len(a.all)
	compile()
	for _, v := range a.all[first:] {
		memo(&a.lifetimes, v, func() *lifetime { return &lifetime{from: start, to: a.here() - 1} })
	}
}

// emit adds an instruction that goes on to the next one.
func (a *assembler) emit(at lang.Place, run func(*Table)) *instruction {
	next := a.here() + 1
	return a.emitJump(at, func(t *Table) int { run(t); return next })
}

// emitWhile adds an instruction that is run until it reports that there was nothing more to do.
func (a *assembler) emitWhile(at lang.Place, more testFn) *instruction {
	here := a.here()
	return a.emitJump(at, func(t *Table) int {
		if more(t) {
			return here
		}
		return here + 1
	})
}

func (a *assembler) emitJump(at lang.Place, run func(*Table) int) *instruction {
	a.code = append(a.code, instruction{run: run, at: at, top: a.top})
	return &a.code[a.here()-1]
}

// emitBranch adds a test, which is a statement of its own, and returns where to set its target for no.
func (a *assembler) emitBranch(at lang.Place, onlyReads bool, test testFn) (otherwise *int) {
	next, otherwise := a.here()+1, new(int)
	in := a.emitJump(at, func(t *Table) int {
		if test(t) {
			return next
		}
		return *otherwise
	})
	in.opens, in.closes, in.reads = true, true, onlyReads
	return otherwise
}

func (a *assembler) stmts(stmts []check.Stmt) {
	for _, s := range stmts {
		a.stmt(s)
	}
}

func (a *assembler) stmt(s check.Stmt) {
	switch s := s.(type) {
	case *check.If:
		a.branch(s)
	case *check.Loop:
		a.spanning(func() { a.loopStmt(s) })
	default:
		start := a.here()
		a.spanning(func() { a.simple(s) })
		a.code[start].opens, a.code[a.here()-1].closes = true, true
	}
}

func (a *assembler) branch(s *check.If) {
	before := a.nodes
	test, cost := a.test(s.Test), a.cost(before)
	otherwise := a.emitBranch(s.Test.Head().At, isSteady(s.Test), func(t *Table) bool { t.step(cost); return test(t) })
	a.stmts(s.Then)
	if len(s.Else) == 0 {
		*otherwise = a.here()
		return
	}
	jump := a.here()
	a.emitJump(s.Place(), nil)
	*otherwise = a.here()
	a.stmts(s.Else)
	a.code[jump].target = a.here()
}

// loopStmt ends a loop with an instruction of its own, where exact odds gather each pass before the next.
func (a *assembler) loopStmt(s *check.Loop) {
	firstUse := len(a.used)
	start, more := a.loop(s)
	at := s.Place()
	if s.Until != nil {
		at = s.Until.Head().At
	} else {
		in := a.emit(at, start)
		in.opens, in.closes, firstUse = true, true, len(a.used)
	}
	head := a.here()
	if s.Var != nil {
		*a.lifetimes[a.variable(s.Var)] = lifetime{from: head, to: head}
	}
	exit := a.emitBranch(at, s.Until == nil || isSteady(s.Until), more)
	a.loops++
	a.stmts(s.Body)
	a.loops--
	for _, v := range a.used[firstUse:] {
		if life := a.lifetimes[v]; life.from < head {
			life.to = a.here()
		}
	}
	back := a.emitJump(s.Place(), nil)
	back.target, back.repeats = head, s.Until != nil
	*exit = a.here()
}

// simple compiles a statement that either happens whole or not at all.
func (a *assembler) simple(s check.Stmt) {
	at := s.Place()
	switch s := s.(type) {
	case *check.Call:
		if s.Action.Takes != nil {
			a.takingTime(s)
			return
		}
		if len(s.Targets) > 1 || s.Targets[0].Head().Type.Group {
			site := a.site(s)
			a.emit(at, func(t *Table) { t.step(1); site.open(t) })
			a.emitWhile(at, site.step)
			return
		}
	case *check.Add:
		copies, left := a.copies(s), &a.temporaries(1)[0]
		a.emit(at, func(t *Table) { left.value = whole(copies(t)) })
		add := a.newcomer(s)
		a.emitWhile(at, func(t *Table) bool {
			if left.Num > 0 {
				add(t)
				t.settle()
			}
			left.Num--
			return left.Num > 0
		})
		return
	case *check.ExpectRefused:
		a.expectRefused(s)
		return
	case *check.Command:
		if s.Keyword == check.Wait || s.Keyword == check.Next {
			a.passingTime(s)
			return
		}
	}
	before := a.nodes
	effect := a.effect(a.spill(s))
	cost, next := a.cost(before), a.here()+1
	in := a.emitJump(at, func(t *Table) int {
		t.step(cost)
		effect(t)
		t.settle()
		return next
	})
	switch s := s.(type) {
	case *check.Measure:
		in.measure, in.inLoop = a.t.measureSlots.of(s), a.loops > 0
	case *check.Assign:
		_, toVariable := s.Target.(*check.Var)
		in.reads = toVariable && isSteady(s.Value) && !s.Value.Head().Type.Member().Is(check.Text, check.Dice)
	}
}

// spill gives each addend of a long sum of dice a step of its own, so that
// exact odds merge equal subtotals and do not follow every combination.
func (a *assembler) spill(s check.Stmt) check.Stmt {
	var subtotal func(x check.Expr) (check.Expr, int)
	subtotal = func(x check.Expr) (check.Expr, int) {
		sum, ok := x.(*check.Arithmetic)
		if !ok || sum.Right == nil {
			return x, int(truth(!isSteady(x)).Num)
		}
		spilled := *sum
		left, rolls := subtotal(sum.Left)
		if spilled.Left = left; isSteady(sum.Right) {
			return &spilled, rolls
		}
		if rolls > 1 {
			held := &check.Variable{Type: left.Head().Type}
			compute, to := a.value(left), a.variable(held)
			a.emit(s.Place(), func(t *Table) { to.value = compute(t) })
			spilled.Left, rolls = &check.Var{Node: check.Node{Type: held.Type, At: left.Head().At}, Var: held}, 1
		}
		return &spilled, rolls + 1
	}
	switch s := s.(type) {
	case *check.Measure:
		spilled := *s
		spilled.Value, _ = subtotal(s.Value)
		return &spilled
	case *check.Assign:
		if _, toVariable := s.Target.(*check.Var); toVariable {
			spilled := *s
			spilled.Value, _ = subtotal(s.Value)
			return &spilled
		}
	}
	return s
}

// emitClock adds the instruction that lets time pass.
func (a *assembler) emitClock(at lang.Place, until *variable) {
	memo(&a.lifetimes, until, func() *lifetime { return &lifetime{a.here() - 1, a.here(), true} })
	a.emitWhile(at, func(t *Table) bool { return !t.passTime(until.Num) }).waitsFor = until
}

func (a *assembler) takingTime(s *check.Call) {
	v := a.vigil(s)
	a.emit(s.Place(), func(t *Table) { v.prepare(t); t.tellTimePassing(v.until.Num) })
	a.emitClock(s.Place(), v.until)
	a.emitWhile(s.Place(), v.finish)
}

func (a *assembler) passingTime(s *check.Command) {
	at, until := s.Place(), &a.temporaries(1)[0]
	if s.Keyword == check.Wait {
		length := a.value(s.Values[0])
		a.emit(at, func(t *Table) {
			until.value = whole(t.later(t.present(s.Values[0], length(t)), s.Values[0].Head().At))
			t.tellTimePassing(until.Num)
		})
		a.emitClock(at, until)
		return
	}
	a.emit(at, func(t *Table) { t.endTurn() })
	last := a.here() + 3
	a.emitJump(at, func(t *Table) int {
		if t.startTurn(true) {
			return last
		}
		until.value = whole(t.later(whole(t.Calendar.Round-t.now()%t.Calendar.Round), at))
		return last - 2
	})
	a.emitClock(at, until)
	a.emit(at, func(t *Table) { t.startTurn(true) })
	a.emit(at, func(*Table) {})
}

// expectRefused runs its statements inside one instruction, since a failure rolls back across steps.
func (a *assembler) expectRefused(s *check.ExpectRefused) {
	inner := &assembler{compiler: a.compiler, top: a.top}
	touched := a.touched
	a.touched = func(v *variable) { touched(v); inner.touch(v) }
	inner.stmts(s.Body)
	a.touched = touched
	for _, in := range inner.code {
		if in.measure != nil {
			in.measure.anywhere = true
		}
	}
	a.emit(s.Place(), func(t *Table) {
		run := &Run{t: t, code: inner.code, top: inner.top}
		failed := attempt(func() {
			run.advance(true)
		})
		switch {
		case failed == nil:
			t.begin()
			t.fail(s.Place(), "expected this to be refused, but it went through")
		case failed.fatal:
			panic(failed)
		}
		run.forgetFinished()
		t.rollback()
	})
}
