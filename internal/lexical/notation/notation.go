// Package notation reads the maths that pupils type, and compares it by value.
//
//	value    = chain { ("," | ";" | "and" | "or") chain }
//	chain    = [ side ] { relation side }
//	side     = group | term { ":" term } | term "to" term
//	group    = ("(" | "[" | "{") term { "," term } (")" | "]" | "}")
//	term     = [ currency ] sum [ unit ]
//	sum      = [ sign ] product { (sign | "∪" | "∩") product }
//	product  = power { [ "*" | "/" | "%" ] power }
//	power    = operand { "!" } [ "^" [ sign ] power ]
//	operand  = number | constant | variable | function power | "(" sum ")" | "|" sum "|"
//
// Signs may be spelt in words. LaTeX and superscripts have been made plain before text gets here.
package notation

import (
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/lexical/unit"
)

// Bounds on the work. What lies past them is not read.
const (
	maxTokens = 600
	maxDepth  = 24
	maxValues = 24
	maxParts  = 40
	maxSteps  = 20000
)

// Kind is a type of value.
type Kind int

// The kinds.
const (
	// Term is a number or an expression, perhaps with a unit.
	Term Kind = iota
	// Equation has two terms and a relation, which may be an inequality.
	Equation
	Interval
	Tuple
	Ratio
	// List has values in no order, unless the question gives them one.
	List
	// Span is "20-24" or "5 to 8", which may be a period, a range or a ratio.
	Span
)

// Value is something that the grammar has read.
type Value struct {
	Kind Kind
	// Start and End are its place in the text, in code points.
	Start, End int

	// label is the variable that it is solved for, as x is in "x = 3" and "x > 3".
	label string
	// A Term has an expression and a unit. If that could be read as variables, as in "4s", algebra is that reading.
	expression, algebra *node
	unit                unit.Unit
	// attached has the letters of such a unit, if no space parts them from the number.
	attached string

	// typed is the value with its capitals, if it has any, and cased lists the names whose case counts.
	typed *Value
	cased []string
	// otherwise is the other reading of a text that ends in a number and "!", which may be a factorial or a cheer.
	otherwise *Value

	parts    []Value
	relation string  // of an Equation: =, ==, ≠, < or ≤
	closed   [2]bool // of an Interval
	either   bool    // a List is joined by "or"
	// working has the shapes of the steps that led to a result.
	working string
}

// Known is a part of a text that the caller has read: a number in words, or else something such as a date,
// which is to be passed over.
type Known struct {
	Start, End int
	Number     float64
	IsNumber   bool
}

// Find returns the values in a text, in order. A word by itself is none. Known must be in order too.
func Find(text string, known ...Known) (values []Value) {
	tokens := lex([]rune(text), known)
	last := len(tokens) - 1
	if last < 1 || tokens[last].text != "!" || tokens[last-1].class != number {
		return find(tokens)
	}
	values, others := find(tokens), find(tokens[:last])
	if slices.ContainsFunc(tokens, token.isProse) {
		values, others = others, values
	}
	if len(values) > 0 && len(others) > 0 {
		values[len(values)-1].otherwise = &others[len(others)-1]
	}
	return values
}

func find(tokens []token) (values []Value) {
	p := parser{tokens: tokens}
	if !slices.ContainsFunc(p.tokens, token.isFormal) {
		return nil
	}
	for p.at < len(p.tokens) && len(values) <= maxValues && p.steps < maxSteps {
		start := p.at
		if v, ok := p.value(); ok {
			v.Start, v.End = p.tokens[start].start, p.tokens[p.at-1].end
			values = append(values, v.settleCase())
		} else {
			p.at = start + 1
		}
	}
	if p.at < len(p.tokens) {
		return nil // some of a text's values would misstate it
	}
	return values
}

// Join makes a list of the values that a text has between its words.
func Join(values ...Value) Value {
	if len(values) == 1 {
		return values[0]
	}
	list := Value{Kind: List}
	for _, v := range values {
		list.cased = append(list.cased, v.cased...)
		if v.Kind == List {
			list.parts, list.either = append(list.parts, v.parts...), list.either || v.either
		} else {
			list.parts = append(list.parts, v)
		}
	}
	return list
}

// Shape is the same for values that are written in the same form, but for the order of sums and products.
func (v Value) Shape() string {
	if v.Kind == Term && v.unit.IsPercent() {
		return v.expression.shape() + "%"
	} else if v.Kind == Term {
		return v.expression.shape()
	}
	var parts []string
	for _, part := range v.parts {
		parts = append(parts, part.Shape())
	}
	if v.Kind == List || v.relation == "=" {
		slices.Sort(parts)
	}
	return v.relation + "[" + strings.Join(parts, " ") + "]"
}

// Variables returns the names in a value, sorted, but for the one that it is solved for.
func (v Value) Variables() (names []string) {
	if v.Kind == Term {
		names = v.expression.appendVariables(nil)
	}
	for _, part := range v.parts {
		names = append(names, part.Variables()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// IsWordy reports whether a value has a word for a variable, as "distance / time" has.
func (v Value) IsWordy() bool { return slices.ContainsFunc(v.Variables(), isWord) }

// IsWorked reports whether a value is the result of working that is shown.
func (v Value) IsWorked() bool { return v.working != "" }

// IsUnevaluated reports whether a value is arithmetic that is left to do, such as "3 × 4".
func (v Value) IsUnevaluated() bool { return v.Kind == Term && v.expression.isArithmetic() }

// SameUnit reports whether two texts are each a unit and nothing else, and if so whether it is the same one.
func SameUnit(a, b string) (same, bothUnits bool) {
	read := func(text string) (unit.Unit, bool) {
		p := parser{tokens: lex([]rune(strings.TrimRight(text, ". \n")), nil)}
		u := p.unit()
		return u, !u.IsBare() && p.at == len(p.tokens)
	}
	x, okX := read(a)
	if !okX {
		return false, false
	}
	y, okY := read(b)
	return okY && unit.Same(1, x, 1, y), okY
}
