// Package analysistest analyses texts for the tests of the scorers.
package analysistest

import (
	"sync"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

// Analyzer returns the one with the embedded models.
var Analyzer = sync.OnceValue(func() *analysis.Analyzer {
	return testenv.Must(analysis.Load(embedded.Models(), wordnet.Embedded))
})

// Text analyses a text.
func Text(t testing.TB, source string) *analysis.Text {
	return testenv.Must(Analyzer().Analyse(t.Context(), markup.Read(source, false), true))
}

// Pair analyses two texts, and keeps them in that order.
func Pair(t testing.TB, a, b string) *analysis.Pair {
	return analysis.NewPair(t.Context(), Text(t, a), Text(t, b), wordsim.Lin)
}
