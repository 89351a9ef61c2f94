package exercise

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/paraphrased/paraphrased/internal/base/strict"
)

// Parse reads an exercise's file and the scheme in it, and validates it. References without an ID are numbered from 1.
func Parse(content []byte) (Exercise, error) {
	content, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil || !utf8.Valid(content) {
		return Exercise{}, fmt.Errorf("the exercise is %w in UTF-8", strict.ErrSyntax)
	}
	o := strict.Parse(content, "the exercise")
	e := Decode(o)
	return e, o.Finish()
}

// Fields returns the names of an exercise's fields in JSON, but for format, which a request has for its answer too.
func Fields() []string {
	return []string{"question", "references", "require", "max_points", "step", "examples", "equivalents", "marking_notes"}
}

// Decode takes an exercise's fields out of a JSON object that may have others, as a request or a row does. It records
// any fault in the object. Programs outside this module use Parse.
func Decode(o *strict.Object) (e Exercise) {
	o.Optional("question", &e.Question, "a string")
	if !o.Has("max_points") {
		o.Need("references")
	}
	o.Each("references", maxReferences, func(r *strict.Object) { e.References = append(e.References, decodeReference(r)) })
	strict.NotZero(o, "require", &e.Require, "a whole number from 1")
	strict.NotZero(o, "max_points", &e.MaxPoints, "a number above 0")
	strict.NotZero(o, "step", &e.Step, "a number above 0")
	o.Each("examples", MaxExamples, func(item *strict.Object) {
		example := DecodeMark(item)
		item.Required("answer", &example.Answer, "a string")
		e.Examples = append(e.Examples, example)
	})
	o.Optional("equivalents", &e.Equivalents, "a list of lists of strings")
	o.Optional("marking_notes", &e.MarkingNotes, "a string")
	strict.NotZero(o, "format", &e.Format, "text or html")
	e = e.ReadScheme()
	if err := e.Validate(); err != nil {
		o.Invalid("%v", err)
	}
	return e
}

// DecodeMark is Decode for the fields of an example other than its answer.
func DecodeMark(o *strict.Object) (mark Example) {
	strict.NotZero(o, "label", &mark.Label, "a verdict, or incorrect")
	o.Optional("points", &mark.Points, "a number")
	if o.Has("stated") {
		mark.Stated = append([]string{}, o.Strings("stated", maxReferences)...)
	}
	return mark
}

// The values of a reference's kind.
const (
	expectationKind   = "expectation"
	misconceptionKind = "misconception"
)

func decodeReference(o *strict.Object) (r Reference) {
	var kind string
	strict.NotZero(o, "id", &r.ID, "a string that is not empty")
	o.Required("text", &r.Text, "a string")
	if o.Optional("kind", &kind, "a string") && kind != expectationKind && kind != misconceptionKind {
		o.Invalid("kind must be expectation or misconception")
	}
	r.Misconception = kind == misconceptionKind
	for n, list := range r.lists() {
		*list = o.Strings(listNames[n], maxReferences)
	}
	strict.NotZero(o, "points", &r.Points, "a number above 0")
	o.Optional("exact_case", &r.ExactCase, "true or false")
	strict.NotZero(o, "match", &r.Match, "meaning, unit or exact")
	o.Optional("hint", &r.Hint, "a string")
	return r
}

// Kind returns "expectation" or "misconception".
func (r Reference) Kind() string {
	if r.Misconception {
		return misconceptionKind
	}
	return expectationKind
}

// MarshalJSON writes a reference as Parse reads it.
func (r Reference) MarshalJSON() ([]byte, error) {
	type fields Reference // This type has no methods, so marshalling it does not come back here.
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(struct {
		fields
		Kind string `json:"kind"`
	}{fields(r), r.Kind()})
	return content.Bytes(), err
}

// UnmarshalJSON reads a reference as Parse does.
func (r *Reference) UnmarshalJSON(content []byte) error {
	o := strict.Parse(content, "the reference")
	*r = decodeReference(o)
	return o.Finish()
}
