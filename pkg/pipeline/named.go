package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// readExercises replaces the pipeline's exercises with those that their folder now has. A file that cannot be used
// keeps its old version, if there is one, and is listed in p.skipped. If the folder cannot be read, nothing changes.
//
// An exercise is only checked here. It is analysed when it is first used, and that work is kept in the cache, so
// memory follows the exercises that are in use.
func (p *Pipeline) readExercises() error {
	if p.config.ExerciseDir == "" {
		return nil
	}
	all, skipped := map[string]*Accepted{}, []error(nil)
	err := exercise.EachFile(p.config.ExerciseDir, func(f exercise.File) {
		e, err := p.Accept(f.Exercise)
		err = cmp.Or(f.Err, err)
		old, hadOne := p.exercises[f.Name]
		switch _, taken := all[f.Name]; {
		case taken:
			skipped = append(skipped, fmt.Errorf("exercise %s is skipped: another file has its name", f.Path))
		case err == nil:
			all[f.Name], e.name = e, f.Name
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

// Skipped returns an error that names each file of Config.ExerciseDir that could not be used, or nil.
func (p *Pipeline) Skipped() error { return errors.Join(p.skipped...) }

// Exercise returns one of Config.ExerciseDir's, or ErrUnknownExercise. Its lists are shared, and must not be changed.
func (p *Pipeline) Exercise(name string) (Exercise, error) {
	a, err := p.Named(name)
	if err != nil {
		return Exercise{}, err
	}
	return a.written, nil
}

// Named is Exercise in the form that PrepareAccepted takes.
func (p *Pipeline) Named(name string) (*Accepted, error) {
	a, ok := p.exercises[name]
	if !ok {
		return nil, requestError{ErrUnknownExercise, fmt.Sprintf("there is no exercise %.64q", name)}
	}
	return a, nil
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
		e := p.exercises[name].written
		return ExerciseInfo{Name: name, Digest: e.Digest, Question: e.Question, MaxPoints: e.Worth()}
	})
}
