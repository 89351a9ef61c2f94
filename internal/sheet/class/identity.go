package class

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/paraphrased/paraphrased/internal/base/list"
	"github.com/paraphrased/paraphrased/internal/sheet"
)

// A mark must find its answer again after the key is edited and the export is made anew. No one part of a
// question survives every edit, so a Review row's hidden ID has a digest of each part.

// questionID is a question's text, its first reference, and the column that the key names for it.
type questionID struct{ text, reference, column string }

// rowID is empty for a row that has none. shown is of the cells beside it.
type rowID struct {
	questionID
	answer, shown string
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:6])
}

func (q *Question) id() questionID {
	column := q.column
	if !q.keyed && q.Exercise.Question != "" {
		column = ""
	}
	text := wording(q.Exercise.Question)
	if text == "" {
		text = wording(column)
	}
	return questionID{digest(text), digest(wording(q.expected().Text)), digest(wording(column))}
}

func (a *Answer) id() rowID {
	q := a.Question
	return rowID{q.id(), a.digest(), shownDigest(q.Title, a.Text)}
}

func (a *Answer) digest() string { return digest("same " + a.key) }

// format3Digest is that of an answer in workbooks from the release of profile format 3, which ignored case.
func (q *Question) format3Digest(text string) string {
	text = spaced(only(sheet.CutToCell(text), func(r rune) bool {
		return (!unicode.IsControl(r) || unicode.IsSpace(r)) && (r < unicode.ReplacementChar || r > 0xFFFF)
	}))
	if !q.expected().ExactCase {
		text = strings.ToLower(text)
	}
	return digest(text)
}

func shownDigest(question, answer string) string {
	shown := only(sheet.CutToCell(answer), func(r rune) bool { return r > ' ' && r < 0xFFFD })
	return digest(only(question, isAlphanumeric) + "\n" + shown)
}

// earlierMarks comes after an ID in its cell, and before the marks that the answer has had.
const earlierMarks = " marks "

func (id rowID) format(outOf float64, earlier ...string) string {
	if id == (rowID{}) {
		return ""
	}
	cell := fmt.Sprintf("id %s %s %s %s %s %g", id.text, id.reference, id.column, id.answer, id.shown, outOf)
	if marks := strings.Join(earlier, "|"); marks != "" {
		cell += earlierMarks + marks
	}
	return cell
}

func parseID(cell string) (id rowID, outOf float64) {
	if _, err := fmt.Sscanf(cell, "id %s %s %s %s %s %g", &id.text, &id.reference, &id.column, &id.answer, &id.shown,
		&outOf); err != nil {
		return rowID{}, 0
	}
	return id, outOf
}

// realignIDs mends a sheet whose visible columns were sorted without its hidden ones.
func (r Review) realignIDs() {
	hidden := map[string]ReviewRow{}
	for _, row := range r {
		hidden[row.id.shown] = row
	}
	for i, row := range r {
		if own, ok := hidden[shownDigest(row.Question, row.Answer)]; ok && own.id.shown != row.id.shown {
			r[i].id, r[i].outOf, r[i].opinion, r[i].earlier = own.id, own.outOf, own.opinion, own.earlier
		}
	}
}

// formerQuestion is one question of a Review sheet.
type formerQuestion struct {
	id    questionID
	title string
	rows  []int
	// candidates are the class's questions that it may be.
	candidates []*Question
}

// tracer finds a Review sheet's questions in a class.
type tracer struct {
	*Class
	review  Review
	former  []*formerQuestion
	ids     map[*Question]questionID
	answers map[*Question]map[string]*Answer // by digest
}

// answersTo returns the answer that each row is about, or nil. A class with no students gains the answers.
func (c *Class) answersTo(review Review) []*Answer {
	t := tracer{Class: c, review: review, ids: map[*Question]questionID{}, answers: map[*Question]map[string]*Answer{}}
	for _, q := range c.Questions {
		t.ids[q], t.answers[q] = q.id(), map[string]*Answer{}
		for _, a := range slices.Backward(q.Answers) {
			t.answers[q][a.digest()], t.answers[q][q.format3Digest(a.Text)] = a, a
		}
	}
	for i, row := range review {
		at := slices.IndexFunc(t.former, func(f *formerQuestion) bool {
			return f.id == row.id.questionID && f.title == row.Question
		})
		if at < 0 {
			at, t.former = len(t.former), append(t.former, &formerQuestion{id: row.id.questionID, title: row.Question})
		}
		t.former[at].rows = append(t.former[at].rows, i)
	}
	for _, trace := range [...]func(*formerQuestion) []*Question{t.unchanged, t.withNewReference, t.reworded} {
		for _, f := range t.former {
			if len(f.candidates) == 0 {
				f.candidates = trace(f)
			}
		}
	}
	answers := make([]*Answer, len(review))
	for _, f := range t.former {
		for _, i := range f.rows {
			answers[i] = t.answerIn(f, review[i])
		}
	}
	return answers
}

// find returns a question's answer that a row is about, or nil. The row's ID comes before its text, which a
// spreadsheet may have changed, unless it is an older ID that cannot tell the case of the text.
func (t *tracer) find(q *Question, row ReviewRow) *Answer {
	byID := t.answers[q][row.id.answer]
	if row.id.answer == "" {
		byID = t.answers[q][q.format3Digest(row.Answer)]
	} else if byID != nil && byID.digest() == row.id.answer {
		return byID
	}
	return cmp.Or(q.byText[spellingKey(row.Answer)], q.byText[q.sameness(row.Answer)], byID)
}

// answerIn takes, of several questions with this answer, the one that has most of the other answers too.
func (t *tracer) answerIn(f *formerQuestion, row ReviewRow) *Answer {
	if t.Rows == nil && len(f.candidates) == 1 && row.Teacher != "" {
		return f.candidates[0].answer(spellingKey(row.Answer), row.Answer)
	}
	having := where(f.candidates, func(q *Question) bool { return t.find(q, row) != nil })
	if len(having) > 1 {
		all := having
		having = where(all, func(q *Question) bool {
			return !slices.ContainsFunc(all,
				func(other *Question) bool { return other != q && t.overlap(f, other) >= t.overlap(f, q) })
		})
	}
	if len(having) != 1 {
		return nil
	}
	return t.find(having[0], row)
}

// overlap is the Jaccard index of two questions' answers.
func (t *tracer) overlap(f *formerQuestion, q *Question) float64 {
	both := list.Count(f.rows, func(i int) bool { return t.find(q, t.review[i]) != nil })
	return float64(both) / float64(max(len(f.rows)+len(q.Answers)-both, len(f.rows)))
}

// where returns the items that pass a test.
func where[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

// preferring narrows questions to those that pass a test, if any does.
func preferring(questions []*Question, test func(*Question) bool) []*Question {
	if some := where(questions, test); len(some) > 0 {
		return some
	}
	return questions
}

// unchanged finds a question of which at most the case and punctuation differ.
func (t *tracer) unchanged(f *formerQuestion) []*Question {
	if f.id == (questionID{}) {
		return t.byTitle(f.title)
	}
	same := where(t.Questions,
		func(q *Question) bool { return t.ids[q].text == f.id.text && t.ids[q].reference == f.id.reference })
	return preferring(same, func(q *Question) bool { return t.ids[q].column == f.id.column })
}

// byTitle is for rows with no ID. A title is the question's text, and after it may stand a column or a
// reference in brackets. Those of a question with choices have the choices too.
func (t *tracer) byTitle(title string) []*Question {
	whole := wording(title)
	return where(t.Questions, func(q *Question) bool {
		text := q.Exercise.Question
		if text == "" {
			text = q.column
		}
		rest, ok := strings.CutPrefix(whole, wording(text))
		tellers := append([]string{q.column, q.expected().Text}, q.seenIn...)
		isChoices := q.closed != nil && strings.Contains(rest, wording(partsOf(q.closed.rightAnswer)[0]))
		first := rest == "" && (!q.keyed || wording(q.Title) == whole)
		return ok &&
			(first || isChoices || slices.ContainsFunc(tellers,
				func(s string) bool { return s != "" && wording(s) == rest }))
	})
}

// unclaimed returns the one question that passes a test and is no other former one's.
func (t *tracer) unclaimed(test func(*Question) bool) []*Question {
	found := where(t.Questions, func(q *Question) bool {
		claims := func(f *formerQuestion) bool { return slices.Contains(f.candidates, q) }
		return !slices.ContainsFunc(t.former, claims) && test(q)
	})
	if len(found) != 1 {
		return nil
	}
	return found
}

const mostAnswers = 0.5

const rightAnswerChanged = "the right answer to %q has changed; your marks are kept, so check that they still hold"

func (t *tracer) withNewReference(f *formerQuestion) []*Question {
	same := func(id questionID) bool { return id.text == f.id.text && id.column == f.id.column }
	hadVariants := list.Count(t.former, func(other *formerQuestion) bool { return same(other.id) }) > 1
	found := t.unclaimed(func(q *Question) bool {
		return same(t.ids[q]) &&
			(q.keyed && !hadVariants || !hadVariants && t.overlap(f, q) > mostAnswers || t.hasSameAnswers(f, q))
	})
	if found != nil && t.isMarked(f) {
		t.warn(rightAnswerChanged, found[0].Title)
	}
	return found
}

// reworded knows a question by its reference and by what the class wrote.
func (t *tracer) reworded(f *formerQuestion) []*Question {
	found := t.unclaimed(func(q *Question) bool {
		sameKey := t.ids[q].text != f.id.text && t.ids[q].reference == f.id.reference
		return sameKey && (t.Rows == nil || t.overlap(f, q) >= mostAnswers) || t.hasSameAnswers(f, q)
	})
	if found != nil && t.isMarked(f) {
		t.warn("your marks for %q are now those for %q", f.title, found[0].Title)
	}
	return found
}

// hasSameAnswers needs enough of them, since any two questions may both have yes, no and a blank.
func (t *tracer) hasSameAnswers(f *formerQuestion, q *Question) bool {
	const fewest, nearlyAll = 4, 0.8
	return len(f.rows) >= fewest && q.closed == nil && t.overlap(f, q) >= nearlyAll &&
		slices.ContainsFunc(q.Answers, func(a *Answer) bool { return strings.Contains(a.Text, " ") })
}

func (t *tracer) isMarked(f *formerQuestion) bool {
	return slices.ContainsFunc(f.rows, func(i int) bool { return t.review[i].Teacher != "" })
}
