package evidence

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
)

// FindQuote returns the latest turn in which the student said something, and the place in it. The place is nil if
// they never did. Language models vary case, spacing and the punctuation at the ends, and leave words out with "...".
func (d Dialogue) FindQuote(quote string) (turn int, place *analysis.Span) {
	var parts []string
	for part := range strings.SplitSeq(strings.ReplaceAll(quote, "…", "..."), "...") {
		folded, _ := foldForQuoting(part)
		if trimmed := strings.Trim(folded, `.,;:!?"'`); trimmed != "" {
			parts = append(parts, trimmed)
		}
	}
	if whole, _ := foldForQuoting(quote); len(parts) == 0 && whole != "" {
		parts = []string{whole} // the answer may be a punctuation mark
	}
	for turn, text := range slices.Backward(d.Turns()) {
		if place := findParts(d.read(text), parts); place != nil {
			return turn, place
		}
	}
	return 0, nil
}

// foldForQuoting drops spaces and case. It returns the code point that each byte came from too.
func foldForQuoting(text string) (folded string, places []int) {
	var kept []byte
	for i, r := range []rune(token.Plain(text)) {
		if r != ' ' {
			kept = utf8.AppendRune(kept, unicode.ToLower(r))
			places = append(places, slices.Repeat([]int{i}, len(kept)-len(places))...)
		}
	}
	return string(kept), places
}

func findParts(turn markup.Text, parts []string) *analysis.Span {
	folded, places := foldForQuoting(turn.String())
	start, end := -1, 0
	for _, part := range parts {
		at := strings.Index(folded[end:], part)
		if at < 0 {
			return nil
		} else if start < 0 {
			start = at
		}
		end += at + len(part)
	}
	if start < 0 {
		return nil
	}
	from, to, text := turn.Source(places[start], places[end-1]+1)
	return &analysis.Span{Start: from, End: to, Text: text}
}
