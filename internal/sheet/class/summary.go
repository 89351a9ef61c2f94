package class

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

func students(answers []*Answer, test func(*Answer) bool) (n float64) {
	for _, a := range answers {
		if test(a) {
			n += float64(a.Students)
		}
	}
	return n
}

// states reports whether an answer states a reference. Where a teacher's marks overruled our reading, they count.
func (a *Answer) states(i int) bool {
	e, correct := &a.Question.Exercise, a.Verdict == pipeline.Correct
	read := a.References[i].Status == pipeline.Stated
	expectations := count(e.References, func(r sheet.Reference) bool { return !r.Misconception })
	switch overruled := a.DecidedBy == judge.ByTeacher || a.DecidedBy == judge.ByExamples; {
	case !overruled:
		return read
	case e.References[i].Misconception:
		return !correct && read || a.Verdict == pipeline.Misconception && len(e.References) == expectations+1
	case correct:
		return read || max(e.Require, 1) == expectations
	}
	return read && a.Points > 0 && expectations > 1
}

// summaryPage has a row for each question, and under it one for each idea, misconception and common wrong answer.
func (c *Class) summaryPage() sheet.Page {
	const commonest = 3
	page := sheet.Page{
		Name: "Summary", Optional: true,
		Header: []string{"question", "students", "mean", "out of", "doubtful %", "kind", "text", "how many"},
	}
	for _, q := range c.Questions {
		graded := slices.DeleteFunc(slices.Clone(q.Answers), func(a *Answer) bool { return a.Err != nil })
		everyone := func(*Answer) bool { return true }
		all := students(q.Answers, everyone)
		if all == 0 {
			continue
		}
		var mean any
		if sum := 0.0; len(graded) > 0 {
			for _, a := range graded {
				sum += a.Points * float64(a.Students)
			}
			mean = math.Round(100*sum/students(graded, everyone)) / 100
		}
		doubtful := math.Round(100 * students(q.Answers, (*Answer).Doubtful) / all)
		page.Rows = append(page.Rows, []any{q.Title, all, mean, q.MaxPoints(), doubtful, nil, nil, nil})
		add := func(kind, text string, n float64) {
			page.Rows = append(page.Rows, []any{nil, nil, nil, nil, nil, kind, text, n})
		}
		for i, r := range q.Exercise.References {
			kind := map[bool]string{false: "idea", true: "misconception"}[r.Misconception]
			add(kind, r.Text, students(graded, func(a *Answer) bool { return a.states(i) }))
		}
		wrong := slices.DeleteFunc(
			graded,
			func(a *Answer) bool { return a.Verdict == pipeline.Correct || a.Text == "" },
		)
		slices.SortStableFunc(wrong, func(a, b *Answer) int { return cmp.Compare(b.Students, a.Students) })
		for _, a := range wrong[:min(len(wrong), commonest)] {
			add(
				map[bool]string{false: "wrong answer", true: "partly right answer"}[a.Points > 0],
				a.Text,
				float64(a.Students),
			)
		}
	}
	return page
}

// feedbackPage has a row for each student, for a mail merge.
func (c *Class) feedbackPage() sheet.Page {
	page := sheet.Page{Name: "Feedback", Optional: true, FrozenColumns: min(c.aboutStudent, 1)}
	about := c.studentColumns()
	for _, place := range about {
		page.Header = append(page.Header, c.Header[place])
	}
	for _, column := range c.Columns {
		page.Header = append(page.Header, "feedback: "+column.Title)
	}
	page.Header = append(page.Header, "total")
	for i, cells := range c.Rows {
		var row []any
		for _, place := range about {
			row = append(row, typed(cells[place]))
		}
		for _, column := range c.Columns {
			row = append(row, column.Answers[i].sentence(column))
		}
		total, _ := c.total(i)
		page.Rows = append(page.Rows, append(row, total))
	}
	page.Doubtful = func(row, column int) bool {
		column -= len(about)
		return column >= 0 && column < len(c.Columns) && c.Columns[column].Answers[row].Doubtful()
	}
	return page
}

// studentColumns are those before the first question, and any later one for a name or an address.
func (c *Class) studentColumns() (places []int) {
	for place, name := range c.Header {
		later := []string{"name", "first_name", "last_name", "student", "email", "email_address"}
		if place < c.aboutStudent || slices.Contains(later, sheet.ColumnKey(name)) {
			places = append(places, place)
		}
	}
	return places
}

var remarks = map[pipeline.Verdict]string{
	pipeline.Correct: "That is right.", pipeline.Partial: "That is partly right.",
	pipeline.NoAnswer:      "You gave no answer.",
	pipeline.Misconception: "That is a common idea, but it is not right.",
}

// sentence is for the student. It names the question where the header cannot.
func (a *Answer) sentence(column *Column) any {
	if a == nil {
		return nil
	}
	var parts []string
	if question := spaced(a.Question.Exercise.Question); numberedName.MatchString(sheet.ColumnKey(column.Title)) &&
		question != "" {
		parts = append(parts, question)
	}
	if a.Err != nil {
		return strings.Join(append(parts, "Your teacher will mark this answer."), " ")
	}
	parts = append(parts, fmt.Sprintf("%g of %g.", a.Points, a.MaxPoints))
	if a.Mark == "" && a.Uncertain {
		return strings.Join(append(parts, "Your teacher may change this mark."), " ")
	}
	parts = append(parts, cmp.Or(remarks[a.Verdict], "That is not right."), a.hint())
	return strings.TrimSpace(strings.Join(parts, " "))
}

// hint is the key's for a misconception that is stated, or else for the first idea that is not.
func (a *Answer) hint() string {
	for _, misconceptions := range [...]bool{true, false} {
		for i, r := range a.Question.Exercise.References {
			if a.Verdict != pipeline.Correct && r.Hint != "" && r.Misconception == misconceptions &&
				a.states(i) == misconceptions {
				return r.Hint
			}
		}
	}
	return ""
}
