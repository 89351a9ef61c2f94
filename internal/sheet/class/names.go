package class

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// A tutor asks for an exercise by its name, so a name must stay with its question, and never pass to another.

// Names returns a name for each question that is safe as a file's on any system. Exported has the exercises that
// the folder already holds, by name. A question that is one of those keeps its name, and no other question gets it.
func (c *Class) Names(exported map[string]exercise.Exercise) []string {
	names := make([]string, len(c.Questions))
	for _, isSame := range sameExercise {
		// A test names a question only if it pairs that question and an exercise with nothing else.
		candidates, claims := make([][]string, len(names)), map[string]int{}
		for i, q := range c.Questions {
			for name, old := range exported {
				if names[i] == "" && !slices.Contains(names, name) && isSame(q, name, old) {
					candidates[i] = append(candidates[i], name)
					claims[name]++
				}
			}
		}
		for i, found := range candidates {
			if len(found) == 1 && claims[found[0]] == 1 {
				names[i] = found[0]
			}
		}
	}
	// Windows reserves these names, and some file systems ignore case.
	uses := map[string]int{"con": 1, "prn": 1, "aux": 1, "nul": 1, "": 1}
	for name := range exported {
		uses[strings.ToLower(name)]++
	}
	for _, q := range c.Questions {
		uses[slug(q.Title)]++
	}
	for i, q := range c.Questions {
		if stem := slug(q.Title); names[i] == "" && uses[stem] == 1 {
			names[i] = stem
		} else if names[i] == "" {
			names[i] = strings.TrimPrefix(stem+"-"+digest(q.Title)[:6], "-")
		}
	}
	return names
}

// sameExercise has ever looser tests of whether a question is an exercise that was exported before.
var sameExercise = []func(q *Question, name string, old exercise.Exercise) bool{
	func(q *Question, name string, old exercise.Exercise) bool {
		return sameQuestion(q, old) && (name == slug(q.Title) || name == slug(q.Title)+"-"+digest(q.Title)[:6]) &&
			(old.Question == "" || sameKey(q, old))
	},
	func(q *Question, _ string, old exercise.Exercise) bool {
		return sameQuestion(q, old) && sameKey(q, old)
	},
	// The key was corrected.
	func(q *Question, _ string, old exercise.Exercise) bool {
		return sameQuestion(q, old) && old.Question != ""
	},
	// The question was reworded. Many questions have the answer "10" or "yes", so the key must be a sentence, and
	// the question must keep most of its words.
	func(q *Question, _ string, old exercise.Exercise) bool {
		const sentence, mostWords = 3, 0.6
		figures := func(text string) string { return only(text, unicode.IsDigit) }
		return sameKey(q, old) && len(strings.Fields(q.expected().Text)) >= sentence &&
			figures(old.Question) == figures(q.Exercise.Question) &&
			sharedWords(old.Question, q.Exercise.Question) >= mostWords
	},
}

func sameQuestion(q *Question, old exercise.Exercise) bool {
	return folded(spaced(old.Question)) == folded(spaced(q.Exercise.Question))
}

func sameKey(q *Question, old exercise.Exercise) bool {
	return slices.ContainsFunc(old.References, func(r exercise.Reference) bool { return r.Text == q.expected().Text })
}

var (
	spokenSigns = strings.NewReplacer("+", " plus ", "−", " minus ", "×", " times ", "*", " times ", "÷", " over ",
		"<", " under ", ">", " above ", "^", " power ")
	// minusSign is a hyphen that joins no words, and fractionBar a slash that parts none.
	minusSign   = regexp.MustCompile(`(^|[^\pL])-( ?[\d(]|\pL\b)`)
	fractionBar = regexp.MustCompile(`(\d) ?/ ?(\d)`)
)

// slug returns the first words of a title in ASCII, with hyphens between them. It spells out the signs of
// arithmetic, so that "7 + 3" and "7 - 3" differ.
func slug(title string) string {
	const longest = 60
	title = fractionBar.ReplaceAllString(minusSign.ReplaceAllString(strings.ToLower(title), "$1 minus $2"), "$1 over $2")
	title = only(norm.NFD.String(spokenSigns.Replace(title)), func(r rune) bool { return !unicode.IsMark(r) })
	words := strings.FieldsFunc(title, func(r rune) bool { return r > unicode.MaxASCII || !isAlphanumeric(r) })
	for len(words) > 1 && len(strings.Join(words, "-")) > longest {
		words = words[:len(words)-1]
	}
	return fmt.Sprintf("%.*s", longest, strings.Join(words, "-"))
}
