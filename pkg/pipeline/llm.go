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
	"github.com/paraphrased/paraphrased/internal/exercise"
	"github.com/paraphrased/paraphrased/internal/llm"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
)

// The values that a zero LLMConfig stands for.
const (
	DefaultLLMTimeout     = 8 * time.Second
	DefaultLLMConcurrency = 4
)

// LLMConfig names a language model behind an OpenAI-style API.
type LLMConfig struct {
	// URL is the API's base, such as http://localhost:11434/v1.
	URL, Model string
	// Key, if set, is sent as a bearer token.
	Key string `json:"-"`
	// Timeout bounds one call, and Concurrency how many run at once.
	Timeout     time.Duration
	Concurrency int
	// OnCall, if set, is told of each question for the model. It is called from many goroutines.
	OnCall func(LLMCall) `json:"-"`
}

// LLMCall is what became of a question for the language model.
type LLMCall struct {
	// Outcome is ok, error, timeout, malformed or cancelled. It is cached, paused or busy if the model was not called.
	Outcome                        string
	Elapsed                        time.Duration
	PromptTokens, CompletionTokens int
	// Err, if set, is fit for a log: it quotes no text and no key.
	Err error
}

// The values of Options.LLM.
const (
	llmDoubts = "doubts"
	llmAlways = "always"
	llmNever  = "never"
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
	}
	if c.OnCall != nil {
		config.Observe = func(call llm.Call) { c.OnCall(LLMCall(call)) }
	}
	return llm.New(config)
}

func (p *Pipeline) wantsLLM(when string, uncertain bool) bool {
	return p.llm != nil && (when == llmAlways || when != llmNever && uncertain)
}

// await gives up the worker, and returns a context that leaves time to answer without the model.
func await(ctx context.Context) (context.Context, context.CancelFunc) {
	worker.Leave(ctx)
	return worker.Early(ctx)
}

// consultOnPair adds the model's opinion to the evidence, or else that it gave none.
func (p *Pipeline) consultOnPair(ctx context.Context, pair *evidence.Pair) {
	ctx, cancel := await(ctx)
	defer cancel()
	paraphrase, err := p.llm.Compare(
		ctx,
		strings.TrimSpace(pair.A.Source.String()),
		strings.TrimSpace(pair.B.Source.String()),
	)
	if pair.LLMFailed = err != nil; err == nil {
		pair.LLM = &paraphrase
	}
}

// consult is consultOnPair for an answer. An opinion that is remembered is used whether or not one is wanted now,
// so that a mark does not change back by chance.
func (g *Grader) consult(ctx context.Context, answer *evidence.Answer, prompts []string, wanted bool) {
	memory := llm.MemoryOf(ctx)
	findings, err := llm.ParseFindings(
		memory.Reply,
		each(g.exercise.References, func(r evidence.Reference) string { return r.ID }),
	)
	if memory.Wanted = wanted && err != nil; err != nil && (!wanted || memory.DryRun) {
		return
	}
	if err != nil {
		ctx, cancel := await(ctx)
		defer cancel()
		if findings, err = g.pipeline.llm.Assess(ctx, g.question(answer, prompts)); err != nil {
			answer.LLMFailed = true
			return
		}
		memory.Reply = llm.FormatFindings(findings)
	}
	for _, f := range findings {
		answer.LLM = append(answer.LLM, evidence.SecondOpinion{Status: f.Status, Quote: answer.FindQuote(f.Quote)})
	}
}

func (g *Grader) question(answer *evidence.Answer, prompts []string) llm.Question {
	plain := func(html bool) func(string) string {
		return func(text string) string { return strings.TrimSpace(markup.Read(text, html).String()) }
	}
	teachers, turns := plain(g.mode.settings.ExerciseHTML), answer.PlainTurns()
	q := llm.Question{
		Question: teachers(g.written.Question), MarkingNotes: teachers(g.written.MarkingNotes),
		Examples: []llm.Example{},
		History:  turns[:len(turns)-1], Prompts: each(prompts, plain(g.mode.settings.HTML)), Answer: turns[len(turns)-1],
	}
	for _, r := range g.exercise.References {
		kind := map[bool]string{false: exercise.Expectation, true: exercise.Misconception}[r.Misconception]
		q.References = append(
			q.References,
			llm.Reference{ID: r.ID, Kind: kind, Text: teachers(r.Text), Wordings: each(r.Wordings, teachers)},
		)
	}
	for _, e := range g.nearestExamples(answer) {
		q.Examples = append(q.Examples, llm.Example{Answer: teachers(e.Answer), Label: string(e.Label)})
	}
	return q
}

// nearestExamples returns the few that are most like an answer, with a correct one and another if there are such.
func (g *Grader) nearestExamples(answer *evidence.Answer) (nearest []Example) {
	const ofEachKind = 4
	if answer.Marks == nil {
		return nil
	}
	likeness, order := answer.Marks.Likeness, make([]int, len(answer.Marks.Likeness))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(likeness[j], likeness[i]) })
	taken := map[bool]int{}
	for _, i := range order {
		e := g.written.Examples[g.lesson.places[i]]
		if taken[e.Label == Correct]++; taken[e.Label == Correct] <= ofEachKind {
			nearest = append(nearest, e)
		}
	}
	return nearest
}
