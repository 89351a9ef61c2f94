package pipeline

import (
	"context"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// report turns the judgement of one answer into a result.
type report struct {
	*Grader
	answer  *evidence.Answer
	latest  int // the number of its turn
	wrapped []Notice
	// evidence is all that has been found so far, with the turns end to end.
	evidence []analysis.Span
	// located keeps what was found for each finding, since that may take the encoder.
	located map[located][]analysis.Span
}

type located struct {
	reading *evidence.Reading
	status  judge.Status
}

func (r *report) assessment(ctx context.Context, judged judge.Assessment) (*Assessment, error) {
	read := r.answer
	result := &Assessment{
		Verdict: Verdict(judged.Verdict), Score: tidy(judged.Score), Uncertain: judged.Uncertain(),
		Points: tidy(judged.Points), MaxPoints: tidy(judged.MaxPoints),
		DecidedBy: judged.DecidedBy, Feedback: r.feedback(judged),
		Notices: append(notices("answer", read.Latest.Notices), r.wrapped...),
		Model:   r.mode.ran(read.ReadByLarge()), Extra: []Span{},
	}
	if read.LLM != nil {
		result.Model.LLM = r.pipeline.llm.Model()
	}
	if judged.Best != judge.NoReference {
		result.BestReference = new(r.exercise.References[judged.Best].ID)
	}
	r.evidence = nil
	for i, finding := range judged.Findings {
		reference, err := r.reference(ctx, i, finding, judged.DecidedBy == judge.ByLLM)
		if err != nil {
			return nil, err
		}
		result.References = append(result.References, reference)
	}
	for _, span := range read.Extra(r.evidence) {
		result.Extra = append(result.Extra, r.inTurn(span).Span)
	}
	for _, reading := range read.Latest.Readings {
		result.Corrections = addCorrections(result.Corrections, "answer", reading.Alignment.B, reading.Alignment.A)
	}
	if r.options.HideReferences {
		result.hideReferences()
	}
	result.Reasons = each(judged.Reasons, func(reason judge.Reason) Reason { return r.reason(reason, judged, result) })
	return result, nil
}

// reason quotes a conflict only if the result marks that very one.
func (r *report) reason(reason judge.Reason, judged judge.Assessment, result *Assessment) Reason {
	shown := newReason(reason)
	if reason.Reference == judge.NoReference {
		return shown
	}
	reference := result.References[reason.Reference]
	if shown.Reference = reference.ID; reason.Conflict != nil {
		if c := r.conflicts(judged.Findings[reason.Reference], *reason.Conflict); len(c) > 0 &&
			slices.Contains(reference.Conflicts, c[0]) {
			shown.Detail = answerDetail(c[0])
		}
	}
	return shown
}

// conflicts returns those of a finding's that lie in the latest turn.
func (r *report) conflicts(f judge.Finding, found ...align.Conflict) []Conflict {
	own, shown := r.ofOwnText(f), []Conflict{}
	for _, c := range conflicts(f.Reading.Alignment, found, false) {
		if own != f.Reading && len(own.Tokens) > 0 { // a wording's place in the text is not known
			c.A = Span(own.Span(syntax.Range{End: len(own.Tokens)}))
		}
		if b := r.inTurn(analysis.Span(c.B)); b.Turn == nil {
			c.B = b.Span
			shown = append(shown, c)
		}
	}
	return shown
}

// locate returns the parts of the dialogue that state or contradict a reference.
func (r *report) locate(ctx context.Context, i int, f judge.Finding, byLLM bool) (found []analysis.Span, err error) {
	key := located{f.Reading, f.Status}
	found, known := r.located[key]
	switch {
	case byLLM && r.answer.LLM[i].Quote != nil && judge.Status(r.answer.LLM[i].Status) == f.Status:
		return []analysis.Span{*r.answer.LLM[i].Quote}, nil
	case known || byLLM:
		return found, nil
	case r.located == nil:
		r.located = map[located][]analysis.Span{}
	}
	r.located[key], err = r.answer.Locate(ctx, f.Reading, f.Conflicts, f.Status == judge.Contradicted)
	return r.located[key], err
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
			return v.Readings[slices.IndexFunc(v.Readings,
				func(own *evidence.Reading) bool { return own.Reference == f.Reading.Reference })]
		}
	}
	return f.Reading
}

func (r *report) reference(ctx context.Context, i int, f judge.Finding, byLLM bool) (ReferenceResult, error) {
	result := ReferenceResult{
		ID: r.exercise.References[i].ID, Status: Status(f.Status), Score: tidy(f.Score), Uncertain: f.Uncertain(),
		Conflicts: r.conflicts(f, f.Conflicts...), Missing: []Span{}, Evidence: []Evidence{},
	}
	own := r.ofOwnText(f)
	if f.Status != judge.Stated {
		result.Missing = spans(own.Text, own.Missing(len(result.Conflicts) > 0 || f.Reading.Misconception))
	}
	if f.Status == judge.Stated || f.Status == judge.Contradicted {
		found, err := r.locate(ctx, i, f, byLLM)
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
	result.Dependency = new(r.mode.dependencyResult(pair))
	result.PAS = new(newPASResult(pair, r.mode.settings.PAS.Probability(&pair.PAS)))
	result.Rules = firedRules(f.Reading.Alignment, f.Reading.Ruling)
	if f.Reading.Encoder != nil {
		result.Encoder = encoderResult(&f.Reading.Encoder.Opinion)
	}
	return result, nil
}
