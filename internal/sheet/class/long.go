package class

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/sheet"
)

// unanswered is Blackboard's word for an empty answer.
const unanswered = "<Unanswered>"

// longColumns are those of a sheet with a row for each student and question, as Blackboard and Brightspace write it.
type longColumns struct {
	// The columns before student say who it is.
	student, question int
	// These are -1 if the sheet lacks them. The last two are Brightspace's Answer Match and Q Type.
	answer, attempt, match, kind int
}

func longColumnsOf(header []string) (l longColumns, ok bool) {
	l = longColumns{
		student:  placeIn(header, "section_#", "q_#", "q_type", "question_id", "question", "q_text", "question_text"),
		question: placeIn(header, "question", "q_text", "question_text"), answer: placeIn(header, "answer"),
		attempt: placeIn(header, "attempt_#", "attempt"), match: placeIn(header, "answer_match"), kind: placeIn(header, "q_type"),
	}
	return l, l.student > 0 && l.question > 0 && max(l.answer, l.match) > l.student
}

// answerIn returns what a row has of the student's answer, and whether its question may have more rows. Brightspace
// has a row for each blank and each choice, and chooses the column by the type of the question.
func (l longColumns) answerIn(cells []string) (answer string, inParts bool, err error) {
	kind, match := strings.ToUpper(sheet.CellAt(cells, l.kind)), sheet.CellAt(cells, l.match)
	if answer = sheet.CellAt(cells, l.answer); answer == unanswered {
		answer = ""
	}
	isBlank, isChoice := slices.Contains([]string{"FIB", "SA", "MSA"}, kind), slices.Contains([]string{"MC", "T/F", "TF", "M-S", "MS"}, kind)
	switch {
	case (isBlank || isChoice) && l.match < 0, kind != "" && !isBlank && l.answer < 0:
		return "", false, errors.New("Brightspace puts answers under both Answer and Answer Match, and one is missing: export it again") //nolint:staticcheck // It is a name.
	case isBlank || l.answer < 0:
		return match, isBlank, nil
	case isChoice && strings.EqualFold(match, "checked"):
		return answer, true, nil
	case isChoice && (match == "" || strings.EqualFold(match, "unchecked")):
		return "", true, nil
	case kind == "" && match != "":
		return "", false, errors.New("it has an Answer Match, and no Q Type to say whether that is the student's: export it again")
	case kind != "WR" && match != "":
		return "", false, fmt.Errorf("a question of the type %q cannot be graded: take it out of the key", kind)
	}
	return answer, false, nil
}

// gather turns a long sheet into one with a row for each attempt, and a column for each of the key's questions.
func (c *Class) gather(l longColumns) ([]slot, error) {
	rows, numbers, slots := c.Rows, c.Numbers, make([]slot, len(c.Questions))
	c.Header, c.Rows, c.Numbers, c.aboutStudent = slices.Clone(c.Header[:l.student]), nil, nil, l.student
	for i, q := range c.Questions {
		c.Header, slots[i] = append(c.Header, q.Title), slot{place: l.student + i, question: q}
	}
	latest, named, userPlace := map[string]int{}, c.byText(), username(c)
	for n, cells := range rows {
		student := strings.Join(cells[:l.student], "\x00")
		if user := sheet.CellAt(cells, userPlace); user != "" && l.attempt >= 0 { // A name may have been corrected in one row.
			student = strings.ToLower(spaced(user) + "\x00" + spaced(cells[l.attempt]))
		}
		row, known := latest[student]
		found := named(cells[l.question])
		i := -1
		if len(found) > 0 {
			i = slices.Index(c.Questions, found[0])
		}
		answer, inParts, err := l.answerIn(cells)
		again := known && i >= 0 && !slots[i].responses[row].notAsked && !inParts
		switch {
		case len(found) > 1:
			return nil, fmt.Errorf("%d rows of the key are for the question %q", len(found), found[0].Title)
		case strings.Trim(student, "\x00") == "":
			return nil, fmt.Errorf("row %d does not say whose answer it is", numbers[n])
		case again && l.attempt >= 0:
			return nil, fmt.Errorf("row %d has %q a second time in one attempt: take it out of the key", numbers[n], found[0].Title)
		case i >= 0 && err != nil:
			return nil, fmt.Errorf("row %d: %w", numbers[n], err)
		case again:
			c.warn("row %d has a question that its student has answered already, so it starts another attempt", numbers[n])
		}
		if again || !known {
			row, latest[student] = len(c.Rows), len(c.Rows)
			c.Rows = append(c.Rows, slices.Concat(cells[:l.student], make([]string, len(slots))))
			c.Numbers = append(c.Numbers, numbers[n])
			for j := range slots {
				slots[j].responses = append(slots[j].responses, response{notAsked: true})
			}
		}
		if i < 0 {
			c.warn("the key lacks the question %.80q, so it is not graded", spaced(cells[l.question]))
			continue
		}
		if earlier := slots[i].responses[row].answer; earlier != "" {
			answer = strings.TrimSuffix(earlier+"; "+answer, "; ")
		}
		c.Rows[row][slots[i].place], slots[i].responses[row] = answer, response{answer: answer}
	}
	return slots, nil
}
