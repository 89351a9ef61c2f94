package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/paraphrased/paraphrased/internal/server/desk"
	"github.com/paraphrased/paraphrased/internal/server/store"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// measureStore measures how this version and these readers agree with the marks in a store.
func (e *evaluateCommand) measureStore(ctx context.Context, c *console) (*report, error) {
	rows, err := e.readStore(ctx, c)
	if err != nil {
		return nil, err
	}
	p, err := c.pipeline()
	if err != nil {
		return nil, err
	}
	c.note("teachers mostly mark the hardest answers, so compare these figures with another run's, and not with a class's")
	return measureBothWays(ctx, c, p, rows, func(row *sheet.Row) string { return "the exercise " + row.ID })
}

// readStore returns a row for each stored mark that holds, with other marks as its examples.
func (e *evaluateCommand) readStore(ctx context.Context, c *console) (rows []sheet.Row, err error) {
	files := map[string]exercise.File{}
	if err := exercise.EachFile(e.Exercises, func(f exercise.File) { files[f.Name] = f }); err != nil {
		return nil, err
	}
	s, err := store.OpenToRead(ctx, e.Store)
	if err != nil {
		return nil, fmt.Errorf("--store: %w", err)
	}
	defer s.Close()
	revisions, err := s.Revisions(ctx)
	if err != nil {
		return nil, fmt.Errorf("--store: %w", err)
	}
	for _, name := range slices.Sorted(maps.Keys(revisions)) {
		f, found := files[name]
		if !found {
			c.note("warning: the marks for %q are left out, since %s has no such exercise", name, e.Exercises)
			continue
		} else if f.Err != nil {
			return nil, fmt.Errorf("%s: %w", f.Path, f.Err)
		}
		marks, unconfirmed, err := desk.ReadMarks(ctx, s, name, f.Exercise)
		if err != nil {
			return nil, fmt.Errorf("--store: %w", err)
		} else if unconfirmed > 0 {
			c.note("warning: %d marks for %q are left out, since its question or points have changed", unconfirmed, name)
		}
		rows = append(rows, heldOut(f, marks)...)
	}
	if len(rows) == 0 {
		return nil, errors.New("--store: it has no marks for these exercises")
	}
	return rows, nil
}

// heldOut returns a row for each of an exercise's marks, whose examples are the file's and the other marks. Each
// takes a fit of its own, so past a hundred marks a tenth of them are held out at a time.
func heldOut(f exercise.File, marks []exercise.Example) (rows []sheet.Row) {
	const mostSingly, manyFolds = 100, 10
	folds := len(marks)
	if folds > mostSingly {
		folds = manyFolds
	}
	for fold := range folds {
		held, taught := f.Exercise, f.Exercise
		held.Examples = nil
		for i := fold; i < len(marks); i += folds {
			held.Examples = append(held.Examples, marks[i])
		}
		// A mark on the same answer in other capitals would give the held one away.
		index := held.Marks()
		taught.Examples = slices.DeleteFunc(slices.Concat(f.Examples, marks), func(mark exercise.Example) bool {
			return index.FindDialogue(mark, f.Format) >= 0
		})
		taught.Examples = taught.Examples[max(0, len(taught.Examples)-exercise.MaxExamples):]
		for n, mark := range held.Examples {
			row := sheet.Row{Line: 1 + fold + n*folds, ID: f.Name, Exercise: taught}
			row.SetMark(mark)
			rows = append(rows, row)
		}
	}
	return rows
}
