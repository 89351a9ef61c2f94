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

// Disputed reports whether a term of a side lies in a conflict.
func (x *Alignment) Disputed(s *Side, term int) bool {
	return slices.ContainsFunc(x.Conflicts, func(c Conflict) bool {
		return s == x.A && overlaps(c.A, s.Terms[term].Range) || s == x.B && overlaps(c.B, s.Terms[term].Range)
	})
}

func withConflict(all []Conflict, c Conflict) []Conflict {
	if slices.ContainsFunc(
		all,
		func(old Conflict) bool { return old.Kind == c.Kind && overlaps(old.A, c.A) && overlaps(old.B, c.B) },
	) {
		return all
	}
	return append(all, c)
}

// conflictOn returns a conflict whose first range is on the given side.
func (x Matching) conflictOn(s *Side, kind ConflictKind, own, other syntax.Range) Conflict {
	if s == x.B {
		return Conflict{kind, other, own}
	}
	return Conflict{kind, own, other}
}

// findRivalMarkers knows that most prepositions can stand for one another, but
// that "under" cannot stand for "on".
func (x Matching) findRivalMarkers(f *findings) {
	for i, j := range x.pairs {
		a, b := x.A.Terms[i].marker, x.B.Terms[j].marker
		switch {
		case a == b || a == "" || b == "" || oppositeMarkers(a, b) || x.reversesDirection(i, j):
		case slices.Contains(rivalMarkers[a], b) && x.A.conceptAt(i-1) == x.B.conceptAt(j-1):
			f.addConflict(Conflict{Substitution, x.A.withMarker(i), x.B.withMarker(j)})
		default:
			f.counts["marker_changed"]++
		}
	}
}

// findChangedConjunctions finds "or" for "and". Under a negation they can mean the same.
func (x Matching) findChangedConjunctions(f *findings) {
	if x.A.Negations()+x.B.Negations() > 0 {
		return
	}
	for i, j := range x.pairs {
		a, b := &x.A.Terms[i], &x.B.Terms[j]
		p, q := x.A.child(a.Head, "cc"), x.B.child(b.Head, "cc")
		if both := x.A.token(p).Norm + " " + x.B.token(q).Norm; both == "and or" || both == "or and" {
			f.addConflict(Conflict{Substitution, cover(single(p), a.Range), cover(single(q), b.Range)})
		}
	}
}

func single(token int) syntax.Range { return syntax.Range{Start: token, End: token + 1} }
