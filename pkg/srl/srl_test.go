package srl_test

import (
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis/analysistest"
	"github.com/paraphrased/paraphrased/pkg/srl"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

func TestFrames(t *testing.T) {
	for source, want := range map[string]string{
		"The mice were hunted by owls.":      "hunt: ARG1=The mice ARG0=by owls;",
		"Copper is not a poor conductor.":    "be: ARG1=Copper ARGM-NEG=not ARG2=a poor conductor;",
		"The teacher gave the class a quiz.": "give: ARG0=The teacher ARG2=the class ARG1=a quiz;",
		"She likes animals that eat grass.": "like: ARG0=She ARG1=animals that eat grass;eat: ARG0=animals " +
			"R-ARG0=that ARG1=grass;",
	} {
		text, got := analysistest.Text(t, source), ""
		for _, frame := range text.Frames {
			got += text.Tokens[frame.Predicate].Lemma + ":"
			for _, argument := range frame.Arguments {
				got += " " + argument.Role + "=" + text.Span(argument.Range).Text
			}
			got += ";"
		}
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestBadInputIsAnError(t *testing.T) {
	analyzer := analysistest.Analyzer()
	for _, heads := range [][2]int{{1, 0}, {syntax.Root, 7}} {
		if _, err := analyzer.Labeler.Label(syntax.Sentence{Tokens: []syntax.Token{{Head: heads[0]},
			{Head: heads[1]}}}); err == nil {
			t.Errorf("the heads %v were taken for a tree", heads)
		}
	}
	if _, err := srl.Load(strings.NewReader(embedded.Models().Relations), analyzer.WordNet); err == nil {
		t.Error("the parser's model was taken for a role model")
	}
}
