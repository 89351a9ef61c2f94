// Package exercise has the one JSON form of what a teacher wrote, for requests and files alike.
package exercise

import (
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/paraphrased/paraphrased/internal/base/strict"
)

// Form is an exercise as it is written.
type Form struct {
	Question     string      `json:"question,omitempty"`
	References   []Reference `json:"references"`
	Require      int         `json:"require,omitempty"`
	Examples     []Example   `json:"examples,omitempty"`
	Equivalents  [][]string  `json:"equivalents,omitempty"`
	MarkingNotes string      `json:"marking_notes,omitempty"`
	Format       string      `json:"format,omitempty"`
}

// Fields are those of a request that belong to its exercise. A request's format is its own.
var Fields = []string{"question", "references", "require", "examples", "equivalents", "marking_notes"}

// Reference is an expectation or a misconception.
type Reference struct {
	ID        string   `json:"id"`
	Text      string   `json:"text"`
	Kind      string   `json:"kind,omitempty"`
	Wordings  []string `json:"wordings,omitempty"`
	Points    float64  `json:"points,omitempty"`
	ExactCase bool     `json:"exact_case,omitempty"`
	Match     string   `json:"match,omitempty"`
	Hint      string   `json:"hint,omitempty"`
}

// The kinds of reference.
const (
	Expectation   = "expectation"
	Misconception = "misconception"
)

// Example is an answer with a teacher's label.
type Example struct {
	Answer string `json:"answer"`
	Label  string `json:"label"`
}

// Limits of the form. A server's own are lower.
const (
	MaxExamples   = 200
	maxReferences = 10000
)

// Decode checks the shape of an exercise. Its errors are of the kinds in package strict.
func Decode(content []byte) (f Form, err error) {
	if content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content); err != nil ||
		!utf8.Valid(content) {
		return f, fmt.Errorf("the exercise is %w in UTF-8", strict.ErrSyntax)
	}
	o := strict.Parse(content, "the exercise")
	o.Optional("question", &f.Question, "a string")
	o.Need("references")
	o.Each(
		"references",
		maxReferences,
		func(r *strict.Object) { f.References = append(f.References, decodeReference(r)) },
	)
	if o.Optional("require", &f.Require, "a whole number") && f.Require < 1 {
		o.Invalid("require must be at least 1")
	}
	o.Each("examples", MaxExamples, func(e *strict.Object) {
		var example Example
		e.Required("answer", &example.Answer, "a string")
		e.Required("label", &example.Label, "a string")
		f.Examples = append(f.Examples, example)
	})
	o.Optional("equivalents", &f.Equivalents, "a list of lists of strings")
	o.Optional("marking_notes", &f.MarkingNotes, "a string")
	if o.Optional("format", &f.Format, "text or html") && f.Format != "text" && f.Format != "html" {
		o.Invalid("format must be text or html")
	}
	return f, o.Finish()
}

func decodeReference(o *strict.Object) (r Reference) {
	if o.Required("id", &r.ID, "a string"); r.ID == "" {
		o.Invalid("id is empty")
	}
	o.Required("text", &r.Text, "a string")
	if o.Optional("kind", &r.Kind, "a string") && r.Kind != Expectation && r.Kind != Misconception {
		o.Invalid("kind must be expectation or misconception")
	}
	r.Wordings = o.Strings("wordings", maxReferences)
	if o.Optional("points", &r.Points, "a number") && r.Points <= 0 {
		o.Invalid("points must be above 0")
	}
	o.Optional("exact_case", &r.ExactCase, "true or false")
	if o.Optional("match", &r.Match, "meaning, unit or exact") && r.Match == "" {
		o.Invalid("match must be meaning, unit or exact")
	}
	o.Optional("hint", &r.Hint, "a string")
	return r
}
