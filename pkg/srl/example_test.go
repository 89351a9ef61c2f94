package srl_test

import (
	"fmt"
	"log"

	"github.com/paraphrased/paraphrased/pkg/srl"
	"github.com/paraphrased/paraphrased/pkg/syntax"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

// The tree may come from any parser. The ice is the subject here, yet it is what
// is melted (ARG1), and not what does the melting (ARG0).
func Example() {
	db, err := wordnet.Embedded()
	if err != nil {
		log.Fatal(err)
	}
	labeler, err := srl.New(db)
	if err != nil {
		log.Fatal(err)
	}
	sentence := syntax.Sentence{Tokens: []syntax.Token{
		{Norm: "the", Lemma: "the", Tag: "DT", Head: 1, Relation: "det"},
		{Norm: "ice", Lemma: "ice", Tag: "NN", Head: 2, Relation: "nsubj"},
		{Norm: "melted", Lemma: "melt", Tag: "VBD", Head: syntax.Root, Relation: "root"},
		{Norm: "yesterday", Lemma: "yesterday", Tag: "NN", Head: 2, Relation: "obl:unmarked"},
	}}
	frames, err := labeler.Label(sentence)
	if err != nil {
		log.Fatal(err)
	}
	for _, argument := range frames[0].Arguments {
		fmt.Println(argument.Role, sentence.Tokens[argument.Head].Norm, argument.Range)
	}
	// Output:
	// ARG1 ice {0 2}
	// ARGM-TMP yesterday {3 4}
}
