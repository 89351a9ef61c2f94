package fit

import (
	"cmp"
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
		return fmt.Errorf(
			"%d labelled rows are too few: calibration needs at least %d; for a few marks to a question, send them "+
				"as examples, or use assess --examples",
			len(rows),
			FewestRows,
		)
	case positives == 0 || negatives == 0:
		return fmt.Errorf("all %d rows are of one class: calibration needs both right and wrong examples", len(rows))
	case min(positives, negatives) < FewestOfClass:
		return fmt.Errorf("%d rows are positive and %d negative: calibration needs at least %d of each", positives, negatives,
			FewestOfClass)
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
	// has judges for an encoder if, and only if, Reader has that encoder.
	Base, Start *profile.Profile
	// Step is called CalibrationSteps times.
	Step func()
}

// CalibrationSteps are two readings of the rows, the folds, and the final fit.
const CalibrationSteps = 2 + Folds + 1

// task is how one kind of row is read, measured and learned from.
type task[T Item] struct {
	read     func(context.Context, *profile.Profile, []sheet.Row) ([]T, error)
	reread   func(context.Context, *profile.Profile, []T) error
	before   func(*profile.Profile, judge.Row, []T)
	fitWords func(profile.Profile, []T) *profile.Profile
	fitSmall func(*profile.Encoder, []T)
	fitLarge func(*profile.Profile, []T)
}

// fitted is the profile from all the rows, and one from all but each fold.
type fitted[T Item] struct {
	items []T
	final *profile.Profile
	folds [Folds]*profile.Profile
}

func (f *fitted[T]) profiles() []*profile.Profile { return append(f.folds[:], f.final) }

// crossValidate shows add each fold of some items, with the profile that has not seen it.
func (f *fitted[T]) crossValidate(items []T, depth judge.Row, add func(*profile.Profile, judge.Row, []T)) {
	for fold, p := range f.folds {
		_, heldOut := Split(items, fold)
		add(p, depth, heldOut)
	}
}

// Pairs returns the fitted profile. It adds Base's results to before, and
// cross-validated results to after.
func (c Calibration) Pairs(ctx context.Context, rows []sheet.Row, before, after *PairFigures) (*profile.Profile, error) {
	f, err := calibrate(ctx, c, rows, task[*Pair]{
		c.Reader.Pairs, c.RereadPairs, before.Add, CalibratePairs,
		func(e *profile.Encoder, pairs []*Pair) { EncoderCombined(&e.Combined, pairs) }, LargeCombined,
	})
	if err != nil {
		return nil, err
	}
	f.crossValidate(f.items, c.Depth(), after.Add)
	f.final.Models.Pairs = c.Analyzer.Digest
	for _, e := range f.final.Sections(c.Depth()) {
		e.PairAdapter = profile.CurrentAdapter(e.PairAdapter.Name)
	}
	return f.final, nil
}

// Answers is Pairs for answers. No question is in two folds.
func (c Calibration) Answers(ctx context.Context, rows []sheet.Row, before, after *AnswerFigures) (*profile.Profile, error) {
	const fewestForeign, mostForeign = 200, 2000
	if slices.ContainsFunc(rows, func(row sheet.Row) bool { return len(row.References) == 0 }) {
		return nil, errors.New("calibration needs a reference for each question; for one that has none, send the marks as examples")
	}
	if slices.Max(groups(rows, (*sheet.Row).Topic)) == 0 {
		return nil, errors.New(
			"all the answers are to one question: calibration needs two or more, to test on questions that it " +
				"has not seen; " +
				"for one question, send the marks as examples",
		)
	}
	foreign := min(max(len(rows), fewestForeign), mostForeign)
	f, err := calibrate(ctx, c, slices.Concat(rows, Foreign(rows, foreign, 0)), task[*Answer]{
		c.Reader.Answers, c.RereadAnswers, before.Add, calibrateAnswers,
		func(e *profile.Encoder, answers []*Answer) { EncoderAssess(&e.Assess, answers) }, LargeAssess,
	})
	if err != nil {
		return nil, err
	}
	// The cut is chosen on one new draw of foreign answers, and reported on another.
	tuning, errTuning := c.heldOutForeign(ctx, f, foreign, 1)
	checking, err := c.heldOutForeign(ctx, f, foreign/2, 2)
	if err := cmp.Or(errTuning, err); err != nil {
		return nil, err
	}
	for depth := range c.Depth() + 1 {
		calibrateScores(f, depth)
		rejectForeign(f, tuning, depth)
	}
	f.final.Models.Answers = c.Analyzer.Digest
	for _, e := range f.final.Sections(c.Depth()) {
		e.AnswerAdapter = profile.CurrentAdapter(e.AnswerAdapter.Name)
	}
	own := slices.DeleteFunc(f.items, func(a *Answer) bool { return a.Foreign })
	f.crossValidate(slices.Concat(own, checking), c.Depth(), after.Add)
	return f.final, nil
}

func calibrate[T Item](ctx context.Context, c Calibration, rows []sheet.Row, t task[T]) (f *fitted[T], err error) {
	f = &fitted[T]{}
	if f.items, err = t.read(ctx, c.Base, rows); err == nil {
		err = t.reread(ctx, c.Base, f.items)
	}
	if err != nil {
		return nil, err
	}
	t.before(c.Base, c.Depth(), f.items)
	c.Step()
	if !reflect.DeepEqual(c.Base, c.Start) {
		if f.items, err = t.read(ctx, c.Start, rows); err != nil {
			return nil, err
		}
	}
	c.Step()
	for fold := range Folds {
		rest, heldOut := Split(f.items, fold)
		if len(rest) == 0 {
			return nil, errors.New("every row is the same pair")
		}
		f.folds[fold] = t.fitWords(*c.Start, rest)
		for _, item := range heldOut {
			item.example().Unseen = f.folds[fold]
		}
		c.Step()
	}
	defer c.Step()
	f.final = t.fitWords(*c.Start, f.items)
	return f, fitEncoders(ctx, c, f, t)
}

// fitEncoders fits each profile's judges for the small encoder, has the large one read what those doubt, and then fits
// its judges.
func fitEncoders[T Item](ctx context.Context, c Calibration, f *fitted[T], t task[T]) error {
	for fold, p := range f.profiles() {
		rest, heldOut := Split(f.items, fold) // no item is in the fold after the last
		if c.Depth() >= judge.Small {
			p.Encoder = new(*c.Start.Encoder)
			t.fitSmall(p.Encoder, rest)
		}
		if err := t.reread(ctx, p, heldOut); err != nil {
			return err
		}
	}
	for fold, p := range f.profiles() {
		if rest, _ := Split(f.items, fold); c.Depth() == judge.Large {
			p.Large = new(*c.Start.Large)
			t.fitLarge(p, rest)
		}
	}
	return nil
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

// AddLarge is AddEncoder for the large encoder, whose judges have seen no closed corpus.
func AddLarge(p *profile.Profile) error {
	if p.Large != nil {
		return nil
	}
	standard, err := profile.Open("")
	if err == nil {
		p.Large = cmp.Or(standard.Large, UnfittedLarge())
	}
	return err
}
