package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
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
	Score float64 `json:"score"`
	// Uncertain is set when one of Reasons is a doubt.
	Uncertain bool     `json:"uncertain"`
	Reasons   []Reason `json:"reasons,omitempty"`
	// Feedback is for the student: the first hint that applies, or else words that give nothing away.
	Feedback string `json:"feedback,omitempty"`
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
	// examples changed the verdict; the references' statuses are then as they were read.
	// It is "llm" if the language model gave the statuses.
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
	options  Options
	written  Exercise
	exercise *evidence.Exercise
	lesson   *lesson // nil with no examples
	notices  []Notice
}

// Prepare analyses an exercise and learns from its examples, once for any number of answers.
func (p *Pipeline) Prepare(ctx context.Context, exercise Exercise, options Options) (*Grader, error) {
	m, references, err := p.modeFor(exercise, options)
	if err != nil {
		return nil, err
	}
	exercise.Examples = slices.Clone(exercise.Examples) // the caller may go on to change them
	if options.LLM == "" && strings.TrimSpace(exercise.MarkingNotes) != "" {
		options.LLM = llmAlways
	}
	html := m.settings.ExerciseHTML
	g := &Grader{
		pipeline: p,
		mode:     m,
		options:  options,
		written:  exercise,
		notices:  markupNotice("question", exercise.Question, html),
	}
	for i, r := range references {
		if r.Match != exact.MatchExact { // its tags may be the answer
			g.notices = append(g.notices, markupNotice(fmt.Sprintf("references[%d].text", i), r.Text, html)...)
		}
	}
	if g.exercise, err = p.gatherer.Exercise(ctx, exercise.Question, references, exercise.Require,
		m.settings); err != nil {
		return nil, err
	}
	if len(exercise.Examples) > 0 {
		if g.lesson, err = g.learn(ctx); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// Assess judges an answer that follows the student's earlier turns, oldest first.
// Each status is for the whole dialogue, and a later turn overrides an earlier one.
func (g *Grader) Assess(ctx context.Context, answer string, history ...string) (*Assessment, error) {
	return g.AssessDialogue(ctx, answer, history, nil)
}

// AssessDialogue is Assess with the tutor's prompts, one after each turn of history. They give
// a short reply its meaning, and earn nothing themselves.
func (g *Grader) AssessDialogue(ctx context.Context, answer string, history, prompts []string) (*Assessment, error) {
	d := evidence.Dialogue{History: history, Prompts: prompts, Answer: answer}
	if err := g.pipeline.checkTurns(d); err != nil {
		return nil, err
	}
	read, err := g.exercise.Read(ctx, d)
	if err != nil {
		return nil, err
	}
	lap := g.pipeline.gatherer.Stopwatch()
	wrapped := g.notices
	if slices.ContainsFunc(
		g.exercise.References,
		func(r evidence.Reference) bool { return r.Match != exact.MatchExact },
	) {
		wrapped = slices.Concat(wrapped, markupNotice("answer", answer, g.mode.settings.HTML))
	}
	read.Wrapped, read.Notes = len(wrapped) > 0, strings.TrimSpace(g.written.MarkingNotes) != ""
	if read.Marks, err = g.marks(ctx, read, d); err != nil {
		return nil, err
	}
	judged, err := g.mode.large.Assess(ctx, g.mode.answers, read)
	if err != nil {
		return nil, err
	}
	// Our own result is made in full first. It needs the worker, which a wait for the language model gives up.
	r := report{Grader: g, answer: read, latest: len(history), wrapped: wrapped}
	result, err := r.assessment(ctx, judged)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	lap(map[bool]string{false: "assess", true: "large_encoder"}[result.Model.LargeEncoder != ""])
	if g.pipeline.llm == nil || g.options.LLM == llmNever || judged.DecidedBy == judge.ByTeacher ||
		read.Whole.Attempt == evidence.NoAttempt {
		return result, nil
	}
	if g.consult(ctx, read, prompts, g.pipeline.wantsLLM(g.options.LLM, judged.Uncertain())); read.LLM == nil &&
		!read.LLMFailed {
		return result, nil
	}
	return r.assessment(context.WithoutCancel(ctx), g.mode.answers.Assess(read))
}
