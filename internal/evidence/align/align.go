// Package align matches two texts once, word to word and role to role, and reads
// off that match what they share, what each lacks, and where they disagree.
package align

import (
	"cmp"
	"math"
	"slices"

	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Match is what became of a term.
type Match struct {
	// Partner is a term of the other text. Relation is empty if there is none.
	Partner  int
	Relation Relation
	// Strength is how much of the term the other text states, from 0 to 1.
	Strength float64
	// Repeat marks a term whose partner is taken by an earlier mention of it.
	Repeat bool
}

// Side is one text of an alignment.
type Side struct {
	*Text
	Matches []Match // by term
	// Misspelt is set if a word was matched only after its spelling was corrected.
	Misspelt bool

	other    *Side
	concepts []int  // by term; aligned terms share one
	inPhrase []bool // by token: part of an equivalent phrase
	edges    map[edge]bool
}

// Alignment is the account of two texts.
type Alignment struct {
	A, B      *Side
	Conflicts []Conflict
	// Replacements are different words in one place that may yet mean the same, as
	// verbs and abstract nouns often do. They explain a rejection but do not force one.
	Replacements []Conflict
	// Evidence counts, by name, what was noticed but is no conflict by itself.
	Evidence map[string]float64
}

// Align matches a with b. A pronoun may stand for a word of its own text, or of
// background, which may be nil.
func Align(a, b *Text, phrases []equivalents.Match, background *Text) *Alignment {
	x := Lexical(a, b, phrases)
	for _, s := range [...]*Side{x.A, x.B} {
		s.excuseSupportWords()
		s.resolvePronouns(background)
	}
	x.assignConcepts()
	x.findConflicts()
	return x
}

// Lexical matches only the words of a and b, and looks for no conflicts.
func Lexical(a, b *Text, phrases []equivalents.Match) *Alignment {
	x := &Alignment{A: newSide(a), B: newSide(b), Evidence: map[string]float64{}}
	x.A.other, x.B.other = x.B, x.A
	for _, phrase := range phrases {
		x.matchPhrase(phrase)
	}
	x.matchTerms(candidates(a, b))
	x.A.excuseSlips()
	x.B.excuseSlips()
	return x
}

func newSide(t *Text) *Side {
	return &Side{Text: t, Matches: slices.Repeat([]Match{{Partner: none}}, len(t.Terms)), inPhrase: make([]bool, len(t.Tokens))}
}

// headTerm returns the last of a range's terms whose governor is outside it.
func (s *Side) headTerm(r syntax.Range) int {
	head := none
	for i := r.Start; i < r.End; i++ {
		if above := s.Tokens[i].Head; s.termOf[i] != none && (head == none || above < r.Start || above >= r.End) {
			head = s.termOf[i]
		}
	}
	return head
}

func (x *Alignment) matchPhrase(phrase equivalents.Match) {
	headA, headB := x.A.headTerm(phrase.A), x.B.headTerm(phrase.B)
	x.A.coverPhrase(phrase.A, headA, headB)
	x.B.coverPhrase(phrase.B, headB, headA)
}

func (s *Side) coverPhrase(r syntax.Range, head, partner int) {
	for i := r.Start; i < r.End; i++ {
		s.inPhrase[i] = true
		if term := s.termOf[i]; term != none {
			s.Matches[term] = Match{Partner: partner, Relation: Equivalent, Strength: 1, Repeat: term != head}
		}
	}
}

// matchTerms takes the best candidates first, each term once. Surroundings decide
// between mentions of one word, and a weak match needs some support from them.
func (x *Alignment) matchTerms(found [][]candidate) {
	var all []candidate
	for _, row := range found {
		for _, c := range row {
			c.support = x.support(found, c)
			short := min(len(x.A.Terms), len(x.B.Terms)) <= 2
			if c.support > 0 || short || c.relation != Opposite && c.strength >= 0.8 {
				all = append(all, c)
			}
		}
	}
	rank := func(c candidate) float64 {
		drift := math.Abs(float64(c.a)/float64(len(x.A.Terms)) - float64(c.b)/float64(len(x.B.Terms)))
		if c.relation == Same {
			c.strength += 0.2
		}
		return c.strength + 0.06*min(c.support, 4) - 0.02*drift
	}
	slices.SortStableFunc(all, func(p, q candidate) int { return cmp.Compare(rank(q), rank(p)) })
	for _, c := range all {
		if x.A.Matches[c.a].Relation == "" && x.B.Matches[c.b].Relation == "" {
			x.A.match(c.a, c.b, c, false)
			x.B.match(c.b, c.a, c, false)
		}
	}
	for _, c := range all {
		if c.relation != Opposite && c.strength >= 0.85 {
			x.A.match(c.a, c.b, c, true)
			x.B.match(c.b, c.a, c, true)
		}
	}
}

func (s *Side) match(term, partner int, c candidate, repeat bool) {
	if s.Matches[term].Relation != "" {
		return
	}
	s.Matches[term] = Match{partner, c.relation, c.strength, repeat}
	s.Misspelt = s.Misspelt || c.relation == Spelling && s.Terms[term].mayBeMisspelt()
}

// support counts the neighbours of a candidate's two terms that may match too.
func (x *Alignment) support(found [][]candidate, c candidate) (support float64) {
	likely := func(a, b int) bool {
		if a < 0 || b < 0 || a >= len(x.A.Terms) || b >= len(x.B.Terms) {
			return false
		}
		return x.A.Matches[a].Partner == b || slices.ContainsFunc(found[a], func(c candidate) bool { return c.b == b })
	}
	for _, step := range [...]int{-1, 1} {
		if likely(c.a+step, c.b+step) {
			support += 0.5
		}
	}
	if x.A.token(x.A.Terms[c.a].End).Norm == "than" && x.B.token(x.B.Terms[c.b].End).Norm == "than" {
		support += 0.5
	}
	for _, p := range x.A.Terms[c.a].links {
		for _, q := range x.B.Terms[c.b].links {
			if likely(p.governor, q.governor) {
				if support += 0.5; p.role == q.role {
					support += 0.5
				}
			}
		}
	}
	for _, a := range x.A.dependents[c.a] {
		if slices.ContainsFunc(x.B.dependents[c.b], func(b int) bool { return likely(a, b) }) {
			support++
		}
	}
	return support
}

// excuseSlips passes over a term that is only a mistyped "the" or "because".
func (s *Side) excuseSlips() {
	for i := range s.Terms {
		if s.Matches[i].Relation != "" || !s.Terms[i].mayBeMisspelt() || s.Terms[i].Word.Proper {
			continue
		}
		for j := range s.other.Tokens {
			if s.other.termOf[j] == none && isSlip(s.Tokens[s.Terms[i].Head].Norm, s.other.Tokens[j].Norm) {
				s.Matches[i], s.Misspelt = Match{none, Spelling, 1, true}, true
				break
			}
		}
	}
}

// excuseSupportWords passes over the verb of "made a decision" when the other text
// has "decided", and over the particle of "slows down" when it has "slows".
func (s *Side) excuseSupportWords() {
	excuse := func(term int) {
		if s.Matches[term].Relation == "" {
			s.Matches[term] = Match{none, Derived, 1, true}
		}
	}
	for i, m := range s.Matches {
		for _, l := range s.Terms[i].links {
			if m.Relation == Derived && m.Partner != none && s.Terms[i].Kind == Noun && l.governor != none && supportVerbs[s.Terms[l.governor].Key] {
				excuse(l.governor)
			}
		}
	}
	for i := range s.Terms {
		particle := &s.Tokens[s.Terms[i].Head]
		if particle.Relation != "compound:prt" || s.termOf[particle.Head] == none {
			continue
		}
		if m := s.Matches[s.termOf[particle.Head]]; m.Relation == Derived || m.Relation == Same && s.Word(particle.Head).Completes(particle.Norm) {
			excuse(i)
		}
	}
}

// resolvePronouns matches each pronoun with the term that has its role in the
// other text, if that term is something that the pronoun could stand for.
func (s *Side) resolvePronouns(background *Text) {
	for i := range s.Terms {
		if s.Terms[i].Kind != Pronoun || s.Matches[i].Relation != "" {
			continue
		}
		for _, l := range s.Terms[i].links {
			if l.governor == none || s.Matches[l.governor].Partner == none {
				continue
			}
			governor := s.Matches[l.governor].Partner
			for _, j := range s.other.dependents[governor] {
				rival, match := &s.other.Terms[j], &s.other.Matches[j]
				known := match.Relation != "" || background != nil && background.Mentions(rival.Key)
				if !known || !rival.isNominal() || !slices.Contains(rival.links, link{l.role, governor}) {
					continue
				}
				s.Matches[i] = Match{Partner: j, Relation: Reference, Strength: 1, Repeat: true}
				if match.Relation == "" || match.Repeat && match.Relation != Equivalent {
					*match, s.Matches[i].Repeat = Match{Partner: i, Relation: Reference, Strength: 1}, false
				}
			}
		}
	}
}

// edge is a link between concepts, and so comparable across the two texts.
type edge struct {
	dependent int
	role      string
	governor  int
}

func (x *Alignment) assignConcepts() {
	for _, s := range [...]*Side{x.A, x.B} {
		s.concepts = make([]int, len(s.Terms))
	}
	for i := range x.A.concepts {
		x.A.concepts[i] = i
	}
	for i, m := range x.B.Matches {
		if x.B.concepts[i] = len(x.A.Terms) + i; m.Partner != none && !m.Repeat {
			x.B.concepts[i] = m.Partner
		}
	}
	for _, s := range [...]*Side{x.A, x.B} {
		for i, m := range s.Matches {
			if m.Partner != none && m.Repeat {
				s.concepts[i] = s.other.concepts[m.Partner]
			}
		}
	}
	for _, s := range [...]*Side{x.A, x.B} {
		s.edges = make(map[edge]bool, len(s.Terms))
		for i := range s.Terms {
			for _, l := range s.Terms[i].links {
				s.edges[s.edge(i, l)] = true
			}
		}
	}
}

func (s *Side) edge(term int, l link) edge {
	if l.governor == none {
		return edge{s.concepts[term], l.role, none}
	}
	return edge{s.concepts[term], l.role, s.concepts[l.governor]}
}
