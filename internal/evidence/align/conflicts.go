package align

import (
	"slices"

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
	x.noteLooseMatches()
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
