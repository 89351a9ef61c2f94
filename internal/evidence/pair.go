package evidence

import (
	"cmp"
	"context"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/depweight"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
	"github.com/paraphrased/paraphrased/internal/evidence/pas"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Pair is two texts in canonical order, with what each source makes of them.
type Pair struct {
	A, B *align.Text
	// Swapped is set if A is the caller's second text.
	Swapped bool

	Dependency depweight.Result
	PAS        pas.Result
	// PASProbability is that method's, for a group of a passage.
	PASProbability float64
	Alignment      *align.Alignment
	Ruling         exact.Ruling
	// Identical is set if the texts differ only in case, spacing and full stops.
	Identical bool
	// Hard has the conflicts of amounts, symbols and names.
	Hard []align.Conflict
	// The encoders' opinions, and the language model's, are nil unless they were asked.
	Encoder, Large *encoder.Opinion
	LLM            *bool
	// Passage is nil unless a text has several sentences, or the pair is a restatement. The verdict then goes by it.
	Passage *Passage
	Circumstances
	// LLMFailed is set if the language model was wanted, and gave no usable reply.
	LLMFailed bool

	words *analysis.Pair
	// The published methods read phrases. Our own alignment also reads formulas of equal value.
	phrases, values []equivalents.Match
}

// pairSource is a source of evidence, under the name of its stage.
type pairSource struct {
	stage  string
	gather func(*Pair, *Settings)
}

// wordSources are those that go by words alone. The two published methods come first.
var wordSources = []pairSource{
	{"dependency", func(p *Pair, s *Settings) { p.WeighDependencies(s.Dependency) }},
	{"pas", func(p *Pair, s *Settings) { p.MatchTuples(s.PAS) }},
	{"alignment", (*Pair).align},
}

// Pair gathers the evidence on two texts.
func (g *Gatherer) Pair(ctx context.Context, textA, textB string, s Settings) (*Pair, error) {
	lap := g.Stopwatch()
	plainA, countedA := markup.Read(textA, s.HTML).Unlisted()
	plainB, countedB := markup.Read(textB, s.HTML).Unlisted()
	a, errA := g.analyse(ctx, plainA, true)
	b, errB := g.analyse(ctx, plainB, true)
	if err := cmp.Or(errA, errB); err != nil {
		return nil, err
	}
	lap("analysis")
	p, err := gatherPair(ctx, a, b, &s, wordSources, lap)
	if err != nil {
		return nil, err
	}
	sentences := [2][]syntax.Range{wholeSentences(g.Analyzer.WordNet, p.A), wholeSentences(g.Analyzer.WordNet, p.B)}
	if s.Restatement || max(len(sentences[0]), len(sentences[1])) > 1 {
		if p.Passage, err = g.alignSentences(ctx, p, sentences, &s); err != nil {
			return nil, err
		}
		if p.Passage.counted = countedA && countedB; s.AnswerEncoder != nil {
			p.Encoder = p.Passage.Opinion()
		}
		lap("sentences")
	}
	if s.PairEncoder != nil && (p.IsReadWhole() || s.Fitting) {
		p.Encoder, err = p.ReadBy(ctx, s.PairEncoder)
		lap("encoder")
	}
	return p, err
}

// IsReadWhole reports whether the readers of pairs judge it.
func (p *Pair) IsReadWhole() bool { return p.Passage == nil || p.Passage.IsOneSentence() }

// HasSeveralSentences reports whether either text has.
func (p *Pair) HasSeveralSentences() bool {
	return p.Passage != nil && max(len(p.Passage.Sides[0]), len(p.Passage.Sides[1])) > 1
}

func gatherPair(ctx context.Context, a, b *align.Text, s *Settings, sources []pairSource, lap func(string)) (*Pair, error) {
	p := &Pair{A: a, B: b, Swapped: analysis.Compare(a.Text, b.Text) > 0}
	if p.Swapped {
		p.A, p.B = b, a
	}
	p.words = analysis.NewPair(ctx, p.A.Text, p.B.Text, wordsim.Lin)
	p.phrases = equivalents.Find(p.A.Text, p.B.Text, s.Phrases...)
	for _, source := range sources {
		if source.gather(p, s); ctx.Err() != nil {
			return nil, ctx.Err()
		}
		lap(source.stage)
	}
	return p, nil
}

// WeighDependencies runs Lintean and Rus's method, again if it has run.
func (p *Pair) WeighDependencies(params *depweight.Params) { p.Dependency = params.Compare(p.words) }

// MatchTuples runs Chitra and Rajkumar's method, up to its classifier.
func (p *Pair) MatchTuples(params *pas.Params) { p.PAS = params.Compare(p.words, p.phrases) }

func (p *Pair) align(*Settings) {
	inA, inB := exact.Formulas(p.A), exact.Formulas(p.B)
	p.values = exact.WithEqualValues(p.phrases, inA, inB)
	p.Alignment = align.Align(p.A, p.B, p.values, nil)
	c := exact.Case{Alignment: p.Alignment, InA: inA, InB: inB}
	p.Ruling, p.Hard = exact.Pair(c), exact.HardConflicts(c)
	p.Identical = p.Ruling.Outcome == exact.Stated && exact.Identical(p.A, p.B)
}

// ReadBy returns an encoder's opinion.
func (p *Pair) ReadBy(ctx context.Context, e encoder.Reader) (*encoder.Opinion, error) {
	opinion, err := e.Compare(ctx, sentences(p.A, nil), sentences(p.B, respellings(p.Alignment, p.values)))
	if err != nil {
		return nil, err
	}
	return &opinion, nil
}

// Overlap is the share of its words that each text has in the other, whichever is less.
func (p *Pair) Overlap() float64 {
	ofA, ofB := sharedGrams(lemmas(p.A), lemmas(p.B), 1)
	return min(ofA, ofB)
}

// SuitsOnlyWords reports whether a pair is of a kind that the encoder misreads: one with
// a text that is no English, or that only turns around a relation which holds both ways.
func (p *Pair) SuitsOnlyWords() bool {
	x := p.Alignment
	turned := x.Counts["order_swap_symmetric"] > 0 && x.Counts["blocks"] <= 3 && len(x.Conflicts) == 0 &&
		min(x.A.Coverage(nil), x.B.Coverage(nil)) == 1
	return turned ||
		slices.ContainsFunc(slices.Concat(Notices(x.A), Notices(x.B)),
			func(n Notice) bool { return n == Gibberish || n == NotEnglish })
}
