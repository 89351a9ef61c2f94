package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

// replica is a built server with a store, on which "chalk" is a teacher's key.
type replica struct {
	*exec.Cmd
	url string
}

func course() string { return filepath.Join(testenv.Root(), "examples", "course") }

func startReplica(t *testing.T, store, exercises string, more ...string) replica {
	address := freeAddress()
	args := []string{"--store", store, "--exercises", exercises, "--teacher-keys-file", testenv.WriteFile(t, "keys", "chalk\n")}
	return replica{startServer(t, address, append(args, more...)...), "http://" + address}
}

// send returns the status 0 if the server is not there.
func (r replica) send(method, path string, body any) (status int, fields map[string]any) {
	request := testenv.Must(http.NewRequest(method, r.url+path, strings.NewReader(string(testenv.Must(json.Marshal(body))))))
	request.Header.Set("Authorization", "Bearer chalk")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, nil
	}
	defer response.Body.Close()
	_ = json.NewDecoder(response.Body).Decode(&fields) // Not every answer has a body.
	return response.StatusCode, fields
}

func (r replica) assess(exercise, answer string) (status int, result map[string]any) {
	return r.send(http.MethodPost, "/v1/assess", map[string]string{"exercise": exercise, "answer": answer})
}

// classroom has students answer and teachers mark, until it is ended.
type classroom struct {
	acknowledged               sync.Map
	marks, unrecorded, refused atomic.Int64
	end                        func()
}

func startClassroom(replicas ...replica) *classroom {
	const clients, mostEach = 4, 3000
	c := &classroom{}
	var ended atomic.Bool
	var all sync.WaitGroup
	c.end = func() { ended.Store(true); all.Wait() }
	for client := range clients {
		all.Go(func() {
			for i := 0; i < mostEach && !ended.Load(); i++ {
				time.Sleep(10 * time.Millisecond)
				answer := fmt.Sprintf("the bank has %d coins in room %d", i, client)
				status, result := replicas[i%len(replicas)].assess("1-interest-rates", answer)
				id, recorded := result["answer_id"].(string)
				switch {
				case status != http.StatusOK:
					c.refused.Add(1)
				case !recorded:
					c.unrecorded.Add(1)
				default:
					if status, _ := replicas[0].send(http.MethodPut, "/v1/answers/"+id+"/mark", map[string]int{"points": i % 4}); status == http.StatusOK {
						c.acknowledged.Store(answer, float64(i%4))
						c.marks.Add(1)
					}
				}
			}
		})
	}
	return c
}

func (c *classroom) waitForMarks(t *testing.T) {
	before := c.marks.Load()
	waitFor(t, "more marks", func() bool { return c.marks.Load() > before+20 })
}

func (c *classroom) wantMarksOn(t *testing.T, r replica) {
	for answer, points := range c.acknowledged.Range {
		if _, result := r.assess("1-interest-rates", answer.(string)); result["decided_by"] != "teacher" || result["points"] != points {
			t.Errorf("the mark of %v for %q is lost: %v", points, answer, result)
		}
	}
}

func TestKillingAServerLosesNoAcknowledgedMark(t *testing.T) {
	testenv.EachStore(t, func(t *testing.T, address string) {
		server := startReplica(t, address, course())
		c := startClassroom(server)
		defer c.end()
		c.waitForMarks(t)
		testenv.Check(t, server.Process.Kill())
		c.end()
		c.wantMarksOn(t, startReplica(t, address, course()))
	})
}

func TestACrashOfPostgreSQLLosesNoMarkAndRefusesNoStudent(t *testing.T) {
	database := testenv.StartPostgres(t)
	one, two := startReplica(t, database.URL, course()), startReplica(t, database.URL, course())
	c := startClassroom(one, two)
	defer c.end()
	c.waitForMarks(t)
	database.Crash()
	waitFor(t, "answers with no id", func() bool { return c.unrecorded.Load() > 20 })
	if status, problem := one.send(http.MethodGet, "/v1/exercises/2-interest/review", nil); problem["code"] != "store_unavailable" {
		t.Errorf("meanwhile, a review gives %d %v", status, problem)
	}
	late := startReplica(t, database.URL, course())
	if !strings.Contains(metrics(strings.TrimPrefix(late.url, "http://")), "\nparaphrased_store_up 0") {
		t.Error("no metric says that the store is down")
	}
	database.Start()
	c.waitForMarks(t)
	if c.end(); c.refused.Load() > 0 {
		t.Errorf("%d students were refused", c.refused.Load())
	}
	waitFor(t, "the late replica", func() bool {
		status, _ := late.send(http.MethodGet, "/v1/exercises", nil)
		return status == http.StatusOK
	})
	c.wantMarksOn(t, late)

	wrong := strings.Replace(database.URL, "secret", "secret-too", 1)
	output, err := exec.Command(serverBinary(), "--encoder", "none", "--addr", freeAddress(), "--store", wrong).CombinedOutput()
	if err == nil || !strings.Contains(string(output), "password authentication failed") || strings.Contains(string(output), testenv.PostgresPassword) {
		t.Errorf("a wrong password gives %v: %s", err, output)
	}
}

// TestTheManualsLoopChangesAResult runs the commands of the manual's section, and holds them to the lines that it shows.
func TestTheManualsLoopChangesAResult(t *testing.T) {
	testenv.Tool(t, "jq")
	address, store := freeAddress(), filepath.Join(t.TempDir(), "marks.db")
	server := exec.CommandContext(t.Context(), serverBinary(), "--addr", address, "--encoder", "none", "--log-level", "error",
		"--exercises", course(), "--store", store)
	log := testenv.Must(server.StderrPipe())
	testenv.Check(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // It has been killed by then.
	var link struct{ URL string }
	testenv.Check(t, json.NewDecoder(log).Decode(&link))
	go io.Copy(io.Discard, log) //nolint:errcheck // It ends with the server.
	key, found := strings.CutPrefix(link.URL, "http://"+address+"/review#key=")
	if !found {
		t.Fatalf("the link is %q", link.URL)
	}
	_, section, _ := strings.Cut(readFile("docs/tutors.md"), "## Letting teachers correct it")
	script := strings.ReplaceAll(codeBlock(section, "bash"), "localhost:8080", address)
	shell := exec.Command("bash", "-e", "-c", script)
	shell.Env = append(os.Environ(), "TEACHER_KEY="+key)
	want := ""
	for _, shown := range regexp.MustCompile(`(?m)^# (.*\n)`).FindAllStringSubmatch(script, -1) {
		want += shown[1]
	}
	if got := string(testenv.Must(shell.Output())); got != want || want == "" {
		t.Errorf("it prints\n%s", got)
	}

	goCommand(testenv.Root(), "install", "./cmd/paraphrase")
	evaluate := exec.Command(filepath.Join(binaries, "paraphrase"), "evaluate", "--store", store, "--exercises", course(), "--encoder", "none", "--json")
	if report := string(testenv.Must(evaluate.Output())); !strings.Contains(report, `"rows":1,`) || !strings.Contains(report, `"exact_agreement":0}`) {
		t.Errorf("the one mark, which overturned ours, should not be its own example: %s", report)
	}
}
