package notation

import (
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/lexical/unit"
)

// A letter can be read in more than one way. Pupils type "2X" for "2x", and yet M is not m in "GMm/r^2". The a of "5a"
// may be a variable or amperes. This file settles both from the key and the question, as far as they tell.

// renamed returns a copy of a value in which each variable has the name that rename gives it.
func (v Value) renamed(rename func(string) string) Value {
	var copied func(*node) *node
	copied = func(n *node) *node {
		if n == nil {
			return nil
		}
		other := *n
		other.name, other.operands = rename(n.name), make([]*node, len(n.operands))
		for i, operand := range n.operands {
			other.operands[i] = copied(operand)
		}
		return &other
	}
	v.label, v.expression, v.algebra = rename(v.label), copied(v.expression), copied(v.algebra)
	v.parts = slices.Clone(v.parts)
	for i, part := range v.parts {
		v.parts[i] = part.renamed(rename)
	}
	return v
}

// Letters returns the names in a value as they were typed, with the one that it is solved for.
func (v Value) Letters() (names []string) {
	v.asTyped().renamed(func(name string) string {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
		return name
	})
	return names
}

func (v Value) asTyped() Value {
	if v.typed == nil {
		return v
	}
	return *v.typed
}

// inBothCases returns, in lower case, those of some names that are there with capitals and without.
func inBothCases(names []string) (both []string) {
	for _, name := range names {
		if lower := strings.ToLower(name); lower != name && slices.Contains(names, lower) {
			both = append(both, lower)
		}
	}
	return both
}

// folded returns a value with its names in lower case, but for some whose case counts.
func (v Value) folded(cased []string) Value {
	return v.asTyped().renamed(func(name string) string {
		if lower := strings.ToLower(name); !slices.Contains(cased, lower) {
			return lower
		}
		return name
	})
}

// settleCase folds a value that has just been read, and remembers how it was typed.
func (v Value) settleCase() Value {
	names := v.Letters()
	if !slices.ContainsFunc(names, func(name string) bool { return name != strings.ToLower(name) }) {
		return v
	}
	settled := v.folded(inBothCases(names))
	settled.typed, settled.cased = &v, inBothCases(names)
	return settled
}

// compareByCase lets case count for the letters that the key or its question has in both cases.
func compareByCase(key, answer Value, ordered bool) Agreement {
	if key.cased == nil && answer.cased == nil {
		return compare(key, answer, ordered)
	}
	agreement := compare(key.folded(key.cased), answer.folded(key.cased), ordered)
	switch {
	case slices.ContainsFunc(answer.cased, func(name string) bool { return !slices.Contains(key.cased, name) }):
		return min(agreement, Likely) // A phone may have put a capital at the start.
	case agreement == Different && answer.typed == nil && compare(key.folded(nil), answer, ordered) >= Likely:
		return Incomparable // The pupil may not type capitals at all.
	}
	return agreement
}

// Among returns a key as it reads beside a question that has some letters as variables. If it then is no amount with
// a unit, as "5a" is not after "Simplify 3a + 2a", the second result is true.
func (v Value) Among(letters []string) (key Value, becameAlgebra bool) {
	v.cased = inBothCases(slices.Concat(letters, v.Letters()))
	if v.attached == "" || strings.Trim(v.attached, strings.Join(letters, "")) != "" {
		return v, false
	}
	return v.AsAlgebra(), true
}

// AsAlgebra returns a value with its unit read as variables, if it can be.
func (v Value) AsAlgebra() Value {
	if v.algebra == nil {
		return v
	}
	if v.typed != nil {
		v.typed = new(v.typed.AsAlgebra())
	}
	v.expression, v.algebra, v.unit, v.attached = v.algebra, nil, unit.Unit{}, ""
	return v
}

// Unit returns the unit of a term. If its letters touch the number and could be variables, it returns those too.
func (v Value) Unit() (u unit.Unit, attached string) { return v.unit, v.attached }
