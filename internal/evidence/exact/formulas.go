package exact

import (
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/internal/lexical/notation"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Formula is a run of tokens that the grammar of typed maths has read.
type Formula struct {
	syntax.Range
	Value notation.Value
	// plain marks one amount, such as "2.5 kg", which the alignment compares by itself.
	plain bool
	// spoken marks a formula that has words in it and no signs, such as "at least one".
	spoken bool
	shape  string
}

// Formulas finds those of a text. The grammar is given its numbers in words, and kept off its dates and times.
func Formulas(t *align.Text) (formulas []Formula) {
	var known []notation.Known
	for _, term := range t.Terms {
		amount, first := term.Amount(), t.Tokens[term.Start]
		place := notation.Known{Start: first.Start, End: t.Tokens[term.End-1].End}
		switch {
		// "1:50" may be a ratio.
		case amount == nil || amount.IsClock() && term.End == term.Start+1 && !startsWithLetter(first.Norm):
		case amount.InCalendar():
			known = append(known, place)
		case startsWithLetter(first.Norm) && !amount.Unit.Given() && first.Tag == "CD":
			place.Number, place.IsNumber = amount.Number, true
			known = append(known, place)
		}
	}
	for _, v := range notation.Find(t.Source.String(), known...) {
		start := slices.IndexFunc(t.Tokens, func(own syntax.Token) bool { return own.End > v.Start })
		end := start
		for end >= 0 && end < len(t.Tokens) && t.Tokens[end].Start < v.End {
			end++
		}
		if start < 0 || end == start || len(formulas) > 0 && start < formulas[len(formulas)-1].End {
			continue
		}
		f := Formula{Range: run(start, end), Value: v, shape: v.Shape()}
		first, last := amountAt(t, start), amountAt(t, end-1)
		f.plain = first != nil && first == last
		f.spoken = v.Variables() == nil && areWords(t.Tokens[start:end])
		// An amount such as "2 million" or "1 h 30 min" is more than the grammar has read of it.
		if cut := first != nil && first.Start < start || last != nil && last.End > end; !cut &&
			(!f.plain || v.Kind != notation.List) {
			formulas = append(formulas, f)
		}
	}
	return formulas
}

// areWords reports whether there are several tokens, and each is a word or a number.
func areWords(tokens []syntax.Token) bool {
	return len(tokens) > 1 && !slices.ContainsFunc(tokens, func(t syntax.Token) bool { return !token.IsWord(t.Norm) })
}

func amountAt(t *align.Text, token int) *align.Term {
	if i := t.TermAt(token); i >= 0 && t.Terms[i].Amount() != nil {
		return &t.Terms[i]
	}
	return nil
}

func overlap(a, b syntax.Range) bool { return a.Start < b.End && b.Start < a.End }

func (f Formula) equals(other Formula) bool {
	return notation.Compare(f.Value, other.Value, false) >= notation.NoUnit
}

// WithEqualValues adds, to the phrases of two texts, their formulas that differ in form and not in value.
func WithEqualValues(phrases []equivalents.Match, inA, inB []Formula) []equivalents.Match {
	for _, a := range inA {
		for _, b := range inB {
			taken := func(m equivalents.Match) bool { return overlap(m.A, a.Range) || overlap(m.B, b.Range) }
			sameAmount := a.plain && b.plain && notation.Compare(a.Value, b.Value, false) != notation.Approximate
			sameText := a.shape == b.shape && a.End-a.Start == b.End-b.Start &&
				(a.Value.Kind != notation.Term || a.Value.IsWordy())
			if !sameAmount && !sameText && a.Value.Kind == b.Value.Kind && !a.Value.IsWorked() && !b.Value.IsWorked() &&
				a.equals(b) && !slices.ContainsFunc(phrases, taken) {
				phrases = append(slices.Clip(phrases), equivalents.Match{A: a.Range, B: b.Range, Listed: true})
			}
		}
	}
	return phrases
}

// asked reports whether a formula is one of the question's.
func (c *Case) asked(f Formula) bool {
	return slices.ContainsFunc(c.InQuestion, func(q Formula) bool { return q.shape == f.shape })
}

// own leaves out the formulas that are the question's, unless there are no others.
func (c *Case) own(formulas []Formula) []Formula {
	if rest := slices.DeleteFunc(slices.Clone(formulas), c.asked); len(rest) > 0 {
		return rest
	}
	return formulas
}

// wordsBeside counts a text's content that lies in none of its formulas.
func wordsBeside(s *align.Side, formulas []Formula, known []bool) (n int) {
	for _, i := range contentOf(s, known) {
		if !slices.ContainsFunc(formulas, func(f Formula) bool { return overlap(f.Range, s.Terms[i].Range) }) {
			n++
		}
	}
	return n
}

const floatDigits = 15

// letters returns a formula's variables, whatever their case and primes.
func (f Formula) letters() (names []string) {
	for _, name := range f.Value.Variables() {
		names = append(names, strings.ToLower(strings.TrimRight(name, "'")))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// differingFormulas returns a formula of each text that has no equal in the other, where the two are about
// the same things and are not both plain amounts.
func (c *Case) differingFormulas() (conflict align.Conflict, ofVariables, found bool) {
	for _, a := range c.InA {
		if c.asked(a) || slices.ContainsFunc(c.InB, a.equals) {
			continue
		}
		for _, b := range c.InB {
			// The alignment compares plain amounts, as far as a float64 holds their digits.
			if a.plain && b.plain && len(a.shape) <= floatDigits || c.asked(b) || slices.ContainsFunc(c.InA, b.equals) ||
				!slices.Equal(a.letters(), b.letters()) {
				continue
			}
			if notation.Compare(a.Value, b.Value, false) == notation.Different {
				return formulaConflict(a, b), a.Value.Variables() != nil, true
			}
		}
	}
	return align.Conflict{}, false, false
}

func formulaConflict(a, b Formula) align.Conflict {
	if a.Value.Variables() == nil {
		return align.Conflict{Kind: align.Quantity, A: a.Range, B: b.Range}
	} else if a.Value.IsWordy() && slices.Equal(a.Value.Variables(), b.Value.Variables()) &&
		a.End-a.Start == b.End-b.Start {
		return align.Conflict{Kind: align.SwappedRoles, A: a.Range, B: b.Range}
	}
	return align.Conflict{Kind: align.Substitution, A: a.Range, B: b.Range}
}

// hasArithmetic reports whether some formula is more than an amount or a list.
func hasArithmetic(formulas []Formula) bool {
	return slices.ContainsFunc(formulas, func(f Formula) bool { return !f.plain && f.Value.Kind != notation.List })
}
