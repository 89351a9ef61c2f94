package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/paraphrased/paraphrased/internal/base/files"
	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/nlp"
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/linear"
	"github.com/paraphrased/paraphrased/internal/train/syntaxfit"
	"github.com/paraphrased/paraphrased/internal/train/treebank"
	"github.com/paraphrased/paraphrased/pkg/srl"
	"github.com/paraphrased/paraphrased/pkg/syntax"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

const generatedSentences = 6000

type syntaxCommand struct {
	Seed uint64 `default:"1" help:"Seed for the order of examples and the generated sentences."`
}

// Run trains the tagger, the parser and the role labeller.
func (c syntaxCommand) Run(ctx context.Context, dirs *folders) error {
	db, err := wordnet.Embedded()
	if err != nil {
		return err
	}
	lex, err := lexicon.New(db)
	if err != nil {
		return err
	}
	ewt, err := treebank.EWT(dirs.Data, "train")
	if err != nil {
		return err
	}
	others, err := treebank.Others(dirs.Data)
	if err != nil {
		return err
	}
	annotated, err := treebank.PropBank(dirs.Data, ewt)
	if err != nil {
		return err
	}
	fromFrames, err := treebank.FrameExamples(dirs.Data)
	if err != nil {
		return err
	}
	generated := treebank.Generate(db, generatedSentences, rand.New(rand.NewPCG(c.Seed, 0)))

	trainer := syntaxfit.Trainer{Lexicon: lex, Seed: c.Seed, Progress: func(stage string, epoch, epochs int) {
		log.Printf("%s: pass %d of %d", stage, epoch, epochs)
	}}
	fitted := trainer.FitSyntax(slices.Concat(ewt, others, generated))
	parser, err := nlp.NewParser(lex, fitted.Tags, fitted.Arcs, fitted.Relations)
	if err != nil {
		return err
	}

	heldout := map[string]syntax.Sentence{}
	for i, sentence := range ewt {
		heldout[sentence.ID] = fitted.Heldout[i]
	}
	// The final parser has seen EWT, so its trees there are nearly the gold ones.
	seen := slices.Concat(annotated, fromFrames)
	examples := parallel.Map(len(seen), func(i int) syntaxfit.RoleExample {
		return syntaxfit.RoleExample{Sentence: syntaxfit.Annotate(parser, seen[i].Sentence), Roles: seen[i].Roles}
	})
	for _, sentence := range annotated {
		examples = append(examples, syntaxfit.RoleExample{Sentence: heldout[sentence.ID], Roles: sentence.Roles})
	}
	roles := trainer.FitRoles(db, examples)

	encoded := map[string][]byte{}
	for name, model := range map[string]*linear.Model{
		embedded.TagsFile: fitted.Tags, embedded.ArcsFile: fitted.Arcs, embedded.RelationsFile: fitted.Relations,
		embedded.RolesFile: roles,
	} {
		if encoded[name], err = model.Encode(); err != nil {
			return err
		}
		if err := files.Write(filepath.Join(dirs.models(), name), encoded[name]); err != nil {
			return err
		}
	}
	labeler, err := srl.Load(bytes.NewReader(encoded[embedded.RolesFile]), db)
	if err != nil {
		return err
	}
	figures, err := syntaxfit.Measure(ctx, parser, labeler, dirs.Data, "dev")
	if err != nil {
		return err
	}
	fmt.Println("EWT dev:", figures)
	return nil
}
