package odds

import (
	"math"
	"math/big"
	"slices"

	"hp/rules"
)

// A spread is the totals that a roll can have, with whole weights over one denominator.
type spread struct {
	totals  []int64
	weights []*big.Int
	den     *big.Int
	dice    *rules.Dice
	chances []float64
}

// A curve has the weights of the whole numbers from low on.
type curve struct {
	low     int64
	weights []big.Int
	den     *big.Int
}

// negligible is the chance at which an endless run of explosions, or of rolls inside a rule, is cut off.
const negligible = 1e-18

// explosions returns how many times one die is followed as it explodes, and whether that is as far as can matter.
func explosions(d *rules.Dice) (depth int64, complete bool) {
	if !d.Explodes {
		return 0, true
	}
	depth = int64(math.Ceil(math.Log(negligible/float64(max(d.Count, 1))) / math.Log(1/float64(d.Sides()))))
	if capped := (d.Clamp.High-1)/d.Faces.High + 2; d.Clamp.High < math.MaxInt64 && capped <= min(4*depth, rules.MaxRepeats) {
		return max(capped, 1), true
	}
	return depth, false
}

// effort estimates the work of spreadOf, in the units of the budget, before any of it is done.
func effort(d *rules.Dice) float64 {
	depth, _ := explosions(d)
	values, count := float64(d.Sides()*(depth+1)), float64(d.Count)
	words := 1 + count*math.Log2(float64(d.Sides()))*float64(depth+1+min(d.Rerolled(), 1))/64
	span := values
	if d.Counts {
		span = 2
	}
	operations := count * count * span / 2
	switch tracked := float64(d.Kept() + min(d.DropLow, d.DropHigh)); {
	case d.Kept() < d.Count:
		operations = values * tracked * tracked * (float64(d.Kept())*span/6 + 8) * math.Sqrt(words)
	case !d.Plain():
		operations *= span
	}
	return values*4 + (operations/4+count*span*4)*(1+words/12)
}

func spreadOf(d *rules.Dice) *spread {
	die := oneDie(d)
	var total curve
	if d.Kept() < d.Count {
		total = keeping(d, die)
	} else {
		total = summing(d, scored(d, die))
	}
	s := &spread{den: new(big.Int).Exp(die.den, big.NewInt(d.Count), nil)}
	for i := range total.weights {
		if weight := &total.weights[i]; weight.Sign() > 0 {
			s.add(total.low+int64(i), weight)
		}
	}
	return s
}

func (s *spread) add(total int64, weight *big.Int) {
	s.totals, s.weights, s.chances = append(s.totals, total), append(s.weights, weight), append(s.chances, ratio(weight, s.den))
}

// ratio returns a / b as a float, without the cost of reducing the fraction.
func ratio(a, b *big.Int) float64 {
	if b.IsInt64() && a.IsInt64() {
		return float64(a.Int64()) / float64(b.Int64())
	}
	quotient, _ := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(a), new(big.Float).SetInt(b)).Float64()
	return quotient
}

// compared returns the spread that has one total for all those inside a range, and one for all those outside.
func (s *spread) compared(inside rules.Range) *spread {
	var totals []int64
	var weights []*big.Int
	divisor := new(big.Int).Set(s.den)
	for _, side := range []bool{true, false} {
		if i := slices.IndexFunc(s.totals, func(total int64) bool { return inside.Has(total) == side }); i >= 0 {
			sum := new(big.Int)
			for j, total := range s.totals {
				if inside.Has(total) == side {
					sum.Add(sum, s.weights[j])
				}
			}
			totals, weights = append(totals, s.totals[i]), append(weights, sum)
			divisor.GCD(nil, nil, divisor, sum)
		}
	}
	sides := &spread{den: new(big.Int).Quo(s.den, divisor)}
	for i, weight := range weights {
		sides.add(totals[i], weight.Quo(weight, divisor))
	}
	return sides
}

// oneDie returns the values of a single die once it is rerolled, exploded and clamped.
func oneDie(d *rules.Dice) curve {
	depth, complete := explosions(d)
	sides, top := big.NewInt(d.Sides()), d.Faces.High
	c := curve{low: d.Clamp.Clamp(d.Faces.Low)}
	c.weights = make([]big.Int, d.Clamp.Clamp(top*(depth+1))-c.low+1)
	add := func(value int64, weight *big.Int) {
		to := &c.weights[d.Clamp.Clamp(value)-c.low]
		to.Add(to, weight)
	}
	// The weights of a first face that stands, and of one that is rerolled.
	stands, rerolled, den := int64(1), int64(0), d.Sides()-d.Rerolled()
	if d.RerollOnce {
		stands, rerolled, den = d.Sides()+d.Rerolled(), d.Rerolled(), d.Sides()*d.Sides()
	}
	scale := new(big.Int).Exp(sides, big.NewInt(depth), nil)
	c.den = new(big.Int).Mul(scale, big.NewInt(den))
	weight := new(big.Int)
	for face := d.Faces.Low; face <= top; face++ {
		if weight.SetInt64(stands); d.Reroll.Has(face) {
			weight.SetInt64(rerolled)
		}
		if weight.Mul(weight, scale); face < top || !d.Explodes {
			add(face, weight)
		}
	}
	for round := int64(1); round <= depth; round++ {
		weight.Quo(weight, sides)
		for face := d.Faces.Low; face < top || face == top && round == depth && complete; face++ {
			add(round*top+face, weight)
		}
	}
	return c
}

// scored turns a die's values into what each adds to the total.
func scored(d *rules.Dice, die curve) curve {
	if !d.Counts {
		return die
	}
	scores := curve{weights: make([]big.Int, 2), den: die.den}
	for i := range die.weights {
		to := &scores.weights[d.Score(die.low+int64(i))]
		to.Add(to, &die.weights[i])
	}
	return scores
}

// summing adds the dice up one by one.
func summing(d *rules.Dice, die curve) curve {
	width, size := len(die.weights), int(d.Count)*(len(die.weights)-1)+1
	sums, next := make([]big.Int, size), make([]big.Int, size)
	sums[0].SetInt64(1)
	var window, product big.Int
	for n := 1; n <= int(d.Count); n++ {
		window.SetInt64(0)
		for total := range n*(width-1) + 1 {
			if d.Plain() { // All faces weigh 1, so a sliding window does the multiplying.
				if window.Add(&window, &sums[total]); total >= width {
					window.Sub(&window, &sums[total-width])
				}
				next[total].Set(&window)
				continue
			}
			next[total].SetInt64(0)
			for face := range min(width, total+1) {
				next[total].Add(&next[total], product.Mul(&sums[total-face], &die.weights[face]))
			}
		}
		sums, next = next, sums
	}
	return curve{low: d.Count * die.low, weights: sums}
}

// keeping goes through the values from the end at which fewer dice are dropped,
// and chooses how many dice show each. Once all kept dice have a value, the
// others may show anything that is left.
func keeping(d *rules.Dice, die curve) curve {
	n, kept, skipped := int(d.Count), int(d.Kept()), int(min(d.DropLow, d.DropHigh))
	needed := kept + skipped
	order := make([]int, len(die.weights))
	left := new(big.Int)
	for i := range order {
		if order[i] = i; d.DropHigh <= d.DropLow {
			order[i] = len(order) - 1 - i
		}
		left.Add(left, &die.weights[i])
	}
	lowScore, span := die.low, len(die.weights)-1
	if d.Counts {
		lowScore, span = 0, 1
	}
	// ways[i][sum] counts the ways in which i dice have a value so far. Sums are above the least possible.
	ways := make([][]big.Int, needed+1)
	for i := range ways {
		ways[i] = make([]big.Int, max(0, i-skipped)*span+1)
	}
	ways[0][0].SetInt64(1)
	if needed == 0 {
		ways[0][0].Exp(left, big.NewInt(d.Count), nil)
	}
	var product big.Int
	for _, value := range order {
		weight, score := &die.weights[value], int(d.Score(die.low+int64(value))-lowScore)
		all := new(big.Int).Set(left)
		left.Sub(left, weight)
		for i := needed - 1; i >= 0 && weight.Sign() > 0; i-- {
			for more, factor := range choices(n-i, needed-i, weight, left, all) {
				to, gain := ways[i+more], (max(0, i+more-skipped)-max(0, i-skipped))*score
				for sum := range ways[i] {
					if from := &ways[i][sum]; from.Sign() > 0 && more > 0 {
						to[sum+gain].Add(&to[sum+gain], product.Mul(from, factor))
					}
				}
			}
		}
	}
	return curve{low: int64(kept) * lowScore, weights: ways[needed]}
}

// choices returns, for each count below enough, the ways to give so many of the free dice a value.
// The last is the ways to give it to enough or more, and any of the values that are left to the others.
func choices(free, enough int, weight, left, all *big.Int) []*big.Int {
	factors := []*big.Int{big.NewInt(1)}
	for count := 1; count < enough; count++ {
		next := new(big.Int).Mul(factors[count-1], weight)
		next.Mul(next, big.NewInt(int64(free-count+1)))
		factors = append(factors, next.Quo(next, big.NewInt(int64(count))))
	}
	atLeast := new(big.Int).Exp(all, big.NewInt(int64(free)), nil)
	others := new(big.Int).Exp(left, big.NewInt(int64(free-enough)), nil)
	for _, factor := range slices.Backward(factors) {
		others.Mul(others, left)
		atLeast.Sub(atLeast, new(big.Int).Mul(factor, others))
	}
	return append(factors, atLeast)
}

// facesFor returns faces that give a roll this total, or nil if it finds none.
func facesFor(d *rules.Dice, total int64) (faces []int64) {
	if d.Plain() {
		for left := d.Count - 1; left >= 0; left-- {
			face := d.Faces.Clamp(total - left*d.Faces.Low)
			faces, total = append(faces, face), total-face
		}
		return faces
	}
	var stream rules.Stream
	for range 1_000_000 / max(1, d.Effort()) {
		// Loaded dice find the rare totals, which are the extreme ones.
		loaded, odds := stream.Face(d.Faces), stream.Face(rules.Range{Low: 0, High: 9})
		faces = faces[:0]
		rolled, err := d.Roll(func() int64 {
			if faces = append(faces, stream.Face(d.Faces)); stream.Face(rules.Range{Low: 1, High: 10}) <= odds {
				faces[len(faces)-1] = loaded
			}
			return faces[len(faces)-1]
		}, nil)
		if err == nil && rolled == total {
			return faces
		}
	}
	return nil
}
