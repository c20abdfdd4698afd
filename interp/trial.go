package interp

import (
	"cmp"
	"slices"
)

// A Snapshot is a run and its table between two steps.
type Snapshot struct {
	state
	pc       int
	vars     []variable
	measured []value
	heap     int
}

// Size returns about how many bytes the snapshot takes.
func (s *Snapshot) Size() int {
	return 200 + 16*(len(s.cells)+len(s.measured)) + 24*len(s.ends) + 40*len(s.vars)
}

// A liveVariable holds something that will still be read.
type liveVariable struct {
	*variable
	instant bool // It is a time on the clock.
}

func (r *Run) live() []liveVariable {
	if r.Done() {
		return nil
	}
	in := &r.code[r.pc]
	if in.live == nil {
		in.live = []liveVariable{}
		for _, v := range r.all {
			if life := r.lifetimes[v]; life != nil && life.from < r.pc && r.pc <= life.to {
				in.live = append(in.live, liveVariable{v, life.instant})
			}
		}
	}
	return in.live
}

// Save copies the run as it stands into a snapshot, whose memory it uses again.
func (r *Run) Save(s *Snapshot) {
	t := r.t
	s.cells, s.ends, s.luck = append(s.cells[:0], t.cells...), append(s.ends[:0], t.ends...), t.luck
	s.faces, s.answers = slices.Clip(s.faces), slices.Clip(s.answers)
	s.pc, s.heap, s.vars, s.measured = r.pc, len(t.heap.entries), s.vars[:0], append(s.measured[:0], t.measureSlots.values...)
	for _, v := range r.live() {
		s.vars = append(s.vars, variable{v.value, slices.Clip(v.members)})
	}
}

// Restore puts the run back to a snapshot of it. Other snapshots stay good.
func (r *Run) Restore(s *Snapshot) {
	t := r.t
	if !t.sameRoster(s.cells) {
		t.names.forget()
	}
	t.cells = append(t.cells[:0], s.cells...)
	t.ends = append(t.ends[:0], s.ends...)
	t.luck = s.luck
	if len(t.cells) > len(t.stamps) {
		t.makeRoom()
	}
	t.schedule.stale, t.exported = true, nil
	clear(t.measureSlots.values[copy(t.measureSlots.values, s.measured):])
	r.pc, r.top = s.pc, -1
	for i, v := range r.live() {
		t.held += len(s.vars[i].members) - len(v.members)
		*v.variable = s.vars[i]
	}
	t.epoch, t.entries = 0, t.entries[:0]
}

// Rewind is Restore, but frees all that was stored since, so that later snapshots are no longer good.
func (r *Run) Rewind(s *Snapshot) {
	r.Restore(s)
	if len(r.t.heap.entries) > s.heap {
		r.t.heap.truncate(s.heap)
	}
}

func (t *Table) sameRoster(cells []value) bool {
	if len(cells) != len(t.cells) {
		return false
	}
	for row := 0; t.status+row < len(cells); row += t.stride {
		if cells[t.status+row] != t.cells[t.status+row] || cells[t.name+row] != t.cells[t.name+row] {
			return false
		}
	}
	return true
}

// A Position says how far a run has come. Runs that are advanced in order of
// their positions meet wherever they can, which lets equal ones be merged.
type Position struct {
	Instruction int
	TimeLeft    int64 // Of the wait that it is in.
}

// Compare returns a negative number if p is behind other, and a positive one if it is ahead.
func (p Position) Compare(other Position) int {
	return cmp.Or(p.Instruction-other.Instruction, cmp.Compare(other.TimeLeft, p.TimeLeft))
}

// Steps returns how many steps the top-level statement has taken, since it began or was restored.
func (r *Run) Steps() int64 { return r.t.maxSteps - r.t.reserve - r.t.fuel }

// Position returns how far the run has come.
func (r *Run) Position() Position {
	if !r.Done() && r.code[r.pc].waitsFor != nil {
		return Position{r.pc, r.code[r.pc].waitsFor.Num - r.t.now()}
	}
	return Position{Instruction: r.pc}
}

// MayNotEnd reports whether a position is the end of a pass of an `until` loop.
func (r *Run) MayNotEnd(p Position) bool {
	return p.Instruction < len(r.code) && r.code[p.Instruction].repeats
}
