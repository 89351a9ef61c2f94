package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/judge"
)

// Verdict is the judgement of an answer.
type Verdict string

// The verdicts. An answer gets the first that applies; the set will not grow.
const (
	NoAnswer      Verdict = "no_answer"     // blank, gibberish, "I don't know", or the question again
	Misconception Verdict = "misconception" // it states a misconception
	Correct       Verdict = "correct"       // it states as many expectations as are required
	Contradictory Verdict = "contradictory" // it contradicts an expectation
	Partial       Verdict = "partial"       // it states fewer, or part of one
	Irrelevant    Verdict = "irrelevant"
)

// Status is what an answer does with one reference.
type Status string

// The statuses. The set will not grow.
const (
	Stated       Status = "stated"
	PartlyStated Status = "partial"
	Contradicted Status = "contradicted"
	Absent       Status = "absent"
)

// Assessment is the result for one answer.
type Assessment struct {
	Verdict Verdict `json:"verdict"`
	// Score is the probability that the answer is correct.
	Score     float64 `json:"score"`
	Uncertain bool    `json:"uncertain"`
	// BestReference is the ID of the reference behind the verdict, or nil.
	BestReference *string           `json:"best_reference"`
	References    []ReferenceResult `json:"references"`
	Notices       []Notice          `json:"notices"`
	Model         Model             `json:"model"`

	Points    float64 `json:"points"`
	MaxPoints float64 `json:"max_points"`
	// Extra lists the answer's claims that no reference covers.
	Extra []Span `json:"extra"`
	// DecidedBy is "teacher" if an example has this very answer, and "examples" if the
	// examples changed the verdict. The references' statuses are as they were read.
	DecidedBy   string       `json:"decided_by,omitempty"`
	Corrections []Correction `json:"corrections,omitempty"`
}

// ReferenceResult is the result for one reference.
type ReferenceResult struct {
	ID     string `json:"id"`
	Status Status `json:"status"`
	// Score is the probability that the answer states the reference.
	Score     float64 `json:"score"`
	Uncertain bool    `json:"uncertain"`
	// In a conflict, A is in the reference and B in the answer.
	Conflicts []Conflict `json:"conflicts"`
	// Missing lists the parts of the reference that the answer lacks.
	Missing []Span `json:"missing"`

	// Evidence lists the parts of the answer that state or contradict the reference.
	Evidence []Evidence `json:"evidence"`

	// These are nil unless an explanation was asked for. Rules names those that fired.
	Dependency *DependencyResult `json:"dependency,omitempty"`
	PAS        *PASResult        `json:"pas,omitempty"`
	Encoder    *EncoderResult    `json:"encoder,omitempty"`
	Rules      []string          `json:"rules,omitempty"`
}

// Evidence is a part of the answer, or of the turn of history that Turn indexes.
type Evidence struct {
	Span
	Turn *int `json:"turn,omitempty"`
}

// Assess judges a student's answer. It asks whether the answer states a reference,
// so one that says more can still be correct. For a dialogue, or for many answers, use Prepare.
func (p *Pipeline) Assess(ctx context.Context, exercise Exercise, answer string, options Options) (*Assessment, error) {
	g, err := p.Prepare(ctx, exercise, options)
	if err != nil {
		return nil, err
	}
	return g.Assess(ctx, answer)
}

// Grader assesses answers to one exercise. It is safe for concurrent use.
type Grader struct {
	pipeline *Pipeline
	mode     mode
	exercise *evidence.Exercise
	lesson   *lesson // nil with no examples
	notices  []Notice
}

// Prepare analyses an exercise and learns from its examples, once for any number of answers.
func (p *Pipeline) Prepare(ctx context.Context, exercise Exercise, options Options) (*Grader, error) {
	m, errOptions := p.mode(options)
	references, err := p.references(exercise)
	if err := cmp.Or(errOptions, err); err != nil {
		return nil, err
	}
	g := &Grader{pipeline: p, mode: m, notices: m.markupNotice("question", exercise.Question)}
	for i, r := range references {
		g.notices = append(g.notices, m.markupNotice(fmt.Sprintf("references[%d].text", i), r.Text)...)
	}
	if g.exercise, err = p.gatherer.Exercise(ctx, exercise.Question, references, exercise.Require, m.settings); err != nil {
		return nil, err
	}
	if len(exercise.Examples) > 0 {
		if g.lesson, err = g.learn(ctx, exercise, options); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// Assess judges an answer that follows the student's earlier turns, oldest first.
// Each status is for the whole dialogue, and a later turn overrides an earlier one.
func (g *Grader) Assess(ctx context.Context, answer string, history ...string) (*Assessment, error) {
	if err := g.pipeline.checkTurns(answer, history); err != nil {
		return nil, err
	}
	read, err := g.exercise.Read(ctx, history, answer)
	if err != nil {
		return nil, err
	}
	defer g.pipeline.gatherer.Stopwatch()("assess")
	judged := g.apply(g.mode.answers.Assess(read), read, answer, history)
	wrapped := slices.Concat(g.notices, g.mode.markupNotice("answer", answer))
	result := &Assessment{
		Verdict: Verdict(judged.Verdict), Score: tidy(judged.Score), Uncertain: judged.Uncertain || len(wrapped) > 0 && judged.DecidedBy != judge.ByTeacher,
		Points: tidy(judged.Points), MaxPoints: tidy(judged.MaxPoints), DecidedBy: judged.DecidedBy,
		Notices: append(notices("answer", read.Latest.Notices), wrapped...), Model: g.mode.model, Extra: []Span{},
	}
	if judged.Best >= 0 {
		result.BestReference = new(g.exercise.References[judged.Best].ID)
	}
	r := report{g, read, len(history), nil}
	for i, finding := range judged.Findings {
		reference, err := r.reference(ctx, i, finding)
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
	return result, ctx.Err()
}
