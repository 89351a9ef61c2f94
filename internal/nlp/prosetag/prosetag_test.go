package prosetag_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/jdkato/prose/v2"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/nlp/prosetag"
)

func TestTagsAreThoseOfProse(t *testing.T) {
	tagger := testenv.Must(prosetag.Load())
	model := testenv.Must(prose.NewDocument("", prose.WithExtraction(false), prose.WithSegmentation(false))).Model
	for _, text := range []string{
		"Owls hunt mice",
		"The well-known firm reported 3.5 million in losses during 1998 , analysts said .",
		"copper conducts heat because its electrons move freely",
		"Photosynthesis converts sunlight into chemical energy stored as glucose .",
		"Why would a damaged bulb stop current from flowing through 12 other lamps ?",
	} {
		var want []string
		document := testenv.Must(
			prose.NewDocument(text, prose.UsingModel(model), prose.WithExtraction(false), prose.WithSegmentation(false)),
		)
		for _, token := range document.Tokens() {
			want = append(want, token.Tag)
		}
		if got := tagger.Tag(strings.Fields(text)); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %v\nwant %v", text, got, want)
		}
	}
}

func TestEveryWordGetsItsOwnTag(t *testing.T) {
	tagger := testenv.Must(prosetag.Load())
	for _, text := range []string{"It doesn't, but it isn't.", "'sun'", "ȺȺȺȺȺȺ's", strings.Repeat("!", 16000)} {
		words := strings.Fields(text)
		if tags := tagger.Tag(words); len(tags) != len(words) || slices.Contains(tags, "") {
			t.Errorf("%.30s: tags %v", text, tags)
		}
	}
	if tags := tagger.Tag(strings.Fields("We will report a report")); tags[2] != "VB" || tags[4] != "NN" {
		t.Errorf("a repeated word got %v, want VB and then NN", tags)
	}
}
