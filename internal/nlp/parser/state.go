package parser

import (
	"github.com/paraphrased/paraphrased/internal/lexical/wordlist"
	"github.com/paraphrased/paraphrased/internal/nlp/linear"
)

// Actions are the transitions of the arc-hybrid system (Kuhlmann,
// Gómez-Rodríguez and Satta, 2011). With s0 and s1 on top of the stack and b0
// first in the buffer, a left action makes s0 a dependent of b0, and a right
// action makes it a dependent of s1. Each carries a coarse relation: enough to
// guide the search, and few enough to score quickly.
var Actions = []string{
	"shift",
	"left subject", "left case", "left determiner", "left modifier", "left auxiliary", "left marker",
	"left punctuation", "left other",
	"right object", "right oblique", "right conjunct", "right complement", "right clause", "right punctuation",
	"right other",
}

const (
	shift       = 0
	firstRight  = 9
	actionCount = 16
)

// The first word of each group is the action's coarse relation.
var (
	leftGroups = wordlist.Groups(`subject nsubj csubj expl, case, determiner det nummod, modifier amod compound nmod,
		auxiliary aux cop, marker mark cc, punctuation punct`)
	rightGroups = wordlist.Groups(`object obj iobj, oblique obl nmod, conjunct conj, complement ccomp xcomp,
		clause acl advcl, punctuation punct`)
)

// child is a dependent, and the action that attached it.
type child struct {
	token  int16
	action int16
}

// node is a token with the dependents that it has so far. Tokens count from 1,
// so that the zero node and child stand for none.
type node struct {
	token                 int16
	first                 int16    // the first token of its subtree
	left, right           [2]child // outermost first
	leftCount, rightCount int16
	actions               uint16 // a bit for each that attached a dependent
}

// state is one hypothesis. States live in a slice and never change, so the
// stack is a list through earlier states; state 0 is the start.
type state struct {
	top, next node  // s0 and b0
	below     int32 // the state whose top is s1
	previous  int32
	action    int16
	gold      bool // in training: it has followed the right actions
	score     int32
}

func (s *state) allows(action int, tokens int) bool {
	buffered := int(s.next.token) <= tokens
	switch {
	case action == shift:
		return buffered
	case action < firstRight:
		return buffered && s.top.token != 0
	}
	return s.below != 0 && s.top.token != 0
}

// apply returns the state that action leads to from states[from].
func apply(states []state, from int32, action int) state {
	s := &states[from]
	result := state{next: s.next, previous: from, action: int16(action)}
	if action == shift {
		result.top, result.next = s.next, node{token: s.next.token + 1, first: s.next.token + 1}
		if s.top.token != 0 {
			result.below = from
		}
		return result
	}
	result.top, result.below = states[s.below].top, states[s.below].below
	dependent := child{s.top.token, int16(action)}
	if action < firstRight {
		head := &result.next
		head.left, head.first = [2]child{dependent, head.left[0]}, s.top.first
		head.leftCount++
		head.actions |= 1 << action
	} else {
		head := &result.top
		head.right = [2]child{dependent, head.right[0]}
		head.rightCount++
		head.actions |= 1 << action
	}
	return result
}

// head returns the token that action makes the head of s0.
func (s *state) head(states []state, action int) int16 {
	if action < firstRight {
		return s.next.token
	}
	return states[s.below].top.token
}

func (c child) label() linear.Atom { return linear.Atom(c.action) * 0xff51afd7ed558ccd }
