// Package rules holds the primitives that hit-point rules are made of, as pure
// values: exact numbers, dice, pool bounds, splits and durations. It knows no
// game and nothing of the language.
package rules

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"regexp"
	"strconv"
	"strings"
)

// The ways in which arithmetic fails.
var (
	ErrOverflow     = errors.New("the number is too large to work with exactly")
	ErrDivideByZero = errors.New("division by zero")
)

// A Number is an exact fraction in lowest terms, with a positive Den. Equal
// numbers are ==. The zero Number is none, the absence of a value, which the
// arithmetic methods must not be given.
type Number struct{ Num, Den int64 }

// Whole returns n as a Number.
func Whole(n int64) Number { return Number{n, 1} }

// IsNone reports whether n is the absence of a value.
func (n Number) IsNone() bool { return n.Den == 0 }

// IsWhole reports whether n has no fractional part.
func (n Number) IsWhole() bool { return n.Den == 1 }

// Add returns n + m.
func (n Number) Add(m Number) (Number, error) { return n.addTimes(m, 1, (*big.Rat).Add) }

// Sub returns n - m.
func (n Number) Sub(m Number) (Number, error) { return n.addTimes(m, -1, (*big.Rat).Sub) }

func (n Number) addTimes(m Number, sign int64, exact func(z, x, y *big.Rat) *big.Rat) (Number, error) {
	if n.small() && m.small() {
		return reduce(n.Num*m.Den+sign*m.Num*n.Den, n.Den*m.Den), nil
	}
	return fromRat(exact(new(big.Rat), n.Rat(), m.Rat()))
}

// Mul returns n * m.
func (n Number) Mul(m Number) (Number, error) {
	if n.small() && m.small() {
		return reduce(n.Num*m.Num, n.Den*m.Den), nil
	}
	return fromRat(new(big.Rat).Mul(n.Rat(), m.Rat()))
}

// Div returns n / m.
func (n Number) Div(m Number) (Number, error) {
	switch {
	case m.Num == 0:
		return Number{}, ErrDivideByZero
	case n.small() && m.small():
		return reduce(n.Num*m.Den, n.Den*m.Num), nil
	}
	return fromRat(new(big.Rat).Quo(n.Rat(), m.Rat()))
}

// Remainder returns what is left of n after whole multiples of m, with the sign of m.
func (n Number) Remainder(m Number) (Number, error) {
	times, err := n.Div(m)
	if err != nil {
		return Number{}, err
	}
	taken, err := m.Mul(Whole(times.Floor()))
	if err != nil {
		return Number{}, err
	}
	return n.Sub(taken)
}

// Cmp returns -1, 0 or 1 as n is less than, equal to or greater than m.
func (n Number) Cmp(m Number) int {
	switch {
	case n.Den == m.Den:
		return cmp.Compare(n.Num, m.Num)
	case n.small() && m.small():
		return cmp.Compare(n.Num*m.Den, m.Num*n.Den)
	}
	return n.Rat().Cmp(m.Rat())
}

// Floor rounds down.
func (n Number) Floor() int64 {
	if n.Den == 1 {
		return n.Num
	}
	if n.Num < 0 {
		return n.Num/n.Den - 1
	}
	return n.Num / n.Den
}

// Ceil rounds up.
func (n Number) Ceil() int64 {
	if n.Den == 1 {
		return n.Num
	}
	return n.Floor() + 1
}

// Nearest rounds to the nearest whole number; halves go up.
func (n Number) Nearest() int64 {
	above := n.Num % n.Den
	if above < 0 {
		above += n.Den
	}
	if above >= n.Den-above {
		return n.Floor() + 1
	}
	return n.Floor()
}

// Float returns the nearest float64, for statistics and charts.
func (n Number) Float() float64 { return float64(n.Num) / float64(n.Den) }

// Rat returns n as a big.Rat.
func (n Number) Rat() *big.Rat { return big.NewRat(n.Num, n.Den) }

// String gives 7, 3.5 or 1/3: a decimal only where a short one is exact.
func (n Number) String() string {
	const places, scale = 6, 1_000_000
	switch {
	case n.IsNone():
		return "none"
	case n.IsWhole():
		return strconv.FormatInt(n.Num, 10)
	case scale%n.Den == 0:
		return strings.TrimRight(n.Rat().FloatString(places), "0")
	}
	return fmt.Sprintf("%d/%d", n.Num, n.Den)
}

var numberText = regexp.MustCompile(`^([+-]?\d{1,40}(?:\.\d{1,40})?)(?:/(\d{1,40}))?$`)

// ParseNumber reads 7, +2, 014, -1.5 or 1/3. Digits are always decimal.
func ParseNumber(text string) (Number, error) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return Whole(n), nil
	}
	parts := numberText.FindStringSubmatch(text)
	if parts == nil {
		if strings.Trim(text, "+-./0123456789") == "" && len(text) > 40 {
			return Number{}, ErrOverflow
		}
		return Number{}, errors.New("this is not a number")
	}
	value, _ := new(big.Rat).SetString(parts[1])
	if parts[2] != "" {
		den, _ := new(big.Rat).SetString(parts[2])
		if den.Sign() == 0 {
			return Number{}, ErrDivideByZero
		}
		value.Quo(value, den)
	}
	return fromRat(value)
}

// small reports whether the sum of two products of n's terms fits in 64 bits.
func (n Number) small() bool { return uint64(n.Num+math.MaxInt32)|uint64(n.Den)<<1 < math.MaxUint32 }

func reduce(num, den int64) Number {
	if den == 1 {
		return Number{num, 1}
	}
	if den < 0 {
		num, den = -num, -den
	}
	divisor, rest := den, max(num, -num)
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	return Number{num / divisor, den / divisor}
}

func fromRat(r *big.Rat) (Number, error) {
	if !r.Num().IsInt64() || !r.Denom().IsInt64() {
		return Number{}, ErrOverflow
	}
	return Number{r.Num().Int64(), r.Denom().Int64()}, nil
}

// AddWhole returns a + b, and whether it fits.
func AddWhole(a, b int64) (int64, bool) {
	sum := a + b
	return sum, (sum > a) == (b > 0)
}

// Portion returns amount * part / total rounded down, for 0 <= part <= total, total > 0 and amount >= 0.
func Portion(amount, part, total int64) int64 {
	high, low := bits.Mul64(uint64(amount), uint64(part))
	portion, _ := bits.Div64(high, low, uint64(total))
	return int64(portion)
}
