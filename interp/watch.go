package interp

import (
	"slices"

	"hp/check"
	"hp/rules"
)

// A watch says what has to be looked at again when a slot changes: for the
// same creature, for every creature, and for the table. It is worked out from
// the checker's graph at the slot's first write.
type watch struct {
	own, all, table marks
	reachesOthers   bool
	thresholds      []threshold
	// A change between two whole numbers in calm is of no concern to anything.
	calm rules.Range
}

func (w *watch) ignores(old, v value) bool {
	return w.calm.Has(old.Num) && w.calm.Has(v.Num) && old.Den == v.Den
}

// A threshold is a `when` rule that compares the slot with a constant, and so matters only when that is crossed.
type threshold struct {
	inside rules.Range
	marks
}

// marks are the things of one creature that a change may have altered.
type marks struct {
	whens []whenBits
	fits  []int // Indexes into Rules.Fits.
	time  bool  // A timed rule's test, its initiative, or whether it is gone.
	told  bool  // A condition or a modified stat.
}

type whenBits struct {
	word int
	bits uint64
}

var (
	unwatched = &watch{calm: rules.Unbounded}
	unknown   = &watch{calm: never} // Until the slot's first write.
	never     = rules.Range{Low: 1, High: 0}
)

// alerts hold the marks that are not yet dealt with. Between two steps of the play only time's are left.
type alerts struct {
	watches    []*watch // By slot.
	readers    map[*check.Fact][]check.Read
	thresholds map[int][]threshold   // By slot.
	ending     map[*check.Fact]marks // What it means for a fact to be reached.

	dirty     []uint64 // Bits of `when` tests, row by row from the table's.
	unsettled crowd
	unfit     []crowd // By index into Rules.Fits.
	anyUnfit  bool
	noFit     bool // Pools are being fitted, or are not there yet.
	stirred   crowd
	untold    crowd
}

func (a *alerts) clear() {
	if a.unsettled.size > 0 || a.anyUnfit || a.noFit {
		for i := range a.unfit {
			a.unfit[i].clear()
		}
	}
	clear(a.dirty)
	a.unsettled.clear()
	a.untold.clear()
	a.anyUnfit, a.noFit = false, false
}

func (t *Table) alert(who, slot int, old, v value) {
	w := t.watches[slot]
	if w == unknown {
		w = t.watchOf(slot)
		t.watches[slot] = w
	}
	for i := range w.thresholds {
		if th := &w.thresholds[i]; th.inside.Has(old.Num) != th.inside.Has(v.Num) || old.Den != v.Den {
			t.mark(who, &th.marks)
		}
	}
	t.mark(who, &w.own)
	if w.reachesOthers {
		t.mark(tableRow, &w.table)
		if !w.all.empty() {
			t.step(int64(t.rows()) / 4)
			for other := range t.rows() {
				t.mark(other, &w.all)
			}
		}
	}
	if t.anyUnfit && !t.noFit {
		t.refit()
	}
}

func (t *Table) mark(who int, m *marks) {
	if len(m.whens) > 0 {
		for _, when := range m.whens {
			t.dirty[(who+1)*t.whenWords+when.word] |= when.bits
		}
		t.unsettled.add(who)
	}
	for _, fit := range m.fits {
		t.unfit[fit].add(who)
		t.anyUnfit = true
	}
	if m.time {
		t.stirred.add(who)
	}
	if m.told {
		t.untold.add(who)
	}
}

func (m *marks) include(more marks) {
	for _, when := range more.whens {
		if i := slices.IndexFunc(m.whens, func(w whenBits) bool { return w.word == when.word }); i >= 0 {
			m.whens[i].bits |= when.bits
		} else {
			m.whens = append(m.whens, when)
		}
	}
	m.fits, m.time, m.told = append(m.fits, more.fits...), m.time || more.time, m.told || more.told
}

func (m *marks) empty() bool { return len(m.whens) == 0 && len(m.fits) == 0 && !m.time && !m.told }

func whenMark(bit int) marks { return marks{whens: []whenBits{{bit / 64, 1 << (bit % 64)}}} }

// indexReaders turns the checker's graph around, and notes what hangs on each fact.
func (t *Table) indexReaders() {
	r := t.Rules
	t.readers, t.ending, t.unfit = map[*check.Fact][]check.Read{}, map[*check.Fact]marks{}, make([]crowd, len(r.Fits))
	t.thresholds = map[int][]threshold{}
	for _, fact := range r.Facts {
		for _, read := range fact.Reads {
			t.readers[read.Fact] = append(t.readers[read.Fact], check.Read{Fact: fact, Elsewhere: read.Elsewhere})
		}
	}
	ends := func(fact *check.Fact, m marks) {
		all := t.ending[fact]
		all.include(m)
		t.ending[fact] = all
	}
	for i, fit := range r.Fits {
		ends(fit, marks{fits: []int{i}})
	}
	for bit, when := range t.whens[1:] {
		if slot, inside, ok := t.compiler().threshold(when.Test); ok {
			t.thresholds[slot] = append(t.thresholds[slot], threshold{inside, whenMark(bit + 1)})
		} else {
			ends(when.Fact, whenMark(bit+1))
		}
	}
	for _, rule := range slices.Concat(t.timers[0], t.timers[1], t.turnStarts, t.turnEnds) {
		ends(rule.Fact, marks{time: true})
	}
	for _, condition := range t.goneConditions {
		if condition.test != nil {
			ends(condition.Fact, whenMark(0))
		}
	}
	ends(r.Gone, marks{time: true})
	ends(r.Initiative.Fact, marks{time: true})
	if t.observer != nil {
		for _, condition := range r.Conditions {
			ends(condition.Fact, marks{told: true})
		}
		for _, stat := range t.observer.stats {
			ends(stat.Fact, marks{told: true})
		}
	}
	// Even turns with no rules matter, if something can see whose turn it is.
	turn := t.reach(r.Turn, true)
	turn.all.told = false
	t.turnsAreWatched = !turn.all.empty() || !turn.table.empty()
}

func (t *Table) watchOf(slot int) *watch {
	if t.facts[slot] == nil {
		return unwatched
	}
	w := t.reach(t.facts[slot], slot < t.shared)
	w.thresholds, w.reachesOthers = t.thresholds[slot], !w.all.empty() || !w.table.empty()
	if w.calm = never; w.reachesOthers || !w.own.empty() {
		return w
	} else if w.thresholds == nil {
		return unwatched
	}
	// Most of the time a pool is above all that rules compare it with.
	w.calm = rules.Unbounded
	for _, th := range w.thresholds {
		if th.inside.High < rules.Unbounded.High {
			w.calm.Low = max(w.calm.Low, th.inside.High+1)
		} else {
			w.calm.Low = max(w.calm.Low, th.inside.Low)
		}
	}
	return w
}

// reach follows a change to all that reads it.
func (t *Table) reach(changed *check.Fact, shared bool) *watch {
	w := &watch{}
	start := check.Read{Fact: changed, Elsewhere: shared}
	seen := map[check.Read]bool{start: true}
	for queue := []check.Read{start}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		m := t.ending[at.Fact]
		isFit := len(m.fits) > 0
		switch {
		case isFit && at == start:
		case t.tableWide[at.Fact]:
			w.table.include(m)
		case at.Elsewhere:
			w.all.include(m)
		default:
			w.own.include(m)
		}
		if isFit && at != start {
			continue // A pool has cells of its own, which alert their readers if the fit changes them.
		}
		t.step(int64(len(t.readers[at.Fact])))
		for _, reader := range t.readers[at.Fact] {
			if reader.Elsewhere = reader.Elsewhere || at.Elsewhere; !seen[reader] {
				seen[reader], queue = true, append(queue, reader)
			}
		}
	}
	return w
}
