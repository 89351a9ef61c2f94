package server_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/server"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

func TestErrors(t *testing.T) {
	s := newServer(t, nil)
	const texts, answer, one = `"text_a":"","text_b":""`, `"answer":""`, `{"id":"e","text":"x"}`
	for _, test := range [][4]string{
		{"/v1/score", ``, "400 invalid_json", "the body is not JSON"},
		{"/v1/score", `{` + texts + `} {}`, "400 invalid_json", "after top-level value"},
		{"/v1/score", "{\"text_a\":\"\xe9\"}", "400 invalid_json", "not UTF-8"},
		{"/v1/score", `null`, "422 invalid_request", "the body must be an object"},
		{"/v1/score", `{"text_a":""}`, "422 invalid_request", "text_b is missing"},
		{"/v1/score", `{"text_a":null,"text_b":""}`, "422 invalid_request", "text_a must be a string"},
		{"/v1/score", `{"Text_A":"","text_b":""}`, "422 invalid_request", "text_a is missing"},
		{"/v1/score", `{` + texts + `,"explian":true}`, "422 invalid_request", "explian is not a field"},
		{"/v1/score", `{` + texts + `,"explain":"yes"}`, "422 invalid_request", "explain must be true or false"},
		{"/v1/score", `{` + texts + `,"equivalents":[["a",null]]}`, "422 invalid_request",
			"equivalents[0][1] is empty"},
		{"/v1/score", `{` + texts + `,"profile":"physics"}`, "422 unknown_profile", `profile "physics"`},
		{"/v1/score", pair("", strings.Repeat("é", 5001)), "413 too_large", "text_b has 5001 code points"},
		{"/v1/score", pair("", "") + strings.Repeat(" ", 1<<20), "413 too_large", "1048576 bytes"},
		{"/v1/score", `{` + texts + `,"equivalents":` + list(`["a","b","c"]`, 167) + `}`, "413 too_large",
			"501 phrases"},
		{"/v1/score", `{` + texts + `,"equivalents":[["a","` + strings.Repeat("b", 101) + `"]]}`, "413 too_large",
			"equivalents[0][1]"},
		{"/v1/score/batch", `{"pairs":{}}`, "422 invalid_request", "pairs must be a list"},
		{"/v1/score/batch", `{"pairs":` + list("0", 1001) + `}`, "413 too_large", "limit of 1000"},
		{"/v1/score/batch", `{"explain":true,"pairs":` + list("0", 51) + `}`, "413 too_large", "limit is 50"},
		{"/v1/assess", `{` + answer + `,"references":[]}`, "422 invalid_request", "at least one"},
		{"/v1/assess", `{` + answer + `,"references":` + list(one, 2) + `}`, "422 invalid_request", "references[1].id"},
		{"/v1/assess", `{` + answer + `,"references":` + list(`{"text":"x"}`, 65) + `}`, "413 too_large", "limit is 64"},
		{"/v1/assess", `{` + answer + `,"references":[{"id":"e","text":" "}]}`, "422 invalid_request",
			"references[0].text is blank"},
		{"/v1/assess", `{` + answer + `,"references":[{"id":"e","text":"x","kind":"hint"}]}`, "422 invalid_request",
			"references[0].kind"},
		{"/v1/score", `{` + texts + `,"encoder":true}`, "422 no_encoder", "--encoder hub"},
		{"/v1/score/batch", `{"pairs":[],"encoder":true}`, "422 no_encoder", "--encoder hub"},
		{"/v1/score", `{` + texts + `,"format":"latex"}`, "422 invalid_request", "format must be text or html"},
		{"/v1/assess", `{` + answer + `,"references":[` + one + `],"require":2}`, "422 invalid_request",
			"require is 2"},
		{"/v1/assess", `{` + answer + `,"references":[` + one + `],"require":0}`, "422 invalid_request", "from 1"},
		{"/v1/assess", `{` + answer + `,"references":[{"id":"e","text":"x","points":0}]}`, "422 invalid_request",
			"references[0].points"},
		{"/v1/assess", `{` + answer + `,"references":[{"id":"e","text":"x","wordings":` + list(`"y"`, 64) + `}]}`,
			"413 too_large", "65 texts and wordings"},
		{"/v1/assess", `{` + answer + `,"references":[` + one + `],"history":` + list(`""`, 21) + `}`, "413 too_large",
			"limit of 20"},
		{"/v1/assess", `{` + answer + `,"references":[` + one + `],"history":[null]}`, "422 invalid_request",
			"history[0] must be a string"},
		{"/v1/assess", `{` + answer + `,"references":[` + one + `],"examples":` + list(`{}`, 2001) + `}`,
			"413 too_large", "limit of 2000"},
		{"/v1/assess", `{` + answer + `,"references":[` + one + `],"examples":[{"answer":"x","label":"good"}]}`,
			"422 invalid_request", "examples[0].label"},
		{"/v1/assess/batch", `{"references":[` + one + `],"answers":` + list("0", 1001) + `}`, "413 too_large",
			"limit of 1000"},
		{"/v1/nothing", ``, "404 not_found", "no such route"},
		{"/healthz", ``, "405 method_not_allowed", "takes GET"},
	} {
		r := s.post(test[0], test[1])
		if got := fmt.Sprint(r.Code, " ", r.fields["code"]); got != test[2] ||
			!strings.Contains(fmt.Sprint(r.fields["detail"]), test[3]) ||
			r.Header().Get("Content-Type") != "application/problem+json" {
			t.Errorf("%s %.60s: got %s, want %s with %q", test[0], test[1], r.Body, test[2], test[3])
		}
	}
	if r := s.call(http.MethodGet, "/v1/score", ""); r.Code != http.StatusMethodNotAllowed ||
		r.Header().Get("Allow") != "POST" {
		t.Errorf("GET /v1/score: %d, Allow %q", r.Code, r.Header().Get("Allow"))
	}
}

func TestWhateverAStudentTypesIsAnswered(t *testing.T) {
	s := newServer(t, nil)
	for _, text := range []string{"", " ", "🙂", "<script>", "\x00", "नमस्ते", strings.Repeat("é", 5000)} {
		body := "\ufeff" + strings.TrimSuffix(pair(text, "Owls hunt mice."), "}") + `,"explain":true}`
		answer := `{"explain":true,"references":[{"id":"e","text":"Owls hunt mice."}],"answer":` +
			string(testenv.Must(json.Marshal(text))) + `}`
		if score, assess := s.post("/v1/score", body, "Content-Type", "text/plain"),
			s.post("/v1/assess", answer); score.Code+assess.Code != 2*http.StatusOK {
			t.Errorf("%.20q gets %d and %d", text, score.Code, assess.Code)
		}
	}
}

func TestABatchEqualsItsPairsSentAlone(t *testing.T) {
	s := newServer(t, nil)
	random := rand.New(rand.NewPCG(1, 1))
	words := strings.Fields("owls mice do not hunt the 4 kg of larger than 🙂 coper copper")
	text := func() string {
		random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
		return strings.Join(words[:random.IntN(8)], " ")
	}
	var alone []any
	var items []string
	for i := range 60 {
		body := pair(text(), text())
		want := s.post("/v1/score", body).fields
		want["id"] = fmt.Sprint(i)
		alone, items = append(alone, want), append(items, fmt.Sprintf(`{"id":"%d",%s`, i, body[1:]))
	}
	if got := s.post("/v1/score/batch", `{"pairs":[`+strings.Join(items,
		",")+`]}`).fields["results"]; !reflect.DeepEqual(
		got,
		alone,
	) {
		t.Errorf("got  %v\nwant %v", got, alone)
	}
}

func TestABatchOfAnswersEqualsThemSentAlone(t *testing.T) {
	s := newServer(t, nil)
	const exercise = `"references":[{"id":"e","text":"Owls hunt mice."}],"examples":[{"answer":"they catch mice","label":"correct"}]`
	var alone []any
	attempts := []string{
		`"answer":"they catch mice"`,
		`"answer":"idk","history":["owls hunt mice"]`,
		`"answer":"mice hunt owls"`,
	}
	for _, attempt := range attempts {
		alone = append(alone, s.post("/v1/assess", `{`+exercise+`,`+attempt+`}`).fields)
	}
	r := s.post("/v1/assess/batch", `{`+exercise+`,"answers":[{`+strings.Join(attempts, "},{")+`},{"id":"x","answer":1}]}`)
	if got := r.fields["results"].([]any)[:3]; !reflect.DeepEqual(got, alone) ||
		r.itemCodes() != "ok ok ok invalid_request" {
		t.Errorf("got  %s\nwant %v", r.Body, alone)
	}
}

func TestTheEncodersAnswersFitTheSpecAndAreCounted(t *testing.T) {
	s := newServer(t, nil)
	s.Swap(testenv.Must(pipeline.Load(pipeline.Config{Encoder: testenv.Encoder(t)})))
	score := s.post("/v1/score", `{"text_a":"The king abdicated.","text_b":"The monarch gave up his throne.","explain":true}`)
	assess := s.post("/v1/assess",
		`{"references":[{"id":"e","text":"Owls hunt mice."}],"answer":"they catch rodents","explain":true}`)
	for _, r := range []response{score, assess, s.call(http.MethodGet, "/v1/info", "")} {
		if r.fields["model"].(map[string]any)["encoder"] == nil {
			t.Errorf("the encoder is not named in %s", r.Body)
		}
	}
	s.wantMetrics(`verdicts_total{method="encoder",profile="default",verdict="paraphrase"} 1`,
		`score_count{method="encoder",profile="default"} 1`)
}

func TestABadPairFailsAlone(t *testing.T) {
	s := newServer(t, nil)
	r := s.post(
		"/v1/score/batch",
		`{"pairs":[{"id":"x","text_a":1},null,`+pair("panic", "")+`,`+pair(
			strings.Repeat("x", 5001),
			"",
		)+`,`+pair("a", "a")+`]}`,
	)
	if got, want := r.itemCodes(), "invalid_request invalid_request internal too_large ok"; got != want ||
		!strings.Contains(r.Body.String(), `{"id":"x","error"`) {
		t.Errorf("got %s, want %s: %s", got, want, r.Body)
	}
	s.wantMetrics("panics_total 1", `batch_item_errors_total{code="invalid_request"} 2`)
}

func TestMetricsCountVerdicts(t *testing.T) {
	s := newServer(t, nil)
	version := s.post("/v1/score", pair("Owls hunt mice.",
		"Mice hunt owls.")).fields["model"].(map[string]any)["version"].(string)
	s.post("/v1/score/batch", `{"pairs":`+list(pair("Owls hunt mice.", "Owls hunt mice."), 2)+`}`)
	s.post("/v1/assess", `{"references":[{"id":"e","text":"Owls hunt mice."}],"answer":""}`)
	s.wantMetrics(`verdicts_total{method="combined",profile="default",verdict="paraphrase"} 2`,
		`verdicts_total{method="combined",profile="default",verdict="not_paraphrase"} 1`,
		`score_count{method="dependency",profile="default"} 3`, `score_count{method="pas",profile="default"} 3`,
		`assessments_total{profile="default",verdict="no_answer"} 1`,
		`conflicts_total{kind="swapped_roles",profile="default"} 1`, `notices_total{code="empty",profile="default"} 1`,
		`http_requests_total{route="/v1/score/batch",status="200"} 1`,
		`model_info{profile="default",version="`+version+`"} 1`, `queue_depth_bytes{lane="interactive"} 0`)
}

func TestKeysGuardOnlyV1(t *testing.T) {
	s := newServer(t, func(c *server.Config) { c.Keys = []string{"first", "second"} })
	for header, want := range map[string]int{"": 401, "Bearer": 401, "Bearer secon": 401, "Basic first": 401,
		"Bearer first": 200, "bearer second": 200} {
		if info, score := s.call(http.MethodGet, "/v1/info", "", "Authorization", header),
			s.post("/v1/score", pair("", ""), "Authorization", header); info.Code != want ||
			score.Code != want {
			t.Errorf("%q gets %d and %d, want %d", header, info.Code, score.Code, want)
		}
	}
	for _, path := range []string{"/healthz", "/readyz", "/metrics", "/", "/docs", "/openapi.yaml"} {
		if r := s.call(http.MethodGet, path, ""); r.Code != http.StatusOK {
			t.Errorf("%s gets %d", path, r.Code)
		}
	}
}

func TestCORS(t *testing.T) {
	const tutor = "https://tutor.example"
	open := newServer(t, func(c *server.Config) { c.CORSOrigins, c.Keys = []string{tutor}, []string{"key"} })
	for _, test := range []struct {
		s            *harness
		origin, want string
	}{{open, tutor, tutor}, {open, "https://other.example", ""}, {newServer(t, nil), tutor, ""}} {
		r := test.s.call(http.MethodOptions, "/v1/score", "", "Origin", test.origin, "Access-Control-Request-Method", "POST",
			"Access-Control-Request-Headers", "authorization")
		if got := r.Header().Get("Access-Control-Allow-Origin"); got != test.want {
			t.Errorf("%s is answered with %q, want %q", test.origin, got, test.want)
		}
	}
}

func TestRequestIDsAreLoggedAndTextIsNot(t *testing.T) {
	s := newServer(t, nil)
	for id, kept := range map[string]bool{"turn-42": true, "a secret": false, "": false} {
		got := s.post("/v1/score", pair("my secret", "secret"), "X-Request-Id", id).Header().Get("X-Request-Id")
		if got == "" || (got == id) != kept || !strings.Contains(s.log.String(), `"request_id":"`+got+`"`) {
			t.Errorf("%q became %q, and the log is %s", id, got, &s.log)
		}
	}
	if r := s.post("/v1/score", pair("panic", "secret")); r.Code != http.StatusInternalServerError ||
		strings.Contains(r.Body.String(), "secret") {
		t.Errorf("a panic gives %d %s", r.Code, r.Body)
	}
	s.post("/v1/score", `{"secret":1,"profile":"secret","text_a":"","text_b":""}`)
	s.call("secret", "/secret?secret", "")
	if all := s.log.String() + s.call(http.MethodGet, "/metrics", "").Body.String(); strings.Contains(all, "secret") {
		t.Errorf("a caller's text reached the log or the metrics:\n%s", &s.log)
	}
}
