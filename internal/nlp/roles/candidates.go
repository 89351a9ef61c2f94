package roles

import (
	"github.com/paraphrased/paraphrased/internal/nlp/linear"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// maxClimb is how many heads above a verb its arguments may hang.
const maxClimb = 4

// Candidate is a span that may be an argument of a verb.
type Candidate struct {
	syntax.Range
	Head int

	path, tagPath linear.Atom // the relations, and the tags, from the verb
	startCut, cut linear.Atom // where the span's ends are cut out of Head's subtree
	cutWord       linear.Atom
	barrier       linear.Atom // whether a nearer subject stands in the way
}

// candidates lists the subtrees that hang from the verb or from a head above it
// (Xue and Palmer, 2004), and the parts of those heads' own phrases. The latter
// give "the ice" in "the ice that melted", and the complement of a copula,
// which in Universal Dependencies is the copula's head.
func (t *tree) candidates(found []Candidate, verb int) []Candidate {
	var path, tagPath, barrier linear.Atom
	from := -1
	for at, climbed := verb, 0; at != syntax.Root &&
		climbed <= maxClimb; at, from, climbed = t.tokens[at].Head, at, climbed+1 {
		above := Candidate{Head: at, path: path, tagPath: tagPath, barrier: barrier}
		if from >= 0 && (climbed <= 2 || t.tokens[from].BaseRelation() == "acl") {
			found = t.ownPhrases(found, above, from)
		}
		for _, child := range t.children[at] {
			if child == from ||
				!mayBeArgument(&t.tokens[child], climbed > 0 && !t.sharesClause(verb, at), child < from) {
				continue
			}
			c := above
			c.Head, c.Range = child, t.spans[child]
			c.path, c.tagPath = path.With(^t.words[child].relation), tagPath.With(^t.words[child].coarse)
			found = t.withShorterForm(found, c, climbed <= 1)
		}
		path, tagPath = path.With(t.words[at].relation), tagPath.With(t.words[at].coarse)
		if t.words[at].hasSubject {
			barrier = 1
		}
	}
	return found
}

// sharesClause reports whether verb is the copula or an auxiliary of head.
func (t *tree) sharesClause(verb, head int) bool {
	relation := t.tokens[verb].BaseRelation()
	return t.tokens[verb].Head == head && (relation == "cop" || relation == "aux")
}

func mayBeArgument(token *syntax.Token, distant, precedes bool) bool {
	switch token.BaseRelation() {
	case "punct", "cop", "fixed", "flat", "goeswith", "det", "amod":
		return false
	case "nsubj", "csubj", "obj", "iobj", "obl":
		return true
	case "aux", "advmod", "advcl", "discourse", "cc", "nmod":
		return !distant || precedes
	}
	return !distant
}

// withShorterForm adds c, and c without a last dependent that the parser may
// have attached wrongly. That dependent is then a candidate too.
func (t *tree) withShorterForm(found []Candidate, c Candidate, near bool) []Candidate {
	found = t.add(found, c)
	last := -1
	for _, child := range t.children[c.Head] {
		if child > c.Head && t.tokens[child].Relation != "punct" {
			last = child
		}
	}
	if last < 0 || !near {
		return found
	}
	shorter, rest := c, c
	shorter.End, shorter.cut, shorter.cutWord = t.spans[last].Start, t.words[last].relation, t.words[last].marker
	rest.Head, rest.Range = last, t.spans[last]
	rest.path, rest.tagPath = c.path.With(^t.words[last].relation), c.tagPath.With(^t.words[last].coarse)
	return t.add(t.add(found, shorter), rest)
}

// ownPhrases adds each span around c.Head that ends between two of its
// dependents and leaves out the dependent from.
func (t *tree) ownPhrases(found []Candidate, c Candidate, from int) []Candidate {
	const maxEdges = 5
	type edge struct{ position, inside, outside int }
	starts, ends := []edge{{c.Head, c.Head, -1}}, []edge{{c.Head + 1, c.Head, -1}}
	children := t.children[c.Head]
	for i := len(children) - 1; i >= 0; i-- {
		if child := children[i]; child < c.Head {
			if !isPremodifier(&t.tokens[child]) || child == from {
				starts[len(starts)-1].outside = child
			}
			if child == from || len(starts) == maxEdges {
				break
			}
			if last := &starts[len(starts)-1]; last.outside < 0 {
				last.position, last.inside = t.spans[child].Start, child
			} else {
				starts = append(starts, edge{t.spans[child].Start, child, -1})
			}
		}
	}
	for _, child := range children {
		if child > c.Head && (t.tokens[child].Relation != "punct" || child == from) {
			if ends[len(ends)-1].outside = child; child == from || len(ends) == maxEdges {
				break
			}
			ends = append(ends, edge{t.spans[child].End, child, -1})
		}
	}
	describe := func(e edge) (cut, word linear.Atom) {
		if e.inside != c.Head {
			cut, word = t.words[e.inside].relation, t.words[e.inside].marker
		}
		if e.outside >= 0 {
			cut, word = cut.With(t.words[e.outside].relation).
				With(linear.Bool(t.words[e.outside].hasSubject)),
				word.With(t.words[e.outside].marker)
		}
		return cut, word
	}
	for _, start := range starts {
		for _, end := range ends {
			startCut, _ := describe(start)
			endCut, endWord := describe(end)
			c.Range, c.cut, c.cutWord = syntax.Range{Start: start.position, End: end.position}, endCut, endWord
			c.startCut = startCut.With(1)
			found = t.add(found, c)
		}
	}
	return found
}

func isPremodifier(token *syntax.Token) bool {
	switch token.BaseRelation() {
	case "det", "amod", "compound", "nummod", "nmod", "punct":
		return true
	}
	return false
}

// add trims the punctuation, and any conjunction, from the edges of c.
func (t *tree) add(found []Candidate, c Candidate) []Candidate {
	for c.Start < c.Head && (t.tokens[c.Start].Relation == "cc" || t.isLoose(c.Start, c.Range)) {
		c.Start++
	}
	for c.End > c.Head+1 && t.isLoose(c.End-1, c.Range) {
		c.End--
	}
	return append(found, c)
}

var partnerTags = map[string]string{"-RRB-": "-LRB-", "-LRB-": "-RRB-", "''": "``", "``": "''"}

// isLoose reports whether token i is punctuation with no partner inside span.
func (t *tree) isLoose(i int, span syntax.Range) bool {
	if t.tokens[i].Relation != "punct" {
		return false
	}
	partner, paired := partnerTags[t.tokens[i].Tag]
	for j := span.Start + 1; paired && j < span.End-1; j++ {
		if t.tokens[j].Tag == partner {
			return false
		}
	}
	return true
}
