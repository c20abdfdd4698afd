package interp

import (
	"math"

	"hp/check"
)

// A schedule lets the clock find what comes next without looking at every
// creature. All of it follows from the state, and is made again when stale.
type schedule struct {
	stale bool

	alarms  []alarm // By row, from the table's.
	agenda  ranking
	unwound crowd // Those whose timers must be looked at before time passes.

	busy      []bool // By row: something happens at an edge of a turn this round.
	busyCount int
	waiting   map[int]map[int]bool // For each creature, those whose gains may end with its turn.

	claims     []value // By creature: its initiative if it is owed a turn, else none.
	turns      ranking
	turnsRound int64 // The round that the claims are for.
}

// An alarm is the next thing that is due for one creature.
type alarm struct {
	at   int64
	kind alarmKind
}

// At one instant, alarms ring in this order.
type alarmKind uint8

const (
	timerDue alarmKind = iota
	gainOver
	roundReached // From here on an edge of a turn may end a gain.
)

func (a alarm) before(b alarm) bool { return a.at < b.at || a.at == b.at && a.kind < b.kind }

func (s *schedule) ringsFirst(a, b int) bool { return s.alarms[a].before(s.alarms[b]) }

// survey brings the schedule up to date with what has changed.
func (t *Table) survey() {
	s := &t.schedule
	if s.stale {
		s.alarms, s.busy, s.claims, s.busyCount, s.stale, s.turnsRound = s.alarms[:0], s.busy[:0], s.claims[:0], 0, false, -1
		clear(s.waiting)
		s.unwound.clear()
		s.agenda.rebuild(0, s.ringsFirst)
		t.stirred.clear()
	}
	for row := len(s.alarms); row <= t.rows(); row++ {
		s.alarms, s.busy = append(s.alarms, alarm{at: math.MaxInt64}), append(s.busy, false)
		t.stirred.add(row - 1)
	}
	for who := range t.stirred.drain {
		t.step(1)
		s.unwound.add(who)
		t.setAlarm(who)
		if who != tableRow {
			t.surveyTurns(who)
		}
	}
}

func (t *Table) setAlarm(who int) {
	next := alarm{at: math.MaxInt64}
	consider := func(a alarm) {
		if a.before(next) {
			next = a
		}
	}
	if who == tableRow || t.isHere(who) {
		for _, r := range t.timers[rowKind(who == tableRow)] {
			if due := t.get(max(who, 0), r.timer.due); !due.IsNone() {
				consider(alarm{due.Num, timerDue})
			}
		}
	}
	if who != tableRow {
		for _, g := range t.ends[who] {
			if consider(alarm{g.at, gainOver}); g.edge != 0 && g.round > t.round() {
				consider(alarm{g.round * t.Calendar.Round, roundReached})
			}
		}
	}
	s := &t.schedule
	s.alarms[who+1] = next
	s.agenda.update(who+1, s.ringsFirst)
}

func (t *Table) inPlay(who int) bool { return who == tableRow || t.isHere(who) && !t.isGone(who) }

// wind starts the timers whose tests hold and stops the others. It comes right before time passes.
func (t *Table) wind() {
	for who := range t.schedule.unwound.drain {
		timers, row := t.timers[rowKind(who == tableRow)], max(who, 0)
		if len(timers) == 0 {
			continue
		}
		inPlay := t.inPlay(who)
		for _, r := range timers {
			since, due := none, none
			if inPlay && t.holds(r, who) {
				if since = t.get(row, r.timer.since); since.IsNone() {
					since = whole(t.now())
				}
				due = whole(max(t.now()+1, since.Num+t.periodOf(r, who)))
			}
			t.set(row, r.timer.since, since)
			t.set(row, r.timer.due, due)
		}
		t.setAlarm(who)
	}
}

func (t *Table) periodOf(r *rule, who int) int64 {
	period := t.present(r.Period, t.as(who, r.period))
	if period.Floor() < 1 {
		t.fail(r.Period.Head().At, "the period of an every rule is at least 1 second, and this is %s", t.Calendar.Write(period))
	}
	return min(period.Floor(), lastInstant)
}

// restart starts a rule's count again.
func (t *Table) restart(who int, timer timerSlots) {
	t.set(max(who, 0), timer.since, none)
	t.set(max(who, 0), timer.due, none)
	t.stirred.add(who)
}

func (t *Table) isCounting(who int, timer timerSlots) bool {
	return !t.get(max(who, 0), timer.since).IsNone()
}

// passTime takes one step toward an instant, and reports whether all is done.
// A step runs one creature's rules, or none.
func (t *Table) passTime(until int64) (done bool) {
	s := &t.schedule
	for {
		t.step(2)
		t.survey()
		switch first := s.agenda.first(); {
		case s.alarms[first].at <= t.now():
			t.ring(first-1, s.alarms[first].kind)
			return false
		case t.now() >= until:
			return true
		case t.endTurn():
			return false
		case t.turnsMatter() && t.startTurn(false):
			return false
		}
		t.wind()
		t.moveClock(min(until, s.alarms[s.agenda.first()].at))
	}
}

func (t *Table) turnsMatter() bool { return t.schedule.busyCount > 0 || t.turnsAreWatched }

// moveClock goes as far toward an instant as it can without passing over a turn that matters.
func (t *Table) moveClock(to int64) {
	length := t.Calendar.Round
	nextRound := (t.round() + 1) * length
	switch {
	case t.turnsMatter():
		to = min(to, nextRound)
	case to >= nextRound:
		to -= to % length
	default: // Nothing happens in these turns, but the round goes on and they have been had.
		for t.claimTurn() != nobody {
		}
	}
	if to >= nextRound {
		t.set(0, slotLatest, none)
	}
	t.set(0, slotClock, whole(to))
}

func (t *Table) ring(who int, kind alarmKind) {
	t.stirred.add(who)
	switch kind {
	case gainOver:
		t.expire(who, func(e end) bool { return e.at <= t.now() })
	case timerDue:
		for _, r := range t.timers[rowKind(who == tableRow)] {
			if due := t.get(max(who, 0), r.timer.due); !due.IsNone() && due.Num <= t.now() {
				if t.restart(who, r.timer); t.inPlay(who) && t.holds(r, who) {
					t.fire(r, who)
					t.settle()
				}
			}
		}
	}
}

func (c *compiler) restart(s *check.Restart) func(*Table) {
	type count struct {
		timerSlots
		tableWide bool
	}
	counts := compileEach(s.Rules, func(r *check.Rule) count { return count{c.t.timerSlots[r], r.TableWide} })
	return func(t *Table) {
		for i, count := range counts {
			who, timer := t.self, count.timerSlots
			if count.tableWide {
				who = tableRow
			} else if who == nobody {
				continue
			}
			if !t.isCounting(who, timer) {
				continue
			}
			if t.restart(who, timer); t.teller != nil {
				t.tell(&Restarted{Rule: s.Rules[i].Name})
			}
		}
	}
}
