package parser

import (
	"cmp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/linear"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// GoldArcs returns the nearest tree that the parser can build: an arc that
// crosses another is lifted to its head's head (Nivre and Nilsson, 2005).
func GoldArcs(gold []syntax.Token) []Arc {
	arcs := make([]Arc, len(gold))
	for i := range gold {
		arcs[i].Head = gold[i].Head
	}
	for lifted := true; lifted; {
		lifted = false
		for i := range arcs {
			if crosses(arcs, i) {
				arcs[i].Head, lifted = arcs[arcs[i].Head].Head, true
			}
		}
	}
	for i := range arcs {
		side, groups := "right ", rightGroups
		if arcs[i].Head > i {
			side, groups = "left ", leftGroups
		}
		group := cmp.Or(groups[gold[i].BaseRelation()], "other")
		if strings.HasSuffix(gold[i].Relation, ":poss") && arcs[i].Head > i {
			group = "determiner"
		}
		if arcs[i].Head != syntax.Root {
			arcs[i].action = int16(slices.Index(Actions, side+group))
		}
	}
	return arcs
}

// crosses reports whether a token under the arc is not below the arc's head.
func crosses(arcs []Arc, dependent int) bool {
	head := arcs[dependent].Head
	for i := min(head, dependent) + 1; i < max(head, dependent) && head != syntax.Root; i++ {
		above := i
		for above != head && above != syntax.Root {
			above = arcs[above].Head
		}
		if above != head {
			return true
		}
	}
	return false
}

// Learn parses words and calls update to mend the worst mistake: at the step
// where the best hypothesis leads the gold one by most (max-violation; Huang,
// Fayong and Guo, 2012). Each wrong arc gets margin as a head start.
func Learn(
	model linear.Scorer,
	words []lexicon.Word,
	gold []Arc,
	margin int32,
	update func(features []uint32, action int, delta int32),
) {
	s := newSearch(model, words)
	defer searches.Put(s)
	path := s.followGold(gold)
	cost := func(from *state, action int) int32 {
		if action == shift {
			return 0
		}
		switch arc := gold[from.top.token-1]; {
		case arc.Head != int(from.head(s.states, action))-1:
			return margin
		case int(arc.action) != action:
			return margin / 2
		}
		return 0
	}

	beam := int32(len(s.states))
	s.states = append(s.states, s.states[0])
	var wrong, right, worst int32
	for _, goldState := range path {
		beam = s.advance(beam, cost)
		for i := int(beam); i < len(s.states); i++ {
			s.states[i].gold = s.states[s.states[i].previous].gold && s.states[i].action == s.states[goldState].action
		}
		if lead := s.states[beam].score - s.states[goldState].score; !s.states[beam].gold && lead >= worst {
			wrong, right, worst = beam, goldState, lead
		}
	}
	for ; !s.states[wrong].gold; wrong, right = s.states[wrong].previous, s.states[right].previous {
		s.extract(&s.states[s.states[right].previous])
		update(s.features.Hashes, int(s.states[right].action), 1)
		s.extract(&s.states[s.states[wrong].previous])
		update(s.features.Hashes, int(s.states[wrong].action), -1)
	}
}

// followGold appends the states that build the gold tree, and returns them.
func (s *search) followGold(gold []Arc) []int32 {
	missing := make([]int, len(gold))
	for _, arc := range gold {
		if arc.Head != syntax.Root {
			missing[arc.Head]++
		}
	}
	path := make([]int32, s.steps())
	var at int32
	for step := range path {
		current, action := &s.states[at], shift
		if top := int(current.top.token) - 1; top >= 0 && missing[top] == 0 && gold[top].Head != syntax.Root &&
			gold[top].Head == int(current.head(s.states, int(gold[top].action)))-1 {
			action = int(gold[top].action)
			missing[gold[top].Head]--
		}
		s.score(current)
		next := apply(s.states, at, action)
		next.score = current.score + s.scores[action]
		at = int32(len(s.states))
		s.states, path[step] = append(s.states, next), at
	}
	return path
}
