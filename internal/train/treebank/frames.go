package treebank

import (
	"bytes"
	"encoding/xml"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/nlp/conllu"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

type frameExample struct {
	Text      string `xml:"text"`
	Predicate string `xml:"rel"`
	Arguments []struct {
		Number   string `xml:"n,attr"`
		Function string `xml:"f,attr"`
		Text     string `xml:",chardata"`
	} `xml:"arg"`
}

// treebankMarks are the traces, indexes and brackets in the examples' text.
var treebankMarks = regexp.MustCompile(`\[?\*[\w?]*\*?(-\d+)?\]?|\[0\]|\]-\d+|[\[\]]`)

// FrameExamples returns the example sentences of the PropBank frame files, each
// with the roles of one predicate and with no tags or tree. They cover thousands
// of verbs that EWT lacks, mostly in news text. An example is left out if any of
// its arguments is a trace or cannot be placed.
func FrameExamples(data string) ([]RoleSentence, error) {
	var sentences []RoleSentence
	archive := filepath.Join(data, "propbank-frames", "propbank-frames-3.1.tar.gz")
	err := eachInArchive(archive, ".xml", func(_ string, content []byte) error {
		var frameset struct {
			Examples []frameExample `xml:"predicate>roleset>example"`
		}
		if err := xml.NewDecoder(bytes.NewReader(content)).Decode(&frameset); err != nil {
			return err
		}
		for _, example := range frameset.Examples {
			if sentence, ok := example.align(); ok {
				sentences = append(sentences, sentence)
			}
		}
		return nil
	})
	return sentences, err
}

func exampleTokens(text string) (tokens []syntax.Token) {
	for _, sentence := range token.Sentences(treebankMarks.ReplaceAllString(text, " ")) {
		tokens = append(tokens, sentence.Tokens...)
	}
	return tokens
}

// locate returns the only place where text occurs in tokens.
func locate(tokens, text []syntax.Token) (found syntax.Range, ok bool) {
	count := 0
	for i := 0; len(text) > 0 && i+len(text) <= len(tokens); i++ {
		if slices.EqualFunc(tokens[i:i+len(text)], text, func(a, b syntax.Token) bool { return a.Norm == b.Norm }) {
			found, count = syntax.Range{Start: i, End: i + len(text)}, count+1
		}
	}
	return found, count == 1
}

func (e frameExample) align() (RoleSentence, bool) {
	tokens, predicate := exampleTokens(e.Text), exampleTokens(e.Predicate)
	verb, ok := locate(tokens, predicate[:min(1, len(predicate))])
	if !ok || len(tokens) > token.MaxSentenceTokens {
		return RoleSentence{}, false
	}
	roles := map[syntax.Range]string{}
	for _, argument := range e.Arguments {
		span, ok := locate(tokens, exampleTokens(argument.Text))
		if !ok {
			return RoleSentence{}, false
		}
		if roles[span] = "ARG" + strings.ToUpper(argument.Number); roles[span] == "ARGM" {
			roles[span] += "-" + strings.ToUpper(argument.Function)
		}
	}
	return RoleSentence{conllu.Sentence{Tokens: tokens}, Roles{verb.Start: roles}}, true
}
