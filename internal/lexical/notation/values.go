package notation

import (
	"math"
	"slices"
)

// value reads a chain, or a list of them.
func (p *parser) value() (Value, bool) {
	first, ok := p.chain()
	if !ok {
		return Value{}, false
	}
	list := Value{Kind: List, parts: []Value{first}}
	for len(list.parts) < maxParts {
		start := p.at
		paused, joint := p.accept(",", ";"), p.accept("and", "or")
		spaced := p.peek(0).class == number && p.peek(-1).class == number
		next, ok := Value{}, false
		if paused+joint != "" || spaced {
			next, ok = p.chain()
		}
		if !ok {
			p.at = start
			break
		}
		list.parts, list.either = append(list.parts, next), list.either || joint == "or"
	}
	if both, ok := list.intersection(); ok {
		return both, true
	}
	v := Join(list.parts...)
	v.either = v.either || list.either
	return v, true
}

// intersection reads "x > 2 and x < 5" as one interval.
func (v Value) intersection() (Value, bool) {
	if v.either || len(v.parts) != 2 {
		return v, false
	}
	a, b := v.parts[0], v.parts[1]
	if a.Kind != Interval || b.Kind != Interval || a.label != b.label && b.label != "" {
		return v, false
	} else if a.parts[0].isInfinite() {
		a, b = b, a
	}
	both := Value{
		Kind:   Interval,
		label:  v.parts[0].label,
		parts:  []Value{a.parts[0], b.parts[1]},
		closed: [2]bool{a.closed[0], b.closed[1]},
	}
	return both, a.parts[1].isInfinite() && b.parts[0].isInfinite()
}

// isInfinite is true of ∞ and -∞, and not of a number that is only too large for a float64.
func (v Value) isInfinite() bool {
	return v.isConstant() && v.expression.has(func(n *node) bool { return n.written == "" && math.IsInf(n.value, 0) })
}

func (v Value) isConstant() bool { return v.Kind == Term && v.expression.isConstant() }

// name returns the variable that a term is, or "".
func (v Value) name() string {
	if v.Kind != Term || v.expression.op != "" {
		return ""
	}
	return v.expression.name
}

var relations = []string{"=", "==", "≠", "<", "≤", ">", "≥"}

// chain reads sides with relations between them. It fails on a word by itself.
func (p *parser) chain() (Value, bool) {
	start := p.at
	var sides []Value
	var between []string
	if relation := p.peek(0).text; slices.Contains(relations[3:], relation) { // "more than 5"
		p.at++
		limit, ok := p.term()
		if !ok || !limit.isConstant() {
			return Value{}, false
		}
		return related([]Value{{expression: variable("?")}, limit}, []string{relation})
	}
	if p.peek(0).class == word && p.peek(1).text == "(" && p.peek(2).class == word && p.peek(3).text == ")" &&
		p.peek(4).text == "=" {
		name := p.peek(0).name + "(" + p.peek(2).name + ")"
		sides, p.at = []Value{{expression: variable(name)}}, p.at+4
	} else if side, ok := p.side(); ok {
		sides = []Value{side}
	} else {
		return Value{}, false
	}
	for len(sides) < maxParts {
		end := p.at
		relation, side, ok := p.accept(relations...), Value{}, false
		if relation != "" {
			p.accept("the")
			side, ok = p.side()
		}
		if !ok {
			p.at = end
			break
		}
		sides, between = append(sides, side), append(between, relation)
	}
	if !slices.ContainsFunc(p.tokens[start:p.at], token.isFormal) || len(sides) == 1 && sides[0].name() != "" {
		return Value{}, false
	}
	if v, ok := related(sides, between); ok {
		return v.bothSigns(), true
	}
	return Value{}, false
}

// bothSigns makes a list of the two values of a term that has ±.
func (v Value) bothSigns() Value {
	if v.Kind != Term || !v.expression.has(func(n *node) bool { return n.op == "±" }) {
		return v
	}
	plus, minus := v, v
	plus.expression, minus.expression = v.expression.withSign("+"), v.expression.withSign("-")
	plus.algebra, minus.algebra = nil, nil
	return Value{Kind: List, parts: []Value{plus, minus}}
}

// related returns what some sides and the relations between them amount to.
func related(sides []Value, between []string) (Value, bool) {
	all := func(allowed ...string) bool {
		return !slices.ContainsFunc(between, func(r string) bool { return !slices.Contains(allowed, r) })
	}
	switch {
	case len(sides) == 1:
		return sides[0], true
	case all("="):
		return equated(sides)
	case slices.ContainsFunc(sides, func(v Value) bool { return v.Kind != Term }):
		return Value{}, false
	case all(">", "≥", "<", "≤") && !slices.ContainsFunc(sides, func(v Value) bool { return !v.isConstant() }) &&
		len(sides) > 2:
		return Value{Kind: List, parts: sides}, true
	case all(">", "≥"):
		slices.Reverse(sides)
		slices.Reverse(between)
		for i, r := range between {
			between[i] = map[string]string{">": "<", "≥": "≤"}[r]
		}
	}
	if interval, ok := bounded(sides, between); ok && all("<", "≤") {
		return interval, true
	}
	return Value{Kind: Equation, parts: sides, relation: between[0]}, len(sides) == 2
}

// equated keeps only the result of working, and the variable that is solved for.
func equated(sides []Value) (Value, bool) {
	first, last := sides[0], sides[len(sides)-1]
	if last.name() != "" && first.name() == "" && len(sides) == 2 {
		first, last = last, first
	}
	if first.name() == "" && len(sides) == 2 && first.Kind == Term && last.Kind == Term &&
		(!first.isConstant() || !last.isConstant()) {
		return Value{Kind: Equation, parts: sides, relation: "="}, true
	}
	last.label = first.name()
	for i, side := range sides[:len(sides)-1] {
		if i > 0 || last.label == "" {
			last.working += side.Shape() + "="
		}
	}
	return last, true
}

// bounded reads a variable between numbers, or on one side of a number. The sides are in rising order.
func bounded(sides []Value, between []string) (Value, bool) {
	at := slices.IndexFunc(sides, func(v Value) bool { return v.name() != "" })
	if at < 0 || at > 1 || len(sides) > at+2 {
		return Value{}, false
	}
	v := Value{Kind: Interval, label: sides[at].name()}
	if v.label == "?" {
		v.label = ""
	}
	v.parts = []Value{{expression: constant(math.Inf(-1))}, {expression: constant(math.Inf(1))}}
	if at == 1 {
		v.parts[0], v.closed[0] = sides[0], between[0] == "≤"
	}
	if at+1 < len(sides) {
		v.parts[1], v.closed[1] = sides[at+1], between[at] == "≤"
	}
	return v, v.parts[0].isConstant() && v.parts[1].isConstant()
}

func (p *parser) side() (Value, bool) {
	start := p.at
	if v, ok := p.group(); ok {
		return v, true
	}
	p.at = start
	if v, ok := p.span(); ok {
		return v, true
	}
	p.at = start
	first, ok := p.term()
	if !ok || !first.isConstant() {
		return first, ok
	}
	parts := []Value{first}
	joint := p.peek(0).text
	for (joint == ":" || joint == "to") && len(parts) < maxParts {
		end := p.at
		next, ok := Value{}, false
		if p.accept(joint) != "" {
			next, ok = p.term()
		}
		if !ok || !next.isConstant() {
			p.at = end
			break
		}
		parts = append(parts, next)
	}
	switch {
	case len(parts) == 1:
		return first, true
	case joint == "to":
		return Value{Kind: Span, parts: parts}, true
	}
	return Value{Kind: Ratio, parts: parts}, true
}

// span reads "1914-1918", which is no subtraction unless something more follows.
func (p *parser) span() (Value, bool) {
	from, dash, to, next := p.peek(0), p.peek(1), p.peek(2), p.peek(3)
	if from.class != number || dash.typed != "-" || to.class != number || next.isFormal() && next.text != "%" ||
		next.touches && next.class == word ||
		from.number.at(point{}) >= to.number.at(point{}) && (!dash.touches || len(from.typed) != 4) {
		return Value{}, false
	}
	p.at += 3
	u := p.unit()
	return Value{Kind: Span, parts: []Value{{expression: from.number, unit: u}, {expression: to.number, unit: u}}}, true
}

// group reads a tuple, an interval or a set. "(2, 7)" is a Tuple until it is compared with an interval.
func (p *parser) group() (Value, bool) {
	opener := p.accept("(", "[", "{", "]")
	var parts []Value
	for opener != "" && len(parts) < maxParts && (parts == nil || p.accept(",", ";") != "") {
		part, ok := p.term()
		if !ok {
			return Value{}, false
		}
		parts = append(parts, part)
	}
	closer := p.accept(")", "]", "}", "[")
	switch {
	case opener == "{" && closer == "}":
		return Join(parts...), true
	case closer == "" || len(parts) < 2 || opener == "{" || closer == "}":
		return Value{}, false
	case opener+closer == "()" || len(parts) > 2:
		return Value{Kind: Tuple, parts: parts}, true
	}
	return Value{Kind: Interval, parts: parts, closed: [2]bool{opener == "[", closer == "]"}}, true
}
