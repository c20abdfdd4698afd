package interp

import (
	"slices"

	"hp/check"
)

// A site is one compiled call of an action. What it has worked out waits in
// variables, so that the play can stop between two targets.
type site struct {
	*check.Call
	action *action
	rules  *ruleList // Nil until it first runs, when all rules are compiled.

	target  func(*Table) int // Set if that is one creature, or nobody.
	targets groupFn
	inputs  []input
	derived []input // The parameters that it leaves to defaults that are not constant.
	takes   valueFn
	heals   bool
	simple  bool // It is a hit on one creature, of one part that names no pool, with nothing to work out later.
	hasOnly bool // Some input is for some of the targets only.

	queue   *variable // The targets, and how many have been dealt with.
	reached *variable // Those whom the action was not called off for.
	given   []variable
}

// An input is a parameter or a part, and where its values wait in given.
type input struct {
	param            *check.Param
	at               int
	value            valueFn
	flag             testFn // The same, where it is a comparison.
	only             groupFn
	amount           func(*Table) int64
	damageType, into valueFn
}

// Where a part's values wait, from its input's place.
const (
	atAmount = iota
	atType
	atInto
	atRolled
	atTerms
	partSize
)

func (c *compiler) site(call *check.Call) *site {
	s := &site{Call: call, action: c.t.actions[call.Action], heals: call.Action == c.t.Rules.Heal}
	if target := call.Targets[0]; len(call.Targets) == 1 && !target.Head().Type.Group {
		s.target = c.whoIfAny(target)
	}
	s.targets = c.targets(call.Targets)
	size, hasOnly := 0, map[*check.Param]bool{}
	for _, in := range call.Inputs {
		compiled := input{param: in.Param, at: size}
		if in.Param == nil {
			compiled.amount, compiled.damageType, compiled.into = c.whole(in.Value), c.ifAny(in.Type), c.ifAny(in.Into)
			size += partSize
		} else {
			if compiled.value, hasOnly[in.Param] = c.value(in.Value), in.Only != nil; in.Only != nil {
				compiled.only, s.hasOnly = c.targets(in.Only), true
			}
			if nodes := c.nodes; isLogical(in.Value) {
				compiled.flag, c.nodes = c.test(in.Value), nodes // Only one of the two will run.
			}
			size++
		}
		s.inputs = append(s.inputs, compiled)
	}
	for _, param := range call.Action.Derived {
		if only, given := hasOnly[param]; only || !given {
			s.derived = append(s.derived, input{param: param, at: size, value: c.value(param.Default)})
			size++
		}
	}
	s.takes = c.ifAny(call.Action.Takes)
	if parts := slices.DeleteFunc(slices.Clone(call.Inputs), func(in check.Input) bool { return in.Param != nil }); len(parts) == 1 {
		s.simple = s.target != nil && call.Inputs[0].Param == nil && parts[0].Into == nil && len(s.derived) == 0 && !s.hasOnly && !c.t.Rules.ReadsRolled
	}
	vars := c.temporaries(size + 2)
	s.queue, s.reached, s.given = &vars[0], &vars[1], vars[2:]
	return s
}

func (c *compiler) ifAny(x check.Expr) valueFn {
	if x == nil {
		return nil
	}
	return c.value(x)
}

// run takes the action, for all its targets.
func (s *site) run(t *Table) {
	if s.rules == nil {
		s.findRules(t)
	}
	switch {
	case s.target != nil && !s.hasOnly:
		who := s.target(t)
		if s.workOut(t); who != nobody {
			s.reach(t, who)
		}
	default:
		for s.open(t); s.step(t); {
		}
	}
}

func (s *site) findRules(t *Table) {
	if s.rules = s.action.rulesFor(t, s.Inputs); len(s.rules.onceOn)+len(s.rules.onceAfter) > 0 {
		s.target = nil
	}
}

func (s *site) valueOf(t *Table, in *input) value {
	v := in.value(t)
	if v.IsNone() {
		t.allowNone(v, &in.param.Holder, in.param.Name, s.Place())
	}
	return v
}

// open works out the targets and the values, and runs the rules that come once before them all.
func (s *site) open(t *Table) (seconds value) {
	if s.rules == nil {
		s.findRules(t)
	}
	t.hold(s.queue, t.collect(s.targets))
	t.hold(s.reached, nil)
	s.queue.value = no
	seconds = s.workOut(t)
	if len(s.queue.members) == 0 && t.teller != nil && t.running == nil {
		t.tell(&PassedBy{Action: s.Action.Name})
	}
	if len(s.rules.onceOn) > 0 {
		s.runOnce(t, s.rules.onceOn, slices.DeleteFunc(slices.Clone(s.queue.members), func(who value) bool { return !s.reaches(t, int(who.Num)) }))
	}
	return seconds
}

// step deals with the next target, and reports whether there was one.
func (s *site) step(t *Table) bool {
	if next := int(s.queue.Num); next < len(s.queue.members) {
		s.queue.Num++
		if target := s.queue.members[next]; s.reach(t, int(target.Num)) {
			s.note(t, target)
		}
		return true
	}
	s.runOnce(t, s.rules.onceAfter, s.reached.members)
	return false
}

func (s *site) note(t *Table, target value) {
	if len(s.rules.onceAfter) > 0 {
		s.reached.members = append(s.reached.members, target)
		t.held++
	}
}

// runOnce runs rules for the whole command.
func (s *site) runOnce(t *Table, rules []*rule, targets []value) {
	if len(rules) == 0 || len(targets) == 0 {
		return
	}
	f := t.enterWithValues(s, nobody)
	f.targets = targets
	if !t.runRules(f, rules) {
		s.queue.value = whole(len(s.queue.members))
	}
	t.leave(f)
	t.settle()
}

// workOut works out the values, once for all targets, and returns the time that the action takes.
func (s *site) workOut(t *Table) (seconds value) {
	for i := range s.inputs {
		in := &s.inputs[i]
		if in.param == nil {
			s.workOutPart(t, in)
			continue
		}
		if s.given[in.at].value = s.valueOf(t, in); in.only != nil {
			s.workOutOnly(t, in)
		}
	}
	if len(s.derived) == 0 && s.takes == nil {
		return none
	}
	for _, in := range s.derived {
		s.given[in.at].value = none
	}
	f := t.enterWithValues(s, nobody)
	for _, in := range s.derived {
		s.given[in.at].value = in.value(t)
		f.setParam(in.param.Index, s.given[in.at].value)
	}
	if s.takes != nil {
		seconds = t.present(s.Action.Takes, s.takes(t))
	}
	t.leave(f)
	return seconds
}

func (s *site) workOutPart(t *Table, in *input) {
	values := s.given[in.at : in.at+partSize]
	if t.Rules.ReadsRolled {
		t.part = partDice{collecting: true}
		values[atAmount].value = whole(max(0, in.amount(t)))
		values[atRolled].value, values[atTerms].value, t.part = whole(t.part.total), t.part.terms, partDice{}
	} else {
		values[atAmount].value = whole(max(0, in.amount(t)))
	}
	if in.damageType != nil {
		values[atType].value = in.damageType(t)
	}
	if in.into != nil {
		values[atInto].value = unowned(in.into(t))
	}
}

func (s *site) workOutOnly(t *Table, in *input) {
	t.hold(&s.given[in.at], t.collect(in.only))
	t.step(int64(len(s.given[in.at].members) * len(s.queue.members) / 16))
	for _, who := range s.given[in.at].members {
		if !slices.Contains(s.queue.members, who) {
			t.fail(s.Place(), "%s is for %s, who is not one of the targets", in.param.Name, t.nameOf(int(who.Num)))
		}
	}
}

// load gives a call its own copy of the values.
func (s *site) load(t *Table, f *call) {
	if f.generation++; len(f.params) < len(s.Action.Params) {
		f.params = make([]paramCell, len(s.Action.Params))
	}
	for i := range s.derived {
		f.setParam(s.derived[i].param.Index, s.given[s.derived[i].at].value)
	}
	f.parts = f.parts[:0]
	for i := range s.inputs {
		switch in := &s.inputs[i]; {
		case in.param == nil:
			t.addPart(f, s.given[in.at:in.at+partSize])
		case in.only == nil || slices.Contains(s.given[in.at].members, whole(f.target)):
			f.setParam(in.param.Index, s.given[in.at].value)
		}
	}
}

func (s *site) reaches(t *Table, who int) bool {
	return t.isHere(who) && (s.Action.Revives || !t.isGone(who))
}

// finds reports whether the action reaches a target, and tells of one that it passes by.
func (s *site) finds(t *Table, who int) bool {
	t.fuel -= 2
	reaches := s.reaches(t, who)
	if !reaches && t.teller != nil && t.isHere(who) {
		t.tellPassedBy(s, who)
	}
	return reaches
}

// begin runs the on rules of a call, and reports whether it goes ahead.
func (s *site) begin(t *Table, f *call) bool {
	if s.rules.usesWas {
		f.before = t.openSavepoint()
	}
	if t.teller != nil {
		t.tellActed(f)
	}
	return t.runRules(f, s.rules.on)
}

// conclude does the rest of a call that has begun.
func (s *site) conclude(t *Table, f *call, goesAhead bool) {
	if goesAhead {
		t.complete(f)
	}
	if s.rules.usesWas {
		t.closeSavepoint(f.before)
	}
	t.leave(f)
	t.settle()
}

// reach takes the action at one target, and reports whether it went ahead.
func (s *site) reach(t *Table, who int) bool {
	if !s.finds(t, who) {
		return false
	}
	f := t.enterWithValues(s, who)
	goesAhead := s.begin(t, f)
	s.conclude(t, f, goesAhead)
	return goesAhead
}
