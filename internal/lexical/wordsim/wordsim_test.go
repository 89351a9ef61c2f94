package wordsim_test

import (
	"math"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/pkg/syntax"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

func words(list string) (all []*wordsim.Word) {
	for tagged := range strings.FieldsSeq(list) {
		lemma, tag, _ := strings.Cut(tagged, "/")
		all = append(all, wordsim.New(testenv.Must(wordnet.Embedded()), &syntax.Token{Norm: lemma, Lemma: lemma, Tag: tag}))
	}
	return all
}

func TestEveryMeasureIsSymmetricAndBounded(t *testing.T) {
	all := words("car/NN automobile/NN oxygen/NN meiosis/NN say/VB insist/VB quick/JJ slowly/RB xyzzy/NN the/DT paris/NNP")
	for _, measure := range []wordsim.Measure{"lin", "path", "lch", "wup", "jcn", "lesk", "vector", "vector_pairs"} {
		for i, a := range all {
			for j, b := range all {
				got := measure.Similarity(a, b)
				if same := i == j || i+j == 1; !(got >= 0 && got <= 1) ||
					math.Abs(got-measure.Similarity(b, a)) > 1e-12 ||
					same != (got == 1) {
					t.Errorf("%s(%s, %s) = %v", measure, a.Lemma, b.Lemma, got)
				}
			}
		}
	}
}

func TestFastLinIsWordNetsLin(t *testing.T) {
	db := testenv.Must(wordnet.Embedded())
	for _, list := range []string{"right/NN power/NN oxygen/NN nitrogen/NN person/NN coast/NN shore/NN",
		"say/VB insist/VB melt/VB run/VB eat/VB"} {
		for _, a := range words(list) {
			for _, b := range words(list) {
				want, _ := db.Similarity(wordnet.Lin, a.Senses, b.Senses)
				if got := wordsim.Lin.Similarity(a, b); math.Abs(got-want) > 1e-5 {
					t.Errorf("lin(%s, %s) = %v, want %v", a.Lemma, b.Lemma, got, want)
				}
			}
		}
	}
}
