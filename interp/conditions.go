package interp

import (
	"cmp"
	"math"
	"slices"

	"hp/check"
	"hp/lang"
	"hp/rules"
)

// A timedGain is levels of a condition that will run out. Those that will not are only in the condition's cell.
type timedGain struct {
	condition int
	levels    int64
	end
}

// An end is an instant, or an edge of a certain creature's turn if that comes sooner.
type end struct {
	at    int64
	edge  check.Trigger // AtTurnStart or AtTurnEnd; 0 for none.
	of    int
	round int64 // The first in which that turn counts.
}

const lastInstant = math.MaxInt64 / 4

// later returns the instant that is so many seconds from now.
func (t *Table) later(seconds value, at lang.Place) int64 {
	if seconds.Num < 0 {
		t.fail(at, "a duration cannot be negative, and this is %s", t.Calendar.Write(seconds))
	}
	if seconds.Floor() > lastInstant-t.now() || t.Calendar.Round > lastInstant {
		t.must(at, rules.ErrOverflow)
	}
	return t.now() + seconds.Floor()
}

// endAt returns the end of a duration that begins now. During a turn, it is tied to that creature's.
func (t *Table) endAt(instant int64) *end {
	current := t.cells[slotCurrent]
	if current.IsNone() {
		return &end{at: instant}
	}
	round := instant / t.Calendar.Round
	return &end{(round + 1) * t.Calendar.Round, check.AtTurnStart, int(current.Num), round}
}

// endAtTurn returns an edge of a creature's next turn to begin.
func (t *Table) endAtTurn(edge check.Trigger, of int) *end {
	e := &end{(t.round() + 2) * t.Calendar.Round, edge, of, t.round()}
	if t.cells[slotCurrent] == whole(of) {
		e.round++
	}
	return e
}

// turnToCome returns the round in which the turn that an end waits for will come, as things stand, or -1.
func (t *Table) turnToCome(e end) int64 {
	if e.edge == 0 || e.of == nobody || !t.isHere(e.of) || t.isGone(e.of) {
		return -1
	}
	round := max(e.round, t.round())
	endsThisTurn := e.edge == check.AtTurnEnd && t.cells[slotCurrent] == whole(e.of)
	if round == t.round() && !endsThisTurn && !t.isOwed(e.of) {
		round++
	}
	if round*t.Calendar.Round >= e.at {
		return -1
	}
	return round
}

// compareEnds orders two ends by the turn order as it now stands.
func (t *Table) compareEnds(a, b end) int {
	instant := func(e end) (int64, int) {
		if round := t.turnToCome(e); round >= 0 {
			return max(t.now(), round*t.Calendar.Round), 1 // Turns come after all that is due at their instant.
		}
		return e.at, 0
	}
	aAt, aInTurn := instant(a)
	bAt, bInTurn := instant(b)
	if order := cmp.Or(cmp.Compare(aAt, bAt), aInTurn-bInTurn); order != 0 || aInTurn == 0 {
		return order
	}
	inProgress := func(e end) int64 { return truth(aAt == t.now() && t.cells[slotCurrent] == whole(e.of)).Num }
	return cmp.Or(cmp.Compare(inProgress(b), inProgress(a)), t.initiative(b.of).Cmp(t.initiative(a.of)), a.of-b.of, cmp.Compare(a.edge, b.edge))
}

// gain adds levels of a condition, which last for good if e is nil.
func (t *Table) gain(who int, condition *check.Condition, levels int64, e *end) {
	slot := t.conditionSlots + condition.Index
	levels = min(levels, condition.Top)
	total, fits := rules.AddWhole(t.get(who, slot).Num, levels)
	if !fits {
		panic(overflow())
	}
	if e != nil {
		ends := slices.Clone(t.ends[who])
		t.step(4 + int64(len(ends)))
		if i := slices.IndexFunc(ends, func(g timedGain) bool { return g.condition == condition.Index && g.end == *e }); i >= 0 {
			ends[i].levels += levels
		} else {
			ends = append(ends, timedGain{condition.Index, levels, *e})
		}
		t.setEnds(who, ends)
	}
	if total > condition.Top {
		t.dropSoonest(who, condition.Index, total-condition.Top)
	}
	t.set(who, slot, whole(min(total, condition.Top)))
}

// lose takes away levels that were gained, those that end soonest first.
func (t *Table) lose(who, condition int, levels int64) {
	slot := t.conditionSlots + condition
	if gained := t.get(who, slot).Num; gained > 0 && levels > 0 {
		t.dropSoonest(who, condition, levels)
		t.set(who, slot, whole(max(0, gained-levels)))
	}
}

func (t *Table) dropSoonest(who, condition int, levels int64) {
	ofIt := func(g timedGain) bool { return g.condition == condition }
	if !slices.ContainsFunc(t.ends[who], ofIt) {
		return
	}
	ends := slices.Clone(t.ends[who])
	for levels > 0 {
		t.step(int64(len(ends)))
		soonest := -1
		for i, g := range ends {
			if ofIt(g) && (soonest < 0 || t.compareEnds(g.end, ends[soonest].end) < 0) {
				soonest = i
			}
		}
		if soonest < 0 {
			break
		}
		dropped := min(levels, ends[soonest].levels)
		if levels, ends[soonest].levels = levels-dropped, ends[soonest].levels-dropped; ends[soonest].levels == 0 {
			ends = slices.Delete(ends, soonest, soonest+1)
		}
	}
	t.setEnds(who, ends)
}

// lasting returns how many of a condition's gained levels have no end.
func (t *Table) lasting(who, condition int) int64 {
	levels := t.get(who, t.conditionSlots+condition).Num
	for _, g := range t.ends[who] {
		if g.condition == condition {
			levels -= g.levels
		}
	}
	return levels
}

// expire ends those of a creature's gains that are over, in order of declaration, and settles after each.
func (t *Table) expire(who int, isOver func(end) bool) {
	for {
		t.step(1 + int64(len(t.ends[who])))
		next := -1
		for i, g := range t.ends[who] {
			if isOver(g.end) && (next < 0 || g.condition < t.ends[who][next].condition) {
				next = i
			}
		}
		if next < 0 {
			return
		}
		over := t.ends[who][next]
		slot := t.conditionSlots + over.condition
		t.setEnds(who, slices.Delete(slices.Clone(t.ends[who]), next, next+1))
		t.running = &expiry
		t.set(who, slot, whole(t.get(who, slot).Num-over.levels))
		t.tellConditions()
		t.running = nil
		t.settle()
	}
}

// expiry stands in for the rule that is running while a duration ends.
var expiry = routine{cause: Cause{Name: "time is up"}}

func (c *compiler) gain(s *check.Gain) func(*Table) {
	targets, ref := c.targets(s.Targets), c.value(s.Condition)
	levels := func(*Table) int64 { return math.MaxInt64 }
	if s.Levels != nil {
		levels = c.whole(s.Levels)
	}
	if plain := c.plainGain(s); plain != nil {
		return plain
	}
	length, anchor := c.optional(s.For), c.optional(s.UntilOf)
	return func(t *Table) {
		start := len(t.arena)
		targets(t)
		condition, n, seconds, of := t.Rules.Conditions[indexOf(t.present(s.Condition, ref(t)))], levels(t), length(t), anchor(t)
		if n < 0 {
			t.fail(s.Levels.Head().At, "a number of levels cannot be negative, and this is %d", n)
		}
		var e *end
		if !seconds.IsNone() {
			if e = t.endAt(t.later(seconds, s.For.Head().At)); seconds.Floor() == 0 {
				n = 0
			}
		}
		for _, target := range t.arena[start:] {
			who := int(target.Num)
			if s.UntilOf != nil {
				e = t.endAtTurn(s.Until, t.creature(of))
			} else if s.Until != 0 {
				e = t.endAtTurn(s.Until, who)
			}
			if s.Lose {
				t.lose(who, condition.Index, n)
			} else if n > 0 {
				t.gain(who, condition, n, e)
			}
			if t.teller != nil {
				t.tellGain(who, condition, t.running == nil || e != nil && n > 0)
			}
		}
		t.arena = t.arena[:start]
	}
}

// plainGain compiles `gain CONDITION` and `lose CONDITION` for self, which are most of them. It returns nil for any other.
func (c *compiler) plainGain(s *check.Gain) func(*Table) {
	ref, named := s.Condition.(*check.Const)
	levels, _ := c.constant(s.Levels)
	if !named || ref.Value.IsNone() || len(s.Targets) > 1 || !check.IsSelf(s.Targets[0]) || s.For != nil || s.Until != 0 || s.Lose && s.Levels != nil || !s.Lose && levels != yes {
		return nil
	}
	condition := c.t.Rules.Conditions[ref.Value.Num]
	return func(t *Table) {
		if s.Lose {
			t.lose(t.self, condition.Index, math.MaxInt64)
		} else {
			t.gain(t.self, condition, 1, nil)
		}
		if t.teller != nil {
			t.tellGain(t.self, condition, false)
		}
	}
}

// setLevel assigns a condition's level: lowering it is a lose, and raising it a gain with no end.
func (t *Table) setLevel(who int, reader *conditionReader, level int64) {
	if now, gained := reader.level(t, who), t.get(who, reader.slot).Num; level > now {
		t.gain(who, reader.Condition, level-gained, nil)
	} else if level < now {
		t.lose(who, reader.Index, gained-max(level, 0))
	}
}
