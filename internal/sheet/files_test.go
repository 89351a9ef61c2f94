package sheet_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/sheet"
)

// describe returns each row's texts up to the first error, and then that error or any warnings.
func describe(path string, options sheet.Options) (description string) {
	r, err := sheet.Open(path, options)
	if err != nil {
		return "error: " + err.Error()
	}
	defer r.Close()
	for {
		row, err := r.Next()
		if errors.Is(err, io.EOF) {
			return description + strings.Join(r.Warnings, " ")
		} else if err != nil {
			return description + "error: " + err.Error()
		}
		description += strings.Join(strings.Fields(strings.Join(row.Texts(), "|")), " ") + "\n"
	}
}

func TestFilesThatAreEasyToMisread(t *testing.T) {
	const puddle = "Why does a puddle disappear?|"
	for name, want := range map[string]string{
		"header-with-line-break.csv":      "Owls hunt mice.|Mice are hunted by owls.\n",
		"last-header-with-line-break.csv": "Owls hunt mice.|Mice hunt owls.\n",
		"quoted-line-break.tsv":           "Owls hunt.|Owls hunt.\n",
		"long-cell.csv": puddle + "I think well, you see, the water evaporates|The water " +
			"evaporates.\nWhy does ice melt?|it gets warm|It gets warm.\n",
		"near-headers.csv": puddle + "the sun absorbs the water|The sun heats the water.|The sun " +
			"absorbs the water.\n",
		"blank-reference.csv":       "error: testdata/blank-reference.csv line 3: ",
		"unquoted-comma.csv":        "error: testdata/unquoted-comma.csv line 2: ",
		"keys-differ-in-case.jsonl": "error: testdata/keys-differ-in-case.jsonl line 1: ",
	} {
		if got := describe("testdata/"+name, sheet.Options{}); !strings.Contains(got, want) {
			t.Errorf("%s gives\n%s\nwant\n%s", name, got, want)
		}
	}
	for name, want := range map[string]string{
		"equiv-word-header.csv": "[[mitosis cell division] [osmosis water diffusion]]",
		"equiv-rows-dropped.csv": "[[ATP adenosine triphosphate] [cell membrane plasma membrane] [term phrase] " +
			"[big large]]",
	} {
		if got, err := sheet.ReadEquivalents("testdata/"+name, sheet.Source{}); fmt.Sprint(got) != want {
			t.Errorf("%s gives %q (%v)", name, got, err)
		}
	}
}

func TestAPackedFileThatIsCutShortGivesNoHalfRow(t *testing.T) {
	content := "text_a,text_b\n"
	for i := range 300 {
		content += fmt.Sprintf("%d,row %d is whole.\n", i*i*i, i)
	}
	packed := testenv.Gzip(content)
	for cut := 100; cut < len(packed); cut += 97 {
		rows, cause, failed := strings.Cut(describe(testenv.WriteFile(t, "pairs.csv.gz", packed[:cut]), sheet.Options{}),
			"error: ")
		if !failed || !strings.Contains(cause, "cut short") ||
			strings.Count(rows, "\n") != strings.Count(rows, "is whole.\n") {
			t.Fatalf("cut at %d, it ends with %q and %q", cut, rows[max(0, len(rows)-40):], cause)
		}
	}
}

func TestAPackedFileThatUnpacksToGigabytesIsRefused(t *testing.T) {
	for name, block := range map[string]string{"blank lines": "\n", "one line": "x", "rows": "a,b\n",
		"one cell": "\"x\n"} {
		bomb := testenv.Gzip("text_a,text_b\n") + strings.Repeat(testenv.Gzip(strings.Repeat(block, 1<<20)), 4000)
		if _, _, err := sheet.ReadAll(testenv.WriteFile(t, "pairs.csv.gz", bomb), sheet.Options{}); err == nil ||
			!strings.Contains(err.Error(), "limit") && !strings.Contains(err.Error(), "MiB") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
