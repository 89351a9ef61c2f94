// Package papers rebuilds the tables of the two papers on MSRPC, as Markdown, with
// our figures beside theirs.
package papers

import (
	"context"
	"fmt"
	"strings"

	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/train/eval"
	"github.com/paraphrased/paraphrased/internal/train/fit"
	"github.com/paraphrased/paraphrased/internal/train/shipped"
)

type report struct {
	strings.Builder
	base        *profile.Profile
	train, test []*fit.Pair
	progress    func(row string)
}

// Report returns the tables. Every variant starts from base, and is fitted on the
// training split.
func Report(
	ctx context.Context,
	analyzer *analysis.Analyzer,
	base *profile.Profile,
	data string,
	progress func(row string),
) (string, error) {
	r := &report{base: base, progress: progress}
	for file, pairs := range map[string]*[]*fit.Pair{shipped.MSRPCTrain: &r.train, shipped.MSRPCTest: &r.test} {
		rows, err := shipped.ReadLabelled(data, file)
		if err != nil {
			return "", err
		}
		if *pairs, err = (fit.Reader{Analyzer: analyzer}).Pairs(ctx, base, rows); err != nil {
			return "", err
		}
	}
	if err := r.linteanRus(data); err != nil {
		return "", err
	}
	r.chitraRajkumar()
	return r.String(), nil
}

func (r *report) table(title string, columns ...string) {
	fmt.Fprintf(r, "\n### %s\n\n", title)
	r.row(columns...)
	r.WriteString(strings.Repeat("|---", len(columns)) + "|\n")
}

func (r *report) row(cells ...string) { r.WriteString("| " + strings.Join(cells, " | ") + " |\n") }

func percent(share float64) string { return fmt.Sprintf("%.1f", 100*share) }

func precisionRecallF(b eval.Binary) string {
	return percent(b.Precision()) + " / " + percent(b.Recall()) + " / " + percent(b.F1())
}
