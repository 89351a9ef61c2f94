package fit

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/sheet"
)

// foreignID marks the rows that Foreign makes. No file's row can have it.
const foreignID = "\x00foreign"

// Foreign returns up to n rows that set a question against an answer to another. A
// course's own rows seldom have an answer that is off the topic, and a model that has
// seen none learns that whatever it cannot follow is right.
func Foreign(rows []sheet.Row, n int) (foreign []sheet.Row) {
	random := rand.New(rand.NewPCG(1, 3))
	own := map[string]bool{}
	for i := range rows {
		own[rows[i].Exercise()+strings.ToLower(rows[i].Answer)] = true
	}
	for try := 0; len(foreign) < n && try < 4*n; try++ {
		row, donor := rows[random.IntN(len(rows))], &rows[random.IntN(len(rows))]
		if own[row.Exercise()+strings.ToLower(donor.Answer)] || donor.Verdict == judge.NoAnswer || asksTheSame(&row, donor) {
			continue
		}
		row.ID, row.Answer, row.History, row.Positive, row.Verdict = foreignID, donor.Answer, nil, false, judge.Irrelevant
		foreign = append(foreign, row)
	}
	return foreign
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
	return float64(len(shared)) > much*float64(min(len(x), len(y))) || a.References[0].Text == b.References[0].Text
}
