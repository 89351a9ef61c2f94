// Package class grades a class's sheet as a quiz tool exports it, and writes a workbook in which the
// teacher reviews the marks.
package class

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/internal/sheet"
)

// Class is a sheet with a row for each student.
type Class struct {
	Header []string
	Rows   [][]string
	// Numbers has each student's first row, as a spreadsheet shows it.
	Numbers []int
	// Columns are those that are graded, from left to right.
	Columns   []*Column
	Questions []*Question
	Warnings  []string
	// Leftovers are a teacher's marks on answers that the sheet no longer has.
	Leftovers []ReviewRow

	// aboutStudent is how many columns stand before the first that belongs to a question.
	aboutStudent int
}

// Column is the answers under one header.
type Column struct {
	Title string
	// Answers has one for each row, or nil. A quiz can give each student another question.
	Answers []*Answer
}

// Question is an exercise, with each distinct answer to it.
type Question struct {
	Exercise sheet.Row
	// Title tells it from the other questions.
	Title string
	// Points is the whole question's, or 0 if the key gives none. Step, unless 0, rounds those that we give.
	Points, Step float64
	Answers      []*Answer

	keyed  bool     // it is a row of the key, and not made of the sheet's own right answer
	column string   // its header, if that is not the question
	seenIn []string // the titles of the columns that have it
	closed *closedQuestion
	byText map[string]*Answer
	asked  string // its opinionKey, once it is graded
}

// Answer is what one or more students wrote.
type Answer struct {
	Question *Question
	Text     string
	Students int
	// Mark is what the teacher typed for it, if anything.
	Mark string
	Result

	// recheck says why the teacher should look at their mark again.
	recheck string
	// markedIn is the row that Mark comes from, and earlier lists every mark that the answer has had.
	markedIn ReviewRow
	earlier  []string
	// opinions are the rows that hold a second opinion on the answer, and opinion is the one to save.
	opinions []ReviewRow
	opinion  secondOpinion
}

// sameness is equal for texts that differ only in spacing, in what a workbook cannot hold and,
// unless it matters, in case.
func (q *Question) sameness(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) || r >= unicode.ReplacementChar && r <= 0xFFFF {
			return -1
		}
		return r
	}, sheet.CutToCell(text))
	text = strings.Join(strings.Fields(token.Plain(text)), " ")
	if q.expected().ExactCase {
		return text
	}
	return strings.ToLower(text)
}

func (q *Question) answer(text string) *Answer {
	key := q.sameness(text)
	if q.byText[key] == nil {
		q.byText[key] = &Answer{Question: q, Text: text}
		q.Answers = append(q.Answers, q.byText[key])
	}
	q.byText[key].Students++
	return q.byText[key]
}

// expected returns the first expectation. A key may have its misconceptions before it.
func (q *Question) expected() *sheet.Reference {
	return &q.Exercise.References[slices.IndexFunc(q.Exercise.References, func(r sheet.Reference) bool { return !r.Misconception })]
}

// InKey reports whether a question is a row of the key, and is graded by it.
func (q *Question) InKey() bool { return q.keyed && len(q.Answers) > 0 }

// MaxPoints is the key's, or else one for each required idea.
func (q *Question) MaxPoints() float64 {
	return cmp.Or(q.Points, float64(max(q.Exercise.Require, 1)))
}

// RightAnswer lists the expectations.
func (q *Question) RightAnswer() string {
	var texts []string
	for _, r := range q.Exercise.References {
		if !r.Misconception {
			texts = append(texts, r.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// Answers returns each distinct answer to each question.
func (c *Class) Answers() (all []*Answer) {
	for _, q := range c.Questions {
		all = append(all, q.Answers...)
	}
	return all
}

// add gives a question a title that no other has.
func (c *Class) add(q *Question) {
	title := cmp.Or(spaced(q.Exercise.Question), q.column)
	taken := func(other *Question) bool { return other.Title == q.Title }
	q.byText, q.Title = map[string]*Answer{}, title
	difference := q.expected().Text
	if q.keyed {
		difference = cmp.Or(q.column, difference)
	}
	for n := 1; slices.ContainsFunc(c.Questions, taken); n++ {
		if q.Title = fmt.Sprintf("%s (%s)", title, spaced(difference)); n > 1 {
			q.Title += fmt.Sprint(" ", n)
		}
	}
	c.Questions = append(c.Questions, q)
}

// warn adds a warning, unless it is there already.
func (c *Class) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(c.Warnings, warning) {
		c.Warnings = append(c.Warnings, warning)
	}
}

// Read reads a class's sheet, and its key if keyPath is not empty.
func Read(path, keyPath string, source, keySource sheet.Source) (c *Class, err error) {
	c = &Class{}
	wanted := "Moodle's columns Response N and Right answer N (for another layout, add --key)"
	if keyPath != "" {
		if c, err = ReadKey(keyPath, keySource); err != nil {
			return nil, err
		}
		wanted = fmt.Sprintf("the key's questions, such as %q", c.Questions[0].Title)
	}
	t, err := sheet.OpenTable(path, source, wanted, c.isHeader)
	if err != nil {
		return nil, err
	}
	defer t.Close()
	c.Header = t.Header
	err = t.EachRow(func(cells []string, _ int) error {
		c.Rows, c.Numbers = append(c.Rows, cells), append(c.Numbers, t.RowNumber())
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(c.Rows) == 0 {
		return nil, fmt.Errorf("%s has a header but no students", t.Name)
	}
	slots, err := c.slots(t.WidestTitle)
	if err == nil {
		err = c.assign(slots)
	}
	if err == nil && len(c.Columns) == 0 {
		err = errors.New("no column has a right answer; add --key")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.Name, err)
	}
	return c, nil
}
