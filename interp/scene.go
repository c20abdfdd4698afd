package interp

import (
	"cmp"
	"slices"

	"hp/check"
	"hp/lang"
	"hp/rules"
)

// A Scene is a table's whole state by name and in text, as party files and
// undo keep it. It can be loaded under other rules that have the same names.
// An exported scene shares its sheets with later ones, and must not be changed.
type Scene struct {
	Sheets []*Sheet `json:"sheets,omitempty"` // In order of joining.
	Shared []Entry  `json:"shared,omitempty"`

	Clock   int64  `json:"clock,omitempty"`
	Current string `json:"current,omitempty"` // Whose turn it is.
	Latest  string `json:"latest,omitempty"`  // The initiative that this round's latest turn began with.
	// Vacant says that a turn is in progress whose creature has left the table.
	Vacant bool `json:"vacant,omitempty"`

	Dice      *uint64    `json:"dice,omitempty,string"` // Nil leaves the table's own.
	Faces     []int64    `json:"faces,omitempty"`
	Answers   []Variable `json:"answers,omitempty"`
	Counts    []Count    `json:"counts,omitempty"`
	Variables []Variable `json:"variables,omitempty"`
}

// A Sheet is one creature of a Scene.
type Sheet struct {
	Name       string      `json:"name"`
	Block      string      `json:"block,omitempty"` // The stat block that it is a copy of.
	Stats      []Entry     `json:"stats,omitempty"` // Those that were given or assigned, unmodified.
	Pools      []PoolEntry `json:"pools,omitempty"`
	Conditions []Gain      `json:"conditions,omitempty"` // Those that were gained.

	Joined    bool    `json:"joined,omitempty"`     // Its `at join` rules have run.
	TurnTaken int64   `json:"turn_taken,omitempty"` // The last round, from 1, in which it had or missed its turn.
	Counts    []Count `json:"counts,omitempty"`

	At lang.Place `json:"-"`
}

// An Entry is the value of a stat. Dice in the Text of a number are rolled when it is loaded.
type Entry struct {
	Name string `json:"name,omitempty"`
	Word string `json:"word,omitempty"` // For a stat that is per word.
	Text string `json:"text,omitempty"`
	None bool   `json:"none,omitempty"`

	At lang.Place `json:"-"`
}

// A PoolEntry is a pool's value and maximum; either may be empty. A maximum that the sheet gives is unmodified.
type PoolEntry struct {
	Name    string `json:"name"`
	Current string `json:"current,omitempty"`
	Max     string `json:"max,omitempty"`
	// Fresh, in an exported scene, says that Current is what the pool would start at if it were not given.
	Fresh bool `json:"fresh,omitempty"`

	At lang.Place `json:"-"`
}

// A Gain is levels of a condition. They last for good, unless it has an End or else a Lasts.
type Gain struct {
	Name   string   `json:"name"`
	Levels int64    `json:"levels"`
	End    *End     `json:"end,omitempty"`
	Lasts  *Lasting `json:"-"`

	At lang.Place `json:"-"`
}

// An End is exactly when a gain runs out: at an instant, or before that at an Edge of the turn Of a creature.
type End struct {
	At    int64  `json:"at"`
	Edge  string `json:"edge,omitempty"` // "start" or "end".
	Of    string `json:"of,omitempty"`
	Round int64  `json:"round,omitempty"` // The first, from 1, in which that turn counts.
}

// A Lasting is how long a gain lasts from the moment of loading: For a duration, or until an Edge of a turn.
type Lasting struct{ For, Edge, Of string }

// A Count is since when an `every` rule's test has held.
type Count struct {
	Rule  string `json:"rule"`
	Since int64  `json:"since"`
}

// A Variable is a variable of the play, or a queued answer. An Entry's Word is the owner of a pool or condition.
type Variable struct {
	Name   string  `json:"name,omitempty"`
	Kind   string  `json:"kind"`
	Group  bool    `json:"group,omitempty"`
	Values []Entry `json:"values,omitempty"`
}

var edgeNames = map[check.Trigger]string{check.AtTurnStart: "start", check.AtTurnEnd: "end"}

// Left returns the time until an end, unless that is better told as the edge of a coming turn.
func (e *End) Left(now int64, calendar rules.Calendar) (seconds int64, counted bool) {
	if e.Edge == "" || e.Of == "" {
		return e.At - now, true
	}
	rounds := e.Round - 1 - now/calendar.Round
	return rounds * calendar.Round, e.Edge == "start" && rounds > 1
}

// Export returns the state of the table. It takes time only for the sheets that have changed since the last one.
func (t *Table) Export() *Scene {
	scene := &Scene{
		Shared: t.exportStats(0, true), Clock: t.now(), Current: t.Current(), Dice: new(uint64(t.dice)),
		Faces: slices.Clone(t.faces), Counts: t.exportCounts(tableRow),
	}
	scene.Vacant = t.cells[slotCurrent] == vacant
	if latest := t.cells[slotLatest]; !latest.IsNone() {
		scene.Latest = latest.String()
	}
	t.exported = append(t.exported[:min(len(t.exported), t.rows())], make([]*Sheet, max(0, t.rows()-len(t.exported)))...)
	for who, sheet := range t.exported {
		if t.isHere(who) {
			if sheet == nil {
				t.exported[who] = t.exportSheet(who)
			}
			scene.Sheets = append(scene.Sheets, t.exported[who])
		}
	}
	for _, a := range t.answers {
		scene.Answers = append(scene.Answers, Variable{Kind: a.kind.String(), Values: []Entry{t.entry(check.Type{Kind: a.kind}, a.value)}})
	}
	for _, s := range t.scope {
		v, values := Variable{Name: s.Name, Kind: s.Type.Kind.String(), Group: s.Type.Group}, []value{s.store.value}
		if v.Group {
			values = s.store.members
		}
		for _, member := range values {
			if entry := t.entry(s.Type.Member(), member); !v.Group || !entry.None {
				v.Values = append(v.Values, entry)
			}
		}
		scene.Variables = append(scene.Variables, v)
	}
	slices.SortFunc(scene.Variables, func(a, b Variable) int { return compareFolded(a.Name, b.Name) })
	return scene
}

// forgetExported drops the sheets that the statement that is ending has changed.
func (t *Table) forgetExported() {
	if len(t.exported) == 0 {
		return
	}
	forget := func(who int) {
		if who < len(t.exported) {
			t.exported[who] = nil
		}
	}
	for _, entry := range t.entries {
		if entry.cell >= t.shared {
			forget((entry.cell - t.shared) / t.stride)
		}
	}
	for who := range t.oldEnds {
		forget(who)
	}
}

func (t *Table) entry(of check.Type, v value) Entry {
	if of.Kind == check.Creature {
		v = creatureValue(t.creature(v))
	}
	if v.IsNone() {
		return Entry{None: true}
	}
	entry := Entry{Text: t.show(of, v).Text}
	if of.Is(check.PoolRef, check.ConditionRef) {
		entry.Word = t.nameOf(int(v.Num>>ownerShift) - 1)
	}
	return entry
}

func (t *Table) exportStats(who int, shared bool) (entries []Entry) {
	for _, stat := range t.Rules.Stats {
		for key := 0; stat.Shared == shared && key < width(stat); key++ {
			if v := t.get(who, t.statSlots[stat.Index]+key); v != unset {
				entry := t.entry(stat.Type, v)
				if entry.Name = stat.Name; stat.Per != nil {
					entry.Word = t.Rules.Words[stat.Per.Members[key]]
				}
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

func (t *Table) exportCounts(who int) (counts []Count) {
	for _, r := range t.timers[rowKind(who == tableRow)] {
		if since := t.get(max(who, 0), r.timer.since); !since.IsNone() {
			counts = append(counts, Count{r.key, since.Num})
		}
	}
	return counts
}

func (t *Table) exportEnd(e end) *End {
	if e.edge == 0 || e.of == nobody || !t.isHere(e.of) {
		return &End{At: e.at}
	}
	return &End{e.at, edgeNames[e.edge], t.nameOf(e.of), e.round + 1}
}

func (t *Table) exportSheet(who int) *Sheet {
	sheet := &Sheet{
		Name: t.nameOf(who), Stats: t.exportStats(who, false), Counts: t.exportCounts(who),
		Joined: true, TurnTaken: t.get(who, t.turnTaken).Num,
	}
	if block := t.get(who, t.block); !block.IsNone() {
		sheet.Block = t.Rules.Blocks[block.Num].Name
	}
	for _, p := range t.pools {
		entry, maximum := PoolEntry{Name: p.Name, Current: t.get(who, p.value).String()}, t.get(who, p.max)
		entry.Fresh = p.Start == nil && t.get(who, p.value).Num == t.bounds(who, p).Clamp(unharmed(p, maximum))
		if p.SheetGivesMax() {
			maximum = t.get(who, p.ownMax)
		}
		if !maximum.IsNone() {
			entry.Max = maximum.String()
		}
		sheet.Pools = append(sheet.Pools, entry)
	}
	for _, condition := range t.Rules.Conditions {
		if levels := t.lasting(who, condition.Index); levels > 0 {
			sheet.Conditions = append(sheet.Conditions, Gain{Name: condition.Name, Levels: levels})
		}
		sheet.Conditions = append(sheet.Conditions, t.exportGains(who, condition)...)
	}
	return sheet
}

// exportGains gives the levels that will run out, in one form whatever the order in which they were gained or loaded.
func (t *Table) exportGains(who int, condition *check.Condition) (gains []Gain) {
	for _, g := range t.ends[who] {
		if g.condition != condition.Index {
			continue
		}
		end := t.exportEnd(g.end)
		i, found := slices.BinarySearchFunc(gains, end, func(gain Gain, b *End) int {
			a := gain.End
			return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.Round, b.Round), cmp.Compare(a.Edge, b.Edge), cmp.Compare(a.Of, b.Of))
		})
		if !found {
			gains = slices.Insert(gains, i, Gain{Name: condition.Name, End: end})
		}
		gains[i].Levels += g.levels
	}
	return gains
}
