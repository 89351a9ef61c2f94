// Package class grades a class's sheet as a quiz tool exports it, and writes a workbook in which the
// teacher reviews the marks.
package class

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// Class is a sheet with a row for each of the students' attempts.
type Class struct {
	Header []string
	Rows   [][]string
	// Numbers has each student's first row, as a spreadsheet shows it.
	Numbers []int
	// Columns are those that are graded, from left to right.
	Columns   []*Column
	Questions []*Question
	Warnings  []string
	// Leftovers are the rows of Review that a teacher has typed in, for answers that the sheet no longer has.
	Leftovers []ReviewRow
	// MinConfidence is as in pipeline.Options.
	MinConfidence float64

	// format is that of every text.
	format exercise.Format
	// own has the columns that the teacher has added, by the name of their sheet.
	own map[string][]*ownColumn
	// notes has what she typed in those of Marks, for each row.
	notes []notes
	// departed are the rows of Marks that she has typed in, for students whom the sheet no longer has.
	departed []student
	// madeBy says what graded the class, and lastMadeBy what graded it the time before.
	madeBy, lastMadeBy maker

	// order has each distinct answer, the most useful to check first.
	order []*Answer

	// aboutStudent is how many columns stand before the first that belongs to a question.
	aboutStudent int
}

// Column is the answers under one header.
type Column struct {
	Title string
	// Answers has one for each row, or nil. A quiz can give each student another question.
	Answers []*Answer

	// texts has each student's own spelling of their answer.
	texts []string
	// typed has, by row, the answers of the students whose points the teacher has typed over.
	typed map[int]*Answer
	// last has, by row, the mark that the last run gave.
	last map[int]recorded
}

// At returns a student's answer, with the teacher's mark for that student alone if she has given one, or nil.
func (c *Column) At(row int) *Answer { return cmp.Or(c.typed[row], c.Answers[row]) }

// Question is an exercise, with each distinct answer to it.
type Question struct {
	Exercise exercise.Exercise
	// Title tells it from the other questions.
	Title   string
	Answers []*Answer

	keyed  bool     // it is a row of the key, and not made of the sheet's own right answer
	column string   // its header, if that is not the question
	seenIn []string // the titles of the columns that have it
	closed *closedQuestion
	byText map[string]*Answer
	grader *pipeline.Grader
	asked  string // its opinionKey, once it is graded
	// Review is made by Class.Review.
	Review pipeline.Review
}

// Answer is what one or more students wrote.
type Answer struct {
	Question *Question
	Text     string
	Students int
	// Mark is what the teacher typed for it, if anything. Any ideas that she ticked follow in brackets.
	Mark string
	Result

	// key is the answer's in its question's byText.
	key string
	// spotCheck is set if the answer has its place in Review by lot.
	spotCheck bool
	notes     notes
	// recheck says why the teacher should look at their mark again.
	recheck string
	// markedIn is the row that Mark comes from, and earlier lists every mark that the answer has had.
	markedIn ReviewRow
	earlier  []string
	// opinions are the rows that hold a second opinion on the answer, and opinion is the one to save.
	opinions []ReviewRow
	opinion  secondOpinion
}

func (q *Question) sameness(text string) string { return exercise.Sameness(text, q.Exercise.Format) }

// answer counts one more student for the answer under a key, and makes that answer if it is new.
func (q *Question) answer(key, text string) *Answer {
	if q.byText[key] == nil {
		q.byText[key] = &Answer{Question: q, Text: text, key: key}
		q.Answers = append(q.Answers, q.byText[key])
	}
	q.byText[key].Students++
	return q.byText[key]
}

// spellingKey is the key of one spelling of an answer, which the teacher has marked apart from the others.
func spellingKey(text string) string { return "\x01" + text }

// expected returns the first expectation, or a blank one if there is none. A key may have its misconceptions before it.
func (q *Question) expected() *exercise.Reference {
	if i := slices.IndexFunc(q.Exercise.References, func(r exercise.Reference) bool { return !r.Misconception }); i >= 0 {
		return &q.Exercise.References[i]
	}
	return &exercise.Reference{}
}

// InKey reports whether a question is a row of the key, and is graded by it.
func (q *Question) InKey() bool { return q.keyed && len(q.Answers) > 0 }

// RightAnswer lists the expectations.
func (q *Question) RightAnswer() string {
	var texts []string
	for _, r := range q.Exercise.Expectations() {
		texts = append(texts, r.Text)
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
	q.byText, q.Title, q.Exercise.Format = map[string]*Answer{}, title, c.format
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
func Read(path, keyPath string, source, keySource sheet.Source, format exercise.Format) (c *Class, err error) {
	c = &Class{format: format}
	wanted := "Moodle's columns Response N and Right answer N (for another layout, add --key)"
	if keyPath != "" {
		if c, err = ReadKey(keyPath, keySource, format); err != nil {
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
	if c.dropTotals(); len(c.Rows) == 0 {
		return nil, fmt.Errorf("%s has a header but no students", t.Name)
	}
	slots, err := c.slots(t.WidestTitle)
	if err == nil {
		c.dropUnfinished(slots)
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
