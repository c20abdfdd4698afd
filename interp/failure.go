package interp

import (
	"context"
	"fmt"

	"hp/check"
	"hp/lang"
	"hp/rules"
)

// A failure unwinds the interpreter, as a panic, to the statement of the play that led to it.
type failure struct {
	mistake *lang.Mistake
	cause   error // In place of a mistake: the context ended, or a Chance gave up.
	absent  bool  // It is that of a name that no character has.
	refusal bool  // A rule has refused the command, so the fault is the command's.
	fatal   bool  // `expect refused` does not excuse it.
}

func (t *Table) fail(at lang.Place, format string, args ...any) {
	panic(&failure{mistake: at.Mistake(format, args...)})
}

func (t *Table) failWith(m *lang.Mistake) { panic(&failure{mistake: m}) }

// must fails with an error of arithmetic or of dice, if there is one.
func (t *Table) must(at lang.Place, err error) {
	if err != nil {
		t.fail(at, "%v", err)
	}
}

func overflow() *failure { return &failure{mistake: nowhere.Mistake("%v", rules.ErrOverflow)} }

// present fails unless the value of x is something.
func (t *Table) present(x check.Expr, v value) value {
	if v.IsNone() {
		t.failNone(x)
	}
	return v
}

func (t *Table) failNone(x check.Expr) {
	at := x.Head().At
	t.failWith(at.Mistake("%s is none, but a value is needed here", at.Excerpt()).Hinting("test it first, with `is not none`"))
}

// attempt runs f, and returns how it failed, if it did.
func attempt(f func()) (failed *failure) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *failure:
			failed = r
		default:
			panic(r)
		}
	}()
	f()
	return nil
}

// guard runs something other than play as one statement.
func (t *Table) guard(ctx context.Context, f func()) error {
	t.ctx = ctx
	t.refill()
	t.begin()
	if failed := attempt(f); failed != nil {
		return t.recoverFrom(failed, nowhere)
	}
	return nil
}

// recoverFrom rolls a failed statement back, and words its error.
func (t *Table) recoverFrom(failed *failure, statement lang.Place) error {
	defer t.rollback()
	m := failed.mistake
	if m == nil {
		return failed.cause
	}
	switch {
	case t.running == nil:
	case failed.refusal && statement.Source != nil:
		m.Noting(m.At, "nothing has changed: it was refused by %s", t.running.cause.Name).At = statement
	case m.At.Source == nil:
		m.Noting(t.running.cause.At, "it had come to %s", t.purpose())
	default:
		m.Noting(nowhere, "this happened in %s", t.purpose())
	}
	if m.At.Source == nil {
		m.At = statement
	} else if statement.Source != nil && (m.At.Source != statement.Source || m.At.Start < statement.Start || m.At.Start >= statement.End) {
		m.Noting(statement, "this command led to it, and has changed nothing")
	}
	return m
}

// purpose names the rule or action that is running, and whom for.
func (t *Table) purpose() string {
	if t.running == nil {
		return ""
	}
	if name := t.nameOf(t.self); name != "" {
		return fmt.Sprintf("%s, for %s", t.running.cause.Name, name)
	}
	return t.running.cause.Name
}

// Steps are taken from a small tank, so that the context is looked at now and then and not at each one.
const tank = 1 << 14

func (t *Table) refill() {
	t.fuel = min(tank, t.maxSteps)
	t.reserve = t.maxSteps - t.fuel
}

func (t *Table) step(n int64) {
	if t.fuel -= n; t.fuel < 0 {
		t.refuel()
	}
}

func (t *Table) refuel() {
	more := min(t.reserve, tank-t.fuel)
	if t.fuel, t.reserve = t.fuel+more, t.reserve-more; t.fuel < 0 {
		t.failWith(nowhere.Mistake("this took more than %d steps, which is the limit", t.maxSteps).
			Hinting("is there a loop that never ends? If not, raise --max-steps"))
	}
	if t.ctx.Err() != nil {
		panic(&failure{cause: context.Cause(t.ctx), fatal: true})
	}
}

// quietly works something out that may fail, and reports whether it did not. It must change nothing.
func (t *Table) quietly(f func()) (ok bool) {
	self, arena := t.self, len(t.arena)
	failed := attempt(f)
	if failed != nil && (failed.fatal || t.fuel < 0) {
		panic(failed)
	}
	t.self, t.arena = self, t.arena[:arena]
	return failed == nil
}
