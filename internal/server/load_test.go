package server_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/server"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// inBubble runs a test on a fake clock, which moves only when all else waits.
func inBubble(t *testing.T, test func(*testing.T, *harness)) {
	loaded()
	synctest.Test(t, func(t *testing.T) {
		test(t, newServer(t, func(c *server.Config) { c.Workers, c.QueueBytes, c.Limits.BodyBytes = 1, 200, 1<<16 }))
	})
}

func TestAFullQueueRefusesAtOnceAndADeadlineEmptiesIt(t *testing.T) {
	inBubble(t, func(t *testing.T, s *harness) {
		start, statuses := time.Now(), make(chan int)
		for range 2 {
			go func() { statuses <- s.post("/v1/score", pair("hang", strings.Repeat("x", 50))).Code }()
		}
		synctest.Wait()
		if r := s.post("/v1/score", pair("a", "b")); r.Code != http.StatusTooManyRequests ||
			s.call(http.MethodGet, "/readyz", "").Code != http.StatusOK ||
			time.Since(start) > 0 {
			t.Errorf("got %d after %v, want 429 at once and /readyz still well", r.Code, time.Since(start))
		}
		cost := testenv.Must(loaded().ScoreCost("hang", strings.Repeat("x", 50), pipeline.Options{}))
		s.wantMetrics(fmt.Sprint(`queue_depth_bytes{lane="interactive"} `, 2*cost))
		if first, second := <-statuses, <-statuses; first != http.StatusServiceUnavailable || second != first {
			t.Errorf("at the deadline they got %d and %d", first, second)
		}
		if r := s.post("/v1/score", pair("a", "b")); r.Code != http.StatusOK {
			t.Errorf("afterwards a pair gets %d", r.Code)
		}
	})
}

func TestABatchKeepsWhatWasDoneByTheDeadline(t *testing.T) {
	inBubble(t, func(t *testing.T, s *harness) {
		r := s.post("/v1/score/batch", `{"pairs":[`+pair("a", "b")+`,`+pair("hang", "")+`,`+pair("a", "b")+`]}`)
		if got, want := r.itemCodes(), "ok timeout timeout"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestAVanishedClientFreesItsWorker(t *testing.T) {
	inBubble(t, func(t *testing.T, s *harness) {
		ctx, vanish := context.WithCancel(t.Context())
		go s.ServeHTTP(httptest.NewRecorder(),
			httptest.NewRequestWithContext(ctx, http.MethodPost, "/v1/score", strings.NewReader(pair("hang", ""))))
		synctest.Wait()
		vanish()
		synctest.Wait()
		s.wantMetrics(`http_requests_total{route="/v1/score",status="499"} 1`, `queue_depth_bytes{lane="interactive"} 0`)
	})
}

func TestSlowUploadsHoldNoWorkerAndBoundedMemory(t *testing.T) {
	inBubble(t, func(t *testing.T, s *harness) {
		const uploads = 20
		for range uploads {
			rest, stalled := io.Pipe()
			defer stalled.Close()
			body := io.MultiReader(strings.NewReader(strings.Repeat(" ", 1<<16)), rest)
			go s.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/v1/score", body))
			synctest.Wait()
		}
		// Each counts 48 KiB against a budget of 512 KiB, so ten fit.
		s.wantMetrics(`http_requests_total{route="/v1/score",status="429"} 10`)
		if r := s.post("/v1/score", pair("a", "b")); r.Code != http.StatusOK {
			t.Errorf("a small request gets %d", r.Code)
		}
	})
}

func TestDrainingFailsReadinessButStillServes(t *testing.T) {
	s := newServer(t, nil)
	s.Drain()
	ready, r := s.call(http.MethodGet, "/readyz", ""), s.post("/v1/score", pair("a", "b"))
	if ready.Code != http.StatusServiceUnavailable || r.Code != http.StatusOK ||
		r.Header().Get("Connection") != "close" {
		t.Errorf("/readyz %d, /v1/score %d with %v", ready.Code, r.Code, r.Header())
	}
}

func TestTheConnectionThatWeHaveWaitedForLongestMakesRoom(t *testing.T) {
	all := server.NewConnections(3)
	var conns [4]net.Conn
	for i := range conns {
		conns[i], _ = net.Pipe()
		all.ConnContext(t.Context(), conns[i])
		if i == 2 {
			all.ConnState(conns[0], http.StateActive)
		}
	}
	for i, conn := range conns {
		if closed := errors.Is(conn.SetDeadline(time.Time{}), io.ErrClosedPipe); closed != (i == 1) {
			t.Errorf("connection %d: closed is %v", i, closed)
		}
	}
}

// unread is a client that never takes its answer.
type unread struct {
	*httptest.ResponseRecorder
	gone <-chan struct{}
}

func (u unread) Write([]byte) (int, error) {
	<-u.gone
	return 0, io.ErrClosedPipe
}

func TestClientsThatDoNotReadHoldNoPlace(t *testing.T) {
	inBubble(t, func(t *testing.T, s *harness) {
		for range 8 {
			request := httptest.NewRequest(http.MethodPost, "/v1/score",
				strings.NewReader(pair("a", strings.Repeat("owls hunt ", 15))))
			go s.ServeHTTP(unread{httptest.NewRecorder(), t.Context().Done()}, request)
			synctest.Wait()
		}
		if r := s.post("/v1/score", pair("a", "b")); r.Code != http.StatusOK {
			t.Errorf("another caller gets %d", r.Code)
		}
		s.wantMetrics(`queue_depth_bytes{lane="interactive"} 0`)
	})
}

func TestALogThatNobodyReadsLosesLinesAndNoRequests(t *testing.T) {
	reader, stuck := io.Pipe()
	defer reader.Close()
	metrics := server.NewMetrics()
	s := &harness{t: t, Server: server.New(loaded(), metrics, config(server.NewLogWriter(stuck, metrics)))}
	for range 5000 {
		s.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/v1/info", nil))
	}
	if all := s.call(http.MethodGet, "/metrics", "").Body.String(); !strings.Contains(
		all,
		"\nparaphrased_log_lines_lost_total 9",
	) {
		t.Error("some 900 lines should be counted as lost")
	}
}

func TestManyGroupsOfEquivalentsTakeLittleMemory(t *testing.T) {
	s, text := newServer(t, nil), strings.Repeat("a ", 2500)
	body := strings.TrimSuffix(pair(text, text), "}") + `,"equivalents":` + list(`["a","a a"]`, 250) + "}"
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	r := s.post("/v1/score", body)
	runtime.ReadMemStats(&after)
	if used := (after.TotalAlloc - before.TotalAlloc) >> 20; r.Code != http.StatusOK || used > 100 {
		t.Errorf("got %d, having allocated %d MiB", r.Code, used)
	}
}

func TestWorkIsAdmittedByItsCostAndNotItsLength(t *testing.T) {
	cost := func(a, b string) int { return testenv.Must(loaded().ScoreCost(a, b, pipeline.Options{})) }
	prose := strings.Repeat("Owls hunt small animals. ", 200)
	if dense := cost(strings.Repeat("1%", 2500), strings.Repeat("$2", 2500)); dense < 3*cost(prose, prose) {
		t.Errorf("symbols cost %d, and as much prose %d", dense, cost(prose, prose))
	}
}

func TestExamplesThatNoDeadlineHasRoomForAreRefusedAtOnce(t *testing.T) {
	s := newServer(t, func(c *server.Config) { c.Timeout = time.Second })
	example := `{"label":"correct","answer":"` + strings.Repeat("owls hunt ", 450) + `"}`
	r := s.post("/v1/assess", `{"answer":"","references":[{"id":"e","text":"Owls hunt."}],"examples":`+list(example, 200)+`}`)
	if r.Code != http.StatusRequestEntityTooLarge ||
		!regexp.MustCompile(`the first \d+ would fit`).Match(r.Body.Bytes()) {
		t.Errorf("got %d %s", r.Code, r.Body)
	}
}
