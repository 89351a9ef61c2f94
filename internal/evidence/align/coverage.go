package align

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Coverage is how much of this side's content the other states, from 0 to 1.
// With weights nil, each term has its own weight. A text with no content word is
// covered as far as its other words are.
func (s *Side) Coverage(weights []float64) float64 {
	var stated, total float64
	for i, m := range s.Matches {
		weight := s.Terms[i].Weight
		if weights != nil {
			weight = weights[i]
		}
		stated, total = stated+weight*m.Strength, total+weight
	}
	if len(s.Terms) == 0 {
		for _, t := range s.Tokens {
			if token.IsWord(t.Norm) {
				if total++; slices.ContainsFunc(s.other.Tokens, func(o syntax.Token) bool { return o.Lemma == t.Lemma }) {
					stated++
				}
			}
		}
	}
	if total == 0 {
		return 0
	}
	return stated / total
}

// WeakestClause returns the coverage of the clause that is least well stated.
func (s *Side) WeakestClause(weights []float64) float64 {
	stated, total := map[int]float64{}, map[int]float64{}
	for i, m := range s.Matches {
		stated[s.Terms[i].clause] += weights[i] * m.Strength
		total[s.Terms[i].clause] += weights[i]
	}
	weakest := s.Coverage(weights)
	for clause, weight := range total {
		if weight >= 1 {
			weakest = min(weakest, stated[clause]/weight)
		}
	}
	return weakest
}

// Structure sums up, by weight, what became of this side's links between things
// that both texts mention.
type Structure struct {
	Kept       float64 // the other text has the same link
	Reworded   float64 // it links the two in another way
	RoleTurned float64 // it has the subject as the object, or the reverse
	Lost       float64 // it does not link the two
	All        float64 // including links to things that it does not mention
}

// Structure compares this side's links with the other's.
func (s *Side) Structure() (sum Structure) {
	joined := make(map[[2]int]string, len(s.other.edges))
	for i := range s.other.Terms {
		for _, l := range s.other.Terms[i].links {
			e := s.other.edge(i, l)
			joined[[2]int{e.governor, e.dependent}] = "reversed"
			joined[[2]int{e.dependent, e.governor}] = e.role
		}
	}
	for i := range s.Terms {
		for _, l := range s.Terms[i].links {
			if l.governor == none {
				continue
			}
			e, weight := s.edge(i, l), min(1, s.Terms[i].Weight+s.Terms[l.governor].Weight-0.3)
			if weight <= 0 || e.dependent == e.governor {
				continue
			}
			sum.All += weight
			switch role := joined[[2]int{e.dependent, e.governor}]; {
			case s.Matches[i].Partner == none || s.Matches[l.governor].Partner == none:
			case s.other.edges[e]:
				sum.Kept += weight
			case role == subject && e.role == object, role == object && e.role == subject:
				sum.RoleTurned += weight
			case role != "":
				sum.Reworded += weight
			default:
				sum.Lost += weight
			}
		}
	}
	return sum
}

// Heap measures, from 0 to 1, how much a side is only a list of the other's words:
// the share of neighbouring matched terms that have no grammatical word between
// them, and are out of order or separated by a comma. Items of a real list are neither.
func (s *Side) Heap() float64 {
	var neighbours, jumbled int
	for i := 1; i < len(s.Terms); i++ {
		before, here := s.Matches[i-1], s.Matches[i]
		if before.Partner == none || here.Partner == none || before.Repeat || here.Repeat {
			continue
		}
		neighbours++
		gap := s.Tokens[s.Terms[i-1].End:s.Terms[i].Start]
		first, second := &s.other.Terms[before.Partner], &s.other.Terms[here.Partner]
		switch {
		case slices.ContainsFunc(gap, func(t syntax.Token) bool { return token.IsWord(t.Norm) || t.Tag == "." }):
		case len(gap) > 0 && len(first.links) > 0 && slices.Equal(first.links, second.links):
		case len(gap) > 0 && gap[0].Norm == ",":
			jumbled++
		case here.Partner != before.Partner+1 && !s.keepsLink(i-1, i) && !s.keepsLink(i, i-1):
			jumbled++
		}
	}
	return float64(jumbled) / float64(neighbours+1)
}

// keepsLink reports whether a term has the same role toward another in both texts.
func (s *Side) keepsLink(term, governor int) bool {
	role := s.roleToward(term, governor)
	return role != "" && s.other.edges[s.edge(term, link{role, governor})]
}

// Said marks the terms that the other text has too.
func (s *Side) Said() []bool {
	said := make([]bool, len(s.Terms))
	for i, m := range s.Matches {
		said[i] = m.Strength >= 0.9 && m.Relation != Opposite
	}
	return said
}
