package notation

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// node is a number, a variable, or an operation on other nodes.
type node struct {
	op, name string
	operands []*node
	value    float64
	// A decimal has so many significant digits, and its last is worth step.
	digits int
	step   float64
}

func constant(value float64) *node { return &node{value: value} }

func variable(name string) *node { return &node{name: name} }

// apply flattens sums and products, so that their order and brackets do not affect a shape.
func apply(op string, operands ...*node) *node {
	n := &node{op: op}
	for _, operand := range operands {
		if operand.op == op && (op == "+" || op == "*") {
			n.operands = append(n.operands, operand.operands...)
		} else {
			n.operands = append(n.operands, operand)
		}
	}
	return n
}

var functions = map[string]func(float64) float64{
	"√": math.Sqrt, "∛": math.Cbrt, "abs": math.Abs, "exp": math.Exp, "ln": math.Log, "log": math.Log10,
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "arcsin": math.Asin, "arccos": math.Acos, "arctan": math.Atan,
}

func isWord(name string) bool { return utf8.RuneCountInString(name) > 1 }

// point gives each variable a value. The same sample always gives a name the same one.
type point struct {
	sample int
	// second chooses the other of two readings of a number.
	second bool
	// If solved is not empty, that variable has the value solution.
	solved   string
	solution float64
	initials bool // a word stands for its first letter
}

// samples is how many points two expressions are compared at. The first half are positive, as
// roots and logarithms need. The rest tell x from |x|.
const samples = 12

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
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(name)) // a hash never fails
	bits := rand.NewPCG(hash.Sum64(), uint64(p.sample)).Uint64()
	value := (0.3 + float64(bits>>11)/(1<<53)) * []float64{1, 7, 23}[p.sample%3]
	if p.sample >= samples/2 && (bits&1 == 1 || p.sample == samples-1) {
		return -value
	}
	return value
}

func (n *node) at(p point) float64 {
	operand := func(i int) float64 { return n.operands[i].at(p) }
	switch n.op {
	case "":
		if n.name != "" {
			return p.valueOf(n.name)
		}
		return n.value
	case "π":
		return math.Pi
	case "+", "mixed":
		sum := 0.0
		for i := range n.operands {
			sum += operand(i)
		}
		return sum
	case "*":
		product := 1.0
		for i := range n.operands {
			product *= operand(i)
		}
		return product
	case "-":
		return -operand(0)
	case "±":
		return operand(0)
	case "/":
		return operand(0) / operand(1)
	case "%":
		return math.Mod(operand(0), operand(1))
	case "^":
		return math.Pow(operand(0), operand(1))
	case "either":
		return operand(map[bool]int{true: 1}[p.second])
	}
	return functions[n.op](operand(0))
}

func (n *node) has(test func(*node) bool) bool {
	return test(n) || slices.ContainsFunc(n.operands, func(operand *node) bool { return operand.has(test) })
}

func (n *node) isConstant() bool {
	return !n.has(func(n *node) bool { return n.name != "" && n.name != "e" })
}

// withSign returns an expression with "+" or "-" for each ±.
func (n *node) withSign(sign string) *node {
	copied := *n
	copied.operands = nil
	for _, operand := range n.operands {
		copied.operands = append(copied.operands, operand.withSign(sign))
	}
	if n.op == "±" && sign == "+" {
		return copied.operands[0]
	} else if n.op == "±" {
		copied.op = "-"
	}
	return &copied
}

// isArithmetic reports whether plain numbers are added or multiplied, other than in scientific notation.
func (n *node) isArithmetic() bool {
	return (n.op == "+" || n.op == "*") && !n.isScientific() &&
		!n.has(func(n *node) bool { return n.name != "" || n.op == "π" || functions[n.op] != nil || n.op == "^" })
}

func (n *node) isScientific() bool {
	if n.op != "*" || len(n.operands) != 2 || n.operands[0].op != "" || !n.isConstant() {
		return false
	}
	power := n.operands[1]
	return power.op == "^" && power.operands[0].op == "" && power.operands[0].value == 10
}

// precision returns a decimal's significant digits, and what its last is worth. It returns 0 for anything else.
func (n *node) precision() (digits int, step float64) {
	switch {
	case n.op == "-":
		return n.operands[0].precision()
	case n.isScientific():
		return n.operands[0].digits, n.operands[0].step * n.operands[1].at(point{})
	}
	return n.digits, n.step
}

func (n *node) appendVariables(names []string) []string {
	if n.name != "" && n.name != "e" {
		return append(names, n.name)
	}
	for _, operand := range n.operands {
		names = operand.appendVariables(names)
	}
	return names
}

func (n *node) shape() string {
	if n.op == "" && n.name == "" || n.op == "either" {
		return strconv.FormatFloat(n.at(point{}), 'g', 12, 64)
	}
	var operands []string
	for _, operand := range n.operands {
		operands = append(operands, operand.shape())
	}
	if n.op == "+" || n.op == "*" {
		slices.Sort(operands)
	}
	return n.name + n.op + "(" + strings.Join(operands, " ") + ")"
}
