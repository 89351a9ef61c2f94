package parser

import (
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/linear"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// family sums up a token's dependents.
type family struct {
	actions          int
	marker           linear.Atom // its prepositions and subordinators
	auxiliary, first linear.Atom
	previous, next   int // its siblings, or -1
}

// Label sets the Head and Relation of tokens. In training, learn is shown each
// decision.
func Label(
	model linear.Scorer,
	tokens []syntax.Token,
	words []lexicon.Word,
	arcs []Arc,
	learn func(i int, features []uint32, scores *linear.Scores),
) {
	families := familiesOf(words, arcs)
	classes := model.Classes()
	features := linear.Features{Hashes: make([]uint32, 0, 64)}
	var scores linear.Scores
	for i, arc := range arcs {
		tokens[i].Head, tokens[i].Relation = arc.Head, "root"
		if arc.Head == syntax.Root {
			continue
		}
		labelFeatures(&features, words, arcs, families, i)
		model.Score(features.Hashes, &scores)
		best, _ := scores.Best(len(classes))
		tokens[i].Relation = classes[best]
		if learn != nil {
			learn(i, features.Hashes, &scores)
		}
	}
}

func familiesOf(words []lexicon.Word, arcs []Arc) []family {
	families, lastChild := make([]family, len(arcs)), make([]int, len(arcs))
	for i := range arcs {
		families[i].previous, families[i].next, lastChild[i] = -1, -1, -1
	}
	for i, arc := range arcs {
		if arc.Head == syntax.Root {
			continue
		}
		head := &families[arc.Head]
		head.actions |= 1 << arc.action
		switch Actions[arc.action] {
		case "left case", "left marker":
			head.marker = head.marker.With(words[i].Form)
		case "left auxiliary":
			head.auxiliary = words[i].Lemma
		}
		if sibling := lastChild[arc.Head]; sibling >= 0 {
			families[sibling].next, families[i].previous = i, sibling
		} else {
			head.first = words[i].Form
		}
		lastChild[arc.Head] = i
	}
	return families
}

var outside lexicon.Word

func labelFeatures(f *linear.Features, words []lexicon.Word, arcs []Arc, families []family, i int) {
	at := func(i int) (*lexicon.Word, linear.Atom) {
		if i < 0 || i >= len(words) {
			return &outside, 0
		}
		return &words[i], linear.Int(int(arcs[i].action))
	}
	head := arcs[i].Head
	own, heads := &families[i], &families[head]
	d, action := at(i)
	h, headAction := at(head)
	grandparent, _ := at(arcs[head].Head)
	before, _ := at(i - 1)
	after, _ := at(i + 1)
	previous, previousAction := at(own.previous)
	next, nextAction := at(own.next)
	ownSet, headSet := linear.Int(own.actions), linear.Int(heads.actions)
	pair := action.With(d.Tag).With(h.Tag)
	side := linear.Bool(head > i)

	f.Reset()
	f.Add(
		action,
		pair,
		action.With(d.Form),
		action.With(h.Lemma),
		action.With(d.Doubt),
		action.With(h.Doubt),
		d.Lemma.With(h.Lemma),
		d.Form.With(h.Tag).With(side),
		h.Lemma.With(d.Coarse).With(side),
		pair.With(linear.Distance(head-i)),
		action.With(d.Category).
			With(h.Coarse),
		action.With(d.Category).With(h.Category),
		action.With(d.Shape).With(h.Shape),
		action.With(d.Suffixes[2]),
		d.Tag.With(side),
		d.Lemma.With(side),
	)
	f.Add(
		action.With(ownSet),
		action.With(d.Coarse).With(ownSet).With(h.Coarse),
		action.With(h.Coarse).With(headSet),
		action.With(own.marker).
			With(h.Tag),
		own.marker.With(h.Lemma).With(d.Coarse),
		own.marker.With(d.Category).With(side),
		action.With(h.Tag).
			With(heads.auxiliary),
		own.marker.With(h.Tag).With(heads.auxiliary),
		d.Lemma.With(h.Tag).With(heads.auxiliary),
		action.With(own.first).
			With(h.Coarse),
		action.With(d.Tag).With(own.auxiliary),
		action.With(h.Lemma).With(ownSet),
		d.Form.With(headSet),
	)
	f.Add(
		pair.With(headAction),
		pair.With(grandparent.Coarse),
		action.With(d.Tag).With(before.Tag),
		action.With(d.Tag).With(after.Tag),
		action.With(before.Form),
		action.With(after.Form),
		action.With(previousAction).With(nextAction),
		action.With(previous.Form).
			With(d.Coarse),
		action.With(next.Form).With(d.Coarse),
		d.Form.With(next.Tag).With(nextAction),
	)
}
