package pipeline

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/worker"
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/llm"
)

// The values that a zero LLMConfig stands for.
const (
	DefaultLLMTimeout     = 8 * time.Second
	DefaultLLMConcurrency = 4
	DefaultLLMContext     = 4096
)

// LLMConfig names a language model behind an OpenAI-style API.
type LLMConfig struct {
	// URL is the API's base, such as http://localhost:11434/v1.
	URL, Model string
	// Key, if set, is sent as a bearer token.
	Key string `json:"-"`
	// Timeout bounds one call, and Concurrency how many run at once. Fewer do if the model is slow.
	Timeout     time.Duration
	Concurrency int
	// Context is how many tokens the model's server holds.
	Context int
	// Patient makes a question wait while the model is left alone, where it would otherwise go without an opinion.
	Patient bool
	// OnCall, if set, is told of each question for the model. It is called from many goroutines.
	OnCall func(LLMCall) `json:"-"`
}

// LLMCall is what became of a question for the language model.
type LLMCall struct {
	// Outcome is ok, error, timeout, malformed, cancelled or too_long. It is cached, paused or busy if the model was not called.
	Outcome                        string
	Elapsed                        time.Duration
	PromptTokens, CompletionTokens int
	// Err, if set, is fit for a log: it quotes no text and no key.
	Err error
}

// LLMUse says when the language model is asked.
type LLMUse string

// The values of Options.LLM.
const (
	LLMDoubts LLMUse = "doubts"
	LLMAlways LLMUse = "always"
	LLMNever  LLMUse = "never"
)

func (c LLMConfig) client(cacheBytes int) (*llm.Client, error) {
	if c.URL == "" && c.Model != "" {
		return nil, errors.New("the language model needs a URL: add --llm")
	} else if c.URL == "" {
		return nil, nil
	}
	config := llm.Config{
		URL: c.URL, Model: c.Model, Key: c.Key, CacheBytes: cacheBytes,
		Timeout: cmp.Or(c.Timeout, DefaultLLMTimeout), Concurrency: cmp.Or(c.Concurrency, DefaultLLMConcurrency),
		Context: cmp.Or(c.Context, DefaultLLMContext), Patient: c.Patient,
	}
	if c.OnCall != nil {
		config.Observe = func(call llm.Call) { c.OnCall(LLMCall(call)) }
	}
	return llm.New(config)
}

// KeepLLMWarm has the language model's server load it, and load it again after an idle spell, until a context ends. It
// sends no user's text. Call it on a goroutine of its own. It returns at once if there is no model.
func (p *Pipeline) KeepLLMWarm(ctx context.Context) {
	if p.llm != nil {
		p.llm.KeepWarm(ctx)
	}
}

func (p *Pipeline) wantsLLM(when LLMUse, uncertain bool) bool {
	return p.llm != nil && (when == LLMAlways || when != LLMNever && uncertain)
}

// await gives up the server's worker, since a wait on the network needs none. The context that it returns ends early
// enough to answer without the model.
func await(ctx context.Context) (context.Context, context.CancelFunc) {
	worker.Leave(ctx)
	return worker.Early(ctx)
}

// consultOnPair adds the model's opinion to the evidence, or else that it gave none.
func (p *Pipeline) consultOnPair(ctx context.Context, pair *evidence.Pair) {
	ctx, cancel := await(ctx)
	defer cancel()
	paraphrase, err := p.llm.Compare(ctx, strings.TrimSpace(pair.A.Source.String()), strings.TrimSpace(pair.B.Source.String()))
	if pair.LLMFailed = err != nil; err == nil {
		pair.LLM = &paraphrase
	}
}

// Recall is Assess for a program that saves the language model's replies, so as to pay for each once. It never asks
// the model. It uses an earlier Assessment.Opinion on the same answer and references if it is given one, whether or
// not one is needed now, so that a mark does not change back by chance. Wanted says that Assess would have asked.
func (g *Grader) Recall(ctx context.Context, answer, opinion string) (result *Assessment, wanted bool, err error) {
	a, err := g.begin(ctx, g.dialogue(answer, nil, nil))
	if err != nil {
		return nil, false, err
	}
	findings, _ := llm.ParseFindings(opinion, each(g.written.References, func(r Reference) string { return r.ID }))
	if findings == nil || !a.takesOpinion() {
		return a.result(), a.wantsOpinion(), nil
	}
	a.takeOpinion(ctx, findings)
	return a.result(), false, nil
}

// takesOpinion is false if there is no model, or nothing for one to judge.
func (a *assessing) takesOpinion() bool {
	return len(a.written.References) > 0 && a.pipeline.wantsLLM(a.options.LLM, true) && a.advice.Mark == nil && a.reading.Attempt != evidence.NoAttempt
}

func (a *assessing) wantsOpinion() bool {
	return a.takesOpinion() && a.pipeline.wantsLLM(a.options.LLM, a.judged.Uncertain())
}

// consult asks the language model, and marks the answer again with its opinion or with the lack of one.
func (a *assessing) consult(ctx context.Context) {
	early, cancel := await(ctx)
	defer cancel()
	findings, err := a.pipeline.llm.Assess(early, a.question())
	if err != nil {
		a.advice.LLMFailed = true
		a.mark()
		return
	}
	a.takeOpinion(ctx, findings)
}

func (a *assessing) takeOpinion(ctx context.Context, findings []llm.Finding) {
	a.opinion, a.quotes = llm.FormatFindings(findings), make([][]Evidence, len(findings))
	for i, f := range findings {
		status := judge.Status(f.Status)
		turn, place := a.dialogue.FindQuote(f.Quote)
		if place != nil && status != judge.Absent {
			a.quotes[i] = []Evidence{newEvidence(*place, turn, len(a.dialogue.History))}
		}
		opinion := judge.SecondOpinion{Status: status}
		if place != nil {
			opinion.Quote = a.readQuote(ctx, place.Text, status, i)
		}
		a.advice.LLM = append(a.advice.LLM, opinion)
	}
	a.mark()
}

// readQuote returns what our readers find for a reference in the words that the model quoted, or nil if time runs out.
// A reply in a dialogue has no meaning by itself, so there the whole stands for it.
func (a *assessing) readQuote(ctx context.Context, quote string, status judge.Status, reference int) *judge.Finding {
	own := &a.reading.Findings[reference]
	if len(a.dialogue.History) > 0 || status == own.Status || status != judge.Stated && status != judge.PartlyStated {
		return own
	}
	alone, err := a.read(ctx, evidence.Dialogue{Answer: quote, Format: a.dialogue.Format}, false)
	if err != nil {
		return nil
	}
	return &alone.Findings[reference]
}

// question returns what the language model is told, all in plain text.
func (a *assessing) question() llm.Question {
	teachers := func(text string) string { return plainText(text, a.written.Format) }
	students := func(text string) string { return plainText(text, a.dialogue.Format) }
	q := llm.Question{
		Question: teachers(a.written.Question), MarkingNotes: teachers(a.written.MarkingNotes), Examples: []Example{},
		History: each(a.dialogue.History, students), Prompts: each(a.dialogue.Prompts, students),
		Answer: students(a.dialogue.Answer),
	}
	for _, r := range a.written.References {
		q.References = append(q.References,
			Reference{
				ID: r.ID, Misconception: r.Misconception, Text: teachers(r.Text), Wordings: each(r.Wordings, teachers),
				Reject: each(r.Reject, teachers), Ignore: each(r.Ignore, teachers),
			})
	}
	for _, e := range a.nearestExamples() {
		q.Examples = append(q.Examples, Example{Answer: teachers(saidIn(e)), Label: e.Label, Stated: e.Stated})
	}
	return q
}

// nearestExamples returns the few that are most like the answer, with correct ones and others if there are both.
func (a *assessing) nearestExamples() (nearest []Example) {
	const ofEachKind = 4
	if a.advice.Examples == nil {
		return nil
	}
	likeness := a.advice.Examples.Likeness
	order := make([]int, len(likeness))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(likeness[j], likeness[i]) })
	taken := map[Verdict]int{}
	for _, i := range order {
		e := a.lesson.examples[i]
		kind := Incorrect
		if e.Label == Correct {
			kind = Correct
		}
		if taken[kind]++; taken[kind] <= ofEachKind {
			nearest = append(nearest, e)
		}
	}
	return nearest
}
