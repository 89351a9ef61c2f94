package roles

import (
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/linear"
	"github.com/paraphrased/paraphrased/pkg/syntax"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

type word struct {
	form, lemma, tag, coarse, category, relation linear.Atom
	marker                                       linear.Atom // its preposition or subordinator
	hasSubject                                   bool
}

type tree struct {
	tokens   []syntax.Token
	words    []word
	children [][]int
	spans    []syntax.Range // of each token's subtree
}

func newTree(db *wordnet.DB, sentence *syntax.Sentence) *tree {
	tokens := sentence.Tokens
	t := &tree{tokens, make([]word, len(tokens)), sentence.Children(), make([]syntax.Range, len(tokens))}
	for i := range tokens {
		token := &tokens[i]
		t.words[i] = word{
			form: linear.Text(token.Norm), lemma: linear.Text(token.Lemma), relation: linear.Text(token.Relation),
			tag: linear.Text(token.Tag), coarse: linear.Text(token.Tag[:min(2, len(token.Tag))]),
			category: lexicon.Category(db, token),
		}
		t.spans[i] = syntax.Range{Start: i, End: i + 1}
	}
	for i := range tokens {
		head := tokens[i].Head
		if head == syntax.Root {
			continue
		}
		switch tokens[i].BaseRelation() {
		case "case", "mark":
			t.words[head].marker = t.words[head].marker.With(t.words[i].form)
		case "nsubj", "csubj":
			t.words[head].hasSubject = true
		}
		for ; head != syntax.Root; head = tokens[head].Head {
			t.spans[head] = syntax.Range{Start: min(t.spans[head].Start, i), End: max(t.spans[head].End, i+1)}
		}
	}
	return t
}

// predicate is what all of a verb's candidates have in common.
type predicate struct {
	index                  int
	lemma, voice, category linear.Atom
	frame                  linear.Atom // its core dependents, in order
	governor               linear.Atom
}

func (t *tree) describe(verb int) predicate {
	w, token := &t.words[verb], &t.tokens[verb]
	p := predicate{index: verb, lemma: w.lemma, category: w.category}
	clause, passive := verb, token.Tag == "VBN"
	if token.Head != syntax.Root {
		p.governor = t.words[token.Head].lemma
		if token.Relation == "cop" {
			clause, passive = token.Head, false
		}
	}
	for _, child := range t.children[clause] {
		switch dependent := &t.tokens[child]; dependent.Relation {
		case "compound:prt":
			p.lemma = p.lemma.With(t.words[child].lemma)
		case "aux":
			passive = passive && dependent.Lemma != "have"
		case "aux:pass":
			passive = true
		case "nsubj", "nsubj:pass", "csubj", "obj", "iobj", "ccomp", "xcomp", "expl":
			p.frame = p.frame.With(t.words[child].relation)
		}
	}
	p.voice = linear.Bool(passive)
	return p
}

func (t *tree) at(i int) *word {
	if i < 0 || i >= len(t.words) {
		return &word{}
	}
	return &t.words[i]
}

func (t *tree) extract(f *linear.Features, p *predicate, c *Candidate) {
	verb, head := &t.words[p.index], &t.words[c.Head]
	first, last, before, after := t.at(c.Start), t.at(c.End-1), t.at(c.Start-1), t.at(c.End)
	gap := c.Start - p.index
	if gap < 0 {
		gap = c.End - 1 - p.index
	}
	side := linear.Bool(gap < 0)
	place := c.path.With(side)
	voiced := place.With(p.voice)
	kind := head.relation.With(side).With(p.voice)
	cuts := c.startCut.With(c.cut)
	var parent linear.Atom
	if above := t.tokens[c.Head].Head; above != syntax.Root {
		parent = t.words[above].lemma
	}

	f.Reset()
	// Whether it is an argument.
	f.Add(0, place, voiced, c.tagPath.With(side), place.With(c.barrier),
		place.With(c.barrier).With(verb.tag).With(verb.marker), place.With(p.frame).With(p.voice), place.With(head.tag),
		place.With(p.governor), place.With(parent), place.With(linear.Distance(gap)), place.With(cuts),
		place.With(c.startCut), place.With(c.cut), place.With(c.cutWord).With(c.cut), c.cutWord.With(head.coarse),
		c.cutWord.With(p.lemma), c.cutWord.With(head.lemma), cuts.With(head.coarse), c.barrier.With(head.relation).With(side))
	// Its edges.
	f.Add(first.form, last.form, first.tag.With(before.tag), last.tag.With(after.tag), after.form.With(side),
		before.form.With(side), first.form.With(t.at(c.Start+1).form), linear.Distance(c.End-c.Start).With(head.relation),
		first.tag.With(place))
	// Which role it has.
	f.Add(
		head.lemma,
		head.lemma.With(head.relation),
		head.lemma.With(place),
		head.category.With(kind),
		head.marker.With(head.relation),
		head.marker.With(head.lemma),
		head.marker.With(head.category),
		head.marker.With(head.tag).With(side),
		first.form.With(place),
		p.lemma,
		p.lemma.With(voiced),
		p.lemma.With(kind),
		p.lemma.With(kind).With(p.frame),
		p.lemma.With(head.marker).With(side),
		p.lemma.With(head.lemma),
		p.lemma.With(head.category).With(side),
		verb.lemma.With(side).With(p.voice),
		p.category.With(kind).
			With(p.frame),
		p.category.With(head.marker).With(head.relation),
		p.category.With(head.category).With(kind),
	)
}
