package rules

// An Operator is a piece of arithmetic, named as a script writes it.
type Operator string

// The operators. Those from Abs on take one operand; the others take two.
const (
	Add       Operator = "+"
	Subtract  Operator = "-"
	Multiply  Operator = "*"
	Divide    Operator = "/"
	Remainder Operator = "remainder"
	Min       Operator = "min"
	Max       Operator = "max"
	Abs       Operator = "abs"
	Floor     Operator = "floor"
	Ceil      Operator = "ceil"
	Nearest   Operator = "nearest"
)

// Functions are the operators that are written as calls.
var Functions = []Operator{Min, Max, Remainder, Abs, Floor, Ceil, Nearest}

// Unary reports whether op takes one operand.
func (op Operator) Unary() bool { return op == Abs || op == Floor || op == Ceil || op == Nearest }

// Func returns the function that does op. That of a unary operator ignores b.
func (op Operator) Func() func(a, b Number) (Number, error) {
	switch op {
	case Add:
		return Number.Add
	case Subtract:
		return Number.Sub
	case Multiply:
		return Number.Mul
	case Divide:
		return Number.Div
	case Remainder:
		return Number.Remainder
	case Min:
		return func(a, b Number) (Number, error) { return pick(b.Cmp(a) < 0, b, a), nil }
	case Max:
		return func(a, b Number) (Number, error) { return pick(b.Cmp(a) > 0, b, a), nil }
	case Floor:
		return func(a, _ Number) (Number, error) { return Whole(a.Floor()), nil }
	case Ceil:
		return func(a, _ Number) (Number, error) { return Whole(a.Ceil()), nil }
	case Nearest:
		return func(a, _ Number) (Number, error) { return Whole(a.Nearest()), nil }
	default:
		return func(a, _ Number) (Number, error) { return a.Mul(Whole(pick[int64](a.Num < 0, -1, 1))) }
	}
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
