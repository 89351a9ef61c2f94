package pipeline

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/base/cache"
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// Assess judges a student's answer. It asks whether the answer states each reference, so an answer that says more
// can still be correct. For a dialogue, or for many answers, use Prepare.
func (p *Pipeline) Assess(ctx context.Context, e Exercise, answer string, options Options) (*Assessment, error) {
	g, err := p.Prepare(ctx, e, options)
	if err != nil {
		return nil, err
	}
	return g.Assess(ctx, answer)
}

// Grader assesses answers to one exercise. It is safe for concurrent use.
//
// Reading an answer is the costly part, and the pipeline's cache keeps each reading whatever the exercise's examples
// are. So after a new mark, a new Grader for the same exercise reads nothing again.
type Grader struct {
	pipeline *Pipeline
	mode     mode
	options  Options
	accepted *Accepted
	// written is the accepted exercise.
	written  Exercise
	analysed *evidence.Exercise
	// key is a digest of all that a reading depends on, but for the answer.
	key digest
	// cache holds the readings.
	cache *cache.Cache
	// lesson is nil if there are no examples, or if nothing has been learned from them yet.
	lesson *lesson
	// basis is that of each result's Standing.
	basis string
}

// Prepare analyses an exercise and learns from its examples, once for any number of answers.
// Its error is ErrInvalid or ErrTooLong if the exercise cannot be used.
func (p *Pipeline) Prepare(ctx context.Context, e Exercise, options Options) (*Grader, error) {
	a, err := p.Accept(e)
	if err != nil {
		return nil, err
	}
	return p.PrepareAccepted(ctx, a, options)
}

// PrepareAccepted is Prepare for an exercise that has been checked already.
func (p *Pipeline) PrepareAccepted(ctx context.Context, a *Accepted, options Options) (*Grader, error) {
	g, err := p.newGrader(a, options)
	if err != nil {
		return nil, err
	}
	if g.analysed, err = p.gatherer.Exercise(ctx, g.written, g.mode.settings); err != nil {
		return nil, err
	}
	if g.lesson, err = g.learn(ctx); err != nil {
		return nil, err
	}
	g.basis = g.newBasis()
	return g, nil
}

// newGrader checks some options, and does all of Prepare that reads no text.
func (p *Pipeline) newGrader(a *Accepted, options Options) (*Grader, error) {
	m, err := p.mode(options)
	if err != nil {
		return nil, err
	}
	if options.Pair.Restatement || options.Pair.Equivalents.table != nil {
		return nil, invalid("Options.Pair is only for Score; an exercise has its own Equivalents")
	}
	if strings.TrimSpace(a.written.MarkingNotes) != "" {
		options.LLM = cmp.Or(options.LLM, LLMAlways)
	}
	m.model.Exercise = a.written.Digest
	g := &Grader{pipeline: p, mode: m, options: options, accepted: a, written: a.written, cache: p.gatherer.Cache}
	if g.key = digestOf(m.model.Version, options.Explain, string(a.key[:])); options.Reviewing {
		g.cache = p.reviewed
	}
	return g, nil
}

func plainText(text string, format exercise.Format) string {
	return markup.Plain(text, format == exercise.HTML)
}

// Assess judges an answer that follows the student's earlier turns, oldest first.
// Each status is for the whole dialogue, and a later turn overrides an earlier one.
func (g *Grader) Assess(ctx context.Context, answer string, history ...string) (*Assessment, error) {
	return g.AssessDialogue(ctx, answer, history, nil)
}

// AssessDialogue is Assess with the tutor's prompts, one after each turn of history. They give a short reply its
// meaning, and earn nothing themselves.
func (g *Grader) AssessDialogue(ctx context.Context, answer string, history, prompts []string) (*Assessment, error) {
	a, err := g.begin(ctx, g.dialogue(answer, history, prompts))
	if err != nil {
		return nil, err
	}
	if a.wantsOpinion() {
		a.consult(ctx)
	}
	return a.result(), nil
}

func (g *Grader) dialogue(answer string, history, prompts []string) evidence.Dialogue {
	return evidence.Dialogue{History: history, Prompts: prompts, Answer: answer, Format: g.options.Format}
}

// assessing is the work on one answer, from its reading to its result.
type assessing struct {
	*Grader
	dialogue evidence.Dialogue
	reading  *reading
	advice   judge.Advice
	judged   judge.Assessment
	// opinion is the language model's reply, and quotes has the words that it quoted for each reference.
	opinion string
	quotes  [][]Evidence
}

// begin reads an answer, and marks it with all that the teacher's examples say.
func (g *Grader) begin(ctx context.Context, d evidence.Dialogue) (a *assessing, err error) {
	if err := g.pipeline.checkTurns(d); err != nil {
		return nil, err
	}
	a = &assessing{Grader: g, dialogue: d}
	if a.reading, err = g.read(ctx, d, g.mode.large.Reader != nil); err != nil {
		return nil, err
	}
	if a.advice, err = g.advise(ctx, d, a.reading); err != nil {
		return nil, err
	}
	a.mark()
	return a, ctx.Err()
}

func (a *assessing) mark() { a.judged = a.mode.answers.Mark(&a.written, a.reading.Reading, a.advice) }

// result puts the judgement in the form that users see. It changes no verdict and no points.
func (a *assessing) result() *Assessment {
	read, judged := a.reading, a.judged
	result := &Assessment{
		Verdict: judged.Verdict, Score: tidy(judged.Score), Confidence: tidy(judged.Confidence), Uncertain: judged.Uncertain(),
		Points: judged.Points, MaxPoints: a.written.Worth(), DecidedBy: judged.DecidedBy, Feedback: judged.Feedback,
		Notices: slices.Clone(read.notices), Extra: slices.Clone(read.extra), Corrections: slices.Clone(read.corrections),
		Model: a.mode.ran(read.byLarge), Opinion: a.opinion, References: []ReferenceResult{},
	}
	result.Standing = Standing{
		result.Verdict, result.Points, result.Confidence, result.Uncertain, judged.DecidedBy == judge.ByTeacher, a.basis,
	}
	if a.opinion != "" {
		result.Model.LLM = a.pipeline.llm.Model()
	}
	if judged.Best != judge.NoReference {
		result.BestReference = new(a.written.References[judged.Best].ID)
	}
	for i, finding := range judged.Findings {
		reference := read.references[i].as(finding)
		if judged.DecidedBy == judge.ByLLM && a.advice.LLM[i].Status == finding.Status && a.quotes[i] != nil {
			reference.Evidence = a.quotes[i]
		}
		result.References = append(result.References, reference)
	}
	if a.options.HideReferences {
		result.hideReferences()
	}
	for _, reason := range judged.Reasons {
		shown := newReason(reason)
		if i := reason.Reference; i != judge.NoReference {
			shown.Reference = result.References[i].ID
			// A reason quotes a conflict only if the result marks that very one.
			if c := reason.Conflict; c != nil && slices.Contains(result.References[i].Conflicts, read.references[i].conflicts[*c]) {
				shown.Detail = answerDetail(read.references[i].conflicts[*c])
			}
		}
		result.Reasons = append(result.Reasons, shown)
	}
	return result
}
