// Package tagger assigns Penn Treebank tags, from left to right. It sees prose's
// tags and WordNet's parts of speech on both sides of each word.
package tagger

import (
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/linear"
)

// Choice is a tag, and the runner-up if it was close.
type Choice struct{ Tag, RunnerUp string }

// doubtRatio is how near, as a share of its score, a runner-up must come.
const doubtRatio = 3

// Tag chooses a tag for each word. In training, learn is shown each decision.
func Tag(model linear.Scorer, words []lexicon.Word, learn func(i int, features []uint32, scores *linear.Scores)) []Choice {
	classes := model.Classes()
	choices := make([]Choice, len(words))
	verbsAhead := 0
	for i := range words {
		if words[i].VerbLike {
			verbsAhead++
		}
	}
	var (
		features = linear.Features{Hashes: make([]uint32, 0, 64)}
		scores   linear.Scores
		past     history
	)
	for i := range words {
		if words[i].VerbLike {
			verbsAhead--
		}
		extract(&features, words, i, past, verbsAhead > 0)
		model.Score(features.Hashes, &scores)
		best, second := scores.Best(len(classes))
		choices[i].Tag = classes[best]
		if (scores[best]-scores[second])*doubtRatio < scores[best] {
			choices[i].RunnerUp = classes[second]
		}
		if learn != nil {
			learn(i, features.Hashes, &scores)
		}
		past = past.after(classes[best], &words[i])
	}
	return choices
}

// history is what the tags so far say.
type history struct {
	last, beforeLast linear.Atom
	verb, verbForm   linear.Atom // the last verb, modal or "to" in this clause
}

func (h history) after(tag string, word *lexicon.Word) history {
	h.last, h.beforeLast = linear.Text(tag), h.last
	switch {
	case lexicon.IsVerb(tag) || tag == "MD" || tag == "TO":
		h.verb, h.verbForm = h.last, word.Form
	case tag == "WDT" || tag == "WP" || tag == "WRB" || tag == ":":
		h.verb, h.verbForm = h.last, 0
	}
	return h
}

var outside lexicon.Word

func extract(f *linear.Features, words []lexicon.Word, i int, h history, verbAhead bool) {
	at := func(offset int) *lexicon.Word {
		if i+offset < 0 || i+offset >= len(words) {
			return &outside
		}
		return &words[i+offset]
	}
	w, p1, p2, n1, n2 := at(0), at(-1), at(-2), at(1), at(2)
	clause := h.verb.With(linear.Bool(verbAhead))
	f.Reset()
	f.Add(0, w.Form, w.Prefix, w.Suffixes[0], w.Suffixes[1], w.Suffixes[2], w.Suffixes[3], w.Shape.With(linear.Bool(i == 0)),
		w.Form.With(w.Shape), p1.Shape.With(w.Shape).With(n1.Shape), w.Shape.With(w.Classes).With(linear.Bool(i == 0)),
		w.Shape.With(w.Likeliest).With(n1.Shape), p1.Form, p2.Form, n1.Form, n2.Form, p1.Suffixes[2], n1.Suffixes[2],
		p1.Form.With(w.Form), w.Form.With(n1.Form), p1.Form.With(n1.Form), p1.Form.With(w.Classes), n1.Form.With(w.Classes))
	f.Add(h.last, h.last.With(h.beforeLast), h.last.With(w.Form), h.last.With(w.Suffixes[1]), h.last.With(w.Classes),
		h.last.With(w.Prose), h.last.With(n1.Prose), h.last.With(w.Classes).With(n1.Classes),
		h.last.With(h.beforeLast).With(w.Likeliest), h.last.With(w.Form).With(n1.Prose))
	f.Add(w.Prose, w.Prose.With(n1.Prose), n1.Prose.With(n2.Prose), w.Form.With(w.Prose), w.Form.With(n1.Prose),
		w.Form.With(n1.Prose).With(n2.Prose), w.Prose.With(w.Likeliest), w.Prose.With(n1.Prose).With(n2.Prose))
	f.Add(w.Classes, w.Counts, w.Likeliest.With(w.Suffixes[1]), n1.Counts, w.Likeliest.With(n1.Likeliest).With(n2.Likeliest),
		w.Form.With(n1.Likeliest), w.Classes.With(n1.Classes).With(n2.Classes))
	f.Add(clause.With(w.Classes), clause.With(h.last).With(w.Likeliest), clause.With(w.Form), h.verbForm.With(w.Classes),
		clause.With(w.Prose), clause.With(w.Classes).With(n1.Likeliest))
}
