package sheet_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/nlp/conllu"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

const clean = "text_a,text_b,label\n\"Hot, dry air\",café,1\n\"\"\"Stop\"\" he said\",a; b,0\n"

func summarise(rows []sheet.Row) (summary string) {
	for _, row := range rows {
		summary += fmt.Sprintf("%q %t;", row.Texts(), row.Positive)
	}
	return summary
}

var savedForms = map[string]string{
	"clean":         clean,
	"BOM and CRLF":  "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":            strings.ReplaceAll(clean, "\n", "\r"),
	"UTF-16":        testenv.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
	"semicolons":    "sep=;\nText A;TEXT-B;Label\nHot, dry air;café;yes\n\"\"\"Stop\"\" he said\";\"a; b\";No",
	"quoted tabs":   "text_a\ttext_b\tlabel\nHot, dry air\tcafé\tTRUE\n\"\"\"Stop\"\" he said\"\ta; b\tfalse\n",
	"unquoted tabs": "text_a\ttext_b\tlabel\nHot, dry air\tcafé\t1.0\n\"Stop\" he said\ta; b\t0.00E+00\n",
	"untidy": "Biology, week 3,,\n\n,label, text_b ,text_a,notes\n,,,,\n1,1, café, \"Hot, dry " +
		"air\",\"two\nlines\",\n\n2,0,a; b,\"Stop\" he said,\n,,\n",
	"MSRPC": "\ufeffQuality\t#1 ID\t#2 ID\t#1 String\t#2 String\n1\t1\t2\tHot, dry " +
		"air\tcafé\n0\t3\t4\t\"Stop\" he said\ta; b\n",
	"JSON Lines": "{\"text_a\":\"Hot, dry " +
		"air\",\"text_b\":\"café\",\"label\":true,\"x\":1}\n\n{\"text_a\":\"\\\"Stop\\\" he said\",\"text_b\":\"a; " +
		"b\",\"label\":\"0\"}",
}

func TestSavedFormsGiveTheSameRows(t *testing.T) {
	const want = `["Hot, dry air" "café"] true;["\"Stop\" he said" "a; b"] false;`
	check := func(name, content string, options sheet.Options) {
		options.Labelled = true
		rows, kind, err := sheet.ReadAll(testenv.WriteFile(t, "pairs", content), options)
		if got := summarise(rows); got != want || kind != sheet.Pairs {
			t.Errorf("%s: got %s (%v)", name, got, err)
		}
	}
	for name, content := range savedForms {
		check(name, content, sheet.Options{})
	}
	check("a named encoding", testenv.Must(charmap.Windows1252.NewEncoder().String(clean)),
		sheet.Options{Source: sheet.Source{Encoding: "windows-1252"}})
	check("named columns", strings.Replace(clean, "text_a,text_b,label", "Student,Model answer,OK", 1),
		sheet.Options{Columns: map[string]string{"text_a": "student", "text_b": "Model answer", "label": "ok"}})
}

func TestStrayQuotesSwallowNoRow(t *testing.T) {
	for _, content := range []string{"text_a\ttext_b\n\"one\ttwo\nthree\"\tfour\n",
		"text_a,text_b\na 5\" nail,two\na 6\" nail,four\n"} {
		if rows, _, err := sheet.ReadAll(testenv.WriteFile(t, "pairs", content), sheet.Options{}); len(rows) != 2 {
			t.Errorf("%q: got %s (%v)", content, summarise(rows), err)
		}
	}
}

func TestAnswers(t *testing.T) {
	file := testenv.WriteFile(t, "answers",
		"Question,Answer,Reference,Reference 2,Misconception,Label\nQ,,R,,M,No Answer\nQ,A,R,S,,no\n")
	rows, kind, err := sheet.ReadAll(file, sheet.Options{Labelled: true})
	if err != nil || kind != sheet.Answers {
		t.Fatal(kind, err)
	}
	want := []exercise.Reference{{ID: "reference", Text: "R"}, {ID: "misconception", Text: "M", Misconception: true}}
	if !reflect.DeepEqual(rows[0].References, want) || rows[0].Verdict != "no_answer" || rows[1].Verdict != "" ||
		rows[1].References[1].ID != "reference_2" {
		t.Errorf("got %+v", rows)
	}
}

func TestErrorsNameTheFileLineAndCause(t *testing.T) {
	const header = "text_a,text_b,label\n"
	for content, want := range map[string]string{
		"":     "data is empty",
		header: "data has a header but no rows",
		"a,b\n1,2\n": "data line 1: no header with the columns text_a and text_b, or answer " +
			"and reference",
		"text_a,text_b\nx,y\n":               "data line 1: there is no column label",
		"text_a,text_b,text_a,label\n":       "data line 1: two columns are named text_a",
		header + "x,y,1\n\nx,y,maybe\n":      `data line 4: the label "maybe" is none of 1/0`,
		header + "x,y,\n":                    "data line 2: the label is missing",
		header + "x,y\n":                     "data line 2: the row ends before its label column",
		header + "x, or z,y,1\n":             "data line 2: 4 cells under a header of 3",
		header + "\"x, z,y,1\nx,y,1\n":       "data line 2: a quote is not closed",
		header + "x,y,1\ncaf\xe9,y,1\n":      "data line 3: this is not UTF-8 text",
		header + strings.Repeat("x", 2<<20):  "data line 2: the line is over 1 MiB",
		"answer,reference,label\nx,,1\n":     "data line 2: there is no reference",
		`{"text_a":"x","label":1}`:           "data line 1: text_b is missing",
		`{"text_a":1,"text_b":"","label":1}`: "data line 1: text_a must be a string",
		"[\n{}]":                             "data line 1: this is a JSON list",
	} {
		if _, _, err := sheet.ReadAll(testenv.WriteFile(t, "data", content),
			sheet.Options{Labelled: true}); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", content, err, want)
		}
	}
}

func TestReadEquivalents(t *testing.T) {
	want := [][]string{{"ATP", "energy"}, {"cell membrane", "plasma membrane", "plasmalemma"}}
	for _, content := range []string{
		"ATP, energy\ncell membrane,plasma membrane,plasmalemma\n",
		"\ufeffPhrase;Equivalent 1;Equivalent 2\r\nATP;energy;\r\n;;\r\n\"cell membrane\";plasma membrane;plasmalemma",
		"Biology\n\n;Term;Notes;Synonym\n1;ATP;week 3;energy\n2;cell\u00a0membrane;;plasma membrane;plasmalemma\n",
	} {
		if got, err := sheet.ReadEquivalents(testenv.WriteFile(t, "phrases", content),
			sheet.Source{}); !reflect.DeepEqual(
			got,
			want,
		) {
			t.Errorf("%q: got %q (%v)", content, got, err)
		}
	}
}

func TestReadFrequencies(t *testing.T) {
	for df, want := range map[string]int{"12000": 12000, "12000.0": 12000, "1.2E+04": 12000, "12.000": 0, "12.5": 0,
		"NaN": 0, "0": 0} {
		got, err := sheet.ReadFrequencies(testenv.WriteFile(t, "df", "word\tdf\nCopper\t"+df), sheet.Source{})
		if got["copper"] != want || (err != nil) != (want == 0) {
			t.Errorf("%s is read as %v (%v), want %d", df, got, err, want)
		}
	}
}

func FuzzReaders(f *testing.F) {
	for _, content := range savedForms {
		f.Add(content)
	}
	f.Add("word\tdf\nfilm\t12\n")
	f.Add(`{"answer":"x","references":[{"text":"y"}],"label":"partial"}`)
	f.Add("# text = a\n1\ta\t_\t_\t_\t_\t0\troot\t_\t_\n")
	f.Fuzz(func(t *testing.T, content string) {
		file := testenv.WriteFile(t, "data", content)
		_, _, errRows := sheet.ReadAll(file, sheet.Options{Labelled: true})
		_, errPhrases := sheet.ReadEquivalents(file, sheet.Source{})
		_, errCounts := sheet.ReadFrequencies(file, sheet.Source{})
		for _, err := range []error{errRows, errPhrases, errCounts} {
			if err != nil && !strings.Contains(err.Error(), file) {
				t.Errorf("the error does not name the file: %v", err)
			}
		}
		if _, err := conllu.Read(strings.NewReader(content)); err != nil && !strings.HasPrefix(err.Error(), "line ") {
			t.Errorf("the error does not name the line: %v", err)
		}
	})
}

func TestMemoryFollowsTheCellsThatHoldSomething(t *testing.T) {
	commas, rows := strings.Repeat(",", 100_000), strings.Repeat("a,b\n", 3000)
	for _, header := range []string{"text_a,text_b" + commas, "text_a,text_b" + commas + "note"} {
		read, _, err := sheet.ReadAll(testenv.WriteFile(t, "wide.csv", header+"\nc,d"+commas+"\n"+rows), sheet.Options{})
		if err != nil || len(read) != 3001 || read[0].TextB != "d" || cap(read[0].Cells)+cap(read[1].Cells) > 6 {
			t.Errorf("it reads %d rows (%v)", len(read), err)
		}
	}
	for content, want := range map[string]string{
		"text_a,text_b" + commas + "\na,b,,lost\n":                   `line 2: column 4 has "lost"`,
		"text_a,text_b" + strings.Repeat(",x", 50_000) + "\n" + rows: "delete the columns",
	} {
		_, _, err := sheet.ReadAll(testenv.WriteFile(t, "wide.csv", content), sheet.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
