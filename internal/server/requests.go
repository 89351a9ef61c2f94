package server

import (
	"bytes"
	"context"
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

// options are the fields that every scoring route has.
type options struct {
	pipeline.Options
	phraseBytes int
}

func (s *Server) readOptions(ctx context.Context, body *object) (o options) {
	limits := s.config.Limits
	o.Profile = pipeline.DefaultProfile
	body.optional("profile", &o.Profile, "a string")
	body.optional("explain", &o.Explain, "true or false")
	body.optional("encoder", &o.Encoder, "true or false")
	if body.optional("format", &o.Format, "text or html") && o.Format == "" {
		body.fail(newProblem(invalidRequest, "format must be text or html"))
	}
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
	if !slices.ContainsFunc(stateOf(ctx).profiles, func(p pipeline.ProfileInfo) bool { return p.Name == o.Profile }) {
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
func readList(o *object, name string, limit int, required bool) (items []json.RawMessage) {
	var list json.RawMessage
	if required {
		o.required(name, &list, "a list")
	} else {
		o.optional(name, &list, "a list")
	}
	if o.err != nil || list == nil {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(list))
	if start, _ := decoder.Token(); start != json.Delim('[') {
		o.fail(newProblem(invalidRequest, "%s%s must be a list", o.path, name))
		return nil
	}
	for decoder.More() {
		var item json.RawMessage
		if len(items) == limit || decoder.Decode(&item) != nil {
			o.fail(newProblem(tooLarge, "%s%s has more items than the limit of %d", o.path, name, limit))
			return nil
		}
		items = append(items, item)
	}
	return items
}

// readTexts reads an optional list of strings.
func (s *Server) readTexts(o *object, name string, limit int) (texts []string) {
	for i, raw := range readList(o, name, limit, false) {
		field := fmt.Sprintf("%s[%d]", name, i)
		o.fields[field] = raw
		texts = append(texts, s.readText(o, field, true))
	}
	return texts
}

// attempt is a student's latest turn, and those before it.
type attempt struct {
	answer  string
	history []string
}

func (s *Server) readAttempt(o *object) attempt {
	return attempt{s.readText(o, "answer", true), s.readTexts(o, "history", pipeline.MaxHistory)}
}

// eachObject reads a list of objects. A fault in one is the body's.
func eachObject(body *object, name string, limit int, required bool, read func(*object)) {
	for i, raw := range readList(body, name, limit, required) {
		o := parseObject(raw, fmt.Sprintf("%s[%d]", name, i))
		read(o)
		if err := o.finish(); err != nil {
			body.fail(err)
		}
	}
}

func (s *Server) readExercise(body *object) pipeline.Exercise {
	exercise := pipeline.Exercise{Question: s.readText(body, "question", false), Wordings: map[string][]string{}}
	limit, texts := s.config.Limits.References, 0
	eachObject(body, "references", limit, true, func(o *object) {
		reference, wordings := s.readReference(o), s.readTexts(o, "wordings", limit)
		exercise.References, texts = append(exercise.References, reference), texts+1+len(wordings)
		if len(wordings) > 0 {
			exercise.Wordings[reference.ID] = wordings
		}
	})
	body.atMost(texts, limit, "references", "texts and wordings")
	if body.optional("require", &exercise.Require, "a whole number") && exercise.Require < 1 {
		body.fail(newProblem(invalidRequest, "require must be at least 1"))
	}
	eachObject(body, "examples", pipeline.MaxExamples, false, func(o *object) {
		example := pipeline.Example{Answer: s.readText(o, "answer", true)}
		o.required("label", &example.Label, "a string")
		exercise.Examples = append(exercise.Examples, example)
	})
	return exercise
}

func (s *Server) readReference(o *object) (r pipeline.Reference) {
	o.required("id", &r.ID, "a string")
	if r.ID == "" {
		o.fail(newProblem(invalidRequest, "%sid is empty", o.path))
	}
	r.Text = s.readText(o, "text", true)
	kind := "expectation"
	o.optional("kind", &kind, "a string")
	r.Misconception = kind == "misconception"
	if !r.Misconception && kind != "expectation" {
		o.fail(newProblem(invalidRequest, "%skind must be expectation or misconception", o.path))
	}
	if o.optional("points", &r.Points, "a number") && r.Points <= 0 {
		o.fail(newProblem(invalidRequest, "%spoints must be above 0", o.path))
	}
	o.optional("exact_case", &r.ExactCase, "true or false")
	return r
}
