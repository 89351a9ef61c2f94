package class

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/sheet"
)

// Write saves a graded class as a workbook.
func (c *Class) Write(path string) error {
	return sheet.WriteWorkbook(path, c.marksPage(), c.reviewPage())
}

// Doubtful reports whether a teacher should check an answer's mark.
func (a *Answer) Doubtful() bool { return a != nil && a.Mark == "" && (a.Err != nil || a.Uncertain) }

func (a *Answer) points() any {
	if a == nil || a.Err != nil {
		return nil
	}
	return a.Points
}

func (c *Class) marksPage() sheet.Page {
	page := sheet.Page{Name: "Marks", Header: slices.Clone(c.Header), FrozenColumns: 1}
	for _, column := range c.Columns {
		page.Header = append(page.Header, "points: "+column.Title)
	}
	page.Header = append(page.Header, "total")
	for i, cells := range c.Rows {
		row, total := sheet.Typed(cells), 0.0
		for _, column := range c.Columns {
			points := column.Answers[i].points()
			earned, _ := points.(float64)
			row, total = append(row, points), total+earned
		}
		page.Rows = append(page.Rows, append(row, round(total)))
	}
	page.Doubtful = func(row, column int) bool {
		column -= len(c.Header)
		return column >= 0 && column < len(c.Columns) && c.Columns[column].Answers[row].Doubtful()
	}
	return page
}

func (c *Class) reviewPage() sheet.Page {
	const verdictColumn, pointsColumn = 3, 4
	answers := c.ReviewOrder()
	page := sheet.Page{
		Name: reviewSheet, Header: []string{"question", "answer", "students", "verdict", "points", "missing", "teacher"},
		Prompt: "Pick a label, or type the points.", Choices: []string{"correct", "partial", "incorrect"},
		Doubtful: func(row, column int) bool {
			return (column == verdictColumn || column == pointsColumn) && row < len(answers) && answers[row].Doubtful()
		},
	}
	page.Choices = append(page.Choices, string(judge.Misconception), string(judge.Contradictory), string(judge.Irrelevant), string(judge.NoAnswer))
	for _, a := range answers {
		verdict, missing := "not graded", ""
		if a.Err != nil {
			missing = a.Err.Error()
		} else {
			verdict, missing = string(a.Verdict), Missing(a.Assessment, a.Question.Exercise.References)
		}
		page.Rows = append(page.Rows, []any{a.Question.Title, a.Text, float64(a.Students), verdict, a.points(), missing, typed(a.Mark)})
	}
	for _, m := range c.Leftovers {
		page.Rows = append(page.Rows, []any{m.Question, m.Answer, 0.0, nil, nil, nil, typed(m.Teacher)})
	}
	return page
}

func typed(mark string) any { return sheet.Typed([]string{mark})[0] }
