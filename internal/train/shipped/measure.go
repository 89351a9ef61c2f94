package shipped

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/eval"
	"github.com/paraphrased/paraphrased/internal/train/fit"
)

// Figure is one result on data that the profile has not seen.
type Figure struct {
	Name  string
	Depth judge.Row
	Value float64
	Rows  int
	Text  string
}

// measurement collects figures, and stops at the first failure.
type measurement struct {
	fit.Reader
	ctx     context.Context
	profile *profile.Profile
	depth   judge.Row
	figures []Figure
	err     error
}

func (m *measurement) modes() []judge.Row {
	return []judge.Row{judge.Words, judge.Small, judge.Large}[:m.Depth()+1]
}

func (m *measurement) accuracy(name string, b eval.Binary) {
	m.figures = append(m.figures, Figure{name, m.depth, b.Accuracy(), b.Count(), b.String()})
}

func (m *measurement) rate(name string, value float64, rows int) {
	m.figures = append(m.figures, Figure{name, m.depth, value, rows, fmt.Sprintf("%.3f", value)})
}

func (m *measurement) verdicts(set string, s *eval.Scored) {
	m.accuracy(set+", our verdict", s.All)
	m.accuracy(set+", when not uncertain", s.Certain)
	m.rate(set+", share uncertain", s.UncertainShare(), s.All.Count())
	m.rate(set+", calibration error", s.CalibrationError(), s.All.Count())
}

func read[T any](
	m *measurement,
	dir, file string,
	gather func(context.Context, *profile.Profile, []sheet.Row) ([]T, error),
) (items []T) {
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
	for _, m.depth = range m.modes() {
		if m.depth == judge.Large { // Its reading changes a passage's groups, so it comes last.
			m.err = cmp.Or(m.err, m.RereadPairs(m.ctx, m.profile, pairs))
		}
		var f fit.PairFigures
		f.Add(m.profile, m.depth, pairs)
		record(&f)
	}
}

func (m *measurement) eachAnswerMode(answers []*fit.Answer, record func(*fit.AnswerFigures)) {
	m.err = cmp.Or(m.err, m.RereadAnswers(m.ctx, m.profile, answers))
	for _, m.depth = range m.modes() {
		var f fit.AnswerFigures
		f.Add(m.profile, m.depth, answers)
		if m.err == nil {
			record(&f)
		}
	}
}

// Groups are the sets that can be measured one group at a time.
var Groups = []string{"cases", "subjects", "answer-tests", "pair-tests"}

// Measure returns a profile's figures on some of Groups: our own cases, the sets from other subjects, and the test
// splits.
func Measure(ctx context.Context, r fit.Reader, p *profile.Profile, data, repo string, groups ...string) ([]Figure, error) {
	m := &measurement{Reader: r, ctx: ctx, profile: p}
	for _, group := range groups {
		switch group {
		case "cases":
			m.ownCases(filepath.Join(repo, "cases"))
			m.heldOutCases(filepath.Join(repo, "cases"))
		case "subjects":
			m.otherSubjects(data)
		case "answer-tests":
			m.answerTests(data)
		default:
			m.pairTests(data)
		}
	}
	return m.figures, m.err
}

// heldOutOnly makes a reader keep to the rows that fine-tuning left out.
func heldOutOnly[T any](gather func(context.Context, *profile.Profile, []sheet.Row) ([]T, error),
) func(context.Context, *profile.Profile, []sheet.Row) ([]T, error) {
	return func(ctx context.Context, p *profile.Profile, rows []sheet.Row) ([]T, error) {
		return gather(ctx, p, slices.DeleteFunc(rows, func(row sheet.Row) bool { return !heldOut(&row) }))
	}
}

// heldOutCases measures rows that no encoder was tuned on. The few weights of the judges that read the encoders were.
func (m *measurement) heldOutCases(dir string) {
	for _, set := range [][2]string{{"Reworded pairs", "rewording-pairs.tsv"}, {"Twin pairs", "twin-pairs.tsv"}} {
		m.eachPairMode(read(m, dir, set[1], heldOutOnly(m.Pairs)),
			func(f *fit.PairFigures) { m.accuracy(set[0], f.Combined.All) })
	}
	for _, set := range [][2]string{{"Reworded answers", "rewording-answers.jsonl"},
		{"Quiz answers", "quiz-answers.jsonl"}} {
		m.eachAnswerMode(read(m, dir, set[1], heldOutOnly(m.Answers)),
			func(f *fit.AnswerFigures) { m.accuracy(set[0], f.Correct.All) })
	}
	ideas := read(m, dir, "idea-rubrics.jsonl", heldOutOnly(m.Answers))
	m.eachAnswerMode(ideas, func(f *fit.AnswerFigures) {
		m.rubrics("Idea rubrics", f)
		wrong := f.Contradicted.FalsePositives + f.Contradicted.TrueNegatives
		m.rate("Idea rubrics, expectations wrongly contradicted", float64(f.Contradicted.FalsePositives)/float64(wrong),
			wrong)
	})
	m.eachAnswerMode(
		slices.DeleteFunc(ideas, func(a *fit.Answer) bool { return a.Row.Prompts == nil }),
		func(f *fit.AnswerFigures) {
			m.accuracy("Prompted dialogues, references", f.Stated)
		},
	)
	m.eachAnswerMode(read(m, dir, "rubrics.jsonl", m.Answers), func(f *fit.AnswerFigures) { m.rubrics("Rubrics", f) })
	m.eachAnswerMode(read(m, dir, "gaming-answers.jsonl", m.Answers), func(f *fit.AnswerFigures) {
		all := f.Correct.All
		tricks := all.FalsePositives + all.TrueNegatives
		m.rate("Tricks that pass as sure", float64(f.Correct.Certain.FalsePositives)/float64(tricks), tricks)
		m.rate("Honest look-alikes accepted", all.Recall(), all.Count()-tricks)
	})
}

func (m *measurement) rubrics(set string, f *fit.AnswerFigures) {
	named := f.Misconceptions
	m.accuracy(set+", references", f.Stated)
	m.accuracy(set+", correct or not", f.Correct.All)
	m.rate(set+", misconception verdicts that are true", named.Precision(), named.TruePositives+named.FalsePositives)
	m.rate(set+", misconceptions named", named.Recall(), named.TruePositives+named.FalseNegatives)
}

func (m *measurement) ownCases(dir string) {
	for _, set := range [][3]string{{"Acceptance", "acceptance-pairs.tsv", "acceptance-answers.jsonl"},
		{"Dev", "dev-pairs.tsv", "dev-answers.tsv"}} {
		m.eachPairMode(read(m, dir, set[1], m.Pairs),
			func(f *fit.PairFigures) { m.accuracy(set[0]+" pairs", f.Combined.All) })
		m.eachAnswerMode(read(m, dir, set[2], m.Answers), func(f *fit.AnswerFigures) {
			m.rate(set[0]+" answers, right verdict", f.Verdicts.Accuracy(), f.Correct.All.Count())
		})
	}
}

func (m *measurement) pairTests(data string) {
	msrpc := read(m, data, MSRPCTest, m.Pairs)
	m.eachPairMode(msrpc, func(f *fit.PairFigures) {
		switch m.depth {
		case judge.Small:
			m.accuracy("MSRPC, the encoder alone", f.Encoder)
		case judge.Words:
			m.accuracy("MSRPC, dependency method", f.Dependency)
			m.accuracy("MSRPC, PAS method", f.PAS)
		}
		m.verdicts("MSRPC", &f.Combined)
	})
	if train := read(m, data, MSRPCTrain, fit.Reader{Analyzer: m.Analyzer}.Pairs); m.err == nil {
		var f fit.PairFigures
		m.depth = judge.Words
		f.Add(fit.CalibratePairs(*m.profile, train), judge.Words, msrpc)
		m.accuracy("MSRPC, after calibrate on its train split", f.Combined.All)
	}
	m.eachPairMode(read(m, data, PAWSTest, m.Pairs), func(f *fit.PairFigures) { m.verdicts("PAWS", &f.Combined) })
}

func (m *measurement) answerTests(data string) {
	for _, set := range [][2]string{{"Beetle", Beetle}, {"SciEntsBank", SciEntsBank}} {
		for _, unseen := range []string{"answers", "questions"} {
			m.eachAnswerMode(
				read(m, data, set[1]+"test-unseen-"+unseen+".jsonl", m.Answers),
				func(f *fit.AnswerFigures) {
					name, rows := set[0]+", unseen "+unseen, f.Correct.All.Count()
					m.rate(name+", two-way macro-F1", f.Correct.All.MacroF1(), rows)
					m.rate(name+", five-way weighted F1", f.Verdicts.WeightedF1(), rows)
				},
			)
		}
	}
}
