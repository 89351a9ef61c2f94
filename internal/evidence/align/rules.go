package align

import "slices"

// testdata/rules.tsv has examples on which each rule must fire, and must not.

type matchingRule struct {
	name   string
	extend func(s *Side, background *Text) (fired bool)
}

var matchingRules = []matchingRule{
	{"mistyped_grammar_word", (*Side).excuseSlips},
	{"support_verb", (*Side).excuseSupportVerbs},
	{"idle_particle", (*Side).excuseParticles},
	{"pronoun", (*Side).resolvePronouns},
	{"degree_word", (*Side).joinDegreeWords},
}

// conflictRule reads a matching, and records what it finds.
type conflictRule struct {
	name  string
	apply func(Matching, *findings)
}

// conflictRules let polarity compose. The first find opposites and swaps. The next
// cancel an opposite against a swap (larger than, smaller than) or against a
// negation (not open, closed). What is left of each is a conflict.
var conflictRules = []conflictRule{
	{"opposite_words", Matching.findOppositeWords},
	{"less", Matching.findLess},
	{"opposite_prepositions", Matching.findOppositeMarkers},
	{"reversed_direction", Matching.findReversedDirections},
	{"rival_prepositions", Matching.findRivalMarkers},
	{"and_or", Matching.findChangedConjunctions},
	{"reversed_roles", Matching.findReversedRoles},
	{"exchanged_roles", Matching.findExchangedRoles},
	{"exchanged_places", Matching.findOrderSwaps},
	{"exchanged_prepositions", Matching.findMarkerSwaps},

	{"converse", Matching.cancelConverses},
	{"negated_opposite", Matching.cancelNegatedOpposites},

	{"negation", Matching.findNegations},
	{"stranded_negation", Matching.findStrandedNegations},
	{"rival_terms", Matching.findRivals},
	{"loose_match", Matching.findLooseMatches},
}

// findings is what the rules have found so far.
type findings struct {
	flips                   []flip
	swaps                   []swap
	conflicts, replacements []Conflict
	counts                  map[string]float64
	// cancelled holds the opposites that something else undoes, and spent the
	// negations that do so.
	cancelled []flip
	spent     []*negation

	changes int
}

func (f *findings) addFlip(found flip) {
	f.flips = append(f.flips, found)
	f.changes++
}

func (f *findings) addSwap(found swap) {
	f.swaps = append(f.swaps, found)
	f.changes++
}

func (f *findings) addReplacement(c Conflict) {
	f.replacements = append(f.replacements, c)
	f.changes++
}

// addConflict passes over a conflict if one of its kind is already at that place.
func (f *findings) addConflict(c Conflict) {
	f.conflicts = withConflict(f.conflicts, c)
	f.changes++
}

func (f *findings) cancelFlip(i int) {
	f.cancelled = append(f.cancelled, f.flips[i])
	f.flips = slices.Delete(f.flips, i, i+1)
	f.changes++
}

// cancelSwaps returns how many it removed.
func (f *findings) cancelSwaps(undone func(swap) bool) int {
	before := len(f.swaps)
	f.swaps = slices.DeleteFunc(f.swaps, undone)
	f.changes += before - len(f.swaps)
	return before - len(f.swaps)
}

// examine applies rules. It leaves x as it is.
func (x Matching) examine(rules []conflictRule) *Alignment {
	f := &findings{counts: map[string]float64{}}
	var fired []string
	for _, rule := range rules {
		before := f.changes
		rule.apply(x, f)
		if f.changes > before {
			fired = append(fired, rule.name)
		}
	}
	for _, left := range f.flips {
		f.addConflict(Conflict{Opposition, left.a, left.b})
	}
	for _, left := range f.swaps {
		f.addConflict(Conflict{SwappedRoles, left.a, left.b})
	}
	slices.SortStableFunc(f.conflicts, func(p, q Conflict) int { return p.A.Start - q.A.Start })
	return &Alignment{x.credited(f), f.conflicts, f.replacements, f.counts, fired}
}

// credited returns a copy in which opposite words state each other fully if they
// are cancelled, and otherwise not at all.
func (x Matching) credited(f *findings) Matching {
	if len(f.flips)+len(f.cancelled) == 0 {
		return x
	}
	a, b := *x.A, *x.B
	a.Matches, a.other = slices.Clone(a.Matches), &b
	b.Matches, b.other = slices.Clone(b.Matches), &a
	for strength, flips := range [...][]flip{0: f.flips, 1: f.cancelled} {
		for _, opposite := range flips {
			if opposite.term != none {
				m := &a.Matches[opposite.term]
				m.Strength, b.Matches[m.Partner].Strength = float64(strength), float64(strength)
			}
		}
	}
	return Matching{&a, &b}
}

// pairs yields each term of A that has a partner of its own, and that partner.
func (x Matching) pairs(yield func(i, j int) bool) {
	for i, m := range x.A.Matches {
		if m.Partner != none && !m.Repeat && !yield(i, m.Partner) {
			return
		}
	}
}
