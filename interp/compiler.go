package interp

import "hp/check"

// A compiler turns one routine, formula or play into closures.
type compiler struct {
	t *Table
	*readings
	vars  map[*check.Variable]*variable
	all   []*variable
	nodes int
	// touched, in a play, hears of each use of a variable.
	touched func(*variable)
}

func (t *Table) compiler() *compiler { return t.readings.compiler() }

func (c *compiler) variable(checked *check.Variable) *variable {
	v := c.vars[checked]
	if v == nil {
		if c.vars == nil {
			c.vars = map[*check.Variable]*variable{}
		}
		v = &c.temporaries(1)[0]
		c.vars[checked] = v
	}
	if c.touched != nil {
		c.touched(v)
	}
	return v
}

func (c *compiler) temporaries(n int) []variable {
	vars := make([]variable, n)
	for i := range vars {
		c.all = append(c.all, &vars[i])
	}
	return vars
}

// cost returns the steps that the code compiled since a count of nodes is worth.
// A long expression costs more than one, so that the step limit bounds time.
func (c *compiler) cost(since int) int64 { return 1 + int64(c.nodes-since)/nodesPerStep }

const nodesPerStep = 8
