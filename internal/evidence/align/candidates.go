package align

import (
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/lexical/unit"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

// Relation is why two terms are aligned.
type Relation string

// The relations between aligned terms.
const (
	Same       Relation = "same"
	Spelling   Relation = "spelling"
	Equivalent Relation = "equivalent"
	Synonym    Relation = "synonym"
	Derived    Relation = "derived"
	Related    Relation = "related" // one is more general, or they are near synonyms
	Opposite   Relation = "opposite"
	Reference  Relation = "reference" // one is a pronoun
)

// Relations lists them all.
var Relations = []Relation{Same, Spelling, Equivalent, Synonym, Derived, Related, Opposite, Reference}

// candidate is a pair of terms that may be aligned.
type candidate struct {
	a, b     int
	relation Relation
	strength float64 // how much of one the other states
	support  float64 // how alike their surroundings are
}

// maxRivals bounds the candidates that one word can have by one route.
const maxRivals = 6

// index finds the terms of a text by spelling and by sense.
type index struct {
	byForm  map[string][]int
	bySense map[wordnet.Synset][]senseUse
}

type senseUse struct {
	term int
	rank uint8
}

func newIndex(t *Text) *index {
	x := &index{make(map[string][]int, 2*len(t.Terms)), make(map[wordnet.Synset][]senseUse, 4*len(t.Terms))}
	for i := range t.Terms {
		term := &t.Terms[i]
		for _, form := range term.forms {
			x.byForm[form] = append(x.byForm[form], i)
		}
		if group := term.group(); group != term.Key {
			x.byForm[group] = append(x.byForm[group], i)
		}
		if term.amount != nil {
			x.byForm[amounts] = append(x.byForm[amounts], i)
		}
		for _, l := range term.senseLinks() {
			if l.Relation == wordsim.Synonym && len(x.bySense[l.Synset]) < maxRivals {
				x.bySense[l.Synset] = append(x.bySense[l.Synset], senseUse{i, l.Rank})
			}
		}
	}
	return x
}

// amounts is the key under which an index lists every number.
const amounts = " "

func (term *Term) senseLinks() []wordsim.Link {
	if term.Kind == Noun || term.Kind == Verb || term.Kind == Modifier || term.Kind == Name {
		return term.Word.Links
	}
	return nil
}

// nearest returns up to limit of the terms, those around a position.
func nearest(terms []int, position, limit int) []int {
	at, _ := slices.BinarySearch(terms, position)
	from := max(0, min(at-limit/2, len(terms)-limit))
	return terms[from:min(len(terms), from+limit)]
}

// candidates lists, for each term of a, the terms of b that it may match.
func candidates(a, b *Text) [][]candidate {
	found := make([][]candidate, len(a.Terms))
	add := func(c candidate) {
		i := slices.IndexFunc(found[c.a], func(old candidate) bool { return old.b == c.b })
		if i < 0 {
			found[c.a] = append(found[c.a], c)
		} else if c.strength > found[c.a][i].strength {
			found[c.a][i] = c
		}
	}
	a.propose(b, add)
	b.propose(a, func(c candidate) {
		c.a, c.b = c.b, c.a
		add(c)
	})
	return found
}

// propose offers each of t's terms to the terms of other that it leads to.
func (t *Text) propose(other *Text, add func(candidate)) {
	for i := range t.Terms {
		term, position := &t.Terms[i], i*len(other.Terms)/len(t.Terms)
		exact := false
		offer := func(form string, relation Relation, strength float64) {
			for _, j := range nearest(other.index.byForm[form], position, maxRivals) {
				if rival := &other.Terms[j]; relation == Synonym && rival.Key != form &&
					(t.isPhysical(i) || other.isPhysical(j)) {
					continue
				} else if relation == Same && !slices.Contains(rival.forms, form) {
					add(candidate{a: i, b: j, relation: Synonym, strength: groupStrength})
				} else if term.amount == nil || rival.amount == nil {
					exact = exact || relation == Same
					add(candidate{a: i, b: j, relation: relation, strength: strength})
				}
			}
		}
		if term.amount != nil {
			for _, j := range nearest(other.index.byForm[amounts], position, 4*maxRivals) {
				if term.amount.Equal(*other.Terms[j].amount) {
					add(candidate{a: i, b: j, relation: Same, strength: 1})
				}
			}
			continue
		}
		for _, form := range term.forms {
			offer(form, Same, 1)
		}
		if group := term.group(); group != term.Key {
			offer(group, Synonym, groupStrength)
		}
		term.eachOpposite(func(form string) { offer(form, Opposite, listedOppositeStrength) })
		t.proposeBySense(i, other, add)
		if !exact && term.mayBeMisspelt() {
			for j := range other.Terms {
				if isMisspelling(t.Tokens[term.Head].Norm, &other.Terms[j], other) {
					add(candidate{a: i, b: j, relation: Spelling, strength: 0.97})
				}
			}
		}
	}
}

// isPhysical reports whether a verb that can state a trend is said of a thing. Prices
// that sink also shrink, but a ship that sinks does not.
func (t *Text) isPhysical(verb int) bool {
	group := t.Terms[verb].group()
	return (group == "increase" || group == "decrease") && t.Terms[verb].trend == "" &&
		slices.ContainsFunc(t.dependents[verb], func(d int) bool {
			return t.roleToward(d, verb) == subject && t.Terms[d].Word.Countable()
		})
}

const (
	groupStrength = 0.88
	// A listed opposite outranks a synonym by some rare sense.
	listedOppositeStrength = 0.9
)

// eachOpposite yields the opposites that the term has apart from WordNet's.
func (term *Term) eachOpposite(yield func(form string)) {
	for _, key := range [...]string{term.Key, term.group()} {
		for _, opposite := range opposites[key] {
			yield(opposite)
		}
		for _, converse := range converses[key] {
			yield(converse)
		}
	}
	for _, prefix := range negativePrefixes {
		if root, ok := strings.CutPrefix(term.Key, prefix); ok && len(root) >= shortestStem &&
			(term.Kind != Noun || prefix[0] == 'n') {
			yield(root)
		}
	}
	if root, ok := strings.CutSuffix(term.Key, "less"); ok && len(root) >= shortestStem {
		yield(root)
	}
	const longestAffix = 6
	for n := 2; n <= min(longestAffix, len(term.Key)-shortestStem); n++ {
		for _, prefix := range contrastPrefixes[term.Key[:n]] {
			yield(prefix + term.Key[n:])
		}
		stem := len(term.Key) - n
		for _, suffix := range contrastSuffixes[term.Key[stem:]] {
			yield(term.Key[:stem] + suffix)
		}
	}
}

const shortestStem = 4

func (t *Text) proposeBySense(i int, other *Text, add func(candidate)) {
	term := &t.Terms[i]
	for _, l := range term.senseLinks() {
		for _, use := range other.index.bySense[l.Synset] {
			rival := &other.Terms[use.term]
			c := candidate{a: i, b: use.term}
			// Rare senses make weak matches.
			rarity := min(float64(l.Rank+use.rank), 10)
			switch {
			case term.Key == rival.Key || !term.Word.SpeltAs(l.Synset, t.Tokens[term.Head].Text) ||
				!rival.Word.SpeltAs(l.Synset, other.Tokens[rival.Head].Text) || unit.Rivals(term.Key, rival.Key):
				continue
			case l.Relation == wordsim.Synonym && editDistance(term.Key, rival.Key, 2) <= 2 &&
				min(len(term.Key), len(rival.Key)) > 3:
				c.relation, c.strength = Same, 1 // colour, color
			case l.Relation == wordsim.Synonym && term.Kind == Noun && rarity >= 5:
				c.relation, c.strength = Related, 0.6 // mass and volume both mean bulk
			case l.Relation == wordsim.Synonym:
				c.relation, c.strength = Synonym, 0.95-0.025*rarity
			case l.Relation == wordsim.Derived && wordsim.ShareStem(term.Key, rival.Key):
				c.relation, c.strength = Derived, 0.92
			case l.Relation == wordsim.Antonym && rarity < 8:
				c.relation, c.strength = Opposite, 0.85-0.025*rarity
			case l.Relation != wordsim.Antonym && rarity < 7:
				c.relation, c.strength = Related, 0.7-0.04*rarity
			default:
				continue
			}
			add(c)
		}
	}
}
