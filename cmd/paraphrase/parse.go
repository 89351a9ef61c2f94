package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/internal/nlp/conllu"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

type parseCommand struct {
	Text     *string `arg:"" optional:"" help:"The text, in quotes."`
	CoNLLU   string  `name:"conllu" placeholder:"FILE" help:"A CoNLL-U file. Its tokens are kept and its annotation is ignored."`
	Encoding string  `placeholder:"NAME" help:"That file's encoding, if it is not UTF-8."`
}

// Validate is called by kong.
func (p *parseCommand) Validate() error {
	if (p.Text == nil) == (p.CoNLLU == "") {
		return errors.New("give a text in quotes, or --conllu FILE")
	}
	return nil
}

// Run prints the analysis.
func (p *parseCommand) Run(ctx context.Context, c *console) error {
	loaded, err := c.pipeline()
	if err != nil {
		return err
	}
	var blocks []string
	if p.Text != nil {
		blocks, err = parseText(ctx, loaded, *p.Text)
	} else {
		blocks, err = p.parseFile(loaded)
	}
	if err == nil {
		_, err = io.WriteString(c.stdout, strings.Join(blocks, ""))
	}
	return err
}

func parseText(ctx context.Context, p *pipeline.Pipeline, text string) (blocks []string, err error) {
	sentences, err := p.Parse(ctx, text)
	runes := []rune(text)
	for i, s := range sentences {
		source := string(runes[s.Tokens[0].Start:s.Tokens[len(s.Tokens)-1].End])
		blocks = append(blocks, conllu.Format(conllu.Sentence{ID: strconv.Itoa(i + 1), Text: source}, s.Sentence, s.Frames))
	}
	return blocks, err
}

func (p *parseCommand) parseFile(loaded *pipeline.Pipeline) ([]string, error) {
	text, err := sheet.ReadText(p.CoNLLU, p.Encoding)
	if err != nil {
		return nil, err
	}
	given, err := conllu.Read(strings.NewReader(text))
	if err != nil {
		return nil, fmt.Errorf("%s %w", p.CoNLLU, err)
	}
	return parallel.Try(len(given), func(i int) (string, error) {
		words, id := given[i].Words(), cmp.Or(given[i].ID, strconv.Itoa(i+1))
		s, err := loaded.ParseWords(words)
		if err != nil {
			return "", fmt.Errorf("%s sentence %s: %w", p.CoNLLU, id, err)
		}
		given[i].ID, given[i].Text = id, cmp.Or(given[i].Text, strings.Join(words, " "))
		return conllu.Format(given[i], s.Sentence, s.Frames), nil
	})
}
