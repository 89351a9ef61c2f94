package e2e

import (
	"bufio"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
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

// startProxy returns the address of an HAProxy in front of two replicas, once it serves.
func startProxy(t *testing.T, first, second string) string {
	front := freeAddress()
	start(t, []string{"LISTEN=" + front, "REPLICA_1=" + first, "REPLICA_2=" + second},
		testenv.Tool(t, "haproxy"), "-f", filepath.Join(testenv.Root(), "deploy", "haproxy.cfg"))
	waitFor(t, "the proxy", func() bool {
		_, err := post("http://"+front+"/v1/score", "", swappedPair)
		return err == nil
	})
	return front
}

func TestRollingRestartLosesNoRequest(t *testing.T) {
	addresses := []string{freeAddress(), freeAddress()}
	startReplica := func(i int) *exec.Cmd { return startServer(t, addresses[i], "--drain-delay=2s") }
	replicas := []*exec.Cmd{startReplica(0), startReplica(1)}
	front := startProxy(t, addresses[0], addresses[1])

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
		waitFor(t, "the proxy to use the new replica",
			func() bool { return t.Failed() || strings.Contains(metrics(addresses[i]), `route="/v1/score"`) })
		if answered.Load() == before {
			t.Error("no request was answered during the restart")
		}
	}
	t.Logf("%d requests were answered", answered.Load())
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
	startServer(t, server, "--store", "marks.db")
	config := strings.NewReplacer(
		"15s",
		"250ms",
		`, "replica-2:8080"`,
		"",
		"replica-1:8080",
		server,
		"alerts.yml",
		filepath.Join(testenv.Root(), "deploy", "prometheus", "alerts.yml"),
	).Replace(readFile("deploy/prometheus/prometheus.yml"))
	start(t, nil, prometheus, "--config.file", testenv.WriteFile(t, "prometheus.yml", config), "--web.listen-address",
		address, "--storage.tsdb.path", t.TempDir())

	queries := append(expressions("deploy/prometheus/alerts.yml"), expressions("deploy/grafana/dashboard.json")...)
	if len(queries) < 20 {
		t.Fatalf("found only %d queries", len(queries))
	}
	// With bool, an alert's comparison gives a value even while all is well.
	fill := strings.NewReplacer("$__rate_interval", "1m", "$profile", ".*", " > ", " > bool ", " < ", " < bool ", " == ",
		" == bool ")
	asked := 0
	for _, query := range queries {
		waitFor(t, "an answer to "+query, func() bool {
			testenv.Must(post("http://"+server+"/v1/score", "", swappedPair))
			asked++ // An answer that is in the cache would go through no stage.
			testenv.Must(post("http://"+server+"/v1/assess", "",
				fmt.Sprintf(`{"references":[{"id":"e","text":"Owls hunt."}],"answer":"they hunt %d mice"}`, asked)))
			testenv.Must(post("http://"+server+"/v1/score/batch", "", `{"pairs":[{},`+swappedPair+`]}`))
			answer, _ := post("http://"+address+"/api/v1/query", "application/x-www-form-urlencoded",
				url.Values{"query": {fill.Replace(query)}}.Encode())
			return strings.Contains(answer, `"value":[`) && !strings.Contains(answer, "NaN")
		})
	}
}

func TestAClosedLogStopsNothing(t *testing.T) {
	address := freeAddress()
	server := exec.CommandContext(t.Context(), serverBinary(), "--addr", address, "--encoder", "none")
	log := testenv.Must(server.StderrPipe())
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // it has been killed by then
	testenv.Must(bufio.NewReader(log).ReadString('\n'))
	if err := errors.Join(log.Close(), server.Process.Signal(syscall.SIGHUP)); err != nil {
		t.Fatal(err)
	}
	waitFor(t, "lost lines to be counted", func() bool {
		testenv.Must(post("http://"+address+"/v1/score", "", swappedPair))
		return regexp.MustCompile(`\nparaphrased_log_lines_lost_total [1-9]`).MatchString(metrics(address))
	})
}
