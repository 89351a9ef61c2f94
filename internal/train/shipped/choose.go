package shipped

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/eval"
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

// otherSubjects measures sets that nothing is trained on.
func (m *measurement) otherSubjects(data string) {
	var both []*fit.Answer
	for _, set := range [][2]string{{"DT-Grade", "dt-grade"}, {"Powergrading", "powergrading"}} {
		answers := read(m, data, set[1]+"/answers.jsonl.gz", m.Answers)
		m.eachAnswerMode(answers, func(f *fit.AnswerFigures) {
			m.rate(set[0]+", κ", f.Correct.All.Kappa(), f.Correct.All.Count())
			m.verdicts(set[0], &f.Correct)
			m.rate(set[0]+", errors that are uncertain", f.Correct.ErrorsFlagged(), f.Correct.All.Errors())
			m.rate(
				set[0]+", κ if a perfect reader took the doubts",
				f.Correct.WithDoubtsRight().Kappa(),
				f.Correct.All.Count(),
			)
		})
		both = append(both, answers...)
	}
	m.doubtCurve(both)
	if m.Large != nil {
		return // the other two sets are long, and say nothing of correct against incorrect
	}
	rows, grades, err := readGraded(filepath.Join(data, "sprag/answers.jsonl.gz"))
	var graded []*fit.Answer
	if m.err = cmp.Or(m.err, err); m.err == nil {
		graded, m.err = m.Answers(m.ctx, m.profile, rows)
	}
	m.eachAnswerMode(graded, func(f *fit.AnswerFigures) {
		m.rate("SPRAG, correlation with grades", eval.Correlation(f.Scores, grades), len(grades))
	})
	m.eachPairMode(
		read(m, data, "parade/dev.tsv.gz", m.Pairs),
		func(f *fit.PairFigures) { m.verdicts("PARADE dev", &f.Combined) },
	)
}

// doubtCurve shows what the small encoder's band of doubt catches, for the share that it takes.
func (m *measurement) doubtCurve(answers []*fit.Answer) {
	if m.Small == nil || m.err != nil {
		return
	}
	for _, band := range []judge.Band{{From: 0.35, To: 0.55}, {From: 0.3, To: 0.62}, {From: 0.25, To: 0.68},
		{From: 0.2, To: 0.72}, {From: 0.15, To: 0.78}, {From: 0.1, To: 0.85}} {
		p := *m.profile
		p.Encoder = new(*p.Encoder)
		p.Encoder.Assess.Uncertain = band
		var f fit.AnswerFigures
		f.Add(&p, judge.Small, answers)
		name := fmt.Sprintf("Both, doubting %.2f to %.2f: the share uncertain; the errors caught", band.From, band.To)
		text := fmt.Sprintf("%.3f; %.3f", f.Correct.UncertainShare(), f.Correct.ErrorsFlagged())
		m.figures = append(m.figures, Figure{name, judge.Small, f.Correct.ErrorsFlagged(), len(answers), text})
	}
}

// readGraded reads answers that have a score in place of a label.
func readGraded(path string) (rows []sheet.Row, grades []float64, err error) {
	content, err := sheet.ReadText(path, "")
	if err != nil {
		return nil, nil, err
	}
	for line := range strings.Lines(content) {
		var graded struct{ Score float64 }
		if err := json.Unmarshal([]byte(line), &graded); err != nil {
			return nil, nil, err
		}
		grades = append(grades, graded.Score)
	}
	rows, _, err = sheet.ReadAll(path, sheet.Options{})
	return rows, grades, err
}
