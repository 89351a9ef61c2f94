package class

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/sheet"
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
	// earlier lists the marks that the answer had had when the workbook was written, with bars between them.
	earlier string
}

// replaces reports whether a row's mark was typed in the place of another row's.
func (row ReviewRow) replaces(other ReviewRow) bool {
	return slices.Contains(strings.Split(row.earlier, "|"), sheet.ColumnKey(other.Teacher))
}

// Review is the rows of one file.
type Review []ReviewRow

// Marked counts the rows that have a mark.
func (r Review) Marked() int { return count(r, func(row ReviewRow) bool { return row.Teacher != "" }) }

// ReadReview reads a workbook that Write made, or its Review sheet saved as CSV.
func ReadReview(path string) (review Review, err error) {
	const wanted = "the columns question, answer and teacher"
	t, err := sheet.OpenTable(
		path,
		sheet.Source{Prefer: reviewSheet},
		wanted,
		sheet.HasColumns("question", "answer", "teacher"),
	)
	if err != nil {
		return nil, err
	}
	defer t.Close()
	err = t.EachRow(func(cells []string, _ int) error {
		cell := func(name string) string { return sheet.CellAt(cells, slices.Index(t.Columns, name)) }
		row := ReviewRow{Question: cell("question"), Answer: cell("answer"), Teacher: cell("teacher")}
		row.id, row.outOf = parseID(cell("id"))
		_, row.earlier, _ = strings.Cut(cell("id"), earlierMarks)
		row.opinion, row.rightAnswer = parseOpinion(cell("second_opinion")), cell("right_answer")
		if row.outOf == 0 && cell("verdict") == string(judge.Correct) {
			row.outOf, _ = sheet.ParseNumber(cell("points"))
		}
		review = append(review, row)
		return nil
	})
	review.realignIDs()
	return review, err
}

// Keep gives answers the teacher's marks, and their second opinions. The reviews come in the order in which they were
// saved. Of two marks for one answer the later counts, unless the other is known to have been typed in its place.
func (c *Class) Keep(reviews ...Review) error {
	for _, review := range reviews {
		for i, a := range c.answersTo(review) {
			row := review[i]
			if a != nil && row.opinion.reply != "" {
				a.opinions = append(a.opinions, row)
			}
			switch {
			case row.Teacher == "":
			case a != nil:
				if err := c.keep(a, row, review.outOf(row)); err != nil {
					return err
				}
			case !slices.Contains(c.Leftovers, row):
				c.Leftovers = append(c.Leftovers, row)
			}
		}
	}
	if len(c.Leftovers) > 0 && c.Rows != nil {
		c.warn("%d marks are for answers that this sheet does not have, or has under several questions; "+
			"they are kept at the end of Review", len(c.Leftovers))
	}
	return nil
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
	_, points, err := q.label(row.Teacher)
	if err != nil {
		return fmt.Errorf("the mark for %.80q on %q: %w", row.Answer, row.Question, err)
	}
	other := a.markedIn
	for _, mark := range append(strings.Split(row.earlier, "|"), sheet.ColumnKey(row.Teacher)) {
		if mark != "" && !slices.Contains(a.earlier, mark) {
			a.earlier = append(a.earlier, mark)
		}
	}
	if a.Mark != "" && a.Mark != row.Teacher {
		newer, older := row, other
		if other.replaces(row) && !row.replaces(other) {
			newer, older = other, row
		}
		c.warn("%q has the marks %q and %q for %.80q; the newer, %[3]q, counts", row.Question, older.Teacher,
			newer.Teacher, row.Answer)
		if newer == other {
			return nil
		}
	}
	if a.markedIn = row; row.rightAnswer != "" && folded(spaced(row.rightAnswer)) != folded(spaced(q.RightAnswer())) {
		c.warn(rightAnswerChanged, q.Title)
	}
	if a.Mark, a.recheck = row.Teacher, ""; points > 0 && wasOutOf > 0 && wasOutOf != q.MaxPoints() {
		a.recheck = fmt.Sprintf(
			"You typed %s when the question had %g points, and it now has %g.",
			a.Mark,
			wasOutOf,
			q.MaxPoints(),
		)
		c.warn("%q had %g points when you marked it, and now has %g. The numbers that you typed stand as they are, "+
			"so a full mark may now be partial: retype them, or type correct", q.Title, wasOutOf, q.MaxPoints())
	}
	return nil
}

// label reads a mark. A number is points; for a label they are -1.
func (q *Question) label(mark string) (label judge.Verdict, points float64, err error) {
	points, isNumber := sheet.ParseNumber(mark)
	switch {
	case !isNumber:
		_, errNumber := strconv.ParseFloat(mark, 64)
		if label, err = sheet.ParseLabel(mark); err != nil || errNumber == nil {
			err = fmt.Errorf(
				"%.64q is neither points from 0 to %g, nor incorrect, nor one of %v",
				mark,
				q.MaxPoints(),
				judge.Verdicts,
			)
		}
		return label, -1, err
	case points > q.MaxPoints():
		return "", 0, fmt.Errorf("%s is more than the question's %g points", mark, q.MaxPoints())
	case points == q.MaxPoints():
		return judge.Correct, points, nil
	case points == 0:
		return judge.Incorrect, 0, nil
	}
	return judge.Partial, points, nil
}
