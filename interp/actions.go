package interp

import (
	"fmt"
	"maps"
	"slices"

	"hp/check"
)

// An action is a compiled check.Action, with its rules indexed by the tags and types that they wait for.
type action struct {
	*check.Action
	body routine

	general []*rule
	byTag   map[*check.Param][]*rule
	byType  map[int][]*rule
	lists   map[string]*ruleList
}

// A ruleList is the rules that may match one call.
type ruleList struct {
	on, after, onceOn, onceAfter []*rule
	usesWas, looksAtCall         bool // The second is set if any was( ) may read the call itself.
}

func newAction(a *check.Action) *action {
	return &action{Action: a, byTag: map[*check.Param][]*rule{}, byType: map[int][]*rule{}}
}

func (a *action) enlist(r *rule) {
	needs := needed(r.What)
	if needs == nil {
		needs = sought(r.proviso)
	}
	if needs == nil {
		a.general = append(a.general, r)
	}
	for _, need := range needs {
		if tag := need.Tag; tag != nil {
			if fallback, fixed := tag.Default.(*check.Const); tag.Assigned || !fixed || isSet(tag, fallback.Value) {
				a.general = append(a.general, r) // It can be set without being given.
			} else {
				a.byTag[tag] = append(a.byTag[tag], r)
			}
			continue
		}
		for _, word := range need.Types.Members {
			a.byType[word] = append(a.byType[word], r)
		}
	}
}

// needed returns tags and types of which a call must have one to match, or nil if there are none such.
func needed(w *check.What) (needs []*check.What) {
	if w.Tag != nil || w.Types != nil {
		return []*check.What{w}
	}
	for _, inner := range w.All {
		if needs = needed(inner); needs != nil {
			return needs
		}
	}
	for _, inner := range w.Any {
		more := needed(inner)
		if more == nil {
			return nil
		}
		needs = append(needs, more...)
	}
	return needs
}

// sought is like needed, for a proviso of the form `TYPE in types`.
func sought(proviso check.Expr) []*check.What {
	if x, ok := proviso.(*check.In); ok {
		word, named := x.X.(*check.Const)
		if group, ok := x.Group.(*check.Builtin); ok && named && group.Name == check.Types && !word.Value.IsNone() {
			return []*check.What{{Types: &check.Set{Members: []int{int(word.Value.Num)}}}}
		}
	}
	return nil
}

// rulesFor lists the rules that can match a call that gives these inputs, so that idle rules cost a hit nothing.
func (a *action) rulesFor(t *Table, inputs []check.Input) *ruleList {
	var tags, types []int
	anyType := a.Retyped
	for _, input := range inputs {
		switch word, known := input.Type.(*check.Const); {
		case input.Param != nil:
			tags = append(tags, input.Param.Index)
		case known:
			types = append(types, int(word.Value.Num))
		case input.Type != nil:
			anyType = true
		}
	}
	return memo(&a.lists, fmt.Sprint(tags, types, anyType), func() *ruleList {
		rules := slices.Clone(a.general)
		for _, tag := range tags {
			rules = append(rules, a.byTag[a.Params[tag]]...)
		}
		if anyType {
			types = slices.Collect(maps.Keys(a.byType))
		}
		for _, word := range types {
			rules = append(rules, a.byType[word]...)
		}
		t.step(int64(len(rules)) / 4)
		slices.SortFunc(rules, func(a, b *rule) int { return a.Index - b.Index })
		list := &ruleList{}
		for _, r := range slices.Compact(rules) {
			to := [2][2]*[]*rule{{&list.on, &list.onceOn}, {&list.after, &list.onceAfter}}[r.Trigger][truth(r.Once).Num]
			*to, list.usesWas = append(*to, r), list.usesWas || r.Body.UsesWas
			list.looksAtCall = list.looksAtCall || r.Body.WasReadsCall
		}
		return list
	})
}

// isSet reports whether a tag with this value counts for a WHAT.
func isSet(tag *check.Param, v value) bool {
	return !v.IsNone() && (v.Num != 0 || !tag.Type.Is(check.Number, check.YesNo, check.Duration))
}

// A matcher tests a part, or with a nil part a call that has none, against a WHAT.
type matcher func(*call, *part) bool

// newMatcher returns neither a matcher nor a tag for a WHAT that matches every call.
func newMatcher(w *check.What) (m matcher, tag int) {
	switch {
	case w.Tag != nil && w.Tag.Type.Kind == check.YesNo && constantDefault(w.Tag) == no:
		return nil, w.Tag.Index
	case w.Tag == nil && w.Types == nil && w.Pools == nil && w.Not == nil && w.All == nil && w.Any == nil:
		return nil, 0
	}
	return compileWhat(w), 0
}

func compileWhat(w *check.What) matcher {
	switch {
	case w.Tag != nil:
		tag, fallback := w.Tag, constantDefault(w.Tag)
		return func(f *call, _ *part) bool { return isSet(tag, f.param(tag.Index, fallback)) }
	case w.Types != nil:
		return func(_ *call, p *part) bool { return !p.damageType.IsNone() && w.Types.Has(int(p.damageType.Num)) }
	case w.Pools != nil:
		return func(_ *call, p *part) bool { return p.into != nil && w.Pools.Has(p.into.Index) }
	case w.Not != nil:
		inner := compileWhat(w.Not)
		return func(f *call, p *part) bool { return !inner(f, p) }
	}
	inner, wanted := compileEach(append(w.All, w.Any...), compileWhat), w.Any != nil
	return func(f *call, p *part) bool {
		for _, matches := range inner {
			if matches(f, p) == wanted {
				return wanted
			}
		}
		return !wanted
	}
}

func constantDefault(param *check.Param) value {
	if fallback, fixed := param.Default.(*check.Const); fixed {
		return fallback.Value
	}
	return none
}
