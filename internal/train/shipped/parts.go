package shipped

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/fit"
)

// part is a training set, and how much each of its rows counts for the judge that
// goes by words and for the one that reads the encoder.
type part struct {
	name           string
	words, encoder float64
	read           func() ([]sheet.Row, error)
}

// caseWeight makes a few hundred tutoring cases count beside thousands of others.
const caseWeight = 6

func (b *Builder) corpus(file string) func() ([]sheet.Row, error) {
	return func() ([]sheet.Row, error) { return ReadLabelled(b.Data, file) }
}

func (b *Builder) cases(file string, words, encoder float64) part {
	return part{
		"cases/" + file,
		words,
		encoder,
		func() ([]sheet.Row, error) { return ReadLabelled(filepath.Join(b.Repo, "cases"), file) },
	}
}

func (b *Builder) inference(pick func([]inference) []sheet.Row) func() ([]sheet.Row, error) {
	return func() ([]sheet.Row, error) {
		all, err := readInference(b.Data)
		return pick(all), err
	}
}

func derived(from part, change func([]sheet.Row) []sheet.Row) func() ([]sheet.Row, error) {
	return func() ([]sheet.Row, error) {
		rows, err := from.read()
		if err != nil {
			return nil, err
		}
		return change(rows), nil
	}
}

// pairParts begins with natural pairs. In the rest a small change decides the label, or
// else shared words are no clue. Words alone can learn nothing from the latter.
func (b *Builder) pairParts(open bool) []part {
	natural := part{"MSRPC train", 1.5, 1.5, b.corpus(MSRPCTrain)} // so as not to be outvoted by the rest
	if open {
		natural = part{"MultiNLI and SciTail", 1, 0, b.inference(looseParaphrases)}
	}
	cases, rewordings := b.cases("training-pairs.tsv", caseWeight, 3), b.cases("rewording-pairs.tsv", 0, 3)
	return []part{
		natural, {"PAWS dev", 1, 0.7, b.corpus(PAWSDev)}, cases,
		{cases.name + ", in context", 1, 0, derived(cases, inContext)},
		{"Breaking NLI", 1, 0, b.inference(oneWordChanges)}, rewordings, b.cases("everyday-pairs.tsv", 0, 3),
		b.cases("twin-pairs.tsv", 0, 4), {"unrelated pairs", 0, 1, derived(rewordings, unrelated)},
	}
}

// answerParts are weighted so that real answers make up most of what the judge that reads the encoder learns from.
func (b *Builder) answerParts() []part {
	rewordings := b.cases("rewording-answers.jsonl", 0, 0.7)
	foreign := derived(rewordings, func(rows []sheet.Row) []sheet.Row { return fit.Foreign(rows, 700, 0) })
	return []part{
		{"SciEntsBank train", 1, 1.3, b.corpus(SciEntsBank + "train.jsonl.gz")},
		{"Beetle train", 1, 0.5, b.corpus(Beetle + "train.jsonl.gz")},
		{"EVOUNA", 0.5, 0.7, func() ([]sheet.Row, error) { return factoids(b.Data) }},
		{"FairytaleQA", 0, 0.7, derived(part{read: b.corpus("fairytaleqa/answers.jsonl.gz")}, storyAnswers)},
		{"EfficientQA", 0, 0.4, b.corpus("efficientqa/answers.jsonl.gz")},
		{"SAF train", 0, 0.7, func() ([]sheet.Row, error) { return trainingSplit(b.Data, "saf/answers.jsonl.gz") }},
		b.cases("training-answers.tsv", caseWeight, 0.5),
		b.cases("classroom-answers.tsv", 1, 0.4),
		b.cases("explanation-answers.tsv", 1, 0.4),
		b.cases("quiz-answers.jsonl", 0, 0.1),
		b.cases("idea-rubrics.jsonl", 0, 0.2),
		b.cases("trick-answers.jsonl", 0, 0.25),
		rewordings,
		{"answers to other questions", 1, 1, foreign},
	}
}

// sets are the parts' rows, with their evidence.
type sets[T fit.Item] struct {
	first, forWords []T
	// forEncoder has the rows that fine-tuning left out, and heldOut the same by part.
	forEncoder []T
	heldOut    map[string][]T
	// unseen is their Unseen, for the caller to fit.
	unseen *profile.Profile
}

func gather[T fit.Item](ctx context.Context, b *Builder, p *profile.Profile, parts []part,
	read func(fit.Reader, context.Context, *profile.Profile, []sheet.Row) ([]T, error),
) (*sets[T], error) {
	s := &sets[T]{heldOut: map[string][]T{}, unseen: &profile.Profile{}}
	weighted := func(r fit.Reader, rows []sheet.Row, weight float64) ([]T, error) {
		if weight == 0 {
			return nil, nil
		}
		items, err := read(r, ctx, p, rows)
		for _, item := range items {
			e := fit.ExampleOf(item)
			e.Weight, e.Unseen = weight, s.unseen
			e.Group = groupOf(origin(&e.Row))
		}
		return items, err
	}
	for i, part := range parts {
		b.Progress("reading " + part.name)
		rows, err := part.read()
		if err != nil {
			return nil, err
		}
		p.FittedOn = merged(p.FittedOn, []profile.Source{fit.SourceOf(part.name, rows)})
		forWords, errWords := weighted(fit.Reader{Analyzer: b.Analyzer}, rows, part.words)
		forEncoder, err := weighted(b.Reader, slices.DeleteFunc(rows, func(row sheet.Row) bool { return !heldOut(&row) }),
			part.encoder)
		if err := cmp.Or(errWords, err); err != nil {
			return nil, err
		}
		if i == 0 {
			s.first = forWords
		}
		s.forWords, s.forEncoder = append(s.forWords, forWords...), append(s.forEncoder, forEncoder...)
		if len(forEncoder) > 0 {
			s.heldOut[part.name] = forEncoder
		}
	}
	return s, nil
}
