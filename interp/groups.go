package interp

import (
	"slices"

	"hp/check"
	"hp/rules"
)

// collect returns a group's members. They are good until the next group is worked out.
func (t *Table) collect(group groupFn) []value {
	start := len(t.arena)
	group(t)
	members := t.arena[start:]
	t.arena = t.arena[:start]
	return members
}

func (t *Table) push(members []value) {
	t.step(int64(len(members)) / 4)
	if t.arena = append(t.arena, members...); len(t.arena) > MaxValues {
		t.fail(nowhere, "groups have more than %d members at once, which is the limit", MaxValues)
	}
}

// hold stores a copy of a group in a variable.
func (t *Table) hold(v *variable, members []value) {
	if t.held+len(members)-len(v.members) > MaxValues {
		t.fail(nowhere, "variables hold more than %d members of groups, which is the limit", MaxValues)
	}
	t.held += len(members) - len(v.members)
	if !slices.Equal(v.members, members) {
		v.members = slices.Clone(members)
	}
}

// creaturesWhere appends each creature at the table that passes a test.
func (t *Table) creaturesWhere(keep func(who int) bool) {
	t.step(int64(t.rows()))
	for who := range t.rows() {
		if t.isHere(who) && keep(who) {
			t.arena = append(t.arena, whole(who))
		}
	}
	t.push(nil)
}

// group compiles a group, or a single value as the group of it alone.
func (c *compiler) group(x check.Expr) groupFn {
	c.nodes++
	if !x.Head().Type.Group {
		single := c.value(x)
		return func(t *Table) {
			if v := single(t); !v.IsNone() {
				t.arena = append(t.arena, v)
			}
		}
	}
	switch x := x.(type) {
	case *check.List:
		members := compileEach(x.Members, c.group)
		return func(t *Table) {
			for _, member := range members {
				member(t)
			}
		}
	case *check.Members:
		members := compileEach(x.Type.Set.Members, whole)
		return func(t *Table) { t.push(members) }
	case *check.Var:
		v := c.variable(x.Var)
		return c.filtered(x, func(t *Table) { t.push(v.members) })
	case *check.Copies:
		block := whole(x.Block.Index)
		return func(t *Table) { t.creaturesWhere(func(who int) bool { return t.get(who, t.block) == block }) }
	case *check.Character:
		return c.characterOrGroup(x)
	case *check.Builtin:
		return c.builtinGroup(x)
	case *check.Over:
		return c.where(x)
	case *check.Owned:
		who, group := c.who(x.Who), c.group(x.X)
		return func(t *Table) {
			owner, start := who(t), len(t.arena)
			group(t)
			for i := start; i < len(t.arena); i++ {
				t.arena[i] = ownedBy(owner, t.arena[i])
			}
		}
	case *check.Apply: // Only was( ) keeps a group a group.
		group := c.group(x.X)
		return func(t *Table) { t.asItWas(group) }
	case *check.Choice:
		return discarding(choice(c, x, c.groupResult))
	default:
		return discarding(invoke(c, x.(*check.Invoke), &c.groups, (*compiler).groupResult))
	}
}

// A groupResultFn is a groupFn in the shape that choices and formulas need.
type groupResultFn func(*Table) struct{}

func (c *compiler) groupResult(x check.Expr) groupResultFn {
	group := c.group(x)
	return func(t *Table) struct{} { group(t); return struct{}{} }
}

func discarding(group groupResultFn) groupFn { return func(t *Table) { group(t) } }

// filtered takes the creatures that were removed out of a group that was stored.
func (c *compiler) filtered(x check.Expr, group groupFn) groupFn {
	if x.Head().Type.Kind != check.Creature {
		return group
	}
	return func(t *Table) {
		start := len(t.arena)
		group(t)
		kept := slices.DeleteFunc(t.arena[start:], func(who value) bool { return t.creature(who) == nobody })
		t.arena = t.arena[:start+len(kept)]
	}
}

func (c *compiler) builtinGroup(x *check.Builtin) groupFn {
	switch x.Name {
	case check.Everyone:
		return func(t *Table) { t.creaturesWhere(func(int) bool { return true }) }
	case check.Targets:
		return c.filtered(x, func(t *Table) { t.push(t.call.targets) })
	}
	return func(t *Table) {
		start := len(t.arena)
		for i := range t.call.parts {
			if p := &t.call.parts[i]; !p.cancelled && !p.damageType.IsNone() && !slices.Contains(t.arena[start:], p.damageType) {
				t.arena = append(t.arena, p.damageType)
			}
		}
	}
}

func (c *compiler) where(x *check.Over) groupFn {
	group, it, before := c.group(x.Group), c.variable(x.It), c.nodes
	test := c.test(x.Body)
	cost := c.cost(before)
	return func(t *Table) {
		kept := len(t.arena)
		group(t)
		for i, end := kept, len(t.arena); i < end; i++ {
			member := t.arena[i]
			t.step(cost)
			if it.value = member; test(t) {
				t.arena[kept] = member
				kept++
			}
		}
		t.arena = t.arena[:kept]
	}
}

// over compiles sum, lowest and highest.
func (c *compiler) over(x *check.Over) valueFn {
	group, it, before := c.group(x.Group), c.variable(x.It), c.nodes
	body := c.value(x.Body)
	cost, better := c.cost(before), map[check.GroupFunc]int{check.Lowest: -1, check.Highest: 1}[x.Func]
	return func(t *Table) value {
		start := len(t.arena)
		group(t)
		result, best := none, none
		if x.Func == check.Sum {
			result = no
		}
		for _, member := range t.arena[start:] {
			t.step(cost)
			it.value = member
			score := t.present(x.Body, body(t))
			if x.Func == check.Sum {
				var err error
				result, err = result.Add(score)
				t.must(x.At, err)
			} else if best.IsNone() || score.Cmp(best) == better {
				result, best = member, score
			}
		}
		t.arena = t.arena[:start]
		return result
	}
}

// pick compiles count, first and random.
func (c *compiler) pick(x *check.Apply) valueFn {
	group := c.group(x.X)
	var die rules.Dice
	return aside(c, x, func(t *Table) value {
		switch members := t.collect(group); {
		case x.Func == check.Count:
			return whole(len(members))
		case len(members) == 0:
			return none
		case x.Func == check.First || len(members) == 1:
			return members[0]
		default:
			var err error
			die, err = rules.NewDice(1, int64(len(members)))
			t.must(x.At, err)
			return members[t.roll(termAt(&x.At, &die))-1]
		}
	})
}

// contains compiles the test of whether a value is in a group. Where it can, it
// asks about that one member, so that `self in party` does not cost the whole table.
func (c *compiler) contains(group check.Expr) func(*Table, value) bool {
	switch x := group.(type) {
	case *check.Members:
		return func(_ *Table, v value) bool { return !v.IsNone() && x.Type.Set.Has(indexOf(v)) }
	case *check.Copies:
		return func(t *Table, who value) bool {
			return !who.IsNone() && t.get(int(who.Num), t.block) == whole(x.Block.Index)
		}
	case *check.Builtin:
		if x.Name == check.Everyone {
			return func(t *Table, who value) bool { return t.creature(who) != nobody }
		} else if x.Name == check.Types {
			return func(t *Table, v value) bool { return t.call.hasType(v) }
		}
	case *check.Invoke:
		if x.Formula != nil && len(x.Args) == 0 && x.Who == nil && isSteady(x) {
			return memo(&c.members, x.Formula, func() func(*Table, value) bool { return c.readings.compiler().contains(x.Formula.Value) })
		}
	case *check.Over:
		if isSteady(x) && x.Type.Kind == check.Creature {
			contains, it, test := c.contains(x.Group), c.variable(x.It), c.test(x.Body)
			return func(t *Table, who value) bool {
				if t.step(1); !contains(t, who) {
					return false
				}
				it.value = who
				return test(t)
			}
		}
	}
	members, isRef := c.group(group), group.Head().Type.Member().Is(check.PoolRef, check.ConditionRef)
	return func(t *Table, v value) bool {
		return slices.ContainsFunc(t.collect(members), func(member value) bool { return member == v || isRef && unowned(member) == unowned(v) })
	}
}
