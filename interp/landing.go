package interp

import (
	"slices"

	"hp/check"
	"hp/lang"
)

// A way is the pools that a part goes through.
type way struct {
	stops []*pool
	from  *pool // The shield of the first stop at which it enters, if not the outermost.
}

func (t *Table) wayOf(p *part, healing bool) way {
	route := p.route
	switch {
	case p.into != nil && healing:
		return way{stops: p.into.alone}
	case route == nil && healing:
		route = t.backward
	case route == nil:
		route = t.route
	}
	if p.into == nil {
		return way{stops: route}
	}
	for stop := p.into.Pool; stop != nil; stop = stop.Shields {
		if i := slices.Index(route, t.pools[stop.Index]); i >= 0 && stop == p.into.Pool {
			return way{stops: route[i:]}
		} else if i >= 0 {
			return way{route[i:], p.into}
		}
	}
	return way{stops: p.into.alone}
}

func (t *Table) goSameWay(a, b *part, healing bool) bool {
	one, other := t.wayOf(a, healing), t.wayOf(b, healing)
	return one.from == other.from && slices.Equal(one.stops, other.stops) && slices.Equal(a.weights, b.weights) &&
		len(a.skips) == len(b.skips) && !slices.ContainsFunc(a.skips, func(p *pool) bool { return !slices.Contains(b.skips, p) })
}

// land moves the pools, part by part.
func (t *Table) land(f *call) {
	healing := f.site.Action == t.Rules.Heal
	if t.teller != nil {
		t.tell(&Landed{Creature: t.nameOf(f.target), Parts: t.partsOf(f, func(_ int, p *part) bool { return !p.cancelled })})
	}
	for i := range f.parts {
		p := &f.parts[i]
		if p.cancelled || p.landed {
			continue
		}
		amount := p.amount
		for j := i + 1; j < len(f.parts); j++ {
			if later := &f.parts[j]; !later.cancelled && t.goSameWay(p, later, healing) {
				amount, later.landed = t.sum(amount, later.amount), true
			}
		}
		way := t.wayOf(p, healing)
		if len(way.stops) == 0 {
			t.failNowhere(f)
		}
		l := landing{t: t, who: f.target, healing: healing, skips: p.skips}
		if p.weights == nil {
			f.excess = t.sum(f.excess, l.follow(way, 0, amount))
			continue
		}
		var room [8]int64
		for stop, share := range p.weights.Split(amount, room[:0]) {
			f.excess = t.sum(f.excess, l.follow(way, min(stop, len(way.stops)-1), share))
		}
	}
	t.tellConditions()
}

func (t *Table) failNowhere(f *call) {
	m := f.site.Place().Mistake("this %s has nowhere to go: there is no route, and it names no pool", f.site.Action.Name)
	if len(t.pools) == 0 {
		t.failWith(m.Hinting("these rules have no pools: declare one, as in `pool HP`"))
	}
	t.failWith(m.Hinting("name one of %s", lang.List(check.NamesOf(t.Rules.Pools), "or")))
}

// A landing is one part on its way through the pools.
type landing struct {
	t       *Table
	who     int
	healing bool
	skips   []*pool
	from    *pool // Until it comes to this shield, nothing takes any of it.
}

// follow sends an amount along a way from one of its stops, and returns what no pool took.
func (l *landing) follow(w way, first int, amount int64) int64 {
	if l.from = nil; first == 0 {
		l.from = w.from
	}
	for _, stop := range w.stops[first:] {
		if amount == 0 {
			break
		}
		amount = l.reach(stop, amount, false)
	}
	return amount
}

// reach offers an amount to a pool's shields and then to the pool, and returns what is left.
func (l *landing) reach(p *pool, amount int64, skipped bool) int64 {
	t := l.t
	if skipped = skipped || slices.Contains(l.skips, p); l.from == p {
		l.from = nil
	}
	if !l.healing {
		for _, shield := range p.shields {
			t.step(1)
			amount = l.reach(shield, amount, skipped)
		}
	}
	if skipped || l.from != nil || amount == 0 {
		return amount
	}
	n, bounds := t.get(l.who, p.value).Num, t.bounds(l.who, p)
	var err error
	if p.Fills == l.healing {
		n, amount, err = bounds.Lower(n, amount)
	} else {
		n, amount, err = bounds.Raise(n, amount)
	}
	if err != nil {
		t.must(nowhere, err)
	}
	t.setPool(l.who, p, n)
	return amount
}
