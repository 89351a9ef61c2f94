package scheme

import (
	_ "embed" // for the word lists

	"github.com/paraphrased/paraphrased/internal/lexical/wordlist"
)

//go:embed words.txt
var wordsFile string

var wordLists = wordlist.Parse(wordsFile)
