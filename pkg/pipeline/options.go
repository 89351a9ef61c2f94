package pipeline

import (
	"cmp"
	"fmt"

	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// Options say how to judge one request. The zero value is ready to use.
type Options struct {
	// Profile names a loaded profile.
	Profile string
	// Explain adds the details to the result.
	Explain bool
	// Encoder is nil to use the encoder if the pipeline and the profile have one. False goes by words alone, and true
	// is ErrNoEncoder where there is none.
	Encoder *bool
	// Format is that of the texts to be judged: a pair, or a student's turns. An exercise has its own.
	Format exercise.Format
	// LLM says when the language model is asked. The default is LLMDoubts, or LLMAlways for an exercise with marking
	// notes. Asking for LLMAlways is ErrNoLLM where there is no model.
	LLM LLMUse
	// HideReferences keeps every word of the references out of an assessment, and makes its scores coarse, so that
	// a student cannot test guesses at the key against them. Check refuses it.
	HideReferences bool
	// MinConfidence is the confidence below which an assessment has the doubt near_cut. Zero stands for 0.8.
	MinConfidence float64
	// LearnInBackground lets Prepare return after half a second, while the examples are still being read. That Grader
	// gives the teacher's marks to the very answers that she marked. It marks the others by what was learned from a
	// named exercise's earlier marks, or else doubts them with examples_unread. A later Prepare has what was learned.
	// It suits a server's own exercises, and not those that its callers send.
	LearnInBackground bool
	// Reviewing keeps the readings in a cache of their own, of 128 MiB. It is for regrading thousands of old answers
	// after each mark, which would otherwise push the readings of new ones out of the usual cache.
	Reviewing bool
	// Pair has the options that only Score takes.
	Pair PairOptions
}

// PairOptions say how to compare two texts.
type PairOptions struct {
	// Equivalents are phrases that mean the same in these texts.
	Equivalents Equivalents
	// Restatement takes the first text for a passage, and the second for a student's attempt to say that in their own
	// words. It needs the encoder.
	Restatement bool
}

// Equivalents is a table of phrases. It takes some work to make, and many requests may share one.
type Equivalents struct{ table *equivalents.Table }

// NewEquivalents makes a table from groups of phrases that mean the same.
func NewEquivalents(groups [][]string) (Equivalents, error) {
	if err := equivalents.Validate(groups); err != nil {
		return Equivalents{}, invalid("%v", err)
	}
	if len(groups) == 0 {
		return Equivalents{}, nil
	}
	return Equivalents{new(equivalents.NewTable(groups))}, nil
}

// mode returns the way of judging that some options ask for, or the reason why they cannot be met.
func (p *Pipeline) mode(o Options) (mode, error) {
	loaded, ok := p.profiles[cmp.Or(o.Profile, DefaultProfile)]
	insisted := o.Encoder != nil && *o.Encoder || o.Pair.Restatement
	switch {
	case !ok:
		return mode{}, requestError{ErrUnknownProfile, fmt.Sprintf("there is no profile %.64q", o.Profile)}
	case o.Format.Validate() != nil:
		return mode{}, invalid("%v", o.Format.Validate())
	case o.LLM != "" && o.LLM != LLMDoubts && o.LLM != LLMAlways && o.LLM != LLMNever:
		return mode{}, invalid("llm must be doubts, always or never")
	case !(o.MinConfidence >= 0 && o.MinConfidence <= 1):
		return mode{}, invalid("min_confidence must be from 0 to 1")
	case o.HideReferences && (o.Explain || o.LLM == LLMAlways):
		return mode{}, invalid("this exercise's references are hidden, so explain and llm: always are refused")
	case o.LLM == LLMAlways && p.llm == nil:
		return mode{}, requestError{ErrNoLLM, "no language model is set up; start with --llm URL --llm-model NAME"}
	case o.Pair.Restatement && o.Encoder != nil && !*o.Encoder:
		return mode{}, requestError{ErrNoEncoder, "a restatement needs the encoder, which this request turns off"}
	case insisted && p.encoders.Small == nil:
		return mode{}, requestError{ErrNoEncoder, "no encoder is loaded; start with --encoder hub"}
	case insisted && loaded.byEncoder == nil:
		return mode{}, requestError{
			ErrNoEncoder,
			"this profile has no judges for the encoder; refit it with calibrate --encoder",
		}
	}
	m := *loaded.byWords
	if loaded.byEncoder != nil && (insisted || o.Encoder == nil) {
		m = *loaded.byEncoder
	}
	if m.answers.MinConfidence = o.MinConfidence; o.HideReferences {
		m.answers.MinConfidence = coarseMinConfidence(o.MinConfidence)
	}
	m.settings.HTML, m.settings.Explain, m.settings.Restatement = o.Format == exercise.HTML, o.Explain, o.Pair.Restatement
	if own := o.Pair.Equivalents.table; own != nil {
		m.settings.Phrases = append([]equivalents.Table{*own}, m.settings.Phrases...)
	}
	return m, nil
}
