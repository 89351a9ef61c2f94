package notation

import (
	"hash/fnv"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"unicode/utf8"
)

var functions = map[string]func(float64) float64{
	"√": math.Sqrt, "∛": math.Cbrt, "abs": math.Abs, "exp": math.Exp, "ln": math.Log, "log": math.Log10,
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "arcsin": math.Asin, "arccos": math.Acos, "arctan": math.Atan,
	"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh,
	"secant":    func(x float64) float64 { return 1 / math.Cos(x) },
	"cosecant":  func(x float64) float64 { return 1 / math.Sin(x) },
	"cotangent": func(x float64) float64 { return 1 / math.Tan(x) },
}

// takesAngle lists the functions whose argument may be in degrees.
var takesAngle = []string{"sin", "cos", "tan", "secant", "cosecant", "cotangent"}

// point gives each variable a value. The same point always gives a name the same one.
type point struct {
	// Each variable lies within about scale of centre, at a place that sample and its name decide.
	sample        int
	centre, scale float64
	signs         signs
	// second chooses the other of two readings of a number or an angle.
	second bool
	// If solved is not empty, that variable has the value solution.
	solved   string
	solution float64
	initials bool // A word stands for its first letter.
}

// signs says which variables are negative at a point.
type signs int

const (
	allPositive signs = iota
	allNegative
	mixed
)

// samplePoints returns the points at which to compare some expressions. Beside points of ordinary size, there are
// points around and beyond each constant, since that is where a root starts to be defined, or a modulus turns.
func samplePoints(expressions ...*node) (points []point) {
	const mostConstants = 6
	var constants []float64
	for _, n := range expressions {
		n.has(func(n *node) bool {
			if n.op == "" && n.value > 0 && isFinite(n.value) && !slices.Contains(constants, n.value) {
				constants = append(constants, n.value)
			}
			return false
		})
	}
	slices.Sort(constants)
	around := func(centre, scale float64) {
		for _, s := range [...]signs{allPositive, allNegative, mixed} {
			points = append(points, point{sample: len(points), centre: centre, scale: scale, signs: s})
		}
	}
	for _, scale := range [...]float64{1, 7, 23, 0.6, 0.1} {
		around(0, scale)
	}
	if len(constants) == 0 {
		return points
	}
	for _, c := range constants[max(0, len(constants)-mostConstants):] {
		around(c, 0.3)
		around(0, 4*c)
	}
	widest := max(constants[len(constants)-1], 1) / min(constants[0], 1)
	for _, scale := range [...]float64{0.5 / widest, 5 * widest, 4 * widest * widest} {
		around(0, scale)
	}
	return points
}

// random returns bits that depend only on a name and the sample.
func (p point) random(name string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(name)) // A hash never fails.
	return rand.NewPCG(hash.Sum64(), uint64(p.sample)).Uint64()
}

func (p point) valueOf(name string) float64 {
	if p.initials {
		_, size := utf8.DecodeRuneInString(name)
		name = name[:size]
	}
	switch name {
	case p.solved:
		return p.solution
	case "e":
		return math.E
	}
	bits := p.random(name)
	value := p.centre + (0.3+float64(bits>>11)/(1<<53))*p.scale
	if p.signs == allNegative || p.signs == mixed && bits&1 == 1 {
		return -value
	}
	return value
}

// estimate is a value in floating point. Its error is a few units in the last place of size, which is larger than
// the value where terms have cancelled.
type estimate struct{ value, size float64 }

// equals compares by ratio, so it tells tiny values apart as well as large ones.
func (e estimate) equals(other estimate) bool {
	const tolerance = 8e-15
	return math.Abs(e.value-other.value) <= tolerance*(e.size+other.size)
}

func (e estimate) isDefined() bool { return isFinite(e.value) && isFinite(e.size) }

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func (n *node) at(p point) float64 { return n.estimate(p).value }

// estimate evaluates an expression. The value is NaN where it is not defined, or is too small for a float64.
func (n *node) estimate(p point) estimate {
	exactly := func(value float64) estimate { return estimate{value, math.Abs(value)} }
	switch {
	case n.op == "π":
		return exactly(math.Pi)
	case n.op == "" && n.name != "":
		return exactly(p.valueOf(n.name))
	case n.op == "":
		return exactly(n.value)
	case n.op == "either" && p.second:
		return n.operands[1].estimate(p)
	}
	e := n.operands[0].estimate(p)
	switch n.op {
	case "either", "±":
		return e
	case "-":
		return estimate{-e.value, e.size}
	case "angle":
		if p.second {
			return estimate{e.value * math.Pi / 180, e.size * math.Pi / 180}
		}
		return e
	case "!":
		return e.through(func(x float64) float64 { return math.Gamma(x + 1) })
	case "call": // Any function will do that is not linear, and differs for each name.
		shift := float64(p.random(n.name)%1000) / 100
		return e.through(func(x float64) float64 { return shift + x*math.Atan(x+shift) })
	}
	if f := functions[n.op]; f != nil {
		return e.through(f)
	}
	for _, operand := range n.operands[1:] {
		e = e.with(n.op, operand.estimate(p))
	}
	return e
}

// through applies a function, and widens the error by the function's slope.
func (e estimate) through(f func(float64) float64) estimate {
	const step = 1e-10
	value := f(e.value)
	moved := math.Abs(f(e.value-math.Copysign(step*e.size, e.value))-value) / step
	return estimate{value, math.Abs(value) + moved}
}

// with applies an operation on two numbers.
func (e estimate) with(op string, other estimate) estimate {
	switch op {
	case "+", "mixed":
		return estimate{e.value + other.value, e.size + other.size}
	case "*":
		return estimate{e.value * other.value, e.size*math.Abs(other.value) + other.size*math.Abs(e.value)}
	case "/":
		value := e.value / other.value
		return estimate{value, (e.size + other.size*math.Abs(value)) / math.Abs(other.value)}
	case "%":
		return estimate{math.Mod(e.value, other.value), e.size}
	case "∪": // A number's bits stand for the members of a set.
		return estimate{value: float64(members(e.value) | members(other.value))}
	case "∩":
		return estimate{value: float64(members(e.value) & members(other.value))}
	}
	power := e.through(func(x float64) float64 { return math.Pow(x, other.value) })
	if e.value != 0 && power.value == 0 {
		return estimate{value: math.NaN()}
	} else if e.value != 0 {
		power.size += math.Abs(power.value*math.Log(math.Abs(e.value))) * other.size
	}
	return power
}

func members(x float64) uint32 {
	if x == math.Trunc(x) {
		return uint32(x)
	}
	return uint32(math.Float64bits(x)>>8 ^ math.Float64bits(x)>>32)
}

// mostBits bounds the size of an exact value, and so the work on it.
const mostBits = 1 << 13

// exact evaluates an expression with no rounding. It returns nil unless the value is rational, defined, and not huge.
func (n *node) exact(p point) *big.Rat {
	switch {
	case n.written != "":
		value, _ := new(big.Rat).SetString(n.written)
		return value
	case n.op == "" && n.name != "" && n.name != "e":
		return new(big.Rat).SetFloat64(float64(float32(p.valueOf(n.name))))
	case n.op == "" && n.name == "" && n.value == math.Trunc(n.value):
		return new(big.Rat).SetFloat64(n.value)
	case len(n.operands) == 0:
		return nil
	}
	result := n.operands[0].exact(p)
	switch {
	case result == nil:
		return nil
	case n.op == "-":
		return result.Neg(result)
	case n.op == "abs":
		return result.Abs(result)
	case n.op == "!" && result.IsInt() && result.Sign() >= 0 && result.Num().BitLen() <= 9:
		return result.SetInt(new(big.Int).MulRange(1, result.Num().Int64()))
	case len(n.operands) == 1:
		return nil
	}
	for _, operand := range n.operands[1:] {
		if result = exactlyWith(n.op, result, operand.exact(p)); result == nil {
			return nil
		}
	}
	return result
}

func exactlyWith(op string, a, b *big.Rat) *big.Rat {
	bits := a.Num().BitLen() + a.Denom().BitLen()
	switch {
	case b == nil || bits > mostBits:
		return nil
	case op == "+" || op == "mixed":
		return a.Add(a, b)
	case op == "*":
		return a.Mul(a, b)
	case op == "/" && b.Sign() != 0:
		return a.Quo(a, b)
	case op != "^" || !b.IsInt() || a.Sign() == 0 || b.Num().BitLen() > 16:
		return nil
	case b.Sign() < 0:
		a, b = a.Inv(a), b.Neg(b)
	}
	if int64(bits)*b.Num().Int64() > mostBits {
		return nil
	}
	return new(big.Rat).SetFrac(new(big.Int).Exp(a.Num(), b.Num(), nil), new(big.Int).Exp(a.Denom(), b.Num(), nil))
}

// equalExactly compares two expressions with no rounding, and reports whether it could.
func equalExactly(a, b *node, p point) (equal, compared bool) {
	x := a.exact(p)
	if x == nil {
		return false, false
	}
	y := b.exact(p)
	return y != nil && x.Cmp(y) == 0, y != nil
}
