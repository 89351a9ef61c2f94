package pipeline_test

import (
	"context"
	"fmt"
	"log"

	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

func Example() {
	p, err := pipeline.Load(pipeline.Config{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := p.Score(context.Background(), "Owls hunt mice.", "Mice hunt owls.", pipeline.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Paraphrase, result.Conflicts[0].Kind)
	// Output: false swapped_roles
}

func ExamplePipeline_Assess() {
	p, err := pipeline.Load(pipeline.Config{})
	if err != nil {
		log.Fatal(err)
	}
	exercise := pipeline.Exercise{
		Question:   "Why does a puddle disappear on a sunny day?",
		References: []pipeline.Reference{{ID: "e1", Text: "The sun heats the water and the water evaporates."}},
	}
	result, err := p.Assess(context.Background(), exercise, "the sun heats the water", pipeline.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict, result.References[0].Missing)
	// Output: partial [{28 48 the water evaporates}]
}

func ExamplePipeline_Parse() {
	p, err := pipeline.Load(pipeline.Config{})
	if err != nil {
		log.Fatal(err)
	}
	sentences, err := p.Parse(context.Background(), "Owls hunt mice.")
	if err != nil {
		log.Fatal(err)
	}
	for _, token := range sentences[0].Tokens[:3] {
		fmt.Println(token.Lemma, token.Tag, token.Relation)
	}
	// Output:
	// owl NNS nsubj
	// hunt VBP root
	// mouse NNS obj
}
