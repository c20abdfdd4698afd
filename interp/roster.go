package interp

import (
	"slices"
	"strconv"
	"strings"

	"hp/check"
	"hp/lang"
)

// MaxNameBytes is the longest that a creature's name may be.
const MaxNameBytes = 400

// A roster finds creatures by name. It follows from the state, and is made again when stale.
type roster struct {
	stale     bool
	version   int // Changes with the roster, so that code can keep what it has looked up.
	byName    map[string]int
	byFirst   map[string]sharers
	highest   map[string]int64 // For the stem of numbered names; missing where it must be searched for.
	creatures int
}

// sharers are those who have one first word. If there is one, the sum of their rows is its row.
type sharers struct{ count, sum int }

func (t *Table) isHere(who int) bool { return t.get(who, t.status).Num != removed }

// creature returns the creature that a value is, or nobody.
func (t *Table) creature(v value) int {
	if v.IsNone() || v == vacant || !t.isHere(int(v.Num)) {
		return nobody
	}
	return int(v.Num)
}

func creatureValue(who int) value {
	if who == nobody {
		return none
	}
	return whole(who)
}

func (t *Table) nameOf(who int) string {
	if who == nobody || t.get(who, t.name).IsNone() {
		return ""
	}
	return t.textOf(t.get(who, t.name))
}

// Names returns the names of the creatures at the table, in order of joining.
func (t *Table) Names() []string {
	var names []string
	for who := range t.rows() {
		if t.isHere(who) {
			names = append(names, t.nameOf(who))
		}
	}
	return names
}

// Knows reports whether a name is that of a creature at the table, or the first word of one.
func (t *Table) Knows(name string) bool {
	r := t.roster()
	_, known := r.byName[lang.Fold(name)]
	return known || r.byFirst[lang.Fold(name)].count > 0
}

// forget is for when the state has been changed behind the roster's back.
func (r *roster) forget() { r.stale, r.version = true, r.version+1 }

func (t *Table) roster() *roster {
	r := &t.names
	if r.stale || r.byName == nil {
		*r = roster{version: r.version + 1, byName: map[string]int{}, byFirst: map[string]sharers{}, highest: map[string]int64{}}
		for who := range t.rows() {
			if t.isHere(who) {
				r.list(t.nameOf(who), who, 1)
			}
		}
	}
	return r
}

// list enters a name, or with a count of -1 strikes it out.
func (r *roster) list(name string, who, count int) {
	key, first := lang.Fold(name), lang.FirstWord(name)
	r.version, r.creatures = r.version+1, r.creatures+count
	if first != key {
		r.byFirst[first] = sharers{r.byFirst[first].count + count, r.byFirst[first].sum + count*who}
	}
	stem, number := splitNumber(key)
	highest, known := r.highest[stem]
	if count < 0 {
		if delete(r.byName, key); number == highest {
			delete(r.highest, stem)
		}
	} else if r.byName[key] = who; known {
		r.highest[stem] = max(highest, number)
	}
}

func splitNumber(key string) (stem string, number int64) {
	stem = strings.TrimRight(key, "0123456789")
	number, _ = strconv.ParseInt(key[len(stem):min(len(key), len(stem)+15)], 10, 64)
	return stem, number
}

// numbered returns the name of the next copy: Goblin4, if the highest so far is Goblin3.
func (t *Table) numbered(name string) string {
	r, key := t.roster(), lang.Fold(name)
	highest, known := r.highest[key]
	if !known {
		t.step(int64(len(r.byName)))
		for other := range r.byName {
			if digits, ok := strings.CutPrefix(other, key); ok {
				if stem, number := splitNumber(digits); stem == "" {
					highest = max(highest, number)
				}
			}
		}
		if stem, _ := splitNumber(key); stem == key {
			r.highest[key] = highest
		}
	}
	return name + strconv.FormatInt(highest+1, 10)
}

// find returns the creature that a folded name stands for, or nobody.
func (t *Table) find(key string) (who int, whole bool) {
	r := t.roster()
	if who, whole = r.byName[key]; whole {
		return who, true
	}
	if first := r.byFirst[key]; first.count == 1 {
		return first.sum, false
	}
	return nobody, false
}

func (t *Table) absent(name string, at lang.Place) *lang.Mistake {
	names := t.Names()
	sharing := slices.DeleteFunc(slices.Clone(names), func(other string) bool { return lang.FirstWord(other) != lang.Fold(name) })
	if len(sharing) > 1 {
		return at.Mistake("%s could be %s", name, lang.List(sharing, "or")).Hinting("write the whole name, as in %s", lang.Spell(sharing[0]))
	}
	m := at.Mistake("there is no character called %s", name)
	if lang.Fold(name) == "all" {
		return m.Hinting("did you mean everyone?")
	}
	candidates := slices.Clone(names)
	for _, other := range names {
		candidates = append(candidates, strings.Fields(other)[0])
	}
	if near := lang.Nearest(name, append(candidates, "party", "foes", "everyone")); near != "" {
		return m.Hinting("did you mean %s?", lang.Spell(near))
	}
	if len(names) == 0 {
		return m.Hinting("nobody is at the table yet: bring characters in with add, or with --party")
	}
	return m.Noting(nowhere, "at the table: %s", lang.List(names, "and"))
}

// A lookUp finds one name, and remembers the answer until the roster changes.
type lookUp struct {
	*check.Character
	key          string
	version, who int
}

func newLookUp(x *check.Character) *lookUp {
	return &lookUp{Character: x, key: lang.Fold(x.Name), version: -1}
}

// byName returns the look-up of a name that can only be a character's, and nil for any other expression.
func byName(x check.Expr) *lookUp {
	if named, ok := x.(*check.Character); ok && named.Else == nil {
		return newLookUp(named)
	}
	return nil
}

func (l *lookUp) isFresh(t *Table) bool { return l.version == t.names.version }

func (l *lookUp) find(t *Table) int {
	if !l.isFresh(t) {
		return l.search(t)
	}
	return l.who
}

func (l *lookUp) search(t *Table) int {
	if l.who, _ = t.find(l.key); l.who == nobody && l.Else == nil {
		t.step(int64(t.rows()))
		panic(&failure{mistake: t.absent(l.Name, l.At), absent: true})
	}
	l.version = t.names.version
	return l.who
}

func (c *compiler) character(x *check.Character) valueFn {
	name, otherwise := newLookUp(x), c.ifAny(x.Else)
	return func(t *Table) value {
		if who := name.find(t); who != nobody {
			return whole(who)
		}
		return otherwise(t)
	}
}

// characterOrGroup compiles a name that is both a character's and a group's.
func (c *compiler) characterOrGroup(x *check.Character) groupFn {
	key, group := lang.Fold(x.Name), c.group(x.Else)
	return func(t *Table) {
		who, isWholeName := t.find(key)
		if who == nobody {
			group(t)
			return
		}
		if members := t.collect(group); !isWholeName && len(members) > 0 && !slices.Equal(members, []value{whole(who)}) {
			t.failWith(x.At.Mistake("%s could be %s, or the group of that name", x.Name, t.nameOf(who)).
				Hinting("write %s for the one, or the members with commas between", lang.Spell(t.nameOf(who))))
		}
		t.arena = append(t.arena, whole(who))
	}
}

// targets compiles creatures and groups to one group that has each creature once.
func (c *compiler) targets(xs []check.Expr) groupFn {
	groups := compileEach(xs, c.group)
	if len(xs) == 1 && !xs[0].Head().Type.Group {
		return groups[0]
	}
	var seen crowd
	return func(t *Table) {
		start := len(t.arena)
		for _, group := range groups {
			group(t)
		}
		once := slices.DeleteFunc(t.arena[start:], func(who value) bool {
			before := seen.size
			seen.add(int(who.Num))
			return seen.size == before
		})
		seen.clear()
		t.arena = t.arena[:start+len(once)]
	}
}
