package sheet

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/exact"
	"github.com/paraphrased/paraphrased/internal/exercise"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
)

// object is one line: a request with a label. Other fields are passed over, as
// extra columns are.
type object struct {
	reader *Reader
	fields map[string][]json.RawMessage // several if names differ only in case
	err    error
}

func (r *Reader) parseObject(line string) *object {
	var fields map[string]json.RawMessage
	o := &object{reader: r, fields: map[string][]json.RawMessage{}}
	if err := json.Unmarshal([]byte(line), &fields); err != nil {
		o.err = fmt.Errorf("not a JSON object on one line: %w", err)
	}
	for name, value := range fields {
		o.fields[ColumnKey(name)] = append(o.fields[ColumnKey(name)], value)
	}
	return o
}

// get decodes a field, and reports whether the line has it.
func (o *object) get(column string, into any, shape string) bool {
	for _, name := range o.reader.options.names(column) {
		values := o.fields[name]
		if len(values) > 1 {
			o.err = cmp.Or(o.err, fmt.Errorf("two fields are named %s, in different case or spacing", name))
			return true
		}
		if len(values) == 1 && string(values[0]) != "null" {
			if json.Unmarshal(values[0], into) != nil && o.err == nil {
				o.err = fmt.Errorf("%s is not %s", name, shape)
			}
			return true
		}
	}
	return false
}

func (o *object) text(column string) (text string) {
	if !o.get(column, &text, "a string") && o.err == nil {
		o.err = fmt.Errorf("%s is missing", o.reader.options.names(column)[0])
	}
	return text
}

// lenient decodes a field if it has the right shape. A file may have long had one of that name for its own ends.
func (o *object) lenient(column string, into any) {
	err := o.err
	o.get(column, into, "")
	o.err = err
}

// scalar returns a string, number or truth value as text.
func (o *object) scalar(column string) string {
	var value json.RawMessage
	var text string
	if o.get(column, &value, "") && json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

func (r *Reader) startJSON(text *lines, first string) {
	r.where = (&delimited{lines: text}).where
	r.Kind, r.Header = Pairs, []string{"id", "text_a", "text_b"}
	if r.options.Kind == Answers || r.options.Kind == Either && r.parseObject(first).get("answer", new(any), "") {
		r.Kind, r.Header = Answers, []string{"id", "question", "answer"}
	}
	r.read = func() (Row, string, error) {
		line, err := text.next()
		if err != nil {
			return Row{}, "", err
		}
		text.take(1)
		o := r.parseObject(line)
		row := o.row()
		label := ""
		if r.options.Labelled {
			label = o.scalar("label")
			o.lenient("stated", &row.Stated)
			o.lenient("contradicted", &row.Contradicted)
		}
		if row.Line = text.number; o.err != nil {
			return Row{}, "", text.errorAt(row.Line, "%v", o.err)
		}
		return row, label, nil
	}
}

func (o *object) row() (row Row) {
	row.ID = o.scalar("id")
	if o.get("equivalents", &row.Equivalents, "a list of lists of phrases") && o.err == nil {
		o.err = equivalents.Validate(row.Equivalents)
	}
	// A file may have long had fields of these names for its own ends.
	if format := o.scalar("format"); format == "html" || format == "text" {
		row.Format = format
	}
	if use, err := strconv.ParseBool(o.scalar("encoder")); err == nil {
		row.Encoder = &use
	}
	if when := o.scalar("llm"); when == "doubts" || when == "always" || when == "never" {
		row.LLM = when
	}
	if o.reader.Kind == Pairs {
		o.lenient("restatement", &row.Restatement)
		row.TextA, row.TextB = o.text("text_a"), o.text("text_b")
		row.Cells = []string{row.ID, row.TextA, row.TextB}
		return row
	}
	o.get("question", &row.Question, "a string")
	row.Answer = o.text("answer")
	row.Cells = []string{row.ID, row.Question, row.Answer}
	o.get("require", &row.Require, "a whole number")
	o.get("history", &row.History, "a list of strings")
	o.lenient("prompts", &row.Prompts)
	o.lenient("marking_notes", &row.MarkingNotes)
	o.get("examples", &row.Examples, "a list of objects with answer and label")
	var references []struct {
		exercise.Reference
		Points *float64 `json:"points"`
	}
	o.get("references", &references, "a list of objects with id, text and kind")
	for i, r := range references {
		if r.Kind != "" && r.Kind != "expectation" && r.Kind != "misconception" || strings.TrimSpace(r.Text) == "" {
			o.err = cmp.Or(
				o.err,
				fmt.Errorf("references[%d] needs a text, and a kind of expectation or misconception", i),
			)
		}
		reference := Reference{
			ID: r.ID, Text: r.Text, Wordings: r.Wordings, Misconception: r.Kind == "misconception",
			ExactCase: r.ExactCase,
			Match:     exact.Match(r.Match), Hint: r.Hint,
		}
		if r.Points != nil && *r.Points <= 0 {
			o.err = cmp.Or(o.err, fmt.Errorf("references[%d].points must be above 0", i))
		} else if r.Points != nil {
			reference.Points = *r.Points
		}
		row.References = append(row.References, reference)
	}
	if len(references) == 0 {
		o.err = cmp.Or(o.err, errors.New("there is no reference"))
	}
	return row
}
