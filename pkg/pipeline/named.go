package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/paraphrased/paraphrased/internal/base/strict"
	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/exercise"
)

// ParseExercise reads the JSON form that requests and files share. It checks the shape, and
// Prepare checks the rest. Its error is ErrInvalid or ErrTooLong.
func ParseExercise(content []byte) (Exercise, error) {
	form, err := exercise.Decode(content)
	if errors.Is(err, strict.ErrTooLarge) {
		return Exercise{}, requestError{ErrTooLong, err.Error()}
	} else if err != nil {
		return Exercise{}, invalid("%v", err)
	}
	e := Exercise{
		Question: form.Question, Require: form.Require, Wordings: map[string][]string{},
		Equivalents: form.Equivalents, MarkingNotes: form.MarkingNotes, Format: form.Format,
	}
	for _, r := range form.References {
		e.References = append(e.References, Reference{
			ID: r.ID, Text: r.Text, Misconception: r.Kind == exercise.Misconception,
			Points: r.Points, ExactCase: r.ExactCase, Match: r.Match, Hint: r.Hint,
		})
		if len(r.Wordings) > 0 {
			e.Wordings[r.ID] = r.Wordings
		}
	}
	for _, example := range form.Examples {
		e.Examples = append(e.Examples, Example{example.Answer, Verdict(example.Label)})
	}
	return e, nil
}

// readExercises replaces the pipeline's exercises with those that their folder now has. A file that cannot be used
// keeps its old version, if there is one, and is listed in p.skipped. If the folder cannot be read, nothing changes.
//
// An exercise is only checked here. It is analysed when it is first used, and that work is kept in the cache, so
// memory follows the exercises that are in use.
func (p *Pipeline) readExercises() error {
	if p.config.ExerciseDir == "" {
		return nil
	}
	all, skipped := map[string]Exercise{}, []error(nil)
	err := exercise.EachFile(p.config.ExerciseDir, func(f exercise.File) {
		e, err := p.checkFile(f)
		old, hadOne := p.exercises[f.Name]
		switch _, taken := all[f.Name]; {
		case taken:
			skipped = append(skipped, fmt.Errorf("exercise %s is skipped: another file has its name", f.Path))
		case err == nil:
			all[f.Name] = e
		case hadOne:
			all[f.Name] = old
			skipped = append(skipped, fmt.Errorf("exercise %s keeps its old version: %w", f.Path, err))
		default:
			skipped = append(skipped, fmt.Errorf("exercise %s is skipped: %w", f.Path, err))
		}
	})
	if err == nil {
		p.exercises, p.skipped = all, skipped
	}
	return err
}

// checkFile returns the exercise in a file, or the reason why it cannot be used.
func (p *Pipeline) checkFile(f exercise.File) (Exercise, error) {
	e, err := ParseExercise(f.Content)
	_, errReferences := p.references(e)
	_, errPhrases := NewEquivalents(e.Equivalents)
	e.digest = embedded.Digest(string(f.Content))
	return e, cmp.Or(f.Err, err, errReferences, errPhrases)
}

// Skipped returns an error that names each file of Config.ExerciseDir that could not be used, or nil.
func (p *Pipeline) Skipped() error { return errors.Join(p.skipped...) }

// Exercise returns one of Config.ExerciseDir's, or ErrUnknownExercise. Its lists are shared, and must not be changed.
func (p *Pipeline) Exercise(name string) (Exercise, error) {
	e, ok := p.exercises[name]
	if !ok {
		return e, requestError{ErrUnknownExercise, fmt.Sprintf("there is no exercise %.64q", name)}
	}
	return e, nil
}

// ExerciseInfo describes a named exercise, and gives none of its references away.
type ExerciseInfo struct {
	Name      string  `json:"name"`
	Digest    string  `json:"digest"`
	Question  string  `json:"question"`
	MaxPoints float64 `json:"max_points"`
}

// Exercises lists those of Config.ExerciseDir by name.
func (p *Pipeline) Exercises() []ExerciseInfo {
	return each(slices.Sorted(maps.Keys(p.exercises)), func(name string) ExerciseInfo {
		e := p.exercises[name]
		var worth []float64
		for _, r := range e.References {
			if !r.Misconception {
				worth = append(worth, cmp.Or(r.Points, 1))
			}
		}
		slices.Sort(worth)
		info := ExerciseInfo{Name: name, Digest: e.digest, Question: e.Question}
		for _, points := range worth[max(0, len(worth)-max(e.Require, 1)):] {
			info.MaxPoints += points
		}
		info.MaxPoints = tidy(info.MaxPoints)
		return info
	})
}
