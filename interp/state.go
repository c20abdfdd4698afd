package interp

import (
	"slices"

	"hp/rules"
)

// A state is all that changes in play. What else a table holds can be worked out again from it.
type state struct {
	cells []value
	ends  [][]timedGain // By creature. A list is never changed in place.
	luck
}

// luck is the part of the state that decides dice and questions.
type luck struct {
	dice     rules.Stream
	unseeded bool // A die with no queued face is an error.
	reseeded bool
	faces    []int64
	answers  []answer
}

// A journal keeps what a statement has overwritten: each cell once, and once more for each open savepoint.
type journal struct {
	entries []journalEntry
	stamps  []uint64 // By cell: the epoch in which it was last journalled.
	epoch   uint64   // Of the innermost savepoint, or else of the statement; 0 keeps no journal.
	epochs  uint64   // How many there have been.
	open    int      // Savepoints.
	inPast  bool     // The cells are as they were at one of them.

	oldEnds     map[int][]timedGain
	oldMeasures map[int]value
	oldLuck     luck
	luckSaved   bool
	oldDice     rules.Stream
	oldHeap     int
}

type journalEntry struct {
	cell  int
	old   value
	stamp uint64 // The cell's, before this entry.
}

// A savepoint marks a moment inside a statement that `was` can look back to.
type savepoint struct {
	entries int
	outer   uint64
}

func (t *Table) get(who, slot int) value { return t.cells[slot+who*t.stride] }

func (t *Table) now() int64   { return t.cells[slotClock].Num }
func (t *Table) round() int64 { return t.now() / t.Calendar.Round }
func (t *Table) rows() int    { return int(t.cells[slotRows].Num) }

// set is the one way in which a cell is written. It journals the cell, and alerts whatever reads it.
func (t *Table) set(who, slot int, v value) {
	cell := slot + who*t.stride
	old := t.cells[cell]
	if old == v {
		return
	}
	t.cells[cell] = v
	if t.epoch > 0 && t.stamps[cell] < t.epoch {
		t.entries, t.stamps[cell] = append(t.entries, journalEntry{cell, old, t.stamps[cell]}), t.epoch
	}
	if !t.watches[slot].ignores(old, v) {
		t.alert(who, slot, old, v)
	}
}

func (t *Table) setEnds(who int, ends []timedGain) {
	if _, saved := t.oldEnds[who]; !saved && t.epoch > 0 {
		if t.oldEnds == nil {
			t.oldEnds = map[int][]timedGain{}
		}
		t.oldEnds[who] = t.ends[who]
	}
	t.ends[who] = ends
	t.stirred.add(who)
}

// saveMeasure comes before a measure is recorded inside a statement that may yet be refused.
func (t *Table) saveMeasure(m *Measure) {
	if t.epoch > 0 {
		memo(&t.oldMeasures, m.Index, func() value { return t.measureSlots.values[m.Index] })
	}
}

// saveLuck comes before any change to luck but a roll of the table's dice.
func (t *Table) saveLuck() {
	if !t.luckSaved {
		t.oldLuck, t.luckSaved = t.luck, true
	}
}

// begin starts a statement of the play, which from here on can be rolled back.
func (t *Table) begin() {
	t.epochs++
	t.epoch, t.entries = t.epochs, t.entries[:0]
	t.oldDice, t.luckSaved, t.oldHeap = t.dice, false, len(t.heap.entries)
	if t.oldEnds != nil || t.oldMeasures != nil {
		t.oldEnds, t.oldMeasures = nil, nil
	}
}

// rollback undoes the statement that has begun, and forgets where the interpreter stood.
func (t *Table) rollback() {
	rosterChanged := false
	for _, entry := range slices.Backward(t.entries) {
		t.cells[entry.cell] = entry.old
		rosterChanged = rosterChanged || entry.cell == slotRows || entry.cell >= t.shared && (entry.cell-t.status)%t.stride == 0
	}
	for who, ends := range t.oldEnds {
		t.ends[who] = ends
	}
	for index, v := range t.oldMeasures {
		t.measureSlots.values[index] = v
	}
	if t.luckSaved {
		t.luck = t.oldLuck
	}
	t.dice = t.oldDice
	t.heap.truncate(t.oldHeap)
	t.cells, t.ends = t.cells[:t.shared+t.rows()*t.stride], t.ends[:t.rows()]
	if rosterChanged {
		t.names.forget()
	}
	t.unwind()
	t.begin()
}

// unwind clears all that a failure may have left half done. The state must be a settled one.
func (t *Table) unwind() {
	t.self, t.call, t.depth, t.running, t.noSettle, t.open = nobody, nil, 0, nil, 0, 0
	t.arena, t.spare, t.part = t.arena[:0], t.spare[:0], partDice{}
	for _, r := range t.routines {
		r.active = 0
	}
	t.alerts.clear()
	t.schedule.stale = true
	if t.observer != nil {
		t.observer.discard()
	}
}

func (t *Table) openSavepoint() savepoint {
	point := savepoint{len(t.entries), t.epoch}
	t.epochs++
	t.epoch = t.epochs
	t.open++
	return point
}

// closeSavepoint drops the entries that only this savepoint needed, which keeps the journal no larger than the state.
func (t *Table) closeSavepoint(point savepoint) {
	kept := t.entries[:point.entries]
	for _, entry := range t.entries[point.entries:] {
		if entry.stamp < point.outer {
			kept = append(kept, entry)
		}
	}
	t.entries, t.epoch = kept, point.outer
	t.open--
}

// earlier returns what one cell was at a savepoint.
func (t *Table) earlier(point savepoint, cell int) value {
	since := t.entries[point.entries:]
	t.step(int64(len(since)) / 16)
	for i := range since {
		if since[i].cell == cell {
			return since[i].old
		}
	}
	return t.cells[cell]
}

// lookBack runs read with the cells as they were at a savepoint.
func (t *Table) lookBack(point savepoint, read func(*Table)) {
	since := t.entries[point.entries:]
	t.step(1 + int64(len(since))/8)
	for i := len(since) - 1; i >= 0; i-- {
		t.cells[since[i].cell], since[i].old = since[i].old, t.cells[since[i].cell]
	}
	// Deferred, so that a failure finds the journal as it should be.
	t.inPast = true
	defer func() {
		t.inPast = false
		for i := range since {
			t.cells[since[i].cell], since[i].old = since[i].old, t.cells[since[i].cell]
		}
	}()
	read(t)
}
