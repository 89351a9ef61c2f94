package class

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// Moodle exports every kind of question as text. This file knows those that are not typed freely.

var (
	partSeparator = regexp.MustCompile(`\s*;\s+`)
	stemEnd       = regexp.MustCompile(`\s*:\s+`)
	// matching is "Match these. {a; b} -> {x; y}", and gaps is "It is [[1]].; [[1]] -> {x / y}".
	matching   = regexp.MustCompile(`(?s)^(.*?)\s*(\{[^{}]*\} -> \{[^{}]*\}|(; \[\[\d+\]\] -> \{[^{}]*\})+)$`)
	stackNotes = regexp.MustCompile(`^Seed: \d+;|\bans\d+: .*\[(score|valid|invalid)\]`)
	clozePart  = regexp.MustCompile(`^part 1: `)
)

// ErrLeftToMoodle is the Err of an answer that the file gives no means to grade.
var ErrLeftToMoodle = errors.New("the export does not say how near an answer must be, so take Moodle's mark")

func (r response) isSTACK() bool {
	return stackNotes.MatchString(r.answer) || stackNotes.MatchString(r.rightAnswer)
}

// closedQuestion is one whose answers are picked. Its methods take nil for any other question.
type closedQuestion struct {
	stem, rightAnswer string
	// choices is nil where they are matched or dragged, and so cannot be typed.
	choices []string
}

func partsOf(text string) []string {
	return slices.Sorted(slices.Values(partSeparator.Split(spaced(text), -1)))
}

// closedIn knows a question with choices by this: they follow a colon, and the right answer is made of them.
func closedIn(question, rightAnswer string) (found *closedQuestion) {
	if parts := matching.FindStringSubmatch(question); parts != nil {
		return &closedQuestion{stem: parts[1], rightAnswer: rightAnswer}
	}
	for _, colon := range stemEnd.FindAllStringIndex(question, -1) {
		q := &closedQuestion{question[:colon[0]], rightAnswer, partsOf(question[colon[1]:])}
		if len(q.choices) < 2 || !q.isPicked(rightAnswer) {
			continue
		}
		// The stem and the choices may have colons of their own. Moodle's follows a line break, or a sentence's end.
		if found = q; strings.Contains(question[colon[0]:colon[1]], "\n") ||
			strings.TrimRight(q.stem, "?.:") != q.stem {
			break
		}
	}
	return found
}

func (q *closedQuestion) isPicked(answer string) bool {
	return q.choices == nil ||
		!slices.ContainsFunc(partsOf(answer), func(part string) bool { return !slices.Contains(q.choices, part) })
}

// hasCase reports whether two choices differ only in case, as CO and Co do.
func (q *closedQuestion) hasCase() bool {
	return q != nil && slices.ContainsFunc(q.choices, func(a string) bool {
		return slices.ContainsFunc(q.choices, func(b string) bool { return a != b && strings.EqualFold(a, b) })
	})
}

// inOrder undoes the shuffling of choices.
func (q *closedQuestion) inOrder(answer string) string {
	if q == nil || !q.isPicked(answer) {
		return answer
	}
	return strings.Join(partsOf(answer), "; ")
}

// stem is the question without its choices.
func (r response) stem() string {
	if q := closedIn(r.question, r.rightAnswer); q != nil {
		return q.stem
	}
	return r.question
}

// identity is the same for one question, however its choices were shuffled.
func (r response) identity() (question, rightAnswer string) {
	if q := closedIn(r.question, r.rightAnswer); q != nil {
		return spaced(q.stem) + strings.Join(q.choices, "; "), q.inOrder(r.rightAnswer)
	}
	return spaced(r.question), spaced(r.rightAnswer)
}

// settleClosed has a question compared exactly if every answer was picked. If some were typed, it only looked closed.
func (c *Class) settleClosed(q *Question) {
	closed, first := q.closed, *q.expected()
	if closed == nil && !q.keyed && q.Exercise.Question == "" && len(partsOf(first.Text)) > 1 {
		c.warn("%s may be a question with choices, which can be compared exactly only with its text: %s", q.Title,
			adviseQuestionText)
	}
	if closed == nil ||
		slices.ContainsFunc(q.Answers, func(a *Answer) bool { return a.Text != "" && !closed.isPicked(a.Text) }) {
		return
	}
	if closed.choices == nil || !closed.isPicked(first.Text) {
		first.Text = closed.rightAnswer
	}
	first.Text, first.Match = closed.inOrder(first.Text), exercise.MatchExact
	q.Exercise.MaxPoints, q.Exercise.References, q.Exercise.Require = q.Exercise.Worth(), []exercise.Reference{first}, 0
	if len(partsOf(first.Text)) > 1 {
		c.warn("%q has choices, and earns all its points or none; Moodle may give part marks", q.Title)
	}
}

// leftToMoodle reports whether an answer may be right by a tolerance, or in part, as only Moodle's own settings say.
func (a *Answer) leftToMoodle() bool {
	const widestTolerance, counted = 0.2, 20
	q := a.Question
	right := q.expected().Text
	if q.keyed || q.closed != nil || a.Text == "" || strings.EqualFold(q.sameness(a.Text), q.sameness(right)) {
		return false
	}
	want, unit, isNumber := leadingNumber(right)
	got, _, isAnswered := leadingNumber(a.Text)
	isCount := want == math.Trunc(want) && got == math.Trunc(got) && math.Abs(want) <= counted
	near := got != want && math.Abs(got-want) <= widestTolerance*math.Abs(want)
	return clozePart.MatchString(right) || isNumber && isAnswered && near && !isCount && !strings.Contains(unit, " ")
}

// leadingNumber reads a number as Moodle's numerical question writes it, with a unit after a space.
func leadingNumber(text string) (number float64, unit string, ok bool) {
	digits, unit, _ := strings.Cut(text, " ")
	magnitude, negative := strings.CutPrefix(digits, "-")
	if number, ok = sheet.ParseNumber(magnitude); negative {
		number = -number
	}
	return number, unit, ok
}
