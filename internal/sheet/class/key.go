package class

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// ReadKey returns a class that has a key's questions, and no students.
func ReadKey(path string, source sheet.Source, format exercise.Format) (*Class, error) {
	t, err := sheet.OpenTable(path, source, "the columns question and reference", func(header []string) bool {
		has := func(name string) bool { return new(sheet.Options).Has(header, name) }
		return (has("question") || has("column")) && (has("reference") || has("points"))
	})
	if err != nil {
		return nil, err
	}
	defer t.Close()
	columns, err := sheet.NewExerciseColumns(t, &sheet.Options{}, true)
	column, errColumn := t.Column("column")
	if err := cmp.Or(err, errColumn); err != nil {
		return nil, err
	}
	c := &Class{Warnings: columns.Warnings, format: format}
	err = t.EachRow(func(cells []string, _ int) (err error) {
		q := &Question{keyed: true, column: sheet.CellAt(cells, column)}
		if q.Exercise, err = columns.Read(cells); err != nil {
			return err
		}
		if q.Exercise.Question+q.column == "" {
			return errors.New("the row needs a question, or a column")
		}
		c.add(q)
		if len(q.Exercise.References) == 0 {
			c.warn("%.80q has no reference, so it is learned from your marks alone, and is doubtful until you have marked ten answers", q.Title)
		}
		return nil
	})
	if err == nil && len(c.Questions) == 0 {
		err = fmt.Errorf("%s has a header but no questions", t.Name)
	}
	return c, err
}
