package class

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/base/list"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

const adviseQuestionText = `export it again with "question text" ticked`

// byText returns a search among the key's questions for an export's text. It remembers what it has found.
func (c *Class) byText() func(text string) []*Question {
	keyed := slices.DeleteFunc(slices.Clone(c.Questions), func(q *Question) bool { return !q.keyed })
	known := map[string][]*Question{}
	return func(text string) []*Question {
		if _, ok := known[text]; !ok {
			places, _ := closest(len(keyed), func(i int) (string, string) { return text, keyed[i].Exercise.Question })
			if len(places) == 0 && strings.ContainsAny(text, "<&") { // Blackboard's questions may be HTML.
				plain := markup.Read(text, true).String()
				places, _ = closest(len(keyed), func(i int) (string, string) { return plain, keyed[i].Exercise.Question })
			}
			known[text] = nil
			for _, i := range places {
				known[text] = append(known[text], keyed[i])
			}
		}
		return slices.Clone(known[text])
	}
}

// assigner finds the question that each response answers.
type assigner struct {
	*Class
	named func(text string) []*Question
	// own has the questions that are made of the sheet's right answers, by identity.
	own map[string]*Question
	// rightAnswers has the distinct ones that the sheet gives for each question's text.
	rightAnswers map[string][]string
}

func (c *Class) assign(slots []slot) error {
	a := assigner{Class: c, named: c.byText(), own: map[string]*Question{}, rightAnswers: map[string][]string{}}
	for _, s := range slots {
		for _, r := range s.responses {
			text, right := r.identity()
			if right != "" && !slices.Contains(a.rightAnswers[text], right) {
				a.rightAnswers[text] = append(a.rightAnswers[text], right)
			}
		}
	}
	for _, s := range slots {
		if err := a.addColumn(s); err != nil {
			return err
		}
	}
	untold := slices.ContainsFunc(slots, func(s slot) bool { return s.numbered && s.tellsNothing() })
	for _, q := range c.Questions {
		switch {
		case len(q.seenIn) == 0 && untold:
			return fmt.Errorf("it does not say who had the question %q: %s. If everyone had the same questions in the "+
				"same order, you can instead put each one's header under column in the key", q.Title,
				adviseQuestionText)
		case len(q.seenIn) == 0:
			return fmt.Errorf("there is no column for the key's question %q; if its header differs, put that under "+
				"column in the key", q.Title)
		}
		c.settleClosed(q)
	}
	return c.checkOrder(slots)
}

func (s slot) tellsNothing() bool {
	return !slices.ContainsFunc(s.responses, func(r response) bool { return r.question+r.rightAnswer != "" })
}

// varies reports whether the rows say that students had different questions here.
func (s slot) varies() bool {
	seen := map[string]bool{}
	for _, r := range s.responses {
		if text, right := r.identity(); text+right != "" {
			seen[text+"\n"+right] = true
		}
	}
	return len(seen) > 1
}

func (a *assigner) addColumn(s slot) error {
	header := a.Header[s.place]
	column, varies := &Column{Title: asHTML(header), Answers: make([]*Answer, len(s.responses))}, s.varies()
	if s.question != nil && sameLetters(asTyped(header), asTyped(s.question.Exercise.Question)) {
		column.Title = asTyped(header) // what looks like a tag is the teacher's own text
	}
	column.texts, column.typed, column.last = make([]string, len(s.responses)), map[int]*Answer{}, map[int]recorded{}
	skipped := 0
	if s.question != nil && a.isCanvasQuestion(s.place) { // It may have been drawn for nobody.
		s.question.seenIn = append(s.question.seenIn, column.Title)
	}
	for i, r := range s.responses {
		if r.notAsked || varies && r == (response{}) {
			continue
		}
		q, err := a.questionOf(s, r, column.Title, varies)
		if err != nil {
			return err
		} else if q == nil {
			skipped++
			continue
		}
		if !slices.Contains(q.seenIn, column.Title) {
			q.seenIn = append(q.seenIn, column.Title)
		}
		if q.closed == nil {
			q.closed = closedIn(r.question, cmp.Or(r.rightAnswer, q.expected().Text))
			q.expected().ExactCase = q.expected().ExactCase || q.closed.hasCase()
		}
		column.texts[i] = q.closed.inOrder(r.answer)
		column.Answers[i] = q.answer(q.sameness(column.texts[i]), column.texts[i])
	}
	switch graded := slices.ContainsFunc(column.Answers, func(a *Answer) bool { return a != nil }); {
	case graded:
		a.Columns = append(a.Columns, column)
		if skipped > 0 &&
			slices.ContainsFunc(s.responses, func(r response) bool { return r.answer != "" && r.rightAnswer == "" }) {
			a.warn("%d rows of %s have no right answer, so they are not graded; give them one with --key", skipped,
				column.Title)
		}
	case s.numbered && !slices.ContainsFunc(s.responses, response.isSTACK):
		a.warn("%s has no right answer, so it is not graded; give it one with --key", column.Title)
	}
	return nil
}

// questionOf goes by the row's own question first, then by the header, and last by the row's own right answer.
func (a *assigner) questionOf(s slot, r response, column string, varies bool) (*Question, error) {
	if s.numbered && r.isSTACK() {
		a.warn("%s has STACK's notes in place of answers, so it is left to Moodle and is not in the total", column)
		return nil, nil
	}
	text, right := r.identity()
	found := a.named(r.question)
	if len(found) == 0 {
		found = a.named(r.stem())
	}
	if slices.Contains(found, s.question) && !varies {
		return s.question, nil
	}
	variants := len(a.rightAnswers[text]) > 1
	agreeing := slices.DeleteFunc(slices.Clone(found), func(q *Question) bool {
		return !slices.ContainsFunc(q.Exercise.References, func(own exercise.Reference) bool {
			return !own.Misconception && wording(own.Text) == wording(r.rightAnswer)
		})
	})
	switch {
	case len(agreeing) == 1:
		return agreeing[0], nil
	case len(found) > 0 && variants && right != "":
		a.warn("%q has several right answers in the sheet, so each student's own is used with the key's points",
			found[0].Title)
		found[0].seenIn = append(found[0].seenIn, column)
		return a.ownQuestion(r, column, found[0]), nil
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return nil, fmt.Errorf("%d rows of the key are for the question %q in %s; name its column in one of them",
			len(found), found[0].Title, column)
	case s.question != nil && !varies:
		return s.question, nil
	case s.question != nil && r.question == "":
		return nil, fmt.Errorf("the right answers in %s show that students had different questions there: %s",
			column, adviseQuestionText)
	case s.question != nil && right == "":
		return nil, fmt.Errorf("students had different questions in %s, and the key lacks %.80q: "+
			"give the key each question as the export has it", column, spaced(r.question))
	case right == "":
		return nil, nil
	}
	return a.ownQuestion(r, column, &Question{}), nil
}

// ownQuestion is made of a row's right answer, and is worth what another is. With a text, it is one question in any
// column.
func (a *assigner) ownQuestion(r response, column string, worth *Question) *Question {
	text, right := r.identity()
	identity := cmp.Or(text, column) + "\n" + right
	if a.own[identity] == nil {
		a.own[identity] = &Question{column: column, Exercise: exercise.Exercise{
			Question: r.stem(), References: []exercise.Reference{{ID: "reference", Text: r.rightAnswer}},
			MaxPoints: worth.Exercise.MaxPoints, Step: worth.Exercise.Step,
		}}
		a.add(a.own[identity])
	}
	return a.own[identity]
}

// checkOrder looks at columns that are keyed by header alone. If many students give one question's answer in
// another's column, the quiz shuffled its questions, and the file cannot be graded.
func (c *Class) checkOrder(slots []slot) error {
	const manyShare = 0.4
	slots = slices.DeleteFunc(slices.Clone(slots), func(s slot) bool {
		return s.question == nil || !s.tellsNothing() || !numberedName.MatchString(sheet.ColumnKey(c.Header[s.place]))
	})
	misplaced := 0
	for row := range c.Rows {
		if slices.ContainsFunc(slots, func(s slot) bool {
			answer := s.responses[row].answer
			return sharedWords(answer, s.question.RightAnswer()) == 0 &&
				slices.ContainsFunc(slots,
					func(other slot) bool { return sharedWords(answer, other.question.RightAnswer()) > 0.6 })
		}) {
			misplaced++
		}
	}
	if misplaced > 1 && float64(misplaced) >= manyShare*float64(len(c.Rows)) {
		return fmt.Errorf("%s: it does not say who had which question, and %d of %d students seem to have had them "+
			"in another order than the key's", adviseQuestionText, misplaced, len(c.Rows))
	}
	if slices.ContainsFunc(slots, func(s slot) bool { return s.numbered }) {
		c.warn("the sheet does not say who had which question; if the quiz shuffles or draws them, %s", adviseQuestionText)
	}
	return nil
}

// sharedWords is the Dice coefficient of two texts' longer words.
func sharedWords(a, b string) float64 {
	const shortest = 4
	words := func(text string) []string {
		all := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !isAlphanumeric(r) })
		return slices.DeleteFunc(all, func(word string) bool { return len(word) < shortest })
	}
	first, second := words(a), words(b)
	shared := list.Count(first, func(word string) bool { return slices.Contains(second, word) })
	return 2 * float64(shared) / float64(max(len(first)+len(second), 1))
}
