package shipped

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/sheet"
)

func TestGoAndPythonHoldOutTheSameRows(t *testing.T) {
	texts := []string{"", "b a", "a\u00a0b\u2003c", "é z É 😀 \ufb01", " tab\tand\u0085more "}
	for _, name := range []string{"twin-pairs.tsv", "quiz-answers.jsonl"} {
		for _, row := range testenv.Must(ReadLabelled(filepath.Join(testenv.Root(), "cases"), name)) {
			texts = append(texts, origin(&row))
		}
	}
	script := "import sys, corpora; print(*(int(corpora.held_out(t)) for t in " +
		"sys.stdin.buffer.read().decode().split('\\0')), sep='')"
	python := exec.Command(testenv.Tool(t, "python3"), "-B", "-c", script)
	python.Dir, python.Stdin = filepath.Join(testenv.Root(), "finetune"), strings.NewReader(strings.Join(texts, "\x00"))
	theirs := string(testenv.Must(python.Output()))
	for i, text := range texts {
		if heldOut(&sheet.Row{TextA: text}) != (theirs[i] == '1') {
			t.Errorf("they disagree on %q", text)
		}
	}
	if held := strings.Count(theirs, "1"); held < len(texts)/10 || held > len(texts)/5 {
		t.Errorf("%d of %d are held out", held, len(texts))
	}
}
