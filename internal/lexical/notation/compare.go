package notation

import (
	"slices"
	"strings"
)

// Agreement is how an answer stands to a key.
type Agreement int

// The agreements, from the worst to the best. A value with several parts has that of its worst part.
const (
	Different Agreement = iota
	// Incomparable values may be about different things.
	Incomparable
	// Among is the key beside other values.
	Among
	// Part is some of the values that the key lists, and no others.
	Part
	// Unsolved is an equation that holds with the key, but is not solved for its variable.
	Unsolved
	// TooFewDigits is a decimal that is right as far as it goes.
	TooFewDigits
	// Rounded is two decimals, one of which is the other with fewer digits.
	Rounded
	// Likely is the same if words stand for the key's letters, or if other working may lead to its result.
	Likely
	// NoUnit is the key's number without its unit.
	NoUnit
	// Approximate is a decimal of three digits or more, for an exact value.
	Approximate
	Same
)

// Compare sets an answer against a key. Ordered makes the order of a list count.
func Compare(key, answer Value, ordered bool) Agreement {
	agreement := compareByCase(key, answer, ordered)
	if agreement < Likely && answer.otherwise != nil && compareByCase(key, *answer.otherwise, ordered) >= Likely {
		return Likely
	}
	return agreement
}

func compare(key, answer Value, ordered bool) Agreement {
	if answer.Kind == List && key.Kind != List && (key.Kind != Tuple || answer.showsWorking()) {
		return compareResult(key, answer)
	}
	switch key.Kind {
	case Term:
		return compareWithTerm(key, answer)
	case Equation:
		return compareEquations(key, answer)
	case Interval:
		return compareIntervals(key, answer)
	case Tuple:
		return compareTuples(key, answer)
	case List:
		return compareLists(key, answer, ordered)
	default:
		return compareRatios(key, answer)
	}
}

func (v Value) isStep() bool { return v.IsWorked() || v.Kind == Equation || v.IsUnevaluated() }

func (v Value) showsWorking() bool { return !v.either && slices.ContainsFunc(v.parts, Value.isStep) }

// compareResult goes by the last step of working, or by the value that has the key's label.
func compareResult(key, answer Value) Agreement {
	var agreements []Agreement
	for _, part := range answer.parts {
		if key.label == "" || part.label == "" || part.label == key.label {
			agreements = append(agreements, compare(key, part, false))
		}
	}
	if len(agreements) == 0 {
		return Incomparable
	}
	last := len(agreements) - 1
	earlier := Value{parts: answer.parts[:len(answer.parts)-1], either: answer.either}
	switch {
	case slices.Min(agreements) >= NoUnit || earlier.showsWorking() && agreements[last] >= NoUnit:
		return max(agreements[last], agreements[0])
	case slices.Max(agreements) >= Likely:
		return Among
	case earlier.showsWorking():
		return agreements[last]
	}
	return slices.Max(agreements)
}

func compareWithTerm(key, answer Value) Agreement {
	otherLabel := labelsDiffer(key.label, answer.label)
	switch {
	case otherLabel && strings.Count(key.label, "'") != strings.Count(answer.label, "'"):
		return Different
	case answer.Kind == Equation && answer.relation == "=" && compareTerms(answer.parts[0], answer.parts[1]) == Same:
		return compareTerms(key, answer.parts[1]) // an identity is working
	case answer.Kind == Equation && answer.relation == "=" && key.label == "":
		return Incomparable
	case answer.Kind == Equation && answer.relation == "=", answer.Kind == Term && otherLabel && !key.isConstant():
		return compareUnsolved(key, answer)
	case answer.Kind == Span || answer.Kind == Ratio:
		return Incomparable
	case answer.Kind != Term:
		return Different
	}
	agreement := compareTerms(key, answer)
	if otherLabel {
		return min(agreement, Incomparable)
	}
	spellsAPrime := answer.label != "" && strings.Contains(key.label, "'") && !strings.Contains(answer.label, "'")
	if spellsAPrime || key.IsWorked() && key.working != answer.working {
		return min(agreement, Likely)
	}
	return agreement
}

// labelsDiffer reports whether two values are solved for different things. A word may stand for any letter, and
// f(x) for y.
func labelsDiffer(a, b string) bool {
	isSpelt := func(label string) bool { return isWord(label) && !strings.ContainsAny(label, "(0123456789") }
	isCall := func(label string) bool { return strings.Contains(label, "(") }
	return a != "" && b != "" && a != b && !isSpelt(a) && !isSpelt(b) &&
		(isCall(a) == isCall(b) || strings.Count(a, "'") != strings.Count(b, "'"))
}

// asEquation turns "x = 3" back into one.
func (v Value) asEquation() Value {
	if v.Kind != Term || v.label == "" {
		return v
	}
	return Value{Kind: Equation, relation: "=", parts: []Value{{expression: variable(v.label)}, v}}
}

// compareUnsolved is for a value that is solved for a variable, and an equation that is not solved for that one.
func compareUnsolved(solved, other Value) Agreement {
	other = other.asEquation()
	holds, tested := agreeAtSamples(other.parts[0].algebraic(), other.parts[1].algebraic(), func(p point) point {
		p.solved, p.solution = solved.label, solved.expression.at(p)
		return p
	})
	switch {
	case holds:
		return Unsolved
	case tested && slices.Equal(solved.asEquation().Variables(), other.Variables()):
		return Different
	}
	return Incomparable
}

func compareEquations(key, answer Value) Agreement {
	solved := answer
	if answer = answer.asEquation(); answer.Kind != Equation {
		return Incomparable
	}
	factor, proportional := commonFactor(key, answer)
	switch inequality := key.relation == "<" || key.relation == "≤"; {
	case !slices.Equal(key.Variables(), answer.Variables()):
		return Incomparable
	case key.Variables() == nil && key.relation != answer.relation:
		return Different
	case key.Variables() == nil: // An example is "3 < 5".
		return min(compareInOrder(key.parts, answer.parts), Same)
	case proportional && key.relation == answer.relation && (factor > 0 || !inequality):
		return Same
	case solved.Kind == Term && key.relation == "=":
		return compareUnsolved(solved, key)
	}
	return Different
}

func compareIntervals(key, answer Value) Agreement {
	switch {
	case answer.Kind == Tuple && len(answer.parts) == 2:
		answer.Kind = Interval
	case answer.Kind == Span && len(answer.parts) == 2:
		return min(compareInOrder(key.parts, answer.parts), Incomparable)
	case answer.Kind == Term && key.label != "":
		return Different
	case answer.Kind != Interval:
		return Incomparable
	}
	for i := range key.closed {
		if key.closed[i] != answer.closed[i] && !key.parts[i].isInfinite() {
			return Different
		}
	}
	agreement := compareInOrder(key.parts, answer.parts)
	if key.label != "" && answer.label != "" && key.label != answer.label {
		return min(agreement, Incomparable)
	}
	return agreement
}

func compareTuples(key, answer Value) Agreement {
	switch answer.Kind {
	case Interval:
		return compareIntervals(answer, key)
	case Tuple, List:
		return compareInOrder(key.parts, answer.byLabel())
	default:
		return Incomparable
	}
}

// byLabel puts "y = 3, x = 7" in the order of coordinates.
func (v Value) byLabel() []Value {
	return slices.SortedStableFunc(slices.Values(v.parts), func(a, b Value) int { return strings.Compare(a.label, b.label) })
}

func compareInOrder(key, answer []Value) Agreement {
	if len(key) != len(answer) {
		return Different
	}
	worst := Same
	for i := range key {
		worst = min(worst, compare(key[i], answer[i], false))
		if len(answer[i].attached) == 1 && !key[i].unit.Given() {
			worst = min(worst, Likely) // The letter may be a variable.
		}
	}
	return worst
}

func compareLists(key, answer Value, ordered bool) Agreement {
	said := []Value{answer}
	if answer.Kind == List || answer.Kind == Tuple {
		said = slices.DeleteFunc(slices.Clone(answer.parts),
			func(v Value) bool { return v.Kind == Equation && key.parts[0].Kind != Equation })
	}
	labelled := key.parts[0].label != key.parts[len(key.parts)-1].label
	switch {
	case len(said) == 0 || answer.Kind == Ratio || answer.Kind == Span:
		return Incomparable
	case labelled && said[0].label == "" && len(said) > 1:
		return compareInOrder(key.byLabel(), said)
	case ordered && !labelled && len(said) == len(key.parts):
		return compareInOrder(key.parts, said)
	}
	found := make([]Agreement, len(key.parts))
	for _, v := range said {
		best := Different
		for i, wanted := range key.parts {
			if !labelled || v.label == "" || v.label == wanted.label {
				agreement := compare(wanted, v, false)
				found[i], best = max(found[i], agreement), max(best, agreement)
			}
		}
		if best == Different && answer.showsWorking() {
			return Incomparable
		} else if best <= Incomparable {
			return best
		}
	}
	if worst := slices.Min(found); worst > Incomparable {
		return worst
	}
	return Part
}

func compareRatios(key, answer Value) Agreement {
	if answer.Kind != Ratio && answer.Kind != Span {
		return Incomparable
	} else if key.Kind == Span && answer.Kind == Span || len(key.parts) != len(answer.parts) {
		if agreement := compareInOrder(key.parts, answer.parts); agreement >= NoUnit || key.Kind == Ratio {
			return agreement
		}
		return Incomparable // "1914-18"
	}
	value := func(v Value) float64 { return v.unit.Value(v.expression.at(point{})) }
	for i := range key.parts {
		for j := range i {
			if !near(value(key.parts[i])*value(answer.parts[j]), value(key.parts[j])*value(answer.parts[i])) {
				return Different
			}
		}
		if (value(key.parts[i]) == 0) != (value(answer.parts[i]) == 0) {
			return Different
		}
	}
	otherUnit := func(v Value) bool { return v.unit.Dimension != answer.parts[0].unit.Dimension }
	if slices.ContainsFunc(answer.parts, otherUnit) && !slices.ContainsFunc(key.parts, otherUnit) {
		return Likely // The letter after one of its numbers may be a variable.
	}
	return Same
}
