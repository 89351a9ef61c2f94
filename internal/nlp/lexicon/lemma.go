package lexicon

import (
	"strings"

	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

var closedLemmas = wordLists.Groups("closedLemmas")

func (l *Lexicon) lemma(norm, tag string, word *Word) string {
	if lemma, ok := closedLemmas[norm]; ok && !IsNoun(tag) && tag != "PRP$" {
		return lemma
	}
	pos, open := POS(tag)
	switch {
	case norm == "'s" && pos == wordnet.Verb:
		return "be"
	case !open:
		return norm
	}
	base := word.bases[pos]
	switch tag {
	case "NNS", "NNPS", "VBZ":
		if base == "" && len(l.db.Senses(norm, pos)) == 0 && len(norm) > 3 && !strings.HasSuffix(norm, "ss") {
			return strings.TrimSuffix(norm, "s")
		}
	case "VBD", "VBN", "VBG", "JJR", "JJS":
	case "RBR", "RBS":
		if base == "" {
			base = word.bases[wordnet.Adjective] // faster
		}
	default:
		// The tag says that the word is uninflected; believe it if WordNet can.
		if tag == "NNP" || len(l.db.Senses(norm, pos)) > 0 {
			return norm
		}
	}
	if base == "" {
		return norm
	}
	return base
}
