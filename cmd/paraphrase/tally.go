package main

import (
	"cmp"
	"slices"

	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/eval"
	"github.com/paraphrased/paraphrased/internal/train/fit"
	"github.com/paraphrased/paraphrased/internal/train/replay"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// tally counts results against their rows' labels.
type tally[T any] interface {
	add(*sheet.Row, T)
	report() *report
	llmReport() llmReport
}

// llmTally counts what went to a language model.
type llmTally struct {
	sent, failed int
}

func (t *llmTally) count(model pipeline.Model, reasons []pipeline.Reason) {
	if llmFailed(reasons) {
		t.failed++
	}
	if model.LLM != "" || llmFailed(reasons) {
		t.sent++
	}
}

func (t *llmTally) reportOn(all eval.Binary) llmReport {
	return llmReport{newMethodReport(all), float64(t.sent) / float64(max(all.Count(), 1)), t.failed}
}

type pairTally struct {
	llmTally
	figures fit.PairFigures
	wrong   []wrongRow
}

func (t *pairTally) add(row *sheet.Row, r *pipeline.Result) {
	f := &t.figures
	f.Dependency.Add(r.Dependency.Paraphrase, row.Positive)
	f.PAS.Add(r.PAS.Paraphrase, row.Positive)
	f.Combined.Add(r.Score, r.Paraphrase, r.Uncertain, row.Positive)
	if r.Encoder != nil {
		f.Encoder.Add(r.Encoder.Paraphrase, row.Positive)
	}
	t.count(r.Model, r.Reasons)
	if r.Paraphrase != row.Positive {
		t.wrong = append(t.wrong,
			wrongRow{row.Line, [2]string{row.TextA, row.TextB}, yesNo(row.Positive), yesNo(r.Paraphrase), r.Uncertain})
	}
}

func (t *pairTally) llmReport() llmReport { return t.reportOn(t.figures.Combined.All) }

func (t *pairTally) report() *report {
	r := pairReport(&t.figures)
	r.Wrong = t.wrong
	return r
}

type answerTally struct {
	llmTally
	figures   fit.AnswerFigures
	wrong     []wrongRow
	questions []*questionTally
	places    map[string]*questionTally
	marks     []eval.Mark
}

type questionTally struct {
	title string
	// rows has the first answers, as many as a large class gives.
	rows []sheet.Row
	eval.Scored
}

func (t *answerTally) add(row *sheet.Row, a *pipeline.Assessment) {
	correct := a.Verdict == pipeline.Correct
	t.figures.Count(a.Verdict, a.Score, a.Uncertain, *row)
	t.count(a.Model, a.Reasons)
	if t.places == nil {
		t.places = map[string]*questionTally{}
	}
	q := t.places[row.Topic()]
	if q == nil {
		q = &questionTally{title: cmp.Or(row.Question, row.FirstReference())}
		t.questions, t.places[row.Topic()] = append(t.questions, q), q
	}
	const largeClass = 1000
	if len(q.rows) < largeClass {
		q.rows = append(q.rows, *row)
	}
	ours, worth := a.Points, cmp.Or(a.MaxPoints, 1)
	if row.Points == nil && !correct && (row.Verdict == "" || row.Positive) {
		ours = 0 // The label says only right or wrong, so a part of the points counts as wrong.
	}
	t.marks = append(t.marks, eval.Mark{Ours: ours / worth, Hers: replay.Hers(row) / worth})
	if q.Add(a.Score, correct, a.Uncertain, row.Positive); correct != row.Positive {
		t.wrong = append(t.wrong,
			wrongRow{row.Line, [2]string{q.title, row.Answer}, string(row.Label()), string(a.Verdict), a.Uncertain})
	}
}

func (t *answerTally) llmReport() llmReport { return t.reportOn(t.figures.Correct.All) }

func (t *answerTally) report() *report {
	r := answerReport(&t.figures)
	r.Points = newPointsReport(t.marks)
	r.Wrong = t.wrong
	for _, q := range t.questions {
		r.Questions = append(r.Questions, questionReport{q.title, q.All.Count(), newMethodReport(q.All), q.UncertainShare()})
	}
	slices.SortStableFunc(r.Questions, func(a, b questionReport) int { return cmp.Compare(a.Accuracy, b.Accuracy) })
	return r
}
