package align

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/wordsim"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// ConflictKind is a way in which two texts disagree.
type ConflictKind string

// The kinds of conflict.
const (
	Negation     ConflictKind = "negation"
	Opposition   ConflictKind = "opposite"
	SwappedRoles ConflictKind = "swapped_roles"
	Quantity     ConflictKind = "quantity"
	Substitution ConflictKind = "substitution"
)

// ConflictKinds lists them all.
var ConflictKinds = []ConflictKind{Negation, Opposition, SwappedRoles, Quantity, Substitution}

// Conflict is a place in each text, as tokens.
type Conflict struct {
	Kind ConflictKind
	A, B syntax.Range
}

func cover(a, b syntax.Range) syntax.Range {
	return syntax.Range{Start: min(a.Start, b.Start), End: max(a.End, b.End)}
}

func overlaps(a, b syntax.Range) bool { return a.Start < b.End && b.Start < a.End }

// findConflicts lets polarity compose. An opposite is undone by swapped roles
// (larger than, smaller than) or by a negation (not open, closed); what is left
// of each is a conflict.
func (x *Alignment) findConflicts() {
	flips := x.findFlips()
	x.setStrength(flips, 1)
	swaps := x.findSwaps()
	flips, swaps = x.cancelConverses(flips, swaps)
	flips = x.compareNegations(flips)
	for _, f := range flips {
		x.report(Opposition, f.a, f.b)
	}
	x.setStrength(flips, 0)
	for _, s := range swaps {
		x.report(SwappedRoles, s.a, s.b)
	}
	x.compareRivals()
	slices.SortStableFunc(x.Conflicts, func(p, q Conflict) int { return p.A.Start - q.A.Start })
}

// setStrength says how much each pair of opposite words states the other.
func (x *Alignment) setStrength(flips []flip, strength float64) {
	for _, f := range flips {
		if f.term != none {
			x.A.Matches[f.term].Strength, x.B.Matches[x.A.Matches[f.term].Partner].Strength = strength, strength
		}
	}
}

// Disputed reports whether a term of a side lies in a conflict.
func (x *Alignment) Disputed(s *Side, term int) bool {
	return slices.ContainsFunc(x.Conflicts, func(c Conflict) bool {
		return s == x.A && overlaps(c.A, s.Terms[term].Range) || s == x.B && overlaps(c.B, s.Terms[term].Range)
	})
}

// report adds a conflict, unless one of its kind is already at that place.
func (x *Alignment) report(kind ConflictKind, a, b syntax.Range) {
	if !slices.ContainsFunc(x.Conflicts, func(c Conflict) bool { return c.Kind == kind && overlaps(c.A, a) && overlaps(c.B, b) }) {
		x.Conflicts = append(x.Conflicts, Conflict{kind, a, b})
	}
}

// report is Alignment.report with this side's range first.
func (s *Side) report(x *Alignment, kind ConflictKind, own, other syntax.Range) {
	if s == x.B {
		own, other = other, own
	}
	x.report(kind, own, other)
}

// compareJoints looks at the small words that lead up to two aligned terms. Most
// prepositions can stand for one another, but "under" cannot stand for "on", nor
// "or" for "and".
func (x *Alignment) compareJoints(i, j int) {
	a, b := &x.A.Terms[i], &x.B.Terms[j]
	if slices.Contains(rivalMarkers[a.marker], b.marker) && x.A.conceptAt(i-1) == x.B.conceptAt(j-1) {
		x.report(Substitution, x.A.withMarker(i), x.B.withMarker(j))
	} else if a.marker != b.marker && a.marker != "" && b.marker != "" {
		x.Evidence["marker_changed"]++
	}
	p, q := x.A.child(a.Head, "cc"), x.B.child(b.Head, "cc")
	if both := x.A.token(p).Norm + " " + x.B.token(q).Norm; (both == "and or" || both == "or and") && x.A.Negations()+x.B.Negations() == 0 {
		x.report(Substitution, cover(syntax.Range{Start: p, End: p + 1}, a.Range), cover(syntax.Range{Start: q, End: q + 1}, b.Range))
	}
}

// compareRivals looks at unmatched terms that stand in the same place.
func (x *Alignment) compareRivals() {
	const reach = 40
	freeA, freeB := x.A.unmatched(), x.B.unmatched()
	amountsA, amountsB := x.A.countAmounts(freeA), x.B.countAmounts(freeB)
	taken := make([]bool, len(x.B.Terms))
	for _, i := range freeA {
		for _, j := range nearest(freeB, i*len(x.B.Terms)/len(x.A.Terms), reach) {
			a, b := &x.A.Terms[i], &x.B.Terms[j]
			bothAmounts := a.Kind == Amount && b.Kind == Amount
			evident := bothAmounts && (amountsA == 1 && amountsB == 1 && (a.amount.Dimension == "" || b.amount.Dimension == "") &&
				min(len(x.A.Terms), len(x.B.Terms)) <= 3 || a.amount.Dimension != "" && a.amount.Dimension == b.amount.Dimension)
			if taken[j] || !evident && !x.samePlace(i, j) {
				continue
			}
			kind, comparable := rivalry(a, b)
			if !comparable {
				continue
			}
			taken[j] = true
			if kind != "" {
				x.report(kind, a.Range, b.Range)
			} else {
				x.Evidence["replaced_"+string(a.Kind)]++
				x.Evidence["replaced_distance"] += min(a.Weight, b.Weight) * (1 - wordsim.Lin.Similarity(a.Word, b.Word))
			}
			break
		}
	}
}

func (s *Side) unmatched() (terms []int) {
	for i, m := range s.Matches {
		if m.Relation == "" || m.Repeat && (s.Terms[i].Kind == Amount || s.Terms[i].Kind == Label) && m.Relation == Same && s.Terms[i].amount != nil {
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
func (x *Alignment) samePlace(i, j int) bool {
	for _, p := range x.A.Terms[i].links {
		for _, q := range x.B.Terms[j].links {
			if p.role == q.role && p.governor != none && q.governor != none && x.A.concepts[p.governor] == x.B.concepts[q.governor] {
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
	case a.Kind == Amount && b.amount != nil, b.Kind == Amount && a.amount != nil, a.Kind == Quantifier && b.Kind == Quantifier:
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
