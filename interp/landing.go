package interp

import (
	"slices"

	"hp/check"
	"hp/lang"
)

// A route is pools in order, with the ways along it that have been worked out.
type route struct {
	stops []*pool
	whole [2]*way // For damage, and for healing.
	from  map[*pool]*way
}

// A way is all the pools that a part goes through, each shield before what it shields.
type way struct {
	pools   []*pool
	entries []int // Where in pools each share of a split comes in.
}

func (w *way) pass(p *pool, withShields bool) {
	for i := 0; withShields && i < len(p.shields); i++ {
		w.pass(p.shields[i], true)
	}
	w.pools = append(w.pools, p)
}

func newWay(stops []*pool, healing bool) *way {
	w := &way{}
	for _, stop := range stops {
		w.entries = append(w.entries, len(w.pools))
		w.pass(stop, !healing)
	}
	return w
}

func newRoute(stops []*pool) *route {
	return &route{stops: stops, whole: [2]*way{newWay(stops, false), newWay(stops, true)}}
}

// wayFrom returns the way of damage that names a pool: from there on, or to it alone if it is not on the route.
func (r *route) wayFrom(t *Table, named *pool) *way {
	return memo(&r.from, named, func() *way {
		t.step(int64(len(t.pools)))
		own := newWay([]*pool{named}, false)
		for behind := named.Pool; behind != nil; behind = behind.Shields {
			if stop := slices.Index(r.stops, t.pools[behind.Index]); stop >= 0 {
				w := newWay(r.stops[stop:], false)
				passed := slices.Index(w.pools, own.pools[0])
				w.pools = w.pools[passed:]
				for i := range w.entries {
					w.entries[i] = max(0, w.entries[i]-passed)
				}
				return w
			}
		}
		return own
	})
}

func (t *Table) wayOf(p *part, healing bool) *way {
	r := p.route
	switch {
	case healing && p.into != nil:
		return p.into.alone
	case healing && r == nil:
		return t.backward
	case healing:
		return r.whole[1]
	case r == nil:
		r = t.route
	}
	if p.into == nil {
		return r.whole[0]
	}
	return r.wayFrom(t, p.into)
}

func (t *Table) goSameWay(a, b *part, healing bool) bool {
	one, other := t.wayOf(a, healing), t.wayOf(b, healing)
	return slices.Equal(one.pools, other.pools) && slices.Equal(one.entries, other.entries) && slices.Equal(a.weights, b.weights) &&
		len(a.skips) == len(b.skips) && !slices.ContainsFunc(a.skips, func(p *pool) bool { return !slices.Contains(b.skips, p) })
}

// land moves the pools, part by part.
func (t *Table) land(f *call) {
	healing := f.site.heals
	if t.teller != nil {
		t.tellLanded(f)
	}
	for i := range f.parts {
		p := &f.parts[i]
		if p.cancelled || p.landed {
			continue
		}
		amount := p.amount
		if i+1 < len(f.parts) {
			amount = t.gather(p, f.parts[i+1:], healing)
		}
		way, left := t.wayOf(p, healing), int64(0)
		switch {
		case len(way.pools) == 0:
			t.failNowhere(f)
		case p.weights == nil:
			left = t.follow(f.target, way.pools, healing, p.skips, amount)
		default:
			var room [8]int64
			for stop, share := range p.weights.Split(amount, room[:0]) {
				left += t.follow(f.target, way.pools[way.entries[min(stop, len(way.entries)-1)]:], healing, p.skips, share)
			}
		}
		if left > 0 {
			f.excess = t.sum(f.excess, left)
		}
	}
	t.tellConditions()
}

// gather returns the amount of a part, with those of the later parts that land as one with it.
func (t *Table) gather(p *part, later []part, healing bool) int64 {
	amount := p.amount
	for i := range later {
		if other := &later[i]; !other.cancelled && t.goSameWay(p, other, healing) {
			amount, other.landed = t.sum(amount, other.amount), true
		}
	}
	return amount
}

// follow lets each pool take what it can of an amount, and returns what none took.
func (t *Table) follow(who int, pools []*pool, healing bool, skips []*pool, amount int64) int64 {
	t.fuel -= int64(len(pools))
	for _, pool := range pools {
		if amount > 0 && !(len(skips) > 0 && t.skipped(skips, pool)) {
			amount = t.pour(who, pool, healing, amount)
		}
	}
	return amount
}

// pour lets one pool take what it can of an amount, and returns the rest.
func (t *Table) pour(who int, p *pool, healing bool, amount int64) int64 {
	cells := t.poolCells(who, p)
	n, fits := cells[0].Num, true
	if p.Fills == healing {
		n, amount, fits = cells.bounds().Lower(n, amount)
	} else {
		n, amount, fits = cells.bounds().Raise(n, amount)
	}
	switch {
	case !fits:
		panic(overflow())
	case n == cells[0].Num:
	case t.teller != nil:
		t.setPool(who, p, n)
	default:
		t.set(who, p.value, whole(n))
	}
	return amount
}

// skipped reports whether a part passes a pool by: for its own sake, or as the shield of another.
func (t *Table) skipped(skips []*pool, passed *pool) bool {
	for behind := passed.Pool; behind != nil; behind = behind.Shields {
		if t.fuel--; slices.Contains(skips, t.pools[behind.Index]) {
			return true
		}
	}
	return false
}

func (t *Table) failNowhere(f *call) {
	m := f.site.Place().Mistake("this %s has nowhere to go: there is no route, and it names no pool", f.site.Action.Name)
	if len(t.pools) == 0 {
		t.failWith(m.Hinting("these rules have no pools: declare one, as in `pool HP`"))
	}
	t.failWith(m.Hinting("name one of %s", lang.List(check.NamesOf(t.Rules.Pools), "or")).
		Noting(nowhere, "if most blows go to one pool, say so in the rules with `route %s`: a rule about damage then leaves the others alone", t.pools[0].Name))
}
