package pipeline

import (
	"context"
	"fmt"
	"slices"

	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/srl"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Sentence is a parsed sentence with its role frames.
type Sentence struct {
	syntax.Sentence
	Frames []srl.Frame `json:"frames"`
}

// Parse splits a text into sentences and analyses them.
func (p *Pipeline) Parse(ctx context.Context, text string) ([]Sentence, error) {
	if err := p.checkLength("the text", text); err != nil {
		return nil, err
	}
	parsed, err := p.gatherer.Analyzer.Parser.Parse(ctx, text)
	sentences := make([]Sentence, len(parsed))
	for i := 0; i < len(parsed) && err == nil; i++ {
		sentences[i].Sentence = parsed[i]
		sentences[i].Frames, err = p.gatherer.Analyzer.Labeler.Label(parsed[i])
	}
	if err != nil {
		return nil, err
	}
	return sentences, nil
}

// ParseWords analyses one sentence that is already split into words. Offsets are
// those of the words joined by single spaces.
func (p *Pipeline) ParseWords(words []string) (Sentence, error) {
	if len(words) == 0 || len(words) > token.MaxGivenWords || slices.Contains(words, "") {
		return Sentence{}, requestError{
			ErrInvalid,
			fmt.Sprintf("a sentence needs from 1 to %d words, and none may be empty", token.MaxGivenWords),
		}
	}
	sentence := token.FromWords(words)
	p.gatherer.Analyzer.Parser.Annotate(&sentence)
	frames, err := p.gatherer.Analyzer.Labeler.Label(sentence)
	return Sentence{sentence, frames}, err
}
