package align

import (
	"slices"
	"strings"
)

const (
	shortestTypo = 3
	longestTypo  = 30
)

// mayBeMisspelt reports whether a term is no English word, yet looks like one.
// A real word is never corrected, and nor is a formula.
func (term *Term) mayBeMisspelt() bool {
	return term.IsUnknown() && len(term.Key) >= shortestTypo && len(term.Key) <= longestTypo &&
		!strings.ContainsAny(term.Key, "0123456789")
}

// Misspells reports whether a term is a likely slip for a word.
func (term *Term) Misspells(word string) bool { return term.mayBeMisspelt() && isSlip(term.Key, word) }

// isMisspelling reports whether typed is a likely slip for a term of text.
func isMisspelling(typed string, target *Term, text *Text) bool {
	if target.amount != nil || target.Kind == Label {
		return false
	}
	// With no dictionary to say which is right, two unknown words must be long
	// before one letter is a slip: NADH is not NADPH.
	const longUnknown = 7
	if target.mayBeMisspelt() && min(len(typed), len(target.Key)) < longUnknown {
		return false
	}
	return slices.ContainsFunc(target.forms, func(form string) bool { return isSlip(typed, form) }) ||
		isSlip(strings.TrimSuffix(typed, "s"), text.Tokens[target.Head].Lemma)
}

func isSlip(typed, intended string) bool {
	const twoSlipsFrom = 7
	if strings.Contains(typed, "f") && !strings.Contains(typed, "ph") {
		intended = strings.ReplaceAll(intended, "ph", "f") // spelt as it sounds
	}
	allowed := 1
	if min(len(typed), len(intended)) >= twoSlipsFrom-1 && max(len(typed), len(intended)) >= twoSlipsFrom &&
		typed[0] == intended[0] {
		allowed = 2
	}
	if len(intended) < shortestTypo || editDistance(typed, intended, allowed) > allowed {
		return false
	}
	x, y := typed[max(0, len(typed)-3):], intended[len(intended)-3:]
	if x != y && contrastEndings[x] != "" && contrastEndings[x] == contrastEndings[y] {
		return false
	}
	// A missing "un" is no slip.
	return !slices.ContainsFunc(negativePrefixes[:len(negativePrefixes)-1], func(prefix string) bool {
		return prefix+typed == intended || prefix+intended == typed
	})
}

// editDistance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b. Past limit it returns limit+1.
func editDistance(a, b string, limit int) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch gap := max(len(a)-len(b), len(b)-len(a)); {
	case a == "" || b == "" || gap > limit:
		return min(gap, limit+1)
	case limit == 0:
		return 1
	}
	best := min(editDistance(a[1:], b[1:], limit-1), editDistance(a[1:], b, limit-1), editDistance(a, b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		best = min(best, editDistance(a[2:], b[2:], limit-1))
	}
	return 1 + best
}
