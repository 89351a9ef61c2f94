package server

import (
	"context"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/paraphrased/paraphrased/internal/base/strict"
	"github.com/paraphrased/paraphrased/internal/server/desk"
	"github.com/paraphrased/paraphrased/pkg/exercise"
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
	// recordAs is the name of the exercise under which to record the answers, or "".
	recordAs string
}

func (s *Server) readOptions(ctx context.Context, body *strict.Object) (o options) {
	o.Profile = pipeline.DefaultProfile
	body.Optional("profile", &o.Profile, "a string")
	body.Optional("explain", &o.Explain, "true or false")
	body.Optional("encoder", &o.Encoder, "true or false")
	strict.NotZero(body, "llm", &o.LLM, "doubts, always or never")
	if !slices.ContainsFunc(stateOf(ctx).profiles, func(p pipeline.ProfileInfo) bool { return p.Name == o.Profile }) {
		body.Fail(newProblem(unknownProfile, "profile %.64q is not loaded; /v1/info lists those that are", o.Profile))
	}
	return o
}

func (s *Server) readPairOptions(ctx context.Context, body *strict.Object) options {
	o := s.readOptions(ctx, body)
	strict.NotZero(body, "format", &o.Format, "text or html")
	body.Optional("restatement", &o.Pair.Restatement, "true or false")
	var groups [][]string
	body.Optional("equivalents", &groups, "a list of lists of strings")
	if o.phraseBytes = s.checkPhrases(body, groups); body.Err() == nil {
		var err error
		o.Pair.Equivalents, err = pipeline.NewEquivalents(groups)
		body.Fail(err)
	}
	return o
}

// checkPhrases returns their size.
func (s *Server) checkPhrases(body *strict.Object, groups [][]string) (size int) {
	limits, phrases := s.config.Limits, 0
	for i, group := range groups {
		phrases += len(group)
		for j, phrase := range group {
			if size += len(phrase); len(phrase) > limits.PhraseLength {
				body.AtMost(utf8.RuneCountInString(phrase), limits.PhraseLength, fmt.Sprintf("equivalents[%d][%d]", i, j),
					"code points")
			}
		}
	}
	body.AtMost(phrases, limits.Phrases, "equivalents", "phrases")
	return size
}

// readText checks the length here, so that a text that is too long never queues.
func (s *Server) readText(o *strict.Object, name string) (text string) {
	o.Required(name, &text, "a string")
	o.AtMost(utf8.RuneCountInString(text), s.config.Limits.TextLength, name, "code points")
	return text
}

type pair struct{ a, b string }

func (s *Server) readPair(o *strict.Object) pair {
	return pair{s.readText(o, "text_a"), s.readText(o, "text_b")}
}

func (s *Server) readTurns(o *strict.Object, name string) []string {
	turns := o.Strings(name, pipeline.MaxHistory)
	for i, text := range turns {
		o.AtMost(utf8.RuneCountInString(text), s.config.Limits.TextLength, fmt.Sprintf("%s[%d]", name, i), "code points")
	}
	return turns
}

func (s *Server) readAttempt(o *strict.Object) desk.Turns {
	return desk.Turns{Answer: s.readText(o, "answer"), History: s.readTurns(o, "history"), Prompts: s.readTurns(o, "prompts")}
}

// readExercise takes a request's own, or the one that it names. The operator's are not held to a request's limits.
// The exercise is nil if the body has a fault.
func (s *Server) readExercise(ctx context.Context, body *strict.Object) (accepted *pipeline.Accepted, o options) {
	var name string
	var err error
	o = s.readOptions(ctx, body)
	if body.Optional("min_confidence", &o.MinConfidence, "a number from 0 to 1") && o.MinConfidence == 0 {
		o.MinConfidence = math.SmallestNonzeroFloat64 // In the library, zero stands for the default.
	}
	if body.Optional("exercise", &name, "a string") {
		if i := slices.IndexFunc(exercise.Fields(), body.Has); i >= 0 {
			body.Invalid("%s cannot stand beside exercise, whose file has it", exercise.Fields()[i])
		}
		strict.NotZero(body, "format", &o.Format, "text or html")
		accepted, err = s.named(ctx, name, &o)
		body.Fail(err)
		return accepted, o
	}
	e := exercise.Decode(body)
	o.Format = e.Format // One field is the format of all of a request's texts.
	texts, phrases := len(e.References), 0
	for _, r := range e.References {
		texts, phrases = texts+len(r.Wordings), phrases+len(r.Reject)+len(r.Ignore)+len(r.Hints)
	}
	body.AtMost(phrases, 4*s.config.Limits.References, "references", "phrases to reject or ignore, and hints")
	body.AtMost(texts, s.config.Limits.References, "references", "texts and wordings")
	o.phraseBytes = s.checkPhrases(body, e.Equivalents)
	if body.Err() == nil {
		accepted, err = stateOf(ctx).Accept(e)
		body.Fail(err)
	}
	return accepted, o
}

// named returns one of the server's own exercises with its stored marks, and sets the options that go with it.
func (s *Server) named(ctx context.Context, name string, o *options) (accepted *pipeline.Accepted, err error) {
	if s.config.Desk == nil {
		accepted, err = stateOf(ctx).Named(name)
	} else {
		accepted, err = s.config.Desk.Exercise(stateOf(ctx), name)
	}
	if err == nil {
		entryOf(ctx).exercise, o.recordAs = name, name
	}
	o.HideReferences, o.LearnInBackground = !s.config.ShowReferences && !isTeacher(ctx), true
	return accepted, err
}

// readAnswered is readExercise for a route that takes answers, which it may record.
func (s *Server) readAnswered(ctx context.Context, body *strict.Object) (*pipeline.Accepted, options) {
	accepted, o := s.readExercise(ctx, body)
	record := true
	if body.Optional("record", &record, "true or false"); !record {
		o.recordAs = ""
	}
	return accepted, o
}
