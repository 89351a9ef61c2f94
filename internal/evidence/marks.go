package evidence

import (
	"context"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/examples"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
)

// Marks is what a teacher's examples say of an answer.
type Marks struct {
	// Own is the teacher's label for this very answer. If it is set, the rest is not.
	Own string

	examples.Opinion
	// WrongLabel is that of the nearest example that is not correct.
	WrongLabel string
	// Disputed is set if the answer conflicts with the nearest correct example. Their letters
	// may be much alike, as those of "thinner" and "thicker" are.
	Disputed bool
}

// ForExamples returns the exercise as it reads a teacher's own answers, which are in the exercise's format.
func (e *Exercise) ForExamples() *Exercise {
	own := *e
	own.settings.HTML = e.settings.ExerciseHTML
	return &own
}

// Disputes reports whether an answer conflicts with a teacher's example.
func (a *Answer) Disputes(ctx context.Context, example string) (bool, error) {
	text, err := a.gatherer.analyse(ctx, markup.Read(example, a.settings.ExerciseHTML), false)
	if err != nil {
		return false, err
	}
	return len(align.Align(text, a.Whole.Text, nil, a.question).Conflicts) > 0, nil
}
