package server_test

import (
	"database/sql"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/server"
	"github.com/paraphrased/paraphrased/internal/server/desk"
	"github.com/paraphrased/paraphrased/internal/server/store"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

var asTeacher = []string{"Authorization", "Bearer chalk"}

func puddle() object {
	return object{"question": "Why does a puddle go?", "require": 2, "references": []object{
		{"text": "The sun heats the water."}, {"text": "The water evaporates."},
	}}
}

// school is the folder of one exercise, named x, and a store. Any number of replicas may serve it.
type school struct {
	t        *testing.T
	config   desk.Config
	file     string
	pipeline *pipeline.Pipeline
}

func newSchool(t *testing.T, address string, exercise object) *school {
	file := testenv.WriteFile(t, "x.json", asJSON(exercise))
	p := testenv.Must(pipeline.Load(pipeline.Config{ExerciseDir: filepath.Dir(file)}))
	return &school{t, desk.Config{Address: address, Retain: time.Hour}, file, p}
}

func inFile(t *testing.T, exercise object) *school {
	return newSchool(t, filepath.Join(t.TempDir(), "marks.db"), exercise)
}

func (s *school) replica(keys ...string) *harness {
	d := testenv.Must(desk.Open(s.config))
	s.t.Cleanup(func() { testenv.Check(s.t, d.Close()) })
	h := newServer(s.t, func(c *server.Config) { c.Desk, c.Keys, c.TeacherKeys = d, keys, []string{"chalk"} })
	h.Swap(s.pipeline)
	return h
}

func (s *school) edit(h *harness, exercise object) {
	testenv.Check(s.t, os.WriteFile(s.file, []byte(asJSON(exercise)), 0o600))
	h.Swap(testenv.Must(s.pipeline.Reload()))
}

// assess sends an answer to x, with any more fields of the request.
func (s *harness) assess(answer string, more ...string) response {
	s.t.Helper()
	return s.post("/v1/assess", `{"exercise": "x", "answer": `+strings.Join(append([]string{asJSON(answer)}, more...), ",")+`}`)
}

// path returns that of the answer which a result is for.
func (r response) path() string { return fmt.Sprint("/v1/answers/", r.fields["answer_id"]) }

func (s *harness) teach(method, path, body string) response {
	s.t.Helper()
	return s.call(method, path, body, asTeacher...)
}

func (s *harness) review() response { return s.teach(http.MethodGet, "/v1/exercises/x/review", "") }

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func TestADisputedAnswerIsMarkedOnOneReplicaAndCountsOnAnother(t *testing.T) {
	testenv.EachStore(t, func(t *testing.T, address string) {
		school := newSchool(t, address, puddle())
		one, other := school.replica(), school.replica()
		one.assess("The sun heats the water and the water evaporates")
		one.assess("my \x00 secret", `"record": false`).want(t, 200, `{"verdict"`)
		one.post("/v1/assess", `{"references": [{"text": "x"}], "answer": "my secret"}`).want(t, 200, `{"verdict"`)
		answer := one.assess("it dries up").path()
		if again := other.assess("<p data-user=zoe>it  dries up.</p>", `"format": "html"`).path(); again != answer {
			t.Errorf("one answer is at %s and %s", answer, again)
		}
		other.post(one.assess("it \x00 sinks").path()+"/dispute", "").want(t, 204, "")
		time.Sleep(2 * time.Millisecond) // Disputes are timed to the millisecond.
		other.post(answer+"/dispute", "").want(t, 204, "")
		other.review()
		review := one.review()
		review.want(t, 200, `sinks","count":1,"why":"disputed"`, `"count":2,"why":"disputed"`, `"disputed":2,"unread":4`)
		if text := review.Body.String(); strings.Contains(text, "secret") || strings.Contains(text, "zoe") || strings.Index(text, "sinks") > strings.Index(text, "dries") {
			t.Errorf("the review is %s", text)
		}

		one.teach(http.MethodPut, answer+"/mark", `{"points": 3}`).want(t, 422, "must be from 0 to the question's 2 points")
		one.teach(http.MethodPut, answer+"/mark", `{"stated": ["2"]}`).want(t, 200, `{"label":"partial","points":1,"stated":["2"]}`)
		one.assess("It dries up.").want(t, 200, `"points":1,`, `"decided_by":"teacher"`)
		eventually(t, "the other replica", func() bool { return other.assess("it dries up").fields["decided_by"] == "teacher" })
		other.assess("it just dries up").want(t, 200, `"code":"examples"`)
		other.call(http.MethodGet, answer, "").want(t, 200, `"decided_by":"teacher"},"mark":{"label":"partial"`)
		other.call(http.MethodPut, answer+"/mark", `{"points": 2}`, "If-None-Match", "*", asTeacher[0], asTeacher[1]).want(t, 412, "already_marked")
		other.teach(http.MethodGet, "/v1/exercises", "").want(t, 200, `"marks":1,"unconfirmed":0,"disputed":1`, `"expected_wrong"`)

		other.teach(http.MethodDelete, answer+"/mark", "").want(t, 204, "")
		other.review().want(t, 200, `"marks":0,"unconfirmed":0,"disputed":2`)
		other.teach(http.MethodPut, answer+"/mark", `{"label": "correct"}`)
		other.teach(http.MethodDelete, answer, "").want(t, 204, "")
		if r := other.assess("it dries up", `"record": false`); r.fields["decided_by"] != nil {
			t.Errorf("a forgotten mark gives %s", r.Body)
		}
		other.call(http.MethodGet, answer, "").want(t, 404, "unknown_answer")
		if !strings.Contains(one.log.String(), `"route":"/v1/answers/{id}/mark","status":200`) || !strings.Contains(one.log.String(), `"exercise":"x"`) {
			t.Errorf("the log is %s", &one.log)
		}
	})
}

func TestOnlyATeachersKeyReachesOthersAnswersOrChangesAMark(t *testing.T) {
	school := inFile(t, puddle())
	for _, apiKeys := range [][]string{nil, {"pencil"}} {
		s, checked := school.replica(apiKeys...), 0
		for pattern, item := range spec().Paths.Map() {
			for method, operation := range item.Operations() {
				if !strings.HasPrefix(pattern, "/v1/") {
					continue
				}
				others := s.post("/v1/assess", `{"exercise": "x", "answer": "a walrus drank it"}`, asTeacher...)
				own := s.post("/v1/assess", `{"exercise": "x", "answer": "it dries"}`, asTeacher...).fields["answer_id"]
				path := strings.NewReplacer("{id}", own.(string), "{name}", "x").Replace(pattern)
				forTeachers := operation.Security != nil
				for _, key := range []string{"", "guess", "pencil", "chalk"} {
					r := s.call(method, path, `{"points": 1}`, "Authorization", "Bearer "+key)
					lets := key == "chalk" || !forTeachers && (apiKeys == nil || key == "pencil")
					leaks := strings.Contains(r.Body.String(), "walrus") || strings.Contains(r.Body.String(), others.fields["answer_id"].(string)) ||
						strings.Contains(r.Body.String(), "expected_wrong") || strings.Contains(r.Body.String(), "evaporates")
					if refused := r.Code == 401 || r.Code == 403; refused == lets || leaks && key != "chalk" || r.Code == 404 || r.Code >= 500 {
						t.Errorf("with the API keys %q, %s %s with %q gives %d %s", apiKeys, method, pattern, key, r.Code, r.Body)
					}
				}
				if forTeachers {
					checked++
				}
			}
		}
		if checked != 5 {
			t.Errorf("the spec has %d routes for teachers", checked)
		}
		s.post("/v1/check", `{"exercise": "x"}`, asTeacher...).want(t, 200, "problems")
	}
	school.replica().call(http.MethodGet, "/v1/answers/"+strings.Repeat("0", 40), "").want(t, 404, "unknown_answer")
	newServer(t, nil).review().want(t, 404, "no_store")
}

func TestAMarkOnADialogueIsForThoseTurns(t *testing.T) {
	exercise := puddle()
	exercise["format"] = "html"
	s := inFile(t, exercise).replica()
	const turns = `"history": ["if 1 < 2 it is hot"], "prompts": ["Does it dry?"]`
	s.teach(http.MethodPut, s.assess("yes", turns).path()+"/mark", `{"points": 2}`)
	s.assess("Yes.", turns).want(t, 200, `"verdict":"correct"`, `"decided_by":"teacher"`)
	if r := s.assess("yes"); r.fields["verdict"] == "correct" {
		t.Errorf("the last turn alone gives %s", r.Body)
	}
	s.assess("no", turns)
	s.review().want(t, 200, `"answer":"no","history":["if 1 \u003c 2 it is hot"],"prompts":["Does it dry?"]`)
}

func TestMarksOutliveAnEditAndWaitForTheTeacherIfItChangesTheirMeaning(t *testing.T) {
	school := inFile(t, puddle())
	s := school.replica()
	ticked, pointed := s.assess("it dries up").path(), s.assess("heat takes it away").path()
	s.teach(http.MethodPut, ticked+"/mark", `{"stated": ["2"]}`)
	s.teach(http.MethodPut, pointed+"/mark", `{"points": 2}`)
	heats, evaporates := object{"text": "The sun heats the water."}, object{"text": "The water evaporates."}
	for _, test := range []struct {
		field string
		value any
		want  string
	}{
		{"question", "Why does a  puddle go? ", `"points":1,"stated":["2"]}`},
		{"references", []object{evaporates, heats}, `"points":1,"stated":["1"]}`},
		{"references", []object{heats, {"text": "The water turns to vapour."}}, `"points":1,"stated":["2"]}`},
		{"references", []object{heats, evaporates, {"text": "It sinks.", "kind": "misconception"}}, `"mark":{"label":"partial","points":1}`},
		{"references", []object{{"text": heats["text"], "points": 1.5}, {"text": evaporates["text"], "points": 0.5}}, `"unconfirmed":true`},
		{"question", "Why does ice go?", `"unconfirmed":true,"question":"Why does a puddle go?"`},
		{"max_points", 4, `"unconfirmed":true`},
	} {
		exercise := puddle()
		exercise[test.field] = test.value
		school.edit(s, exercise)
		r := s.call(http.MethodGet, ticked, "")
		r.want(t, 200, test.want)
		if text := r.Body.String(); strings.Contains(text, "unconfirmed") == strings.Contains(text, "decided_by") {
			t.Errorf("after %v, got %s", test.value, text)
		}
	}
	s.review().want(t, 200, `"marks":2,"unconfirmed":2`, `"mark":{"label":"correct","points":2,"unconfirmed":true`, `"enough":false`)
	s.teach(http.MethodPost, "/v1/exercises/x/confirm", "").want(t, 200, `"confirmed":2`)
	s.assess("it dries up").want(t, 200, `"points":2,"max_points":4`)
	s.assess("heat takes it away").want(t, 200, `"points":4,"max_points":4`)
	s.review().want(t, 200, `"answers":[]`, `"enough":true`)
}

// flood sends so many distinct answers.
func (s *harness) flood(n int) {
	var answers []object
	for i := range n {
		answers = append(answers, object{"answer": fmt.Sprintf("the sun warms %d drops of water", i)})
	}
	s.post("/v1/assess/batch", asJSON(object{"exercise": "x", "answers": answers})).want(s.t, 200, `{"answer_id":"`)
}

func TestAFloodAndTimeDeleteOnlyUnmarkedAnswers(t *testing.T) {
	school := inFile(t, puddle())
	school.config.Limit, school.config.Retain = store.Limit{Answers: 20, Bytes: 1 << 20}, 3*time.Second
	s := school.replica()
	s.teach(http.MethodPut, s.assess("it dries up").path()+"/mark", `{"points": 2}`)
	s.flood(100)
	count := func() any {
		return s.teach(http.MethodGet, "/v1/exercises", "").fields["exercises"].([]any)[0].(object)["answers"]
	}
	if got := count(); got.(float64) > 22 {
		t.Errorf("%v answers are kept", got)
	}
	eventually(t, "the answers to expire", func() bool { return count() == 1.0 })
	s.assess("it dries up").want(t, 200, `"decided_by":"teacher"`)
}

func TestAReviewReadsOnlyWhatItShows(t *testing.T) {
	school := inFile(t, puddle())
	first := school.replica()
	first.flood(300)
	first.review()
	read := make(chan string, 100_000)
	school.pipeline = testenv.Must(pipeline.Load(pipeline.Config{
		ExerciseDir: filepath.Dir(school.file), CacheBytes: -1, OnStage: func(stage string, _ time.Duration) {
			if stage == "assess" {
				read <- stage
			}
		},
	}))
	fresh := school.replica()
	review := fresh.review()
	if review.want(t, 200, `"unread":300`, `"regrading":0`); len(read) != 20 {
		t.Errorf("a replica that had seen none of them read %d", len(read))
	}
	for i := range 3 {
		id := review.fields["answers"].([]any)[i].(object)["answer_id"].(string)
		fresh.teach(http.MethodPut, "/v1/answers/"+id+"/mark", `{"points": 1}`)
		eventually(t, "the regrading", func() bool { return fresh.review().fields["regrading"] == 0.0 })
	}
	if len(read) != 300 {
		t.Errorf("over three marks it read %d", len(read))
	}
}

func TestStudentsDoNotWaitForAStoreThatIsLocked(t *testing.T) {
	school := inFile(t, puddle())
	s := school.replica()
	marked := s.assess("it dries up").path()
	s.teach(http.MethodPut, marked+"/mark", `{"points": 2}`)
	db := testenv.Must(sql.Open("sqlite", school.config.Address+"?_txlock=immediate&_pragma=busy_timeout(5000)"))
	defer db.Close()
	lock := testenv.Must(db.Begin())
	promised := s.assess("it sinks").path()
	eventually(t, "no more ids", func() bool { return s.assess("it sinks").fields["answer_id"] == nil })
	s.assess("it dries up").want(t, 200, `{"verdict":"correct"`)
	s.teach(http.MethodPut, marked+"/mark", `{"points": 0}`).want(t, 503, "store_unavailable")
	s.wantMetrics("store_up 0", "store_marks_total 1")
	testenv.Check(t, lock.Rollback())
	eventually(t, "ids again", func() bool { return s.assess("it boils").fields["answer_id"] != nil })
	s.call(http.MethodGet, promised, "").want(t, 200, `"result"`)
}
