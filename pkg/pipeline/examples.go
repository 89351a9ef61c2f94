package pipeline

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/examples"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
)

// digest is a key in the cache, which so holds no student's text.
type digest [sha256.Size]byte

func digestOf(parts ...any) digest { return sha256.Sum256(fmt.Appendf(nil, "%#v", parts)) }

func (d digest) with(text string) digest { return sha256.Sum256(append(d[:], text...)) }

// lesson is what a teacher's examples teach. It never changes once made.
type lesson struct {
	model  *examples.Model
	places []int                    // of the model's examples, among the exercise's
	marks  map[digest]judge.Verdict // by markKey
}

// lessonKeys returns the key of an exercise without its examples, and with them.
func lessonKeys(m *mode, exercise Exercise, o Options) (bare, whole digest) {
	bare = digestOf(m.model.Version, m.settings.ExerciseHTML, o.Equivalents.digest, exercise.Equivalents,
		exercise.Question, exercise.References, exercise.Wordings, exercise.Require)
	whole = bare.with("lesson")
	for _, e := range exercise.Examples {
		whole = whole.with(string(e.Label) + " " + e.Answer)
	}
	return bare, whole
}

func priorKey(exercise digest, answer string) digest { return exercise.with("answer " + answer) }

// markKey is the same for answers that differ only in spacing, and in case unless that matters.
func (g *Grader) markKey(answer string, html bool) digest {
	var words []string
	for _, sentence := range token.Sentences(markup.Read(answer, html).String()) {
		for _, t := range sentence.Tokens {
			words = append(words, token.Plain(t.Text))
		}
	}
	key := strings.Join(words, " ")
	if !slices.ContainsFunc(g.exercise.References, func(r evidence.Reference) bool { return r.ExactCase }) {
		key = strings.ToLower(key)
	}
	return sha256.Sum256([]byte(key))
}

// learn reads those examples that are not in the cache. Of several marks for one answer, the last counts.
func (g *Grader) learn(ctx context.Context) (*lesson, error) {
	const priorBytes, bytesPerExample, bytesPerByte = 200, 300, 150
	known, html := g.pipeline.gatherer.Cache, g.mode.settings.ExerciseHTML
	bare, whole := lessonKeys(&g.mode, g.written, g.options)
	if found, ok := known.Get(whole); ok {
		return found.(*lesson), nil
	}
	l, size := &lesson{marks: map[digest]judge.Verdict{}}, 0
	var marked []examples.Example
	for place, e := range slices.Backward(g.written.Examples) {
		key := g.markKey(e.Answer, html)
		if _, repeated := l.marks[key]; repeated {
			continue
		}
		prior, ok := known.Get(priorKey(bare, e.Answer))
		if !ok {
			answer, err := g.exercise.ForExamples().Read(ctx, evidence.Dialogue{Answer: e.Answer})
			if err != nil {
				return nil, err
			}
			prior = examples.Prior(g.mode.answers.Assess(answer).Score)
			known.Put(priorKey(bare, e.Answer), prior, priorBytes)
		}
		text := markup.Read(e.Answer, html).String()
		marked = append(marked, examples.Example{Text: text, Correct: e.Label == Correct, LogOdds: prior.(float64)})
		l.marks[key], l.places = judge.Verdict(e.Label), append(l.places, place)
		size += bytesPerExample + bytesPerByte*len(text)
	}
	l.model = examples.Fit(marked, g.exercise.Texts())
	known.Put(whole, l, size)
	return l, ctx.Err()
}

// marks returns what the examples say of an answer, or nil if there are none.
func (g *Grader) marks(
	ctx context.Context,
	read *evidence.Answer,
	d evidence.Dialogue,
) (marks *evidence.Marks, err error) {
	if g.lesson == nil {
		return nil, nil
	}
	if label, marked := g.lesson.marks[g.markKey(d.Answer, g.mode.settings.HTML)]; marked && len(d.History) == 0 {
		return &evidence.Marks{Own: string(label)}, nil
	}
	marks = &evidence.Marks{Opinion: g.lesson.model.Read(read.Whole.Source.String())}
	if marks.NearestWrong >= 0 {
		marks.WrongLabel = string(g.written.Examples[g.lesson.places[marks.NearestWrong]].Label)
	}
	if marks.NearestCorrect >= 0 && marks.Shift > 0 {
		marks.Disputed, err = read.Disputes(ctx, g.written.Examples[g.lesson.places[marks.NearestCorrect]].Answer)
	}
	return marks, err
}
