package exact

import (
	"maps"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// symbol is a short name with any sign after it, as Ca2+ and C# have, or an operator that stands alone.
type symbol struct {
	syntax.Range
	name, sign string
}

var spokenSigns = wordLists.Groups("spokenSigns")

const operatorCharacters = "+-*/^=!<>&|#%♯♭"

func touches(t *align.Text, left int) bool {
	return left >= 0 && left+1 < len(t.Tokens) && t.Tokens[left].End == t.Tokens[left+1].Start
}

// operatorAt joins the characters of "!=" and "-->", which are tokens of their own.
func operatorAt(t *align.Text, i int) (operator string, end int) {
	for end = i; end < len(t.Tokens) && strings.Trim(word(t, end), operatorCharacters) == "" &&
		(end == i || touches(t, end-1)); end++ {
		operator += word(t, end)
	}
	return operator, end
}

// symbolsOf returns the symbols that lie outside a text's formulas.
func symbolsOf(t *align.Text, formulas []Formula) (symbols []symbol) {
	const most = 64
	for i := 0; i < len(t.Tokens) && len(symbols) < most; i++ {
		s := symbol{Range: run(i, i+1)}
		if operator, end := operatorAt(t, i); operator != "" {
			s.sign, s.End = operator, end
		} else if isShortName(t, i) {
			s.name = strings.TrimRight(word(t, i), "0123456789")
			if s.sign, s.End = signAfter(t, i); s.sign == "" {
				s.name = word(t, i)
			} else {
				s.sign = word(t, i)[len(s.name):] + s.sign
			}
		}
		inFormula := slices.ContainsFunc(formulas,
			func(f Formula) bool { return overlap(f.Range, s.Range) && !f.Value.IsWordy() })
		if s.name+s.sign != "" && (!inFormula || s.name != "" && s.sign != "") {
			symbols, i = append(symbols, s), s.End-1
		}
	}
	return symbols
}

func isShortName(t *align.Text, i int) bool {
	name := t.Tokens[i]
	return startsWithLetter(name.Norm) &&
		(len(name.Norm) <= 2 || !t.Word(i).Known || name.Text == strings.ToUpper(name.Text))
}

// signAfter returns the sign that ends a name, and where the name then ends.
func signAfter(t *align.Text, i int) (sign string, end int) {
	next := word(t, i+1)
	sign, goesOn := spokenSigns[next], token.IsWord(word(t, i+2)) || word(t, i+2) == "(" || word(t, i+2) == ">"
	switch {
	case sign == "":
	case token.IsWord(next) && len(word(t, i)) <= 2 && (!goesOn || sign == "#" || sign == "♭") &&
		t.Tokens[i].Tag != "PRP",
		!token.IsWord(next) && touches(t, i) && (!goesOn || !touches(t, i+1)):
		return sign, i + 2
	}
	return "", i + 1
}

func (s symbol) is(other symbol) bool { return s.name == other.name && s.sign == other.sign }

// compareSigns finds a name with another sign, and rules where the reference is one signed name or operator.
func (c *Case) compareSigns() Ruling {
	inA, inB := symbolsOf(c.A.Text, c.InA), symbolsOf(c.B.Text, c.InB)
	for _, a := range inA {
		for _, b := range inB {
			if a.name != "" && a.name == b.name && !slices.ContainsFunc(inB, a.is) && !slices.ContainsFunc(inA, b.is) &&
				!c.isHyphenated(a, b) {
				return contradiction(align.Substitution, a.Range, b.Range)
			}
		}
	}
	a, wantsOne := soleSymbol(c.A, inA, c.Given)
	b, saysOne := soleSymbol(c.B, inB, c.Echoed)
	switch {
	case !wantsOne || c.AmongOthers || c.B.Negations() > 0:
	case saysOne && a.is(b):
		return Ruling{Outcome: Stated}
	case saysOne:
		return contradiction(align.Substitution, a.Range, b.Range)
	case !slices.ContainsFunc(inB, a.is):
		return Ruling{Outcome: Ambiguous} // "hydrogen ions" for H+
	}
	return Ruling{}
}

// isHyphenated finds "F1- score" beside "F1-score".
func (c *Case) isHyphenated(a, b symbol) bool {
	return a.sign == "" && word(c.A.Text, a.End) == "-" || b.sign == "" && word(c.B.Text, b.End) == "-"
}

// soleSymbol returns a text's one symbol that has a sign, if it has at most a word such as "operator" beside it.
func soleSymbol(s *align.Side, symbols []symbol, known []bool) (symbol, bool) {
	signed := slices.DeleteFunc(slices.Clone(symbols), func(s symbol) bool { return s.sign == "" })
	if len(signed) != 1 {
		return symbol{}, false
	}
	one := signed[0]
	// Beside a word, such a mark is punctuation.
	punctuates := one.name == "" && strings.Trim(one.sign, "!-/") == "" && len(s.Terms) > 0 ||
		one.name == "" && touches(s.Text, one.Start-1)
	return one, !punctuates && wordsBeside(s, []Formula{{Range: one.Range}}, known) <= 1
}

var arrows = wordLists.Set("arrows")

// stagesOf numbers the stretches between a text's arrows, and returns the one that each term is in.
// A term that is in several is left out.
func stagesOf(t *align.Text) (stages map[string]int, count int) {
	stages, count = map[string]int{}, 1
	for i := 0; i < len(t.Tokens); i++ {
		operator, end := operatorAt(t, i)
		if term := t.TermAt(i); arrows[operator] || arrows[word(t, i)] {
			count, i = count+1, max(i, end-1)
		} else if term >= 0 && operator == "" {
			if earlier, seen := stages[t.Terms[term].Key]; !seen {
				stages[t.Terms[term].Key] = count
			} else if earlier != count {
				stages[t.Terms[term].Key] = 0
			}
		}
	}
	return stages, count
}

// compareStages finds something that has crossed an arrow, and accepts the same stages in any order within each.
func (c *Case) compareStages() Ruling {
	const mostTerms = 64
	if max(len(c.A.Terms), len(c.B.Terms)) > mostTerms || c.A.Negations() != c.B.Negations() {
		return Ruling{}
	}
	a, inA := stagesOf(c.A.Text)
	b, inB := stagesOf(c.B.Text)
	if min(inA, inB) < 2 {
		return Ruling{}
	}
	for p := range a {
		for q := range a {
			if min(a[p], b[q]) > 0 && a[p] < a[q] && b[p] > b[q] {
				return contradiction(align.SwappedRoles, c.A.All(), c.B.All())
			}
		}
	}
	if maps.Equal(a, b) && len(c.A.Terms) == len(c.B.Terms) && len(amountsAmong(c.A, contentOf(c.A, nil))) == 0 {
		return Ruling{Outcome: Stated}
	}
	return Ruling{}
}

// compareCodes is for a reference that is one formula or label, such as H2O. No model
// may take another for it.
func (c *Case) compareCodes() Ruling {
	wanted, said := contentOf(c.A, c.Given), contentOf(c.B, c.Echoed)
	if len(wanted) != 1 || len(said) != 1 || c.A.Matches[wanted[0]].Strength > 0 || c.AmongOthers {
		return Ruling{}
	}
	if a, b := &c.A.Terms[wanted[0]], &c.B.Terms[said[0]]; isCode(a) && isCode(b) || sameLetters(a, b) {
		return contradiction(align.Substitution, a.Range, b.Range)
	}
	return Ruling{}
}

func isCode(t *align.Term) bool { return t.Amount() == nil && strings.ContainsAny(t.Key, "0123456789") }

// sameLetters finds CO and CO2.
func sameLetters(a, b *align.Term) bool {
	letters := func(t *align.Term) string { return strings.TrimRight(t.Key, "0123456789") }
	return a.Key != b.Key && letters(a) != "" && letters(a) == letters(b)
}
