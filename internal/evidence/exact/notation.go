package exact

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/notation"
	"github.com/paraphrased/paraphrased/internal/lexical/scheme"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// compareNotation rules where a reference adds one value to the question, and on formulas in sentences.
func (c *Case) compareNotation() Ruling {
	if same, bothUnits := notation.SameUnit(c.A.Source.String(), c.B.Source.String()); same {
		return Ruling{Outcome: Stated}
	} else if bothUnits {
		return contradiction(align.Quantity, c.A.All(), c.B.All())
	}
	keys := c.own(c.InA)
	if len(keys) != 1 || wordsBeside(c.A, c.InA, c.Given) > 0 || c.A.Negations() > 0 || isApproximate(c.A.Text) {
		return c.compareFormulasInProse()
	}
	key := keys[0]
	if amount := amountAt(c.A.Text, key.Start); key.plain && amount.Amount().IsClock() &&
		!hasWord(c.Question, ratioWords) {
		return Ruling{}
	}
	var isAlgebra bool
	if key.Value, isAlgebra = key.Value.Among(c.questionVariables()); isAlgebra {
		key.plain, key.shape = false, key.Value.Shape()
	}
	said, denied := c.claimedFormulas()
	switch i := slices.IndexFunc(denied, key.equals); {
	case i >= 0:
		return contradiction(align.Negation, key.Range, run(denied[i].Start-1, denied[i].End))
	case c.B.Negations() > len(denied):
		return Ruling{}
	case len(said) == 0 && c.namesOneOperand():
		if !scheme.AsksForCalculation(c.Question.Source.String()) {
			return Ruling{Outcome: Ambiguous} // "speed / velocity" may be a choice.
		}
		return Ruling{Outcome: Incomplete}
	case len(said) == 0 && (key.plain || key.Value.IsWordy() || key.Value.Kind == notation.Span || c.AmongOthers):
		return Ruling{}
	case len(said) == 0:
		return Ruling{Outcome: Ambiguous} // words may yet describe the formula
	}
	return c.ruleOnValue(key, said)
}

// namesOneOperand reports whether the answer is just one side of a calculation in words, such as "distance" for
// "distance / time". The encoder takes the sign for a choice, or for a dash.
func (c *Case) namesOneOperand() bool {
	said := contentOf(c.B, c.Echoed)
	return len(said) == 1 && c.B.Matches[said[0]].Strength >= sure && scheme.JoinsMeasures(c.A.Source.String())
}

var ratioWords = wordLists.Set("ratioWords")

// claimedFormulas parts the answer's into those that it offers, and those that follow a "not".
func (c *Case) claimedFormulas() (said, denied []Formula) {
	for _, f := range c.own(c.InB) {
		if f.Start > 0 && c.B.Tokens[f.Start-1].Lemma == "not" {
			denied = append(denied, f)
		} else {
			said = append(said, f)
		}
	}
	return said, denied
}

func (c *Case) ruleOnValue(key Formula, said []Formula) Ruling {
	const fewWords = 2
	values := make([]notation.Value, len(said))
	for i := range said {
		if f := &said[i]; key.Value.Variables() != nil {
			f.Value = f.Value.AsAlgebra()
			f.shape = f.Value.Shape()
		}
		values[i] = said[i].Value
	}
	answer, last := notation.Join(values...), said[len(said)-1]
	printed := len(bareItems(c.A)) > 2 && !hasWord(c.Question, choosing) // as a program prints numbers
	agreement := notation.Compare(key.Value, answer, printed || c.Order != AnyOrder)
	// Other words may qualify a value or disown it, so the models must read them.
	words := wordsBeside(c.B, c.InB, c.Echoed)
	leftToModels := key.plain || key.Value.IsWordy() || key.Value.Kind == notation.Span || c.AmongOthers
	switch {
	case agreement >= notation.NoUnit:
		return c.ruleOnForm(key, last, agreement, words)
	case agreement == notation.Likely && words > fewWords:
		return Ruling{Outcome: Ambiguous}
	case agreement == notation.Likely:
		return Ruling{Outcome: Probable}
	case agreement == notation.Rounded:
		return Ruling{Outcome: Ambiguous, Remark: Rounded}
	case agreement == notation.TooFewDigits:
		return Ruling{Outcome: Unproven, Remark: Rounded}
	case agreement == notation.Unsolved:
		return Ruling{Outcome: Unproven, Remark: OtherForm}
	case agreement == notation.Part && words <= fewWords && asksFor(c.Question, 0) == 0:
		return Ruling{Outcome: Incomplete}
	case agreement == notation.Different && len(said) > 2 && !c.AmongOthers && c.endsWithRate(key, last):
		return Ruling{Outcome: Probable}
	case agreement == notation.Different && len(said) > 2 && !c.AmongOthers && words > 0:
		return Ruling{Outcome: Ambiguous} // The words may tell how the values lead to the key's.
	case agreement == notation.Different && c.AmongOthers && words == 0:
		return Ruling{Outcome: Absent}
	case agreement == notation.Different && words <= fewWords && !c.AmongOthers && asksFor(c.Question, 0) == 0:
		last.Start = said[0].Start
		return Ruling{Outcome: Contradicted, Conflicts: []align.Conflict{formulaConflict(key, last)}}
	case agreement == notation.Among && words == 0 && !c.AmongOthers && len(said) == 1:
		return Ruling{Outcome: Unproven, Remark: Hedged}
	case leftToModels || agreement == notation.Part:
		return Ruling{}
	case words > fewWords || answer.IsWordy():
		return Ruling{Outcome: Ambiguous}
	}
	return Ruling{Outcome: Unproven}
}

// ruleOnForm is for an answer that has the key's value.
func (c *Case) ruleOnForm(key, result Formula, agreement notation.Agreement, words int) Ruling {
	otherForm := result.shape != key.shape && result.Value.Kind == key.Value.Kind
	switch byUnit := c.ruleOnUnit(key.Value, result.Value); {
	case agreement == notation.NoUnit && c.Match == exercise.MatchUnit:
		return Ruling{Outcome: Incomplete, Remark: NoUnit}
	case otherForm && (c.asksForAForm() || c.asked(result) && !c.asked(key)),
		agreement == notation.Approximate && hasWord(c.Question, exactness) && !hasWord(c.Question, alternatives):
		return Ruling{Outcome: Unproven, Remark: OtherForm}
	case byUnit != Undecided && words == 0:
		return Ruling{Outcome: byUnit}
	case byUnit == Unproven || byUnit == Probable && agreement == notation.NoUnit:
		return Ruling{Outcome: Ambiguous}
	case words > 0 || isBounded(c.B.Text) && key.plain && result.plain:
		return Ruling{}
	case otherForm && result.Value.IsUnevaluated() && key.plain && hasWord(c.Question, workingOut):
		return Ruling{Outcome: Unproven, Remark: OtherForm}
	case otherForm && result.Value.IsUnevaluated() && key.plain:
		return Ruling{Outcome: Probable, Remark: OtherForm}
	}
	return Ruling{Outcome: Stated}
}

var (
	// formVerbs ask for a form wherever they stand, and formNames after one of formLeadIns.
	formVerbs    = wordLists.Set("formVerbs")
	formNames    = wordLists.Set("formNames")
	formLeadIns  = wordLists.Set("formLeadIns")
	workingOut   = wordLists.Set("workingOut")
	exactness    = wordLists.Set("exactness")
	alternatives = wordLists.Set("alternatives")
)

// asksForAForm is false for a question that negates or offers a choice, as "you need not simplify" does.
func (c *Case) asksForAForm() bool {
	q := c.Question
	if q.Negations() > 0 || hasWord(q, alternatives) {
		return false
	}
	for i, token := range q.Tokens {
		before := word(q, i-1)
		if before == "a" || before == "an" {
			before = word(q, i-2)
		}
		named := formNames[token.Norm] && formLeadIns[before] && word(q, i+1) != "places"
		if named || formVerbs[token.Norm] || i == 0 && token.Norm == "factor" {
			return true
		}
	}
	return false
}

// compareFormulasInProse finds the same variables put together in another way. Numbers that differ
// are only a hard conflict, since they may count different things.
func (c *Case) compareFormulasInProse() Ruling {
	const most = 3 // a long working can come to the same in other steps
	conflict, ofVariables, found := c.differingFormulas()
	if !found || c.A.Negations() != c.B.Negations() || max(len(c.InA), len(c.InB)) > most {
		return Ruling{}
	}
	agreeOtherwise := !slices.ContainsFunc(contentOf(c.A, c.Given), func(i int) bool {
		return c.A.Matches[i].Strength < sure && !overlap(c.A.Terms[i].Range, conflict.A)
	})
	if ofVariables && !c.AmongOthers && len(c.InB) == 1 || agreeOtherwise {
		return Ruling{Outcome: Contradicted, Conflicts: []align.Conflict{conflict}}
	}
	return Ruling{}
}

// compareNotationOfPair rules on two texts that are each one value. It is symmetric.
func (c *Case) compareNotationOfPair() Ruling {
	if len(c.InA) != 1 || len(c.InB) != 1 ||
		wordsBeside(c.A, c.InA, nil)+wordsBeside(c.B, c.InB, nil)+c.A.Negations()+c.B.Negations() > 0 {
		return c.compareFormulasInProse()
	}
	a, b := c.InA[0], c.InB[0]
	forth, back := notation.Compare(a.Value, b.Value, false), notation.Compare(b.Value, a.Value, false)
	isTime := func(t *align.Text, f Formula) bool { return f.plain && amountAt(t, f.Start).Amount().IsClock() }
	bare := a.End-a.Start >= len(c.A.Tokens)-1 && b.End-b.Start >= len(c.B.Tokens)-1
	switch worst := min(forth, back); {
	case isTime(c.A.Text, a) && isTime(c.B.Text, b) || Identical(c.A.Text, c.B.Text) && a.shape == b.shape:
		return Ruling{}
	case worst >= notation.NoUnit && bare:
		return Ruling{Outcome: Stated}
	case worst == notation.Different || worst == notation.Part || worst == notation.Among:
		return Ruling{Outcome: Contradicted, Conflicts: []align.Conflict{formulaConflict(a, b)}}
	case worst >= notation.NoUnit || a.Value.IsWordy() || b.Value.IsWordy():
		return Ruling{}
	}
	return Ruling{Outcome: Unproven}
}
