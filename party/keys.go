package party

import (
	"regexp"
	"slices"
	"strings"

	"hp/check"
	"hp/lang"
)

// A role is which number of a pool or a stat a key gives.
type role uint8

const (
	lone role = iota // The bare name.
	maximum
	current
)

var roleWords = []struct {
	word string
	role role
}{{"maximum", maximum}, {"max", maximum}, {"current", current}, {"curr", current}, {"cur", current}}

// keysOf are the fields of a sheet that give one stat or pool, by role.
type keysOf [3]*field

// A sorting is the fields of a sheet by what the rules make of them.
type sorting struct {
	order      []check.Declaration
	known      map[check.Declaration]*keysOf
	conditions *field
	block      *field
	unknown    []field
}

func (f *File) sort(fields []field, rules *check.Rules) *sorting {
	s := &sorting{known: map[check.Declaration]*keysOf{}}
	for i := range fields {
		field := &fields[i]
		switch d, role := meaning(field.folded, rules); {
		case d != nil:
			if s.known[d] == nil {
				s.known[d], s.order = &keysOf{}, append(s.order, d)
			}
			if earlier := s.known[d][role]; earlier != nil {
				panic(f.at(field.key).Mistake("%s and %s say the same thing twice", earlier.name(), field.name()))
			}
			s.known[d][role] = field
		case field.folded == "conditions" || field.folded == "condition" && lookup(fields, "conditions") == nil:
			s.conditions = field
		case field.folded == "creature":
			s.block = field
		case field.folded != "removed":
			s.unknown = append(s.unknown, *field)
		}
	}
	return s
}

// meaning returns the stat or pool that a folded key is about, or nil.
func meaning(key string, rules *check.Rules) (check.Declaration, role) {
	onSheet := func(name string) check.Declaration {
		switch d := rules.Find(name); d.(type) {
		case *check.Stat, *check.Pool:
			return d
		}
		return nil
	}
	if d := onSheet(key); d != nil {
		return d, lone
	}
	for _, r := range roleWords {
		for _, name := range []string{strings.TrimPrefix(key, r.word), strings.TrimSuffix(key, r.word)} {
			if d := onSheet(name); d != nil {
				return d, r.role
			}
		}
	}
	return nil, lone
}

var (
	ratio       = regexp.MustCompile(`^([-+−]?\d+)\s*/\s*(\+?\d+)$`)
	saysCurrent = regexp.MustCompile(`(?i:^cur(rent)?[^\pL]|[^\pL]cur(rent)?\)?$)|^[cC]ur(rent)?\p{Lu}|\p{Ll}Cur(rent)?$`)
	wholeText   = regexp.MustCompile(`^[-+]?\d+$`)
)

// reviewUnknown deals with a key that the rules do not know. It is kept, but must not hide a wound or a typo.
func (r *reading) reviewUnknown(field field) {
	value := field.value.resolved()
	if !r.fresh && (ratio.MatchString(value.text) || wholeText.MatchString(value.text) && saysCurrent.MatchString(field.name())) {
		m := r.at(field.value).Mistake("%s: %s is a current value, but these rules have no pool for it", field.name(), value.text)
		if near := lang.Nearest(field.name(), check.NamesOf(r.rules.Pools)); near != "" {
			panic(m.Hinting("did you mean %s?", near))
		}
		panic(m.Hinting("use the rules that it was saved under, or --fresh to start unharmed").
			Noting(lang.Place{}, "if it is only a note, write it another way, such as \"12 of 20\""))
	}
	if r.warnIfSheet(field, "check the indentation: each key of a sheet goes straight under the character's name") || r.reviewed[field.folded] {
		return
	}
	r.reviewed[field.folded] = true
	m := r.at(field.key).Mistake("the rules do not know %s, so it is kept but not used", field.name())
	if m.Warning = true; len(r.reviewed) < 1000 {
		m.Hint = r.nearMiss(field)
	}
	if m.Hint != "" {
		r.Warnings = append(r.Warnings, m)
	} else {
		r.Unknown = append(r.Unknown, m)
	}
}

// reviewSections looks for a character that has slipped out from under `characters:`.
func (r *reading) reviewSections() {
	for _, section := range r.top {
		if !slices.Contains(topKeys, section.folded) {
			r.warnIfSheet(section, "if it is a character, indent it under `characters:`")
		}
	}
}

// warnIfSheet warns of an unknown key that hides stats or pools, unless it is there to be borrowed.
func (r *reading) warnIfSheet(field field, hint string) bool {
	value := field.value.resolved()
	if value.shape != mapping || field.value.anchored {
		return false
	}
	r.spend(value, len(value.items))
	for _, it := range value.items {
		if d, _ := meaning(lang.Fold(it.key.text), r.rules); d != nil {
			m := r.at(field.key).Mistake("the rules do not know %s, so the %s inside it is not used", field.name(), it.key.text).Hinting("%s", hint)
			m.Warning, r.Warnings = true, append(r.Warnings, m)
			return true
		}
	}
	return false
}

func (r *reading) nearMiss(field field) string {
	if _, isCondition := r.rules.Find(field.folded).(*check.Condition); isCondition {
		return "a condition goes in the list `conditions: [" + field.name() + "]`"
	}
	names := slices.Concat(check.NamesOf(r.rules.Stats), check.NamesOf(r.rules.Pools), []string{"conditions", "creature", "removed"})
	near := lang.Nearest(field.folded, names)
	for _, name := range names {
		// A long form, such as constitution for con, or temp_hp for Temp.
		_, isPool := r.rules.Find(name).(*check.Pool)
		spelledOut := len(name) >= 3 && strings.HasPrefix(field.folded, lang.Fold(name)) && (isPool || !strings.ContainsAny(field.name(), " _-"))
		if near == "" && (spelledOut || hasSameStem(field.folded, lang.Fold(name)) || lang.Nearest(field.folded, []string{"max" + name, name + "max"}) != "" && len(field.folded) > 4) {
			near = name
		}
	}
	if near == "" {
		return ""
	}
	return "did you mean " + near + "?"
}

// hasSameStem reports whether a key is another form of a name: immunities for immune, or con_mod for con_bonus.
func hasSameStem(key, name string) bool {
	const shortestStem = 5
	if stem, isBonus := strings.CutSuffix(name, "bonus"); isBonus {
		return key == stem+"mod" || key == stem+"modifier"
	}
	return len(name) > shortestStem && strings.HasPrefix(key, name[:max(shortestStem, len(name)-2)])
}
