package interp

import (
	"context"
	"encoding/json"
	"strings"

	"hp/check"
	"hp/lang"
	"hp/rules"
)

// A Value is a value as it is shown.
type Value struct {
	Kind   check.Kind
	Number rules.Number // Of a number or a yes/no, and a duration's seconds.
	Text   string
}

func (v Value) String() string { return v.Text }

// MarshalJSON gives null, a boolean or a number where JSON has the same value, and otherwise the text.
func (v Value) MarshalJSON() ([]byte, error) {
	switch {
	case v.Kind == check.None:
		return []byte("null"), nil
	case v.Kind == check.YesNo:
		return json.Marshal(v.Number.Num != 0)
	case v.Kind == check.Number && !strings.Contains(v.Text, "/"):
		return []byte(v.Text), nil
	}
	return json.Marshal(v.Text)
}

func (t *Table) show(of check.Type, v value) Value {
	shown := Value{Kind: of.Kind, Number: v}
	switch {
	case v.IsNone():
		return Value{Kind: check.None, Text: "none"}
	case of.Kind == check.YesNo:
		shown.Text = [...]string{"no", "yes"}[truth(v.Num != 0).Num]
	case of.Kind == check.Duration:
		shown.Text = t.Calendar.Write(v)
	case of.Kind == check.Text || of.Kind == check.Dice:
		shown.Text = t.textOf(v)
	case of.Kind == check.Creature:
		shown.Text = t.nameOf(int(v.Num))
	case of.Kind == check.Word || of.Kind == check.PoolRef || of.Kind == check.ConditionRef:
		shown.Text = t.Rules.Spell(of.Kind, indexOf(v))
	default:
		shown.Kind, shown.Text = check.Number, v.String()
	}
	return shown
}

// A View is a creature as it stands, for showing.
type View struct {
	Name       string          `json:"name"`
	Current    bool            `json:"current,omitempty"` // It is its turn.
	Gone       bool            `json:"gone,omitempty"`
	Pools      []PoolView      `json:"pools"`
	Conditions []ConditionView `json:"conditions"`
	Stats      []StatView      `json:"stats"`
}

// A PoolView is one pool of a View.
type PoolView struct {
	Name  string `json:"name"`
	Value int64  `json:"value"`
	Max   *int64 `json:"max"`
	Fills bool   `json:"fills,omitempty"`
}

// A ConditionView is one condition that the creature of a View has.
type ConditionView struct {
	Name   string `json:"name"`
	Level  int64  `json:"level"`
	Levels bool   `json:"-"` // It can have more than one.
	Lasts  string `json:"lasts,omitempty"`
}

// A StatView is one stat of a View, as it reads with its modifiers.
type StatView struct {
	Named
	Usual bool `json:"-"` // Neither the sheet nor a condition has changed it from its default.
}

// Views returns everyone at the table, and the shared stats.
func (t *Table) Views() (views []View, shared []Named) {
	views = []View{}
	for who := range t.rows() {
		if t.isHere(who) {
			t.guard(context.Background(), func() { views = append(views, t.view(who)) })
		}
	}
	t.guard(context.Background(), func() { shared = t.sharedView() })
	return views, shared
}

// View returns the creature that has a name or a first word, if one has.
func (t *Table) View(name string) (view View, here bool) {
	who, _ := t.find(lang.Fold(name))
	here = who != nobody && t.guard(context.Background(), func() { view = t.view(who) }) == nil
	return view, here
}

// view leaves out whatever cannot be worked out: showing a sheet never fails.
func (t *Table) view(who int) View {
	view := t.viewWithoutStats(who)
	view.Stats = append(view.Stats, t.statViews(who, false)...)
	return view
}

func (t *Table) viewWithoutStats(who int) View {
	view := View{Name: t.nameOf(who), Current: t.cells[slotCurrent] == whole(who), Conditions: []ConditionView{}, Pools: []PoolView{}, Stats: []StatView{}}
	for _, p := range t.pools {
		shown := PoolView{Name: p.Name, Value: t.get(who, p.value).Num, Fills: p.Fills}
		if maximum := t.get(who, p.max); !maximum.IsNone() {
			shown.Max = &maximum.Num
		}
		view.Pools = append(view.Pools, shown)
	}
	for _, condition := range t.Rules.Conditions {
		t.quietly(func() {
			if level := t.condition(condition).level(t, who); level > 0 {
				view.Conditions = append(view.Conditions, ConditionView{condition.Name, level, condition.Top > 1, t.timeLeft(who, condition.Index)})
				view.Gone = view.Gone || condition.Gone
			}
		})
	}
	return view
}

func (t *Table) statViews(who int, shared bool) (views []StatView) {
	for _, stat := range t.Rules.Stats {
		for key := 0; stat.Shared == shared && key < width(stat); key++ {
			t.quietly(func() {
				reader := t.stat(stat)
				v := reader.read(t, who, key)
				usual := t.get(who, reader.slot+key) == unset && v == reader.own(t, who, key)
				if stat.Type.Kind == check.Creature {
					v = creatureValue(t.creature(v))
				}
				if stat.Per == nil || !usual {
					views = append(views, StatView{Named{t.statName(stat, key), t.show(stat.Type, v)}, usual})
				}
			})
		}
	}
	return views
}

func (t *Table) sharedView() []Named {
	return compileEach(t.statViews(0, true), func(s StatView) Named { return s.Named })
}

// timeLeft says when the last gained level of a condition ends, or nothing if it does not.
func (t *Table) timeLeft(who, condition int) string {
	var last *end
	for _, g := range t.ends[who] {
		if g.condition == condition && (last == nil || t.compareEnds(g.end, *last) > 0) {
			last = &g.end
		}
	}
	if last == nil || t.lasting(who, condition) > 0 {
		return ""
	}
	if seconds, counted := t.exportEnd(*last).Left(t.now(), t.Calendar); counted {
		return t.Calendar.Speak(seconds)
	}
	round := t.turnToCome(*last)
	if round < 0 {
		return "until the end of round " + whole(last.at/t.Calendar.Round).String()
	}
	text := "until " + t.nameOf(last.of) + "'s turn " + edgeNames[last.edge] + "s"
	if round > t.round() {
		text += " in round " + whole(round+1).String()
	}
	return text
}
