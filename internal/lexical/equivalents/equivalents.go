// Package equivalents finds phrases in two texts that mean the same: those in a
// table, WordNet's multi-word synonyms, formulas with their names, acronyms with their expansions, and
// compounds written as one word and as two.
package equivalents

import (
	"github.com/paraphrased/paraphrased/internal/lexical/substance"

	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

// Table holds groups of phrases. The nil Table is empty.
type Table map[string][]*phrase // by first word

// phrase is stored once, however many groups have it, so that the work on a text
// does not grow with their number.
type phrase struct {
	words  []string
	groups []int
	name   string
}

// Match is a run of tokens in each text.
type Match struct {
	A, B syntax.Range
	// Listed marks a match from a user's table.
	Listed bool
}

// Validate checks groups that a user wrote.
func Validate(groups [][]string) error {
	for i, group := range groups {
		if len(group) < 2 {
			return fmt.Errorf("equivalents[%d] needs at least two phrases", i)
		}
		for j, text := range group {
			if text == "" {
				return fmt.Errorf("equivalents[%d][%d] is empty", i, j)
			}
		}
	}
	return nil
}

// Only so many of a phrase's groups count, and only so many of the longest phrases
// that start at one word. Real tables stay far below both.
const maxGroups, maxAtOneWord = 8, 4

// NewTable returns a table of groups. A phrase matches whatever its case, and in
// any inflection if it is written in its dictionary form.
func NewTable(groups [][]string) Table {
	if len(groups) == 0 {
		return nil
	}
	table, known := Table{}, map[string]*phrase{}
	for id, group := range groups {
		for _, text := range group {
			var words []string
			for _, sentence := range token.Sentences(text) {
				for _, t := range sentence.Tokens {
					words = append(words, t.Norm)
				}
			}
			name := strings.Join(words, " ")
			if known[name] == nil && name != "" {
				known[name] = &phrase{words: words, name: name}
				table[words[0]] = append(table[words[0]], known[name])
			}
			if p := known[name]; p != nil && len(p.groups) < maxGroups && !slices.Contains(p.groups, id) {
				p.groups = append(p.groups, id)
			}
		}
	}
	for _, phrases := range table {
		slices.SortStableFunc(phrases, func(p, q *phrase) int { return len(q.words) - len(p.words) })
	}
	return table
}

//go:embed idioms.txt
var idiomLines string

var idioms = sync.OnceValue(func() Table {
	var groups [][]string
	for line := range strings.Lines(idiomLines) {
		if !strings.HasPrefix(line, "#") {
			groups = append(groups, strings.Split(line, ","))
		}
	}
	return NewTable(groups)
})

// substancesIn leaves out a symbol that may be a word, and a formula that is not known.
func substancesIn(text *analysis.Text) (found []occurrence) {
	for _, m := range substance.Find(text.Tokens) {
		if m.ID >= 0 && !m.Ambiguous {
			found = append(found, occurrence{m.Range, m.ID, strings.ToLower(text.Plain(m.Range))})
		}
	}
	return found
}

// occurrence is a phrase in a text. Two of one group are equivalent, unless they
// have the same name and so are the same phrase.
type occurrence struct {
	syntax.Range
	group int
	name  string
}

func (t Table) occurrences(text *analysis.Text) (found []occurrence) {
	tokens := text.Tokens
	for i := 0; i < len(tokens) && t != nil; i++ {
		phrases := t[tokens[i].Norm]
		if tokens[i].Lemma != tokens[i].Norm {
			phrases = slices.Concat(phrases, t[tokens[i].Lemma])
		}
		here := 0
		for _, p := range phrases {
			end := i + len(p.words)
			if here == maxAtOneWord || end > len(tokens) || !p.spells(tokens[i:end]) {
				continue
			}
			here++
			for _, group := range p.groups {
				found = append(found, occurrence{syntax.Range{Start: i, End: end}, group, p.name})
			}
		}
	}
	return found
}

// spells starts at the last word, since phrases with one first word often share more.
func (p *phrase) spells(tokens []syntax.Token) bool {
	for i, word := range slices.Backward(p.words) {
		if tokens[i].Norm != word && tokens[i].Lemma != word {
			return false
		}
	}
	return true
}

// synonyms lists the commonest senses of a text's collocations, and those of its
// single words that other has as a collocation. A word that other has too stands for itself.
func synonyms(text, other *analysis.Text) (found []occurrence) {
	const commonSenses = 3
	for _, c := range text.Collocations {
		for _, sense := range c.Senses[:min(len(c.Senses), commonSenses)] {
			found = append(found, occurrence{c.Range, int(sense), c.Lemma})
		}
	}
	senses := map[wordnet.Synset]bool{}
	for _, c := range other.Collocations {
		for _, sense := range c.Senses {
			senses[sense] = true
		}
	}
	for i := 0; i < len(text.Tokens) && len(senses) > 0; i++ {
		word := text.Word(i)
		for _, l := range word.Links {
			if l.Rank < 2*commonSenses && (l.Relation == wordsim.Synonym || l.Relation == wordsim.Hypernym) &&
				senses[l.Synset] &&
				(l.Relation == wordsim.Synonym || word.Narrows(l)) &&
				word.SpeltAs(l.Synset, text.Tokens[i].Text) &&
				!slices.ContainsFunc(other.Words, func(w *wordsim.Word) bool { return w.Lemma == word.Lemma }) {
				found = append(found, occurrence{syntax.Range{Start: i, End: i + 1}, int(l.Synset), word.Lemma})
			}
		}
	}
	return found
}

// Find returns the equivalent phrases of two texts. No token is in two matches:
// the users' tables have first pick, in order, and then the built-in sources.
func Find(a, b *analysis.Text, tables ...Table) []Match {
	m := matcher{usedA: make([]bool, len(a.Tokens)), usedB: make([]bool, len(b.Tokens))}
	for _, table := range tables {
		m.pair(table.occurrences(a), table.occurrences(b), false)
	}
	for i := range m.matches {
		m.matches[i].Listed = true
	}
	m.pair(idioms().occurrences(a), idioms().occurrences(b), false)
	if inA := substancesIn(a); inA != nil {
		m.pair(inA, substancesIn(b), false)
	}
	m.pair(synonyms(a, b), synonyms(b, a), true)
	for _, found := range append(acronyms(a, b), joined(a, b)...) {
		m.add(found.A, found.B)
	}
	for _, found := range append(acronyms(b, a), joined(b, a)...) {
		m.add(found.B, found.A)
	}
	return m.matches
}

type matcher struct {
	usedA, usedB []bool
	matches      []Match
}

// pair matches the occurrences of each group in order, the longest first. With
// phrasesOnly, two single words are no match.
func (m *matcher) pair(inA, inB []occurrence, phrasesOnly bool) {
	if len(inA) == 0 || len(inB) == 0 {
		return
	}
	longestFirst := func(x, y occurrence) int { return (y.End - y.Start) - (x.End - x.Start) }
	slices.SortStableFunc(inA, longestFirst)
	slices.SortStableFunc(inB, longestFirst)
	// A phrase that both texts have needs no partner.
	namesA, namesB := map[string]bool{}, map[string]bool{}
	for _, x := range inA {
		namesA[x.name] = true
	}
	waiting := map[int][]occurrence{}
	for _, y := range inB {
		if namesB[y.name] = true; !namesA[y.name] {
			waiting[y.group] = append(waiting[y.group], y)
		}
	}
	for _, x := range inA {
		if namesB[x.name] || slices.Contains(m.usedA[x.Start:x.End], true) {
			continue
		}
		queue := waiting[x.group]
		for len(queue) > 0 && slices.Contains(m.usedB[queue[0].Start:queue[0].End], true) {
			queue = queue[1:]
		}
		if waiting[x.group] = queue; len(queue) > 0 && (!phrasesOnly || x.End-x.Start+queue[0].End-queue[0].Start > 2) {
			m.add(x.Range, queue[0].Range)
		}
	}
}

func (m *matcher) add(a, b syntax.Range) {
	usedA, usedB := m.usedA[a.Start:a.End], m.usedB[b.Start:b.End]
	if slices.Contains(usedA, true) || slices.Contains(usedB, true) {
		return
	}
	for _, used := range [...][]bool{usedA, usedB} {
		for i := range used {
			used[i] = true
		}
	}
	m.matches = append(m.matches, Match{A: a, B: b})
}
