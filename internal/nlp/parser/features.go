package parser

import (
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/linear"
)

// word is the part of a lexicon.Word that the search reads, packed closely.
type word struct {
	form, lemma, tag, coarse, doubt, category linear.Atom
	shape                                     linear.Atom
	// ahead is the kind of the next verb, conjunction or comma after the word.
	ahead  linear.Atom
	commas int // up to here
}

var (
	comma     = linear.Text(",")
	landmarks = [...]linear.Atom{linear.Text("VB"), linear.Text("MD"), linear.Text("CC"), comma}
)

// lookahead is how far past the last word the features can reach.
const lookahead = 4

func pad(padded []word, words []lexicon.Word) []word {
	padded = append(padded, word{})
	commas := 0
	for i := range words {
		w := &words[i]
		if w.Tag == comma {
			commas++
		}
		padded = append(padded, word{w.Form, w.Lemma, w.Tag, w.Coarse, w.Doubt, w.Category, w.Shape, 0, commas})
	}
	for range lookahead {
		padded = append(padded, word{commas: commas})
	}
	for i := len(words) - 1; i > 0; i-- {
		padded[i].ahead = padded[i+1].ahead
		for _, landmark := range landmarks {
			if padded[i+1].coarse == landmark {
				padded[i].ahead = padded[i+1].tag
			}
		}
	}
	return padded
}

// extract follows Zhang and Nivre (2011), adapted to arc-hybrid and to trees
// whose function words are leaves: a noun's outermost left dependent is its
// preposition, and a clause's is its marker.
func (s *search) extract(c *state) {
	w := s.words
	below := &s.states[c.below]
	n0, n1, nb := &c.top, &below.top, &c.next
	s0, s1, s2 := &w[n0.token], &w[n1.token], &w[s.states[below.below].top.token]
	b0, b1, b2 := &w[nb.token], &w[nb.token+1], &w[nb.token+2]
	s0l, s0r, s1l, s1r, b0l := &w[n0.left[0].token], &w[n0.right[0].token], &w[n1.left[0].token],
		&w[n1.right[0].token], &w[nb.left[0].token]
	s0ll, s0rl, s1rl, b0ll := n0.left[0].label(), n0.right[0].label(), n1.right[0].label(), nb.left[0].label()
	s0set, s1set, b0set := linear.Int(int(n0.actions)), linear.Int(int(n1.actions)), linear.Int(int(nb.actions))
	back, forth := linear.Distance(int(n0.token-n1.token)), linear.Distance(int(nb.token-n0.token))
	s1s0, s0b0 := s1.tag.With(s0.tag), s0.tag.With(b0.tag)
	s0first, s0before, s0last := &w[n0.first], &w[max(n0.first-1, 0)], &w[nb.first-1]

	f := &s.features
	f.Reset()
	f.Add(s0.form, s0.doubt, s0.form.With(s0.tag), s1.form, s1.doubt, b0.form, b0.doubt, b0.form.With(b0.tag),
		b1.form.With(b0.tag), b1.doubt.With(b0.coarse), b2.form)
	// The two possible arcs.
	f.Add(s0b0, s0.lemma.With(b0.lemma), s0.form.With(b0.tag), s0.tag.With(b0.form), s0.category.With(b0.category),
		s0.doubt.With(b0.doubt), s0.shape.With(b0.shape).With(s0b0),
		s1s0, s1.lemma.With(s0.lemma), s1.lemma.With(s0.tag), s1.tag.With(s0.form), s1.category.With(s0.category),
		s1.doubt.With(s0.doubt), s1.shape.With(s0.shape).With(s1s0))
	// Their surroundings.
	f.Add(s0b0.With(b1.tag), s1s0.With(b0.tag), s1s0.With(s2.tag), b0.tag.With(b1.tag).With(b2.tag),
		s1s0.With(b0.form), s0b0.With(b1.form), s1.coarse.With(s0.form).With(b0.coarse), s0b0.With(s1.lemma),
		s1s0.With(b0.tag).With(b1.tag), s0b0.With(b0.ahead), s0.coarse.With(b0.form).With(b1.coarse).With(b0.ahead),
		s0b0.With(b1.coarse).With(b2.coarse), s2.coarse.With(s1.coarse).With(s0.coarse).With(b0.coarse),
		s0b0.With(forth), s1s0.With(back), s0.lemma.With(forth), s1.lemma.With(back),
		s1s0.With(linear.Int(min(s0.commas-s1.commas, 3))), s0b0.With(linear.Int(min(b0.commas-s0.commas, 3))))
	// Dependents so far.
	f.Add(s0.tag.With(s0set), s1.tag.With(s1set), b0.tag.With(b0set), s0.lemma.With(s0set), s1.lemma.With(s1set).With(s0ll),
		s0b0.With(b0set), s0.coarse.With(b0.coarse).With(s0set), s1.coarse.With(s0.coarse).With(s0set),
		s1.coarse.With(s0.coarse).With(s1set), s1set.With(s0set), s0set.With(b0set), s0b0.With(s0l.tag),
		s0b0.With(s0r.tag).With(s0rl), s0b0.With(b0l.tag).With(b0ll), s1s0.With(s1r.tag).With(s1rl), s1s0.With(s1l.form),
		s0.tag.With(s0ll).With(n0.left[1].label()), s0.tag.With(s0rl).With(n0.right[1].label()),
		b0.tag.With(b0ll).With(nb.left[1].label()), s1.tag.With(s1rl).With(n1.right[1].label()).With(s0ll),
		s0.tag.With(linear.Int(int(n0.leftCount)<<8|int(n0.rightCount))), s0r.form.With(s0.coarse),
		b0l.form.With(s0.tag).With(b0.coarse))
	// Prepositions and markers, and the edges of s0's subtree.
	f.Add(
		s1s0.With(s0l.form),
		s1.lemma.With(s0l.form),
		s0l.form.With(s0.lemma).With(s1.coarse),
		s1.category.With(s0l.form).With(s0.category),
		s0l.form.With(s0.coarse).With(b0.tag),
		s2.lemma.With(s0l.form),
		s1l.form.With(s0l.form).With(s0.coarse),
		s1s0.With(w[n0.left[1].token].form),
		s1.lemma.With(b0.form),
		s0.lemma.With(b0l.form),
		s0before.tag.With(s0first.tag).
			With(s0.coarse),
		s0last.tag.With(s0b0),
		s0first.form.With(s0last.tag).With(b0.coarse),
		s1s0.With(linear.Bool(s1.lemma == s0.lemma)).With(linear.Bool(s1.category == s0.category)).With(s0ll),
	)
}
