// Package fit learns profiles from labelled pairs and answers.
//
// It only ever replaces a profile's maps and models, and never changes them, so a
// shallow copy of a profile can be refitted while the original is in use.
package fit

import (
	"context"
	"math/rand/v2"

	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/sheet"
)

// Pair is a labelled pair, compared under some profile's settings.
type Pair struct {
	*judge.Comparison
	Positive bool
	Weight   float64
	// Group is the same for examples that must stay in one fold.
	Group int
}

// Answer is a labelled answer. Its Group stands for its question.
type Answer struct {
	*judge.Answer
	Row    sheet.Row
	Weight float64
	Group  int
}

func prepare(ctx context.Context, analyzer *analysis.Analyzer, texts []string) ([]*align.Text, error) {
	prepared := make([]*align.Text, len(texts))
	for i, text := range texts {
		analysed, err := analyzer.Analyse(ctx, text)
		if err != nil {
			return nil, err
		}
		prepared[i] = align.Prepare(analyzer.WordNet, analysed)
	}
	return prepared, nil
}

// groups gives rows with the same key the same number. The numbers are shuffled,
// so that a file sorted by label or topic still makes even folds.
func groups(rows []sheet.Row, key func(*sheet.Row) string) []int {
	seen, numbers := map[string]int{}, make([]int, len(rows))
	for i := range rows {
		k := key(&rows[i])
		if _, ok := seen[k]; !ok {
			seen[k] = len(seen)
		}
		numbers[i] = seen[k]
	}
	shuffled := rand.New(rand.NewPCG(1, 1)).Perm(len(seen))
	for i, n := range numbers {
		numbers[i] = shuffled[n]
	}
	return numbers
}

// ComparePairs runs every step that needs no learned parameter.
func ComparePairs(ctx context.Context, analyzer *analysis.Analyzer, p *profile.Profile, rows []sheet.Row) ([]Pair, error) {
	table := equivalents.NewTable(p.Equivalents)
	group := groups(rows, func(row *sheet.Row) string { return min(row.TextA, row.TextB) + "\n" + max(row.TextA, row.TextB) })
	return parallel.Try(len(rows), func(i int) (Pair, error) {
		texts, err := prepare(ctx, analyzer, rows[i].Texts())
		if err != nil {
			return Pair{}, err
		}
		c := judge.NewComparison(ctx, texts[0], texts[1], equivalents.NewTable(rows[i].Equivalents), table)
		c.WeighDependencies(&p.Dependency)
		c.MatchTuples(&p.PAS)
		c.Align()
		return Pair{c, rows[i].Positive, 1, group[i]}, ctx.Err()
	})
}

// questionOf includes a reference, since many questions are just "Explain your reasoning".
func questionOf(row *sheet.Row) string { return row.Question + "\n" + row.References[0].Text }

// ReadAnswers aligns each answer with its references.
func ReadAnswers(ctx context.Context, analyzer *analysis.Analyzer, p *profile.Profile, rows []sheet.Row) ([]Answer, error) {
	table := equivalents.NewTable(p.Equivalents)
	group := groups(rows, questionOf)
	return parallel.Try(len(rows), func(i int) (Answer, error) {
		row := rows[i]
		texts, err := prepare(ctx, analyzer, row.Texts())
		if err != nil {
			return Answer{}, err
		}
		references := make([]judge.Reference, len(row.References))
		for j, reference := range row.References {
			references[j] = judge.Reference{Text: texts[2+j], Misconception: reference.Misconception}
		}
		answer, err := judge.ReadAnswer(ctx, texts[0], texts[1], references, equivalents.NewTable(row.Equivalents), table)
		return Answer{answer, row, 1, group[i]}, err
	})
}

// Folds is the number of parts in a cross-validation.
const Folds = 5

// Split returns the items outside a fold, and those in it.
func Split[T grouped](items []T, fold int) (rest, heldOut []T) {
	for _, item := range items {
		if item.group()%Folds == fold {
			heldOut = append(heldOut, item)
		} else {
			rest = append(rest, item)
		}
	}
	return rest, heldOut
}

type grouped interface{ group() int }

func (p Pair) group() int   { return p.Group }
func (a Answer) group() int { return a.Group }

// trust is how far n examples outweigh a prior that is worth so many.
func trust(n int, priorWorth float64) float64 { return float64(n) / (float64(n) + priorWorth) }
