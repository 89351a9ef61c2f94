package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// This file has the three ways to do each kind of work.

func each[T any](items []T, do func(T) error) error {
	for _, item := range items {
		if err := do(item); err != nil {
			return err
		}
	}
	return nil
}

func ignoringResult[T any](_ T, err error) error { return err }

// fromFile returns the command line's way to do the requests in a file.
func fromFile[T any](b *bench, command string, requests []T) func() error {
	return func() error {
		path, err := write(b, "requests.jsonl", requests...)
		return errors.Join(err, b.paraphrase(command, "--json", "--input", path))
	}
}

func (b *bench) scoring(name string, pairs []pair) feature {
	return feature{
		name: name, items: len(pairs), commandLine: fromFile(b, "score", pairs),
		http: func(s *server) error { return each(pairs, func(p pair) error { return s.post("/v1/score", p) }) },
		inLibrary: func() error {
			return each(pairs, func(p pair) error {
				options := pipeline.Options{Pair: pipeline.PairOptions{Restatement: p.Restatement}}
				return ignoringResult(b.library.Score(context.Background(), p.A, p.B, options))
			})
		},
	}
}

func (b *bench) assessing(name string, turns []turn) feature {
	return feature{
		name: name, items: len(turns), commandLine: fromFile(b, "assess", turns),
		http: func(s *server) error { return each(turns, func(t turn) error { return s.post("/v1/assess", t) }) },
		inLibrary: func() error {
			return each(turns, func(t turn) error {
				g, err := b.library.Prepare(context.Background(), t.Exercise, pipeline.Options{})
				if err != nil {
					return err
				}
				return ignoringResult(g.Assess(context.Background(), t.Answer, t.History...))
			})
		},
	}
}

func (b *bench) checking(name string, turns []turn) feature {
	return feature{
		name: name, items: len(turns),
		http: func(s *server) error {
			return each(turns, func(t turn) error { return s.post("/v1/check", t.Exercise) })
		},
		commandLine: func() error {
			for n, t := range turns {
				if _, err := write(b, fmt.Sprintf("%s/%d.json", name, n), t.Exercise); err != nil {
					return err
				}
			}
			return b.paraphrase("check", filepath.Join(b.work, name))
		},
		inLibrary: func() error {
			return each(turns, func(t turn) error {
				return ignoringResult(b.library.Check(context.Background(), t.Exercise, pipeline.Options{}))
			})
		},
	}
}

func (q question) batch() (answers []map[string]string) {
	for _, row := range q.rows {
		answers = append(answers, map[string]string{"answer": row.Answer})
	}
	return answers
}

// grading is of a whole class. HTTP and the library give the order of review too, but write no workbook.
func (b *bench) grading(name string, questions []question) feature {
	return feature{
		name: name, items: 1,
		http: func(s *server) error {
			return each(questions, func(q question) error {
				return s.post("/v1/assess/batch", struct {
					exercise.Exercise
					Answers []map[string]string `json:"answers"`
				}{q.Exercise, q.batch()})
			})
		},
		commandLine: func() error { return b.gradeSheet(questions) },
		inLibrary:   func() error { return each(questions, b.gradeInLibrary) },
	}
}

func (b *bench) gradeInLibrary(q question) error {
	g, err := b.library.Prepare(context.Background(), q.Exercise, pipeline.Options{})
	graded := make([]pipeline.Graded, len(q.rows))
	for i := 0; i < len(q.rows) && err == nil; i++ {
		graded[i] = pipeline.Graded{Answer: q.rows[i].Answer, Students: 1}
		graded[i].Result, err = g.Assess(context.Background(), q.rows[i].Answer)
	}
	if err == nil {
		g.Review(graded)
	}
	return err
}

func (b *bench) gradeSheet(questions []question) error {
	key, class := [][]string{{"question", "column", "reference", "allow"}}, [][]string{{"Name"}}
	for n, q := range questions {
		row := []string{q.Question, fmt.Sprintf("Task %c", 'A'+n), q.References[0].Text, strings.Join(q.References[0].Wordings, "\n")}
		key, class[0] = append(key, row), append(class[0], row[1])
		for i, answer := range q.rows {
			if n == 0 {
				class = append(class, []string{fmt.Sprint("Student ", i)})
			}
			class[i+1] = append(class[i+1], answer.Answer)
		}
	}
	in := func(name string) string { return filepath.Join(b.work, name) }
	for name, rows := range map[string][][]string{"key.csv": key, "class.csv": class} {
		var content bytes.Buffer
		err := each(rows, func(cells []string) error { return sheet.WriteCSV(&content, cells) })
		if err := errors.Join(err, os.WriteFile(in(name), content.Bytes(), 0o600)); err != nil {
			return err
		}
	}
	return errors.Join(b.paraphrase("grade", in("class.csv"), "--key", in("key.csv"), "--out", in("marks.xlsx")), os.Remove(in("marks.xlsx")))
}

func (b *bench) learning(name string, q question) feature {
	f := b.grading(name, []question{q})
	var turns []turn
	for _, row := range q.rows {
		turns = append(turns, turn{Exercise: q.Exercise, Answer: row.Answer})
	}
	f.commandLine = fromFile(b, "assess", turns)
	return f
}

// storing records a class's answers, and marks the first of the review ten times. The command line then evaluates
// those marks. The library has no store.
func (b *bench) storing(name string, q question) feature {
	id := fmt.Sprint("stored-", len(q.rows))
	exercises, err := write(b, "exercises/"+id+".json", q.Exercise)
	markOne := func(s *server) error {
		var review struct {
			Answers []struct {
				ID string `json:"answer_id"`
			}
		}
		if err := s.call(http.MethodGet, "/v1/exercises/"+id+"/review", nil, &review); err != nil || len(review.Answers) == 0 {
			return errors.Join(err, errors.New("there is nothing to review"))
		}
		mark := map[string]int{"points": int(review.Answers[0].ID[0] % 2)}
		return s.call(http.MethodPut, "/v1/answers/"+review.Answers[0].ID+"/mark", mark, nil)
	}
	return feature{
		name: name, items: 1,
		http: func(s *server) error {
			err := errors.Join(err, s.post("/v1/assess/batch", map[string]any{"exercise": id, "answers": q.batch()}))
			for marks := 0; marks < 10 && err == nil; marks++ {
				err = markOne(s)
			}
			return err
		},
		commandLine: func() error {
			return b.paraphrase("evaluate", "--store", filepath.Join(b.work, "marks.db"), "--exercises", filepath.Dir(exercises))
		},
	}
}
