package pipeline

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/base/cache"
	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/examples"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// lesson is what a teacher's examples teach. It never changes once it is made.
type lesson struct {
	// key is the lessonKey of the Grader that made it. One with newer marks may use it until it has its own.
	key digest
	// model is nil if the exercise has no points to earn.
	model *examples.Model
	// examples are those that the model has learned from, and marks finds an answer among them.
	examples []Example
	marks    exercise.Marks
	// levels has the points of each of the model's levels, and counts how many examples have each.
	levels []float64
	counts []int
	// usesMeaning is set if the model has the encoder's vectors.
	usesMeaning bool
	// tests has how the other examples would have marked each one.
	tests []test
}

// test is what became of a marked answer when it was treated as unmarked.
type test struct {
	confidence float64
	right      bool
}

func (g *Grader) lessonKey() digest {
	marks := g.accepted.marksKey()
	return digestOf(string(g.key[:]), g.written.Worth(), g.written.Step, string(marks[:]))
}

// asAnswer returns a marked answer as if a student had sent it.
func (g *Grader) asAnswer(e Example) evidence.Dialogue {
	return evidence.Dialogue{History: e.History, Prompts: e.Prompts, Answer: e.Answer, Format: g.written.Format}
}

// learn returns what the examples teach, from the cache if it is there. It returns nil if there are no examples.
func (g *Grader) learn(ctx context.Context) (*lesson, error) {
	switch {
	case len(g.written.Examples) == 0:
		return nil, nil
	case g.options.LearnInBackground:
		return g.pipeline.learner.lesson(ctx, g)
	}
	return cache.Get(ctx, g.cache, g.lessonKey(), func() (*lesson, int, error) {
		return g.learnAfresh(ctx, parallel.Try)
	})
}

// learnAfresh reads the examples that the cache lacks, by way of each, and fits a model to them all. It returns the
// lesson's size too.
func (g *Grader) learnAfresh(
	ctx context.Context, each func(n int, read func(int) (*reading, error)) ([]*reading, error),
) (*lesson, int, error) {
	// The vectors are compared by how they differ from their mean, which says nothing of so few.
	const fewestForMeaning, bytesPerExample = 5, 400
	l := &lesson{key: g.lessonKey(), levels: g.written.Levels()}
	if len(l.levels) < 2 {
		return l, bytesPerExample, nil
	}
	taughtBy := g.written
	taughtBy.Examples = g.examplesToLearn()
	l.examples, l.marks = taughtBy.Examples, taughtBy.Marks()
	l.usesMeaning = g.mode.settings.AnswerEncoder != nil && len(l.examples) >= fewestForMeaning
	described := make([]examples.Answer, len(l.examples))
	readings, err := each(len(l.examples), func(i int) (read *reading, err error) {
		if read, err = g.read(ctx, g.asAnswer(l.examples[i]), false); err == nil {
			described[i], err = g.describe(ctx, l, read)
		}
		return read, err
	})
	if err != nil {
		return nil, 0, err
	}
	taught := g.toTeach(l, described)
	if l.model, err = examples.Fit(ctx, taught); err != nil {
		return nil, 0, err
	}
	l.counts = make([]int, len(l.levels))
	for _, example := range taught.Examples {
		l.counts[example.Level]++
	}
	usual := g.mode.answers
	usual.MinConfidence = 0 // One lesson serves callers who ask for any.
	for i, mark := range l.examples {
		a := usual.Mark(&g.written, readings[i].Reading, judge.Advice{Examples: l.with(l.model.LeftOut(i))})
		l.tests = append(l.tests, test{a.Confidence, g.written.SameMark(a.Points, *mark.Points)})
	}
	return l, bytesPerExample*len(l.examples) + l.model.Bytes(), nil
}

// examplesToLearn returns the latest examples, as many as can be learned. Of several marks for one answer, the last
// counts.
func (g *Grader) examplesToLearn() (latest []Example) {
	for place, e := range slices.Backward(g.written.Examples) {
		if len(latest) < exercise.MaxExamples && g.accepted.marks().FindDialogue(e, g.written.Format) == place {
			latest = append(latest, e)
		}
	}
	slices.Reverse(latest)
	return latest
}

// toTeach returns what a lesson's model is to be fitted to, given the description of each of its examples.
func (g *Grader) toTeach(l *lesson, described []examples.Answer) examples.Lesson {
	// A model of each idea costs as much as that of the points, which has enough to go by past so many marks.
	const mostForBothWays = 400
	taught, ticked := examples.Lesson{Wordings: g.analysed.Wordings(), Required: g.written.Required()}, 0
	for i, mark := range l.examples {
		taught.Examples = append(taught.Examples, examples.Example{
			Answer: described[i], Level: judge.LevelOf(l.levels, *mark.Points), Stated: g.ideasIn(mark, described[i].Scores),
		})
		if mark.Stated != nil {
			ticked++
		}
	}
	for _, points := range l.levels {
		taught.Levels = append(taught.Levels, points/g.written.Worth())
	}
	taught.FullApart = g.written.Step == 0 && g.written.Required() == 1 && len(l.levels) > 2
	taught.ByIdea = 2*ticked >= len(l.examples) && len(g.written.References) > 1
	if g.written.Required() > 1 && len(l.examples) <= mostForBothWays {
		// The lesson will outlive this Grader, and must not hold on to it.
		e, levels := g.written, l.levels
		e.Examples = nil
		taught.LevelOf = func(stated []bool) int { return judge.LevelOf(levels, e.EarnedBy(stated)) }
	}
	return taught
}

func (l *lesson) with(o examples.Opinion) *judge.Lesson {
	return &judge.Lesson{Opinion: o, Points: l.levels, Marks: l.counts}
}

// describe returns what a lesson's model goes by in a reading.
func (g *Grader) describe(ctx context.Context, l *lesson, read *reading) (a examples.Answer, err error) {
	a = examples.Answer{Text: read.text, Share: judge.ExpectedShare(&g.written, read.Reading)}
	for _, f := range read.Findings {
		a.Scores = append(a.Scores, f.Score)
	}
	if l.usesMeaning {
		key := digestOf("meaning", g.mode.model.Version, read.text)
		a.Meaning, err = cache.Get(ctx, g.cache, key, func() ([]float32, int, error) {
			meaning, err := g.mode.settings.AnswerEncoder.Meaning(ctx, token.Plain(read.text))
			return meaning, 200 + 4*len(meaning), err
		})
	}
	return a, err
}

// ideasIn returns what a mark says of each reference. If the teacher gave only points, it takes them to be for the
// ideas that the readers scored highest, as far as those add up to them.
func (g *Grader) ideasIn(mark Example, scores []float64) map[int]bool {
	stated, order := map[int]bool{}, []int{}
	for i, r := range g.written.References {
		if mark.Stated != nil {
			stated[i] = slices.Contains(mark.Stated, r.ID)
		} else if !r.Misconception {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(scores[j], scores[i]) })
	for count := 0; count <= len(order) && mark.Stated == nil && mark.Label != Misconception; count++ {
		earned := g.written.Earned(func(i int) float64 { return min(1, float64(1+slices.Index(order[:count], i))) })
		if math.Abs(earned-*mark.Points) > g.written.Worth()/100 {
			continue
		}
		for n, i := range order {
			if n < count || earned < g.written.Worth() { // Full points say nothing of the ideas beyond those needed.
				stated[i] = n < count
			}
		}
		break
	}
	return stated
}

// advise returns what the examples say of an answer: its own mark, or else how it stands to those of others.
func (g *Grader) advise(ctx context.Context, d evidence.Dialogue, read *reading) (advice judge.Advice, err error) {
	if len(g.written.Examples) == 0 {
		return advice, nil
	}
	if advice.Mark = g.ownMark(d, read); advice.Mark != nil || g.lesson == nil || g.lesson.model == nil {
		advice.Unread = advice.Mark == nil && g.lesson == nil
		return advice, nil
	}
	answer, err := g.describe(ctx, g.lesson, read)
	if err != nil {
		return advice, err
	}
	l, top := g.lesson.with(g.lesson.model.Read(answer)), len(g.lesson.levels)-1
	example := func(n examples.Neighbour) Example { return g.lesson.examples[n.Example] }
	lesser := slices.MaxFunc(l.Nearest[:top], func(a, b examples.Neighbour) int { return cmp.Compare(a.Likeness, b.Likeness) })
	if lesser.Likeness >= g.mode.answers.Settings.Alike {
		l.Label = example(lesser).Label
	}
	if full := l.Nearest[top]; full.Likeness >= g.mode.answers.Settings.Alike {
		const bytes = 200
		text := plainText(saidIn(example(full)), g.written.Format)
		l.Disputed, err = cache.Get(ctx, g.cache, digestOf(string(g.key[:]), text, read.text), func() (bool, int, error) {
			disputed, err := g.analysed.Disputes(ctx, text, read.text)
			return disputed, bytes, err
		})
	}
	return judge.Advice{Examples: l}, err
}

// saidIn returns all that the student said in an example, a turn to a line.
func saidIn(e Example) string { return strings.Join(append(slices.Clip(e.History), e.Answer), "\n") }

// ownMark returns the teacher's mark for a dialogue, or nil. A mark on a dialogue is for those very turns. A mark on
// an answer is for any dialogue in which the student tries nothing else, so "idk" before it or after it changes
// nothing. Full marks hold after any earlier turn.
func (g *Grader) ownMark(d evidence.Dialogue, read *reading) *Example {
	turns, marks := d.Turns(), g.accepted.marks()
	if len(d.History) > 0 {
		if whole := marks.FindDialogue(Example{Answer: d.Answer, History: d.History, Prompts: d.Prompts}, d.Format); whole >= 0 {
			return &g.written.Examples[whole]
		}
	}
	latest := marks.Find(d.Answer, d.Format)
	place := latest
	for n, turn := range read.attempts {
		if found := marks.Find(turns[turn], d.Format); n == 0 || found == place {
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
