package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/profile"
)

// TestMain keeps the tests from the hub, and from any model that this machine has cached.
func TestMain(m *testing.M) { testenv.WithoutHub(m) }

// command runs the program, by words alone unless args name an encoder, and checks its exit status.
func command(t *testing.T, status int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	if got := run(t.Context(), append([]string{"--encoder=none"}, args...), &out, &errs); got != status {
		t.Fatalf("%q: exit %d, want %d: %s", args, got, status, &errs)
	}
	return out.String(), errs.String()
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in\n%s", part, text)
		}
	}
}

func caseFile(name string) string { return filepath.Join(testenv.Root(), "cases", name) }

func TestScoreOnePair(t *testing.T) {
	text, _ := command(t, 0, "score", "Owls hunt mice.", "Mice hunt owls.")
	wantAll(t, text, "verdict     not a paraphrase", "swapped_roles", "dependency", "category II")
	_, usage := command(t, 2, "score", "Owls", "hunt", "mice")
	wantAll(t, usage, "give two texts")
}

func TestExplainListsAPassagesSentences(t *testing.T) {
	text, _ := command(t, 0, "score", "--explain", "Owls hunt mice. They nest in barns.", "Owls hunt mice.")
	wantAll(t, text, "copied      A: \"Owls hunt mice.\"\n            B: \"Owls hunt mice.\"", `left out    A: "They nest in barns."`, "left_out: ")
}

func TestTheEncoderIsTheDefaultAndItsLackIsSaid(t *testing.T) {
	args := []string{"score", "The king abdicated.", "The monarch gave up his throne."}
	var out, errs strings.Builder
	if status := run(t.Context(), args, &out, &errs); status != 0 {
		t.Fatalf("with no hub, the exit status is %d", status)
	}
	wantAll(t, out.String()+errs.String(), "not a paraphrase", "goes by words alone", "encoder pull")
	if _, errs := command(t, 0, args...); errs != "" {
		t.Errorf("with --encoder none it says %s", errs)
	}
	command(t, 1, append(args, "--encoder=hub")...)

	testenv.CacheEncoder(t)
	out.Reset()
	run(t.Context(), args, &out, &errs)
	wantAll(t, out.String(), "verdict     paraphrase")
}

func TestScoreAFileInOrder(t *testing.T) {
	content := "id,text_a,text_b\n"
	for i := range 200 {
		content += fmt.Sprintf("%d,%s,cat\n", i, strings.Repeat("the cat sat ", i%17))
	}
	out, _ := command(t, 0, "score", "--json", "--input", testenv.WriteFile(t, "pairs.csv", content))
	lines := strings.Split(strings.TrimSpace(out), "\n")
	for i, line := range lines {
		if !json.Valid([]byte(line)) || !strings.HasPrefix(line, fmt.Sprintf(`{"id":"%d","paraphrase":`, i)) ||
			len(lines) != 200 {
			t.Fatalf("line %d of %d is %s", i, len(lines), line)
		}
	}
}

func TestCSVKeepsColumnsAndRunsNoFormula(t *testing.T) {
	input := "=Name;text_a;text_b;Score\nAda;=1+1;@SUM(A1);-2\nBo;" + strings.Repeat("x", 5001) + ";y;3\nCy;-1+2;+x;4\n"
	out, errs := command(t, 1, "score", "--csv", "--input", testenv.WriteFile(t, "pairs.csv", input))
	rows := testenv.Must(csv.NewReader(strings.NewReader(out)).ReadAll())
	if got, want := fmt.Sprint(rows[0][:6], rows[1][:4], rows[3][:3]), "['=Name text_a text_b Score paraphrase "+
		"result_score] [Ada '=1+1 '@SUM(A1) -2] [Cy '-1+2 '+x]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	wantAll(t, rows[2][len(rows[2])-1], "line 3: text_a has 5001 code points")
	wantAll(t, errs, "line 3", "1 of the rows got no result")
}

func TestAssess(t *testing.T) {
	const exercise = "Why do puddles dry?,The sun heats the water and the water evaporates.,The ground drinks it.,"
	file := testenv.WriteFile(t, "answers.csv",
		"Question,Reference,Misconception,Student\n"+exercise+"the sun heats the water\n"+exercise+"the ground drinks it\n"+exercise+"\n")
	out, _ := command(t, 0, "assess", "--input", file, "--answer-column", "student")
	wantAll(t, out, "line 2: partial", `missing "the water evaporates"`, "line 3: misconception", "line 4: no_answer")
}

func TestParse(t *testing.T) {
	out, _ := command(t, 0, "parse", "Owls hunt mice. They fly.")
	wantAll(t, out, "1\tOwls\towl\tNOUN\tNNS\t_\t2\tnsubj\t_\tRoles=2:ARG0:1-1\n", "Frame=hunt", "# text = They fly.")
	given := "\ufeff# sent_id = s1\r\n1\tNew York\tx\tX\tX\t_\t9\tx\t_\t_\r\n2\tgrows\t_\t_\t_\t_\t_\t_\t_\t_\r\n"
	out, _ = command(t, 0, "parse", "--conllu", testenv.WriteFile(t, "given.conllu", given))
	wantAll(t, out, "# sent_id = s1", "1\tNew York\t", "\t2\tnsubj\t", "2\tgrows\tgrow\tVERB\tVBZ\t_\t0\troot")
}

func TestEvaluate(t *testing.T) {
	file := testenv.WriteFile(t, "pairs.csv",
		"text_a,text_b,label\nowls,owls,1\nowls,owls,1\nowls,owls,0\nowls,,1\nowls,,0\n")
	out, _ := command(t, 0, "evaluate", "--json", file)
	wantAll(t, out, `"combined":{"accuracy":0.6,`,
		`{"true_positives":2,"false_positives":1,"false_negatives":1,"true_negatives":1}`)
	out, _ = command(t, 0, "evaluate", caseFile("acceptance-answers.jsonl"))
	wantAll(t, out, "22 answers", "weighted F1", "no_answer")
}

func accuracy(t *testing.T, method string, args ...string) float64 {
	out, _ := command(t, 0, append([]string{"evaluate", "--json"}, args...)...)
	var r report
	if err := json.Unmarshal([]byte(out), &r); err != nil {
		t.Fatal(err)
	}
	return r.Methods[method].Accuracy
}

func TestCalibrateIsRepeatableAndLeansOnTheDefault(t *testing.T) {
	clean := string(testenv.Must(os.ReadFile(caseFile("dev-pairs.tsv"))))
	// One label in five is wrong, as noise that a fit should not follow.
	lines := strings.SplitAfter(clean, "\n")
	for i := 5; i < len(lines); i += 5 {
		lines[i] = strings.NewReplacer("\t0\t", "\t1\t", "\t1\t", "\t0\t").Replace(lines[i])
	}
	noisy, phrases := strings.Join(lines, ""), testenv.WriteFile(t, "phrases.csv", "ATP,fuel\n")
	var files []string
	for _, content := range []string{noisy, "\ufeff" + strings.ReplaceAll(noisy, "\n", "\r\n")} {
		path := filepath.Join(t.TempDir(), "course.json")
		out, _ := command(t, 0, "calibrate", testenv.WriteFile(t, "pairs.tsv", content), "--out", path, "--equivalents",
			phrases)
		wantAll(t, out, "cross-validated", "no better than the starting profile")
		files = append(files, path)
	}
	if string(testenv.Must(os.ReadFile(files[0]))) != string(testenv.Must(os.ReadFile(files[1]))) {
		t.Error("the same rows gave two different profiles")
	}
	if got := accuracy(t, "combined", "--profile", files[0], caseFile("acceptance-pairs.tsv")); got < 0.95 {
		t.Errorf("after noisy labels the accuracy is %.3f", got)
	}
	out, _ := command(t, 0, "score", "--profile", files[0], "Cells store ATP.", "Cells store fuel.")
	wantAll(t, out, "verdict     paraphrase")
}

func TestCalibrateLearnsALenientCourse(t *testing.T) {
	lenient := strings.ReplaceAll(string(testenv.Must(os.ReadFile(caseFile("training-answers.tsv")))), "\npartial\t",
		"\ncorrect\t")
	unseen := strings.ReplaceAll(string(testenv.Must(os.ReadFile(caseFile("dev-answers.tsv")))), "\npartial\t", "\ncorrect\t")
	path, test := filepath.Join(t.TempDir(), "course.json"), testenv.WriteFile(t, "unseen.tsv", unseen)
	out, _ := command(t, 0, "calibrate", testenv.WriteFile(t, "answers.tsv", lenient), "--out", path)
	wantAll(t, out, "split by question", "all verdicts")
	if before, after := accuracy(t, "correct", test), accuracy(t, "correct", "--profile", path, test); after <= before {
		t.Errorf("on other questions the accuracy went from %.3f to %.3f", before, after)
	}
}

func TestCalibrateRefusesWhatItCannotLearnFrom(t *testing.T) {
	const header = "text_a,text_b,label\n"
	for content, want := range map[string]string{
		header + "a,b,1\nc,d,0\n":                                         "2 labelled rows are too few",
		header + strings.Repeat("a,b,1\n", 40):                            "all 40 rows are of one class",
		header + strings.Repeat("a,b,1\n", 40) + "c,d,0\n":                "at least 5 of each",
		"answer,reference,label\n" + strings.Repeat("a,a,1\nb,a,0\n", 20): "all the answers are to one question",
	} {
		path := filepath.Join(t.TempDir(), "course.json")
		_, errs := command(t, 1, "calibrate", testenv.WriteFile(t, "rows.csv", content), "--out", path)
		if wantAll(t, errs, want); len(testenv.Must(os.ReadDir(filepath.Dir(path)))) > 0 {
			t.Errorf("%s, yet a file was written", want)
		}
	}
}

func TestCSVRunsNoFormulaWhenOpenedWithSemicolons(t *testing.T) {
	out, _ := command(t, 0, "assess", "--csv", "--input", "testdata/semicolon-formula.csv")
	for _, separator := range ";\t" {
		reader := csv.NewReader(strings.NewReader(out))
		reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = separator, true, -1
		for _, row := range testenv.Must(reader.ReadAll()) {
			if slices.ContainsFunc(row, func(cell string) bool { return strings.HasPrefix(cell, "=") }) {
				t.Errorf("a cell of %q is a formula", row)
			}
		}
	}
	wantAll(t, out, "no idea;", "=1+1;")
}

func TestParseKeepsTheTextMultiwordTokensAndSpacing(t *testing.T) {
	const blank = "\t_\t_\t_\t_\t_\t_\t_\t"
	given := "# text = I don't.\n1\tI" + blank + "_\n2-3\tdon't" + blank + "SpaceAfter=No\n2\tdo" + blank + "_\n3\tn't" + blank + "_\n4\t." + blank + "SpaceAfter=No\n"
	out, _ := command(t, 0, "parse", "--conllu", testenv.WriteFile(t, "given.conllu", given))
	wantAll(t, out, "# text = I don't.\n", "\n2-3\tdon't"+blank+"SpaceAfter=No\n2\tdo\t", "\tpunct\t_\tSpaceAfter=No\n")
}

func TestCalibrateSkipsRowsWithNoLabelAndFitsTheEncodersJudges(t *testing.T) {
	rows := testenv.WriteFile(t, "answers.tsv",
		strings.ReplaceAll(string(testenv.Must(os.ReadFile(caseFile("dev-answers.tsv")))), "\npartial\t", "\n\t"))
	path := filepath.Join(t.TempDir(), "course.json")
	out, errs := command(t, 0, "calibrate", rows, "--out", path)
	wantAll(t, out+errs, "no label", "other questions", "--encoder")
	if testenv.Must(profile.Open(path)).Encoder != nil {
		t.Error("without --encoder, the profile keeps its judges for it")
	}
	command(t, 0, "calibrate", rows, "--profile", path, "--out", path, "--encoder", testenv.Encoder(t))
	out, _ = command(t, 0, "score", "--profile", path, "--encoder", testenv.Encoder(t), "The king abdicated.",
		"The monarch gave up his throne.")
	wantAll(t, out, "verdict     paraphrase", "encoder")
}

func TestEvaluateShowsWhatExamplesBuy(t *testing.T) {
	// This teacher takes any answer that speaks of drying.
	content := "question,reference,answer,label\n"
	for i := range 40 {
		content += fmt.Sprintf("Why does a puddle go?,The water evaporates.,%s %s,%d\n",
			[]string{"somebody mops", "the puddle dries"}[i%2], strings.Repeat("very ", i/2)+"quickly", i%2)
	}
	args := []string{"--examples", "10", testenv.WriteFile(t, "answers.csv", content)}
	if with, without := accuracy(t, "correct", args...), accuracy(t, withoutExamples, args...); with < 0.9 ||
		without > 0.7 {
		t.Errorf("the accuracy is %.2f with examples, and %.2f without", with, without)
	}
}
