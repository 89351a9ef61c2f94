package server_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/server"
	"github.com/paraphrased/paraphrased/internal/server/desk"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// benchServer returns a function that sends a teacher's request to a server with the exercise x, and returns the body.
func benchServer(b *testing.B, address string) func(method, path, body string) []byte {
	file := testenv.WriteFile(b, "x.json", asJSON(puddle()))
	c := config(io.Discard)
	if c.TeacherKeys = []string{"chalk"}; address != "" {
		c.Desk = testenv.Must(desk.Open(desk.Config{Address: address, Retain: time.Hour}))
		b.Cleanup(func() { testenv.Check(b, c.Desk.Close()) })
	}
	p := testenv.Must(pipeline.Load(pipeline.Config{ExerciseDir: filepath.Dir(file), Encoder: os.Getenv(testenv.EncoderVariable)}))
	s := server.New(p, server.NewMetrics(), c)
	return func(method, path, body string) []byte {
		request, response := httptest.NewRequest(method, path, strings.NewReader(body)), httptest.NewRecorder()
		request.Header.Set(asTeacher[0], asTeacher[1])
		if s.ServeHTTP(response, request); response.Code != http.StatusOK {
			b.Error(response.Body)
		}
		return response.Body.Bytes()
	}
}

// newAnswer returns a different one for each number.
func newAnswer(n int) string {
	starts := []string{"the sun warms", "the wind blows away", "the ground soaks up", "heat dries", "clouds take back"}
	return fmt.Sprintf("I think that %s about %d drops of the water each minute", starts[n%len(starts)], n)
}

// BenchmarkRecording keeps every core busy with new answers, so the store's work shows in the time.
func BenchmarkRecording(b *testing.B) {
	for _, kind := range []string{"none", "SQLite", "PostgreSQL"} {
		address := ""
		switch kind {
		case "SQLite":
			address = filepath.Join(b.TempDir(), "marks.db")
		case "PostgreSQL":
			address = testenv.StartPostgres(b).URL
		}
		send := benchServer(b, address)
		var n atomic.Int64
		b.Run(kind, func(b *testing.B) {
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					send(http.MethodPost, "/v1/assess", `{"exercise": "x", "answer": "`+newAnswer(int(n.Add(1)))+`"}`)
				}
			})
		})
	}
}

// BenchmarkReview times a review of 10,000 answers, each time straight after a new mark.
func BenchmarkReview(b *testing.B) {
	send := benchServer(b, filepath.Join(b.TempDir(), "marks.db"))
	var answers []object
	for n := range 10_000 {
		answers = append(answers, object{"answer": newAnswer(n)})
	}
	for batch := range slices.Chunk(answers, 500) {
		send(http.MethodPost, "/v1/assess/batch", asJSON(object{"exercise": "x", "answers": batch}))
	}
	var slowest time.Duration
	for marks := 0; b.Loop(); marks++ {
		var review desk.Review
		start := time.Now()
		testenv.Check(b, json.Unmarshal(send(http.MethodGet, "/v1/exercises/x/review", ""), &review))
		slowest = max(slowest, time.Since(start))
		send(http.MethodPut, "/v1/answers/"+review.Answers[0].ID+"/mark", fmt.Sprintf(`{"points": %d}`, marks%3))
	}
	b.ReportMetric(float64(slowest.Milliseconds()), "slowest-ms")
}
