package wordnet_test

import (
	"fmt"
	"log"

	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

func Example() {
	db, err := wordnet.Embedded()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(db.BaseForms("mice", wordnet.Noun))
	fmt.Println(db.RelatedWords("attract", wordnet.Verb, wordnet.Antonym))
	fmt.Println(db.RelatedWords("destroy", wordnet.Verb, wordnet.Derivation))

	score, _ := db.Similarity(wordnet.Path, db.Senses("insist", wordnet.Verb), db.Senses("say", wordnet.Verb))
	fmt.Printf("%.2f\n", score)
	// Output:
	// [mouse]
	// [repel]
	// [destructible destructive destruction destroyer]
	// 0.33
}
