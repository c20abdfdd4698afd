package interp

import (
	"slices"

	"hp/check"
	"hp/rules"
)

// A value is what a cell holds: a number, or none, or the index of a word,
// pool, condition, creature, text or throw. The checker knows which.
type value = rules.Number

var (
	none  value
	unset = value{Num: 1} // A stat that was never given. It is none to all but the one who reads it.
	no    = rules.Whole(0)
	yes   = rules.Whole(1)
)

func whole[N int | int64](n N) value { return value{Num: int64(n), Den: 1} }

func truth(b bool) value {
	if b {
		return yes
	}
	return no
}

// Creatures are numbered from 0 in order of joining, and a number is never used twice.
const (
	nobody   = -1
	tableRow = -1 // Stands for the whole table among the creatures, for rules that have no use for self.
)

// The slots that every table has. Its cells are its own slots, and then one row of slots for each creature.
const (
	slotClock   = iota
	slotRows    // How many creatures have ever joined.
	slotCurrent // Whose turn it is.
	slotLatest  // The initiative that this round's latest turn began with.
	fixedSlots
)

// The statuses of a creature.
const (
	removed = iota
	joining
	joined
)

// A layout says which slot holds what. Slot s of creature c is the cell s + c*stride; the table's own have c = 0.
type layout struct {
	shared, stride int
	blank          []value // The table's own cells, and a new row.

	status, name, block int
	turnTaken           int // The last round, from 1, in which it had or missed its turn.

	statSlots      []int // The first of each stat's.
	poolSlots      []poolSlots
	conditionSlots int // Levels that were gained.
	toldSlots      int // What the observer last heard of each condition, and of each stat that has modifiers.

	whenWords   int    // Cells that hold the last answer of each `when`, a bit for each.
	answerSlots [2]int // For the table, and for a creature.
	timerSlots  map[*check.Rule]timerSlots
	keySlots    [2]keySlots
	facts       []*check.Fact
}

// keySlots are those of the table, or of a creature, that tell one state from another.
// They leave out the clock, turnTaken and all that follows from other slots.
type keySlots struct {
	plain    []int
	instants []int // These hold a time on the clock.
}

type poolSlots struct {
	value       int // The two after it hold its lower and its upper bound.
	max, ownMax int
}

// A timer's cells are none while it is not counting.
type timerSlots struct{ since, due int }

func (t *Table) lay() {
	r, l := t.Rules, &t.layout
	slots := func(n int, initial value, fact *check.Fact) int {
		for range n {
			l.blank, l.facts = append(l.blank, initial), append(l.facts, fact)
		}
		return len(l.blank) - n
	}
	l.statSlots, l.timerSlots = make([]int, len(r.Stats)), map[*check.Rule]timerSlots{}
	whens := 1 // The first bit is for gone conditions.
	for _, rule := range r.Rules {
		if rule.Trigger == check.When {
			whens++
		}
	}
	l.whenWords = (whens + 63) / 64
	statsAndTimers := func(shared bool) (answers int) {
		for _, stat := range r.Stats {
			if stat.Shared == shared && len(l.blank) <= MaxValues {
				l.statSlots[stat.Index] = slots(width(stat), unset, stat.Fact)
			}
		}
		for _, rule := range r.Rules {
			if rule.Trigger == check.Every && rule.TableWide == shared {
				since := slots(2, none, nil)
				l.timerSlots[rule] = timerSlots{since, since + 1}
			}
		}
		return slots(l.whenWords, no, nil)
	}

	slots(fixedSlots, none, nil)
	l.blank[slotClock], l.blank[slotRows], l.facts[slotCurrent] = no, no, r.Turn
	l.answerSlots[0] = statsAndTimers(true)
	l.shared = len(l.blank)

	l.status, l.name, l.block, l.turnTaken = slots(1, whole(removed), r.Roster), slots(1, none, nil), slots(1, none, nil), slots(1, no, nil)
	for _, pool := range r.Pools {
		value := slots(1, none, pool.ValueFact)
		slots(2, none, nil)
		l.poolSlots = append(l.poolSlots, poolSlots{value, slots(1, none, pool.MaxFact), slots(1, none, nil)})
	}
	l.conditionSlots = len(l.blank)
	for _, condition := range r.Conditions {
		slots(1, no, condition.Fact)
	}
	l.answerSlots[1] = statsAndTimers(false)
	if t.observer != nil {
		l.toldSlots = slots(len(r.Conditions)+len(t.observer.listStats(r)), no, nil)
	}
	l.stride = len(l.blank) - l.shared
	l.listKeySlots()

	t.cells = append(t.cells, l.blank[:l.shared]...)
	t.stamps, t.watches = make([]uint64, l.shared), slices.Repeat([]*watch{unknown}, len(l.blank))
	t.dirty, t.schedule.stale = make([]uint64, l.whenWords), true
}

func (l *layout) listKeySlots() {
	leftOut, instant := map[int]bool{slotClock: true, l.turnTaken: true}, map[int]bool{}
	for _, pool := range l.poolSlots {
		leftOut[pool.value+1], leftOut[pool.value+2], leftOut[pool.max] = true, true, true
	}
	for _, timer := range l.timerSlots {
		instant[timer.since], instant[timer.due] = true, true
	}
	for slot := range l.blank {
		if keys := &l.keySlots[rowKind(slot < l.shared)]; instant[slot] {
			keys.instants = append(keys.instants, slot)
		} else if !leftOut[slot] {
			keys.plain = append(keys.plain, slot)
		}
	}
}

// width returns how many slots a stat takes.
func width(stat *check.Stat) int {
	if stat.Per != nil {
		return len(stat.Per.Members)
	}
	return 1
}
