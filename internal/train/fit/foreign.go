package fit

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/learn"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// foreignID marks the rows that Foreign makes. No file's row can have it.
const foreignID = "\x00foreign"

// Foreign returns up to n rows that set a question against an answer to another. Each draw gives others. A
// course's own rows seldom have an answer that is off the topic, and a model that has
// seen none learns that whatever it cannot follow is right.
func Foreign(rows []sheet.Row, n int, draw uint64) (foreign []sheet.Row) {
	random := rand.New(rand.NewPCG(1+draw, 3))
	own := map[string]bool{}
	for i := range rows {
		own[rows[i].Topic()+strings.ToLower(rows[i].Answer)] = true
	}
	for try := 0; len(foreign) < n && try < 4*n && len(rows) > 0; try++ {
		row, donor := rows[random.IntN(len(rows))], &rows[random.IntN(len(rows))]
		if own[row.Topic()+strings.ToLower(donor.Answer)] || donor.Verdict == exercise.NoAnswer ||
			asksTheSame(&row, donor) {
			continue
		}
		row.ID, row.Answer, row.Positive, row.Verdict = foreignID, donor.Answer, false, exercise.Irrelevant
		row.History, row.Prompts = nil, nil
		foreign = append(foreign, row)
	}
	return foreign
}

// MostForeign is the share of answers to other questions that a calibrated profile may accept.
const MostForeign = 0.05

// heldOutForeign returns foreign answers that no fit has seen. Where a fold has questions enough,
// neither the question nor the answer is from outside it.
func (c Calibration) heldOutForeign(ctx context.Context, f *fitted[*Answer], n int, draw uint64) ([]*Answer, error) {
	var byFold [Folds][]sheet.Row
	groupOf := map[string]int{}
	for _, a := range f.items {
		if groupOf[a.Row.Topic()] = a.Group; !a.Foreign {
			byFold[a.Group%Folds] = append(byFold[a.Group%Folds], a.Row)
		}
	}
	var rows []sheet.Row
	for _, own := range byFold {
		rows = append(rows, Foreign(own, n/Folds, draw)...)
	}
	if len(rows) < n/2 {
		rows = Foreign(slices.Concat(byFold[:]...), n, draw)
	}
	answers, err := c.Reader.Answers(ctx, c.Start, rows)
	for _, a := range answers {
		a.Group = groupOf[a.Row.Topic()]
	}
	for fold, p := range f.folds {
		_, heldOut := Split(answers, fold)
		err = cmp.Or(err, c.RereadAnswers(ctx, p, heldOut))
	}
	return answers, err
}

// rejectForeign raises the cut for a stated reference until few enough foreign answers pass it. It aims
// well under MostForeign, since the share is an estimate, and a new class strays further than its own answers do.
func rejectForeign(f *fitted[*Answer], foreign []*Answer, depth judge.Row) {
	const margin, step, highest = 0.25, 0.02, 0.95
	for from := answerParams(f.final, depth).Stated.From; from <= highest; from = learn.Round(from + step) {
		for _, p := range f.profiles() {
			answerParams(p, depth).Stated.From = from
		}
		var figures AnswerFigures
		f.crossValidate(foreign, depth, figures.Add)
		if float64(figures.Foreign.FalsePositives) <= margin*MostForeign*float64(figures.Foreign.Count()) {
			return
		}
	}
}

// asksTheSame reports whether two questions expect so much the same that an answer to one may be right for the other.
func asksTheSame(a, b *sheet.Row) bool {
	const shortestContentWord, much = 4, 0.3
	words := func(row *sheet.Row) (found []string) {
		for _, r := range row.References {
			found = append(found, strings.Fields(strings.ToLower(strings.Trim(r.Text, ".")))...)
		}
		slices.Sort(found)
		return slices.DeleteFunc(slices.Compact(found), func(word string) bool { return len(word) < shortestContentWord })
	}
	x, y := words(a), words(b)
	shared := slices.DeleteFunc(slices.Clone(x), func(word string) bool { return !slices.Contains(y, word) })
	return float64(len(shared)) > much*float64(min(len(x), len(y))) || a.FirstReference() == b.FirstReference()
}
