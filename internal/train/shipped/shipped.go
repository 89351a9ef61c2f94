// Package shipped holds the recipes of the two profiles that come with the
// project, and measures them.
package shipped

import (
	"context"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/depweight"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/evidence/pas"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/train/fit"
)

// Builder fits the profiles.
type Builder struct {
	fit.Reader
	Data, Repo string
	// Progress is told of each step as it starts.
	Progress func(step string)
}

// unfitted holds the settings, which were chosen by the figures that Choose gives.
func (b *Builder) unfitted(open bool) profile.Profile {
	p := profile.Profile{
		Format: profile.Format, Models: profile.Models{Pairs: b.Analyzer.Digest, Answers: b.Analyzer.Digest}, Equivalents: [][]string{},
		Dependency: depweight.Published(), PAS: pas.Unfitted(),
		Combined: judge.PairParams{Uncertain: judge.Band{From: 0.3, To: 0.7}, UncertainReordered: judge.Band{From: 0.15, To: 0.85}},
		Assess: judge.AssessParams{
			Uncertain: judge.Band{From: 0.35, To: 0.65},
			Stated:    judge.Test{From: 0.43}, Contradicted: judge.Test{From: 0.4}, Partial: judge.Test{From: 0.5},
		},
		Encoder: &profile.Encoder{
			Name: encoder.Name, PairAdapter: profile.CurrentAdapter("pairs-open"), AnswerAdapter: profile.CurrentAdapter("answers"),
			Combined: judge.PairParams{Uncertain: judge.Band{From: 0.17, To: 0.83}, UncertainReordered: judge.Band{From: 0.17, To: 0.83}},
			Assess: judge.AssessParams{
				Uncertain: judge.Band{From: 0.25, To: 0.68},
				Stated:    judge.Test{From: 0.43}, Contradicted: judge.Test{From: 0.45}, Partial: judge.Test{From: 0.5},
			},
		},
	}
	if !open {
		p.Dependency.PairAs, p.Encoder.PairAdapter = depweight.Families(), profile.CurrentAdapter("pairs")
	}
	return p
}

// Build returns the default profile, and the open one, which has learned nothing
// from MSRPC, SICK or STS-B.
func (b *Builder) Build(ctx context.Context) (standard, open *profile.Profile, err error) {
	standard, open = new(b.unfitted(false)), new(b.unfitted(true))
	if _, err := b.fitAnswers(ctx, standard); err != nil {
		return nil, nil, err
	}
	open.FittedOn, open.Assess, open.Encoder.Assess = slices.Clone(standard.FittedOn), standard.Assess, standard.Encoder.Assess
	if _, err := b.fitPairs(ctx, open, true); err != nil {
		return nil, nil, err
	}
	_, err = b.fitPairs(ctx, standard, false)
	return standard, open, err
}

func isHeldOut[T fit.Item](item T) bool { return heldOut(&fit.ExampleOf(item).Row) }

// fitAnswers fits p's judges of answers. It returns the rows that fine-tuning left
// out, by their set, each with a judge by words that has not seen it either.
func (b *Builder) fitAnswers(ctx context.Context, p *profile.Profile) (map[string][]*fit.Answer, error) {
	s, err := gather(ctx, b, p, b.answerParts(), fit.Reader.Answers)
	if err != nil {
		return nil, err
	}
	b.Progress("fitting the judges of answers")
	*s.unseen = *p
	fit.Assess(&s.unseen.Assess, slices.DeleteFunc(slices.Clone(s.forWords), isHeldOut))
	fit.Assess(&p.Assess, s.forWords)
	if b.Encoder != nil {
		fit.EncoderAssess(&p.Encoder.Assess, s.forEncoder)
	}
	return s.heldOut, nil
}

// fitPairs is fitAnswers for pairs. The papers' methods learn from the first set alone.
func (b *Builder) fitPairs(ctx context.Context, p *profile.Profile, open bool) (map[string][]*fit.Pair, error) {
	s, err := gather(ctx, b, p, b.pairParts(open), fit.Reader.Pairs)
	if err != nil {
		return nil, err
	}
	b.Progress("fitting the papers' methods")
	if !open {
		fit.RefineWeights(&p.Dependency, s.first)
		fit.Reweigh(&p.Dependency, slices.Concat(s.forWords, s.forEncoder))
	}
	fit.Threshold(&p.Dependency, s.first, 0)
	outOfFold := fit.Classifiers(&p.PAS, s.first)()
	b.Progress("fitting the judges of pairs")
	*s.unseen = *p
	seen := slices.DeleteFunc(slices.Clone(s.first), isHeldOut)
	fit.Classifiers(&s.unseen.PAS, seen)
	fit.Combined(s.unseen, slices.DeleteFunc(slices.Clone(s.forWords), isHeldOut), outOfFold)
	fit.Combined(p, s.forWords, outOfFold)
	if b.Encoder != nil {
		fit.EncoderCombined(&p.Encoder.Combined, s.forEncoder)
	}
	return s.heldOut, nil
}
