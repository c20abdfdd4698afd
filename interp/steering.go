package interp

import (
	"slices"
	"strings"

	"hp/check"
	"hp/rules"
)

// A steering is a route, split or skip in a rule.
type steering struct {
	*check.Command
	values []valueFn
	fixed  bool // Its values are constants, and are worked out once.

	// What its values have last come to.
	exact   []value
	pools   []*pool
	route   *route
	weights rules.Weights
}

func (c *compiler) steer(command *check.Command) func(*Table) {
	s := &steering{Command: command, values: compileEach(command.Values, c.value), fixed: true}
	for _, x := range command.Values {
		_, known := c.constant(x)
		s.fixed = s.fixed && known
	}
	return s.run
}

func (s *steering) run(t *Table) {
	if !s.fixed || s.exact == nil {
		s.workOut(t)
	}
	for p := range t.call.matchedParts {
		switch p.touched = true; {
		case s.weights != nil:
			p.weights = s.weights
		case s.route != nil:
			p.route = s.route
		default:
			p.skip(s.pools)
		}
	}
	if t.teller != nil {
		t.tell(&Steered{How: string(s.Keyword) + " " + s.spelled()})
	}
}

func (s *steering) workOut(t *Table) {
	exact := make([]value, len(s.values))
	for i, v := range s.values {
		exact[i] = t.present(s.Values[i], v(t))
	}
	if s.Keyword == check.Split {
		var err error
		s.weights, err = rules.AppendWeights(nil, exact)
		t.must(s.Place(), err)
	} else {
		s.pools = compileEach(exact, func(ref value) *pool { return t.pools[indexOf(ref)] })
	}
	if s.Keyword == check.Route {
		t.step(int64(len(t.pools)))
		s.route = newRoute(s.pools)
	}
	s.exact = exact
}

func (s *steering) spelled() string {
	names := compileEach(s.pools, func(p *pool) string { return p.Name })
	switch s.Keyword {
	case check.Route:
		return strings.Join(names, " -> ")
	case check.Skip:
		return strings.Join(names, ", ")
	}
	return strings.Join(compileEach(s.exact, value.String), "/")
}

func (p *part) skip(pools []*pool) {
	for _, skipped := range pools {
		if !slices.Contains(p.skips, skipped) {
			p.skips = append(p.skips, skipped)
		}
	}
}
