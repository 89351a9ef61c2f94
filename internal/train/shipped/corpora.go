package shipped

import (
	"cmp"
	"hash/crc32"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/fit"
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
			all = append(
				all,
				inference{
					sheet.Row{TextA: cells[premise], TextB: cells[hypothesis], Positive: cells[label] == "entailment"},
					cells[source],
				},
			)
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

// groupOf ignores word order, since PAWS repeats a sentence with its words swapped.
func groupOf(text string) int {
	return int(crc32.ChecksumIEEE([]byte(strings.Join(slices.Sorted(slices.Values(strings.Fields(text))), " "))) % groups)
}

// groups is a multiple of each number of folds in use, and of heldOutShare.
const groups, heldOutShare = 3 * 4 * 5 * 7 * 1000, 7

// heldOut reports whether fine-tuning has left a row out. held_out in finetune/corpora.py must agree.
func heldOut(row *sheet.Row) bool { return groupOf(origin(row))%heldOutShare == 0 }

// origin returns a row's question or first text, or that of the case which it sets in context.
func origin(row *sheet.Row) string {
	if row.ID != "" && strings.HasSuffix(row.TextA, " "+row.ID) {
		return row.ID
	}
	return row.Question + row.TextA
}

// inContext returns each case whose label does not depend on its length, set among
// others that are paraphrases. News corpora forgive a changed word in a long
// sentence, and without these a model would learn to. A copy has its case's first
// text as its ID, and takes its context only from cases in the same folds.
func inContext(cases []sheet.Row) (rows []sheet.Row) {
	const conflictColumn, sharedFolds = 2, 4 * fit.Folds
	random := rand.New(rand.NewPCG(1, 2))
	cases = slices.DeleteFunc(slices.Clone(cases), func(row sheet.Row) bool { return heldOut(&row) })
	contexts := map[int][]sheet.Row{}
	for _, row := range cases {
		if fold := groupOf(row.TextA) % sharedFolds; row.Positive && strings.HasSuffix(row.TextA, ".") &&
			strings.HasSuffix(row.TextB, ".") {
			contexts[fold] = append(contexts[fold], row)
		}
	}
	for _, row := range cases {
		available := contexts[groupOf(row.TextA)%sharedFolds]
		for extra := 1; extra <= min(4, len(available)) && (row.Positive || row.Cells[conflictColumn] != "-"); extra++ {
			longer := row
			longer.ID = row.TextA
			for _, i := range random.Perm(len(available))[:extra] {
				context := available[i]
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

// unrelated gives each first text a second from far down the file. A judge that has seen
// none learns that to share no word is a good sign.
func unrelated(rows []sheet.Row) (mixed []sheet.Row) {
	for i, row := range rows {
		row.TextB, row.Positive = rows[(i+len(rows)/3)%len(rows)].TextB, false
		mixed = append(mixed, row)
	}
	return mixed
}

// factoids are EVOUNA's short answers, thinned.
func factoids(data string) (rows []sheet.Row, err error) {
	const longest, systems, every = 10, 5, 4
	for _, name := range []string{"evouna/nq.jsonl.gz", "evouna/tq.jsonl.gz"} {
		all, err := ReadLabelled(data, name)
		if err != nil {
			return nil, err
		}
		for i, row := range all {
			if i/systems%every == 0 && len(strings.Fields(row.Answer)) <= longest && len(row.References) <= 3 {
				rows = append(rows, row)
			}
		}
	}
	return rows, nil
}

// storyAnswers adds wrong answers to FairytaleQA, which has only right ones: each is the answer to the next question
// on the story, unless the two expect the same.
func storyAnswers(rows []sheet.Row) (all []sheet.Row) {
	for i, row := range rows {
		wrong, next := row, rows[(i+1)%len(rows)]
		wrong.Answer, wrong.Positive, wrong.Verdict = next.Answer, false, ""
		if all = append(all, row); !strings.EqualFold(row.References[0].Text, next.References[0].Text) {
			all = append(all, wrong)
		}
	}
	return all
}

// trainingSplit returns the rows of a file that has all its splits in one.
func trainingSplit(data, name string) (rows []sheet.Row, err error) {
	content, errText := sheet.ReadText(filepath.Join(data, name), "")
	all, err := ReadLabelled(data, name)
	for i, line := range strings.Split(content, "\n")[:len(all)] {
		if strings.Contains(line, `"split": "train"`) {
			rows = append(rows, all[i])
		}
	}
	return rows, cmp.Or(errText, err)
}
