package exact

import (
	"slices"
	"strings"
	"unicode"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Identical reports whether two texts differ only in case, spacing and full stops.
func Identical(a, b *align.Text) bool {
	significant := func(t *align.Text) (words []string) {
		for i := range t.Tokens {
			unequal := t.Tokens[i].Norm == "!" && (word(t, i+1) == "=" || word(t, i+1) == "==")
			if strings.Trim(t.Tokens[i].Norm, `.,;:!?"'`) != "" || unequal {
				words = append(words, t.Tokens[i].Norm)
			}
		}
		return words
	}
	if x, y := significant(a), significant(b); len(x)+len(y) > 0 {
		return slices.Equal(x, y) && sameValues(a, b)
	}
	return len(a.Tokens) > 0 &&
		slices.EqualFunc(a.Tokens, b.Tokens, func(x, y syntax.Token) bool { return x.Norm == y.Norm })
}

// sameValues is false for 8 MB and 8 Mb.
func sameValues(a, b *align.Text) bool {
	measured := func(t *align.Text) []align.Term {
		return slices.DeleteFunc(slices.Clone(t.Terms), func(term align.Term) bool { return term.Amount() == nil })
	}
	x, y := measured(a), measured(b)
	return len(x) != len(y) ||
		slices.EqualFunc(x, y, func(p, q align.Term) bool { return p.Amount().Equal(*q.Amount()) })
}

// squashed returns a name without the spaces, full stops and hyphens that people vary in.
func squashed(t *align.Text) string {
	var name strings.Builder
	for i, token := range t.Tokens {
		text := token.Norm
		switch {
		case i == 0 && text == "the" && len(t.Tokens) > 1, strings.Trim(text, `.,?"'`) == "":
			continue
		case text == "-" && len(word(t, i-1))+len(word(t, i+1)) > 3 && startsWithLetter(word(t, i-1)) &&
			startsWithLetter(word(t, i+1)):
			continue
		case startsWithLetter(text):
			text = strings.ReplaceAll(strings.ReplaceAll(text, ".", ""), "-", "")
		case !startsWithLetter(word(t, i-1)):
			name.WriteByte(' ') // "1 2" is not "12"
		}
		name.WriteString(text)
	}
	return name.String()
}

func startsWithLetter(text string) bool { return strings.IndexFunc(text, unicode.IsLetter) == 0 }

func (c *Case) compareSpelling() Ruling {
	const longest = 8
	short := max(len(c.A.Tokens), len(c.B.Tokens)) <= longest && c.A.Negations() == c.B.Negations()
	if Identical(c.A.Text, c.B.Text) ||
		short && squashed(c.A.Text) != "" && squashed(c.A.Text) == squashed(c.B.Text) &&
			sameValues(c.A.Text, c.B.Text) {
		return Ruling{Outcome: Stated}
	}
	return Ruling{}
}

// compareCase finds a word of the reference that the answer has only in another case.
func (c *Case) compareCase() Ruling {
	if !c.ExactCase {
		return Ruling{}
	}
	for i, token := range c.A.Tokens {
		if c.isProse(i) || slices.ContainsFunc(c.B.Tokens, func(t syntax.Token) bool { return t.Text == token.Text }) {
			continue
		}
		if j := slices.IndexFunc(c.B.Tokens, func(t syntax.Token) bool {
			return strings.EqualFold(t.Text,
				token.Text)
		}); j >= 0 {
			return contradiction(align.Substitution, run(i, i+1), run(j, j+1))
		}
	}
	// "Tt and tt" is not "Tt and Tt".
	if len(c.A.Tokens) == len(c.B.Tokens) && Identical(c.A.Text, c.B.Text) {
		for i := range c.A.Tokens {
			if !c.isProse(i) && !slices.Equal(cased(c.A.Text, i), cased(c.B.Text, i)) {
				return contradiction(align.Substitution, run(i, i+1), run(i, i+1))
			}
		}
	}
	return Ruling{}
}

// cased returns every spelling that a text has of one of its words, sorted.
func cased(t *align.Text, i int) (spellings []string) {
	for _, token := range t.Tokens {
		if token.Norm == t.Tokens[i].Norm {
			spellings = append(spellings, token.Text)
		}
	}
	slices.Sort(spellings)
	return spellings
}

// isProse reports whether a token of the reference is an ordinary word of a
// sentence, whose case says only where the sentence starts.
func (c *Case) isProse(i int) bool {
	token, isTerm := c.A.Tokens[i], c.A.TermAt(i) >= 0 && c.A.Terms[c.A.TermAt(i)].Kind != align.Pronoun
	opens := slices.ContainsFunc(c.A.Sentences, func(s syntax.Range) bool { return s.Start == i })
	plain := token.Text == token.Norm || opens && token.Text[1:] == strings.ToLower(token.Text[1:])
	return len(c.A.Tokens) > 2 && plain && (!isTerm || len(token.Text) > 3 && c.A.Word(i).Known)
}
