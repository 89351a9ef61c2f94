package shipped

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/sheet"
)

// The labelled files, under the folder of corpora.
const (
	MSRPCTrain  = "msrpc/msr_paraphrase_train.txt"
	MSRPCTest   = "msrpc/msr_paraphrase_test.txt"
	PAWSDev     = "paws/dev.tsv.gz"
	PAWSTest    = "paws/test.tsv.gz"
	Beetle      = "semeval2013-task7/beetle-"
	SciEntsBank = "semeval2013-task7/scientsbank-"

	inferencePairs = "nli/nli.tsv.gz"
)

// ReadLabelled returns the rows of a labelled file.
func ReadLabelled(dir, name string) ([]sheet.Row, error) {
	rows, _, err := sheet.ReadAll(filepath.Join(dir, name), sheet.Options{Labelled: true})
	return rows, err
}

// inference is a pair from the natural language inference sets.
type inference struct {
	sheet.Row
	source string
}

func readInference(data string) ([]inference, error) {
	content, err := sheet.ReadText(filepath.Join(data, inferencePairs), "")
	var all []inference
	for line := range strings.Lines(content) {
		const premise, hypothesis, label, source = 0, 1, 2, 3
		if cells := strings.Split(strings.TrimSpace(line), "\t"); len(cells) > source {
			all = append(all, inference{sheet.Row{TextA: cells[premise], TextB: cells[hypothesis], Positive: cells[label] == "entailment"}, cells[source]})
		}
	}
	return all, err
}

// looseParaphrases stands in for the non-commercial corpora. A hypothesis that
// follows from its premise and is about as long has little room to leave anything
// out. It takes only sets with a stated open licence.
func looseParaphrases(all []inference) (rows []sheet.Row) {
	const alike = 0.75
	for _, pair := range all {
		a, b := float64(len(pair.TextA)), float64(len(pair.TextB))
		if (pair.source == "mnli" || pair.source == "scitail") && min(a, b) >= alike*max(a, b) {
			rows = append(rows, pair.Row)
		}
	}
	return rows
}

// oneWordChanges are from Breaking NLI, whose pairs differ in one word or phrase.
// Its entailments are mostly synonyms. Its contradictions are many, and are thinned.
func oneWordChanges(all []inference) (rows []sheet.Row) {
	for i, pair := range all {
		if pair.source == "breaking" && (pair.Positive || i%5 == 0) {
			rows = append(rows, pair.Row)
		}
	}
	return rows
}

// inContext returns each case whose label does not depend on its length, set among
// others that are paraphrases. News corpora forgive a changed word in a long
// sentence, and without these a model would learn to.
func inContext(cases []sheet.Row) (rows []sheet.Row) {
	const conflictColumn = 2
	random := rand.New(rand.NewPCG(1, 2))
	contexts := slices.DeleteFunc(slices.Clone(cases), func(row sheet.Row) bool {
		return !row.Positive || !strings.HasSuffix(row.TextA, ".") || !strings.HasSuffix(row.TextB, ".")
	})
	for _, row := range cases {
		for extra := 1; extra <= 4 && (row.Positive || row.Cells[conflictColumn] != "-"); extra++ {
			longer := row
			for range extra {
				context := contexts[random.IntN(len(contexts))]
				if random.IntN(3) > 0 {
					context.TextB = context.TextA
				}
				longer.TextA, longer.TextB = context.TextA+" "+longer.TextA, context.TextB+" "+longer.TextB
			}
			rows = append(rows, longer)
		}
	}
	return rows
}
