// Package chunk reads flat phrases and names off a dependency tree.
package chunk

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Phrases groups each word with the close modifiers that stand beside it.
func Phrases(tokens []syntax.Token) []syntax.Phrase {
	var phrases []syntax.Phrase
	lastOwner := -1
	for i := range tokens {
		owner := i
		for belongsToHead(tokens, owner) {
			owner = tokens[owner].Head
		}
		kind := kindOf(&tokens[owner])
		if kind == "" {
			lastOwner = -1
			continue
		}
		if owner == lastOwner {
			phrases[len(phrases)-1].End++
		} else {
			phrases = append(phrases, syntax.Phrase{Kind: kind, Range: syntax.Range{Start: i, End: i + 1}})
		}
		lastOwner = owner
	}
	return phrases
}

func belongsToHead(tokens []syntax.Token, i int) bool {
	t := &tokens[i]
	if t.Head == syntax.Root {
		return false
	}
	verbal := lexicon.IsVerb(tokens[t.Head].Tag)
	switch t.BaseRelation() {
	case "det", "nummod", "compound", "flat", "fixed", "goeswith":
		return true
	case "amod", "nmod":
		return t.Head > i
	case "aux":
		return verbal
	case "advmod":
		return t.Head == i+1 || verbal && t.Lemma == "not"
	}
	return t.Tag == "POS" || t.Tag == "HYPH" || t.Tag == "TO" && verbal
}

func kindOf(t *syntax.Token) string {
	switch t.Tag[:min(2, len(t.Tag))] {
	case "NN", "PR", "CD", "DT", "WP", "WD", "EX", "$", "FW", "AD":
		return "NP"
	case "VB", "MD":
		return "VP"
	case "JJ":
		return "ADJP"
	case "RB", "WR", "RP":
		return "ADVP"
	case "IN", "TO":
		if t.Relation == "mark" {
			return "SBAR"
		}
		return "PP"
	}
	return ""
}

// Entities returns the runs of proper nouns, taking in the small words and
// numbers inside a name: "Bank of England", "Apollo 11".
func Entities(tokens []syntax.Token) []syntax.Range {
	var entities []syntax.Range
	for i := range tokens {
		last := len(entities) - 1
		t := &tokens[i]
		switch {
		case last >= 0 && entities[last].End == i && (lexicon.IsProper(t.Tag) || t.Tag == "CD" && t.Head == i-1):
			entities[last].End++
		case !lexicon.IsProper(t.Tag):
		case last >= 0 && entities[last].End == i-1 && slices.Contains([]string{"of", "&", "-"}, tokens[i-1].Norm):
			entities[last].End = i + 1
		default:
			entities = append(entities, syntax.Range{Start: i, End: i + 1})
		}
	}
	return entities
}
