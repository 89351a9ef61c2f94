package pipeline

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Result says whether two texts are paraphrases, and why.
type Result struct {
	// Paraphrase is the service's own verdict, and Score its calibrated
	// probability. Swapping the texts changes neither.
	Paraphrase bool    `json:"paraphrase"`
	Score      float64 `json:"score"`
	// Uncertain tells a tutor to ask again instead of deciding.
	Uncertain bool     `json:"uncertain"`
	Coverage  Coverage `json:"coverage"`
	// Verbatim is the share of B that is runs of words copied from A.
	Verbatim  float64    `json:"verbatim"`
	Conflicts []Conflict `json:"conflicts"`
	Notices   []Notice   `json:"notices"`

	Dependency DependencyResult `json:"dependency"`
	PAS        PASResult        `json:"pas"`
	Model      Model            `json:"model"`

	// Explanation is nil unless it was asked for.
	Explanation Explanation `json:"explanation,omitzero"`
}

// Coverage is how much of each text's content the other states, from 0 to 1.
type Coverage struct {
	A float64 `json:"a"`
	B float64 `json:"b"`
}

// Span is a part of a text. Offsets count Unicode code points; End is exclusive.
type Span struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// Conflict is a place where two texts disagree. Kind is negation, opposite,
// swapped_roles, quantity or substitution; later versions may add others.
type Conflict struct {
	Kind string `json:"kind"`
	A    Span   `json:"a"`
	B    Span   `json:"b"`
}

// Notice is a remark on the text in a field. Code is empty, gibberish,
// not_english or spelling_corrected; later versions may add others.
type Notice struct {
	Code  string `json:"code"`
	Field string `json:"field"`
}

// DependencyResult is the verdict of Lintean and Rus's method: S > T·D.
type DependencyResult struct {
	Paraphrase bool `json:"paraphrase"`
	// Score is S/(S+D), and Threshold the cut on that scale, T/(1+T).
	Score         float64 `json:"score"`
	Threshold     float64 `json:"threshold"`
	Similarity    float64 `json:"similarity"`
	Dissimilarity float64 `json:"dissimilarity"`
}

// PASResult is the verdict of Chitra and Rajkumar's method.
type PASResult struct {
	Paraphrase bool `json:"paraphrase"`
	// Score is the output of the category's SVM, as a probability.
	Score float64 `json:"score"`
	// Category is one of the paper's eight, from I to VIII.
	Category string `json:"category"`
}

// Model identifies what gave a result. One input and one Version always give one result.
type Model struct {
	Profile string `json:"profile"`
	Version string `json:"version"`
}

// Score compares two texts. It fails only for an unknown profile, a text that is
// too long, or a context that has ended.
func (p *Pipeline) Score(ctx context.Context, textA, textB string, options Options) (*Result, error) {
	profile, err := p.profile(options.Profile)
	if err := cmp.Or(err, p.checkLength("text_a", textA), p.checkLength("text_b", textB)); err != nil {
		return nil, err
	}
	lap := p.stopwatch()
	a, errA := p.analyse(ctx, textA)
	b, errB := p.analyse(ctx, textB)
	if err := cmp.Or(errA, errB); err != nil {
		return nil, err
	}
	c := judge.NewComparison(ctx, a, b, options.Equivalents.table, profile.phrases)
	lap("analysis")
	dependency := profile.weighDependencies(c)
	lap("dependency")
	pas, pasProbability := profile.matchTuples(c)
	lap("pas")
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	c.Align()
	decision := profile.Combined.Decide(c, pasProbability)
	sideA, sideB := inCallersOrder(c, c.Alignment.A, c.Alignment.B)
	result := &Result{
		Paraphrase: decision.Yes, Score: tidy(decision.Score), Uncertain: decision.Uncertain,
		Coverage: Coverage{1, 1}, Verbatim: tidy(judge.Verbatim(a, b)),
		Conflicts:  conflicts(c.Alignment, decision.Conflicts, c.Swapped),
		Notices:    append(notices("text_a", judge.Notices(sideA)), notices("text_b", judge.Notices(sideB))...),
		Dependency: dependency, PAS: pas, Model: profile.model,
	}
	if !c.Identical {
		result.Coverage = Coverage{tidy(sideA.Coverage(nil)), tidy(sideB.Coverage(nil))}
	}
	lap("verdict")
	if options.Explain {
		result.Explanation, err = explain(c)
	}
	return result, err
}

func (p *loadedProfile) weighDependencies(c *judge.Comparison) DependencyResult {
	c.WeighDependencies(&p.Dependency)
	r := &c.Dependency
	return DependencyResult{
		Paraphrase: p.Dependency.Paraphrase(r), Score: tidy(r.Score()), Threshold: tidy(p.Dependency.Cut()),
		Similarity: tidy(r.Similarity), Dissimilarity: tidy(r.Dissimilarity),
	}
}

func (p *loadedProfile) matchTuples(c *judge.Comparison) (result PASResult, probability float64) {
	c.MatchTuples(&p.PAS)
	probability = p.PAS.Probability(&c.PAS)
	return PASResult{Paraphrase: probability >= 0.5, Score: tidy(probability), Category: string(c.PAS.Category)}, probability
}

// tidy keeps six decimals. It rounds down, so that no score crosses 0.5.
func tidy(x float64) float64 { return math.Floor(x*1e6+1e-7) / 1e6 }

// inCallersOrder undoes a comparison's canonical order.
func inCallersOrder[T any](c *judge.Comparison, first, second T) (a, b T) {
	if c.Swapped {
		return second, first
	}
	return first, second
}

func conflicts(x *align.Alignment, found []align.Conflict, swapped bool) []Conflict {
	all := make([]Conflict, len(found))
	for i, c := range found {
		all[i] = Conflict{string(c.Kind), Span(x.A.Span(c.A)), Span(x.B.Span(c.B))}
		if swapped {
			all[i].A, all[i].B = all[i].B, all[i].A
		}
	}
	slices.SortStableFunc(all, func(p, q Conflict) int { return p.A.Start - q.A.Start })
	return all
}

func spans(text *align.Text, ranges []syntax.Range) []Span {
	all := make([]Span, len(ranges))
	for i, r := range ranges {
		all[i] = Span(text.Span(r))
	}
	return all
}

func notices(field string, codes []judge.Notice) []Notice {
	all := make([]Notice, len(codes))
	for i, code := range codes {
		all[i] = Notice{string(code), field}
	}
	return all
}
