package interp

import "slices"

// A strike is a simple hit, which is most of any fight and has a short cut: if
// no rule has anything to say, it goes straight to the pools, and makes no call.
type strike struct {
	*site
	named      *lookUp // Set if the target is a character by name.
	part       input
	damageType value
	params     []*strikeParam

	ready  bool           // Its rules are known, and allow the short cut.
	direct []*pool        // Where it lands if all its rules are idle; nil if some never are.
	waking []*strikeParam // The tags that wake a rule,
	guards []int          // and the slots of the conditions that do.
}

type strikeParam struct {
	input
	given value
}

// compile returns what takes a site's action.
func (s *site) compile() func(*Table) {
	if !s.simple {
		return s.run
	}
	params := compileEach(s.inputs[1:], func(in input) *strikeParam { return &strikeParam{input: in} })
	return (&strike{site: s, named: byName(s.Targets[0]), part: s.inputs[0], params: params}).run
}

func (s *strike) prepare(t *Table) {
	s.findRules(t)
	s.ready = s.target != nil && !s.rules.looksAtCall
	for _, r := range s.rules.on {
		if i := slices.IndexFunc(s.params, func(p *strikeParam) bool { return p.param.Index == r.tag }); i >= 0 && r.tag != 0 {
			s.waking = append(s.waking, s.params[i])
		} else if r.guard != 0 {
			s.guards = append(s.guards, r.guard)
		} else if r.tag == 0 {
			return
		}
	}
	if len(s.rules.after) == 0 && len(t.route.stops) > 0 {
		s.direct = t.wayOf(&part{}, s.heals).pools
	}
}

func (s *strike) run(t *Table) {
	if !s.ready {
		if s.rules == nil {
			s.prepare(t)
		}
		s.site.run(t)
		return
	}
	var who int
	if s.named != nil {
		who = s.named.find(t)
	} else {
		who = s.target(t)
	}
	amount := max(0, s.part.amount(t))
	if s.part.damageType != nil {
		s.damageType = s.part.damageType(t)
	}
	for _, p := range s.params {
		if p.flag != nil {
			p.given = truth(p.flag(t))
		} else {
			p.given = s.valueOf(t, &p.input)
		}
	}
	isThere := s.named != nil && len(t.goneConditions) == 0 // A name is never that of one who was removed.
	if who == nobody || !isThere && !s.finds(t, who) {
		return
	}
	if s.isUnopposed(t, who) {
		t.fuel -= int64(len(s.direct))
		for _, pool := range s.direct {
			if amount = t.pour(who, pool, s.heals, amount); amount == 0 {
				break
			}
		}
		t.settle()
		return
	}
	f := t.nextCall()
	for _, p := range s.params {
		f.setParam(p.param.Index, p.given)
	}
	f.parts = f.parts[:1]
	f.parts[0].start(amount, s.damageType)
	t.enter(f, s.site, who)
	s.conclude(t, f, s.begin(t, f))
}

func (s *strike) isUnopposed(t *Table, who int) bool {
	for _, p := range s.waking {
		if p.given.Num != 0 {
			return false
		}
	}
	for _, guard := range s.guards {
		if t.get(who, guard).Num != 0 {
			return false
		}
	}
	return s.direct != nil && t.teller == nil && t.depth < MaxActionDepth
}
