package evidence

import (
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/internal/lexical/quantity"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// respelling is a run of tokens that the encoder is shown in other words.
type respelling struct {
	syntax.Range
	text string
}

// respellings puts B's slips, values and listed phrases as A has them, in order. The
// encoder cannot know that 500 mcg is 0.5 mg, or what a teacher has called equivalent.
func respellings(x *align.Alignment, phrases []equivalents.Match) (found []respelling) {
	for _, phrase := range phrases {
		if phrase.Listed {
			found = append(found, respelling{phrase.B, x.A.Plain(phrase.A)})
		}
	}
	for j, m := range x.B.Matches {
		if m.Partner < 0 {
			continue
		}
		own, other := x.B.Terms[j].Amount(), x.A.Terms[m.Partner].Amount()
		sameValue := m.Relation == align.Same && own != nil && other != nil && own.Compare(*other) == quantity.Same &&
			(own.Dimension == "") == (other.Dimension == "") ||
			m.Relation == align.Same && own != nil && other != nil && own.Number != other.Number &&
				own.Value == other.Value
		if sameValue || m.Relation == align.Spelling {
			found = append(found, respelling{x.B.Terms[j].Range, x.A.Plain(x.A.Terms[m.Partner].Range)})
		}
	}
	slices.SortFunc(found, func(p, q respelling) int { return p.Start - q.Start })
	return found
}

// sentences returns a text as the encoder reads it.
func sentences(t *align.Text, changes []respelling) []string {
	all := make([]string, len(t.Sentences))
	for i, sentence := range t.Sentences {
		all[i] = passage(t, sentence, changes)
	}
	return all
}

func passage(t *align.Text, r syntax.Range, changes []respelling) string {
	var text strings.Builder
	at := t.Tokens[r.Start].Start
	for _, change := range changes {
		if start := t.Tokens[change.Start].Start; start >= at && change.End <= r.End {
			text.WriteString(t.Source.Slice(at, start).String() + change.text)
			at = t.Tokens[change.End-1].End
		}
	}
	plain := token.Plain(text.String() + t.Source.Slice(at, t.Tokens[r.End-1].End).String())
	if isShouted(t, r) {
		return strings.ToLower(plain)
	}
	return plain
}

// isShouted reports whether ordinary words are typed all in capitals, which the encoder has seldom seen.
func isShouted(t *align.Text, r syntax.Range) bool {
	const longerThanAnAcronym = 5
	shouted := false
	for i := r.Start; i < r.End; i++ {
		word := t.Tokens[i].Text
		if word != strings.ToUpper(word) {
			return false
		}
		shouted = shouted ||
			t.Word(i).Known && (len(word) >= longerThanAnAcronym || r.End-r.Start > 2) && word != strings.ToLower(word)
	}
	return shouted
}
