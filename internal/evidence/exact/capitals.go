package exact

import (
	"slices"
	"strings"
	"unicode"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// compareCapitals finds a symbol that the answer has only in another case, where case may well be its meaning:
// a genotype, a chemical symbol, a Greek letter, or a unit such as mV, MV, s or S.
func (c *Case) compareCapitals() Outcome {
	outcome := c.capitalsDiffer(c.A.Text, c.B.Text)
	if c.Question == nil {
		return max(outcome, c.capitalsDiffer(c.B.Text, c.A.Text))
	}
	return outcome
}

func (c *Case) capitalsDiffer(key, answer *align.Text) Outcome {
	const longest = 6
	for i, own := range key.Tokens {
		if len(own.Text) < 2 && !namesTwoUnits(own.Norm) || len(own.Text) > longest || shortWords[own.Norm] && len(key.Tokens) > 1 {
			continue
		}
		j := slices.IndexFunc(answer.Tokens, func(t syntax.Token) bool { return t.Norm == own.Norm })
		if j < 0 || slices.ContainsFunc(answer.Tokens, func(t syntax.Token) bool { return t.Text == own.Text }) {
			continue
		}
		wanted, said := strings.TrimLeft(own.Text, "0123456789."), strings.TrimLeft(answer.Tokens[j].Text, "0123456789.")
		lower := strings.ToLower(wanted)
		isMixed := func(text string) bool { return text != lower && text != strings.ToUpper(text) }
		switch isUnit := amountAt(key, i) != nil; {
		case strings.ContainsFunc(wanted, func(r rune) bool { return unicode.Is(unicode.Greek, r) }) && !isUnit:
			return Probable
		case namesTwoUnits(lower) && said != wanted && (wanted != own.Text || i > 0 && amountAt(key, i-1) != nil):
			return Probable
		case len(wanted) < 2 || len(said) != len(wanted):
		case isUnit:
			last := len(lower) - 1
			if lower[0] == 'm' && wanted[0] != said[0] || lower[last] == 'b' && wanted[last] != said[last] ||
				isMixed(wanted) && isMixed(said) {
				return Probable
			}
		case isDoubled(lower) && slices.Equal(slices.Sorted(slices.Values([]byte(wanted))), slices.Sorted(slices.Values([]byte(said)))):
			return Probable
		case len(lower) == 2 && isMixed(wanted) && said != lower, isDoubled(lower) && (isMixed(wanted) || isMixed(said) || c.asksWith(isMixed, lower)):
			return Unproven
		case isDoubled(lower), len(lower) == 2 && wanted != lower && said != lower:
			return Probable
		}
	}
	return Undecided
}

// namesTwoUnits reports whether a letter is one unit in lower case and another as a capital: seconds and siemens,
// tonnes and teslas, hours and henries, metres and molar.
func namesTwoUnits(lower string) bool { return slices.Contains([]string{"s", "t", "h", "m"}, lower) }

// asksWith reports whether the question has a word in a spelling that passes a test.
func (c *Case) asksWith(test func(string) bool, lower string) bool {
	return c.Question != nil &&
		slices.ContainsFunc(c.Question.Tokens, func(t syntax.Token) bool { return t.Norm == lower && test(t.Text) })
}

// isDoubled reports whether a word is pairs of like letters, as the genotype AaBb is.
func isDoubled(lower string) bool {
	for len(lower) >= 2 && lower[0] == lower[1] && unicode.IsLetter(rune(lower[0])) {
		lower = lower[2:]
	}
	return lower == ""
}
