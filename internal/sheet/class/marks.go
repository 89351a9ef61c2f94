package class

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/internal/base/list"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// ReviewRow is a row of a Review sheet. Teacher is empty if it has no mark.
type ReviewRow struct {
	Question, Answer, Teacher string

	id rowID
	// outOf is what the question was worth then, or 0 if that is not known.
	outOf   float64
	opinion secondOpinion
	// rightAnswer is what the key said then. Older workbooks do not have it.
	rightAnswer string
	// references has the text for each letter then, if there were letters.
	references []string
	// earlier lists the marks that the answer had had when the workbook was written, with bars between them.
	earlier string
	// points are those that grade gave then.
	points string
	notes  notes
}

// replaces reports whether a row's mark was typed in the place of another row's.
func (row ReviewRow) replaces(other ReviewRow) bool {
	return slices.Contains(strings.Split(row.earlier, "|"), sheet.ColumnKey(other.Teacher))
}

// Review is the rows of one file.
type Review []ReviewRow

// Marked counts the rows that have a mark.
func (r Review) Marked() int {
	return list.Count(r, func(row ReviewRow) bool { return row.Teacher != "" })
}

// openReview opens the Review sheet of a workbook that Write made, or that sheet saved as CSV.
func openReview(path string) (*sheet.Table, error) {
	source, fits := sheet.Source{Prefer: reviewSheet, Formulas: true}, sheet.HasColumns("question", "answer", "teacher")
	return sheet.OpenTable(path, source, "the columns question, answer and teacher", fits)
}

func (w *Workbook) readReview(path string) error {
	t, err := openReview(path)
	if err != nil {
		return err
	}
	defer t.Close()
	own := ownColumns(t.Header, reviewHeader)
	w.own[reviewSheet] = own
	err = t.EachRow(func(cells []string, number int) error {
		cell := func(name string) string { return sheet.CellAt(cells, slices.Index(t.Columns, name)) }
		row := ReviewRow{Question: cell("question"), Answer: cell("answer"), points: cell("points")}
		row.Teacher = joinMark(cell("teacher"), cell("teacher_ideas"))
		row.id, row.outOf = parseID(cell("id"))
		_, row.earlier, _ = strings.Cut(cell("id"), earlierMarks)
		row.opinion = parseOpinion(cell("second_opinion"))
		row.rightAnswer, row.references = unlettered(cell("right_answer"))
		if row.outOf == 0 && cell("verdict") == string(exercise.Correct) {
			row.outOf, _ = sheet.ParseNumber(cell("points"))
		}
		row.notes = notesIn(t, own, cells, number)
		w.Review = append(w.Review, row)
		return nil
	})
	w.Review.realignIDs()
	return err
}

// keepReview gives answers the teacher's marks and notes, and their second opinions.
func (c *Class) keepReview(review Review, answers []*Answer) error {
	for i, a := range answers {
		row := review[i]
		if a == nil {
			c.keepLeftover(row)
			continue
		}
		a.notes = a.notes.with(row.notes)
		if row.opinion.reply != "" {
			a.opinions = append(a.opinions, row)
		}
		if row.Teacher != "" {
			if err := c.keep(a, row, review.outOf(row)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Class) keepLeftover(row ReviewRow) {
	same := slices.IndexFunc(c.Leftovers, func(other ReviewRow) bool {
		return other.Question == row.Question && other.Answer == row.Answer && other.Teacher == row.Teacher
	})
	if same >= 0 {
		c.Leftovers[same].notes = c.Leftovers[same].notes.with(row.notes)
	} else if row.Teacher != "" || len(row.notes) > 0 {
		c.Leftovers = append(c.Leftovers, row)
	}
}

// markApart splits an answer where one review has different marks for two of its spellings, as a workbook from an
// earlier release may. It changes answers to match.
func (c *Class) markApart(review Review, answers []*Answer) {
	marks := map[*Answer][]string{}
	for i, a := range answers {
		if mark := review[i].Teacher; a != nil && mark != "" && !slices.Contains(marks[a], mark) {
			marks[a] = append(marks[a], mark)
		}
	}
	for i, a := range answers {
		if text := review[i].Answer; len(marks[a]) > 1 && text != a.Text {
			for _, column := range c.Columns {
				for row := range column.Answers {
					if column.Answers[row] == a && column.texts[row] == text {
						a.Students--
						answers[i] = a.Question.answer(spellingKey(text), text)
						column.Answers[row] = answers[i]
					}
				}
			}
		}
	}
}

// outOf returns what a row's question was worth. In a workbook with no IDs, a correct answer's points show it.
func (r Review) outOf(row ReviewRow) float64 {
	i := slices.IndexFunc(r, func(other ReviewRow) bool { return other.Question == row.Question && other.outOf > 0 })
	if row.outOf > 0 || i < 0 {
		return row.outOf
	}
	return r[i].outOf
}

func (c *Class) keep(a *Answer, row ReviewRow, wasOutOf float64) error {
	q := a.Question
	mark, errLetters := q.relettered(row)
	example, err := q.example(a.Text, mark)
	if row.Teacher, err = mark, cmp.Or(errLetters, err); err != nil {
		return fmt.Errorf("the mark for %.80q on %q: %w", row.Answer, row.Question, err)
	}
	other := a.markedIn
	for _, mark := range append(strings.Split(row.earlier, "|"), sheet.ColumnKey(row.Teacher)) {
		if mark != "" && !slices.Contains(a.earlier, mark) {
			a.earlier = append(a.earlier, mark)
		}
	}
	if a.Mark != "" && a.Mark != row.Teacher {
		newer, older, stands := row, other, other.replaces(row) && !row.replaces(other)
		if stands {
			newer, older = other, row
		}
		c.warn("%q has the marks %q and %q for %.80q; the newer, %[3]q, counts", row.Question, older.Teacher,
			newer.Teacher, row.Answer)
		if stands {
			return nil
		}
	}
	if a.markedIn = row; row.rightAnswer != "" && folded(spaced(row.rightAnswer)) != folded(spaced(q.RightAnswer())) {
		c.warn(rightAnswerChanged, q.Title)
	}
	if a.Mark, a.recheck = row.Teacher, ""; example.Points != nil && *example.Points > 0 && wasOutOf > 0 && wasOutOf != q.Exercise.Worth() {
		a.recheck = fmt.Sprintf("You typed %s when the question had %g points, and it now has %g.", a.Mark, wasOutOf,
			q.Exercise.Worth())
		c.warn("%q had %g points when you marked it, and now has %g. The numbers that you typed stand as they are, "+
			"so a full mark may now be partial: retype them, or type correct", q.Title, wasOutOf, q.Exercise.Worth())
	}
	return nil
}

// example returns an answer with a mark as a teacher types it: points or a label, the letters of some ideas, or both.
func (q *Question) example(answer, mark string) (example exercise.Example, err error) {
	points, ideas := splitMark(mark)
	if example.Answer = answer; points != "" || ideas == "" {
		example, err = q.withPoints(answer, points)
	}
	if ideas == "" || err != nil {
		return example, err
	}
	places, err := ticked(ideas, len(q.Exercise.References))
	if err != nil {
		return example, err
	}
	numbered := q.Exercise.Numbered()
	example.Stated = []string{}
	for _, place := range places {
		example.Stated = append(example.Stated, numbered.References[place].ID)
	}
	if _, err := numbered.Resolve(example); err != nil {
		return example, fmt.Errorf("teacher and teacher ideas disagree, so empty one of them: %w", err)
	}
	return example, nil
}

func (q *Question) withPoints(answer, mark string) (example exercise.Example, err error) {
	example.Answer = answer
	worth := q.Exercise.Worth()
	if points, isNumber := sheet.ParseNumber(mark); isNumber && points > worth {
		return example, fmt.Errorf("%s is more than the question's %g points", mark, worth)
	} else if isNumber {
		example.Points = &points
		return example, nil
	}
	_, errNumber := strconv.ParseFloat(mark, 64)
	if example.Label, err = sheet.ParseLabel(mark); err != nil || errNumber == nil {
		err = fmt.Errorf("%.64q is neither points from 0 to %g, nor incorrect, nor one of %v", mark, worth, exercise.Verdicts())
	}
	return example, err
}
