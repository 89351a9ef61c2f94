package e2e

import (
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

const swappedPair = `{"text_a":"Owls hunt mice.","text_b":"mice hunt owlls"}`

func TestRollingRestartLosesNoRequest(t *testing.T) {
	haproxy := testenv.Tool(t, "haproxy")
	front, addresses := freeAddress(), []string{freeAddress(), freeAddress()}
	startReplica := func(i int) *exec.Cmd { return startServer(t, addresses[i], "--drain-delay=2s") }
	replicas := []*exec.Cmd{startReplica(0), startReplica(1)}
	start(t, []string{"LISTEN=" + front, "REPLICA_1=" + addresses[0], "REPLICA_2=" + addresses[1]},
		haproxy, "-f", filepath.Join(testenv.Root(), "deploy", "haproxy.cfg"))
	waitFor(t, "the proxy", func() bool {
		_, err := post("http://"+front+"/v1/score", "", swappedPair)
		return err == nil
	})

	const clients, mostEach = 4, 20000
	var stop atomic.Bool
	var answered atomic.Int64
	var load sync.WaitGroup
	defer load.Wait()
	defer stop.Store(true)
	for range clients {
		load.Go(func() {
			for i := 0; i < mostEach && !stop.Load(); i++ {
				if _, err := post("http://"+front+"/v1/score", "", swappedPair); err != nil {
					t.Errorf("a request failed: %v", err)
					return
				}
				answered.Add(1)
				time.Sleep(2 * time.Millisecond)
			}
		})
	}
	for i, replica := range replicas {
		before := answered.Load()
		if err := errors.Join(replica.Process.Signal(syscall.SIGTERM), replica.Wait()); err != nil {
			t.Errorf("replica %d did not stop cleanly: %v", i, err)
		}
		startReplica(i)
		waitFor(t, "the proxy to use the new replica", func() bool { return t.Failed() || hasScored(addresses[i]) })
		if answered.Load() == before {
			t.Error("no request was answered during the restart")
		}
	}
	t.Logf("%d requests were answered", answered.Load())
}

func hasScored(address string) bool {
	response, err := http.Get("http://" + address + "/metrics")
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return strings.Contains(string(testenv.Must(io.ReadAll(response.Body))), `route="/v1/score"`)
}

// expressions returns every expr in a YAML or JSON file.
func expressions(name string) (found []string) {
	var walk func(value any)
	walk = func(value any) {
		switch value := value.(type) {
		case []any:
			for _, item := range value {
				walk(item)
			}
		case map[string]any:
			if expression, ok := value["expr"].(string); ok {
				found = append(found, expression)
			}
			walk(slices.Collect(maps.Values(value)))
		}
	}
	var document any
	if err := yaml.Unmarshal([]byte(readFile(name)), &document); err != nil {
		panic(err)
	}
	walk(document)
	return found
}

func TestPrometheusAnswersEveryQuery(t *testing.T) {
	prometheus := testenv.Tool(t, "prometheus")
	server, address := freeAddress(), freeAddress()
	startServer(t, server)
	config := strings.NewReplacer("15s", "250ms", "paraphrased:8080", server,
		"alerts.yml", filepath.Join(testenv.Root(), "deploy", "prometheus", "alerts.yml")).Replace(readFile("deploy/prometheus/prometheus.yml"))
	start(t, nil, prometheus, "--config.file", testenv.WriteFile(t, "prometheus.yml", config), "--web.listen-address", address, "--storage.tsdb.path", t.TempDir())

	queries := append(expressions("deploy/prometheus/alerts.yml"), expressions("deploy/grafana/dashboard.json")...)
	if len(queries) < 20 {
		t.Fatalf("found only %d queries", len(queries))
	}
	// With bool, an alert's comparison gives a value even while all is well.
	fill := strings.NewReplacer("$__rate_interval", "1m", "$profile", ".*", " > ", " > bool ", " < ", " < bool ")
	for _, query := range queries {
		waitFor(t, "an answer to "+query, func() bool {
			testenv.Must(post("http://"+server+"/v1/score", "", swappedPair))
			testenv.Must(post("http://"+server+"/v1/assess", "", `{"references":[{"id":"e","text":"Owls hunt."}],"answer":"they hunt"}`))
			answer, _ := post("http://"+address+"/api/v1/query", "application/x-www-form-urlencoded", url.Values{"query": {fill.Replace(query)}}.Encode())
			return strings.Contains(answer, `"value":[`) && !strings.Contains(answer, "NaN")
		})
	}
}
