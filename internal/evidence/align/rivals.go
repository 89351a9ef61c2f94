package align

import (
	"github.com/paraphrased/paraphrased/internal/lexical/unit"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// findRivals looks at unmatched terms that stand in the same place.
func (x Matching) findRivals(f *findings) {
	const reach = 40
	freeA, freeB := x.A.unmatched(), x.B.unmatched()
	amountsA, amountsB := x.A.countAmounts(freeA), x.B.countAmounts(freeB)
	taken := make([]bool, len(x.B.Terms))
	for _, i := range freeA {
		for _, j := range nearest(freeB, i*len(x.B.Terms)/len(x.A.Terms), reach) {
			a, b := &x.A.Terms[i], &x.B.Terms[j]
			bothAmounts := a.Kind == Amount && b.Kind == Amount
			evident := bothAmounts &&
				(amountsA == 1 && amountsB == 1 && (a.amount.Dimension == "" || b.amount.Dimension == "") &&
					min(len(x.A.Terms), len(x.B.Terms)) <= 3 ||
					a.amount.Dimension != "" && a.amount.Dimension == b.amount.Dimension)
			if taken[j] || !evident && !x.samePlace(i, j) {
				continue
			}
			kind, comparable := rivalry(a, b)
			if !comparable {
				continue
			}
			taken[j] = true
			if kind != "" {
				f.addConflict(Conflict{kind, a.Range, b.Range})
			} else {
				f.addReplacement(Conflict{Substitution, a.Range, b.Range})
				f.counts["replaced_"+string(a.Kind)]++
				f.counts["replaced_distance"] += min(a.Weight, b.Weight) * (1 - wordsim.Lin.Similarity(a.Word, b.Word))
			}
			break
		}
	}
}

// findLooseMatches counts two nouns that are only related as a replacement.
func (x Matching) findLooseMatches(f *findings) {
	for i, m := range x.A.Matches {
		if a := &x.A.Terms[i]; m.Relation == Related && a.Kind == Noun && x.samePlace(i, m.Partner) {
			f.addReplacement(Conflict{Substitution, a.Range, x.B.Terms[m.Partner].Range})
			if !wordsim.Includes(a.Word, x.B.Terms[m.Partner].Word) {
				f.counts["replaced_by_neighbour"]++
			}
		}
	}
}

// DiffersOnlyByReplacement reports whether all that is unmatched is one replaced term.
func (x *Alignment) DiffersOnlyByReplacement() bool {
	if len(x.Replacements) != 1 {
		return false
	}
	rest := func(s *Side, replaced syntax.Range) (weight float64) {
		for _, i := range s.unmatched() {
			if s.Terms[i].Range != replaced {
				weight += s.Terms[i].Weight
			}
		}
		return weight
	}
	return rest(x.A, x.Replacements[0].A)+rest(x.B, x.Replacements[0].B) < 1
}

func (s *Side) unmatched() (terms []int) {
	for i, m := range s.Matches {
		if m.Relation == "" ||
			m.Repeat && (s.Terms[i].Kind == Amount || s.Terms[i].Kind == Label) && m.Relation == Same &&
				s.Terms[i].amount != nil {
			terms = append(terms, i)
		}
	}
	return terms
}

func (s *Side) countAmounts(terms []int) (n int) {
	for _, i := range terms {
		if s.Terms[i].Kind == Amount {
			n++
		}
	}
	return n
}

// samePlace reports whether two terms have one role toward the same thing, or
// the same neighbours.
func (x Matching) samePlace(i, j int) bool {
	for _, p := range x.A.Terms[i].links {
		for _, q := range x.B.Terms[j].links {
			if p.role == q.role && p.governor != none && q.governor != none &&
				x.A.concepts[p.governor] == x.B.concepts[q.governor] {
				return true
			}
		}
	}
	before, after := x.A.conceptAt(i-1) == x.B.conceptAt(j-1), x.A.conceptAt(i+1) == x.B.conceptAt(j+1)
	if before && after {
		return true
	}
	// Two predicates are in one place if they have the same subject.
	for _, a := range x.A.dependents[i] {
		for _, b := range x.B.dependents[j] {
			if x.A.concepts[a] == x.B.concepts[b] && (before || after || x.A.Terms[a].isNominal()) &&
				x.A.roleToward(a, i) == x.B.roleToward(b, j) {
				return true
			}
		}
	}
	return false
}

func (s *Side) conceptAt(term int) int {
	if term < 0 || term >= len(s.Terms) {
		return none
	}
	return s.concepts[term]
}

func (t *Text) roleToward(term, governor int) string {
	for _, l := range t.Terms[term].links {
		if l.governor == governor {
			return l.role
		}
	}
	return ""
}

// rivalry says whether two different terms in one place are of a kind, and if so
// whether they conflict. Verbs and abstract nouns often differ and mean the same,
// so they are only evidence.
func rivalry(a, b *Term) (kind ConflictKind, comparable bool) {
	named := func(t *Term) bool { return t.Kind == Name || t.Kind == Label }
	thing := func(t *Term) bool { return named(t) || t.Kind == Noun && t.Word.Concrete() && t.Weight == 1 }
	switch {
	case a.amount != nil && b.amount != nil && a.amount.Equal(*b.amount):
		return "", false
	case a.Kind == Amount && b.amount != nil,
		b.Kind == Amount && a.amount != nil,
		a.Kind == Quantifier && b.Kind == Quantifier,
		multiples[a.Key] && multiples[b.Key],
		unit.Rivals(a.Key, b.Key):
		return Quantity, true
	case thing(a) && thing(b) && (named(a) && named(b) || !wordsim.Includes(a.Word, b.Word)):
		return Substitution, true
	case a.Kind == Pronoun && b.Kind == Pronoun && (a.Key == "he" && b.Key == "she" || a.Key == "she" && b.Key == "he"):
		return Substitution, true
	case a.Kind != b.Kind && (!a.isNominal() || !b.isNominal()), a.Kind == Pronoun || b.Kind == Pronoun:
		return "", false
	case a.Kind != Verb && min(a.Weight, b.Weight) == 1 && wordsim.Contrast(a.Word, b.Word):
		return Substitution, true
	}
	return "", true
}
