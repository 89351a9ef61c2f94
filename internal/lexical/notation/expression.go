package notation

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// node is a number, a variable, or an operation on other nodes.
type node struct {
	// name is a variable's, or with the op "call" that of a function which is not known, such as f.
	op, name string
	operands []*node
	value    float64
	// written has the digits of a number that was typed, which may be more than value can hold.
	written string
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

// isWord reports whether a variable's name is more than one letter, with any primes.
func isWord(name string) bool {
	return utf8.RuneCountInString(name) > 1 && !strings.Contains(name, "'")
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

// isArithmetic reports whether plain numbers are still to be added, multiplied or divided. Scientific notation is a
// result, and so is a fraction of whole numbers that does not come out whole.
func (n *node) isArithmetic() bool {
	if n.has(func(n *node) bool { return n.name != "" || n.op == "π" || functions[n.op] != nil || n.op == "^" }) {
		return false
	}
	isWhole := func(n *node) bool { return n.at(point{}) == math.Round(n.at(point{})) }
	return n.op == "+" || n.op == "*" || n.op == "/" && (isWhole(n) || !isWhole(n.operands[0]) || !isWhole(n.operands[1]))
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
		names = append(names, n.name)
	}
	for _, operand := range n.operands {
		names = operand.appendVariables(names)
	}
	return names
}

func (n *node) shape() string {
	const floatDigits = 15
	if len(n.written) > floatDigits {
		return n.written
	} else if n.op == "" && n.name == "" || n.op == "either" {
		return strconv.FormatFloat(n.at(point{}), 'g', floatDigits, 64)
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
