package notation

import (
	"math"
	"slices"

	"github.com/paraphrased/paraphrased/internal/lexical/unit"
)

const (
	// tolerance allows for the error of floating point in a long expression.
	tolerance = 1e-9
	// fewestSamples is how many points two expressions must both be defined at.
	fewestSamples = 3
	// fewestDigits is how many a decimal needs to stand for an exact value.
	fewestDigits = 3
)

func near(a, b float64) bool { return math.Abs(a-b) <= tolerance*max(math.Abs(a), math.Abs(b), 1e-3) }

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// compareTerms sets one Term against another, whatever their labels.
func compareTerms(key, answer Value) Agreement {
	if key.isConstant() && answer.isConstant() {
		return compareNumbers(key, answer)
	}
	for _, v := range [...]*Value{&key, &answer} {
		if v.algebra != nil {
			v.expression = v.algebra
		}
	}
	ours, theirs := key.Variables(), answer.Variables()
	same, tested := agreeAtSamples(key.expression, answer.expression, func(p point) point { return p })
	switch {
	case same:
		return Same
	case key.IsWordy() != answer.IsWordy():
		if same, _ = agreeAtSamples(key.expression, answer.expression,
			func(p point) point { return point{sample: p.sample, initials: true} }); same {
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

// agreeAtSamples reports whether two expressions are equal wherever both are defined, and whether they were often
// enough.
func agreeAtSamples(a, b *node, place func(point) point) (agree, tested bool) {
	defined := 0
	agree = true
	for sample := range samples {
		p := place(point{sample: sample})
		if x, y := a.at(p), b.at(p); isFinite(x) && isFinite(y) {
			defined, agree = defined+1, agree && near(x, y)
		}
	}
	return agree && defined >= fewestSamples, defined >= fewestSamples
}

// commonFactor returns the number that one equation is multiplied by to give another, if there is one.
func commonFactor(a, b Value) (factor float64, ok bool) {
	var factors []float64
	for sample := range samples {
		gap := func(v Value) float64 {
			return v.parts[0].expression.at(point{sample: sample}) - v.parts[1].expression.at(point{sample: sample})
		}
		if f := gap(b) / gap(a); isFinite(f) {
			factors = append(factors, f)
		}
	}
	if len(factors) < fewestSamples {
		return 0, false
	}
	return factors[0], factors[0] != 0 && near(slices.Min(factors), slices.Max(factors))
}

func compareNumbers(key, answer Value) Agreement {
	best := Different
	for _, second := range [...][2]bool{{}, {true, false}, {false, true}} {
		wanted, said := key.expression.at(point{second: second[0]}), answer.expression.at(point{second: second[1]})
		switch {
		case math.IsNaN(wanted) || math.IsNaN(said):
			return Incomparable
		case unit.Same(wanted, key.unit, said, answer.unit):
			best = Same
		default:
			best = max(best, compareDigits(answer, said, key, wanted), compareDigits(key, wanted, answer, said))
		}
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
	const near = 0.05 // of one decimal to another that it is rounded from
	for _, c := range unit.Convert(value, other.unit, decimal.unit) {
		beyond := (c.Number - written) * math.Copysign(1, written)
		rounded, cut := math.Abs(beyond) <= step/2*(1+tolerance), beyond > 0 && beyond < step*(1-tolerance)
		switch {
		case digits == 0:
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
