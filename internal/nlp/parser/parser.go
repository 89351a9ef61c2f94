// Package parser builds projective Universal Dependencies trees. A beam search
// over transitions finds the heads, and a second pass names the relations.
package parser

import (
	"sync"

	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/linear"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

const beamWidth = 8

// Arc is a token's head, and the coarse action that attached it.
type Arc struct {
	Head   int
	action int16
}

// search holds the memory for one parse, which the next one reuses.
type search struct {
	model    linear.Scorer
	words    []word // from 1, with blanks on both sides
	tokens   int
	states   []state
	features linear.Features
	scores   linear.Scores
}

var searches = sync.Pool{New: func() any { return new(search) }}

func newSearch(model linear.Scorer, words []lexicon.Word) *search {
	s := searches.Get().(*search)
	s.model, s.tokens = model, len(words)
	s.words = pad(s.words[:0], words)
	s.states = append(s.states[:0], state{next: node{token: 1, first: 1}, gold: true})
	return s
}

// Attach finds the head of each word. Exactly one is syntax.Root.
func Attach(model linear.Scorer, words []lexicon.Word) []Arc {
	s := newSearch(model, words)
	defer searches.Put(s)
	var beam int32
	for range s.steps() {
		beam = s.advance(beam, nil)
	}
	arcs := make([]Arc, len(words))
	for i := range arcs {
		arcs[i].Head = syntax.Root
	}
	for at := beam; at != 0; at = s.states[at].previous {
		if action, from := s.states[at].action, &s.states[s.states[at].previous]; action != shift {
			arcs[from.top.token-1] = Arc{int(from.head(s.states, int(action))) - 1, action}
		}
	}
	return arcs
}

// steps is the length of every parse: a shift for each token, and an arc for
// each but the root.
func (s *search) steps() int { return 2*s.tokens - 1 }

type candidate struct {
	from, score int32
	action      int
}

// advance extends the beam, which is the states from first to the last one. It
// appends the next beam, best first, and returns where that starts.
func (s *search) advance(first int32, cost func(from *state, action int) int32) int32 {
	var best [beamWidth]candidate
	kept, end := 0, int32(len(s.states))
	for from := first; from < end; from++ {
		current := &s.states[from]
		s.score(current)
		for action := range actionCount {
			score := current.score + s.scores[action]
			if cost != nil && current.allows(action, s.tokens) {
				score += cost(current, action)
			}
			if kept == beamWidth && score <= best[beamWidth-1].score || !current.allows(action, s.tokens) {
				continue
			}
			kept = min(kept+1, beamWidth)
			i := kept - 1
			for ; i > 0 && best[i-1].score < score; i-- {
				best[i] = best[i-1]
			}
			best[i] = candidate{from, score, action}
		}
	}
	for _, c := range best[:kept] {
		next := apply(s.states, c.from, c.action)
		next.score = c.score
		s.states = append(s.states, next)
	}
	return end
}

func (s *search) score(current *state) {
	s.extract(current)
	s.model.Score(s.features.Hashes, &s.scores)
}
