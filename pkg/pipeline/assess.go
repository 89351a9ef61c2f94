package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/internal/judge"
)

// Exercise is what a teacher wrote.
type Exercise struct {
	// Question may be empty. With it, an answer need not repeat what it says.
	Question   string
	References []Reference
}

// Reference is something that an answer may state.
type Reference struct {
	// ID names the reference in the result. If it is empty, the reference's place
	// in the list is used, from "1".
	ID   string
	Text string
	// Misconception marks a wrong idea. Otherwise the reference is an expectation.
	Misconception bool
}

// Verdict is the judgement of an answer.
type Verdict string

// The verdicts. An answer gets the first that applies; the set will not grow.
const (
	NoAnswer      Verdict = "no_answer"     // blank, gibberish, "I don't know", or the question again
	Misconception Verdict = "misconception" // it states a misconception
	Correct       Verdict = "correct"       // it states an expectation
	Contradictory Verdict = "contradictory" // it contradicts an expectation
	Partial       Verdict = "partial"       // it states part of an expectation
	Irrelevant    Verdict = "irrelevant"
)

// Status is what an answer does with one reference.
type Status string

// The statuses. The set will not grow.
const (
	Stated       Status = "stated"
	PartlyStated Status = "partial"
	Contradicted Status = "contradicted"
	Absent       Status = "absent"
)

// Assessment is the result for one answer.
type Assessment struct {
	Verdict Verdict `json:"verdict"`
	// Score is the probability that the answer is correct.
	Score     float64 `json:"score"`
	Uncertain bool    `json:"uncertain"`
	// BestReference is the ID of the reference behind the verdict, or nil.
	BestReference *string           `json:"best_reference"`
	References    []ReferenceResult `json:"references"`
	Notices       []Notice          `json:"notices"`
	Model         Model             `json:"model"`
}

// ReferenceResult is the result for one reference.
type ReferenceResult struct {
	ID     string `json:"id"`
	Status Status `json:"status"`
	// Score is the probability that the answer states the reference.
	Score     float64 `json:"score"`
	Uncertain bool    `json:"uncertain"`
	// In a conflict, A is in the reference and B in the answer.
	Conflicts []Conflict `json:"conflicts"`
	// Missing lists the parts of the reference that the answer lacks.
	Missing []Span `json:"missing"`

	// These are nil unless an explanation was asked for.
	Dependency *DependencyResult `json:"dependency,omitempty"`
	PAS        *PASResult        `json:"pas,omitempty"`
}

// Assess judges a student's answer. It asks whether the answer states a reference,
// so one that says more can still be correct. The expectations are alternatives.
func (p *Pipeline) Assess(ctx context.Context, exercise Exercise, answer string, options Options) (*Assessment, error) {
	profile, err := p.profile(options.Profile)
	ids, invalid := p.checkExercise(exercise)
	if err := cmp.Or(err, invalid, p.checkLength("answer", answer)); err != nil {
		return nil, err
	}
	lap := p.stopwatch()
	question, errQuestion := p.analyseOnce(ctx, exercise.Question)
	text, err := p.analyse(ctx, answer)
	references := make([]judge.Reference, len(ids))
	for i := 0; i < len(ids) && err == nil; i++ {
		references[i].Misconception = exercise.References[i].Misconception
		references[i].Text, err = p.analyseOnce(ctx, exercise.References[i].Text)
	}
	if err := cmp.Or(errQuestion, err); err != nil {
		return nil, err
	}
	lap("analysis")

	read, err := judge.ReadAnswer(ctx, question, text, references, options.Equivalents.table, profile.phrases)
	if err != nil {
		return nil, err
	}
	judged := profile.Assess.Assess(read)
	result := &Assessment{
		Verdict: Verdict(judged.Verdict), Score: tidy(judged.Score), Uncertain: judged.Uncertain,
		References: make([]ReferenceResult, len(ids)), Notices: notices("answer", read.Notices), Model: profile.model,
	}
	if judged.Best >= 0 {
		result.BestReference = &ids[judged.Best]
	}
	for i, finding := range judged.Findings {
		reading := &read.Readings[i]
		r := ReferenceResult{ID: ids[i], Status: Status(finding.Status), Score: tidy(finding.Score), Uncertain: finding.Uncertain}
		r.Conflicts, r.Missing = conflicts(reading.Alignment, finding.Conflicts, false), spans(reading.Text, reading.Missing())
		if options.Explain && ctx.Err() == nil {
			c := judge.NewComparison(ctx, reading.Text, text, options.Equivalents.table, profile.phrases)
			pas, _ := profile.matchTuples(c)
			r.Dependency, r.PAS = new(profile.weighDependencies(c)), &pas
		}
		result.References[i] = r
	}
	lap("assess")
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return result, nil
}

// checkExercise returns the references' IDs.
func (p *Pipeline) checkExercise(exercise Exercise) (ids []string, err error) {
	if len(exercise.References) == 0 {
		return nil, requestError{ErrInvalid, "references needs at least one reference"}
	}
	for i, reference := range exercise.References {
		id, field := cmp.Or(reference.ID, strconv.Itoa(i+1)), fmt.Sprintf("references[%d]", i)
		switch {
		case strings.TrimSpace(reference.Text) == "":
			return nil, requestError{ErrInvalid, field + ".text is blank"}
		case slices.Contains(ids, id):
			return nil, requestError{ErrInvalid, fmt.Sprintf("%s.id is %.64q, as an earlier one is", field, id)}
		}
		if err := p.checkLength(field+".text", reference.Text); err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, p.checkLength("question", exercise.Question)
}
