package class

import (
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/sheet"
)

const reviewSheet = "Review"

// Write saves a graded class as a workbook, beside any sheets that the teacher has added to it. It returns warnings.
func (c *Class) Write(path string) ([]string, error) {
	return sheet.UpdateWorkbook(path, c.marksPage(), c.reviewPage(), c.summaryPage(), c.feedbackPage())
}

// WriteCSV saves the Marks sheet alone.
func (c *Class) WriteCSV(path string) error { return c.marksPage().SaveCSV(path) }

// Doubtful reports whether a teacher should check an answer's mark.
func (a *Answer) Doubtful() bool {
	return a != nil && (a.recheck != "" || a.Mark == "" && (a.Err != nil || a.Uncertain))
}

func (a *Answer) points() any {
	if a == nil || a.Err != nil {
		return nil
	}
	return a.Points
}

// total also reports whether it lacks an answer that was not graded.
func (c *Class) total(row int) (total float64, incomplete bool) {
	for _, column := range c.Columns {
		a := column.Answers[row]
		earned, _ := a.points().(float64)
		total, incomplete = total+earned, incomplete || a != nil && a.Err != nil
	}
	return round(total), incomplete
}

func (c *Class) marksPage() sheet.Page {
	page := sheet.Page{Name: "Marks", Header: slices.Clone(c.Header), FrozenColumns: 1}
	for _, column := range c.Columns {
		page.Header = append(page.Header, "points: "+column.Title)
	}
	page.Header = append(page.Header, "total")
	for i, cells := range c.Rows {
		row := sheet.Typed(cells)
		for _, column := range c.Columns {
			row = append(row, column.Answers[i].points())
		}
		total, _ := c.total(i)
		page.Rows = append(page.Rows, append(row, total))
	}
	page.Doubtful = func(row, column int) bool {
		if column -= len(c.Header); column == len(c.Columns) {
			_, incomplete := c.total(row)
			return incomplete
		}
		return column >= 0 && c.Columns[column].Answers[row].Doubtful()
	}
	return page
}

// why says what makes an answer doubtful.
func (a *Answer) why() string {
	switch {
	case !a.Doubtful() || a.recheck != "":
		return a.recheck
	case a.Err != nil:
		return "Not graded: " + a.Err.Error() + "."
	}
	var details []string
	for _, r := range a.Reasons {
		if r.Doubt && !slices.Contains(details, r.Detail) {
			details = append(details, r.Detail)
		}
	}
	return strings.Join(details, " ")
}

// reviewPage keeps the first seven columns in their places, for programs that read them so.
func (c *Class) reviewPage() sheet.Page {
	const verdictColumn, pointsColumn, teacherColumn = 3, 4, 6
	answers := c.ReviewOrder()
	page := sheet.Page{
		Name: reviewSheet, HiddenColumns: 2,
		Header: []string{
			"question", "answer", "students", "verdict", "points", "missing", "teacher", "right answer", "why", "id",
			"second opinion",
		},
		Widest: 30, ChoiceColumn: teacherColumn, Prompt: "Pick a label, or type the points.",
		Choices: []string{
			"correct", "partial", "incorrect",
			string(judge.Misconception), string(judge.Contradictory), string(judge.Irrelevant), string(judge.NoAnswer),
		},
		Doubtful: func(row, column int) bool {
			return (column == verdictColumn || column == pointsColumn) && row < len(answers) && answers[row].Doubtful()
		},
	}
	for _, a := range answers {
		q, verdict, missing := a.Question, "not graded", ""
		if a.Err != nil {
			missing = a.Err.Error()
		} else {
			verdict, missing = string(a.Verdict), Missing(a.Assessment, q.Exercise.References)
		}
		page.Rows = append(page.Rows, []any{
			q.Title, a.Text, float64(a.Students), verdict, a.points(), missing, typed(a.Mark),
			q.RightAnswer(), a.why(), a.id().format(q.MaxPoints(), a.earlier...), a.opinion.String(),
		})
	}
	for _, m := range c.Leftovers {
		page.Rows = append(page.Rows, []any{
			m.Question, m.Answer, 0.0, nil, nil, nil, typed(m.Teacher),
			nil, "This answer is not in the sheet now. Your mark is kept in case it comes back.",
			m.id.format(m.outOf, m.earlier), nil,
		})
	}
	return page
}

func typed(mark string) any { return sheet.Typed([]string{mark})[0] }

// IsMarks reports whether a file is one that WriteCSV made.
func IsMarks(path string) bool {
	t, err := sheet.OpenTable(path, sheet.Source{}, "", func(header []string) bool {
		n := len(header)
		return n > 1 && header[n-1] == "total" && strings.HasPrefix(header[n-2], "points: ")
	})
	return err == nil && t.Close() == nil
}
