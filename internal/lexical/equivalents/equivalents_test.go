package equivalents_test

import (
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis/analysistest"
)

func TestFind(t *testing.T) {
	own := equivalents.NewTable([][]string{{"ATP", "energy molecule"}})
	for _, test := range [][3]string{
		{"Cells make atp.", "Cells make Energy Molecules.", "atp = Energy Molecules"},
		{"Stars gave off light.", "Stars emitted light.", "gave off = emitted"},
		{"The railway car stopped.", "The railcar stopped.", "railway car = railcar"},
		{"The Bureau of Land Management agreed.", "The BLM agreed.", "Bureau of Land Management = BLM"},
		{"The text book is old.", "The textbook is old.", "text book = textbook"},
		{"Stars emit and give off light.", "Stars emit and give off light.", ""},
		{"The cold oven holds it.", "The flask holds CO.", ""},
	} {
		var found []string
		a, b := analysistest.Text(t, test[0]), analysistest.Text(t, test[1])
		for _, match := range equivalents.Find(a, b, own) {
			found = append(found, a.Span(match.A).Text+" = "+b.Span(match.B).Text)
		}
		if got := strings.Join(found, "; "); got != test[2] {
			t.Errorf("%s | %s: got %q, want %q", test[0], test[1], got, test[2])
		}
	}
}
