package interp

import (
	"math"
	"slices"

	"hp/check"
	"hp/lang"
	"hp/rules"
)

// A pool is a compiled check.Pool.
type pool struct {
	*check.Pool
	poolSlots
	shields            []*pool
	alone              *way    // For healing that names it.
	maxOf, limitOf     valueFn // Nil where the sheet gives the maximum, and for the usual limit.
	defaultOf, startOf valueFn
	modifiers          []modifier
	cost               int64
}

// A fit brings a pool's maximum, or else its value, up to date.
type fit struct {
	*pool
	isMax bool
}

func (t *Table) compilePools() {
	fits := map[*check.Fact]fit{}
	for _, checked := range t.Rules.Pools {
		p := t.readings.pool(checked)
		t.pools = append(t.pools, p)
		fits[p.MaxFact], fits[p.ValueFact] = fit{p, true}, fit{p, false}
	}
	compiled := func(p *check.Pool) *pool { return t.pools[p.Index] }
	for _, p := range t.pools {
		p.shields = compileEach(p.ShieldedBy, compiled)
	}
	t.route = newRoute(compileEach(t.Rules.Route, compiled))
	backward := slices.Clone(t.route.stops)
	slices.Reverse(backward)
	t.backward = newWay(backward, true)
	t.fits = compileEach(t.Rules.Fits, func(fact *check.Fact) fit { return fits[fact] })
}

func (r *readings) pool(checked *check.Pool) *pool {
	c := r.compiler()
	formula := func(x check.Expr) valueFn {
		if x == nil {
			return nil
		}
		return c.value(x)
	}
	p := &pool{
		Pool: checked, poolSlots: r.t.poolSlots[checked.Index], modifiers: c.modifiers(checked.Modifiers, nil),
		maxOf: formula(checked.Max), limitOf: formula(checked.Limit), defaultOf: formula(checked.Default), startOf: formula(checked.Start),
	}
	p.alone, p.cost = newWay([]*pool{p}, true), c.cost(0)
	return p
}

// as works a formula out for a creature.
func (t *Table) as(who int, f valueFn) value {
	outer := t.self
	t.self = who
	v := f(t)
	t.self = outer
	return v
}

func floored(v value) value {
	if v.IsNone() {
		return none
	}
	return whole(v.Floor())
}

func asMaximum(v value) value {
	if v.IsNone() {
		return none
	}
	return whole(max(0, v.Floor()))
}

func (t *Table) maximum(who int, p *pool) value {
	if t.step(p.cost); p.maxOf != nil {
		return asMaximum(t.as(who, p.maxOf))
	}
	return asMaximum(t.modified(who, 0, t.get(who, p.ownMax), p.modifiers))
}

// boundsFor works out the values that a pool may hold under a certain maximum.
func (t *Table) boundsFor(who int, p *pool, maximum value) rules.Range {
	limit := no
	if t.step(p.cost); p.limitOf != nil {
		limit = floored(t.as(who, p.limitOf))
	} else if p.Fills {
		limit = maximum
	}
	return rules.PoolBounds(p.Fills, maximum, limit)
}

// poolCells are a pool's value, and its lower and upper bound.
type poolCells [3]value

func (t *Table) poolCells(who int, p *pool) *poolCells {
	first := p.value + who*t.stride
	return (*poolCells)(t.cells[first : first+3 : first+3])
}

func (c *poolCells) bounds() rules.Range { return rules.Range{Low: c[1].Num, High: c[2].Num} }

func (t *Table) bounds(who int, p *pool) rules.Range { return t.poolCells(who, p).bounds() }

func (t *Table) setBounds(who int, p *pool, bounds rules.Range) {
	t.set(who, p.value+1, whole(bounds.Low))
	t.set(who, p.value+2, whole(bounds.High))
}

// refit makes pools follow what has changed, each after those that it reads.
func (t *Table) refit() {
	t.noFit = true
	t.step(int64(len(t.fits)) / 16)
	for i, f := range t.fits {
		for who := range t.unfit[i].drain {
			if t.isHere(who) && f.isMax {
				t.fitMax(who, f.pool)
			} else if t.isHere(who) {
				t.fitValue(who, f.pool)
			}
		}
	}
	t.noFit, t.anyUnfit = false, false
}

func (t *Table) fitMax(who int, p *pool) {
	old, maximum := t.get(who, p.max), t.maximum(who, p)
	if t.teller != nil && old != maximum {
		t.tellChanged(who, p.Name+".max", check.Type{Kind: check.Number}, old, maximum)
	}
	t.set(who, p.max, maximum)
}

func (t *Table) fitValue(who int, p *pool) {
	old, bounds := t.bounds(who, p), t.boundsFor(who, p, t.get(who, p.max))
	t.setBounds(who, p, bounds)
	t.setPool(who, p, resized(p, t.get(who, p.value).Num, old.High, bounds))
}

// resized returns what a value becomes when its pool's top moves from oldTop to that of new bounds.
func resized(p *pool, n, oldTop int64, bounds rules.Range) int64 {
	if p.Shift && !p.Fills && oldTop != math.MaxInt64 && bounds.High != math.MaxInt64 {
		if shifted, fits := rules.AddWhole(n, bounds.High-oldTop); fits {
			n = shifted
		}
	}
	return bounds.Clamp(n)
}

func (t *Table) setPool(who int, p *pool, n int64) {
	if t.teller != nil {
		t.tellPool(who, p, n)
	}
	t.set(who, p.value, whole(n))
}

func (t *Table) setOwnMax(who int, p *pool, maximum value, at lang.Place) {
	if !p.SheetGivesMax() {
		t.fail(at, "the max of %s is a formula, so it cannot be assigned", p.Name)
	}
	t.set(who, p.ownMax, asMaximum(maximum))
	t.fitMax(who, p)
}

// A given is what a new sheet says of a pool. Either number may be none.
type given struct {
	current, max value
	at           lang.Place
}

// A strictness is how a new sheet's pool is held to the rules.
type strictness uint8

const (
	typedIn   strictness = iota // Its maximum must be right, and its value in bounds.
	saved                       // It is resized if its maximum is now another.
	movedOver                   // It is made to fit, whatever it says.
)

// startPool does one fit for a creature that is being built.
func (t *Table) startPool(who int, f fit, g given, how strictness) {
	p := f.pool
	if f.isMax {
		if p.SheetGivesMax() {
			t.set(who, p.ownMax, t.firstMax(who, p, g))
		}
		t.set(who, p.max, t.maximum(who, p))
		return
	}
	maximum := t.get(who, p.max)
	bounds := t.boundsFor(who, p, maximum)
	t.setBounds(who, p, bounds)
	n := unharmed(p, maximum)
	switch {
	case !g.current.IsNone():
		n = t.givenValue(who, p, g, how)
	case p.startOf != nil:
		n = t.present(p.Start, t.as(who, p.startOf)).Floor()
	}
	t.set(who, p.value, whole(bounds.Clamp(n)))
}

func unharmed(p *pool, maximum value) int64 {
	if p.Fills {
		return 0
	}
	return maximum.Num
}

func (t *Table) firstMax(who int, p *pool, g given) value {
	switch {
	case g.max.Num < 0:
		t.fail(g.at, "the maximum of %s cannot be below 0", p.Name)
	case !g.max.IsNone():
		return asMaximum(g.max)
	case p.defaultOf != nil:
		return asMaximum(t.present(p.Default, t.as(who, p.defaultOf)))
	}
	t.failWith(g.at.Mistake("%s needs a maximum for %s", t.nameOf(who), p.Name).
		Hinting("give it under that name: %s=20 in a command, `%[1]s: 20` on a sheet, or a column called %[1]s", p.Name))
	return none
}

func (t *Table) givenValue(who int, p *pool, g given, how strictness) int64 {
	n, maximum, now := g.current.Floor(), t.get(who, p.max), t.bounds(who, p)
	then := now
	if stated := floored(g.max); !p.SheetGivesMax() && !stated.IsNone() && stated != maximum {
		if how == typedIn {
			t.fail(g.at, "the max of %s is a formula, which comes to %v and not %v", p.Name, maximum, stated)
		}
		then = t.boundsFor(who, p, stated)
	}
	if how != movedOver && n > then.High {
		t.fail(g.at, "%s cannot have %d for %s: the most is %d", t.nameOf(who), n, p.Name, then.High)
	} else if how != movedOver && n < then.Low {
		t.fail(g.at, "%s cannot have %d for %s: the least is %d", t.nameOf(who), n, p.Name, then.Low)
	}
	return resized(p, n, then.High, now)
}
