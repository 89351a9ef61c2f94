package shipped

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/train/fit"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// Choose fits the default profile's recipe, and returns the figures to choose
// settings by. It reads no test split, and writes nothing.
func (b *Builder) Choose(ctx context.Context) ([]Figure, error) {
	p := new(b.unfitted(false))
	answers, err := b.fitAnswers(ctx, p)
	if err != nil {
		return nil, err
	}
	pairs, err := b.fitPairs(ctx, p, false)
	if err != nil {
		return nil, err
	}
	m := &measurement{ctx: ctx, Reader: b.Reader, profile: p}
	crossValidate(
		m,
		b.unfitted(false),
		answers,
		func(e *profile.Encoder, rest []*fit.Answer) { fit.EncoderAssess(&e.Assess, rest) },
		(*fit.AnswerFigures).Add,
		func(name string, f *fit.AnswerFigures) {
			if f.Foreign.Count() > 0 {
				m.accuracy(name+", rejected", f.Foreign)
			} else {
				m.accuracy(name, f.Correct.All)
			}
			if named := f.Verdicts.Class(string(exercise.Misconception)); named.TruePositives+named.FalseNegatives >= 20 {
				m.rate(name+", misconceptions named", named.Recall(), named.TruePositives+named.FalseNegatives)
				m.rate(name+", errors that are uncertain", f.Correct.ErrorsFlagged(), f.Correct.All.Errors())
			}
		},
	)
	crossValidate(
		m,
		b.unfitted(false),
		pairs,
		func(e *profile.Encoder, rest []*fit.Pair) { fit.EncoderCombined(&e.Combined, rest) },
		(*fit.PairFigures).Add,
		func(name string, f *fit.PairFigures) {
			m.accuracy(name, f.Combined.All)
			if strings.Contains(name, "rewording") {
				m.rate(name+", errors that are uncertain", f.Combined.ErrorsFlagged(), f.Combined.All.Errors())
			}
		},
	)
	b.Progress("measuring on other subjects")
	m.otherSubjects(b.Data)
	m.eachPairMode(read(m, b.Data, "parade/dev.tsv.gz", m.Pairs), func(f *fit.PairFigures) { m.verdicts("PARADE dev", &f.Combined) })
	return m.figures, m.err
}

// crossValidate measures the rows that neither fine-tuning nor their judge by words
// has seen. The judge that reads the encoder is fitted again without each fold of them.
func crossValidate[T fit.Item, F any](m *measurement, unfitted profile.Profile, sets map[string][]T,
	fitEncoder func(*profile.Encoder, []T), add func(*F, *profile.Profile, judge.Row, []T), record func(string, *F),
) {
	names := slices.Sorted(maps.Keys(sets))
	var all []T
	for _, name := range names {
		all = append(all, sets[name]...)
	}
	var folds [fit.Folds]profile.Profile
	for fold := range folds {
		folds[fold] = *fit.ExampleOf(all[0]).Unseen
		if rest, _ := fit.Split(all, fold); m.Small != nil {
			folds[fold].Encoder = new(*unfitted.Encoder)
			fitEncoder(folds[fold].Encoder, rest)
		}
	}
	for _, name := range names {
		for _, m.depth = range m.modes()[:min(m.Depth(), judge.Small)+1] {
			var figures F
			for fold := range folds {
				_, heldOut := fit.Split(sets[name], fold)
				add(&figures, &folds[fold], m.depth, heldOut)
			}
			record("Cross-validated, "+name, &figures)
		}
	}
}
