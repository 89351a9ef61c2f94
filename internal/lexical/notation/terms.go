package notation

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/paraphrased/paraphrased/internal/lexical/unit"
)

// parser reads by recursive descent. A method that fails leaves its place for the caller to restore.
type parser struct {
	tokens           []token
	at, depth, steps int
	inBars, inAngle  bool
}

func (p *parser) peek(ahead int) token {
	if p.at+ahead < 0 || p.at+ahead >= len(p.tokens) {
		return token{class: prose}
	}
	return p.tokens[p.at+ahead]
}

// accept returns the next token's text and moves past it, if it is one of some. Otherwise it returns "".
func (p *parser) accept(texts ...string) string {
	text := p.peek(0).text
	if !slices.Contains(texts, text) {
		return ""
	}
	p.at++
	return text
}

// after reads one of some signs and what follows it, or else nothing.
func (p *parser) after(read func() *node, signs ...string) (sign string, n *node) {
	start := p.at
	if sign = p.accept(signs...); sign != "" {
		p.accept("the")
		n = read()
	}
	if n == nil {
		p.at = start
	}
	return sign, n
}

// term reads an expression, with a unit if it is a number that has one.
func (p *parser) term() (Value, bool) {
	start := p.at
	if money, ok := unit.Named(p.accept("$", "€", "£")); ok {
		amount := p.sum(false)
		return Value{expression: amount, unit: money}, amount != nil
	}
	algebra := p.sum(false)
	if algebra == nil {
		return Value{}, false
	}
	end := p.at
	p.at = start
	if amount := p.sum(true); amount != nil {
		if u := p.unit(); u.Given() && p.at >= end {
			v := Value{expression: amount, unit: u}
			if p.at == end {
				v.algebra = algebra
				if last := p.peek(-1); last.class == word && last.touches && p.peek(-2).class == number {
					v.attached = last.typed
				}
			}
			return v, true
		}
	}
	p.at = end
	return Value{expression: algebra}, true
}

func (p *parser) unit() unit.Unit {
	var words []unit.Word
	for _, t := range p.tokens[p.at:min(len(p.tokens), p.at+unit.Longest)] {
		words = append(words, unit.Word{Text: t.typed, Touches: t.touches})
	}
	u, length := unit.Read(words)
	p.at += length
	return u
}

// sum reads no variable if numeric is set.
func (p *parser) sum(numeric bool) *node {
	product := func() *node { return p.product(numeric) }
	signed := func(sign string, n *node) *node {
		if sign == "" || sign == "+" || n == nil {
			return n
		}
		return apply(sign, n)
	}
	n := signed(p.accept("+", "-", "±"), product())
	for n != nil {
		sign, next := p.after(func() *node { return signed(p.accept("-"), product()) }, "+", "-", "±")
		if next != nil {
			n = apply("+", n, signed(sign, next))
			continue
		}
		ofSets := p.peek(0).typed
		if ofSets != "∪" && ofSets != "∩" || n.isConstant() || p.peek(1).class != word && p.peek(1).text != "(" {
			break
		}
		if _, next = p.after(product, p.peek(0).text); next == nil {
			break
		}
		n = apply(ofSets, n, next)
	}
	return n
}

func (p *parser) product(numeric bool) *node {
	n := p.power(numeric)
	for n != nil {
		start := p.at
		op, next := p.after(func() *node { return p.signedPower(numeric) }, "*", "/", "%")
		if op == "%" && n.isConstant() && (next == nil || p.tokens[start+1].class != number) {
			p.at, next = start, nil // a percentage
		} else if op == "" && p.adjoins() {
			op, next = "*", p.power(numeric)
		}
		if next == nil {
			p.at = start
			break
		}
		n = apply(op, n, next)
	}
	return n
}

// adjoins reports whether the next token multiplies the one before, with no sign between them.
func (p *parser) adjoins() bool {
	before, t := p.peek(-1), p.peek(0)
	afterWord := before.class == word && len(before.text) > 3
	switch {
	case t.text == "(":
		return t.touches && !afterWord || before.text == ")"
	case t.class == number:
		return t.touches && before.text == "!"
	case t.text == "|":
		return t.touches && !p.inBars && before.class == number
	case t.text == "π" || functions[t.text] != nil:
		return !afterWord
	}
	isLetter := len([]rune(t.text)) == 1 && t.text != "a" && t.text != "i"
	return t.class == word &&
		(t.touches || isLetter && (before.class != word || len([]rune(before.text)) == 1) ||
			before.text == "π" && len(t.text) <= 2)
}

func (p *parser) signedPower(numeric bool) *node {
	negative := p.accept("-") != ""
	n := p.power(numeric)
	if n != nil && negative {
		return apply("-", n)
	}
	return n
}

// signedOperand reads the exponent of a function's name, such as the -1 of "sin^-1 x".
func (p *parser) signedOperand() *node {
	if sign, n := p.after(func() *node { return p.operand(true) }, "-"); n != nil {
		return apply(sign, n)
	}
	return p.operand(true)
}

func (p *parser) power(numeric bool) *node {
	p.depth, p.steps = p.depth+1, p.steps+1
	defer func() { p.depth-- }()
	if p.depth > maxDepth || p.steps > maxSteps {
		p.steps = maxSteps
		return nil
	}
	letters := p.peek(0).class == word && functions[p.peek(0).text] == nil
	n := p.operand(numeric)
	if n == nil {
		return nil
	}
	letters = letters && n.op == "*"
	if p.accept("!") != "" {
		n, letters = apply("!", n), false
	}
	if p.inAngle && p.accept("°", "º", "degrees", "deg") != "" {
		n, letters = apply("*", n, apply("/", &node{op: "π"}, constant(180))), false
	}
	_, exponent := p.after(func() *node { return p.signedPower(numeric) }, "^")
	if exponent == nil {
		exponent = map[string]*node{"²": constant(2), "³": constant(3)}[p.accept("²", "³")]
	}
	if last := len(n.operands) - 1; exponent != nil && letters && last > 0 { // in mc^2 only c is squared
		n.operands[last] = apply("^", n.operands[last], exponent)
	} else if exponent != nil {
		n = apply("^", n, exponent)
	}
	return n
}

func (p *parser) operand(numeric bool) *node {
	t := p.peek(0)
	p.at++
	switch {
	case t.class == number:
		return t.number
	case t.text == "π":
		return &node{op: "π"}
	case t.text == "∞":
		return constant(math.Inf(1))
	case functions[t.text] != nil:
		return p.call(t.text, numeric)
	case t.text == "(" || t.text == "[":
		return p.closedBy(map[string]string{"(": ")", "[": "]"}[t.text], numeric)
	case t.text == "|" && !p.inBars:
		p.inBars = true
		defer func() { p.inBars = false }()
		if n := p.closedBy("|", numeric); n != nil {
			return apply("abs", n)
		}
	case t.text == "divide" || t.text == "multiply":
		p.accept("the")
		if first := p.power(numeric); first != nil {
			if _, second := p.after(func() *node { return p.power(numeric) }, "by"); second != nil {
				return apply(map[string]string{"divide": "/", "multiply": "*"}[t.text], first, second)
			}
		}
	case t.class == word && !numeric && p.isCalled(t):
		if argument := p.operand(numeric); argument != nil {
			return &node{op: "call", name: t.name, operands: []*node{argument}}
		}
	case t.class == word && !numeric:
		return variables(t.name)
	}
	return nil
}

// isCalled reports whether the letter that was just read names a function, as in "f(x + 1)" and "g(x)", and is not a
// factor, as in "h(a + b)".
func (p *parser) isCalled(letter token) bool {
	if p.peek(0).text != "(" || !p.peek(0).touches || isWord(letter.name) {
		return false
	}
	simple := p.peek(2).text == ")" || p.peek(2).text == "("
	return letter.name == "f" || strings.Contains(letter.name, "'") || simple && (letter.name == "g" || letter.name == "h")
}

// base reads that of a logarithm, as in "log_2 8" and "log2(8)". It returns nil if none is written.
func (p *parser) base() *node {
	t, next := p.peek(0), p.peek(1)
	switch {
	case t.text == "_" && strings.Trim(t.name, "0123456789") == "":
		p.at++
		return literal(t.name)
	case t.text == "_":
		p.at++
		return variable(t.name)
	case t.class == number && t.touches &&
		(next.text == "(" || !next.touches && (next.class == number || next.class == word && !isWord(next.name))):
		p.at++
		return t.number
	}
	return nil
}

func (p *parser) closedBy(closer string, numeric bool) *node {
	if n := p.sum(numeric); p.accept(closer) != "" {
		return n
	}
	return nil
}

// call reads the rest of "sqrt(2)", "sin 2x" and "sin^2 x". A root takes only the next operand.
func (p *parser) call(function string, numeric bool) *node {
	var base *node
	if function == "log" {
		base = p.base()
	}
	defer func(outer bool) { p.inAngle = outer }(p.inAngle)
	p.inAngle = slices.Contains(takesAngle, function)
	_, exponent := p.after(func() *node { return p.signedOperand() }, "^")
	if exponent != nil && exponent.at(point{}) == -1 && functions["arc"+function] != nil {
		function, exponent, p.inAngle = "arc"+function, nil, false
	}
	if p.accept("²") != "" {
		exponent = constant(2)
	}
	var argument *node
	if p.peek(0).text == "(" {
		argument = p.operand(numeric)
	} else if argument = p.power(numeric); argument != nil && function != "√" && p.peek(0).class == word &&
		p.peek(0).touches {
		if next := p.power(numeric); next != nil {
			argument = apply("*", argument, next)
		} else {
			argument = nil
		}
	}
	if argument == nil || exponent != nil && !(exponent.at(point{}) > 0) {
		return nil
	}
	if p.inAngle && argument.isConstant() && !argument.has(func(n *node) bool { return n.op == "π" }) {
		argument = apply("angle", argument)
	}
	n := apply(function, argument)
	if strings.HasPrefix(function, "arc") && argument.isConstant() { // The result is an angle.
		n = apply("/", n, apply("angle", constant(1)))
	} else if base != nil {
		n = apply("/", n, apply(function, base))
	}
	if exponent != nil {
		return apply("^", n, exponent)
	}
	return n
}

// mostLetters is the length up to which a word is read as a product of variables.
const mostLetters = 3

// variables reads a few letters as their product, and a longer word as one name, in the singular and in lower case.
func variables(name string) *node {
	stem, _, _ := strings.Cut(name, "'")
	letters := []rune(stem)
	if len(letters) > mostLetters || slices.ContainsFunc(letters, unicode.IsDigit) {
		return variable(strings.TrimSuffix(strings.ToLower(name), "s"))
	}
	last := len(letters) - 1
	n := variable(string(letters[last]) + name[len(stem):])
	for _, letter := range slices.Backward(letters[:last]) {
		n = apply("*", variable(string(letter)), n)
	}
	return n
}
