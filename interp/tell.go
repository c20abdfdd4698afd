package interp

import (
	"slices"

	"hp/check"
	"hp/lang"
)

// MaxEvents is about how many events one top-level statement tells one by one,
// with ten more for each creature. What it does beyond that is summed up.
const MaxEvents = 10_000

// A teller gathers the events of a statement, and hands them over once it has succeeded.
type teller struct {
	observe func(Report)
	stats   []*check.Stat // Those with modifiers, whose changes follow from conditions.
	events  []Event
	budget  int

	// Once the budget is spent: the cells at that moment, and the statement that was running.
	cut        []value
	cutIsFinal bool
	at         lang.Place
}

func (o *teller) listStats(r *check.Rules) []*check.Stat {
	o.stats = slices.DeleteFunc(slices.Clone(r.Stats), func(s *check.Stat) bool { return len(s.Modifiers) == 0 || s.Per != nil })
	return o.stats
}

func (o *teller) add(t *Table, e Event) {
	origin := e.Setting()
	if origin.Clock, origin.Depth = t.now(), t.depth; origin.Cause == nil && t.running != nil {
		origin.Cause = &t.running.cause
	}
	o.events = append(o.events, e)
}

func (o *teller) weigh(events int) {
	if o != nil {
		o.budget -= events
	}
}

// discard forgets a statement that has failed.
func (o *teller) discard() {
	if o.events = nil; !o.cutIsFinal {
		o.cut = nil
	}
}

func (t *Table) startTelling() {
	t.summarise()
	t.teller, t.observer.budget = t.observer, MaxEvents+10*t.rows()
}

// tell adds an event. It must come before the change that it tells of, or after all of it.
func (t *Table) tell(e Event) {
	if o := t.teller; o != nil {
		o.add(t, e)
		o.budget--
	}
}

// pause stops the telling if the budget is spent. It is called where all that has changed has been told.
func (t *Table) pause() {
	if o := t.teller; o != nil && o.budget < 0 && !t.inPast {
		o.cut, t.teller = slices.Clone(t.cells), nil
	}
}

// commit ends a statement of the play that has succeeded.
func (t *Table) commit(at lang.Place) {
	t.forgetExported()
	if o := t.observer; o != nil {
		t.tellConditions()
		t.pause()
		o.cutIsFinal, o.at = o.cut != nil, at
		t.flush(at)
	}
}

func (t *Table) flush(at lang.Place) {
	if o := t.observer; len(o.events) > 0 {
		events := o.events
		o.events = nil
		o.observe(Report{at, events})
	}
}

// summarise tells the net changes since the telling was paused, if it was.
func (t *Table) summarise() {
	o := t.observer
	if o == nil || o.cut == nil {
		return
	}
	then := o.cut
	o.cut, o.cutIsFinal, o.budget, t.teller = nil, false, MaxValues, o
	t.refill()
	t.tell(&Summed{})
	was := func(who, slot int) value { return then[slot+who*t.stride] }
	stats := func(who int, shared bool) {
		for _, stat := range t.Rules.Stats {
			for key := range width(stat) {
				if slot := t.statSlots[stat.Index] + key; stat.Shared == shared && was(who, slot) != t.get(who, slot) && !slices.Contains(o.stats, stat) {
					old := was(who, slot)
					if old == unset {
						t.quietly(func() { old = t.stat(stat).own(t, who, -1) })
					}
					t.tellChanged(holderOf(stat, who), t.statName(stat, key), stat.Type, old, t.get(who, slot))
				}
			}
		}
	}
	stats(0, true)
	for who := range t.rows() {
		wasHere := t.status+who*t.stride < len(then) && was(who, t.status).Num == joined
		switch {
		case wasHere && t.isHere(who):
			for _, p := range t.pools {
				t.tellChanged(who, p.Name+".max", check.Type{Kind: check.Number}, was(who, p.max), t.get(who, p.max))
				t.tellChanged(who, p.Name, check.Type{Kind: check.Number}, was(who, p.value), t.get(who, p.value))
			}
			stats(who, false)
			t.compareConditions(who, true)
		case wasHere:
			t.tell(&Left{Creature: t.nameOf(who)})
		case t.isHere(who):
			t.tell(&Joined{Sheet: t.viewWithoutStats(who)}) // A crowd's would take several times the memory of the table.
		}
	}
	t.flush(o.at)
}

func holderOf(stat *check.Stat, who int) int {
	if stat.Shared {
		return tableRow
	}
	return who
}

func (t *Table) statName(stat *check.Stat, key int) string {
	if stat.Per == nil {
		return stat.Name
	}
	return stat.Name + "(" + t.Rules.Words[stat.Per.Members[key]] + ")"
}

func (t *Table) tellChanged(who int, what string, of check.Type, from, to value) {
	if from != to && (who == tableRow || t.get(who, t.status).Num == joined) {
		t.tell(&Changed{Creature: t.nameOf(who), What: what, From: t.show(of, from), To: t.show(of, to)})
	}
}

func (t *Table) tellPool(who int, p *pool, to int64) {
	t.tellChanged(who, p.Name, check.Type{Kind: check.Number}, t.get(who, p.value), whole(to))
}

// tellStat comes before an assignment. A stat that has modifiers is told as it then reads, with the conditions.
func (t *Table) tellStat(who int, reader *statReader, key int, to value) {
	if len(reader.modifiers) > 0 && reader.Per == nil {
		return
	}
	from := none
	t.quietly(func() { from = reader.own(t, who, key) })
	t.tellChanged(holderOf(reader.Stat, who), t.statName(reader.Stat, key), reader.Type, from, to)
}

// tellConditions tells of the conditions and modified stats that are no longer as they were last told.
func (t *Table) tellConditions() {
	if t.teller != nil {
		t.tellUntold()
	}
}

func (t *Table) tellUntold() {
	for who := range t.untold.drain {
		t.compareConditions(who, true)
	}
}

// noteConditions takes a creature's conditions as known.
func (t *Table) noteConditions(who int) {
	if t.observer != nil {
		t.compareConditions(who, false)
	}
}

func (t *Table) compareConditions(who int, tell bool) {
	if t.get(who, t.status).Num != joined {
		return
	}
	slot := t.toldSlots
	compare := func(read func() value, changed func(from, to value)) {
		from, to := t.get(who, slot), none
		if t.quietly(func() { to = read() }) && to != from {
			if t.set(who, slot, to); tell {
				changed(from, to)
			}
		}
		slot++
	}
	for _, condition := range t.Rules.Conditions {
		compare(func() value { return whole(t.condition(condition).level(t, who)) },
			func(from, to value) { t.tellLevel(who, condition, from.Num, to.Num) })
	}
	for _, stat := range t.observer.stats {
		compare(func() value { return t.stat(stat).read(t, who, 0) },
			func(from, to value) { t.tellChanged(who, stat.Name, stat.Type, from, to) })
	}
}

func (t *Table) tellLevel(who int, condition *check.Condition, from, to int64) {
	changed := &ConditionChanged{Creature: t.nameOf(who), Condition: condition.Name, From: from, To: to, Levels: condition.Top > 1}
	if to >= from && to > 0 {
		changed.Lasts = t.timeLeft(who, condition.Index)
	}
	t.tell(changed)
}

// tellGain comes after a gain or a lose, which is told first, and if need be even where the level is as it was.
func (t *Table) tellGain(who int, condition *check.Condition, evenIfSame bool) {
	slot, level := t.toldSlots+condition.Index, int64(0)
	if t.get(who, t.status).Num == joined && t.quietly(func() { level = t.condition(condition).level(t, who) }) {
		if told := t.get(who, slot).Num; told != level || evenIfSame {
			t.set(who, slot, whole(level))
			t.tellLevel(who, condition, told, level)
		}
	}
	t.tellConditions()
}

func (t *Table) tellFired(r *rule) {
	fired := &Fired{Origin: Origin{Cause: &r.cause}, Creature: t.nameOf(t.self)}
	if r.Action != nil && r.Action.IsHit() {
		fired.Amount = new(t.amount())
	}
	t.tell(fired)
	t.tellConditions()
	t.pause()
}

func (t *Table) partsOf(f *call, which func(int, *part) bool) (parts []Part) {
	for i, p := range f.parts {
		if !which(i, &p) {
			continue
		}
		part := Part{Amount: p.amount}
		if !p.damageType.IsNone() {
			part.Type = t.Rules.Words[p.damageType.Num]
		}
		if p.into != nil {
			part.Pool = p.into.Name
		}
		parts = append(parts, part)
	}
	return parts
}

func (t *Table) tellActed(f *call) {
	acted := &Acted{Action: f.site.Action.Name, Target: t.nameOf(f.target), Parts: t.partsOf(f, func(int, *part) bool { return true })}
	for _, param := range f.site.Action.Params {
		switch v := f.param(param.Index, constantDefault(param)); {
		case param.Index == 0:
			acted.Source = t.nameOf(t.creature(v))
		case v.IsNone() || param.Type.Kind != check.Duration && v == constantDefault(param):
		default:
			if param.Default == nil && acted.Required == len(acted.Values) {
				acted.Required++
			}
			acted.Values = append(acted.Values, Named{param.Name, t.show(param.Type, v)})
		}
	}
	t.tell(acted)
	t.pause()
}

func (t *Table) tellLanded(f *call) {
	t.tell(&Landed{Creature: t.nameOf(f.target), Parts: t.partsOf(f, func(_ int, p *part) bool { return !p.cancelled })})
}

func (t *Table) tellPassedBy(s *site, who int) {
	for _, condition := range t.Rules.Conditions {
		if condition.Gone && t.condition(condition).level(t, who) > 0 {
			t.tell(&PassedBy{Action: s.Action.Name, Target: t.nameOf(who), Condition: condition.Name})
			return
		}
	}
}

func (t *Table) tellCancelled(f *call, r *rule) {
	cancelled := &Cancelled{Origin: Origin{Cause: &r.cause}}
	if parts := t.partsOf(f, func(i int, _ *part) bool { return f.matched>>i&1 == 1 }); len(parts) < f.left {
		cancelled.Parts = parts
	}
	t.tell(cancelled)
}

func (t *Table) tellTimePassing(until int64) {
	if seconds := until - t.now(); t.teller != nil && seconds > 0 {
		t.tell(&TimePasses{Seconds: seconds, Length: t.Calendar.Speak(seconds)})
	}
}
