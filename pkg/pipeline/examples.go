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
	labels []judge.Verdict          // of the model's examples
	marks  map[digest]judge.Verdict // by markKey
}

// lessonKeys returns the key of an exercise without its examples, and with them.
func lessonKeys(m *mode, exercise Exercise, o Options) (bare, whole digest) {
	bare = digestOf(m.model.Version, m.settings.HTML, o.Equivalents.digest, exercise.Question, exercise.References, exercise.Wordings, exercise.Require)
	whole = bare.with("lesson")
	for _, e := range exercise.Examples {
		whole = whole.with(string(e.Label) + " " + e.Answer)
	}
	return bare, whole
}

func priorKey(exercise digest, answer string) digest { return exercise.with("answer " + answer) }

// markKey is the same for answers that differ only in spacing, and in case unless that matters.
func (g *Grader) markKey(answer string) digest {
	var words []string
	for _, sentence := range token.Sentences(markup.Read(answer, g.mode.settings.HTML).String()) {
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
func (g *Grader) learn(ctx context.Context, exercise Exercise, o Options) (*lesson, error) {
	const priorBytes, bytesPerExample, bytesPerByte = 200, 300, 150
	known := g.pipeline.gatherer.Cache
	bare, whole := lessonKeys(&g.mode, exercise, o)
	if found, ok := known.Get(whole); ok {
		return found.(*lesson), nil
	}
	l, size := &lesson{marks: map[digest]judge.Verdict{}}, 0
	var marked []examples.Example
	for _, e := range slices.Backward(exercise.Examples) {
		key := g.markKey(e.Answer)
		if _, repeated := l.marks[key]; repeated {
			continue
		}
		prior, ok := known.Get(priorKey(bare, e.Answer))
		if !ok {
			answer, err := g.exercise.Read(ctx, nil, e.Answer)
			if err != nil {
				return nil, err
			}
			prior = new(g.mode.answers.Assess(answer)).Prior()
			known.Put(priorKey(bare, e.Answer), prior, priorBytes)
		}
		text := markup.Read(e.Answer, g.mode.settings.HTML).String()
		marked = append(marked, examples.Example{Text: text, Correct: e.Label == Correct, LogOdds: prior.(float64)})
		l.marks[key], l.labels, size = judge.Verdict(e.Label), append(l.labels, judge.Verdict(e.Label)), size+bytesPerExample+bytesPerByte*len(text)
	}
	l.model = examples.Fit(marked, g.exercise.Texts())
	known.Put(whole, l, size)
	return l, ctx.Err()
}

// apply returns an assessment as the examples change it.
func (g *Grader) apply(a judge.Assessment, read *evidence.Answer, answer string, history []string) judge.Assessment {
	if g.lesson == nil {
		return a
	}
	if label, marked := g.lesson.marks[g.markKey(answer)]; marked && len(history) == 0 {
		return g.mode.answers.Marked(a, label)
	}
	return g.mode.answers.Learned(a, g.lesson.model.Read(read.Whole.Source.String()), g.lesson.labels)
}
