package pipeline

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Result says whether two texts are paraphrases, and why.
type Result struct {
	// Paraphrase is the service's own verdict, and Score its calibrated
	// probability. Swapping the texts changes neither.
	Paraphrase bool    `json:"paraphrase"`
	Score      float64 `json:"score"`
	// Uncertain tells a tutor to ask again instead of deciding. It is set when one of Reasons is a doubt.
	Uncertain bool     `json:"uncertain"`
	Reasons   []Reason `json:"reasons,omitempty"`
	Coverage  Coverage `json:"coverage"`
	// Verbatim is the share of B that is runs of words copied from A.
	Verbatim  float64    `json:"verbatim"`
	Conflicts []Conflict `json:"conflicts"`
	Notices   []Notice   `json:"notices"`
	// Sentences is set if either text has several. It is in the order of the first text, and then has what was added.
	Sentences []Sentences `json:"sentences,omitempty"`

	Dependency DependencyResult `json:"dependency"`
	PAS        PASResult        `json:"pas"`
	// Encoder is nil if it did not run.
	Encoder *EncoderResult `json:"encoder,omitempty"`
	// LargeEncoder is nil likewise.
	LargeEncoder *EncoderResult `json:"large_encoder,omitempty"`
	Model        Model          `json:"model"`
	// DecidedBy is "llm" if the language model gave the verdict.
	DecidedBy string `json:"decided_by,omitempty"`

	// These are set only for PairOptions.Restatement. Restatement is the first that applies of unrelated, changed,
	// incomplete, copied and own_words. LeftOut has the parts of the passage that the attempt lacks, and Copied
	// the parts of the attempt that are the passage's wording.
	Restatement string `json:"restatement,omitempty"`
	LeftOut     []Span `json:"left_out,omitzero"`
	Copied      []Span `json:"copied,omitzero"`

	Corrections []Correction `json:"corrections,omitempty"`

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
// not_english, spelling_corrected or markup; later versions may add others.
type Notice struct {
	Code  string `json:"code"`
	Field string `json:"field"`
}

// Correction is a misspelt word in a field, and what it was taken for.
type Correction struct {
	Field string `json:"field"`
	Typed string `json:"typed"`
	As    string `json:"as"`
}

// EncoderResult is the encoder's own opinion, before the verdict weighs it with the rest.
type EncoderResult struct {
	Paraphrase bool    `json:"paraphrase"`
	Score      float64 `json:"score"`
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

// Model identifies what gave a result. One input and one Version give one result, on one kind of
// processor, but for a language model and for a reader that there was no time to ask.
type Model struct {
	Profile string `json:"profile"`
	Version string `json:"version"`
	// Encoder is its name, unless the result goes by words alone. A rule may have left it nothing to read.
	Encoder string `json:"encoder,omitempty"`
	// LargeEncoder and LLM are their names, if they gave an opinion.
	LargeEncoder string `json:"large_encoder,omitempty"`
	LLM          string `json:"llm,omitempty"`
	// Exercise is the digest of a named exercise's file.
	Exercise string `json:"exercise,omitempty"`
}

// Score compares two texts. It fails only for options that cannot be met, a text
// that is too long, or a context that has ended.
func (p *Pipeline) Score(ctx context.Context, textA, textB string, options Options) (*Result, error) {
	m, err := p.mode(options)
	if err := cmp.Or(err, p.checkLength("text_a", textA), p.checkLength("text_b", textB)); err != nil {
		return nil, err
	}
	pair, err := p.gatherer.Pair(ctx, textA, textB, m.settings)
	if err != nil {
		return nil, err
	}
	lap := p.gatherer.Stopwatch()
	wrapped := slices.Concat(markupNotice("text_a", textA, m.settings.HTML), markupNotice("text_b", textB, m.settings.HTML))
	pair.Wrapped = len(wrapped) > 0
	probability := m.settings.PAS.Probability(&pair.PAS)
	decision, err := m.large.Decide(ctx, m.pairs, pair, probability)
	if err != nil {
		return nil, err
	}
	if pair.Large != nil {
		lap("large_encoder")
	} else {
		lap("verdict")
	}
	if p.wantsLLM(options.LLM, decision.Uncertain()) && !pair.PAS.Empty {
		p.consultOnPair(ctx, pair)
		decision = m.pairs.Decide(pair, probability)
	}
	sentences := passageOf(pair, decision)
	result := m.pairResult(pair, decision, sentences, probability)
	if result.Notices = append(result.Notices, wrapped...); pair.LLM != nil {
		result.Model.LLM = p.llm.Model()
	}
	if decision.ByLLM {
		result.DecidedBy = judge.ByLLM
	}
	if options.Pair.Restatement {
		result.Restatement = string(m.pairs.Restate(pair, &decision, sentences.a))
		result.LeftOut, result.Copied = sentences.leftOut(), sentences.copiedWords()
	}
	result.Uncertain, result.Reasons = decision.Uncertain(), pairReasons(pair, decision, sentences)
	if options.Explain {
		result.Explanation, err = explain(pair, decision, sentences)
	}
	return result, err
}

func (m *mode) pairResult(pair *evidence.Pair, d judge.Decision, p passage, pasProbability float64) *Result {
	a, b := inCallersOrder(pair, pair.Alignment.A, pair.Alignment.B)
	result := &Result{
		Paraphrase: d.Yes, Score: tidy(d.Score),
		Coverage: Coverage{coverage(a, d), coverage(b, d)}, Verbatim: tidy(evidence.Verbatim(a.Text, b.Text)),
		Conflicts:   conflicts(pair.Alignment, d.Conflicts, pair.Swapped),
		Notices:     append(notices("text_a", evidence.Notices(a)), notices("text_b", evidence.Notices(b))...),
		Corrections: addCorrections(addCorrections(nil, "text_a", a, b), "text_b", b, a),
		Dependency:  m.dependencyResult(pair), PAS: newPASResult(pair, pasProbability),
		Encoder: encoderResult(pair.Encoder), LargeEncoder: encoderResult(pair.Large), Model: m.ran(pair.Large != nil),
	}
	if d.Parts != nil {
		if result.Coverage, result.Conflicts = (Coverage{p.coverage(p.a), p.coverage(p.b)}), p.conflicts(); pair.HasSeveralSentences() {
			result.Sentences = p.sentences()
		}
	}
	return result
}

func pairReasons(pair *evidence.Pair, d judge.Decision, p passage) (reasons []Reason) {
	for _, r := range d.Reasons {
		if r.Part != nil {
			reasons = append(reasons, p.reasons(r)...)
			continue
		}
		reason := newReason(r)
		if r.Conflict != nil && slices.Contains(d.Conflicts, *r.Conflict) {
			reason.Detail = pairDetail(conflicts(pair.Alignment, []align.Conflict{*r.Conflict}, pair.Swapped)[0])
		}
		reasons = append(reasons, reason)
	}
	return reasons
}

// coverage returns the share of one text that the other states. Words that have no match count too, as far as the
// verdict is sure that they are only reworded.
func coverage(s *align.Side, d judge.Decision) float64 {
	covered := s.Coverage(nil)
	if d.InOtherWords {
		covered += (1 - covered) * d.Score
	}
	return tidy(covered)
}

func (m *mode) dependencyResult(pair *evidence.Pair) DependencyResult {
	p, r := m.settings.Dependency, &pair.Dependency
	return DependencyResult{
		Paraphrase: p.Paraphrase(r), Score: tidy(r.Score()), Threshold: tidy(p.Cut()),
		Similarity: tidy(r.Similarity), Dissimilarity: tidy(r.Dissimilarity),
	}
}

func newPASResult(pair *evidence.Pair, probability float64) PASResult {
	return PASResult{Paraphrase: probability >= 0.5, Score: tidy(probability), Category: string(pair.PAS.Category)}
}

func encoderResult(o *encoder.Opinion) *EncoderResult {
	if o == nil {
		return nil
	}
	return &EncoderResult{o.Stated >= 0.5, tidy(o.Stated)}
}

func markupNotice(field, text string, html bool) []Notice {
	if html || !markup.Wrapped(text) {
		return nil
	}
	return []Notice{{string(evidence.Markup), field}}
}

func addCorrections(found []Correction, field string, s, other *align.Side) []Correction {
	for i, m := range s.Matches {
		if m.Relation == align.Spelling && m.Partner >= 0 && s.Terms[i].IsUnknown() {
			c := Correction{field, s.Plain(s.Terms[i].Range), other.Plain(other.Terms[m.Partner].Range)}
			if !slices.ContainsFunc(found, func(old Correction) bool { return old.Field == field && old.Typed == c.Typed }) {
				found = append(found, c)
			}
		}
	}
	return found
}

// tidy returns a score with six decimals. It rounds down, so that no score crosses 0.5.
func tidy(x float64) float64 { return math.Floor(x*1e6+1e-7) / 1e6 }

// inCallersOrder returns two things about a pair in the order in which the caller gave its texts. The evidence always
// has the shorter text first, so that swapping the two changes nothing.
func inCallersOrder[T any](c *evidence.Pair, first, second T) (a, b T) {
	if c.Swapped {
		return second, first
	}
	return first, second
}

func conflicts(x *align.Alignment, found []align.Conflict, swapped bool) []Conflict {
	all := make([]Conflict, len(found))
	for i, c := range found {
		all[i] = Conflict{string(c.Kind), Span(x.A.Span(x.A.Phrase(c.A))), Span(x.B.Span(x.B.Phrase(c.B)))}
		if swapped {
			all[i].A, all[i].B = all[i].B, all[i].A
		}
	}
	slices.SortStableFunc(all, func(p, q Conflict) int { return p.A.Start - q.A.Start })
	return slices.Compact(all)
}

func spans(text *align.Text, ranges []syntax.Range) []Span {
	all := make([]Span, len(ranges))
	for i, r := range ranges {
		all[i] = Span(text.Span(r))
	}
	return all
}

func notices(field string, codes []evidence.Notice) []Notice {
	all := make([]Notice, len(codes))
	for i, code := range codes {
		all[i] = Notice{string(code), field}
	}
	return all
}
