// Package evidence gathers what the judges read. Each text is analysed once, and
// each source of evidence, in a package below this one, reads that analysis.
// Serving and fitting both come through here.
package evidence

import (
	"context"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/cache"
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/depweight"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/evidence/pas"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
)

// Revision goes into each model version. Change it in a release whose rules or
// features give other results from the same profile.
const Revision = "5"

// Gatherer is safe for concurrent use.
type Gatherer struct {
	Analyzer *analysis.Analyzer
	// Cache, if set, keeps the analyses of teachers' texts.
	Cache *cache.Cache
	// OnStage, if set, is told how long each stage took.
	OnStage func(stage string, elapsed time.Duration)
}

// Settings say what to gather, and how.
type Settings struct {
	Dependency *depweight.Params
	PAS        *pas.Params
	Phrases    []equivalents.Table
	// The encoders are nil to go by words alone.
	PairEncoder, AnswerEncoder encoder.Reader
	// HTML is the format of a pair. An exercise and a dialogue each have their own.
	HTML bool
	// Restatement aligns the sentences even of a pair that has only one each.
	Restatement bool
	// Fitting has the encoder read a pair of passages whole too, so that the judge of single sentences can learn from it.
	Fitting bool
	// Explain gathers, for an answer, what no judge reads but a person may.
	Explain bool
}

// Circumstances are what a judge must know of a request beside its texts.
type Circumstances struct {
	// Wrapped is set if a text that was sent as plain lies between an editor's tags.
	Wrapped bool
	// NoTime is set if the large encoder was wanted, and there was no time to ask it.
	NoTime bool
	// Hurried is set too if that was for the deadline, and not for the bound on the work for one answer.
	Hurried bool
}

func (g *Gatherer) analyse(ctx context.Context, source markup.Text, roles bool) (*align.Text, error) {
	text, err := g.Analyzer.Analyse(ctx, source, roles)
	if err != nil {
		return nil, err
	}
	return align.Prepare(g.Analyzer.WordNet, text), nil
}

// analyseOnce is for a teacher's texts, which come with every student's answer.
func (g *Gatherer) analyseOnce(ctx context.Context, source string, html, roles bool) (*align.Text, error) {
	const overhead, bytesPerByte = 2048, 400 // about the size of an analysis
	type key struct {
		source      string
		html, roles bool
	}
	return cache.Get(ctx, g.Cache, key{source, html, roles}, func() (*align.Text, int, error) {
		text, err := g.analyse(ctx, markup.Read(source, html), roles)
		return text, overhead + bytesPerByte*len(source), err
	})
}

// Stopwatch returns a function that reports the time since it was last called.
func (g *Gatherer) Stopwatch() (lap func(stage string)) {
	if g.OnStage == nil {
		return func(string) {}
	}
	last := time.Now()
	return func(stage string) {
		now := time.Now()
		g.OnStage(stage, now.Sub(last))
		last = now
	}
}
