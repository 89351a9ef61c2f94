package class

import (
	"github.com/paraphrased/paraphrased/internal/exercise"
)

// Form returns a question as an exercise that is worth the key's points, with the teacher's marks as its examples.
func (q *Question) Form() exercise.Form {
	e := &q.Exercise
	form := exercise.Form{Question: e.Question, Require: e.Require, MarkingNotes: e.MarkingNotes}
	for _, r := range e.References {
		reference := exercise.Reference{
			ID:        r.ID,
			Text:      r.Text,
			ExactCase: r.ExactCase,
			Match:     string(r.Match),
			Hint:      r.Hint,
		}
		if reference.Points = q.Points / float64(max(e.Require, 1)); r.Misconception {
			reference.Kind = exercise.Misconception
		}
		form.References = append(form.References, reference)
	}
	for _, a := range q.examples() {
		label, _, _ := q.label(a.Mark) // Keep has checked it
		form.Examples = append(form.Examples, exercise.Example{Answer: a.Text, Label: string(label)})
	}
	return form
}
