// Package shipped holds the recipes of the two profiles that come with the
// project, and measures them on the test splits.
package shipped

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/depweight"
	"github.com/paraphrased/paraphrased/internal/evidence/pas"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/fit"
)

const (
	// caseWeight makes a few hundred tutoring cases count beside thousands of others.
	caseWeight = 6
	// newsWeight keeps MSRPC from being outvoted by the pairs that one word decides.
	newsWeight = 1.5
)

// Builder fits the profiles.
type Builder struct {
	Analyzer   *analysis.Analyzer
	Data, Repo string
	// Progress is told of each step as it starts.
	Progress func(step string)
}

// unfitted holds the settings, which were chosen by cross-validation.
func (b *Builder) unfitted() profile.Profile {
	return profile.Profile{
		Format: profile.Format, Models: b.Analyzer.Digest, Equivalents: [][]string{},
		Dependency: depweight.Published(), PAS: pas.Unfitted(),
		Combined: judge.PairParams{Uncertain: judge.Band{From: 0.3, To: 0.7}, UncertainReordered: judge.Band{From: 0.15, To: 0.85}},
		Assess: judge.AssessParams{
			Uncertain: judge.Band{From: 0.35, To: 0.65},
			Stated:    judge.Test{From: 0.43}, Contradicted: judge.Test{From: 0.4}, Partial: judge.Test{From: 0.5},
		},
	}
}

// part is a training set and how much each of its rows counts.
type part struct {
	name   string
	weight float64
	read   func() ([]sheet.Row, error)
}

func (b *Builder) corpus(name, file string) part {
	return part{name, 1, func() ([]sheet.Row, error) { return ReadLabelled(b.Data, file) }}
}

func (b *Builder) cases(file string) part {
	return part{"cases/" + file, caseWeight, func() ([]sheet.Row, error) { return ReadLabelled(filepath.Join(b.Repo, "cases"), file) }}
}

func (b *Builder) inference(name string, pick func([]inference) []sheet.Row) part {
	return part{name, 1, func() ([]sheet.Row, error) {
		all, err := readInference(b.Data)
		return pick(all), err
	}}
}

// hardPairs are those in which a small change decides the label.
func (b *Builder) hardPairs() []part {
	cases := b.cases("training-pairs.tsv")
	longer := part{cases.name + ", in context", 1, func() ([]sheet.Row, error) {
		rows, err := cases.read()
		return inContext(rows), err
	}}
	return []part{b.corpus("PAWS dev", PAWSDev), cases, longer, b.inference("Breaking NLI", oneWordChanges)}
}

func (b *Builder) rows(p *profile.Profile, source part) ([]sheet.Row, error) {
	b.Progress("reading " + source.name)
	rows, err := source.read()
	p.FittedOn = append(slices.Clip(p.FittedOn), fit.SourceOf(source.name, rows))
	return rows, err
}

func (b *Builder) pairs(ctx context.Context, p *profile.Profile, parts ...part) (all [][]fit.Pair, err error) {
	for _, source := range parts {
		rows, err := b.rows(p, source)
		if err != nil {
			return nil, err
		}
		pairs, err := fit.ComparePairs(ctx, b.Analyzer, p, rows)
		if err != nil {
			return nil, err
		}
		for i := range pairs {
			pairs[i].Weight = source.weight
		}
		all = append(all, pairs)
	}
	return all, nil
}

func (b *Builder) answers(ctx context.Context, p *profile.Profile) (all [][]fit.Answer, err error) {
	for _, source := range []part{
		b.corpus("Beetle train", Beetle+"train.jsonl.gz"), b.corpus("SciEntsBank train", SciEntsBank+"train.jsonl.gz"),
		b.cases("training-answers.tsv"),
	} {
		rows, err := b.rows(p, source)
		if err != nil {
			return nil, err
		}
		answers, err := fit.ReadAnswers(ctx, b.Analyzer, p, rows)
		if err != nil {
			return nil, err
		}
		for i := range answers {
			answers[i].Weight = source.weight
		}
		all = append(all, answers)
	}
	return all, nil
}

// Build returns the default profile, and the open one, which has learned nothing
// from MSRPC, SICK or STS-B.
func (b *Builder) Build(ctx context.Context) (standard, open *profile.Profile, err error) {
	shared := b.unfitted()
	answers, err := b.answers(ctx, &shared)
	if err != nil {
		return nil, nil, err
	}
	b.Progress("fitting the assess models")
	fit.Assess(&shared.Assess, slices.Concat(answers...))

	if open, err = b.fitPairs(ctx, shared, b.inference("MultiNLI and SciTail", looseParaphrases), false); err != nil {
		return nil, nil, err
	}
	shared.Dependency.PairAs = depweight.Families()
	news := b.corpus("MSRPC train", MSRPCTrain)
	news.weight = newsWeight
	standard, err = b.fitPairs(ctx, shared, news, true)
	return standard, open, err
}

// fitPairs fits the papers' methods on one corpus, and the verdict on that and
// the harder pairs.
func (b *Builder) fitPairs(ctx context.Context, p profile.Profile, natural part, refineWeights bool) (*profile.Profile, error) {
	sets, err := b.pairs(ctx, &p, append([]part{natural}, b.hardPairs()...)...)
	if err != nil {
		return nil, err
	}
	all := slices.Concat(sets...)
	b.Progress("fitting the papers' methods on " + natural.name)
	if refineWeights {
		fit.RefineWeights(&p.Dependency, sets[0])
		fit.Reweigh(&p.Dependency, all)
	}
	fit.Threshold(&p.Dependency, sets[0], 0)
	fit.Classifiers(&p.PAS, sets[0])
	b.Progress("fitting the combined model")
	fit.Combined(&p, all)
	return &p, nil
}
