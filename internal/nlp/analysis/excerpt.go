package analysis

import (
	"slices"

	"github.com/paraphrased/paraphrased/pkg/srl"
	"github.com/paraphrased/paraphrased/pkg/syntax"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

// Excerpt returns some of a text's sentences, which must be in order, as a text of their own. It parses nothing again,
// and its spans index the whole text as it was sent.
func (t *Text) Excerpt(db *wordnet.DB, sentences []int) *Text {
	e := &Text{}
	for n, place := range sentences {
		r := t.Sentences[place]
		source := t.Source.Slice(t.Tokens[r.Start].Start, t.Tokens[r.End-1].End)
		if n == 0 {
			e.Source = source
		} else {
			e.Source = e.Source.Then(source)
		}
		e.append(t.sentence(r, e.Source.Len()-t.Tokens[r.End-1].End))
	}
	e.complete(db)
	return e
}

// sentence undoes append for the sentence at some tokens, and moves it by so many code points.
func (t *Text) sentence(r syntax.Range, by int) (s syntax.Sentence, frames []srl.Frame) {
	holds := func(token int) bool { return r.Start <= token && token < r.End }
	shift := func(own syntax.Range) syntax.Range {
		return syntax.Range{Start: own.Start - r.Start, End: own.End - r.Start}
	}
	s.Tokens = slices.Clone(t.Tokens[r.Start:r.End])
	for i := range s.Tokens {
		token := &s.Tokens[i]
		if token.Start, token.End = token.Start+by, token.End+by; token.Head != syntax.Root {
			token.Head -= r.Start
		}
	}
	for _, phrase := range t.Phrases {
		if holds(phrase.Start) {
			s.Phrases = append(s.Phrases, syntax.Phrase{Kind: phrase.Kind, Range: shift(phrase.Range)})
		}
	}
	for _, entity := range t.Entities {
		if holds(entity.Start) {
			s.Entities = append(s.Entities, shift(entity))
		}
	}
	for _, frame := range t.Frames {
		if !holds(frame.Predicate) {
			continue
		}
		frame.Predicate, frame.Arguments = frame.Predicate-r.Start, slices.Clone(frame.Arguments)
		for i, argument := range frame.Arguments {
			frame.Arguments[i] = srl.Argument{Role: argument.Role, Range: shift(argument.Range), Head: argument.Head - r.Start}
		}
		frames = append(frames, frame)
	}
	return s, frames
}
