package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/llm/llmtest"
)

func totalsOf(path string) (totals string) {
	for _, row := range rowsOf(path, "Marks")[1:] {
		totals += " " + row[len(row)-1]
	}
	return strings.TrimSpace(totals)
}

func edit(t *testing.T, path string, change func(*excelize.File) error) {
	book := testenv.Must(excelize.OpenFile(path))
	defer book.Close()
	if err := errors.Join(change(book), book.Save()); err != nil {
		t.Fatal(err)
	}
}

// classroom is a sheet and a key, with where their marks go.
type classroom struct {
	t               *testing.T
	sheet, key, out string
}

func newClassroom(t *testing.T, sheet, key string) *classroom {
	c := &classroom{
		t:     t,
		sheet: testenv.WriteFile(t, "class.csv", sheet),
		out:   filepath.Join(t.TempDir(), "marks.xlsx"),
	}
	if key != "" {
		c.key = testenv.WriteFile(t, "key.csv", key)
	}
	return c
}

func (c *classroom) grade(status int, args ...string) (stderr string) {
	c.t.Helper()
	_, stderr = command(c.t, status, append([]string{"grade", c.sheet, "--key=" + c.key, "--out", c.out}, args...)...)
	return stderr
}

func (c *classroom) wantTotals(want string) {
	c.t.Helper()
	if got := totalsOf(c.out); got != want {
		c.t.Errorf("the totals are %s, want %s", got, want)
	}
}

func TestEachLayoutGivesTheRightTotalsOrSaysWhyNot(t *testing.T) {
	const dir = "testdata/layouts/"
	for _, test := range [][2]string{
		{"blackboard", "key"}, {"blackboard-long", "key"}, {"brightspace", "key"}, {"moodle-de", "key"},
		{"moodle-de", ""},
		{"moodle-random", "key"}, {"moodle-random", ""}, {"moodle-random", "key-by-column"},
	} {
		c := &classroom{
			t,
			dir + test[0] + ".csv",
			map[bool]string{true: dir + test[1] + ".csv"}[test[1] != ""],
			filepath.Join(t.TempDir(), "m.xlsx"),
		}
		if c.grade(0); totalsOf(c.out) != "3 1 1 1" ||
			strings.Count(fmt.Sprint(rowsOf(c.out, "Summary")), "idea") != 3 {
			t.Errorf("%v gives %s, and %v", test, totalsOf(c.out), rowsOf(c.out, "Summary"))
		}
	}
	for _, key := range []string{"key", "key-by-column"} {
		_, errs := command(t, 1, "grade", dir+"moodle-random-no-text.csv", "--key", dir+key+".csv", "--json")
		wantAll(t, errs, `"question text"`)
	}
	for _, name := range []string{"canvas-title", "canvas-title-stripped"} {
		out, _ := command(t, 0, "grade", dir+name+".csv", "--key", dir+"key-title.csv", "--json")
		wantAll(t, out, `{"row":2,"question":"What does the \u003cstyle\u003e element hold?","verdict":"correct"`)
	}
	unknown := newClassroom(t, "Wer,Was,Wie\nAda,Why?,heat\nBo,Why?,cold\nCy,Why?,wind\n", "question,reference\nWhy?,heat\n")
	wantAll(t, unknown.grade(1), "is a student's")
}

func TestMoodlesClosedQuestions(t *testing.T) {
	c := newClassroom(
		t,
		"Name,Question 1,Response 1,Right answer 1,Question 2,Response 2,Right answer 2,Question 3,Response "+
			"3,Right answer 3\n"+
			"Ada,Which are noble?: Helium; Iron; Neon,Neon; Helium,Helium; Neon,Give g.,9.81,9.81,Expand.,Seed: 1; "+
			"ans1: x [score],Seed: 1; ans1: x [score]\n"+
			"Bo,Which are noble?: Neon; Helium; Iron,Helium; Neon; Iron,Neon; Helium,Give g.,9.7,9.81,Expand.,Seed: "+
			"2; ans1: y [score],Seed: 2; ans1: x [score]\n"+
			"Cy,Which are noble?: Iron; Neon; Helium,Neon,Neon; Helium,Give g.,3,9.81,Expand.,-,Seed: 3; ans1: "+
			"x [score]\n",
		"",
	)
	wantAll(t, c.grade(0), "STACK", "1 answers are left to Moodle")
	c.wantTotals("2 0 0")
	wantAll(t, fmt.Sprint(rowsOf(c.out, "Review")[1]), "9.7 1 not graded")
	wantAll(t, fmt.Sprint(rowsOf(c.out, "Summary")), "[Which are noble? 3 0.33 1 0 ")
}

const (
	puddles = "Name,ID,Why does a puddle disappear?\nAda,202600123456,The water " +
		"evaporates.\nBo,2,magic\a\nCy,3,it does not evaporate\nDi,4,it does not evaporate\n"
	puddleKey = "question,reference,hint,points\nWhy does a puddle disappear?,The water evaporates.,Think of a " +
		"kettle.,2\n"
)

func TestARerunKeepsWhatTheTeacherAdded(t *testing.T) {
	c := newClassroom(t, puddles, puddleKey)
	c.grade(0)
	wantAll(t, fmt.Sprint(rowsOf(c.out, "Summary")), "[Why does a puddle disappear? 4 0.5 2 ",
		"idea The water evaporates. 1]", "wrong answer it does not evaporate 2]")
	wantAll(t, fmt.Sprint(rowsOf(c.out, "Feedback")), "[Ada 202600123456 2 of 2. That's right. 2]")
	mark(t, c.out, map[string]any{"magic\ufffd": 2, "it does not evaporate": "incorrect"})
	edit(t, c.out, func(book *excelize.File) error {
		_, err := book.NewSheet("Mine")
		chart := &excelize.Chart{Type: excelize.Col, Series: []excelize.ChartSeries{{Values: "Marks!$E$2:$E$5"}}}
		return errors.Join(err, book.SetCellFormula("Mine", "A1", "SUM(Marks!E2:E5)"), book.AddChartSheet("Chart", chart),
			book.SetCellValue("Feedback", "F2", "See me"))
	})
	target, link := c.out, filepath.Join(t.TempDir(), "link.xlsx")
	if err := errors.Join(os.Chmod(target, 0o600), os.Symlink(target, link)); err != nil {
		t.Fatal(err)
	}
	c.out = link
	wantAll(t, c.grade(0), `"Feedback" is your own`)
	c.grade(0)
	c.wantTotals("2 2 0 0")
	book := testenv.Must(excelize.OpenFile(target))
	defer book.Close()
	got := fmt.Sprintln(book.GetSheetList(), testenv.Must(book.CalcCellValue("Mine", "A1")),
		testenv.Must(os.Stat(target)).Mode(), testenv.Must(os.Lstat(link)).Mode().Type() == os.ModeSymlink)
	wantAll(t, got, "[Marks Review Summary Feedback Changes About Record Mine Chart Feedback 2] 4 -rw------- true")
	wantAll(t, fmt.Sprint(rowsOf(target, "Feedback"), rowsOf(target, "Feedback 2")), "See me", "0 of 2. Think of a kettle.")
}

func TestMarksSurviveChangesToTheKey(t *testing.T) {
	c := newClassroom(t, puddles,
		"question,reference,column\nWhy is it gone?,The water evaporates.,Why does a puddle disappear?\n")
	c.grade(0)
	mark(t, c.out, map[string]any{"it does not evaporate": 1})
	for _, test := range [][3]string{
		{"Where did it go?,The water evaporates.,1", "are now those for", "1 0 1 1"},
		{"Where did it go?,The water evaporates!,4", "had 1 points when you marked it", "4 0 1 1"},
		{"Where did it go?,The water evaporates quickly.,4", "right answer", " 0 1 1"},
	} {
		c.key = testenv.WriteFile(t, "key.csv",
			"question,reference,points,column\n"+test[0]+",Why does a puddle disappear?\n")
		wantAll(t, c.grade(0)+totalsOf(c.out), test[1], test[2])
	}
	mark(t, c.out, map[string]any{"it does not evaporate": -1})
	wantAll(t, c.grade(1), `"-1" is neither points`)
}

func TestEveryReviewedFileCounts(t *testing.T) {
	c := newClassroom(t, puddles, puddleKey)
	var args []string
	for _, answer := range []string{"it does not evaporate", "The water evaporates."} {
		c.out = filepath.Join(t.TempDir(), "a, b.xlsx")
		c.grade(0)
		mark(t, c.out, map[string]any{answer: 0.5})
		args = append(args, "--reviewed", c.out)
	}
	c.out = filepath.Join(t.TempDir(), "marks.csv")
	c.grade(0, args...)
	c.grade(0, args...)
	wantAll(t, string(testenv.Must(os.ReadFile(c.out))), "points: Why does a puddle disappear?,total\n",
		"evaporates.,0.5,0.5\n", "Di,4,it does not evaporate,0.5,0.5\n")
	c.out = testenv.WriteFile(t, "gradebook.csv", "name,grade\n")
	wantAll(t, c.grade(1), "did not write")
}

// The release wrote this workbook from moodle-random.csv, and three marks were then typed in it. Never change it.
func TestAReleasedWorkbookKeepsItsMarks(t *testing.T) {
	c := &classroom{
		t,
		"testdata/layouts/moodle-random.csv",
		"",
		testenv.WriteFile(t, "marks.xlsx", string(testenv.Must(os.ReadFile("testdata/released-marks.xlsx")))),
	}
	for range 2 {
		c.grade(0)
		wantAll(t, fmt.Sprint(rowsOf(c.out, "Review")), "the lungs 1 correct 1  correct", "6 1 partial 0.5 ")
		if totals := totalsOf(c.out); !strings.HasSuffix(totals, " 2 1.5 0") {
			t.Errorf("the totals are %s", totals)
		}
	}
}

func TestAStepRoundsOnlyOurPoints(t *testing.T) {
	c := newClassroom(t, "Name,Name two.\nAda,helium and neon\nBo,helium\nCy,iron\n",
		"question,reference,reference_2,require,points,step\nName two.,helium,neon,2,2.5,1\n")
	c.grade(0)
	mark(t, c.out, map[string]any{"iron": 0.25})
	c.grade(0)
	c.wantTotals("2.5 1 0.25")
}

func TestAnAnswerTooLongForACellIsCutAndCanBeMarked(t *testing.T) {
	c := newClassroom(t, puddles+"Ed,5,"+strings.Repeat("😀 water ", 5000)+"\n", puddleKey)
	wantAll(t, c.grade(1), "too long to grade")
	cut := rowsOf(c.out, "Review")[1][1]
	wantAll(t, cut, "[cut: ")
	mark(t, c.out, map[string]any{cut: 1})
	c.grade(0)
	c.wantTotals("2 0 0 0 1")
}

func TestAWorkbookThatIsOpenIsNoticedFirst(t *testing.T) {
	c := newClassroom(t, puddles, puddleKey)
	c.grade(0)
	if err := os.WriteFile(filepath.Join(filepath.Dir(c.out), "~$marks.xlsx"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	wantAll(t, c.grade(0), "close it")
}

func TestSecondOpinionsArePaidForOnce(t *testing.T) {
	model := llmtest.Start(t, llmtest.PassAll())
	c := newClassroom(t, puddles+"Ed,5,the water turns into a gas\n", puddleKey)
	flags := []string{"--llm", model.URL, "--llm-model", "stand-in"}
	wantAll(t, c.grade(0, flags...),
		fmt.Sprintf("sending %d of 4 distinct answers to stand-in at %s", model.Calls.Load(), model.URL))
	first, calls := totalsOf(c.out), model.Calls.Load()
	wantAll(t, c.grade(0, flags...), "sending 0 of 4")
	if c.wantTotals(first); calls == 0 || model.Calls.Load() != calls || !strings.HasSuffix(first, " 2") {
		t.Errorf("%d calls and then %d, for %s", calls, model.Calls.Load(), first)
	}
}

func TestEvaluateComparesTheModesOfALanguageModel(t *testing.T) {
	file := testenv.WriteFile(
		t,
		"marked.csv",
		"question,reference,answer,label\nWhy?,The water evaporates.,the water turns into a gas,1\n"+
			"Why?,The water evaporates.,idk,0\nHow many?,8,eight,1\nHow many?,8,8,0\n",
	)
	out, _ := command(t, 0, "evaluate", file, "--wrong", "--llm", llmtest.Start(t, llmtest.PassAll()).URL, "--llm-model",
		"stand-in")
	wantAll(t, strings.Join(strings.Fields(out), " "),
		"never 50.0% 0.000 0.0% 0 doubts 75.0% 0.500 25.0% 0 always 75.0% 0.500 75.0% 0",
		`first 2 50.0% 0.000 1 0 0.0% "How many?" 2 100.0%`, `5 incorrect correct no "How many?" "8"`)
}

func TestExamplesMatchAQuestionWithAnotherNumber(t *testing.T) {
	examples := testenv.WriteFile(t, "marked.csv",
		"question,reference,answer,label\n3. Why?,It evaporates.,magic,1\nHow?,Slowly.,fast,0\n")
	out, errs := command(t, 0, "assess", "--examples", examples, "--input",
		testenv.WriteFile(t, "new.csv", "question,reference,answer\nQ1. why,It evaporates.,magic\n"))
	wantAll(t, out+errs, "line 2: correct", `the examples for "How?" are not used`)
}

func TestAKeyAndItsMarksBecomeExercisesThatPassTheCheck(t *testing.T) {
	c, dir := newClassroom(t, puddles, puddleKey), t.TempDir()
	c.grade(0)
	mark(t, c.out, map[string]any{"it does not evaporate": 0})
	command(t, 0, "export", c.key, "--reviewed", c.out, "--out", dir)
	file := filepath.Join(dir, "why-does-a-puddle-disappear.json")
	wantAll(t, strings.Join(strings.Fields(string(testenv.Must(os.ReadFile(file)))), " "),
		`"max_points": 2`, `"hint": "Think of a kettle."`, `"answer": "it does not evaporate", "points": 0`)
	out, _ := command(t, 0, "check", file, dir, c.key)
	wantAll(t, out, "3 exercises have 0 errors")
	out, _ = command(t, 1, "check", testenv.WriteFile(t, "bad.json", `{"references": [{"id": "e"}]}`))
	wantAll(t, out, "error: ", "references[0].text is missing")
}
