package class

import (
	"fmt"
	"slices"

	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/sheet"
)

// Mark is what a teacher typed in the Review sheet.
type Mark struct{ Question, Answer, Teacher string }

const reviewSheet = "Review"

// ReadMarks reads a workbook that Write made, or its Review sheet saved as CSV.
func ReadMarks(path string) (marks []Mark, err error) {
	columns := []string{"question", "answer", "teacher"}
	t, err := sheet.OpenTable(path, sheet.Source{}, "the columns question, answer and teacher", sheet.HasColumns(columns...))
	if err != nil {
		return nil, err
	}
	defer t.Close()
	err = t.EachRow(func(cells []string, _ int) error {
		cell := func(i int) string { return cells[slices.Index(t.Columns, columns[i])] }
		if cell(2) != "" {
			marks = append(marks, Mark{cell(0), cell(1), cell(2)})
		}
		return nil
	})
	return marks, err
}

// Keep gives answers the teacher's marks. Of two for one answer, the later counts.
func (c *Class) Keep(marks []Mark) error {
	for _, m := range marks {
		var a *Answer
		if i := slices.IndexFunc(c.Questions, func(q *Question) bool { return q.Title == plain(m.Question) }); i >= 0 {
			a = c.Questions[i].byText[c.Questions[i].sameness(m.Answer)]
		}
		if a == nil {
			if !slices.Contains(c.Leftovers, m) {
				c.Leftovers = append(c.Leftovers, m)
			}
			continue
		}
		if a.Mark != "" && a.Mark != m.Teacher {
			c.Warnings = append(c.Warnings, fmt.Sprintf("%q has the marks %q and %q for %q; the second counts", m.Question, a.Mark, m.Teacher, m.Answer))
		}
		a.Mark = m.Teacher
		if _, _, err := a.Question.label(m.Teacher); err != nil {
			return fmt.Errorf("the mark for %q on %q: %w", m.Answer, m.Question, err)
		}
	}
	if len(c.Leftovers) > 0 {
		c.Warnings = append(c.Warnings, fmt.Sprintf("%d marks are for answers that this sheet does not have; they are kept at the end of Review", len(c.Leftovers)))
	}
	return nil
}

// MaxPoints is the key's, or else one for each required idea.
func (q *Question) MaxPoints() float64 {
	if q.Points > 0 {
		return q.Points
	}
	return float64(max(q.Exercise.Require, 1))
}

// label reads a mark. A number is points; for a label they are -1.
func (q *Question) label(mark string) (label judge.Verdict, points float64, err error) {
	points, isNumber := sheet.ParseNumber(mark)
	switch {
	case !isNumber:
		if label, err = sheet.ParseLabel(mark); err != nil {
			err = fmt.Errorf("%.64q is neither points from 0 to %g, nor incorrect, nor one of %v", mark, q.MaxPoints(), judge.Verdicts)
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
