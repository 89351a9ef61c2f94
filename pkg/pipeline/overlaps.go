package pipeline

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// checkOverlaps gives each expectation as an answer. It should state no other reference.
func (c *checker) checkOverlaps(ctx context.Context) {
	for _, r := range c.written.References {
		if r.Misconception || len(c.written.References) == 1 {
			continue
		}
		references := nearest(r, c.written.References)
		a := c.try(ctx, c.probe(ctx, references...), r.Text)
		for j, other := range references {
			if a == nil || other.ID == r.ID || a.References[j].Status != Stated || a.References[j].Uncertain {
				continue
			}
			// Words alone can miss that one word differs, so each must be there.
			plain := a.References[j].Score >= c.mode.answers.Settings.Sure &&
				(a.Model.Encoder != "" || shareOfWords(r.Text, other.Text, stem+1) == 1)
			switch {
			case other.Misconception && plain:
				c.add(
					"states_misconception",
					severityError,
					r.ID,
					"This states the misconception %s, so a right answer would be marked wrong. Reword that to say "+
						"only what is wrong in it.",
					quote(other.ID),
				)
			case other.Misconception:
				c.add("near_misconception", severityWarning, r.ID,
					"This is close to the misconception %s. Reword that to say only what is wrong in it.", quote(other.ID))
			case plain && !slices.Contains(other.Wordings, r.Text):
				c.add(
					"states_expectation",
					severityWarning,
					r.ID,
					"This states the expectation %s too, so one idea earns both. Merge the two, or make one a "+
						"wording of the other.",
					quote(other.ID),
				)
			}
		}
	}
}

// nearest returns a few references of each kind, in their order: those of which one has the largest share of the words.
// To read every pair would take a time that grows with the square of their number.
func nearest(r Reference, all []Reference) []Reference {
	const ofEachKind = 4
	shares := map[string]float64{}
	for _, other := range all {
		// Every word counts, since an answer such as "8" has no long one. The very same text goes first.
		if shares[other.ID] = shareOfWords(r.Text, other.Text, 1); strings.EqualFold(r.Text, other.Text) {
			shares[other.ID] = 2
		}
	}
	shares[r.ID] = 3 // It must be among them.
	taken, chosen := map[bool]int{}, map[string]bool{}
	for _, other := range slices.SortedStableFunc(slices.Values(all), func(a, b Reference) int { return cmp.Compare(shares[b.ID], shares[a.ID]) }) {
		taken[other.Misconception]++
		chosen[other.ID] = taken[other.Misconception] <= ofEachKind
	}
	return slices.DeleteFunc(slices.Clone(all), func(other Reference) bool { return !chosen[other.ID] })
}

// stem is how many letters make the start of a word.
const stem = 4

// shareOfWords returns the share of another text's words of which a text has the start. It counts those of at least so
// many letters, and is 1 if there are none.
func shareOfWords(text, other string, letters int) float64 {
	text, all, lacking := strings.ToLower(text), 0, 0
	for word := range strings.FieldsSeq(strings.ToLower(other)) {
		if len(word) >= letters {
			if all++; !strings.Contains(text, word[:min(len(word), stem)]) {
				lacking++
			}
		}
	}
	return 1 - float64(lacking)/float64(max(all, 1))
}
