// Package nlp turns text into parsed sentences, by running the stages in the
// packages below it in order.
package nlp

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/nlp/chunk"
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/linear"
	"github.com/paraphrased/paraphrased/internal/nlp/parser"
	"github.com/paraphrased/paraphrased/internal/nlp/tagger"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Parser is safe for concurrent use.
type Parser struct {
	lexicon               *lexicon.Lexicon
	tags, arcs, relations linear.Scorer
}

// NewParser returns a parser that uses the given models.
func NewParser(lex *lexicon.Lexicon, tags, arcs, relations linear.Scorer) (*Parser, error) {
	if !slices.Equal(arcs.Classes(), parser.Actions) {
		return nil, errors.New("the parser model was trained for other transitions")
	}
	return &Parser{lex, tags, arcs, relations}, nil
}

// Parse splits and analyses a text. It stops between sentences if ctx ends.
func (p *Parser) Parse(ctx context.Context, text string) ([]syntax.Sentence, error) {
	sentences := token.Sentences(text)
	for i := range sentences {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.Annotate(&sentences[i])
	}
	return sentences, nil
}

// Annotate fills in a sentence that the token package made.
func (p *Parser) Annotate(sentence *syntax.Sentence) {
	tokens := sentence.Tokens
	words := p.lexicon.Describe(tokens)
	for i, choice := range tagger.Tag(p.tags, words, nil) {
		p.lexicon.SetTag(&tokens[i], &words[i], choice.Tag, choice.RunnerUp)
	}
	parser.Label(p.relations, tokens, words, p.attach(tokens, words), nil)
	sentence.Phrases, sentence.Entities = chunk.Phrases(tokens), chunk.Entities(tokens)
}

// attach spares the search for a long run with hardly an English word, which has no grammar to find and five
// times the tokens of as much prose. Each then hangs from the first.
func (p *Parser) attach(tokens []syntax.Token, words []lexicon.Word) []parser.Arc {
	const longRun, fewWords = 60, 0.1
	english := 0.0
	for _, t := range tokens {
		if len(t.Text) > 1 && strings.Trim(t.Norm, "abcdefghijklmnopqrstuvwxyz") == "" {
			english++
		}
	}
	if len(tokens) < longRun || english >= fewWords*float64(len(tokens)) {
		return parser.Attach(p.arcs, words)
	}
	arcs := make([]parser.Arc, len(tokens))
	arcs[0].Head = syntax.Root
	return arcs
}
