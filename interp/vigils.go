package interp

import (
	"slices"

	"hp/check"
)

// A vigil is a call of an action that takes time. For each target that is
// waiting for the time to pass, it keeps the parameters as the on rules left them.
type vigil struct {
	*site
	until    *variable
	waiting  *variable // For each target: who, its savepoint, and each of changing.
	points   []savepoint
	changing []*check.Param
}

func (c *compiler) vigil(call *check.Call) *vigil {
	s := c.site(call)
	vars := c.temporaries(2)
	changing := slices.DeleteFunc(slices.Clone(call.Action.Params), func(p *check.Param) bool { return !p.Assigned })
	return &vigil{site: s, until: &vars[0], waiting: &vars[1], changing: changing}
}

// prepare does all that comes before the time passes.
func (v *vigil) prepare(t *Table) {
	until := t.later(v.open(t), v.Place())
	t.endTurn()
	var waiting []value
	v.points = v.points[:0]
	for _, target := range v.queue.members[v.queue.Num:] {
		if !v.finds(t, int(target.Num)) {
			continue
		}
		f := t.enterWithValues(v.site, int(target.Num))
		goesAhead := v.begin(t, f)
		if v.rules.usesWas {
			v.points = append(v.points, f.before)
		}
		if goesAhead {
			waiting = append(waiting, target, whole(f.before.entries))
			for _, param := range v.changing {
				waiting = append(waiting, f.param(param.Index, constantDefault(param)))
			}
		}
		t.leave(f)
	}
	t.settle()
	t.hold(v.waiting, waiting)
	if v.until.value, v.waiting.value = whole(until), no; len(waiting) == 0 {
		v.until.value = whole(t.now())
	}
}

// finish completes the action at the next target, and reports whether there was one.
func (v *vigil) finish(t *Table) bool {
	rest := v.waiting.members[v.waiting.Num:]
	if len(rest) == 0 {
		for _, point := range slices.Backward(v.points) {
			t.closeSavepoint(point)
		}
		v.points = v.points[:0]
		v.runOnce(t, v.rules.onceAfter, v.reached.members)
		return false
	}
	v.waiting.Num += int64(2 + len(v.changing))
	if who := int(rest[0].Num); v.reaches(t, who) {
		f := t.enterWithValues(v.site, who)
		f.before.entries = int(rest[1].Num)
		for i, param := range v.changing {
			f.setParam(param.Index, rest[2+i])
		}
		t.complete(f)
		t.leave(f)
		t.settle()
		v.note(t, rest[0])
	}
	return true
}
