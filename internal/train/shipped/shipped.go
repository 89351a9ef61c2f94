// Package shipped holds the recipes of the two profiles that come with the
// project, and measures them.
package shipped

import (
	"cmp"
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
		Format: profile.Format, Models: profile.Models{Pairs: b.Analyzer.Digest, Answers: b.Analyzer.Digest},
		Equivalents: [][]string{},
		Dependency:  depweight.Published(), PAS: pas.Unfitted(),
		Combined: judge.PairParams{
			Uncertain:          judge.Band{From: 0.3, To: 0.7},
			UncertainReordered: judge.Band{From: 0.15, To: 0.85},
		},
		Assess: judge.AssessParams{
			Calibration: judge.Calibration{Sharpen: -0.2, Shift: 0.25},
			Stated:      judge.Test{From: 0.5}, Contradicted: judge.Test{From: 0.4}, Partial: judge.Test{From: 0.5},
		},
		Judge: judge.Settings{
			Discount: 0.3, ChanceCoverage: 0.25, MostWords: 0.8, Sure: 0.9, Alike: 0.5,
		},
		Large: fit.UnfittedLarge(),
		Encoder: &profile.Encoder{
			Name: encoder.Small().Name, PairAdapter: profile.CurrentAdapter("pairs-open"),
			AnswerAdapter: profile.CurrentAdapter("answers"),
			Combined: judge.PairParams{
				Uncertain:          judge.Band{From: 0.17, To: 0.83},
				UncertainReordered: judge.Band{From: 0.17, To: 0.83},
			},
			Assess: judge.AssessParams{
				Calibration: judge.Calibration{Sharpen: 0.1, Shift: 0.4},
				Stated:      judge.Test{From: 0.5}, Contradicted: judge.Test{From: 0.45}, Partial: judge.Test{From: 0.5},
			},
		},
	}
	if !open {
		p.Dependency.PairAs, p.Encoder.PairAdapter = depweight.Families(), profile.CurrentAdapter("pairs")
	}
	return p
}

// Stages are the parts of the two profiles, which can be fitted one at a time.
var Stages = []string{"answers", "pairs", "large-pairs"}

// Refit fits one stage of the default profile and of the open one, which learns nothing from MSRPC, SICK or STS-B.
// It leaves their other stages as they are.
func (b *Builder) Refit(ctx context.Context, stage string, standard, open *profile.Profile) error {
	for p, isOpen := range map[*profile.Profile]bool{standard: false, open: true} {
		fresh := b.unfitted(isOpen)
		p.Judge, p.Large = fresh.Judge, cmp.Or(p.Large, fresh.Large)
	}
	switch stage {
	case "answers":
		p := new(b.unfitted(false))
		if _, err := b.fitAnswers(ctx, p); err != nil {
			return err
		}
		for _, into := range []*profile.Profile{standard, open} {
			into.Models.Answers, into.Assess = p.Models.Answers, p.Assess
			into.FittedOn = merged(into.FittedOn, p.FittedOn)
			for i, e := range into.Sections(judge.Large) {
				fitted := p.Sections(judge.Large)[i]
				e.AnswerAdapter, e.Assess = fitted.AnswerAdapter, fitted.Assess
			}
		}
	case "pairs":
		for i, into := range []*profile.Profile{standard, open} {
			p := new(b.unfitted(i == 1))
			if _, err := b.fitPairs(ctx, p, i == 1); err != nil {
				return err
			}
			into.Models.Pairs, into.Combined = p.Models.Pairs, p.Combined
			into.Dependency, into.PAS = p.Dependency, p.PAS
			into.Encoder.PairAdapter, into.Encoder.Combined = p.Encoder.PairAdapter, p.Encoder.Combined
			into.FittedOn = merged(into.FittedOn, p.FittedOn)
		}
	default:
		if err := b.fitLargePairs(ctx, open); err != nil {
			return err
		}
		standard.Large.PairAdapter, standard.Large.Combined = open.Large.PairAdapter, open.Large.Combined
	}
	return nil
}

// merged returns the sources of a profile, with those of a new fit in place of any that have their names.
func merged(old, fitted []profile.Source) []profile.Source {
	all := slices.Concat(fitted, old)
	slices.SortStableFunc(all, func(a, b profile.Source) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(all, func(a, b profile.Source) bool { return a.Name == b.Name })
}

// fitLargePairs takes the held-out rows of the parts that no judge by words has seen.
func (b *Builder) fitLargePairs(ctx context.Context, p *profile.Profile) error {
	parts := slices.DeleteFunc(b.pairParts(true), func(part part) bool { return part.words > 0 })
	s, err := gather(ctx, b, p, parts, fit.Reader.Pairs)
	if err != nil {
		return err
	}
	b.Progress("fitting the judge of pairs that reads the large encoder")
	fresh := fit.UnfittedLarge()
	*s.unseen, p.Large.PairAdapter, p.Large.Combined = *p, fresh.PairAdapter, fresh.Combined
	if err := b.RereadPairs(ctx, p, s.forEncoder); err != nil {
		return err
	}
	fit.LargeCombined(p, s.forEncoder)
	return nil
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
	if b.Small != nil {
		fit.EncoderAssess(&p.Encoder.Assess, s.forEncoder)
	}
	if b.Large != nil {
		b.Progress("fitting the judge of answers that reads the large encoder")
		if err := b.RereadAnswers(ctx, p, s.forEncoder); err != nil {
			return nil, err
		}
		fit.LargeAssess(p, s.forEncoder)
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
	if b.Small != nil {
		fit.EncoderCombined(&p.Encoder.Combined, s.forEncoder)
	}
	return s.heldOut, nil
}
