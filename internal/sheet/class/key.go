package class

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/paraphrased/paraphrased/internal/sheet"
)

// ReadKey returns a class that has a key's questions, and no students.
func ReadKey(path string, source sheet.Source) (*Class, error) {
	t, err := sheet.OpenTable(path, source, "the columns question and reference", func(header []string) bool {
		return sheet.HasColumns("reference", "question")(header) || sheet.HasColumns("reference", "column")(header)
	})
	if err != nil {
		return nil, err
	}
	defer t.Close()
	exercise, err := sheet.NewExerciseColumns(t, &sheet.Options{})
	points, errPoints := t.Column("points", "marks")
	step, errStep := t.Column("step")
	column, errColumn := t.Column("column")
	if err := cmp.Or(err, errPoints, errStep, errColumn); err != nil {
		return nil, err
	}
	exercise.IsKey = true
	c := &Class{Warnings: exercise.Warnings}
	err = t.EachRow(func(cells []string, _ int) (err error) {
		q := &Question{keyed: true, column: sheet.CellAt(cells, column)}
		if err := exercise.Read(cells, &q.Exercise); err != nil {
			return err
		}
		if q.Points, err = positive("points", sheet.CellAt(cells, points)); err != nil {
			return err
		}
		if q.Step, err = positive("step", sheet.CellAt(cells, step)); err != nil {
			return err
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
	return c, err
}

// positive returns 0 for an empty cell.
func positive(column, text string) (float64, error) {
	number, _ := sheet.ParseNumber(text)
	if text != "" && number <= 0 {
		return 0, fmt.Errorf("%s is %q, not a number above 0", column, text)
	}
	return number, nil
}
