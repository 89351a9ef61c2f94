package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/sheet/class"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

type checkCommand struct {
	Files []string `arg:"" name:"file" help:"An exercise (NAME.json), a folder of them, or a key."`
	JSON  bool     `help:"Print a line of JSON for each exercise."`
	sourceFlags
}

// source is an exercise, with where it stands. If it could not be read, err says why.
type source struct {
	name     string
	exercise pipeline.Exercise
	err      error
}

func (k *checkCommand) read(c *console, path string) (all []source) {
	add := func(f exercise.File) { all = append(all, source{f.Path, f.Exercise, f.Err}) }
	var err error
	if info, errStat := os.Stat(path); errStat == nil && info.IsDir() {
		err = exercise.EachFile(path, add)
	} else if strings.EqualFold(filepath.Ext(path), ".json") {
		add(exercise.ReadFile(path))
	} else {
		var key *class.Class
		if key, err = class.ReadKey(path, k.source(), c.Format); err == nil {
			c.warn(key.Warnings)
			for _, q := range key.Questions {
				all = append(all, source{name: fmt.Sprintf("%s %.80q", path, q.Title), exercise: q.Exercise})
			}
		}
	}
	if err != nil {
		all = append(all, source{name: path, err: err})
	}
	return all
}

func describeProblem(where string, p pipeline.Problem) string {
	if p.Reference != "" {
		where += fmt.Sprintf(", %q", p.Reference)
	}
	return fmt.Sprintf("%s: %s (%s)", where, printable(p.Detail), p.Code)
}

// showReading prints an exercise's line of JSON, or else how its key was read, if that has more than its texts.
func (k *checkCommand) showReading(c *console, s source, problems []pipeline.Problem) error {
	e := s.exercise
	if k.JSON {
		line := map[string]any{"exercise": s.name, "problems": problems}
		if s.err == nil {
			line["read_as"] = e
		}
		return json.NewEncoder(c.stdout).Encode(line)
	}
	if !slices.ContainsFunc(e.References, func(r exercise.Reference) bool { return r.Notes() != nil || strings.Contains(r.ID, ".") }) {
		return nil
	}
	fmt.Fprintf(c.stdout, "%s is read as %d of these, for %g points:\n", s.name, e.Required(), e.Worth())
	for _, r := range e.Plain().References {
		lines := r.Notes()
		if r.Misconception {
			lines = append([]string{"a misconception"}, lines...)
		}
		fmt.Fprintf(c.stdout, "  %s: %s\n", printable(r.ID), printable(strings.Join(append([]string{r.Text}, lines...), " | ")))
	}
	return nil
}

// Run fails if any exercise has an error.
func (k *checkCommand) Run(ctx context.Context, c *console) error {
	p, err := c.pipeline()
	if err != nil {
		return err
	}
	exercises, counts := 0, map[string]int{}
	for _, path := range k.Files {
		for _, s := range k.read(c, path) {
			var problems []pipeline.Problem
			if exercises++; s.err == nil {
				s.exercise.Format = cmp.Or(s.exercise.Format, c.Format)
				problems, s.err = p.Check(ctx, s.exercise, pipeline.Options{})
			}
			if s.err != nil {
				problems = []pipeline.Problem{{Code: "invalid", Severity: "error", Detail: s.err.Error()}}
			}
			for _, problem := range problems {
				if counts[problem.Severity]++; !k.JSON {
					fmt.Fprintf(c.stdout, "%s: %s\n", problem.Severity, describeProblem(s.name, problem))
				}
			}
			if err := k.showReading(c, s, problems); err != nil {
				return err
			}
		}
	}
	outcome := fmt.Sprintf("%d exercises have %d errors and %d warnings", exercises, counts["error"], counts["warning"])
	if counts["error"] > 0 {
		return errors.New(outcome)
	} else if !k.JSON {
		_, err = fmt.Fprintln(c.stdout, outcome+".")
	}
	return err
}
