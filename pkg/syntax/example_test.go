package syntax_test

import (
	"fmt"

	"github.com/paraphrased/paraphrased/pkg/syntax"
)

func ExampleSentence_Children() {
	sentence := syntax.Sentence{Tokens: []syntax.Token{
		{Text: "Owls", Head: 1, Relation: "nsubj"},
		{Text: "hunt", Head: syntax.Root, Relation: "root"},
		{Text: "mice", Head: 1, Relation: "obj"},
	}}
	for _, child := range sentence.Children()[1] {
		fmt.Println(sentence.Tokens[child].Relation, sentence.Tokens[child].Text)
	}
	// Output:
	// nsubj Owls
	// obj mice
}
