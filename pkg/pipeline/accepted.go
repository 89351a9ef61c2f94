package pipeline

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// Accepted is an exercise in which no fault was found. Checking and indexing a thousand marks takes longer than
// assessing an answer, so a server keeps one of these for all the requests on an exercise. It never changes.
type Accepted struct {
	// name is empty unless the exercise is one of Config.ExerciseDir's.
	name string
	// written has its references numbered, its hints in plain text, and both label and points on each example.
	written Exercise
	// notices are about the exercise's own texts.
	notices []Notice
	// key is a digest of all in the exercise that a reading depends on.
	key digest
	// marks indexes the examples, and marksKey is a digest of them.
	marks    func() exercise.Marks
	marksKey func() digest
}

// Accept checks an exercise. Its error is ErrInvalid or ErrTooLong if the exercise cannot be used.
func (p *Pipeline) Accept(e Exercise) (*Accepted, error) {
	if err := p.checkExercise(e); err != nil {
		return nil, err
	}
	examples, html := e.Examples, e.Format == exercise.HTML
	e, e.Examples = e.Numbered(), nil
	a := &Accepted{notices: markupNotice("question", e.Question, html)}
	for i, r := range e.References {
		e.References[i].Hint = strings.Join(strings.Fields(r.Hint), " ")
		if html {
			e.References[i].Hint = strings.Join(strings.Fields(plainText(r.Hint, e.Format)), " ")
		}
		if r.Match != exercise.MatchExact { // Otherwise its tags may be the answer.
			a.notices = append(a.notices, markupNotice(fmt.Sprintf("references[%d].text", i), r.Text, html)...)
		}
	}
	a.written, a.key = e, digestOf(e.Question, e.References, e.Require, e.Equivalents, e.Format)
	return a.WithMarks(examples), nil
}

// Exercise returns the exercise, with its references numbered. Its lists are shared, and must not be changed.
func (a *Accepted) Exercise() Exercise { return a.written }

// WithMarks returns the exercise with more marks after its own examples. There may be any number: each stands for its
// own answer, and other answers are marked by the last exercise.MaxExamples of them. A mark that Exercise.Resolve
// refuses is left out.
func (a *Accepted) WithMarks(marks []Example) *Accepted {
	next := *a
	next.written.Examples = slices.Clip(a.written.Examples)
	for _, mark := range marks {
		if resolved, err := a.written.Resolve(mark); err == nil {
			next.written.Examples = append(next.written.Examples, resolved)
		}
	}
	next.marks = sync.OnceValue(next.written.Marks)
	next.marksKey = sync.OnceValue(func() digest {
		sum := sha256.New()
		for _, e := range next.written.Examples {
			fmt.Fprintf(sum, "%q %s %g %#v\n", e.Turns(), e.Label, *e.Points, e.Stated)
		}
		return digest(sum.Sum(nil))
	})
	return &next
}
