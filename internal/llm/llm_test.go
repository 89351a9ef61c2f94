package llm_test

import (
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/llm"
	"github.com/paraphrased/paraphrased/internal/llm/llmtest"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

func client(s *llmtest.Server) *llm.Client {
	return testenv.Must(llm.New(llm.Config{URL: s.URL, Model: "m", Timeout: time.Minute, Concurrency: 2, Context: 4096, CacheBytes: 1 << 20}))
}

func question(answer string) llm.Question {
	return llm.Question{References: []exercise.Reference{{ID: "e", Text: "Ice melts."}}, Answer: answer}
}

func TestOneQuestionIsPaidForOnce(t *testing.T) {
	server := llmtest.Start(t, llmtest.PassAll())
	c := client(server)
	var callers sync.WaitGroup
	for range 20 {
		callers.Go(func() {
			if findings, err := c.Assess(t.Context(), question("it thaws")); err != nil || findings[0].Status != "stated" {
				t.Errorf("got %v, %v", findings, err)
			}
		})
	}
	if callers.Wait(); server.Calls.Load() != 1 {
		t.Errorf("the model was called %d times", server.Calls.Load())
	}
}

func TestAFailingModelIsLeftAloneAndNeverQuoted(t *testing.T) {
	server := llmtest.Start(t, func(w http.ResponseWriter, _ *http.Request, q llm.Question) { llmtest.Reply(w, q.Answer) })
	c, callsAfter := client(server), map[int]int32{}
	for i := range 12 {
		if _, err := c.Assess(t.Context(), question("secret "+strconv.Itoa(i))); err == nil || strings.Contains(err.Error(), "secret") {
			t.Fatalf("the error is %v", err)
		}
		callsAfter[i+1] = server.Calls.Load()
	}
	if callsAfter[4] == callsAfter[5] || callsAfter[5] != callsAfter[12] {
		t.Errorf("the calls after each question are %v, and should stop at the fifth", callsAfter)
	}
}

func TestAReplyMustHaveEachReferenceOnce(t *testing.T) {
	finding := func(id, status string) string { return `{"id":"` + id + `","quote":"","status":"` + status + `"}` }
	for list, valid := range map[string]bool{
		finding("b", "absent") + "," + finding("a", "stated"): true,
		finding("a", "absent") + "," + finding("a", "stated"): false,
		finding("a", "absent") + "," + finding("c", "stated"): false,
		finding("a", "absent") + "," + finding("b", "maybe"):  false,
		finding("a", "absent"):                                false,
	} {
		findings, err := llm.ParseFindings(`{"references":[`+list+`]}`, []string{"a", "b"})
		if (err == nil) != valid || valid && findings[0].Status != "stated" {
			t.Errorf("%s gives %v, %v", list, findings, err)
		}
	}
}
