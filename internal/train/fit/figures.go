package fit

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/eval"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// PairFigures say how well each method does on labelled pairs.
type PairFigures struct {
	Dependency, PAS, Encoder eval.Binary
	Combined                 eval.Scored
}

// Add judges pairs with a profile, whose settings they were gathered under.
func (f *PairFigures) Add(p *profile.Profile, depth judge.Row, pairs []*Pair) {
	j, _ := p.Judges(depth)
	for _, pair := range pairs {
		probability := p.PAS.Probability(&pair.PAS)
		decision := j.Decide(pair.Evidence(depth), probability)
		f.Dependency.Add(p.Dependency.Paraphrase(&pair.Dependency), pair.Positive)
		f.PAS.Add(probability >= 0.5, pair.Positive)
		f.Combined.Add(decision.Score, decision.Yes, decision.Uncertain(), pair.Positive)
		if depth > judge.Words {
			f.Encoder.Add(pair.Encoder.Stated >= 0.5, pair.Positive)
		}
	}
}

// AnswerFigures say how well answers are assessed.
type AnswerFigures struct {
	// Correct is the correct verdict against the rest.
	Correct eval.Scored
	// Verdicts has the answers whose label is the name of a verdict.
	Verdicts eval.Confusion
	// Misconceptions is that verdict against the rest.
	Misconceptions eval.Binary
	// Foreign has the answers to other questions, which the rest leave out.
	Foreign eval.Binary
	// Stated has each reference of the rows that label them. Contradicted has their expectations.
	Stated, Contradicted eval.Binary
	// Marks are in the order of adding, for the rows that have points.
	Marks []eval.Mark
}

// Add judges answers with a profile.
func (f *AnswerFigures) Add(p *profile.Profile, depth judge.Row, answers []*Answer) {
	_, j := p.Judges(depth)
	for _, answer := range answers {
		if a := j.Assess(answer.Answer); answer.Foreign {
			f.Foreign.Add(a.Verdict == exercise.Correct, false)
		} else {
			f.Count(a.Verdict, a.Score, a.Uncertain(), answer.Row)
			if worth := answer.Written.Worth(); answer.Row.Points != nil {
				f.Marks = append(f.Marks, eval.Mark{Ours: a.Points / worth, Hers: *answer.Row.Points / worth})
			}
			f.countReferences(a, answer)
		}
	}
}

func (f *AnswerFigures) countReferences(a judge.Assessment, answer *Answer) {
	for i, r := range answer.Written.References {
		if answer.Row.Stated != nil {
			f.Stated.Add(a.Findings[i].Status == judge.Stated, slices.Contains(answer.Row.Stated, r.ID))
		}
		if answer.Row.Contradicted != nil && !r.Misconception {
			f.Contradicted.Add(a.Findings[i].Status == judge.Contradicted, slices.Contains(answer.Row.Contradicted, r.ID))
		}
	}
}

// Count adds the judgement of one labelled row.
func (f *AnswerFigures) Count(v exercise.Verdict, score float64, uncertain bool, row sheet.Row) {
	f.Correct.Add(score, v == exercise.Correct, uncertain, row.Positive)
	if f.Verdicts == nil {
		f.Verdicts = eval.Confusion{}
	}
	if row.Verdict != "" || row.Stated != nil { // a row that lists what it states would list a misconception
		f.Misconceptions.Add(v == exercise.Misconception, row.Verdict == exercise.Misconception)
	}
	if row.Verdict != "" {
		f.Verdicts.Add(string(v), string(row.Verdict))
	}
}

// Graded reports whether the labels say more than right or wrong.
func (f *AnswerFigures) Graded() bool {
	return len(f.Verdicts) > 1 || len(f.Verdicts) == 1 && f.Verdicts[string(exercise.Correct)] == nil
}
