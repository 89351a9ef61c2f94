package shipped

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/eval"
	"github.com/paraphrased/paraphrased/internal/train/fit"
)

// Figure is one result on data that the profile has not seen.
type Figure struct {
	Name  string
	Value float64
	Text  string
}

// measurement collects figures, and stops at the first failure.
type measurement struct {
	ctx      context.Context
	analyzer *analysis.Analyzer
	profile  *profile.Profile
	figures  []Figure
	err      error
}

func (m *measurement) accuracy(name string, b eval.Binary) {
	m.figures = append(m.figures, Figure{name, b.Accuracy(), b.String()})
}

func (m *measurement) rate(name string, value float64) {
	m.figures = append(m.figures, Figure{name, value, fmt.Sprintf("%.3f", value)})
}

func read[T any](m *measurement, dir, file string,
	analyse func(context.Context, *analysis.Analyzer, *profile.Profile, []sheet.Row) ([]T, error),
) (items []T) {
	var rows []sheet.Row
	if m.err == nil {
		rows, m.err = ReadLabelled(dir, file)
	}
	if m.err == nil {
		items, m.err = analyse(m.ctx, m.analyzer, m.profile, rows)
	}
	return items
}

func judgePairs(p *profile.Profile, pairs []fit.Pair) (f fit.PairFigures) {
	f.Add(p, pairs)
	return f
}

func (m *measurement) answers(dir, file string) (f fit.AnswerFigures) {
	f.Add(m.profile, read(m, dir, file, fit.ReadAnswers))
	return f
}

// Measure returns a profile's figures on the test splits and the held-out cases.
func Measure(ctx context.Context, analyzer *analysis.Analyzer, p *profile.Profile, data, repo string) ([]Figure, error) {
	m := &measurement{ctx: ctx, analyzer: analyzer, profile: p}
	cases := filepath.Join(repo, "cases")
	for _, set := range [][3]string{{"Acceptance", "acceptance-pairs.tsv", "acceptance-answers.jsonl"}, {"Held-out", "heldout-pairs.tsv", "heldout-answers.tsv"}} {
		m.accuracy(set[0]+" pairs", judgePairs(p, read(m, cases, set[1], fit.ComparePairs)).Combined.All)
		m.rate(set[0]+" answers, right verdict", m.answers(cases, set[2]).Verdicts.Accuracy())
	}

	msrpc := read(m, data, MSRPCTest, fit.ComparePairs)
	news, paws := judgePairs(p, msrpc), judgePairs(p, read(m, data, PAWSTest, fit.ComparePairs))
	m.accuracy("MSRPC, dependency method", news.Dependency)
	m.accuracy("MSRPC, PAS method", news.PAS)
	m.verdicts("MSRPC", &news.Combined)
	if train := read(m, data, MSRPCTrain, fit.ComparePairs); m.err == nil {
		m.accuracy("MSRPC, after calibrate on its train split", judgePairs(fit.CalibratePairs(*p, train), msrpc).Combined.All)
	}
	m.verdicts("PAWS", &paws.Combined)

	for _, set := range [][2]string{{"Beetle", Beetle}, {"SciEntsBank", SciEntsBank}} {
		for _, unseen := range []string{"answers", "questions"} {
			f := m.answers(data, set[1]+"test-unseen-"+unseen+".jsonl")
			m.rate(set[0]+", unseen "+unseen+", two-way macro-F1", f.Correct.All.MacroF1())
			m.rate(set[0]+", unseen "+unseen+", five-way weighted F1", f.Verdicts.WeightedF1())
		}
	}
	return m.figures, m.err
}

func (m *measurement) verdicts(set string, s *eval.Scored) {
	m.accuracy(set+", our verdict", s.All)
	m.accuracy(set+", when not uncertain", s.Certain)
	m.rate(set+", share uncertain", s.UncertainShare())
	m.rate(set+", calibration error", s.CalibrationError())
}
