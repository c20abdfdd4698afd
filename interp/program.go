package interp

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"strings"

	"hp/check"
)

// What checked code is compiled to.
type (
	valueFn func(*Table) value
	testFn  func(*Table) bool
	groupFn func(*Table) // It appends the members to the arena.
	stmtFn  func(*Table) flow
)

// A flow is how a statement of a rule or action ends.
type flow uint8

const (
	onward flow = iota
	stopped
	cancelled
)

// A program is a rule set's closures. They keep their variables in fixed
// places and cache what they look up, so each table has its own.
type program struct {
	*readings
	settings map[*check.Option]check.Expr
	options  map[*check.Option]value

	pools          []*pool
	route          *route
	backward       *way // For healing.
	fits           []fit
	goneConditions []*conditionReader
	actions        map[*check.Action]*action
	routines       []*routine

	whens                       []*rule    // By bit; the first is nil.
	timers                      [2][]*rule // The table's, and each creature's.
	turnStarts, turnEnds, joins []*rule
	tableWide                   map[*check.Fact]bool
	turnsAreWatched             bool
}

// A routine is the body of a rule or an action.
type routine struct {
	run    stmtFn
	vars   []*variable
	active int
	cause  Cause
}

// A rule is a compiled check.Rule.
type rule struct {
	*check.Rule
	routine
	test    testFn // Nil if it has none.
	cost    int64  // In steps.
	period  valueFn
	timer   timerSlots
	key     string // Names its count in a saved scene.
	what    matcher
	guard   int        // If not 0, the slot of a condition without which its body does nothing.
	proviso check.Expr // If not nil, a test without which its body does nothing.
	tag     int        // If not 0, the yes/no tag, off by default, that stands in place of what.
}

// A variable holds one value, or a group. A group's members are never changed in place.
type variable struct {
	value
	members []value
}

func (p *program) init(t *Table) {
	p.readings = newReadings(t, nil)
	p.options, p.actions, p.tableWide = map[*check.Option]value{}, map[*check.Action]*action{}, map[*check.Fact]bool{}
	p.whens = []*rule{nil}
}

func (t *Table) option(option *check.Option) value {
	v, known := t.options[option]
	if !known {
		if t.depth > len(t.Rules.Options) { // Only a test's settings can close such a circle.
			t.fail(option.At, "%s depends on itself", option.Name)
		}
		t.depth++
		v = t.compiler().value(cmp.Or(t.settings[option], option.Value))(t)
		t.depth--
		if option == t.Rules.RoundLength && !v.IsNone() {
			v = whole(v.Floor())
		}
		t.options[option] = v
	}
	return v
}

func (t *Table) compileRules() {
	r := t.Rules
	t.addCall()
	t.compilePools()
	for _, condition := range r.Conditions {
		if condition.Gone {
			t.goneConditions = append(t.goneConditions, t.condition(condition))
		}
	}
	for _, a := range r.Actions {
		t.actions[a] = newAction(a)
	}
	keys := map[string]int{}
	for _, checked := range r.Rules {
		rule := t.compileRule(checked)
		t.tableWide[rule.Fact] = rule.TableWide
		switch rule.Trigger {
		case check.On, check.After:
			t.actions[rule.Action].enlist(rule)
		case check.When:
			t.whens = append(t.whens, rule)
		case check.AtTurnStart:
			t.turnStarts = append(t.turnStarts, rule)
		case check.AtTurnEnd:
			t.turnEnds = append(t.turnEnds, rule)
		case check.AtJoin:
			t.joins = append(t.joins, rule)
		case check.Every:
			rule.timer, rule.key = t.timerSlots[checked], countKey(checked, keys)
			t.timers[rowKind(rule.TableWide)] = append(t.timers[rowKind(rule.TableWide)], rule)
		}
	}
	for _, a := range r.Actions {
		t.compileRoutine(&t.actions[a].body, &a.Declared, a.Body)
	}
	t.indexReaders()
}

// rowKind indexes what the table and the creatures each have their own of.
func rowKind(isTable bool) int {
	if isTable {
		return 0
	}
	return 1
}

func (t *Table) compileRule(checked *check.Rule) *rule {
	r, c := &rule{Rule: checked}, t.compiler()
	if checked.Test != nil {
		r.test = c.standingTest(checked.Test)
	}
	if checked.Period != nil {
		r.period = c.value(checked.Period)
	}
	if checked.What != nil {
		r.what, r.tag = newMatcher(checked.What)
		r.proviso = t.provisoOf(checked)
		r.guard = t.guardOf(r.proviso)
	}
	r.cost = c.cost(0)
	t.compileRoutine(&r.routine, &checked.Declared, checked.Body)
	return r
}

// provisoOf returns the test of a rule whose body is only `if TEST …`, if nobody would
// know that the rule was passed over while that fails. Otherwise it returns nil.
func (t *Table) provisoOf(r *check.Rule) check.Expr {
	// An observer hears of each rule that runs, and a settling follows those that run once.
	if body := r.Body.Stmts; len(body) == 1 && r.Test == nil && t.observer == nil && !r.Once {
		if branch, ok := body[0].(*check.If); ok && len(branch.Else) == 0 {
			return branch.Test
		}
	}
	return nil
}

// guardOf recognises a proviso that only names a condition that has no test.
func (t *Table) guardOf(proviso check.Expr) (slot int) {
	if condition := t.ownCondition(proviso); condition != nil && condition.Test == nil {
		return t.conditionSlots + condition.Index
	}
	return 0
}

// standingTest compiles the test of a rule or a condition. It is no while a character
// that it names is away: it is looked at all the time, so otherwise nobody could ever join.
func (c *compiler) standingTest(x check.Expr) testFn {
	test := c.test(x)
	if x.Head().Traits&check.NamesCharacter == 0 {
		return test
	}
	return func(t *Table) (holds bool) {
		self, arena := t.self, len(t.arena)
		if failed := attempt(func() { holds = test(t) }); failed != nil && !failed.absent {
			panic(failed)
		}
		t.self, t.arena = self, t.arena[:arena]
		return holds
	}
}

func (t *Table) compileRoutine(r *routine, about *check.Declared, body check.Routine) {
	c := t.compiler()
	r.run, r.cause = c.block(body.Stmts), Cause{Name: about.Name, At: about.At, Doc: about.Doc}
	r.vars, t.routines = c.all, append(t.routines, r)
}

// countKey names an `every` rule so that its count is found again after its file is edited or moved.
func countKey(rule *check.Rule, seen map[string]int) string {
	if rule.Named {
		return rule.Name
	}
	hash := fnv.New32a()
	hash.Write([]byte(strings.ToLower(strings.Join(strings.Fields(rule.At.Text()), ""))))
	key := fmt.Sprintf("every-%08x", hash.Sum32())
	if seen[key]++; seen[key] > 1 {
		return fmt.Sprintf("%s-%d", key, seen[key])
	}
	return key
}
