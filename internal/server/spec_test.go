package server_test

import (
	"encoding/json"
	"maps"
	"math"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/paraphrased/paraphrased/api"
	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/server"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

func TestEveryRouteAnswersAndEveryAnswerHasAnExample(t *testing.T) {
	if err := spec().Validate(t.Context()); err != nil {
		t.Fatal(err)
	}
	s := newServer(t, nil)
	for path, item := range spec().Paths.Map() {
		for method, operation := range item.Operations() {
			if r := s.call(method, path, ""); method == http.MethodGet && r.Code != http.StatusOK && r.fields["code"] != "no_store" {
				t.Errorf("%s: %d %s", path, r.Code, r.Body)
			}
			for status, response := range operation.Responses.Map() {
				for _, content := range response.Value.Content {
					if len(content.Examples) == 0 {
						t.Errorf("the %s of %s has no example", status, path)
					}
				}
			}
		}
	}
}

func TestEachExamplesCommandGivesTheAnswerOfItsName(t *testing.T) {
	s := &harness{t: t}
	s.Server = server.New(testenv.Must(pipeline.Load(pipeline.Config{Encoder: testenv.Encoder(t)})), server.NewMetrics(), config(&s.log))
	curl := regexp.MustCompile(`^curl localhost:8080(\S+) -d '([^']*)'$`)
	for path, item := range spec().Paths.Map() {
		if item.Post == nil || item.Post.RequestBody == nil {
			continue
		}
		requests := item.Post.RequestBody.Value.Content["application/json"].Examples
		answers := item.Post.Responses.Status(http.StatusOK).Value.Content["application/json"].Examples
		if len(requests) == 0 || len(requests) != len(answers) {
			t.Errorf("%s has %d requests and %d answers", path, len(requests), len(answers))
		}
		for name, example := range requests {
			var sent any
			command := curl.FindStringSubmatch(example.Value.Description)
			if command == nil || command[1] != path || json.Unmarshal([]byte(command[2]), &sent) != nil ||
				!reflect.DeepEqual(sent, example.Value.Value) {
				t.Fatalf("%s: the command of %s does not send its request", path, name)
			}
			if r := s.post(path, command[2]); answers[name] == nil ||
				!nearlyEqual(answers[name].Value.Value, r.fields) {
				t.Errorf("%s: the answer of %s should be\n%s", path, name, r.Body)
			}
		}
	}
}

// nearlyEqual allows for the rounding of each processor's kernels.
func nearlyEqual(a, b any) bool {
	switch a := a.(type) {
	case float64:
		b, ok := b.(float64)
		return ok && math.Abs(a-b) < 0.05
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, nearlyEqual)
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, nearlyEqual)
	}
	return a == b
}

func TestEveryFieldHasAMeaningAndOneType(t *testing.T) {
	var check func(path string, schema *openapi3.Schema)
	check = func(path string, schema *openapi3.Schema) {
		for name, field := range schema.Properties {
			if field.Value.Description == "" {
				t.Errorf("%s.%s has no description", path, name)
			}
			if field.Ref == "" {
				check(path+"."+name, field.Value)
			}
		}
		if schema.Items != nil && schema.Items.Ref == "" {
			check(path, schema.Items.Value)
		}
	}
	for name, schema := range spec().Components.Schemas {
		check(name, schema.Value)
	}
	if strings.Contains(api.OpenAPI, "anyOf") || strings.Contains(api.OpenAPI, "oneOf") {
		t.Error("generated clients fail on anyOf and oneOf")
	}
}

func TestThePageOfTheSpecShowsEachCommand(t *testing.T) {
	page := newServer(t, nil).call(http.MethodGet, "/docs", "").Body.String()
	if got, want := strings.Count(page, "curl localhost:8080"),
		strings.Count(api.OpenAPI, "curl localhost:8080"); got < want ||
		want == 0 {
		t.Errorf("it shows %d of %d", got, want)
	}
	for _, section := range strings.Split(strings.Split(page, "<h2>Types")[0], "<section")[1:] {
		if !strings.Contains(section, "curl localhost:8080") {
			t.Errorf("there is no command in %.80s", section)
		}
	}
	for _, name := range []string{"near_cut", "llm_misquoted", "own_words"} {
		if !strings.Contains(page, "<code>"+name+"</code>") {
			t.Errorf("it lacks %s", name)
		}
	}
}
