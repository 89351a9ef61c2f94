package server_test

import (
	"encoding/json"
	"net/http"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/paraphrased/paraphrased/api"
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
	s, curl := newServer(t, nil), regexp.MustCompile(`^curl localhost:8080(\S+) -d '([^']*)'$`)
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
				!reflect.DeepEqual(answers[name].Value.Value, r.fields) {
				t.Errorf("%s: the answer of %s should be\n%s", path, name, r.Body)
			}
		}
	}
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
}
