package encoder

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/ml/deberta"
)

// Sizes, in tokens.
const (
	// Budget bounds the passes of one pair, or of one answer against its references.
	Budget = 12000
	// passRoom is what one pass holds beside its three special tokens.
	passRoom = deberta.MaxTokens - 3

	shortAnswer   = 96 // is read whole, and in no other way
	windowSize    = 72
	pieceSize     = 112 // of a long reference
	questionWords = 32  // its last ones, which are the context of an answer
	questionSize  = passRoom - windowSize - pieceSize
)

// Text is a text's tokens, by sentence.
type Text [][]int32

func (a *Adapter) tokenize(sentences []string) Text {
	text := make(Text, len(sentences))
	for i, sentence := range sentences {
		text[i] = a.Encode(sentence)
	}
	return text
}

// Context is what an answer responds to.
type Context struct {
	Question string
	// Prompt is the tutor's last turn, if there is one, and Before the student's turn before that.
	Before, Prompt string
}

// String lays a context out as finetune/batches.py does.
func (c Context) String() string {
	end := func(text string) string {
		words := strings.Fields(text)
		return strings.Join(words[max(0, len(words)-questionWords):], " ")
	}
	if c.Prompt == "" {
		return end(c.Question)
	}
	return end(c.Question) + " " + end(c.Before) + " Tutor: " + end(c.Prompt) + " Student:"
}

// window is a run of tokens, from the sentences first to last.
type window struct {
	ids         []int32
	first, last int
}

func (t Text) whole() window { return window{slices.Concat(t...), 0, len(t) - 1} }

// windows covers a text with runs of whole sentences. A sentence that is longer
// than half the size counts as several. With overlap, every two neighbours share a window.
func (t Text) windows(size int, overlap bool) (all []window) {
	var units []window
	for i, sentence := range t {
		for ids := range slices.Chunk(sentence, size/2) {
			units = append(units, window{ids, i, i})
		}
	}
	for from := 0; from < len(units); {
		w, to := window{first: units[from].first}, from
		for ; to < len(units) && len(w.ids)+len(units[to].ids) <= size; to++ {
			w.ids, w.last = append(w.ids, units[to].ids...), units[to].last
		}
		all, from = append(all, w), to
		if overlap && to < len(units) {
			from--
		}
	}
	return all
}

// shared returns the share of the tokens of part that are in whole.
func shared(part, whole []int32) float64 {
	n := 0
	for _, id := range part {
		if slices.Contains(whole, id) {
			n++
		}
	}
	return float64(n) / float64(max(len(part), 1))
}

// best returns the n items that score highest, and keeps ties in order.
func best[T any](items []T, n int, score func(T) float64) []T {
	if len(items) <= n {
		return items
	}
	order, scores := make([]int, len(items)), make([]float64, len(items))
	for i, item := range items {
		order[i], scores[i] = i, score(item)
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(scores[j], scores[i]) })
	chosen := make([]T, n)
	for i := range chosen {
		chosen[i] = items[order[i]]
	}
	return chosen
}

// Compare judges a pair. One that is too long for a pass is cut into as many pieces as it needs, and is as good as its
// worst piece. That suits two very long sentences. Passages are compared sentence by sentence, with Read.
func (a *Adapter) Compare(ctx context.Context, textA, textB []string) (Opinion, error) {
	first, second, question := a.tokenize(textA).whole().ids, a.tokenize(textB).whole().ids, a.Encode(a.PairQuestion)
	pieces := 1
	if size, room := len(first)+len(second), passRoom-len(question); size > room {
		pieces = 1 + size/(room-2) // Rounding may give a piece one more token of each text.
	}
	worst := Opinion{Stated: 1}
	for n := range min(pieces, Budget/deberta.MaxTokens) {
		piece := func(ids []int32) []int32 { return ids[n*len(ids)/pieces : (n+1)*len(ids)/pieces] }
		opinion, err := a.pass(ctx, slices.Concat(question, piece(first)), piece(second))
		if err != nil {
			return Opinion{}, err
		}
		if opinion.Stated < worst.Stated {
			worst = opinion
		}
	}
	return worst, nil
}

// Reading is the opinion of an answer, and the sentences that it rests on.
type Reading struct {
	Opinion
	First, Last int
}

// Read judges an answer against a reference in about budget tokens, and at least one
// pass. If that is too few for every window, it takes those most like the reference.
func (a *Adapter) Read(ctx context.Context, asked Context, said, expected []string, budget int) (Reading, error) {
	question, answer, reference := a.Encode(asked.String()), a.tokenize(said), a.tokenize(expected)
	question = question[max(0, len(question)-questionSize):]
	whole, pieces := answer.whole(), []window{reference.whole()}
	fits := len(question)+len(whole.ids)+len(pieces[0].ids) <= passRoom
	if fits && len(whole.ids) <= shortAnswer {
		return a.readWindows(ctx, question, []window{whole}, pieces[0].ids)
	}
	if len(pieces[0].ids) > pieceSize {
		pieces = reference.windows(pieceSize, false)
	}
	windows := answer.windows(windowSize, true)
	if fits || len(windows) == 0 {
		windows = append(windows, whole)
	}
	passes := max(1, budget/(len(question)+windowSize+len(pieces[0].ids)))
	pieces = best(pieces, passes, func(piece window) float64 { return float64(len(piece.ids)) })
	mean := Reading{First: len(answer)}
	for _, piece := range pieces {
		chosen := best(windows, passes/len(pieces), func(w window) float64 { return shared(piece.ids, w.ids) })
		r, err := a.readWindows(ctx, question, chosen, piece.ids)
		if err != nil {
			return Reading{}, err
		}
		sum := Opinion{
			mean.Contradicted + r.Contradicted,
			mean.Stated + r.Stated,
			mean.Partial + r.Partial,
			mean.Absent + r.Absent,
		}
		mean = Reading{sum, min(mean.First, r.First), max(mean.Last, r.Last)}
	}
	mean.Opinion = mean.normalised()
	return mean, nil
}

// readWindows returns the window that states a reference best, unless another
// plainly denies it. If none states it, it returns the one that is most about it.
func (a *Adapter) readWindows(ctx context.Context, question []int32, windows []window, reference []int32) (Reading, error) {
	const plainly, mostWords = 0.85, 0.6
	readings := make([]Reading, len(windows))
	for i, w := range windows {
		opinion, err := a.pass(ctx, slices.Concat(question, w.ids), reference)
		if err != nil {
			return Reading{}, err
		}
		readings[i] = Reading{opinion, w.first, w.last}
	}
	stating := slices.MaxFunc(readings, func(x, y Reading) int { return cmp.Compare(x.Stated, y.Stated) })
	if stating.Stated < 0.5 {
		byAbsence := func(x, y Reading) int { return cmp.Compare(x.Absent-x.Stated, y.Absent-y.Stated) }
		return slices.MinFunc(readings, byAbsence), nil
	}
	for i, r := range readings {
		if r.Contradicted >= plainly && shared(reference, windows[i].ids) >= mostWords {
			r.Opinion = Opinion{r.Contradicted, stating.Stated / 2, r.Partial, r.Absent}.normalised()
			return r, nil
		}
	}
	return stating, nil
}
