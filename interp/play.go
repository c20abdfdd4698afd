package interp

import (
	"hp/check"
	"hp/lang"
)

// Closures cannot be paused, so the play itself is compiled to instructions
// that keep their position in variables. Between two of them the table is
// settled, and can be copied and compared.
type instruction struct {
	// An instruction has an effect and goes on to the next, or has a test and goes
	// on to one of two, or has neither and only jumps.
	effect      func(*Table)
	test        testFn
	ifYes, next int
	cost        int64 // In steps.

	// A trial follows these in place of next and ifYes.
	sequel, sequelIfYes *instruction
	index               int

	at     lang.Place
	top    int  // Which top-level statement it belongs to.
	opens  bool // It starts a statement.
	closes bool // It finishes one, unless it comes next itself.
	reads  bool // Its statement changes nothing but variables, so there is nothing to roll back.

	waitsFor *variable // The instant that it moves the clock to.
	repeats  bool      // It is the end of an `until` loop.
	measure  *Measure  // What it records.
	inLoop   bool
	final    bool // Nothing can record that measure again.
	live     []liveVariable
}

func (in *instruction) isJump() bool { return in.effect == nil && in.test == nil }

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
	costed    int // The nodes that earlier instructions have paid for.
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

// add appends an instruction. The pointer is good until the next is added.
func (a *assembler) add(in instruction) *instruction {
	in.top, in.next, in.cost = a.top, a.here()+1, a.cost(a.costed)
	a.code, a.costed = append(a.code, in), a.nodes
	return &a.code[a.here()-1]
}

func (a *assembler) emit(at lang.Place, effect func(*Table)) *instruction {
	return a.add(instruction{at: at, effect: effect})
}

// emitWhile adds an instruction that is run until it reports that there was nothing more to do.
func (a *assembler) emitWhile(at lang.Place, more testFn) *instruction {
	return a.add(instruction{at: at, test: more, ifYes: a.here()})
}

// emitBranch adds a test that is a statement of its own, and returns its index. Where it goes for no is set later.
func (a *assembler) emitBranch(at lang.Place, onlyReads bool, test testFn) int {
	a.add(instruction{at: at, test: test, ifYes: a.here() + 1, opens: true, closes: true, reads: onlyReads})
	return a.here() - 1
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
	last := a.emitBranch(s.Test.Head().At, isSteady(s.Test), a.test(s.Test))
	if a.stmts(s.Then); len(s.Else) > 0 {
		a.emit(s.Place(), nil)
		a.code[last].next, last = a.here(), a.here()-1
		a.stmts(s.Else)
	}
	a.code[last].next = a.here()
}

// loopStmt ends a loop with an instruction of its own, where exact odds gather each pass before the next.
func (a *assembler) loopStmt(s *check.Loop) {
	firstUse := len(a.used)
	var test testFn
	at := s.Place()
	if s.Until != nil {
		at, test = s.Until.Head().At, a.test(s.Until)
	} else {
		var start func(*Table)
		start, test = a.loop(s)
		in := a.emit(at, start)
		in.opens, in.closes, firstUse = true, true, len(a.used)
	}
	head := a.here()
	if s.Var != nil {
		*a.lifetimes[a.variable(s.Var)] = lifetime{from: head, to: head}
	}
	a.emitBranch(at, s.Until == nil || isSteady(s.Until), test)
	a.loops++
	a.stmts(s.Body)
	a.loops--
	for _, v := range a.used[firstUse:] {
		if life := a.lifetimes[v]; life.from < head {
			life.to = a.here()
		}
	}
	back := a.emit(s.Place(), nil)
	back.next, back.repeats = head, s.Until != nil
	if a.code[head].next = a.here(); s.Until != nil {
		a.code[head].ifYes, a.code[head].next = a.here(), head+1
	}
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
			a.emit(at, func(t *Table) { site.open(t) })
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
	in := a.emit(at, a.effect(a.spill(s)))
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
	a.add(instruction{at: at, ifYes: a.here() + 3, test: func(t *Table) bool {
		until.value = whole(t.later(whole(t.Calendar.Round-t.now()%t.Calendar.Round), at))
		return t.startTurn(true)
	}})
	a.emitClock(at, until)
	a.emit(at, func(t *Table) { t.startTurn(true) })
	a.emit(at, func(*Table) {})
}

// expectRefused runs its statements inside one instruction, since a failure rolls back across steps.
func (a *assembler) expectRefused(s *check.ExpectRefused) {
	inner := &assembler{compiler: a.compiler, top: a.top, costed: a.nodes}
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
			for !run.Done() {
				run.advance()
			}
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
