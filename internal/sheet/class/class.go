// Package class grades a class's sheet as Forms, Canvas or Moodle exports it, and
// writes a workbook in which the teacher reviews the marks.
package class

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/nlp/markup"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/internal/sheet"
)

// Class is a sheet with a row for each student.
type Class struct {
	Header []string
	Rows   [][]string
	// Numbers has each row's number as a spreadsheet shows it.
	Numbers []int
	// Columns are those that are graded, from left to right.
	Columns   []*Column
	Questions []*Question
	Warnings  []string
	// Leftovers are a teacher's marks on answers that the sheet no longer has.
	Leftovers []Mark
}

// Column is the answers under one header.
type Column struct {
	Title string
	// Answers has one for each row. Moodle can give each student another question.
	Answers []*Answer
}

// Question is an exercise, with each distinct answer to it.
type Question struct {
	Exercise sheet.Row
	// Title tells it from the other questions.
	Title string
	// Points is the whole question's, or 0 if the key gives none.
	Points  float64
	Answers []*Answer

	column string // its header, if that is not the question
	byText map[string]*Answer
}

// Answer is what one or more students wrote.
type Answer struct {
	Question *Question
	Text     string
	Students int
	// Mark is what the teacher typed for it, if anything.
	Mark string
	Result
}

// sameness is equal for texts that differ only in spacing and, unless it matters, case.
func (q *Question) sameness(text string) string {
	text = strings.Join(strings.Fields(token.Plain(text)), " ")
	if q.Exercise.References[0].ExactCase {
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

var (
	canvasHeader   = regexp.MustCompile(`^\d+:\s`)
	questionNumber = regexp.MustCompile(`^(?:q(?:uestion)? ?)?\d+[.):] `)
	responseColumn = regexp.MustCompile(`^response_(\d+)$`)
)

// plain returns a header as the teacher would type its question.
func plain(header string) string {
	if number := canvasHeader.FindString(header); number != "" {
		header = markup.Read(header[len(number):], true).String()
	}
	return strings.Join(strings.Fields(token.Plain(header)), " ")
}

// folded also leaves out what differs between a key and a form: case, a number in front, and marks at the end.
func folded(header string) string {
	return strings.TrimRight(questionNumber.ReplaceAllString(strings.ToLower(plain(header)), ""), " ?.:*")
}

// Read reads a class's sheet, and its key if keyPath is not empty.
func Read(path, keyPath string, source, keySource sheet.Source) (*Class, error) {
	c := &Class{}
	wanted := "Moodle's columns Response N and Right answer N (for another layout, add --key)"
	if keyPath != "" {
		if err := c.readKey(keyPath, keySource); err != nil {
			return nil, err
		}
		wanted = fmt.Sprintf("the key's questions, such as %q", c.Questions[0].Title)
	}
	t, err := sheet.OpenTable(path, source, wanted, func(header []string) bool {
		isMoodle := slices.ContainsFunc(header, func(name string) bool {
			n := responseColumn.FindStringSubmatch(sheet.ColumnKey(name))
			return n != nil && (sheet.HasColumns("right_answer_"+n[1])(header) || keyPath != "")
		})
		return isMoodle || slices.ContainsFunc(c.Questions, func(q *Question) bool { return len(q.placesIn(header)) > 0 })
	})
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
	if err := c.findAnswers(t.Columns); err != nil {
		return nil, fmt.Errorf("%s: %w", t.Name, err)
	}
	return c, nil
}

func (c *Class) readKey(path string, source sheet.Source) error {
	t, err := sheet.OpenTable(path, source, "the columns question and reference", func(header []string) bool {
		return sheet.HasColumns("reference")(header) && (sheet.HasColumns("question")(header) || sheet.HasColumns("column")(header))
	})
	if err != nil {
		return err
	}
	defer t.Close()
	exercise, err := sheet.NewExerciseColumns(t, &sheet.Options{})
	points, errPoints := t.Column("points", "marks")
	column, errColumn := t.Column("column")
	if err := cmp.Or(err, errPoints, errColumn); err != nil {
		return err
	}
	c.Warnings = exercise.Warnings
	err = t.EachRow(func(cells []string, _ int) error {
		q := &Question{column: sheet.CellAt(cells, column)}
		if err := exercise.Read(cells, &q.Exercise); err != nil {
			return err
		}
		if text := sheet.CellAt(cells, points); text != "" {
			if q.Points, _ = sheet.ParseNumber(text); q.Points <= 0 {
				return fmt.Errorf("points is %q, not a number above 0", text)
			}
		}
		if q.Exercise.Question+q.column == "" {
			return errors.New("the row needs a question, or a column")
		}
		c.add(q)
		return nil
	})
	if err == nil && len(c.Questions) == 0 {
		err = fmt.Errorf("%s has a header but no questions", t.Name)
	}
	return err
}

func (c *Class) add(q *Question) {
	q.byText, q.Title = map[string]*Answer{}, cmp.Or(plain(q.Exercise.Question), q.column)
	taken := func(other *Question) bool { return other.Title == q.Title }
	if slices.ContainsFunc(c.Questions, taken) {
		q.Title += " (" + cmp.Or(q.column, q.Exercise.References[0].Text) + ")"
	}
	c.Questions = append(c.Questions, q)
}

// placesIn returns the headers that are a question's own, or else those that are nearly so.
func (q *Question) placesIn(header []string) (places []int) {
	name := cmp.Or(q.column, q.Exercise.Question)
	for _, form := range [...]func(string) string{plain, folded} {
		for i := range header {
			if form(header[i]) == form(name) {
				places = append(places, i)
			}
		}
		if len(places) > 0 {
			break
		}
	}
	return places
}

func (c *Class) findAnswers(columns []string) error {
	keyed, byPlace := c.Questions, map[int]*Question{}
	for _, q := range keyed {
		places := q.placesIn(c.Header)
		switch {
		case len(places) > 1:
			return fmt.Errorf("%d columns are headed %q: rename them, and name each in the key's column", len(places), plain(c.Header[places[0]]))
		case len(places) == 1 && byPlace[places[0]] != nil:
			return fmt.Errorf("two rows of the key are for the column %q", plain(c.Header[places[0]]))
		case len(places) == 1:
			byPlace[places[0]] = q
		}
	}
	for place, name := range columns {
		moodle := responseColumn.FindStringSubmatch(name)
		column := &Column{Title: plain(c.Header[place])}
		for _, cells := range c.Rows {
			q, text := byPlace[place], cells[place]
			if moodle != nil && q == nil {
				q = c.moodleQuestion(keyed, column.Title, moodleCell(cells, columns, "question_"+moodle[1]), moodleCell(cells, columns, "right_answer_"+moodle[1]))
			}
			if moodle != nil && text == "-" {
				text = ""
			}
			column.Answers = append(column.Answers, nil)
			if q != nil {
				column.Answers[len(column.Answers)-1] = q.answer(text)
			}
		}
		if slices.ContainsFunc(column.Answers, func(a *Answer) bool { return a != nil }) {
			c.Columns = append(c.Columns, column)
		} else if moodle != nil {
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s has no right answer, so it is not graded; give it one with --key", column.Title))
		}
	}
	if i := slices.IndexFunc(keyed, func(q *Question) bool { return len(q.Answers) == 0 }); i >= 0 {
		return fmt.Errorf("there is no column for the key's question %q; if its header differs, put that under column in the key", keyed[i].Title)
	}
	if len(c.Columns) == 0 {
		return errors.New("no column has a right answer; add --key")
	}
	return nil
}

func moodleCell(cells, columns []string, name string) string {
	if text := sheet.CellAt(cells, slices.Index(columns, name)); text != "-" {
		return text
	}
	return ""
}

// moodleQuestion returns the key's question if it has this one, and otherwise one
// made of the sheet's own right answer. It returns nil if there is neither.
func (c *Class) moodleQuestion(keyed []*Question, column, question, rightAnswer string) *Question {
	for _, q := range c.Questions {
		if q.column == column && q.Exercise.Question == question && q.Exercise.References[0].Text == rightAnswer {
			return q
		}
	}
	for _, q := range keyed {
		if q.column == "" && question != "" && folded(q.Exercise.Question) == folded(question) {
			return q
		}
	}
	if rightAnswer == "" {
		return nil
	}
	q := &Question{Exercise: sheet.Row{Question: question, References: []sheet.Reference{{ID: "reference", Text: rightAnswer}}}, column: column}
	c.add(q)
	return q
}
