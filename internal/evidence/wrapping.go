package evidence

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/paraphrased/paraphrased/internal/nlp/markup"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// These match what students put around an answer. The rules would take "Miss" for one more guess, the 3 of "Q3" and the
// bracket of ":)" for notation, and the "not" of "I do not know, but" for a denial.
var (
	opening   = regexp.MustCompile(`(?i)^(\s*(?:` + greeting + `|` + questionNumber + `)\s+)|^(\s*` + disclaimer + `)` + guess)
	closing   = regexp.MustCompile(`(?i)(?:\s[:;]-?(?-i:[()DP])|[,.!]\s+(?:thanks|thank\s+you)(?:\s+(?:miss|sir))?[.!]*|,\s+right\?+)\s*$`)
	firstWord = regexp.MustCompile(`\w{2,}`)
)

const (
	greeting       = `(?:hi|hello|hey|dear)(?:\s+(?:miss|sir|teacher))?\s*[,!]`
	questionNumber = `q(?:uestion\s*)?\d{1,2}[a-z]?[).:]`
	disclaimer     = `(?:idk|dunno|no\s+idea|(?:i['’]?m\s+)?not\s+sure|i\s+(?:do\s*n['’o]?t\s+know|dunno))[\s,.]+(?:but\s+)?`
	guess          = `(?:maybe|perhaps|probably|i\s+think|i\s+guess|is\s+it)\s+\S`
)

// unwrapped returns an answer without its opening and its closing, unless the exercise may be about them.
func (e *Exercise) unwrapped(answer markup.Text) markup.Text {
	text := answer.String()
	start, end := 0, len(text)
	if found := opening.FindStringSubmatch(text); found != nil && !e.mayWant(found[0]) {
		start = len(found[1] + found[2])
	}
	if found := closing.FindString(text[start:]); found != "" && !e.mayWant(found) {
		end -= len(found)
	}
	if start >= end || end-start == len(text) {
		return answer
	}
	return answer.Slice(utf8.RuneCountInString(text[:start]), utf8.RuneCountInString(text[:end]))
}

// mayWant reports whether some wrapping could be a part of the answer. It could if a wording has wrapping itself, has
// its first word or is wanted exactly, or if there is none to show what is wanted.
func (e *Exercise) mayWant(wrapping string) bool {
	first := strings.ToLower(firstWord.FindString(wrapping))
	return len(e.wordings) == 0 || slices.ContainsFunc(e.wordings, func(w *Wording) bool {
		text := w.Source.String()
		return w.match == exercise.MatchExact || opening.MatchString(text) || closing.MatchString(text) ||
			slices.ContainsFunc(w.Tokens, func(t syntax.Token) bool { return t.Norm == first })
	})
}
