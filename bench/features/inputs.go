package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// pair is a request to score, and turn one to assess.
type pair struct {
	A           string `json:"text_a"`
	B           string `json:"text_b"`
	Restatement bool   `json:"restatement,omitempty"`
}

type turn struct {
	exercise.Exercise
	History []string `json:"history,omitempty"`
	Answer  string   `json:"answer"`
}

// question is an exercise with a class's answers to it.
type question struct {
	exercise.Exercise
	rows []sheet.Row
}

// corpora has real texts, on none of which speed has been tuned.
type corpora struct {
	// alike has STS-B's test pairs that people rated as much the same.
	alike []pair
	// short is SPRAG, long is SAF, rubrics is physics, and classes is Quill.
	short, long, rubrics, classes []question
}

func readCorpora(folder string) (*corpora, error) {
	c := &corpora{}
	table, err := os.ReadFile(filepath.Join(folder, "sts-b", "test.tsv"))
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(table)) {
		cells := strings.Split(strings.TrimSpace(line), "\t")
		if rating, _ := strconv.ParseFloat(cells[len(cells)-1], 64); rating >= 4 && strings.HasSuffix(cells[0], ".") && strings.HasSuffix(cells[1], ".") {
			c.alike = append(c.alike, pair{A: cells[0], B: cells[1]})
		}
	}
	for name, into := range map[string]*[]question{"sprag": &c.short, "saf": &c.long, "physics-rubrics": &c.rubrics, "quill": &c.classes} {
		rows, _, err := sheet.ReadAll(filepath.Join(folder, name, "answers.jsonl.gz"), sheet.Options{Labelled: name == "quill"})
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			i := slices.IndexFunc(*into, func(q question) bool { return q.Question == row.Question })
			if i < 0 {
				i, *into = len(*into), append(*into, question{Exercise: row.Exercise})
			}
			if len(row.Answer) <= pipeline.DefaultMaxTextLength {
				(*into)[i].rows = append((*into)[i].rows, row)
			}
		}
	}
	return c, nil
}

// pairs returns some pairs, each made of so many of the corpus's. They are joined as sentences, or else into one.
func (c *corpora) pairs(count, joined int, asSentences, restatement bool) (all []pair) {
	for n := range count {
		p := pair{Restatement: restatement}
		for i := range joined {
			next := c.alike[(7*(n*joined+i)+joined)%len(c.alike)]
			if !asSentences && i < joined-1 {
				next.A, next.B = strings.TrimSuffix(next.A, ".")+", and", strings.TrimSuffix(next.B, ".")+", and"
			}
			p.A, p.B = strings.TrimSpace(p.A+" "+next.A), strings.TrimSpace(p.B+" "+next.B)
		}
		all = append(all, p)
	}
	return all
}

// answers returns some answers of at least a length, from each question in turn.
func answers(questions []question, count, length int) (all []turn) {
	for n := range count {
		q := questions[n%len(questions)]
		t := turn{Exercise: q.Exercise}
		for i := n / len(questions); t.Answer == "" || len(t.Answer) < length; i++ {
			t.Answer = strings.TrimSpace(t.Answer + " " + q.rows[i%len(q.rows)].Answer)
		}
		t.Answer = strings.ToValidUTF8(t.Answer[:min(len(t.Answer), pipeline.DefaultMaxTextLength)], "")
		all = append(all, t)
	}
	return all
}

// withIdeas gives each turn a rubric of so many other questions' references.
func (c *corpora) withIdeas(turns []turn, ideas int) []turn {
	for n := range turns {
		turns[n].References, turns[n].Require = nil, ideas
		for i := range ideas {
			text := c.short[(n+i)%len(c.short)].References[0].Text
			turns[n].References = append(turns[n].References, exercise.Reference{ID: fmt.Sprint("e", i), Text: text})
		}
	}
	return turns
}

func (c *corpora) dialogues(count, turns int) (all []turn) {
	for n := range count {
		q := c.short[len(c.short)-1-n]
		t := turn{Exercise: q.Exercise, Answer: q.rows[0].Answer}
		for i := 1; i < turns; i++ {
			t.History = append(t.History, q.rows[i%len(q.rows)].Answer)
		}
		all = append(all, t)
	}
	return all
}

// class returns some questions, each with so many answers and so many of the teacher's marks on others.
func (c *corpora) class(first, questions, students, marks int) (all []question) {
	for n := range questions {
		q := c.classes[(first+n)%len(c.classes)]
		q.Question += strings.Repeat("?", 1+(first+n)/len(c.classes))
		for _, row := range q.rows[len(q.rows)-min(marks, len(q.rows)):] {
			label := map[bool]exercise.Verdict{true: exercise.Correct, false: exercise.Incorrect}[row.Positive]
			q.Examples = append(q.Examples, exercise.Example{Answer: row.Answer, Label: label})
		}
		q.rows = q.rows[:min(students, len(q.rows))]
		all = append(all, q)
	}
	return all
}
