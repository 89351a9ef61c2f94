package notation

import (
	"cmp"
	"math"
	"slices"

	"github.com/paraphrased/paraphrased/internal/lexical/unit"
)

const (
	// tolerance allows for the error of floating point in a ratio.
	tolerance = 1e-11
	// fewestSamples is how many points two expressions must both be defined at.
	fewestSamples = 3
	// fewestDigits is how many a decimal needs to stand for an exact value.
	fewestDigits = 3
)

func near(a, b float64) bool { return math.Abs(a-b) <= tolerance*max(math.Abs(a), math.Abs(b)) }

// compareTerms sets one Term against another, whatever their labels.
func compareTerms(key, answer Value) Agreement {
	if key.isConstant() && answer.isConstant() {
		return compareNumbers(key, answer)
	}
	key.expression, answer.expression = key.algebraic(), answer.algebraic()
	ours, theirs := key.Variables(), answer.Variables()
	same, tested := agreeAtSamples(key.expression, answer.expression, func(p point) point { return p })
	switch {
	case same && key.expression.hasModulus() != answer.expression.hasModulus() &&
		!sameDomain(key.expression, answer.expression):
		return Likely // as "ln x" is for "ln|x|"
	case same && tooCoarse(key.expression, answer.expression):
		return Likely
	case same:
		return Same
	case key.IsWordy() != answer.IsWordy():
		if same, _ = agreeAtSamples(key.expression, answer.expression,
			func(p point) point { p.initials = true; return p }); same {
			return Likely
		}
		return Incomparable
	case !tested || key.IsWordy() && !slices.Equal(ours, theirs):
		return Incomparable
	case theirs == nil || slices.ContainsFunc(ours, func(name string) bool { return slices.Contains(theirs, name) }):
		return Different
	}
	return Incomparable
}

// agreeAtSamples reports whether two expressions are equal wherever both are defined, and whether they were defined
// often enough to tell. Place may change each point first.
func agreeAtSamples(a, b *node, place func(point) point) (agree, tested bool) {
	if a.shape() == b.shape() {
		return true, true
	}
	defined := 0
	for _, p := range samplePoints(a, b) {
		p = place(p)
		x, y := a.estimate(p), b.estimate(p)
		if !x.isDefined() || !y.isDefined() {
			continue
		}
		if defined++; !x.equals(y) {
			return false, true
		}
		// Floating point misses a small term beside a huge one, and one exact point finds it.
		if defined == 1 && p.solved == "" {
			if equal, compared := equalExactly(a, b, p); compared && !equal {
				return false, true
			}
		}
	}
	return defined >= fewestSamples, defined >= fewestSamples
}

// tooCoarse reports whether two expressions can be compared only in floating point, and have a number so large that
// a difference beside it could be lost.
func tooCoarse(a, b *node) bool {
	const large = 1e9
	isLarge := func(n *node) bool { return n.isConstant() && math.Abs(n.at(point{})) >= large }
	if !a.has(isLarge) && !b.has(isLarge) || a.shape() == b.shape() {
		return false
	}
	_, compared := equalExactly(a, b, point{scale: 1})
	return !compared
}

func (n *node) hasModulus() bool { return n.has(func(n *node) bool { return n.op == "abs" }) }

func sameDomain(a, b *node) bool {
	return !slices.ContainsFunc(samplePoints(a, b), func(p point) bool { return math.IsNaN(a.at(p)) != math.IsNaN(b.at(p)) })
}

// commonFactor returns the number that one equation is multiplied by to give another, if there is one.
func commonFactor(a, b Value) (factor float64, ok bool) {
	gap := func(v Value) *node { return apply("+", v.parts[0].algebraic(), apply("-", v.parts[1].algebraic())) }
	first, second := gap(a), gap(b)
	var factors []estimate
	for _, p := range samplePoints(first, second) {
		if f := second.estimate(p).with("/", first.estimate(p)); f.isDefined() {
			factors = append(factors, f)
		}
	}
	if len(factors) < fewestSamples {
		return 0, false
	}
	best := slices.MinFunc(factors, func(x, y estimate) int { return cmp.Compare(x.size, y.size) })
	differs := func(f estimate) bool { return !f.equals(best) }
	return best.value, !best.equals(estimate{}) && !slices.ContainsFunc(factors, differs)
}

// algebraic returns a term's expression, with its unit read as variables if it can be.
func (v Value) algebraic() *node { return cmp.Or(v.algebra, v.expression) }

// compareNumbers sets one constant term against another. It tries each reading of a number that has two.
func compareNumbers(key, answer Value) Agreement {
	best := Different
	sameScale := key.unit == answer.unit ||
		(key.unit.IsBare() || answer.unit.IsBare()) && !key.unit.IsPercent() && !answer.unit.IsPercent()
	isAngle := func(n *node) bool { return n.op == "angle" }
	for _, second := range [...][2]bool{{}, {true, false}, {false, true}} {
		wanted := key.expression.estimate(point{second: second[0]})
		said := answer.expression.estimate(point{second: second[1]})
		same, compared := false, false
		if sameScale {
			same, compared = equalExactly(key.expression, answer.expression, point{})
		}
		defined := wanted.isDefined() && said.isDefined()
		switch {
		case compared:
		case sameScale && key.expression.shape() == answer.expression.shape():
			same = true
		case !defined && !key.isInfinite() && !answer.isInfinite():
			return Incomparable
		case sameScale:
			same = defined && wanted.equals(said) || key.isInfinite() && answer.isInfinite() && wanted == said
		default:
			same = unit.Same(wanted.value, key.unit, said.value, answer.unit)
		}
		agreement := Same
		if !same {
			agreement = max(compareDigits(answer, said.value, key, wanted.value),
				compareDigits(key, wanted.value, answer, said.value))
		}
		if same && sameScale && !key.isInfinite() && tooCoarse(key.expression, answer.expression) {
			agreement = Likely
		}
		if second[0] && key.expression.has(isAngle) || second[1] && answer.expression.has(isAngle) {
			agreement = min(agreement, Likely) // "sin 30" is a half only if degrees are meant.
		}
		best = max(best, agreement)
	}
	if best > NoUnit && key.unit.Given() && !answer.unit.Given() && !key.unit.IsPercent() {
		return NoUnit
	}
	return best
}

// compareDigits sets a decimal against another number, which it may be rounded or cut from.
func compareDigits(decimal Value, written float64, other Value, value float64) Agreement {
	digits, step := decimal.expression.precision()
	otherDigits, _ := other.expression.precision()
	const slack = 1e-6
	const near = 0.05 // of one decimal to another that it is rounded from
	for _, c := range unit.Convert(value, other.unit, decimal.unit) {
		beyond := (c.Number - written) * math.Copysign(1, written)
		rounded, cut := math.Abs(beyond) <= step/2*(1+slack), beyond > 0 && beyond < step*(1-slack)
		switch {
		case digits == 0 || !isFinite(beyond):
		case otherDigits > 0 || c.Number == math.Round(c.Number):
			if rounded && math.Abs(beyond) <= near*math.Abs(written) {
				return Rounded
			}
		case (rounded || cut) && digits >= fewestDigits:
			return Approximate
		case rounded || cut:
			return TooFewDigits
		}
	}
	return Different
}
