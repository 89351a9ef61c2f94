package class

import (
	"cmp"
	"fmt"
	"maps"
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
	expectations := len(e.Expectations())
	switch overruled := a.DecidedBy == judge.ByTeacher || a.DecidedBy == judge.ByExamples; {
	case !overruled || strings.HasSuffix(a.Mark, "]"): // Her ticks are the statuses.
		return read
	case e.References[i].Misconception:
		return !correct && read || a.Verdict == pipeline.Misconception && len(e.References) == expectations+1
	case correct:
		return read || e.Required() == expectations
	}
	return read && a.Points > 0 && expectations > 1
}

// asMarked returns a question's answers, with each student whose points the teacher has typed over counted apart.
func (c *Class) asMarked(q *Question) (answers []*Answer) {
	apart := c.markedApart(q)
	for _, column := range c.Columns {
		for _, row := range slices.Sorted(maps.Keys(column.typed)) {
			if a := column.typed[row]; a.Question == q {
				answers = append(answers, a)
			}
		}
	}
	for _, shared := range q.Answers {
		a := *shared
		if a.Students -= apart[shared]; a.Students > 0 {
			answers = append(answers, &a)
		}
	}
	return answers
}

// summaryPage has a row for each question, and under it one for each idea, misconception and common wrong answer.
func (c *Class) summaryPage() sheet.Page {
	const commonest = 3
	page := sheet.Page{
		Name: "Summary", Optional: true,
		Header: []string{"question", "students", "mean", "out of", "doubtful %", "kind", "text", "how many", "unread", "likely wrong", "at most"},
	}
	for _, q := range c.Questions {
		answers := c.asMarked(q)
		graded := where(answers, func(a *Answer) bool { return a.Err == nil })
		everyone := func(*Answer) bool { return true }
		all := students(answers, everyone)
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
		doubtful := math.Round(100 * students(answers, (*Answer).Doubtful) / all)
		page.Rows = append(page.Rows, []any{q.Title, all, mean, q.Exercise.Worth(), doubtful, nil, nil, nil,
			float64(q.Review.Unread), q.Review.ExpectedWrong.Likely, float64(q.Review.ExpectedWrong.AtMost)})
		add := func(kind, text string, n float64) {
			page.Rows = append(page.Rows, []any{nil, nil, nil, nil, nil, kind, text, n, nil, nil, nil})
		}
		for i, r := range q.Exercise.References {
			kind := "idea"
			if r.Misconception {
				kind = "misconception"
			}
			add(kind, r.Text, students(graded, func(a *Answer) bool { return a.states(i) }))
		}
		wrong := slices.DeleteFunc(graded, func(a *Answer) bool { return a.Verdict == pipeline.Correct || a.Text == "" })
		slices.SortStableFunc(wrong, func(a, b *Answer) int { return cmp.Compare(b.Students, a.Students) })
		for _, a := range wrong[:min(len(wrong), commonest)] {
			kind := "wrong answer"
			if a.Points > 0 {
				kind = "partly right answer"
			}
			add(kind, a.Text, float64(a.Students))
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
			row = append(row, sheet.Highlighted(column.At(i).sentence(column), column.At(i).Doubtful()))
		}
		total, _ := c.total(i)
		page.Rows = append(page.Rows, append(row, total))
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
	return strings.Join(append(parts, a.Feedback), " ")
}
