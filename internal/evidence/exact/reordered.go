package exact

import (
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
)

// compareReordered rules on an answer that has the key's own items and no others. It goes by the words as they are
// typed, since the same items are often parsed in another way when they are moved.
func (c *Case) compareReordered() Ruling {
	wanted := typedItems(c.A.Text, c.Given)
	if wanted == nil {
		return Ruling{}
	}
	said := typedItems(c.B.Text, c.Echoed)
	switch {
	case !slices.Equal(slices.Sorted(slices.Values(wanted)), slices.Sorted(slices.Values(said))):
		return Ruling{}
	case c.Order == AnyOrder || slices.Equal(wanted, said):
		return Ruling{Outcome: Stated}
	case hasWord(c.B.Text, sequenceWords) || hasWord(c.B.Text, reorderings):
		return Ruling{} // Each item may say its own place.
	}
	return contradiction(align.SwappedRoles, c.A.All(), c.B.All())
}

var (
	// plainJoints are those that say nothing of order or of choice.
	plainJoints = wordLists.Set("plainJoints")
	articles    = wordLists.Set("articles")
)

// typedItems returns the words of each item of a short list, or nil if a text is no such list. It passes over
// an opening that has only the question's words, such as "The three states are".
func typedItems(s *align.Text, known []bool) []string {
	const longestItem, longestList = 4, 60
	if len(s.Tokens) > longestList {
		return nil
	}
	items, onlyKnown := [][]string{nil}, true
	for i, t := range s.Tokens {
		last, term := len(items)-1, s.TermAt(i)
		switch {
		case plainJoints[t.Norm]:
			items = append(items, nil)
		case last == 0 && onlyKnown && (t.Lemma == "be" || t.Norm == ":"):
			items[0] = nil
		case articles[t.Norm] && startsWithLetter(word(s, i+1)), t.Norm == "." && i == len(s.Tokens)-1:
		case !startsWithLetter(t.Norm) || t.Lemma == "not" || t.Norm == "no" || t.Norm == "then" || t.Tag == "IN" && t.Norm != "of":
			return nil // Such a word may govern the items that follow it, and not only its own.
		default:
			items[last] = append(items[last], t.Norm)
			onlyKnown = onlyKnown && (term < 0 || marked(known, term) || s.Terms[term].Kind == align.Pronoun)
		}
	}
	var texts []string
	for _, words := range items {
		if len(words) > longestItem {
			return nil
		} else if words != nil {
			texts = append(texts, strings.Join(words, " "))
		}
	}
	if len(texts) < 2 || len(texts) == 2 && !hasWord(s, and) {
		return nil
	}
	return texts
}
