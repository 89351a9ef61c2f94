package evidence

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
	"github.com/paraphrased/paraphrased/internal/nlp/linear"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// These measures need no parse, so the words still count when it is useless.

func atoms(t *align.Text, form func(*syntax.Token) string) []linear.Atom {
	words := make([]linear.Atom, 0, len(t.Tokens))
	for i := range t.Tokens {
		if token.IsWord(t.Tokens[i].Norm) {
			words = append(words, linear.Text(form(&t.Tokens[i])))
		}
	}
	return words
}

func lemmas(t *align.Text) []linear.Atom {
	return atoms(t, func(t *syntax.Token) string { return t.Lemma })
}

func spellings(t *align.Text) []linear.Atom {
	return atoms(t, func(t *syntax.Token) string { return t.Norm })
}

// letters returns the letters of a text's words, with a space after each word.
func letters(t *align.Text) []linear.Atom {
	all := make([]linear.Atom, 0, 6*len(t.Tokens))
	for i := range t.Tokens {
		if word := t.Tokens[i].Norm; token.IsWord(word) {
			for _, letter := range []byte(word) {
				all = append(all, linear.Atom(letter))
			}
			all = append(all, ' ')
		}
	}
	return all
}

func grams(items []linear.Atom, n int) []linear.Atom {
	all := make([]linear.Atom, max(0, len(items)-n+1))
	for i := range all {
		for _, item := range items[i : i+n] {
			all[i] = all[i].With(item)
		}
	}
	return all
}

// sharedGrams returns the share of a's runs of n items that b has, and the
// reverse. Where a text is shorter than n, it counts shorter runs.
func sharedGrams(a, b []linear.Atom, n int) (ofA, ofB float64) {
	if n = min(n, len(a), len(b)); n == 0 {
		return 0, 0
	}
	x, y := grams(a, n), grams(b, n)
	slices.Sort(x)
	slices.Sort(y)
	shared := 0
	for i, j := 0, 0; i < len(x) && j < len(y); {
		switch {
		case x[i] < y[j]:
			i++
		case x[i] > y[j]:
			j++
		default:
			shared, i, j = shared+1, i+1, j+1
		}
	}
	return ratio(shared, len(x)), ratio(shared, len(y))
}

func ratio[T int | float64](part, whole T) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}

// commonSubsequence returns the length of the longest one.
func commonSubsequence(a, b []linear.Atom) int {
	row := make([]int, len(b)+1)
	for _, x := range a {
		diagonal := 0
		for j, y := range b {
			best := max(row[j], row[j+1])
			if x == y {
				best = diagonal + 1
			}
			diagonal, row[j+1] = row[j+1], best
		}
	}
	return row[len(b)]
}

func addSurface(f *ensemble.Features, a, b *align.Text) {
	x, y := lemmas(a), lemmas(b)
	f.Count("words_a", len(x))
	f.Count("words_b", len(y))
	f.Add("words_ratio", ratio(len(x), len(x)+len(y)))
	add := func(names [2]string, a, b []linear.Atom, n int) {
		ofA, ofB := sharedGrams(a, b, n)
		f.Add(names[0], ofA)
		f.Add(names[1], ofB)
	}
	add([2]string{"shared_words_a", "shared_words_b"}, x, y, 1)
	add([2]string{"shared_bigrams_a", "shared_bigrams_b"}, x, y, 2)
	add([2]string{"shared_trigrams_a", "shared_trigrams_b"}, x, y, 3)
	add([2]string{"shared_spellings_a", "shared_spellings_b"}, spellings(a), spellings(b), 1)
	add([2]string{"shared_letters_a", "shared_letters_b"}, letters(a), letters(b), 3)
	inOrder := commonSubsequence(x, y)
	f.Add("subsequence_a", ratio(inOrder, len(x)))
	f.Add("subsequence_b", ratio(inOrder, len(y)))
}

// Verbatim returns the share of b's words that lie in runs copied from a. A run
// is three words, or the whole of a text that is shorter.
func Verbatim(a, b *align.Text) float64 {
	const run = 3
	source, words := spellings(a), spellings(b)
	n := min(run, len(source), len(words))
	if n == 0 {
		return 0
	}
	known := grams(source, n)
	slices.Sort(known)
	copied, end := 0, 0
	for i, gram := range grams(words, n) {
		if _, found := slices.BinarySearch(known, gram); found {
			copied, end = copied+i+n-max(i, end), i+n
		}
	}
	return ratio(copied, len(words))
}
