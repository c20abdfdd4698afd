package interp

// perform runs a routine. One that is running already has its variables put aside meanwhile.
func (t *Table) perform(r *routine) flow {
	if len(r.vars) > 0 {
		return t.performWithVariables(r)
	}
	outer := t.running
	t.running = r
	result := r.run(t)
	t.running = outer
	return result
}

func (t *Table) performWithVariables(r *routine) flow {
	outer, aside := t.running, len(t.spare)
	if r.active++; r.active > 1 {
		t.step(int64(len(r.vars)) / 8)
		for _, v := range r.vars {
			t.spare = append(t.spare, *v)
			t.held += len(v.members)
		}
	}
	t.running = r
	result := r.run(t)
	t.running = outer
	if r.active--; r.active > 0 {
		for i, v := range r.vars {
			t.held -= len(v.members)
			*v = t.spare[aside+i]
		}
		t.spare = t.spare[:aside]
	}
	return result
}

// fire runs a rule that is not of an action, for a creature or for the table.
func (t *Table) fire(r *rule, who int) {
	self := t.self
	t.self = who
	if t.teller != nil {
		t.tellFired(r)
	}
	t.perform(&r.routine)
	t.self = self
}

// holds reports whether a rule's test holds for a creature, or for the table.
func (t *Table) holds(r *rule, who int) bool {
	if t.step(r.cost); r.test == nil {
		return true
	}
	self := t.self
	t.self = who
	holds := r.test(t)
	t.self = self
	return holds
}
