package align

import (
	"slices"

	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// standard returns the term after the first of some words that follows a
// comparative: Mars, in "larger than Mars". It may be none.
func (t *Text) standard(comparative int, words ...string) int {
	const reach = 8
	from := t.Terms[comparative].End
	at := slices.IndexFunc(t.Tokens[from:min(len(t.Tokens), from+reach)],
		func(t syntax.Token) bool { return slices.Contains(words, t.Norm) })
	for i := comparative + 1; at >= 0 && i < len(t.Terms); i++ {
		if t.Terms[i].Start > from+at {
			return i
		}
	}
	return none
}

// comparesBackwards reports whether each text's standard of comparison comes before
// the comparative in the other. It needs no parse.
func (x Matching) comparesBackwards(inA int) bool {
	precedes := func(s *Side, comparative int) bool {
		standard := s.standard(comparative, "than", "as")
		return standard != none && s.Matches[standard].Partner != none && !s.Matches[standard].Repeat &&
			s.Matches[standard].Partner < s.Matches[comparative].Partner
	}
	return precedes(x.A, inA) && precedes(x.B, x.A.Matches[inA].Partner)
}
