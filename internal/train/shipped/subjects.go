package shipped

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/eval"
	"github.com/paraphrased/paraphrased/internal/train/fit"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// RealSet is a set of real students' answers, with their teachers' marks.
type RealSet struct {
	Name, Folder string
	// Every thins a large set, to one row in so many.
	Every int
}

// RealSets are those that nothing is trained on, and that every choice is made by.
var RealSets = []RealSet{
	{"DT-Grade", "dt-grade", 1}, {"Powergrading", "powergrading", 1}, {"SPRAG", "sprag", 3}, {"Quill", "quill", 18},
	{"Physics rubrics", "physics-rubrics", 1},
}

// Read returns a set's rows, each with its points. Where a set has only grades from 0 to 1, 0.7 is a pass.
func (s RealSet) Read(data string) (rows []sheet.Row, err error) {
	const pass = 0.7
	path := filepath.Join(data, s.Folder, "answers.jsonl.gz")
	content, errText := sheet.ReadText(path, "")
	all, _, err := sheet.ReadAll(path, sheet.Options{})
	if err := cmp.Or(errText, err); err != nil {
		return nil, err
	}
	lines := strings.Split(content, "\n")
	for i := 0; i < len(all); i += s.Every {
		var mark struct {
			exercise.Example
			Score float64
		}
		if err := json.Unmarshal([]byte(lines[i]), &mark); err != nil {
			return nil, err
		}
		row := all[i]
		row.Positive = mark.Label == exercise.Correct || mark.Label == "" && mark.Score >= pass
		if row.Points, row.Stated = mark.Points, mark.Stated; row.Points == nil && row.Positive {
			row.Points = new(row.Worth())
		}
		row.Points, row.Step = cmp.Or(row.Points, new(0.0)), 1
		if row.Positive {
			row.Verdict = exercise.Correct
		} else if *row.Points > 0 {
			row.Verdict = exercise.Partial
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// otherSubjects measures each of RealSets, and all of them together.
func (m *measurement) otherSubjects(data string) {
	together, count := map[judge.Row][][][]eval.Mark{}, 0
	for _, set := range RealSets {
		rows, err := set.Read(data)
		var answers []*fit.Answer
		if m.err = cmp.Or(m.err, err); m.err == nil {
			answers, m.err = m.Answers(m.ctx, m.profile, rows)
		}
		count += len(answers)
		m.eachAnswerMode(answers, func(f *fit.AnswerFigures) {
			places, byQuestion := map[string]int{}, [][]eval.Mark{}
			for i, a := range answers {
				if _, seen := places[a.Row.Topic()]; !seen {
					places[a.Row.Topic()], byQuestion = len(places), append(byQuestion, nil)
				}
				byQuestion[places[a.Row.Topic()]] = append(byQuestion[places[a.Row.Topic()]], f.Marks[i])
			}
			together[m.depth] = append(together[m.depth], byQuestion)
			m.rate(set.Name+", κ", eval.WeightedKappa(f.Marks), len(answers))
			m.verdicts(set.Name, &f.Correct)
			m.rate(set.Name+", errors that are uncertain", f.Correct.ErrorsFlagged(), f.Correct.All.Errors())
		})
	}
	for _, depth := range m.modes() {
		mean, standardError := eval.MeanKappa(together[depth])
		text := fmt.Sprintf("%.3f ± %.3f", mean, standardError)
		m.figures = append(m.figures, Figure{"The real sets together, mean κ", depth, mean, count, text})
	}
}
