package fit

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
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
		return fmt.Errorf("%d labelled rows are too few: calibration needs at least %d", len(rows), FewestRows)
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

// CalibratePairs returns base, fitted to pairs. The fewer they are, the nearer it
// stays to base.
func CalibratePairs(base profile.Profile, pairs []Pair) *profile.Profile {
	const thresholdWorth = 100
	Threshold(&base.Dependency, pairs, thresholdWorth)
	if len(pairs) >= EnoughForSVMs && minority(pairs) >= fewestInCategory {
		Classifiers(&base.PAS, pairs)
	} else {
		shiftClassifiers(&base.PAS, pairs)
	}
	Combined(&base, pairs)
	return &base
}

func calibrateAnswers(base profile.Profile, answers []Answer) *profile.Profile {
	Assess(&base.Assess, answers)
	return &base
}

// Calibration fits a profile to a user's rows, and measures what that gains.
type Calibration struct {
	Analyzer *analysis.Analyzer
	// Base is the profile as it was, and Start is Base with any new settings.
	Base, Start *profile.Profile
	// Step is called CalibrationSteps times.
	Step func()
}

// CalibrationSteps are two readings of the rows, the folds, and the final fit.
const CalibrationSteps = 2 + Folds + 1

// Pairs returns the fitted profile. It adds Base's results to before, and
// cross-validated results to after.
func (c Calibration) Pairs(ctx context.Context, rows []sheet.Row, before, after *PairFigures) (*profile.Profile, error) {
	return calibrate(ctx, c, rows, ComparePairs, CalibratePairs, before.Add, after.Add)
}

// Answers is Pairs for answers. No question is in two folds.
func (c Calibration) Answers(ctx context.Context, rows []sheet.Row, before, after *AnswerFigures) (*profile.Profile, error) {
	if slices.Max(groups(rows, questionOf)) == 0 {
		return nil, errors.New("all the answers are to one question: calibration needs two or more, to test on questions that it has not seen")
	}
	return calibrate(ctx, c, rows, ReadAnswers, calibrateAnswers, before.Add, after.Add)
}

func calibrate[T grouped](ctx context.Context, c Calibration, rows []sheet.Row,
	read func(context.Context, *analysis.Analyzer, *profile.Profile, []sheet.Row) ([]T, error),
	fit func(profile.Profile, []T) *profile.Profile, before, after func(*profile.Profile, []T),
) (*profile.Profile, error) {
	items, err := read(ctx, c.Analyzer, c.Base, rows)
	if err != nil {
		return nil, err
	}
	before(c.Base, items)
	if c.Step(); !reflect.DeepEqual(c.Base, c.Start) {
		if items, err = read(ctx, c.Analyzer, c.Start, rows); err != nil {
			return nil, err
		}
	}
	c.Step()
	for fold := range Folds {
		rest, heldOut := Split(items, fold)
		if len(rest) == 0 {
			return nil, errors.New("every row is the same pair")
		}
		if len(heldOut) > 0 {
			after(fit(*c.Start, rest), heldOut)
		}
		c.Step()
	}
	defer c.Step()
	return fit(*c.Start, items), nil
}
