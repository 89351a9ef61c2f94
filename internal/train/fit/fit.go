// Package fit learns profiles from labelled pairs and answers.
//
// It only ever replaces a profile's maps and models, and never changes them, so a
// shallow copy of a profile can be refitted while the original is in use.
package fit

import (
	"context"
	"math/rand/v2"

	"github.com/paraphrased/paraphrased/internal/base/cache"
	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// Example is what fitting needs to know of any labelled row.
type Example struct {
	Row    sheet.Row
	Weight float64
	// Group is the same for examples that must stay in one fold.
	Group int
	// Unseen is a profile that was fitted without this example. The judges that read
	// the encoder learn from its scores, as they will meet scores on new rows.
	Unseen *profile.Profile
}

func (e *Example) example() *Example { return e }

// Item is a Pair or an Answer.
type Item interface{ example() *Example }

// ExampleOf returns an item's.
func ExampleOf(item Item) *Example { return item.example() }

// Pair is a labelled pair, with the evidence under some profile's settings.
type Pair struct {
	Example
	*evidence.Pair
	Positive bool
	// byWords is the alignment of its sentences without the encoder, if the encoder has helped with the other.
	byWords *evidence.Passage
}

// Evidence returns what the readers down to a row would have gathered.
func (p *Pair) Evidence(depth judge.Row) *evidence.Pair {
	if depth > judge.Words || p.byWords == nil {
		return p.Pair
	}
	alone := *p.Pair
	alone.Passage, alone.Encoder, alone.Large = p.byWords, nil, nil
	return &alone
}

// Answer is a labelled answer. Its Group stands for its question.
type Answer struct {
	Example
	*evidence.Answer
	// Foreign marks an answer to another question, which stands for those that are off the topic.
	Foreign bool
}

// Reader gathers the evidence on rows, with the very code that serves.
type Reader struct {
	Analyzer *analysis.Analyzer
	profile.Encoders
}

func gather[T any](r Reader, p *profile.Profile, rows []sheet.Row, key func(*sheet.Row) string,
	read func(*evidence.Gatherer, evidence.Settings, Example) (T, error),
) ([]T, error) {
	const cacheBytes = 256 << 20
	base, err := p.Settings(r.Small)
	if err != nil {
		return nil, err
	}
	gatherer := &evidence.Gatherer{Analyzer: r.Analyzer, Cache: cache.New(cacheBytes)}
	group := groups(rows, key)
	return parallel.Try(len(rows), func(i int) (T, error) {
		return read(gatherer, base, Example{Row: rows[i], Weight: 1, Group: group[i]})
	})
}

// Pairs gathers the evidence on pairs.
func (r Reader) Pairs(ctx context.Context, p *profile.Profile, rows []sheet.Row) ([]*Pair, error) {
	key := func(row *sheet.Row) string { return min(row.TextA, row.TextB) + "\n" + max(row.TextA, row.TextB) }
	return gather(r, p, rows, key, func(g *evidence.Gatherer, s evidence.Settings, e Example) (*Pair, error) {
		s.HTML, s.Fitting = e.Row.Format == exercise.HTML, true
		s.Phrases = append([]equivalents.Table{equivalents.NewTable(e.Row.Equivalents)}, s.Phrases...)
		pair, err := g.Pair(ctx, e.Row.TextA, e.Row.TextB, s)
		if err != nil || pair.Passage == nil || s.AnswerEncoder == nil {
			return &Pair{e, pair, e.Row.Positive, nil}, err
		}
		s.PairEncoder, s.AnswerEncoder = nil, nil
		plain, err := g.Pair(ctx, e.Row.TextA, e.Row.TextB, s)
		if err != nil {
			return nil, err
		}
		return &Pair{e, pair, e.Row.Positive, plain.Passage}, nil
	})
}

// Answers gathers the evidence on answers.
func (r Reader) Answers(ctx context.Context, p *profile.Profile, rows []sheet.Row) ([]*Answer, error) {
	return gather(r, p, rows, (*sheet.Row).Topic, func(g *evidence.Gatherer, s evidence.Settings, e Example) (*Answer, error) {
		row := &e.Row
		analysed, err := g.Exercise(ctx, row.Exercise, s)
		if err != nil {
			return nil, err
		}
		d := evidence.Dialogue{History: row.History, Prompts: row.Prompts, Answer: row.Answer, Format: row.Format}
		answer, err := analysed.Read(ctx, d)
		return &Answer{e, answer, row.ID == foreignID}, err
	})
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

// Folds is the number of parts in a cross-validation.
const Folds = 5

// Split returns the items outside a fold, and those in it.
func Split[T Item](items []T, fold int) (rest, heldOut []T) {
	for _, item := range items {
		if item.example().Group%Folds == fold {
			heldOut = append(heldOut, item)
		} else {
			rest = append(rest, item)
		}
	}
	return rest, heldOut
}

// trust is how far n examples outweigh a prior that is worth so many.
func trust(n int, priorWorth float64) float64 { return float64(n) / (float64(n) + priorWorth) }
