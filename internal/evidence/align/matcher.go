package align

import (
	"cmp"
	"math"
	"slices"

	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// match makes a matching, and names the rules that added to it.
func match(rules []matchingRule, a, b *Text, phrases []equivalents.Match, background *Text) (m Matching, fired []string) {
	m = matchWords(a, b, phrases)
	for _, rule := range rules {
		inA, inB := rule.extend(m.A, background), rule.extend(m.B, background)
		if inA || inB {
			fired = append(fired, rule.name)
		}
	}
	m.assignConcepts()
	return m, fired
}

func matchWords(a, b *Text, phrases []equivalents.Match) Matching {
	m := Matching{newSide(a), newSide(b)}
	m.A.other, m.B.other = m.B, m.A
	for _, phrase := range phrases {
		m.matchPhrase(phrase)
	}
	m.matchTerms(candidates(a, b))
	return m
}

func newSide(t *Text) *Side {
	s := &Side{
		Text: t, Matches: slices.Repeat([]Match{{Partner: none}}, len(t.Terms)),
		graded: make([]syntax.Range, len(t.Terms)), inPhrase: make([]bool, len(t.Tokens)),
	}
	for i := range t.Terms {
		s.graded[i] = t.Terms[i].Range
	}
	return s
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

func (x Matching) matchPhrase(phrase equivalents.Match) {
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
func (x Matching) matchTerms(found [][]candidate) {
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
	ranks, order := make([]float64, len(all)), make([]int, len(all))
	for i, c := range all {
		ranks[i], order[i] = rank(c), i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(ranks[j], ranks[i]), i-j) })
	for _, i := range order {
		c := all[i]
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
func (x Matching) support(found [][]candidate, c candidate) (support float64) {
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

// edge is a link between concepts, and so comparable across the two texts.
type edge struct {
	dependent int
	role      string
	governor  int
}

func (x Matching) assignConcepts() {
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
