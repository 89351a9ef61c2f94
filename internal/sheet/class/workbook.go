package class

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/sheet"
)

// The sheets in which a teacher types.
const (
	marksSheet  = "Marks"
	reviewSheet = "Review"
)

// Write saves a class, after Grade and Review, as a workbook, beside any sheets that the teacher has added to it. It returns how many
// students' marks have changed since the last run, and warnings.
func (c *Class) Write(path string) (changed int, warnings []string, err error) {
	records := c.records()
	changes := c.changesPage(records)
	warnings, err = sheet.UpdateWorkbook(path, c.withOwnColumns(c.marksPage()), c.withOwnColumns(c.reviewPage()),
		c.summaryPage(), c.feedbackPage(), changes, c.aboutPage(), c.recordPage(records))
	if last := c.lastMadeBy.Readers; last != "" && last != c.madeBy.Readers {
		warnings = append(warnings, fmt.Sprintf("the last run read with %s, and this one with %s", last, c.madeBy.Readers))
	}
	return len(changes.Rows), warnings, err
}

// WriteCSV saves the Marks sheet alone.
func (c *Class) WriteCSV(path string) error {
	page, _ := c.marksPage()
	page.Rows = page.Rows[:len(c.Rows)]
	return page.SaveCSV(path)
}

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

// total returns a student's points, and whether they lack those of an answer that could not be graded.
func (c *Class) total(row int) (total float64, incomplete bool) {
	for _, column := range c.Columns {
		a := column.At(row)
		earned, _ := a.points().(float64)
		total, incomplete = total+earned, incomplete || a != nil && a.Err != nil
	}
	return math.Round(total*1e4) / 1e4, incomplete
}

// marksPage returns the sheet Marks, and the teacher's notes for each of its rows.
func (c *Class) marksPage() (sheet.Page, []notes) {
	page := sheet.Page{Name: marksSheet, Header: slices.Clone(c.Header), FrozenColumns: 1}
	for _, column := range c.Columns {
		page.Header = append(page.Header, pointsPrefix+column.Title)
	}
	page.Header = append(page.Header, "total")
	for i, cells := range c.Rows {
		row := sheet.Typed(cells)
		for _, column := range c.Columns {
			row = append(row, sheet.Highlighted(column.At(i).points(), column.At(i).Doubtful()))
		}
		page.Rows = append(page.Rows, append(row, sheet.Highlighted(c.total(i))))
	}
	rows := slices.Clone(c.notes)
	for _, s := range c.departed {
		row := make([]any, len(page.Header))
		for place, name := range c.Header {
			row[place] = typed(s.exported[name])
		}
		for n, cell := range s.points {
			if place := slices.Index(c.Columns, c.columnFor(s.titles, n)); place >= 0 {
				row[len(c.Header)+place] = typed(cell)
			}
		}
		page.Rows, rows = append(page.Rows, row), append(rows, s.notes)
	}
	return page, rows
}

// why says what makes an answer doubtful.
func (a *Answer) why() string {
	switch {
	case a.spotCheck:
		return "spot check"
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

// reviewHeader keeps the first seven columns in their places, for programs that read them so.
var reviewHeader = []string{
	"question", "answer", "students", "verdict", "points", "missing", "teacher", "teacher ideas", "right answer", "why",
	"confidence", "id", "second opinion",
	"exercise",
}

// reviewPage returns the sheet Review, and the teacher's notes for each of its rows.
func (c *Class) reviewPage() (page sheet.Page, rows []notes) {
	page = sheet.Page{
		Name: reviewSheet, Header: reviewHeader, HiddenColumns: []string{"id", "second opinion", "exercise"}, Widest: 30,
		ChoiceColumn: "teacher", Prompt: "Pick a label, or type the points.",
		Choices: strings.Fields("correct partial incorrect misconception contradictory irrelevant no_answer"),
	}
	described := map[*Question]bool{}
	for _, a := range c.order {
		var confidence, exercise any
		q, verdict, missing := a.Question, "not graded", ""
		if a.Err != nil {
			missing = a.Err.Error()
		} else {
			verdict, missing = string(a.Verdict), a.missing()
		}
		if a.Err == nil && a.Mark == "" {
			confidence = math.Floor(100*a.Confidence) / 100
		}
		if !described[q] { // This lets evaluate grade the workbook again without its key.
			written, _ := json.Marshal(q.Exercise) // An exercise that has been graded can be.
			exercise, described[q] = string(written), true
		}
		points, ideas := splitMark(a.Mark)
		page.Rows, rows = append(page.Rows, []any{
			q.Title, a.Text, float64(a.Students), sheet.Highlighted(verdict, a.Doubtful()),
			sheet.Highlighted(a.points(), a.Doubtful()), missing, typed(points), ideas, q.lettered(), a.why(), confidence,
			a.id().format(q.Exercise.Worth(), a.earlier...), a.opinion.String(), exercise,
		}), append(rows, a.notes)
	}
	for _, m := range c.Leftovers {
		points, ideas := splitMark(m.Teacher)
		page.Rows, rows = append(page.Rows, []any{
			m.Question, m.Answer, 0.0, nil, nil, nil, typed(points), ideas, nil,
			"This answer is not in the sheet now. What you typed is kept in case it comes back.", nil,
			m.id.format(m.outOf, m.earlier), nil, nil,
		}), append(rows, m.notes)
	}
	return page, rows
}

func typed(mark string) any { return sheet.Typed([]string{mark})[0] }

// IsMarks reports whether a file is one that WriteCSV made.
func IsMarks(path string) bool {
	t, err := sheet.OpenTable(path, sheet.Source{}, "", func(header []string) bool {
		n := len(header)
		return n > 1 && header[n-1] == "total" && strings.HasPrefix(header[n-2], pointsPrefix)
	})
	return err == nil && t.Close() == nil
}
