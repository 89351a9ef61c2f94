package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

const key = "testdata/key.csv"

func TestEachExportOfAClassGetsTheSameVerdicts(t *testing.T) {
	var all []string
	for _, args := range [][]string{{"testdata/forms.xlsx", "--key", key}, {"testdata/canvas.csv", "--key", key},
		{"testdata/moodle.csv", "--key", key}, {"testdata/moodle.csv"}} {
		out, _ := command(t, 0, append([]string{"grade", "--json"}, args...)...)
		var verdicts string
		for line := range strings.Lines(out) {
			var graded struct {
				Row               int
				Question, Verdict string
				Points            float64
				Most              float64 `json:"max_points"`
			}
			if err := json.Unmarshal([]byte(line), &graded); err != nil || (graded.Most == 2) != (len(args) > 1) {
				t.Fatalf("%v prints %s (%v)", args, line, err)
			}
			verdicts += fmt.Sprintln(graded.Row, graded.Question, graded.Verdict, graded.Points/graded.Most)
		}
		all = append(all, verdicts)
	}
	wantAll(t, all[0], "2 Why does a puddle disappear on a sunny day? correct 1\n",
		"3 How many legs does a spider have? contradictory 0\n", "3 What is half of one and a half? correct 1\n")
	if len(slices.Compact(all)) > 1 {
		t.Errorf("they differ:\n%s", strings.Join(all, "\n"))
	}
}

func TestAKeysQuestionThatTheSheetLacksIsAnError(t *testing.T) {
	longer := testenv.WriteFile(t, "key.csv",
		string(testenv.Must(os.ReadFile(key)))+"Why is the sky blue?,Light scatters.,1\n")
	_, errs := command(t, 1, "grade", "testdata/canvas.csv", "--key", longer, "--json")
	wantAll(t, errs, "Why is the sky blue?")
}

func rowsOf(path, name string) [][]string {
	book := testenv.Must(excelize.OpenFile(path))
	defer book.Close()
	return testenv.Must(book.GetRows(name))
}

// mark types into the teacher column, as a teacher would.
func mark(t *testing.T, path string, marks map[string]any) {
	book := testenv.Must(excelize.OpenFile(path))
	defer book.Close()
	for i, row := range rowsOf(path, "Review") {
		if value, ok := marks[row[1]]; ok {
			if err := book.SetCellValue("Review", fmt.Sprint("G", i+1), value); err != nil {
				t.Fatal(err)
			}
		}
	}
	if err := book.Save(); err != nil {
		t.Fatal(err)
	}
}

func TestATeachersMarksAreKeptAndTeachTheRest(t *testing.T) {
	class := testenv.WriteFile(t, "class.csv", "Name,Why does a puddle disappear?\n"+
		"Ada,it evaporates\nBo,it  evaporates.\nCy,the puddle dries up\nDi,it dries up\nEd,it just dries "+
		"up\nFay,=1+1\nGus,the heat\n")
	puddleKey := testenv.WriteFile(t, "key.csv",
		"question,reference,points\nWhy does a puddle disappear?,The water evaporates.,2\n")
	out := filepath.Join(t.TempDir(), "marks.xlsx")
	grade := func(status int, args ...string) string {
		_, errs := command(t, status, append([]string{"grade", class, "--key", puddleKey}, args...)...)
		return errs
	}
	totals := func(path string) (all string) {
		for _, row := range rowsOf(path, "Marks") {
			all += row[0] + "=" + row[len(row)-1] + " "
		}
		return all
	}
	grade(0, "--out", out)
	review := rowsOf(out, "Review")
	wantAll(t, fmt.Sprint(review),
		"[[question answer students verdict points missing teacher teacher ideas right answer why confidence ",
		" it evaporates 2 correct 2", " =1+1 1 ")
	if before := totals(out); len(review) != 7 || strings.Contains(before, "Ed=2") {
		t.Fatalf("Review has %d rows, and the totals are %s", len(review), before)
	}

	mark(t, out, map[string]any{"the puddle dries up": 2, "it dries up": "Correct", "the heat": 0.5, "=1+1": "incorrect"})
	const want = "Name=total Ada=2 Bo=2 Cy=2 Di=2 Ed=2 Fay=0 Gus=0.5 "
	other := filepath.Join(t.TempDir(), "other.xlsx")
	for _, args := range [][]string{{"--reviewed", out, "--out", other}, {"--out", out},
		{"--reviewed", out, "--out", out}} {
		if grade(0, args...); totals(args[len(args)-1]) != want {
			t.Errorf("%v gives %s", args, totals(args[len(args)-1]))
		}
	}

	mark(t, out, map[string]any{"the heat": 3})
	saved := string(testenv.Must(os.ReadFile(out)))
	wantAll(t, grade(1, "--out", out), `"the heat"`, "more than the question's 2 points")
	grade(1, "--out", class)
	if string(testenv.Must(os.ReadFile(out))) != saved {
		t.Error("a run that failed changed the workbook")
	}
}

func TestScoreWritesAWorkbook(t *testing.T) {
	out := filepath.Join(t.TempDir(), "scores.xlsx")
	command(t, 0, "score", "--input", testenv.WriteFile(t, "pairs.csv", "id,text_a,text_b\n007,owls,owls\n"), "--out", out)
	wantAll(t, fmt.Sprint(rowsOf(out, "Results")), "[[id text_a text_b paraphrase ", "[007 owls owls ")
}
