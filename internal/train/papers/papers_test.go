package papers_test

import (
	"path/filepath"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/evidence/depweight"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis/analysistest"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/shipped"
)

// Lintean and Rus work through two pairs of MSRPC's test split, which are read from there.
func TestWorkedExamplesFromMSRPC(t *testing.T) {
	const opening, bureauChiefs = 100, 89
	rows := testenv.Must(shipped.ReadLabelled(testenv.Data(t), shipped.MSRPCTest))
	plain := testenv.Must(profile.Open("")).Dependency
	compare := func(p *depweight.Params, instance int) *depweight.Result {
		return new(p.Compare(analysistest.Pair(t, rows[instance-1].TextA, rows[instance-1].TextB)))
	}
	if r := compare(&plain, opening); !plain.Paraphrase(r) {
		t.Errorf("the opening example scores %.2f, want a paraphrase", r.Score())
	}

	withIDF := plain
	withIDF.IDF = depweight.IDFBoth
	withIDF.DocumentFrequencies = testenv.Must(
		sheet.ReadFrequencies(filepath.Join(testenv.Data(t), "wikipedia-df", "enwiki-2015-df.tsv.gz"), sheet.Source{}),
	)
	without, with := compare(&plain, bureauChiefs), compare(&withIDF, bureauChiefs)
	// The paper says that IDF rejects this pair. docs/papers.md says why it does not here.
	if !plain.Paraphrase(without) || with.Score() <= without.Score() {
		t.Errorf("the bureau chiefs score %.2f, and %.2f with IDF; want a paraphrase that IDF only strengthens",
			without.Score(), with.Score())
	}
}
