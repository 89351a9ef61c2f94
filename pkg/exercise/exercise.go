// Package exercise defines what a teacher writes: a question, the ideas to look for, and her marks on some answers.
// Requests, files, keys and rows of a table all become an Exercise, and all are checked by its Validate.
package exercise

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
)

// Limits of an exercise. A server may set lower ones for its requests.
const (
	MaxExamples   = 2000
	maxReferences = 10000
	// Points are rounded to a millionth, so much smaller ones would be none.
	minPoints, maxPoints = 1e-4, 1e6
)

// Exercise is one question, with all that a teacher has said about how to mark it.
type Exercise struct {
	// Question may be empty. An answer need not repeat what it says.
	Question string `json:"question,omitempty"`
	// References may be empty if MaxPoints is not. The examples alone then say what is wanted.
	References []Reference `json:"references,omitempty"`
	// Require is how many expectations a correct answer states. Zero stands for one.
	Require int `json:"require,omitempty"`
	// MaxPoints is what a full answer earns, and the references' points are scaled to it. If it is zero, they count
	// as they stand. Worth returns the result in either case.
	MaxPoints float64 `json:"max_points,omitempty"`
	// Step, unless it is zero, rounds the points that the service gives. Those that the teacher gives stand.
	Step float64 `json:"step,omitempty"`
	// Examples are answers to this question that the teacher has marked.
	Examples []Example `json:"examples,omitempty"`
	// Equivalents are groups of phrases that mean the same in this exercise.
	Equivalents [][]string `json:"equivalents,omitempty"`
	// MarkingNotes are the teacher's guidance. Only a language model reads what ReadScheme leaves of them.
	MarkingNotes string `json:"marking_notes,omitempty"`
	// Format is the format of all these texts. A student's answer has its own.
	Format Format `json:"format,omitempty"`
	// Digest identifies the file that the exercise was read from, if there is one. Results repeat it.
	Digest string `json:"-"`
}

// Reference is something that an answer may state.
type Reference struct {
	// ID names the reference in results. If it is empty, Numbered gives the reference its place in the list.
	ID   string `json:"id"`
	Text string `json:"text"`
	// Misconception marks a wrong idea. Any other reference is an expectation. In JSON this is the field kind.
	Misconception bool `json:"-"`
	// Wordings are other accepted ways to say the same.
	Wordings []string `json:"wordings,omitempty"`
	// Reject has phrases that keep an answer from earning this idea, even beside the right words. Those in Ignore neither
	// earn it nor spoil it.
	Reject []string `json:"reject,omitempty"`
	Ignore []string `json:"ignore,omitempty"`
	// Points is what an expectation earns, or what a misconception costs. Zero stands for one.
	Points float64 `json:"points,omitempty"`
	// ExactCase makes letter case carry meaning, so that Tt is not tt.
	ExactCase bool  `json:"exact_case,omitempty"`
	Match     Match `json:"match,omitempty"`
	// Hint is for a student who has not stated an expectation, or who has stated a misconception.
	Hint string `json:"hint,omitempty"`
	// Hints follow Hint, each in its turn over a dialogue.
	Hints []string `json:"hints,omitempty"`
}

// listNames are the names in JSON of a reference's lists of texts, in the order of lists.
var listNames = [...]string{"wordings", "reject", "ignore", "hints"}

func (r *Reference) lists() [len(listNames)]*[]string {
	return [...]*[]string{&r.Wordings, &r.Reject, &r.Ignore, &r.Hints}
}

// Match says how strictly a reference must be met. The empty Match is MatchMeaning.
type Match string

// The kinds of match.
const (
	MatchMeaning Match = "meaning"
	MatchUnit    Match = "unit"  // The answer must have the unit too.
	MatchExact   Match = "exact" // The answer must be the very text.
)

// Format says how a text is written. The empty Format is Text.
type Format string

// The formats.
const (
	Text Format = "text"
	HTML Format = "html" // A fragment from a rich-text editor.
)

// Validate returns an error unless f is one of the formats, or empty.
func (f Format) Validate() error {
	if f != "" && f != Text && f != HTML {
		return fmt.Errorf("format must be %s or %s", Text, HTML)
	}
	return nil
}

// Numbered returns a copy of e in which each reference without an ID has its place in the list, counted from "1".
func (e Exercise) Numbered() Exercise {
	e.References = slices.Clone(e.References)
	for i := range e.References {
		e.References[i].ID = cmp.Or(e.References[i].ID, strconv.Itoa(i+1))
	}
	return e
}

// Plain returns a copy of e whose question and references are in plain text, as a page shows them.
func (e Exercise) Plain() Exercise {
	if e.Format != HTML {
		return e
	}
	plain := func(text string) string { return markup.Plain(text, true) }
	e.Question, e.MarkingNotes, e.References = plain(e.Question), plain(e.MarkingNotes), slices.Clone(e.References)
	for i, r := range e.References {
		e.References[i].Text, e.References[i].Hint = plain(r.Text), plain(r.Hint)
		for _, list := range e.References[i].lists() {
			*list = slices.Clone(*list)
			for j, text := range *list {
				(*list)[j] = plain(text)
			}
		}
	}
	return e
}

// Required returns how many expectations a correct answer states.
func (e Exercise) Required() int { return max(e.Require, 1) }

// Expectations returns the references that are not misconceptions.
func (e Exercise) Expectations() []Reference {
	return slices.DeleteFunc(slices.Clone(e.References), func(r Reference) bool { return r.Misconception })
}

// Texts yields each text of the exercise, after the name of its field, such as "references[0].hint".
func (e Exercise) Texts() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		more := yield("question", e.Question) && yield("marking_notes", e.MarkingNotes)
		for i, r := range e.References {
			field := "references[" + strconv.Itoa(i) + "]"
			more = more && yield(field+".text", r.Text) && yield(field+".hint", r.Hint)
			for n, list := range r.lists() {
				for j, text := range *list {
					more = more && yield(field+"."+listNames[n]+"["+strconv.Itoa(j)+"]", text)
				}
			}
		}
		for i, example := range e.Examples {
			more = more && yield("examples["+strconv.Itoa(i)+"].answer", example.Answer)
		}
	}
}

// Validate returns an error that names the first field that cannot be used. It leaves the sizes of texts and lists
// to the caller, whose limits they are.
func (e Exercise) Validate() error {
	e = e.Numbered()
	switch expectations := len(e.Expectations()); {
	case len(e.References) == 0 && e.MaxPoints == 0:
		return errors.New("references needs at least one reference; to learn from marks alone, give max_points")
	case e.Require < 0 || e.Require > expectations:
		return fmt.Errorf("require is %d, and must be from 1 to the number of expectations, which is %d",
			e.Require, expectations)
	case !isPoints(e.MaxPoints):
		return fmt.Errorf("max_points must be from %.4f to %.0f", minPoints, maxPoints)
	case !isPoints(e.Step):
		return fmt.Errorf("step must be from %.4f to %.0f", minPoints, maxPoints)
	}
	taken := map[string]bool{}
	for i, r := range e.References {
		if taken[r.ID] {
			return fmt.Errorf("references[%d].id is %.64q, as an earlier one is", i, r.ID)
		}
		taken[r.ID] = true
		if err := r.validate(); err != nil {
			return fmt.Errorf("references[%d].%w", i, err)
		}
	}
	for i, example := range e.Examples {
		if _, err := e.Resolve(example); err != nil {
			return fmt.Errorf("examples[%d].%w", i, err)
		}
	}
	return cmp.Or(e.Format.Validate(), equivalents.Validate(e.Equivalents))
}

// isPoints passes zero, which stands for the default.
func isPoints(points float64) bool { return points == 0 || points >= minPoints && points <= maxPoints }

func (r Reference) validate() error {
	isBlank := func(text string) bool { return strings.TrimSpace(text) == "" }
	for n, list := range r.lists() {
		if blank := slices.IndexFunc(*list, isBlank); blank >= 0 {
			return fmt.Errorf("%s[%d] is blank", listNames[n], blank)
		}
	}
	switch {
	case isBlank(r.Text):
		return errors.New("text is blank")
	case !isPoints(r.Points):
		return fmt.Errorf("points must be from %.4f to %.0f", minPoints, maxPoints)
	case !slices.Contains([]Match{"", MatchMeaning, MatchUnit, MatchExact}, r.Match):
		return fmt.Errorf("match must be meaning, unit or exact, and not %.64q", r.Match)
	}
	return nil
}
