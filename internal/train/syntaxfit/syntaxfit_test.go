package syntaxfit_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/nlp"
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/linear"
	"github.com/paraphrased/paraphrased/internal/train/eval"
	"github.com/paraphrased/paraphrased/internal/train/syntaxfit"
	"github.com/paraphrased/paraphrased/internal/train/treebank"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

func TestTrainingLearnsAndIsRepeatable(t *testing.T) {
	db := testenv.Must(wordnet.Embedded())
	trainer := syntaxfit.Trainer{Lexicon: testenv.Must(lexicon.New(db)), Seed: 1, Progress: func(string, int, int) {}}
	sentences := treebank.Generate(db, 600, rand.New(rand.NewPCG(1, 1)))
	first, second := trainer.FitSyntax(sentences[:500]), trainer.FitSyntax(sentences[:500])
	for _, pair := range [][2]*linear.Model{{first.Tags, second.Tags}, {first.Arcs, second.Arcs},
		{first.Relations, second.Relations}} {
		if !bytes.Equal(testenv.Must(pair[0].Encode()), testenv.Must(pair[1].Encode())) {
			t.Error("one seed gave two models")
		}
	}
	parser := testenv.Must(nlp.NewParser(trainer.Lexicon, first.Tags, first.Arcs, first.Relations))
	var arcs eval.Binary
	for _, gold := range sentences[500:] {
		for i, got := range syntaxfit.Annotate(parser, gold).Tokens {
			arcs.Add(got.Head == gold.Tokens[i].Head && got.Relation == gold.Tokens[i].Relation, true)
		}
	}
	if arcs.Accuracy() < 0.85 {
		t.Errorf("LAS on unseen sentences is %s", arcs)
	}
}
