// Package analysis holds what is worked out once for a text, and then read by
// every scorer: its tokens, trees, role frames and WordNet entries.
package analysis

import (
	"context"
	"fmt"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/internal/nlp"
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/linear"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
	"github.com/paraphrased/paraphrased/internal/nlp/prosetag"
	"github.com/paraphrased/paraphrased/pkg/srl"
	"github.com/paraphrased/paraphrased/pkg/syntax"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

// Text is an analysed text. It never changes once made. Its sentences are joined
// into one forest, so every index counts tokens from the start of the text.
type Text struct {
	syntax.Sentence
	// Sentences are runs of tokens. Frames is nil unless roles were asked for.
	Sentences []syntax.Range
	Frames    []srl.Frame
	// Children lists each token's dependents.
	Children [][]int
	// Words has each distinct word once, and WordIndex gives each token's.
	Words     []*wordsim.Word
	WordIndex []int
	// Collocations are the runs of tokens that WordNet lists as one lemma.
	Collocations []Collocation

	// Source is the text that the tokens' offsets index.
	Source markup.Text
}

// Collocation is a phrase such as "carry out" or "power outage".
type Collocation struct {
	syntax.Range
	Lemma  string
	Senses []wordnet.Synset
}

// Span is a part of a text. Offsets count code points, and End is exclusive.
type Span struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// Word returns the WordNet entry of a token.
func (t *Text) Word(token int) *wordsim.Word { return t.Words[t.WordIndex[token]] }

// Span returns the part of the text, as it was sent, that a run of tokens covers.
func (t *Text) Span(r syntax.Range) Span {
	start, end, text := t.Source.Source(t.Tokens[r.Start].Start, t.Tokens[r.End-1].End)
	return Span{start, end, text}
}

// Plain returns a run of tokens as plain text.
func (t *Text) Plain(r syntax.Range) string {
	return t.Source.Slice(t.Tokens[r.Start].Start, t.Tokens[r.End-1].End).String()
}

// Analyzer is safe for concurrent use.
type Analyzer struct {
	WordNet *wordnet.DB
	Parser  *nlp.Parser
	Labeler *srl.Labeler
	// Digest identifies the models.
	Digest string
}

// Load makes an analyzer from a set of models and WordNet, which it reads at
// the same time.
func Load(set embedded.Set, openWordNet func() (*wordnet.DB, error)) (*Analyzer, error) {
	var (
		a                     Analyzer
		tags, arcs, relations *linear.Model
		loading               errgroup.Group
	)
	loading.Go(func() (err error) {
		if a.WordNet, err = openWordNet(); err == nil {
			a.Labeler, err = srl.Load(strings.NewReader(set.Roles), a.WordNet)
		}
		return err
	})
	loading.Go(func() error {
		_, err := prosetag.Load()
		return err
	})
	for model, file := range map[**linear.Model]string{&tags: set.Tags, &arcs: set.Arcs, &relations: set.Relations} {
		loading.Go(func() (err error) {
			*model, err = linear.Decode(strings.NewReader(file))
			return err
		})
	}
	a.Digest = set.Digest()
	if err := loading.Wait(); err != nil {
		return nil, err
	}
	lex, err := lexicon.New(a.WordNet)
	if err != nil {
		return nil, err
	}
	a.Parser, err = nlp.NewParser(lex, tags, arcs, relations)
	return &a, err
}

// Analyse parses a text. Only the PAS method needs roles.
func (a *Analyzer) Analyse(ctx context.Context, source markup.Text, roles bool) (*Text, error) {
	sentences, err := a.Parser.Parse(ctx, source.String())
	if err != nil {
		return nil, err
	}
	t := &Text{Source: source}
	for _, sentence := range sentences {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var frames []srl.Frame
		if roles {
			if frames, err = a.Labeler.Label(sentence); err != nil {
				return nil, fmt.Errorf("label roles: %w", err)
			}
		}
		t.append(sentence, frames)
	}
	t.complete(a.WordNet)
	return t, nil
}

// complete works out all that follows from a text's sentences.
func (t *Text) complete(db *wordnet.DB) {
	t.Children = t.Sentence.Children()
	t.lookUpWords(db)
	t.findCollocations(db)
}

func (t *Text) append(sentence syntax.Sentence, frames []srl.Frame) {
	offset := len(t.Tokens)
	shift := func(r syntax.Range) syntax.Range { return syntax.Range{Start: r.Start + offset, End: r.End + offset} }
	t.Tokens = append(t.Tokens, sentence.Tokens...)
	t.Sentences = append(t.Sentences, syntax.Range{Start: offset, End: len(t.Tokens)})
	for i := offset; i < len(t.Tokens); i++ {
		if t.Tokens[i].Head != syntax.Root {
			t.Tokens[i].Head += offset
		}
	}
	for _, phrase := range sentence.Phrases {
		t.Phrases = append(t.Phrases, syntax.Phrase{Kind: phrase.Kind, Range: shift(phrase.Range)})
	}
	for _, entity := range sentence.Entities {
		t.Entities = append(t.Entities, shift(entity))
	}
	for _, frame := range frames {
		frame.Predicate += offset
		for i, argument := range frame.Arguments {
			frame.Arguments[i] = srl.Argument{
				Role:  argument.Role,
				Range: shift(argument.Range),
				Head:  argument.Head + offset,
			}
		}
		t.Frames = append(t.Frames, frame)
	}
}

func (t *Text) lookUpWords(db *wordnet.DB) {
	type key struct{ lemma, tag string }
	seen := make(map[key]int, len(t.Tokens))
	t.WordIndex = make([]int, len(t.Tokens))
	for i := range t.Tokens {
		token := &t.Tokens[i]
		k := key{token.Lemma, token.Tag}
		index, ok := seen[k]
		if !ok {
			index = len(t.Words)
			seen[k], t.Words = index, append(t.Words, wordsim.New(db, token))
		}
		t.WordIndex[i] = index
	}
}

func (t *Text) findCollocations(db *wordnet.DB) {
	const longest = 4
	for i := range t.Tokens {
		first := &t.Tokens[i]
		pos, open := lexicon.POS(first.Tag)
		if !open && first.Tag != "IN" || first.Lemma == "be" {
			continue
		}
		// A verb is inflected on its first word, and a noun on its last.
		stem := first.Norm
		if pos == wordnet.Verb {
			stem = first.Lemma
		}
		var found Collocation
		for end := i + 1; end < min(len(t.Tokens), i+longest); end++ {
			last := &t.Tokens[end]
			if last.Norm == "-" {
				continue
			}
			lemma, kind := stem+"_"+last.Lemma, pos
			switch {
			case !open:
				kind = wordnet.Adverb
			case lexicon.IsNoun(last.Tag) && pos != wordnet.Verb:
				kind = wordnet.Noun
			}
			senses := db.Senses(lemma, kind)
			if stem += "_" + last.Norm; len(senses) == 0 && last.Norm != last.Lemma {
				lemma, senses = stem, db.Senses(stem, kind)
			}
			if len(senses) > 0 {
				found = Collocation{syntax.Range{Start: i, End: end + 1}, lemma, senses}
			}
		}
		if found.Senses != nil {
			t.Collocations = append(t.Collocations, found)
		}
	}
}
