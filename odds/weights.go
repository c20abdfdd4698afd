package odds

import "math/big"

// Weights are whole numbers over shared denominators, since reducing a fraction at each addition costs far more than the adding.

// A denominator is that of all the paths that roll the same spreads from one pile of states.
type denominator struct {
	value    *big.Int
	products map[*spread]*denominator
	scales   []scale

	latest        *spread // Saves the look-up in products.
	latestProduct *denominator
}

// A scale is what a weight over some denominator is multiplied by to go into a purse, until that grows.
type scale struct {
	purse   *purse
	growths int
	factor  *big.Int // Nil for 1.
}

func (d *denominator) times(s *spread) *denominator {
	if d.latest != s {
		if d.products == nil {
			d.products = map[*spread]*denominator{}
		}
		if d.latest, d.latestProduct = s, d.products[s]; d.latestProduct == nil {
			d.latestProduct = &denominator{value: new(big.Int).Mul(d.value, s.den)}
			d.products[s] = d.latestProduct
		}
	}
	return d.latestProduct
}

// A purse is weights that have one denominator, which grows as others are added to them.
type purse struct {
	den     *big.Int
	weights []*big.Int
	growths int
	scratch big.Int
}

// add adds weight/den to one of the purse's weights, and returns the work that took.
func (p *purse) add(to, weight *big.Int, den *denominator) (work int) {
	var s *scale
	for i := range den.scales {
		if den.scales[i].purse == p {
			s = &den.scales[i]
		}
	}
	if s == nil {
		const most = 8
		den.scales = append(den.scales[max(0, len(den.scales)-most):], scale{purse: p, growths: -1})
		s = &den.scales[len(den.scales)-1]
	}
	if s.growths != p.growths {
		work = p.admit(den.value)
		if s.factor, s.growths = new(big.Int).Quo(p.den, den.value), p.growths; s.factor.BitLen() == 1 {
			s.factor = nil
		}
	}
	if s.factor != nil {
		weight, work = p.scratch.Mul(weight, s.factor), work+len(weight.Bits())*len(s.factor.Bits())/32
	}
	to.Add(to, weight)
	return work + len(weight.Bits())/12
}

// admit grows the denominator until it is a multiple of another.
func (p *purse) admit(den *big.Int) (work int) {
	if p.den == nil {
		p.den = den
	}
	words := len(p.den.Bits())
	growth := new(big.Int).GCD(nil, nil, p.den, den)
	if growth.Quo(den, growth); growth.BitLen() == 1 {
		return 8 + words
	}
	for _, weight := range p.weights {
		weight.Mul(weight, growth)
	}
	p.den = new(big.Int).Mul(p.den, growth)
	p.growths++
	return 8 + words + len(p.weights)*(1+words*len(growth.Bits())/24)
}

func (p *purse) total() *big.Int {
	sum := new(big.Int)
	for _, weight := range p.weights {
		sum.Add(sum, weight)
	}
	return sum
}
