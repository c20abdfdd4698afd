package interp

import (
	"slices"
	"strings"

	"hp/check"
	"hp/lang"
)

// A call is an action in progress at one target. There is one for each depth, used again and again.
type call struct {
	site    *site
	caller  *routine
	outer   *call
	self    int // Of the caller.
	target  int
	targets []value // For the rules that run once.

	// A parameter that does not carry this generation has its constant default,
	// so that a call costs nothing for the tags that it does not give.
	params     []paramCell
	generation uint64

	parts   []part
	left    int    // Parts that are not cancelled.
	matched uint64 // A bit for each part that the running rule matched.
	excess  int64
	before  savepoint
}

type paramCell struct {
	value
	generation uint64
}

func (f *call) param(index int, fallback value) value {
	if cell := &f.params[index]; cell.generation == f.generation {
		return cell.value
	}
	return fallback
}

func (f *call) setParam(index int, v value) { f.params[index] = paramCell{v, f.generation} }

func (c *compiler) param(param *check.Param) valueFn {
	index, fallback := param.Index, constantDefault(param)
	return func(t *Table) value { return t.call.param(index, fallback) }
}

// nextCall returns the call that enter will start, with no parameter given yet.
func (t *Table) nextCall() *call {
	f := t.calls[t.depth]
	f.generation++
	return f
}

// addCall makes the call for one more depth, so that there is always a next one.
func (t *Table) addCall() {
	most := 0
	for _, action := range t.Rules.Actions {
		most = max(most, len(action.Params))
	}
	t.calls = append(t.calls, &call{parts: make([]part, 1), params: make([]paramCell, most)})
}

// enter starts a call that has its values, for one target or for nobody.
func (t *Table) enter(f *call, s *site, target int) {
	if t.depth >= MaxActionDepth {
		t.failTooDeep()
	}
	if t.depth++; t.depth == len(t.calls) {
		t.addCall()
	}
	f.site, f.caller, f.outer, f.self, f.target, f.excess, f.left = s, t.running, t.call, t.self, target, 0, len(f.parts)
	t.call, t.self = f, target
}

// enterWithValues starts a call with the values that a site has worked out.
func (t *Table) enterWithValues(s *site, target int) *call {
	f := t.nextCall()
	f.target = target
	s.load(t, f)
	t.enter(f, s, target)
	return f
}

func (t *Table) leave(f *call) {
	t.call, t.self = f.outer, f.self
	t.depth--
}

func (t *Table) failTooDeep() {
	var circle []string
	for _, f := range slices.Backward(t.calls[:t.depth]) {
		if f.caller == nil || slices.Contains(circle, f.caller.cause.Name) {
			break
		}
		circle = slices.Insert(circle, 0, f.caller.cause.Name)
	}
	t.fail(nowhere, "actions are inside each other more than %d deep, which is the limit: %s",
		MaxActionDepth, lang.Shorten(strings.Join(append(circle, circle[0]), " → "), 400))
}

// asItWas runs read with the table and the call as they were just before the action reached its target.
func (t *Table) asItWas(read func(*Table)) {
	f := t.call
	if f.site.rules.looksAtCall {
		t.past.target, t.past.matched, t.call = f.target, f.matched, &t.past
		f.site.load(t, &t.past)
	}
	t.lookBack(f.before, read)
	t.call = f
}

// isIdle reports whether a rule is sure to do nothing, by the tests that cost least.
func (r *rule) isIdle(t *Table, f *call, who int) bool {
	return r.tag != 0 && f.param(r.tag, no).Num == 0 || r.guard != 0 && t.get(who, r.guard).Num == 0
}

// runRules runs the on or the after rules of a call, and reports whether it is still to go ahead.
func (t *Table) runRules(f *call, rules []*rule) bool {
	t.noSettle++
	for _, r := range rules {
		if r.isIdle(t, f, f.target) {
			continue
		}
		var matched uint64
		for i := range f.parts {
			p := &f.parts[i]
			if p.touched && (p.cancelled || p.offRoute && !r.Beyond.Has(p.into.Index)) || r.what != nil && !r.what(f, p) {
				continue
			}
			if !r.EachPart {
				matched |= 1 << (i & 63)
			} else if !t.runRule(f, r, 1<<(i&63)) {
				return false
			}
		}
		if (matched != 0 || len(f.parts) == 0 && (r.what == nil || r.what(f, nil))) && !t.runRule(f, r, matched) {
			return false
		}
	}
	t.noSettle--
	return true
}

// runRule runs a rule for the parts that it matched. If that calls the action off, it ends the running of rules and reports false.
func (t *Table) runRule(f *call, r *rule, matched uint64) bool {
	if f.matched = matched; r.test != nil && !t.holds(r, f.target) {
		return true
	}
	if t.teller != nil {
		t.tellFired(r)
	}
	if t.perform(&r.routine) != cancelled {
		return true
	}
	if t.teller != nil {
		t.tellCancelled(f, r)
	}
	for p := range f.matchedParts {
		p.cancelled, p.touched = true, true
		f.left--
	}
	if f.left == 0 {
		t.noSettle--
	}
	return f.left > 0
}

// complete lands a hit or runs an action's body, and then its after rules.
func (t *Table) complete(f *call) {
	if s := f.site; len(f.parts) > 0 {
		t.land(f)
	} else {
		t.perform(&s.action.body)
	}
	if after := f.site.rules.after; len(after) > 0 {
		t.runRules(f, after)
	}
}
