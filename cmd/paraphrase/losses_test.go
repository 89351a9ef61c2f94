package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/llm"
	"github.com/paraphrased/paraphrased/internal/llm/llmtest"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

func TestTheNewerOfTwoMarksCounts(t *testing.T) {
	c := newClassroom(t, "Name,Why?\nAda,magic\n", "question,reference,points\nWhy?,The water evaporates.,4\n")
	old, clock := c.out, time.Now()
	save := func(path string, points int) {
		mark(t, path, map[string]any{"magic": points})
		clock = clock.Add(time.Hour)
		testenv.Check(t, os.Chtimes(path, clock, clock))
	}
	c.grade(0)
	save(old, 1)
	c.out = filepath.Join(t.TempDir(), "new.xlsx")
	c.grade(0, "--reviewed", old)
	save(c.out, 2)
	for range 2 {
		wantAll(t, c.grade(0, "--reviewed", old), `the newer, "2", counts`)
		c.wantTotals("2")
		save(old, 1) // Copying a file makes it look new.
	}
	save(old, 3)
	c.grade(0, "--reviewed", old)
	c.wantTotals("3")
}

// questionsIn returns each exercise's question, by name.
func questionsIn(dir string) string {
	var all []string
	for _, e := range testenv.Must(pipeline.Load(pipeline.Config{ExerciseDir: dir})).Exercises() {
		all = append(all, e.Name+": "+e.Question)
	}
	return strings.Join(all, "\n") + "\n"
}

func TestAnExerciseKeepsItsNameAndItsEdits(t *testing.T) {
	_, course := releasedClassroom(t)
	export := func(dir, rows string) {
		command(t, 0, "export", testenv.WriteFile(t, "key.csv", "question,reference\n"+rows), "--out", dir)
	}
	edited := filepath.Join(course, "what-is-7-3-2.json")
	testenv.Check(t, os.WriteFile(edited, []byte(`{"question": "What is 7 - 3?", "references": [{"id": "mine", "text": "4"}]}`), 0o600))
	export(course, "What is 7 - 3?,four\nWhat is 7 3?,73\nWhat is 6 + 4?,10\nWhy does the puddle slowly disappear?,The water evaporates.\n")
	export(course, "What is 7 - 3?,4\nWhy does sweat cool you?,The water evaporates.\n")
	wantAll(t, questionsIn(course), "what-is-7-3: What is 7 + 3?\n", "what-is-7-3-2: What is 7 - 3?\n",
		": What is 7 3?\n", "what-is-6-plus-4: ", "why-does-a-puddle-disappear: Why does the puddle slowly disappear?\n")
	wantAll(t, string(testenv.Must(os.ReadFile(edited+".bak"))), `"mine"`)
	wantAll(t, string(testenv.Must(os.ReadFile(edited+".2.bak"))), `"four"`)

	fresh := t.TempDir()
	export(fresh, "What is 7 - 3?,4\n")
	wantAll(t, questionsIn(fresh), "what-is-7-minus-3: ")
}

func TestACorrectedKeyGetsNewOpinions(t *testing.T) {
	model := llmtest.Start(t, llmtest.PassAll())
	const header = "question,reference,marking_notes\nDifferentiate cos x.,"
	c := newClassroom(t, "Name,Differentiate cos x.\nAda,sine of x\n", header+"sin x,Accept words.\n")
	flags := []string{"--llm", model.URL, "--llm-model", "stand-in"}
	c.grade(0, flags...)
	c.grade(0)
	wantAll(t, c.grade(0, flags...), "sending 0 of 1")
	c.key = testenv.WriteFile(t, "key.csv", header+"-sin x,Accept words.\n")
	wantAll(t, c.grade(0, flags...), "sending 1 of 1")
}

func TestGradeFailsIfItGetsNoOpinion(t *testing.T) {
	model := llmtest.Start(t, func(w http.ResponseWriter, _ *http.Request, _ llm.Question) {
		http.Error(w, `{"error": {"code": "model_not_found", "param": "model"}}`, http.StatusNotFound)
	})
	c := newClassroom(t, "Name,Why?\nAda,The water evaporates.\n", "question,reference,marking_notes\nWhy?,The water evaporates.,Be kind.\n")
	wantAll(t, c.grade(1, "--llm", model.URL, "--llm-model", "m"), "code model_not_found, param model", "no opinion at all")
	c.wantTotals("1")
}

func TestASignalLosesNoReplyThatWasPaidFor(t *testing.T) {
	const answers, paidFor = 8, 3
	var calls atomic.Int32
	model := llmtest.Start(t, func(w http.ResponseWriter, r *http.Request, q llm.Question) {
		if calls.Add(1) == paidFor+1 {
			self := testenv.Must(os.FindProcess(os.Getpid()))
			testenv.Check(t, self.Signal(syscall.SIGTERM))
			<-r.Context().Done()
			return
		}
		llmtest.PassAll()(w, r, q)
	})
	class := "Name,Why?\n"
	for i := range answers {
		class += fmt.Sprintf("Pupil %d,the water goes %s up\n", i, strings.Repeat("far ", i))
	}
	c := newClassroom(t, class, "question,reference,marking_notes\nWhy?,The water evaporates.,Be kind.\n")
	flags := []string{"--llm", model.URL, "--llm-model", "stand-in", "--llm-concurrency", "1"}
	wantAll(t, c.grade(1, flags...), "stopped before")
	wantAll(t, c.grade(0, flags...), fmt.Sprintf("sending %d of %d", answers-paidFor, answers))
}
