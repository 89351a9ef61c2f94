package class

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/paraphrased/paraphrased/internal/exercise"
)

// Form returns a question as an exercise that is worth the key's points, with the teacher's marks as its examples.
func (q *Question) Form() exercise.Form {
	e := &q.Exercise
	form := exercise.Form{Question: e.Question, Require: e.Require, MarkingNotes: e.MarkingNotes}
	for _, r := range e.References {
		reference := exercise.Reference{
			ID:        r.ID,
			Text:      r.Text,
			ExactCase: r.ExactCase,
			Match:     string(r.Match),
			Hint:      r.Hint,
		}
		if reference.Points = q.Points / float64(max(e.Require, 1)); r.Misconception {
			reference.Kind = exercise.Misconception
		}
		form.References = append(form.References, reference)
	}
	for _, a := range q.examples() {
		label, _, _ := q.label(a.Mark) // Keep has checked it
		form.Examples = append(form.Examples, exercise.Example{Answer: a.Text, Label: string(label)})
	}
	return form
}

// Names returns a name for each question that is safe as a file's on any system.
func (c *Class) Names() (names []string) {
	const longest = 60
	taken := map[string]bool{"con": true, "prn": true, "aux": true, "nul": true, "": true}
	for _, q := range c.Questions {
		title := only(norm.NFD.String(strings.ToLower(q.Title)), func(r rune) bool { return !unicode.IsMark(r) })
		words := strings.FieldsFunc(title, func(r rune) bool { return r > unicode.MaxASCII || !isAlphanumeric(r) })
		for len(words) > 1 && len(strings.Join(words, "-")) > longest {
			words = words[:len(words)-1]
		}
		stem := fmt.Sprintf("%.*s", longest, strings.Join(words, "-"))
		name := stem
		for n := 2; taken[name]; n++ {
			name = strings.TrimPrefix(fmt.Sprintf("%s-%d", stem, n), "-")
		}
		names, taken[name] = append(names, name), true
	}
	return names
}
