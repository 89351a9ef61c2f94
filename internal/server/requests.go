package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// Limits are the sizes past which a request is refused.
type Limits struct {
	BodyBytes    int `json:"body_bytes"`
	TextLength   int `json:"text_length"`
	BatchPairs   int `json:"batch_pairs"`
	ExplainPairs int `json:"explain_pairs"`
	References   int `json:"references"`
	Phrases      int `json:"equivalent_phrases"`
	PhraseLength int `json:"phrase_length"`
}

// The queue counts text in bytes. Any piece of work costs a little, however short
// its text, and an explanation costs its weight in memory.
const (
	workOverhead  = 32
	explainFactor = 4
)

// options are the fields that every scoring route has.
type options struct {
	pipeline.Options
	phraseBytes int
}

func (o options) cost(textBytes int) int {
	if o.Explain {
		textBytes *= explainFactor
	}
	return workOverhead + textBytes
}

func (s *Server) readOptions(body *object) (o options) {
	limits := s.config.Limits
	o.Profile = pipeline.DefaultProfile
	body.optional("profile", &o.Profile, "a string")
	body.optional("explain", &o.Explain, "true or false")
	var groups [][]string
	body.optional("equivalents", &groups, "a list of lists of strings")
	phrases := 0
	for i, group := range groups {
		phrases += len(group)
		for j, phrase := range group {
			if o.phraseBytes += len(phrase); len(phrase) > limits.PhraseLength {
				body.atMost(utf8.RuneCountInString(phrase), limits.PhraseLength, fmt.Sprintf("equivalents[%d][%d]", i, j), "code points")
			}
		}
	}
	if body.atMost(phrases, limits.Phrases, "equivalents", "phrases"); body.err != nil {
		return o
	}
	var err error
	if o.Equivalents, err = pipeline.NewEquivalents(groups); err != nil {
		body.fail(err)
	}
	if !slices.ContainsFunc(s.profiles, func(p pipeline.ProfileInfo) bool { return p.Name == o.Profile }) {
		body.fail(newProblem(unknownProfile, "profile %.64q is not loaded; /v1/info lists those that are", o.Profile))
	}
	return o
}

// readText checks the length here, so that a text that is too long never queues.
func (s *Server) readText(o *object, name string, required bool) (text string) {
	if required {
		o.required(name, &text, "a string")
	} else {
		o.optional(name, &text, "a string")
	}
	o.atMost(utf8.RuneCountInString(text), s.config.Limits.TextLength, name, "code points")
	return text
}

type pair struct{ a, b string }

func (s *Server) readPair(o *object) pair {
	return pair{s.readText(o, "text_a", true), s.readText(o, "text_b", true)}
}

// readList stops at the limit, since a body can hold half a million tiny items.
func readList(o *object, name string, limit int) (items []json.RawMessage) {
	var list json.RawMessage
	if o.required(name, &list, "a list"); o.err != nil {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(list))
	if start, _ := decoder.Token(); start != json.Delim('[') {
		o.fail(newProblem(invalidRequest, "%s must be a list", name))
		return nil
	}
	for decoder.More() {
		var item json.RawMessage
		if len(items) == limit || decoder.Decode(&item) != nil {
			o.fail(newProblem(tooLarge, "%s has more items than the limit of %d", name, limit))
			return nil
		}
		items = append(items, item)
	}
	return items
}

func (s *Server) readExercise(body *object) (exercise pipeline.Exercise) {
	exercise.Question = s.readText(body, "question", false)
	for i, item := range readList(body, "references", s.config.Limits.References) {
		o, kind := parseObject(item, fmt.Sprintf("references[%d]", i)), "expectation"
		var reference pipeline.Reference
		if o.required("id", &reference.ID, "a string"); reference.ID == "" {
			o.fail(newProblem(invalidRequest, "%sid is empty", o.path))
		}
		reference.Text = s.readText(o, "text", true)
		o.optional("kind", &kind, "a string")
		if reference.Misconception = kind == "misconception"; !reference.Misconception && kind != "expectation" {
			o.fail(newProblem(invalidRequest, "%skind must be expectation or misconception", o.path))
		}
		if err := o.finish(); err != nil {
			body.fail(err)
		}
		exercise.References = append(exercise.References, reference)
	}
	return exercise
}
