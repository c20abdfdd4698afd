package interp

import (
	"slices"
	"strings"

	"hp/check"
	"hp/lang"
)

// newRow brings in a creature with a blank sheet. Pools must not be fitted until it has its own.
func (t *Table) newRow(name string, block *check.StatBlock, at lang.Place) int {
	who, r := t.rows(), t.roster()
	name = strings.TrimSpace(name)
	if other, taken := r.byName[lang.Fold(name)]; taken {
		t.fail(at, "there is a character called %s already", t.nameOf(other))
	}
	switch {
	case name == "" || len(name) > MaxNameBytes:
		t.fail(at, "a name has from 1 to %d bytes, which is the limit", MaxNameBytes)
	case r.creatures >= MaxCreatures:
		t.fail(at, "a table may have %d creatures at most, which is the limit", MaxCreatures)
	case len(t.cells)+t.stride > MaxValues:
		t.fail(at, "all the sheets together may have %d values at most, which is the limit", MaxValues)
	}
	t.step(16 + int64(t.stride)/8)
	t.cells, t.ends = append(doubling(t.cells, t.stride), t.blank[t.shared:]...), append(t.ends, nil)
	t.makeRoom()
	for cell := len(t.cells) - t.stride; cell < len(t.cells); cell++ {
		t.stamps[cell] = t.epoch // A rollback drops the whole row, so its cells need no journal.
	}
	t.dirty[(who+1)*t.whenWords] = 1 // Not latched yet.
	t.set(0, slotRows, whole(who+1))
	t.set(who, t.name, t.text(name))
	if block != nil {
		t.set(who, t.block, whole(block.Index))
	}
	t.set(who, t.status, whole(joining))
	r.list(name, who, 1)
	return who
}

// makeRoom grows what is kept for each cell and for each row to the size of the state.
func (t *Table) makeRoom() {
	if more := len(t.cells) - len(t.stamps); more > 0 {
		t.stamps = append(doubling(t.stamps, more), make([]uint64, more)...)
		t.dirty = append(t.dirty, make([]uint64, (len(t.ends)+1)*t.whenWords-len(t.dirty))...)
	}
}

// doubling makes room for more. A large slice that is left to append is copied five times over as it grows.
func doubling[E any](s []E, more int) []E {
	if len(s)+more <= cap(s) {
		return s
	}
	return slices.Grow(s, max(more, min(len(s), MaxValues-len(s))))
}

// join runs a built creature's `at join` rules.
func (t *Table) join(who int) {
	for _, r := range t.joins {
		if t.isHere(who) && t.holds(r, who) {
			t.fire(r, who)
			t.settle()
		}
	}
}

// admit lets a creature be settled from now on.
func (t *Table) admit(who int) {
	if !t.isHere(who) {
		return
	}
	t.set(who, t.status, whole(joined))
	t.remember(who)
	t.stirred.add(who)
	t.dirty[(who+1)*t.whenWords] |= 1
	t.unsettled.add(who)
	t.noteConditions(who)
}

// resumeFits lets pools follow again, once those of new creatures are there.
func (t *Table) resumeFits() {
	if t.noFit = false; t.anyUnfit {
		t.refit()
	}
}

// A field is a compiled check.Field.
type field struct {
	*check.Field
	value, current valueFn
	words          []valueFn
}

// newcomer compiles the adding of one creature.
func (c *compiler) newcomer(s *check.Add) func(*Table) {
	name := c.words(s.Name)
	fields := compileEach(s.Fields, func(f check.Field) field {
		words := compileEach(f.Words, func(w check.WordValue) valueFn { return c.value(w.Value) })
		return field{&f, c.optional(f.Value), c.optional(f.Current), words}
	})
	return func(t *Table) {
		called := name(t)
		if s.Count != nil {
			called = t.numbered(called)
		}
		// The statement's own values come first where no stat block is, so that they do not see the newcomer.
		var values [][2]value
		if s.Block == nil {
			values = compileEach(fields, func(f field) [2]value { return [2]value{f.value(t), f.current(t)} })
		}
		t.noFit = true
		who, pools := t.newRow(called, s.Block, s.Name.Head().At), make([]given, len(t.pools))
		for i, f := range fields {
			self := t.self
			if f.InBlock {
				self = who
			}
			if s.Block != nil {
				values = append(values, [2]value{t.as(self, f.value), t.as(self, f.current)})
			}
			t.giveField(who, self, f, values[i], pools)
		}
		for _, f := range t.fits {
			t.startPool(who, f, pools[f.Index], typedIn)
		}
		t.resumeFits()
		t.join(who)
		t.admit(who)
		if t.teller != nil && t.isHere(who) {
			t.teller.weigh(t.stride / 64)
			t.tell(&Joined{Sheet: t.view(who)})
			t.tellConditions()
			t.pause()
		}
	}
}

func (t *Table) giveField(who, self int, f field, values [2]value, pools []given) {
	switch {
	case f.Pool != nil:
		if f.Value != nil && f.Pool.SheetGivesMax() {
			t.present(f.Value, values[0])
		}
		if f.Current != nil {
			t.present(f.Current, values[1])
		}
		pools[f.Pool.Index] = given{current: values[1], max: values[0], at: f.At}
	case f.Stat.Per == nil:
		t.setStat(who, f.Stat, 0, values[0], f.At)
	default:
		for i, word := range f.Words {
			t.setStat(who, f.Stat, f.Stat.Per.Place(word.Word), t.as(self, f.words[i]), f.At)
		}
	}
}

// copies compiles how many creatures an `add` brings.
func (c *compiler) copies(s *check.Add) func(*Table) int64 {
	if s.Count == nil {
		return func(*Table) int64 { return 1 }
	}
	count := c.whole(s.Count)
	return func(t *Table) int64 {
		n := count(t)
		if n < 0 {
			t.fail(s.Count.Head().At, "cannot add %d creatures", n)
		} else if n > int64(MaxCreatures-t.roster().creatures) {
			t.fail(s.Count.Head().At, "a table may have %d creatures at most, which is the limit", MaxCreatures)
		}
		return n
	}
}

func (t *Table) remove(who int) {
	if t.teller != nil {
		t.tell(&Left{Creature: t.nameOf(who)})
	}
	t.roster().list(t.nameOf(who), who, -1)
	t.setEnds(who, nil)
	if t.set(who, t.status, whole(removed)); t.cells[slotCurrent] == whole(who) {
		t.set(0, slotCurrent, vacant)
	}
	t.exported = t.exported[:0] // Other sheets may name it.
}
