package pipeline

import (
	"context"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// report gives the reasons for the findings on one answer.
type report struct {
	*Grader
	answer *evidence.Answer
	latest int // the number of its turn
	// evidence is all that has been found so far, with the turns end to end.
	evidence []analysis.Span
}

func (r *report) inTurn(span analysis.Span) Evidence {
	turn, within := r.answer.Turn(span)
	if turn == r.latest {
		return Evidence{Span: Span(within)}
	}
	return Evidence{Span(within), &turn}
}

// ofOwnText returns a reference's own text, whichever wording decided, against the same view as the finding.
func (r *report) ofOwnText(f judge.Finding) *evidence.Reading {
	for _, v := range append(slices.Clip(r.answer.Turns), r.answer.Whole) {
		if slices.Contains(v.Readings, f.Reading) {
			return v.Readings[slices.IndexFunc(v.Readings, func(own *evidence.Reading) bool { return own.Reference == f.Reading.Reference })]
		}
	}
	return f.Reading
}

func (r *report) reference(ctx context.Context, i int, f judge.Finding) (ReferenceResult, error) {
	result := ReferenceResult{
		ID: r.exercise.References[i].ID, Status: Status(f.Status), Score: tidy(f.Score), Uncertain: f.Uncertain,
		Conflicts: []Conflict{}, Missing: []Span{}, Evidence: []Evidence{},
	}
	own := r.ofOwnText(f)
	for _, c := range conflicts(f.Reading.Alignment, f.Conflicts, false) {
		if own != f.Reading && len(own.Tokens) > 0 { // a wording's place in the text is not known
			c.A = Span(own.Span(syntax.Range{End: len(own.Tokens)}))
		}
		if b := r.inTurn(analysis.Span(c.B)); b.Turn == nil {
			c.B = b.Span
			result.Conflicts = append(result.Conflicts, c)
		}
	}
	if f.Status != judge.Stated {
		result.Missing = spans(own.Text, own.Missing(len(result.Conflicts) > 0 || f.Reading.Misconception))
	}
	if f.Status == judge.Stated || f.Status == judge.Contradicted {
		found, err := r.answer.Locate(ctx, f.Reading, f.Conflicts, f.Status == judge.Contradicted)
		if err != nil {
			return result, err
		}
		r.evidence, result.Evidence = append(r.evidence, found...), each(found, r.inTurn)
	}
	if !r.mode.settings.Explain {
		return result, nil
	}
	pair, err := r.answer.Methods(ctx, own)
	if err != nil {
		return result, err
	}
	result.Dependency, result.PAS = new(r.mode.dependencyResult(pair)), new(newPASResult(pair, r.mode.settings.PAS.Probability(&pair.PAS)))
	result.Rules = firedRules(f.Reading.Alignment, f.Reading.Ruling)
	if f.Reading.Encoder != nil {
		result.Encoder = encoderResult(&f.Reading.Encoder.Opinion)
	}
	return result, nil
}
