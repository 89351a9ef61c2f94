// Command load sends pairs to a server on this machine at a fixed rate, whether or
// not it keeps up, and reports latency by status and the server's memory.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/alecthomas/kong"

	"github.com/paraphrased/paraphrased/internal/sheet"
)

const maxSeconds, maxRate, maxInFlight = 120, 50000, 1500

type load struct {
	File    string `arg:"" help:"A file of pairs."`
	Port    uint16 `default:"8080" help:"The server's port on 127.0.0.1."`
	Rate    int    `default:"1000" help:"Requests a second."`
	Seconds int    `default:"20" help:"How long to send for."`
	Batches bool   `help:"Keep a batch of 1,000 pairs running as well."`

	client    *http.Client
	mu        sync.Mutex
	latencies map[string][]time.Duration
}

func main() {
	var l load
	command := kong.Parse(&l)
	command.FatalIfErrorf(l.run())
}

// send times a request from when it was due, so that a slow client hides nothing.
func (l *load) send(path string, body []byte, due time.Time) []byte {
	method, outcome := http.MethodGet, "failed"
	if body != nil {
		method = http.MethodPost
	}
	var answer []byte
	request, _ := http.NewRequest(
		method,
		fmt.Sprintf("http://127.0.0.1:%d%s", l.Port, path),
		bytes.NewReader(body),
	) // the URL is well formed
	if response, err := l.client.Do(request); err == nil {
		if answer, err = io.ReadAll(response.Body); errors.Join(err, response.Body.Close()) == nil {
			outcome = strconv.Itoa(response.StatusCode)
		}
	}
	l.record(path+" "+outcome, time.Since(due))
	return answer
}

func (l *load) record(key string, latency time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.latencies[key] = append(l.latencies[key], latency)
}

var residentMemory = regexp.MustCompile(`(?m)^process_resident_memory_bytes (.*)$`)

func (l *load) run() error {
	if l.Rate < 1 || l.Rate > maxRate || l.Seconds < 1 || l.Seconds > maxSeconds {
		return fmt.Errorf("--rate must be from 1 to %d, and --seconds from 1 to %d", maxRate, maxSeconds)
	}
	rows, _, err := sheet.ReadAll(l.File, sheet.Options{Kind: sheet.Pairs})
	if err != nil {
		return err
	}
	pairs := make([]json.RawMessage, len(rows))
	for i, row := range rows {
		pairs[i], _ = json.Marshal(map[string]string{"text_a": row.TextA, "text_b": row.TextB}) // strings always can be
	}
	batch, _ := json.Marshal(map[string]any{"pairs": pairs[:min(1000, len(pairs))]})
	l.client = &http.Client{Timeout: 20 * time.Second, Transport: &http.Transport{MaxIdleConnsPerHost: maxInFlight}}
	l.latencies = map[string][]time.Duration{}

	var running sync.WaitGroup
	start := time.Now()
	running.Go(func() {
		for l.Batches && time.Since(start) < time.Duration(l.Seconds)*time.Second {
			l.send("/v1/score/batch", batch, time.Now())
		}
	})
	var megabytes []int
	running.Go(func() {
		for range l.Seconds {
			time.Sleep(time.Second)
			l.send("/healthz", nil, time.Now())
			if found := residentMemory.FindSubmatch(l.send("/metrics", nil, time.Now())); found != nil {
				resident, _ := strconv.ParseFloat(string(found[1]), 64)
				megabytes = append(megabytes, int(resident/1e6))
			}
		}
	})
	slots := make(chan struct{}, maxInFlight)
	for i := range l.Rate * l.Seconds {
		due := start.Add(time.Duration(i) * time.Second / time.Duration(l.Rate))
		time.Sleep(time.Until(due))
		select {
		case slots <- struct{}{}:
			running.Go(func() {
				l.send("/v1/score", pairs[i%len(pairs)], due)
				<-slots
			})
		default:
			l.record("not sent: too many in flight", 0)
		}
	}
	running.Wait()

	for _, key := range slices.Sorted(maps.Keys(l.latencies)) {
		all := slices.Sorted(slices.Values(l.latencies[key]))
		fmt.Printf("%-22s %7d  %7.1f a second  median %7.1f ms  p99 %7.1f ms\n", key, len(all),
			float64(len(all))/float64(l.Seconds), 1000*all[len(all)/2].Seconds(), 1000*all[len(all)*99/100].Seconds())
	}
	fmt.Println("resident MB, each second:", megabytes)
	return nil
}
