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

// Accept reads the mark scheme in an exercise, and checks it. Its error is ErrInvalid or ErrTooLong if the exercise cannot be used.
func (p *Pipeline) Accept(e Exercise) (*Accepted, error) {
	e = e.ReadScheme()
	if err := p.checkExercise(e); err != nil {
		return nil, err
	}
	examples, html := e.Examples, e.Format == exercise.HTML
	e.Examples = nil
	a := &Accepted{notices: markupNotice("question", e.Question, html)}
	spaced := func(hint string) string { return strings.Join(strings.Fields(hint), " ") }
	for i, plain := range e.Plain().References {
		r := &e.References[i]
		if r.Hint = spaced(plain.Hint); r.Hints != nil {
			r.Hints = each(plain.Hints, spaced)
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
