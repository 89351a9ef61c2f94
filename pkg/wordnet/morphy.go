package wordnet

import (
	"slices"
	"strings"
)

// detachments are the suffix changes of morphy(7WN), in the order tried.
var detachments = [posCount][]struct{ suffix, ending string }{
	Noun: {
		{"s", ""},
		{"ses", "s"},
		{"xes", "x"},
		{"zes", "z"},
		{"ches", "ch"},
		{"shes", "sh"},
		{"men", "man"},
		{"ies", "y"},
	},
	Verb: {{"s", ""}, {"ies", "y"}, {"es", "e"}, {"es", ""}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""}},

	Adjective: {{"er", ""}, {"est", ""}, {"er", "e"}, {"est", "e"}},
}

// BaseForms returns the dictionary forms of an inflected word or phrase, as
// WordNet's morphy does: the form itself first, if it is one ("glasses" gives
// "glasses" and "glass"). Case is ignored, and words may be separated by spaces.
func (db *DB) BaseForms(form string, pos POS) []string {
	form = strings.ReplaceAll(strings.ToLower(form), " ", "_")
	var bases []string
	add := func(base string) {
		if !slices.Contains(bases, base) && db.knows(base, pos) {
			bases = append(bases, base)
		}
	}
	add(form)
	if listed := db.exceptions[pos][form]; len(listed) > 0 && listed[0] != form {
		for _, base := range listed {
			add(base)
		}
		return bases
	}
	compound := strings.ContainsAny(form, "-_")
	if pos != Verb || !compound {
		if base := db.reduce(form, pos); base != form {
			add(base)
			return bases
		}
	}
	if compound {
		count := len(bases)
		if add(db.reduceParts(form, pos)); pos == Verb && len(bases) == count {
			// In "comes to grips" only the verb is inflected.
			verb, rest, _ := strings.Cut(form, "_")
			add(db.reduce(verb, pos) + "_" + rest)
		}
	}
	return bases
}

func (db *DB) has(lemma string, pos POS) bool {
	e := db.entry(lemma, pos).senses
	return e.to > e.from
}

var dropSeparators = strings.NewReplacer("_", "", "-", "")

// knows reports whether the index has word, however its parts are joined.
func (db *DB) knows(word string, pos POS) bool {
	if db.has(word, pos) {
		return true
	}
	return strings.ContainsAny(word, "-_.") &&
		(db.has(strings.ReplaceAll(word, "_", "-"), pos) || db.has(strings.ReplaceAll(word, "-", "_"), pos) ||
			db.has(dropSeparators.Replace(word), pos) || db.has(strings.ReplaceAll(word, ".", ""), pos))
}

// reduce returns the first base of word, or word itself if it has none.
func (db *DB) reduce(word string, pos POS) string {
	if listed := db.exceptions[pos][word]; len(listed) > 0 {
		return listed[0]
	}
	stem, ful := word, ""
	if pos == Noun {
		if container, ok := strings.CutSuffix(word, "ful"); ok {
			stem, ful = container, "ful"
		} else if strings.HasSuffix(word, "ss") || len(word) <= 2 {
			return word
		}
	}
	for _, d := range detachments[pos] {
		if root, ok := strings.CutSuffix(stem, d.suffix); ok && root != "" && db.knows(root+d.ending, pos) {
			return root + d.ending + ful
		}
	}
	return word
}

func (db *DB) reduceParts(form string, pos POS) string {
	var reduced strings.Builder
	for {
		i := strings.IndexAny(form, "-_")
		if i < 0 {
			return reduced.String() + db.reduce(form, pos)
		}
		reduced.WriteString(db.reduce(form[:i], pos))
		reduced.WriteByte(form[i])
		form = form[i+1:]
	}
}
