package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/server"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

const (
	avoidMalaria = "How can you avoid malaria?"
	malariaKey   = "question,reference,reference_2,reference_3,misconception,require,points,step\n" + avoidMalaria +
		",Sleep under a net.,Drain still water.,Take the tablets.,Boil your drinking water.,3,%d,%s\n"
	keysOwnWords = "Sleep under a net. Drain still water. Take the tablets."
)

// malariaAnswers returns distinct answers that are made of right, reworded and wrong parts.
func malariaAnswers(random *rand.Rand) []string {
	parts := strings.Split("sleep under a net|use a bed net|drain still water|get rid of puddles|take the tablets|"+
		"take pills|wash your hands|boil your drinking water|do not take the tablets|idk", "|")
	answers := []string{keysOwnWords}
	for len(answers) < 16 {
		var picked []string
		for _, i := range random.Perm(len(parts))[:1+random.IntN(3)] {
			picked = append(picked, parts[i])
		}
		if answer := strings.Join(picked, " and "); !slices.Contains(answers, answer) {
			answers = append(answers, answer)
		}
	}
	return answers
}

func overHTTP(t *testing.T, p *pipeline.Pipeline, e exercise.Exercise, answers []string) []pipeline.Assessment {
	limits := server.Limits{BodyBytes: 1 << 20, TextLength: 5000, BatchPairs: 100, References: 64}
	handler := server.New(p, server.NewMetrics(), server.Config{Limits: limits, Timeout: time.Minute, Workers: 2, QueueBytes: 1 << 20})
	request := struct {
		exercise.Exercise
		Answers []map[string]string `json:"answers"`
	}{Exercise: e}
	for _, answer := range answers {
		request.Answers = append(request.Answers, map[string]string{"answer": answer})
	}
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, httptest.NewRequest(http.MethodPost, "/v1/assess/batch", bytes.NewReader(testenv.Must(json.Marshal(request)))))
	var reply struct{ Results []pipeline.Assessment }
	if err := json.Unmarshal(recorder.Body.Bytes(), &reply); err != nil || len(reply.Results) != len(answers) {
		t.Fatalf("%v: %s", err, recorder.Body)
	}
	return reply.Results
}

func TestTheSheetTheServerAndTheLibraryGiveOneMark(t *testing.T) {
	p := testenv.Must(pipeline.Load(pipeline.Config{}))
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 28))
		answers, worth, class := malariaAnswers(random), 3+random.IntN(2), "Name,"+avoidMalaria+"\n"
		for i, answer := range answers {
			class += fmt.Sprintf("s%d,%s\n", i, answer)
		}
		c, dir := newClassroom(t, class, fmt.Sprintf(malariaKey, worth, []string{"", "1", "0.5"}[seed%3])), t.TempDir()
		c.grade(0)
		marks := map[string]any{}
		for _, i := range random.Perm(len(answers) - 1)[:6] {
			marks[answers[i+1]] = float64(random.IntN(worth + 1))
		}
		mark(t, c.out, marks)
		c.grade(0)
		command(t, 0, "export", c.key, "--reviewed", c.out, "--out", dir)
		e := testenv.Must(exercise.Parse(testenv.Must(os.ReadFile(filepath.Join(dir, "how-can-you-avoid-malaria.json")))))
		grader := testenv.Must(p.Prepare(t.Context(), e, pipeline.Options{}))
		inSheet, served := strings.Fields(totalsOf(c.out)), overHTTP(t, p, e, answers)
		for i, answer := range answers {
			a := testenv.Must(grader.Assess(t.Context(), answer))
			own, marked := marks[answer]
			again := testenv.Must(grader.Assess(t.Context(), " "+strings.TrimSuffix(answer, ".")+". "))
			afterIDK := testenv.Must(grader.Assess(t.Context(), answer, "I don't know"))
			for fault, found := range map[string]bool{
				"the sheet differs":                    math.Abs(testenv.Must(strconv.ParseFloat(inSheet[i], 64))-a.Points) > 1e-4,
				"the server differs":                   served[i].Points != a.Points || served[i].Verdict != a.Verdict,
				"a full stop changes it":               again.Points != a.Points || again.Score != a.Score,
				"the teacher's mark is not given":      marked && (own != a.Points || own != afterIDK.Points),
				"the key's own words lose points":      answer == keysOwnWords && a.Points != a.MaxPoints,
				"correct and full points are at odds":  (a.Verdict == pipeline.Correct) != (a.Points == a.MaxPoints),
				"it is partial with no points":         a.Verdict == pipeline.Partial && a.Points == 0,
				"it has points that its verdict lacks": a.Points > 0 && (a.Verdict == pipeline.Irrelevant || a.Verdict == pipeline.NoAnswer),
				"the feedback praises no points":       a.Points == 0 && strings.Contains(a.Feedback, "partly"),
				"the feedback says right in error":     a.Feedback == "That's right." && a.Points < a.MaxPoints,
			} {
				if found {
					t.Errorf("seed %d, %q: %s (%s, %g of %g, %q)", seed, answer, fault, a.Verdict, a.Points, a.MaxPoints, a.Feedback)
				}
			}
		}
	}
}

func TestAnswersThatDifferInASymbolsCaseAreMarkedApart(t *testing.T) {
	c := newClassroom(t, "Name,What is the output?\nAda,5 MW\nBo,5 mW\n", "question,reference\nWhat is the output?,5 MW\n")
	c.grade(0)
	c.wantTotals("1 0")
	mark(t, c.out, map[string]any{"5 mW": 0.5})
	c.grade(0)
	c.wantTotals("1 0.5")
}

func TestARerunKeepsOwnColumnsAndOneStudentsMark(t *testing.T) {
	const header = "Name,Why does a puddle disappear?\n"
	c := newClassroom(t, header+"Ada,it evaporates\nBo,magic\nCy,magic\n", puddleKey)
	c.grade(0)
	edit(t, c.out, func(book *excelize.File) error {
		magic := slices.IndexFunc(rowsOf(c.out, "Review"), func(row []string) bool { return row[1] == "magic" })
		return errors.Join(book.SetCellValue("Marks", "C3", 1.5), book.SetCellValue("Marks", "E1", "comment"),
			book.SetCellValue("Marks", "E3", "was ill"), book.SetCellValue("Marks", "F1", "percent"),
			book.SetCellFormula("Marks", "F2", "D2*50"),
			book.SetCellValue("Review", "T1", "reteach"), book.SetCellValue("Review", fmt.Sprint("T", magic+1), "Monday"))
	})
	c.sheet = testenv.WriteFile(t, "class.csv", header+"Al,the water evaporates\nCy,magic\nBo,magic\nAda,it evaporates\n")
	for range 2 {
		c.grade(0)
		wantAll(t, fmt.Sprint(rowsOf(c.out, "Marks")), "total comment percent]", "[Cy magic 0 0]", "[Bo magic 1.5 1.5 was ill]")
		review := rowsOf(c.out, "Review")
		if row := review[slices.IndexFunc(review, func(row []string) bool { return row[1] == "magic" })]; row[len(row)-1] != "Monday" {
			t.Errorf("the row is %q", row)
		}
		book := testenv.Must(excelize.OpenFile(c.out))
		wantAll(t, testenv.Must(book.GetCellFormula("Marks", "F5")), "D5*50")
		testenv.Must(0, book.Close())
	}
}

func TestChangesListsWhatMovedAndWhy(t *testing.T) {
	c := newClassroom(t, "Name,Why does a puddle disappear?\nAda,it evaporates\nBo,magic\n", puddleKey)
	c.grade(0)
	mark(t, c.out, map[string]any{"magic": 1})
	c.grade(0)
	changes := rowsOf(c.out, "Changes")
	if wantAll(t, fmt.Sprint(changes), "Bo", " 0 1 ", "mark"); len(changes) != 2 {
		t.Errorf("got %q", changes)
	}
	c.key = testenv.WriteFile(t, "key.csv", "question,reference,points\nWhy does a puddle disappear?,The water freezes.,2\n")
	c.grade(0)
	wantAll(t, fmt.Sprint(rowsOf(c.out, "Changes")), "Ada", "key")
	wantAll(t, fmt.Sprint(rowsOf(c.out, "About")), "words")
}
