package llm_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/llm"
	"github.com/paraphrased/paraphrased/internal/llm/llmtest"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

const absent = `{"references": [{"id": "e", "quote": "", "status": "absent"}]}`

// server stands in for the network too, so that these tests run on a fake clock.
type server func(ctx context.Context, w http.ResponseWriter, body string)

func (s server) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	s(r.Context(), w, string(testenv.Must(io.ReadAll(r.Body))))
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	return w.Result(), nil
}

func (s server) client(patient bool) *llm.Client {
	config := llm.Config{URL: "http://model/v1", Model: "m", Timeout: 8 * time.Second, Concurrency: 4, Context: 4096, Patient: patient}
	return testenv.Must(llm.New(config)).Through(s)
}

func spend(ctx context.Context, wait time.Duration) bool {
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// askAll asks so many questions at once, and counts those that fail.
func askAll(ctx context.Context, c *llm.Client, questions int) int32 {
	var failed atomic.Int32
	var callers sync.WaitGroup
	for i := range questions {
		callers.Go(func() {
			if _, err := c.Assess(ctx, question(fmt.Sprint(i, time.Now()))); err != nil {
				failed.Add(1)
			}
		})
	}
	callers.Wait()
	return failed.Load()
}

func TestCallsInFlightFitTheServer(t *testing.T) {
	for atOnce, longest := range map[int]time.Duration{1: 36 * time.Second, 8: 18 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			running, start := make(chan struct{}, atOnce), time.Now()
			c := server(func(ctx context.Context, w http.ResponseWriter, _ string) {
				running <- struct{}{}
				spend(ctx, 3*time.Second)
				<-running
				llmtest.Reply(w, absent)
			}).client(false)
			if failed := askAll(t.Context(), c, 12); failed > 0 || time.Since(start) > longest {
				t.Errorf("a server of %d at once fails %d in %v", atOnce, failed, time.Since(start))
			}
		})
	}
}

func TestASlowModelIsLoadedAtTheStartAndAfterAnIdleSpell(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var used time.Time
		c := server(func(ctx context.Context, w http.ResponseWriter, body string) {
			if time.Since(used) < 5*time.Minute || spend(ctx, time.Minute) {
				used = time.Now()
				llmtest.Reply(w, map[bool]string{false: absent, true: strings.Replace(absent, `"e"`, `"1"`, 1)}[strings.Contains(body, "2 + 2")])
			}
		}).client(false)
		go c.KeepWarm(t.Context())
		var failed []int32
		for _, idle := range []time.Duration{2 * time.Minute, time.Hour, 2 * time.Minute} {
			time.Sleep(idle)
			failed = append(failed, askAll(t.Context(), c, 1))
		}
		if !slices.Equal(failed, []int32{0, 1, 0}) {
			t.Errorf("the failures are %v", failed)
		}
	})
}

func TestWhatAServerRefusesByNameIsLeftOut(t *testing.T) {
	calls, last := 0, ""
	c := server(func(_ context.Context, w http.ResponseWriter, body string) {
		calls, last = calls+1, body
		for name, refusal := range map[string]string{
			`"temperature"`:             `{"error": {"message": "Unsupported value.", "param": "temperature", "code": "unsupported_value"}}`,
			`"reasoning_effort":"none"`: `{"error": "invalid think value"}`,
			"minItems":                  `{"error": {"message": "'minItems' is not permitted.", "param": "response_format", "code": 400}}`,
			"rude":                      `{"error": {"message": "rude is filtered", "param": "messages[1]", "code": "content_filter"}}`,
		} {
			if strings.Contains(body, name) {
				http.Error(w, refusal, http.StatusBadRequest)
				return
			}
		}
		llmtest.Reply(w, "<think>Is it {so}?</think>\nHere it is:\n```json\n"+absent+"\n```")
	}).client(false)
	if failed := askAll(t.Context(), c, 3); failed > 0 || calls != 6 || !strings.Contains(last, `"reasoning_effort":"low"`) || !strings.Contains(last, "json_schema") {
		t.Errorf("%d fail in %d calls, of which the last is %s", failed, calls, last)
	}
	for i := range 8 {
		_, err := c.Assess(t.Context(), question("rude "+strconv.Itoa(i)))
		if fmt.Sprint(err) != "it answered with status 400, code content_filter, param messages[1]" {
			t.Errorf("the error is %v", err)
		}
	}
	if askAll(t.Context(), c, 1) > 0 {
		t.Error("answers that were refused have paused it for others")
	}
}

func TestAnOutageIsRetriedAndOnlyAPatientClientWaitsOutAPause(t *testing.T) {
	for _, test := range []struct {
		outage  time.Duration
		patient bool
		failed  int32
	}{{time.Second / 2, false, 0}, {20 * time.Second, false, 12}, {20 * time.Second, true, 5}, {time.Hour, true, 12}} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			c := server(func(_ context.Context, w http.ResponseWriter, _ string) {
				if time.Since(start) < test.outage {
					w.WriteHeader(http.StatusServiceUnavailable)
				}
				llmtest.Reply(w, absent)
			}).client(test.patient)
			if failed := askAll(t.Context(), c, 12); failed != test.failed || time.Since(start) > time.Minute {
				t.Errorf("%+v: %d fail in %v", test, failed, time.Since(start))
			}
		})
	}
}

func TestAPromptFitsTheContextOrIsNotBelieved(t *testing.T) {
	held, sent := 4096, ""
	c := server(func(_ context.Context, w http.ResponseWriter, body string) {
		sent = body
		fmt.Fprintf(w, `{"choices": [{"message": {"content": %q}}], "usage": {"prompt_tokens": %d}}`, absent, min(len(body)/4, held))
	}).client(false)
	q := question("it thaws")
	for i := range 8 {
		q.Examples = append(q.Examples, exercise.Example{Answer: fmt.Sprint("example", i, strings.Repeat(" ice melts", 400))})
	}
	if _, err := c.Assess(t.Context(), q); err != nil || !strings.Contains(sent, "example1") || strings.Contains(sent, "example3") {
		t.Errorf("%v, with %d bytes", err, len(sent))
	}
	for _, held = range []int{2048, 700} {
		if _, err := c.Assess(t.Context(), q); err == nil || !strings.Contains(err.Error(), "cut the prompt") {
			t.Errorf("with a context of %d, the error is %v", held, err)
		}
	}
	sent = ""
	if _, err := c.Assess(t.Context(), question(strings.Repeat("1,", 3000))); err == nil || sent != "" {
		t.Errorf("a long answer gives %v, and %d bytes are sent", err, len(sent))
	}
}
