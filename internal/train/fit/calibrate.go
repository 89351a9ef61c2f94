package fit

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/learn"
)

// Calibration needs this many rows, and of each class.
const (
	FewestRows    = 30
	FewestOfClass = 5
)

// CheckLabels returns an error if rows are too few, or too one-sided, to learn from.
func CheckLabels(rows []sheet.Row) error {
	positives := 0
	for _, row := range rows {
		if row.Positive {
			positives++
		}
	}
	switch negatives := len(rows) - positives; {
	case len(rows) < FewestRows:
		return fmt.Errorf("%d labelled rows are too few: calibration needs at least %d; for a few marks to a question, send them as examples, or use assess --examples",
			len(rows), FewestRows)
	case positives == 0 || negatives == 0:
		return fmt.Errorf("all %d rows are of one class: calibration needs both right and wrong examples", len(rows))
	case min(positives, negatives) < FewestOfClass:
		return fmt.Errorf("%d rows are positive and %d negative: calibration needs at least %d of each", positives, negatives, FewestOfClass)
	}
	return nil
}

// SourceOf identifies rows by what they say, however their file was saved.
func SourceOf(name string, rows []sheet.Row) profile.Source {
	parts := make([]string, len(rows))
	for i, row := range rows {
		parts[i] = fmt.Sprintf("%q %q %q %q %t\n", row.TextA, row.TextB, row.Question, row.Answer, row.Positive)
	}
	slices.Sort(parts)
	return profile.Source{Name: name, Rows: len(rows), Digest: embedded.Digest(parts...)}
}

// EnoughForSVMs is how many pairs it takes to fit the SVMs afresh. With fewer,
// only their sigmoids move.
const EnoughForSVMs = 800

// CalibratePairs returns base with its judge by words fitted to pairs. The fewer
// they are, the nearer it stays to base.
func CalibratePairs(base profile.Profile, pairs []*Pair) *profile.Profile {
	const thresholdWorth = 100
	Threshold(&base.Dependency, pairs, thresholdWorth)
	var outOfFold map[*Pair]float64
	if len(pairs) >= EnoughForSVMs && minority(pairs) >= fewestInCategory {
		outOfFold = Classifiers(&base.PAS, pairs)()
	} else {
		shiftClassifiers(&base.PAS, pairs)
	}
	Combined(&base, pairs, outOfFold)
	return &base
}

func calibrateAnswers(base profile.Profile, answers []*Answer) *profile.Profile {
	Assess(&base.Assess, answers)
	return &base
}

// Calibration fits a profile to a user's rows, and measures what that gains.
type Calibration struct {
	Reader
	// Base is the profile as it was, and Start is Base with any new settings. Start
	// has judges for the encoder if, and only if, Reader has an encoder.
	Base, Start *profile.Profile
	// Step is called CalibrationSteps times.
	Step func()
}

// CalibrationSteps are two readings of the rows, the folds, and the final fit.
const CalibrationSteps = 2 + Folds + 1

// fitted is the profile from all the rows, and one from all but each fold.
type fitted[T Item] struct {
	items []T
	final *profile.Profile
	folds [Folds]*profile.Profile
}

// crossValidate shows add each fold with the profile that has not seen it.
func (f *fitted[T]) crossValidate(withEncoder bool, add func(*profile.Profile, bool, []T)) {
	for fold, p := range f.folds {
		_, heldOut := Split(f.items, fold)
		add(p, withEncoder, heldOut)
	}
}

// Pairs returns the fitted profile. It adds Base's results to before, and
// cross-validated results to after.
func (c Calibration) Pairs(ctx context.Context, rows []sheet.Row, before, after *PairFigures) (*profile.Profile, error) {
	f, err := calibrate(ctx, c, rows, c.Reader.Pairs, before.Add, CalibratePairs,
		func(e *profile.Encoder, pairs []*Pair) { EncoderCombined(&e.Combined, pairs) })
	if err != nil {
		return nil, err
	}
	f.crossValidate(c.Encoder != nil, after.Add)
	f.final.Models.Pairs = c.Analyzer.Digest
	if c.Encoder != nil {
		f.final.Encoder.PairAdapter = profile.CurrentAdapter(f.final.Encoder.PairAdapter.Name)
	}
	return f.final, nil
}

// MostForeign is the share of answers to other questions that a calibrated profile may accept.
const MostForeign = 0.05

// Answers is Pairs for answers. No question is in two folds.
func (c Calibration) Answers(ctx context.Context, rows []sheet.Row, before, after *AnswerFigures) (*profile.Profile, error) {
	const fewestForeign, mostForeign = 200, 2000
	if slices.Max(groups(rows, (*sheet.Row).Exercise)) == 0 {
		return nil, errors.New("all the answers are to one question: calibration needs two or more, to test on questions that it has not seen; " +
			"for one question, send the marks as examples")
	}
	rows = slices.Concat(rows, Foreign(rows, min(max(len(rows), fewestForeign), mostForeign)))
	f, err := calibrate(ctx, c, rows, c.Reader.Answers, before.Add, calibrateAnswers,
		func(e *profile.Encoder, answers []*Answer) { EncoderAssess(&e.Assess, answers) })
	if err != nil {
		return nil, err
	}
	rejectForeign(f, false, func(p *profile.Profile) *judge.Test { return &p.Assess.Stated })
	f.final.Models.Answers = c.Analyzer.Digest
	if c.Encoder != nil {
		rejectForeign(f, true, func(p *profile.Profile) *judge.Test { return &p.Encoder.Assess.Stated })
		f.final.Encoder.AnswerAdapter = profile.CurrentAdapter(f.final.Encoder.AnswerAdapter.Name)
	}
	f.crossValidate(c.Encoder != nil, after.Add)
	return f.final, nil
}

// rejectForeign raises the cut for a stated reference until few enough foreign
// answers pass it. It aims under MostForeign, as the share is itself an estimate.
func rejectForeign(f *fitted[*Answer], withEncoder bool, stated func(*profile.Profile) *judge.Test) {
	const margin, step, highest = 0.6, 0.02, 0.95
	for from := stated(f.final).From; from <= highest; from = learn.Round(from + step) {
		for _, p := range append(f.folds[:], f.final) {
			stated(p).From = from
		}
		var figures AnswerFigures
		f.crossValidate(withEncoder, figures.Add)
		if float64(figures.Foreign.FalsePositives) <= margin*MostForeign*float64(figures.Foreign.Count()) {
			return
		}
	}
}

func calibrate[T Item](ctx context.Context, c Calibration, rows []sheet.Row,
	read func(context.Context, *profile.Profile, []sheet.Row) ([]T, error), before func(*profile.Profile, bool, []T),
	fitWords func(profile.Profile, []T) *profile.Profile, fitEncoder func(*profile.Encoder, []T),
) (f *fitted[T], err error) {
	f = &fitted[T]{}
	if f.items, err = read(ctx, c.Base, rows); err != nil {
		return nil, err
	}
	before(c.Base, c.Encoder != nil, f.items)
	c.Step()
	if !reflect.DeepEqual(c.Base, c.Start) {
		if f.items, err = read(ctx, c.Start, rows); err != nil {
			return nil, err
		}
	}
	c.Step()
	for fold := range Folds {
		rest, heldOut := Split(f.items, fold)
		if len(rest) == 0 {
			return nil, errors.New("every row is the same pair")
		}
		f.folds[fold] = fitWords(*c.Start, rest)
		for _, item := range heldOut {
			item.example().Unseen = f.folds[fold]
		}
		c.Step()
	}
	defer c.Step()
	f.final = fitWords(*c.Start, f.items)
	for fold, p := range append(f.folds[:], f.final) {
		if rest, _ := Split(f.items, fold); c.Encoder != nil { // no item is in the fold after the last
			p.Encoder = new(*c.Start.Encoder)
			fitEncoder(p.Encoder, rest)
		}
	}
	return f, nil
}

// AddEncoder gives a profile judges for the encoder to start from, if it has none. They
// are the default profile's, but a profile that has not seen MSRPC is kept clear of it.
func AddEncoder(p *profile.Profile) error {
	if p.Encoder != nil {
		return nil
	}
	standard, err := profile.Open("")
	if err != nil {
		return err
	}
	if p.Encoder = standard.Encoder; p.Encoder == nil {
		return errors.New("the default profile of this build has no judges for the encoder")
	}
	if !slices.ContainsFunc(p.FittedOn, func(s profile.Source) bool { return strings.HasPrefix(s.Name, "MSRPC") }) {
		p.Encoder.PairAdapter = profile.CurrentAdapter("pairs-open")
		p.Encoder.Combined.Model = &ensemble.Model{Weights: map[string]float64{"encoder_stated": 0.7}}
	}
	return nil
}
