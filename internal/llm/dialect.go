package llm

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// dialect is what a server has refused of a request. The zero value asks for all that we would like.
type dialect struct {
	noTemperature, noItemCount, noSchema bool
	// effort is a place in efforts.
	effort int
}

// efforts are the values of reasoning_effort, the least first. The last leaves it out.
var efforts = []string{"none", "low", ""}

var itemCount = regexp.MustCompile(`"m(in|ax)Items":\d+,`)

func (d dialect) body(model string, question call) string {
	type message struct {
		Role    string `json:"role"`
		Content string `json:"content"`
	}
	body := map[string]any{"model": model, "messages": []message{{"system", question.instructions}, {"user", question.message}}}
	if !d.noTemperature {
		body["temperature"] = 0
	}
	if efforts[d.effort] != "" {
		body["reasoning_effort"] = efforts[d.effort]
	}
	if d.noItemCount {
		question.schema = itemCount.ReplaceAllString(question.schema, "")
	}
	if !d.noSchema {
		schema := map[string]any{"name": "judgement", "strict": true, "schema": json.RawMessage(question.schema)}
		body["response_format"] = map[string]any{"type": "json_schema", "json_schema": schema}
	}
	return marshal(body)
}

// refusal is a reply whose status is not 200.
type refusal struct {
	status int
	// message may quote a student, and so is never shown.
	code, param, message string
}

func readRefusal(status int, content []byte) refusal {
	var body struct {
		Error struct{ Code, Param string }
	}
	_ = json.Unmarshal(content, &body) // What is missing, or of another type, stays empty.
	return refusal{status, plainName.FindString(body.Error.Code), plainName.FindString(body.Error.Param), strings.ToLower(string(content))}
}

var plainName = regexp.MustCompile(`^[\w.\[\]-]{1,64}$`)

func (r refusal) Error() string {
	text := fmt.Sprintf("it answered with status %d", r.status)
	if r.code != "" {
		text += ", code " + r.code
	}
	if r.param != "" {
		text += ", param " + r.param
	}
	return text
}

func (r refusal) isPassing() bool {
	return r.status == http.StatusTooManyRequests || r.status >= http.StatusInternalServerError
}

func (r refusal) isOfTheQuestion() bool {
	return r.status == http.StatusBadRequest || r.status == http.StatusRequestEntityTooLarge || r.status == http.StatusUnprocessableEntity
}

// without returns a dialect that leaves out what a refusal names. It is the same one if that names nothing.
func (d dialect) without(r refusal) dialect {
	names := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(cmp.Or(r.param, r.message), word) })
	}
	switch {
	case !r.isOfTheQuestion():
	case !d.noItemCount && (strings.Contains(r.message, "minitems") || strings.Contains(r.message, "maxitems")):
		d.noItemCount = true
	case efforts[d.effort] != "" && names("reasoning", "thinking", "think value"):
		d.effort++
	case !d.noTemperature && names("temperature"):
		d.noTemperature = true
	case names("response_format", "json_schema"):
		d.noSchema = true
	}
	return d
}
