package interp

// compile returns what takes a site's action.
//
// A simple hit is most of any fight, and has a short cut. Its values need not
// wait anywhere, so they go straight into the call; and if no rule has anything
// to say, it goes straight to the pools.
func (s *site) compile() func(*Table) {
	if !s.simple {
		return s.run
	}
	first, rest := &s.inputs[0], s.inputs[1:]
	return func(t *Table) {
		if s.rules == nil || !s.simple {
			s.run(t)
			return
		}
		who, f := s.target(t), t.nextCall()
		amount, damageType := max(0, first.amount(t)), none
		if first.damageType != nil {
			damageType = first.damageType(t)
		}
		for i := range rest {
			if in := &rest[i]; in.flag != nil {
				f.setParam(in.param.Index, truth(in.flag(t)))
			} else {
				f.setParam(in.param.Index, s.valueOf(t, in))
			}
		}
		if who == nobody || len(t.goneConditions) > 0 && !s.finds(t, who) {
			return
		}
		if s.way != nil && t.teller == nil && allIdle(t, s.rules.on, f, who) {
			t.follow(who, s.way.pools, s.heals, nil, amount)
			t.settle()
			return
		}
		f.parts = f.parts[:1]
		f.parts[0].start(amount, damageType)
		t.enter(f, s, who)
		s.conclude(t, f, s.begin(t, f))
	}
}

func allIdle(t *Table, rules []*rule, f *call, who int) bool {
	for _, r := range rules {
		if !r.isIdle(t, f, who) {
			return false
		}
	}
	return true
}
