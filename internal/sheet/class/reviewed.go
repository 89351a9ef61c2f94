package class

import (
	"errors"
	"fmt"
	"slices"

	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// IsReviewed reports whether a file is a workbook that Write made, or its sheet Review.
func IsReviewed(path string) bool {
	t, err := openReview(path)
	return err == nil && t.Close() == nil
}

// ReadReviewed returns the answers that a teacher has marked in a workbook, each with its exercise as it was graded.
func ReadReviewed(path string) (rows []sheet.Row, err error) {
	t, err := openReview(path)
	if err != nil {
		return nil, err
	}
	defer t.Close()
	questions, marks := map[string]*Question{}, []string{}
	err = t.EachRow(func(cells []string, number int) (err error) {
		cell := func(name string) string { return sheet.CellAt(cells, slices.Index(t.Columns, name)) }
		if mark := joinMark(cell("teacher"), cell("teacher_ideas")); mark != "" && cell("students") != "0" {
			row := sheet.Row{Line: number, Answer: cell("answer"), Exercise: exercise.Exercise{Question: cell("question")}}
			rows, marks = append(rows, row), append(marks, mark)
		}
		if written := cell("exercise"); written != "" {
			questions[cell("question")] = &Question{}
			questions[cell("question")].Exercise, err = exercise.Parse([]byte(written))
		}
		return err
	})
	for i := 0; i < len(rows) && err == nil; i++ {
		if err = questions[rows[i].Question].label(&rows[i], marks[i]); err != nil {
			err = t.ErrorAt(rows[i].Line, "%v", err)
		}
	}
	if err == nil && len(rows) == 0 {
		err = fmt.Errorf("%s has no marks in its column teacher", path)
	}
	return rows, err
}

// label gives a row a question's exercise, and a mark as the teacher typed it.
func (q *Question) label(row *sheet.Row, mark string) error {
	if q == nil {
		return errors.New("the workbook does not have this question's key; run grade on it again first")
	}
	example, err := q.example(row.Answer, mark)
	if err == nil {
		example, err = q.Exercise.Resolve(example)
	}
	row.Exercise = q.Exercise
	row.SetMark(example)
	return err
}
