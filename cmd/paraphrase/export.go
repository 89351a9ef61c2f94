package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/base/files"
	"github.com/paraphrased/paraphrased/internal/sheet/class"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

type exportCommand struct {
	Key      string   `arg:"" help:"A key, as grade reads it."`
	Out      string   `required:"" placeholder:"DIR" help:"The folder to write a NAME.json in for each question."`
	Reviewed []string `sep:"none" placeholder:"MARKS.xlsx" help:"A workbook whose marks become the exercises' examples. It may be given several times."`
	sourceFlags
}

// Run writes the exercises. A file that it would change is first backed up.
func (e *exportCommand) Run(c *console) error {
	key, err := class.ReadKey(e.Key, e.source(), c.Format)
	if err != nil {
		return err
	}
	reviews, err := readReviews(key, e.Reviewed)
	if err == nil {
		err = key.Keep(reviews...)
	}
	if err != nil {
		return err
	}
	c.warn(key.Warnings)
	if n := len(key.Leftovers); n > 0 {
		c.note("warning: %d marks are for questions that the key lacks, such as %.80q", n, key.Leftovers[0].Question)
	}
	if err := os.MkdirAll(e.Out, 0o777); err != nil {
		return err
	}
	exported := map[string]exercise.Exercise{}
	err = exercise.EachFile(e.Out, func(f exercise.File) {
		exported[f.Name] = f.Exercise // Even a damaged file keeps its name from other questions.
	})
	if err != nil {
		return err
	}
	for i, name := range key.Names(exported) {
		delete(exported, name)
		form, path := key.Questions[i].Marked(), filepath.Join(e.Out, name+".json")
		if form.Format == exercise.Text {
			form.Format = ""
		}
		if err := c.writeExercise(path, form); err != nil {
			return err
		}
		fmt.Fprintf(c.stdout, "Wrote %s, with %d examples.\n", path, len(form.Examples))
	}
	if len(exported) > 0 {
		c.note("%s also has exercises that are not in this key, and they are left as they are: %s", e.Out,
			strings.Join(slices.Sorted(maps.Keys(exported)), ", "))
	}
	return nil
}

func (c *console) writeExercise(path string, form any) error {
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(form); err != nil {
		return err
	}
	if old, err := os.ReadFile(path); err == nil && !bytes.Equal(old, content.Bytes()) {
		backup, err := files.Backup(path)
		if err != nil {
			return err
		}
		c.note("warning: %s was different, and is kept as %s", path, backup)
	}
	return files.Write(path, content.Bytes())
}
