package interp

import (
	"maps"
	"slices"

	"hp/check"
)

func (s *schedule) goesFirst(a, b int) bool {
	return !s.claims[a].IsNone() && (s.claims[b].IsNone() || s.claims[a].Cmp(s.claims[b]) > 0)
}

func (t *Table) initiative(who int) value {
	stat := t.Rules.Initiative
	initiative := t.stat(stat).read(t, who, 0)
	if initiative.IsNone() {
		t.fail(stat.At, "the initiative of %s is none, so it has no place in the turn order", t.nameOf(who))
	}
	return initiative
}

// isOwed reports whether a creature in play can still have its turn this round.
func (t *Table) isOwed(who int) bool {
	latest := t.cells[slotLatest]
	return t.get(who, t.turnTaken).Num <= t.round() && (latest.IsNone() || t.initiative(who).Cmp(latest) <= 0)
}

// surveyTurns notes whether turns matter to a creature, and where it stands in their order.
func (t *Table) surveyTurns(who int) {
	s := &t.schedule
	holds := func(r *rule) bool { return t.holds(r, who) }
	busy := len(t.turnStarts)+len(t.turnEnds) > 0 && t.inPlay(who) && (slices.ContainsFunc(t.turnStarts, holds) || slices.ContainsFunc(t.turnEnds, holds))
	for _, g := range t.ends[who] {
		if g.edge != 0 && g.round <= t.round() {
			busy = true
			memo(&s.waiting, g.of, func() map[int]bool { return map[int]bool{} })[who] = true
		}
	}
	s.busyCount += int(truth(busy).Num - truth(s.busy[who+1]).Num)
	s.busy[who+1] = busy
	if s.turnsRound == t.round() {
		for len(s.claims) <= who {
			s.claims = append(s.claims, none)
		}
		s.claims[who] = t.claim(who)
		s.turns.update(who, s.goesFirst)
	}
}

func (t *Table) claim(who int) value {
	if t.step(1); t.get(who, t.turnTaken).Num > t.round() || !t.inPlay(who) {
		return none
	}
	return t.initiative(who)
}

// claimTurn returns who is owed the next turn of this round, if anyone is, and counts it as had.
func (t *Table) claimTurn() int {
	s := &t.schedule
	if t.survey(); s.turnsRound != t.round() {
		s.claims = s.claims[:0]
		for who := range t.rows() {
			s.claims = append(s.claims, t.claim(who))
		}
		s.turnsRound = t.round()
		s.turns.rebuild(len(s.claims), s.goesFirst)
	}
	for who := s.turns.first(); who >= 0 && !s.claims[who].IsNone(); who = s.turns.first() {
		initiative, latest := s.claims[who], t.cells[slotLatest]
		s.claims[who] = none
		s.turns.update(who, s.goesFirst)
		t.set(who, t.turnTaken, whole(t.round()+1))
		if latest.IsNone() || initiative.Cmp(latest) <= 0 { // Otherwise it has missed the round.
			t.set(0, slotLatest, initiative)
			return who
		}
	}
	return nobody
}

// startTurn starts the next turn that is owed this round, and reports whether there was one.
func (t *Table) startTurn(announce bool) bool {
	who := t.claimTurn()
	if who == nobody {
		return false
	}
	t.step(4)
	if t.set(0, slotCurrent, whole(who)); announce && t.teller != nil {
		t.tell(&TurnBegan{Creature: t.nameOf(who), Round: t.Round()})
	}
	t.expireAt(check.AtTurnStart, who)
	t.turnRules(t.turnStarts, who)
	t.tellConditions()
	t.settle()
	return true
}

// vacant is the creature of a turn that goes on after that creature has left.
var vacant = whole(nobody)

// endTurn ends the turn in progress, and reports whether there was one.
func (t *Table) endTurn() bool {
	current := t.cells[slotCurrent]
	if current.IsNone() {
		return false
	}
	if current != vacant {
		t.turnRules(t.turnEnds, int(current.Num))
		t.expireAt(check.AtTurnEnd, int(current.Num))
	}
	t.set(0, slotCurrent, none)
	t.tellConditions()
	t.settle()
	return true
}

func (t *Table) turnRules(rules []*rule, who int) {
	for _, r := range rules {
		if t.inPlay(who) && t.holds(r, who) {
			t.fire(r, who)
			t.settle()
		}
	}
}

// expireAt ends the gains that wait for an edge of this creature's turn.
func (t *Table) expireAt(edge check.Trigger, of int) {
	t.survey()
	waiting := t.schedule.waiting[of]
	if len(waiting) == 0 || !t.isHere(of) {
		return
	}
	delete(t.schedule.waiting, of)
	for _, who := range slices.Sorted(maps.Keys(waiting)) {
		t.stirred.add(who) // The next survey lists it again if it is still waiting.
		t.expire(who, func(e end) bool { return e.edge == edge && e.of == of && e.round <= t.round() })
	}
}
