package pipeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
	"github.com/paraphrased/paraphrased/internal/exercise"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
)

// Limits of an exercise and a dialogue.
const (
	MaxExamples = exercise.MaxExamples
	MaxHistory  = 20

	maxPoints = 1e6
)

// Exercise is what a teacher wrote.
type Exercise struct {
	// Question may be empty. With it, an answer need not repeat what it says.
	Question   string
	References []Reference
	// Wordings has other accepted wordings of references, by their IDs.
	Wordings map[string][]string
	// Require is how many expectations a correct answer states. 0 stands for 1.
	Require int
	// Examples are answers to this question that a teacher has marked.
	Examples []Example

	// Equivalents are groups of phrases that mean the same in this exercise.
	Equivalents [][]string `json:",omitempty"`
	// MarkingNotes are the teacher's guidance. Only a language model reads them.
	MarkingNotes string `json:",omitempty"`
	// Format, if set, is that of these texts. Options.Format is then only that of the dialogue.
	Format string `json:",omitempty"`

	digest string // of its file, if it has one
}

// Reference is something that an answer may state.
type Reference struct {
	// ID names the reference in the result. If it is empty, the reference's place
	// in the list is used, from "1".
	ID   string
	Text string
	// Misconception marks a wrong idea. Otherwise the reference is an expectation.
	Misconception bool
	// Points is what it is worth, or what a misconception costs. 0 stands for 1.
	Points float64
	// ExactCase makes letter case carry meaning: Tt is not tt.
	ExactCase bool
	// Match is "meaning", which is the default; "unit", to require the unit too; or "exact".
	Match string `json:",omitempty"`
	// Hint is for a student who has not stated an expectation, or has stated a misconception.
	Hint string `json:",omitempty"`
}

// Example is an answer with a teacher's mark, which is a verdict or Incorrect.
type Example struct {
	Answer string  `json:"answer"`
	Label  Verdict `json:"label"`
}

// Incorrect is the label of an example that has any verdict but Correct. It is never a verdict.
const Incorrect Verdict = "incorrect"

// references checks an exercise, and gives each reference its ID and wordings.
func (p *Pipeline) references(exercise Exercise) (references []evidence.Reference, err error) {
	if len(exercise.References) == 0 {
		return nil, invalid("references needs at least one reference")
	}
	unused, expectations := maps.Clone(exercise.Wordings), 0
	for i, given := range exercise.References {
		id := cmp.Or(given.ID, strconv.Itoa(i+1))
		if slices.ContainsFunc(references, func(r evidence.Reference) bool { return r.ID == id }) {
			return nil, invalid("references[%d].id is %.64q, as an earlier one is", i, id)
		}
		r := evidence.Reference{
			ID: id, Text: given.Text, Wordings: exercise.Wordings[id],
			Misconception: given.Misconception, ExactCase: given.ExactCase, Points: given.Points,
			Match: exact.Match(given.Match), Hint: given.Hint,
		}
		if err := p.checkReference(fmt.Sprintf("references[%d]", i), r); err != nil {
			return nil, err
		}
		if !r.Misconception {
			expectations++
		}
		delete(unused, id)
		references = append(references, r)
	}
	switch {
	case len(unused) > 0:
		return nil, invalid(
			"there are wordings for %.64q, which is no reference's id",
			slices.Min(slices.Collect(maps.Keys(unused))),
		)
	case exercise.Require < 0 || exercise.Require > expectations:
		return nil, invalid(
			"require is %d, and must be from 1 to the number of expectations, which is %d",
			exercise.Require,
			expectations,
		)
	}
	return references, cmp.Or(
		p.checkLength(
			"question",
			exercise.Question,
		),
		p.checkLength("marking_notes", exercise.MarkingNotes),
		p.checkExamples(exercise.Examples),
	)
}

// modeFor checks an exercise and a request's options, and returns how to judge by both.
func (p *Pipeline) modeFor(exercise Exercise, options Options) (mode, []evidence.Reference, error) {
	m, errOptions := p.mode(options)
	references, errReferences := p.references(exercise)
	phrases, err := NewEquivalents(exercise.Equivalents)
	if err := cmp.Or(errOptions, errReferences, err); err != nil {
		return m, nil, err
	}
	switch exercise.Format {
	case "":
	case "text", "html":
		m.settings.ExerciseHTML = exercise.Format == "html"
	default:
		return m, nil, invalid("format must be text or html")
	}
	m.settings.Phrases, m.model.Exercise = append(
		[]equivalents.Table{phrases.table},
		m.settings.Phrases...), exercise.digest
	return m, references, nil
}

func (p *Pipeline) checkReference(field string, r evidence.Reference) error {
	if !(r.Points >= 0 && r.Points <= maxPoints) {
		return invalid("%s.points must be above 0, and at most %.0f", field, maxPoints)
	}
	if !r.Match.Valid() {
		return invalid("%s.match must be meaning, unit or exact", field)
	} else if err := p.checkLength(field+".hint", r.Hint); err != nil {
		return err
	}
	for i, text := range append([]string{r.Text}, r.Wordings...) {
		name := field + ".text"
		if i > 0 {
			name = fmt.Sprintf("%s.wordings[%d]", field, i-1)
		}
		if strings.TrimSpace(text) == "" {
			return invalid("%s is blank", name)
		}
		if err := p.checkLength(name, text); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pipeline) checkExamples(examples []Example) error {
	if len(examples) > MaxExamples {
		return requestError{
			ErrTooLong,
			fmt.Sprintf("examples has %d items, and the limit is %d", len(examples), MaxExamples),
		}
	}
	for i, e := range examples {
		if e.Label != Incorrect && !slices.Contains(judge.Verdicts, judge.Verdict(e.Label)) {
			return invalid("examples[%d].label must be incorrect or one of %v", i, judge.Verdicts)
		}
		if err := p.checkLength(fmt.Sprintf("examples[%d].answer", i), e.Answer); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pipeline) checkTurns(d evidence.Dialogue) error {
	if len(d.History) > MaxHistory {
		return requestError{
			ErrTooLong,
			fmt.Sprintf("history has %d turns, and the limit is %d", len(d.History), MaxHistory),
		}
	} else if len(d.Prompts) > 0 && len(d.Prompts) != len(d.History) {
		return invalid("prompts has %d turns and history has %d: give one prompt after each turn of history",
			len(d.Prompts), len(d.History))
	}
	for i, turn := range d.History {
		err := p.checkLength(fmt.Sprintf("history[%d]", i), turn)
		if err == nil && len(d.Prompts) > 0 {
			err = p.checkLength(fmt.Sprintf("prompts[%d]", i), d.Prompts[i])
		}
		if err != nil {
			return err
		}
	}
	return p.checkLength("answer", d.Answer)
}
