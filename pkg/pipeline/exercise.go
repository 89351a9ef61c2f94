package pipeline

import (
	"cmp"
	"fmt"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// What a teacher writes is defined in package exercise. These names spare most programs a second import.
type (
	// Exercise is one question, with all that a teacher has said about how to mark it.
	Exercise = exercise.Exercise
	// Reference is something that an answer may state.
	Reference = exercise.Reference
	// Example is an answer with a teacher's mark.
	Example = exercise.Example
	// Verdict is the judgement of a whole answer.
	Verdict = exercise.Verdict
)

// The verdicts, and the label Incorrect. Package exercise says what each means.
const (
	NoAnswer      = exercise.NoAnswer
	Misconception = exercise.Misconception
	Correct       = exercise.Correct
	Contradictory = exercise.Contradictory
	Partial       = exercise.Partial
	Irrelevant    = exercise.Irrelevant
	Incorrect     = exercise.Incorrect
)

// MaxHistory is the most turns that may come before an answer.
const MaxHistory = 20

// checkExercise returns ErrInvalid or ErrTooLong for an exercise that cannot be used.
func (p *Pipeline) checkExercise(e Exercise) error {
	if len(e.Examples) > exercise.MaxExamples {
		return tooLong("examples has %d items, and the limit is %d", len(e.Examples), exercise.MaxExamples)
	}
	if err := e.Validate(); err != nil {
		return invalid("%v", err)
	}
	for field, text := range e.Texts() {
		if err := p.checkLength(field, text); err != nil {
			return err
		}
	}
	return nil
}

// checkTurns is checkExercise for a dialogue.
func (p *Pipeline) checkTurns(d evidence.Dialogue) error {
	if len(d.History) > MaxHistory {
		return tooLong("history has %d turns, and the limit is %d", len(d.History), MaxHistory)
	}
	if len(d.Prompts) > 0 && len(d.Prompts) != len(d.History) {
		return invalid("prompts has %d turns and history has %d: give one prompt after each turn of history",
			len(d.Prompts), len(d.History))
	}
	var err error
	for i, turn := range d.History {
		err = cmp.Or(err, p.checkLength(fmt.Sprintf("history[%d]", i), turn))
	}
	for i, prompt := range d.Prompts {
		err = cmp.Or(err, p.checkLength(fmt.Sprintf("prompts[%d]", i), prompt))
	}
	return cmp.Or(err, p.checkLength("answer", d.Answer))
}
