package pipeline

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/paraphrased/paraphrased/internal/base/cache"
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/examples"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// lesson is what a teacher's examples teach. It never changes once it is made.
type lesson struct {
	marks exercise.Marks
	model *examples.Model
	// places has the place among the exercise's examples of each one that the model has learned from.
	places []int
}

func (g *Grader) lessonKey() digest {
	marks, _ := json.Marshal(g.written.Examples) // Their points have been checked, so they can be.
	return digestOf(g.key, g.written.Worth(), g.written.Step, string(marks))
}

// asAnswer returns one of the teacher's own texts as if a student had sent it.
func (g *Grader) asAnswer(text string) evidence.Dialogue {
	return evidence.Dialogue{Answer: text, Format: g.written.Format}
}

// learn reads the examples that the cache lacks, and fits a model to them all. Of several marks for one answer, the
// last counts. It returns nil if there are no examples.
func (g *Grader) learn(ctx context.Context) (*lesson, error) {
	const bytesPerExample, bytesPerByte = 400, 150
	if len(g.written.Examples) == 0 {
		return nil, nil
	}
	return cache.Get(ctx, g.pipeline.gatherer.Cache, g.lessonKey(), func() (*lesson, int, error) {
		l, size := &lesson{marks: g.written.Marks()}, 0
		var marked []examples.Example
		for place, e := range slices.Backward(g.written.Examples) {
			if size += bytesPerExample + bytesPerByte*len(e.Answer); l.marks.Find(e.Answer, g.written.Format) != place {
				continue
			}
			read, err := g.read(ctx, g.asAnswer(e.Answer), false)
			if err != nil {
				return nil, 0, err
			}
			prior := examples.Prior(g.mode.answers.Mark(&g.written, read.Reading, judge.Advice{}).Score)
			marked = append(marked, examples.Example{Text: read.text, Correct: e.Label == Correct, LogOdds: prior})
			l.places = append(l.places, place)
		}
		l.model = examples.Fit(marked, g.analysed.Wordings())
		return l, size, ctx.Err()
	})
}

// advise returns what the examples say of an answer: its own mark, or else how it stands to those of others.
func (g *Grader) advise(ctx context.Context, d evidence.Dialogue, read *reading) (advice judge.Advice, err error) {
	if g.lesson == nil {
		return advice, nil
	}
	if advice.Mark = g.ownMark(d, read); advice.Mark != nil {
		return advice, nil
	}
	l := &judge.Lesson{Opinion: g.lesson.model.Read(read.text)}
	if l.NearestWrong >= 0 {
		l.Wrong = g.written.Examples[g.lesson.places[l.NearestWrong]]
	}
	if l.NearestCorrect >= 0 && l.Shift > 0 {
		const bytes = 200
		example := g.written.Examples[g.lesson.places[l.NearestCorrect]].Answer
		l.Disputed, err = cache.Get(ctx, g.pipeline.gatherer.Cache, digestOf(g.key, example, read.text), func() (bool, int, error) {
			disputed, err := g.analysed.Disputes(ctx, plainText(example, g.written.Format), read.text)
			return disputed, bytes, err
		})
	}
	return judge.Advice{Examples: l}, err
}

// ownMark returns the teacher's mark for a dialogue, or nil. A mark on an answer is for any dialogue in which the
// student tries nothing else, so "idk" before it or after it changes nothing. Full marks hold after any earlier turn.
func (g *Grader) ownMark(d evidence.Dialogue, read *reading) *Example {
	turns := d.Turns()
	latest := g.lesson.marks.Find(d.Answer, d.Format)
	place := latest
	for n, turn := range read.attempts {
		if found := g.lesson.marks.Find(turns[turn], d.Format); n == 0 || found == place {
			place = found
		} else {
			place = -1
		}
	}
	switch {
	case latest >= 0 && (len(d.History) == 0 || g.written.Examples[latest].Label == Correct):
		return &g.written.Examples[latest]
	case place >= 0 && !read.TakenBack():
		return &g.written.Examples[place]
	}
	return nil
}
