package shipped

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/eval"
	"github.com/paraphrased/paraphrased/internal/train/fit"
)

// Figure is one result on data that the profile has not seen.
type Figure struct {
	Name        string
	WithEncoder bool
	Value       float64
	Rows        int
	Text        string
}

// measurement collects figures, and stops at the first failure.
type measurement struct {
	fit.Reader
	ctx         context.Context
	profile     *profile.Profile
	withEncoder bool
	figures     []Figure
	err         error
}

func (m *measurement) modes() []bool {
	if m.Encoder == nil {
		return []bool{false}
	}
	return []bool{false, true}
}

func (m *measurement) accuracy(name string, b eval.Binary) {
	m.figures = append(m.figures, Figure{name, m.withEncoder, b.Accuracy(), b.Count(), b.String()})
}

func (m *measurement) rate(name string, value float64, rows int) {
	m.figures = append(m.figures, Figure{name, m.withEncoder, value, rows, fmt.Sprintf("%.3f", value)})
}

func (m *measurement) verdicts(set string, s *eval.Scored) {
	m.accuracy(set+", our verdict", s.All)
	m.accuracy(set+", when not uncertain", s.Certain)
	m.rate(set+", share uncertain", s.UncertainShare(), s.All.Count())
	m.rate(set+", calibration error", s.CalibrationError(), s.All.Count())
}

func read[T any](m *measurement, dir, file string, gather func(context.Context, *profile.Profile, []sheet.Row) ([]T, error)) (items []T) {
	var rows []sheet.Row
	if m.err == nil {
		rows, m.err = ReadLabelled(dir, file)
	}
	if m.err == nil {
		items, m.err = gather(m.ctx, m.profile, rows)
	}
	return items
}

func (m *measurement) eachPairMode(pairs []*fit.Pair, record func(*fit.PairFigures)) {
	for _, m.withEncoder = range m.modes() {
		var f fit.PairFigures
		f.Add(m.profile, m.withEncoder, pairs)
		record(&f)
	}
}

func (m *measurement) eachAnswerMode(answers []*fit.Answer, record func(*fit.AnswerFigures)) {
	for _, m.withEncoder = range m.modes() {
		var f fit.AnswerFigures
		f.Add(m.profile, m.withEncoder, answers)
		if m.err == nil {
			record(&f)
		}
	}
}

// Measure returns a profile's figures on our own cases, the sets from other subjects, and the test splits.
func Measure(ctx context.Context, r fit.Reader, p *profile.Profile, data, repo string) ([]Figure, error) {
	m := &measurement{Reader: r, ctx: ctx, profile: p}
	m.ownCases(filepath.Join(repo, "cases"))
	m.otherSubjects(data)
	m.testSplits(data)
	return m.figures, m.err
}

func (m *measurement) ownCases(dir string) {
	for _, set := range [][3]string{{"Acceptance", "acceptance-pairs.tsv", "acceptance-answers.jsonl"}, {"Dev", "dev-pairs.tsv", "dev-answers.tsv"}} {
		m.eachPairMode(read(m, dir, set[1], m.Pairs), func(f *fit.PairFigures) { m.accuracy(set[0]+" pairs", f.Combined.All) })
		m.eachAnswerMode(read(m, dir, set[2], m.Answers), func(f *fit.AnswerFigures) {
			m.rate(set[0]+" answers, right verdict", f.Verdicts.Accuracy(), f.Correct.All.Count())
		})
	}
}

func (m *measurement) testSplits(data string) {
	msrpc := read(m, data, MSRPCTest, m.Pairs)
	m.eachPairMode(msrpc, func(f *fit.PairFigures) {
		if m.withEncoder {
			m.accuracy("MSRPC, the encoder alone", f.Encoder)
		} else {
			m.accuracy("MSRPC, dependency method", f.Dependency)
			m.accuracy("MSRPC, PAS method", f.PAS)
		}
		m.verdicts("MSRPC", &f.Combined)
	})
	if train := read(m, data, MSRPCTrain, fit.Reader{Analyzer: m.Analyzer}.Pairs); m.err == nil {
		var f fit.PairFigures
		m.withEncoder = false
		f.Add(fit.CalibratePairs(*m.profile, train), false, msrpc)
		m.accuracy("MSRPC, after calibrate on its train split", f.Combined.All)
	}
	m.eachPairMode(read(m, data, PAWSTest, m.Pairs), func(f *fit.PairFigures) { m.verdicts("PAWS", &f.Combined) })
	for _, set := range [][2]string{{"Beetle", Beetle}, {"SciEntsBank", SciEntsBank}} {
		for _, unseen := range []string{"answers", "questions"} {
			m.eachAnswerMode(read(m, data, set[1]+"test-unseen-"+unseen+".jsonl", m.Answers), func(f *fit.AnswerFigures) {
				name, rows := set[0]+", unseen "+unseen, f.Correct.All.Count()
				m.rate(name+", two-way macro-F1", f.Correct.All.MacroF1(), rows)
				m.rate(name+", five-way weighted F1", f.Verdicts.WeightedF1(), rows)
			})
		}
	}
}
