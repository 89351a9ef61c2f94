package sheet

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/paraphrased/paraphrased/internal/base/strict"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// namedFields are those that may have another name in a file, as their columns may.
var namedFields = []string{"text_a", "text_b", "question", "answer", "label"}

// parseLine reads a line of JSON Lines, which is a request with a label. Its fields' names may be in any case, and
// fields that are not ours are passed over, as extra columns are.
func (o *Options) parseLine(line string) *strict.Object {
	var written map[string]json.RawMessage
	err := json.Unmarshal([]byte(line), &written)
	if err != nil {
		err = fmt.Errorf("not a JSON object on one line: %w", err)
	}
	byKey, repeated := map[string]json.RawMessage{}, map[string]bool{}
	for name, value := range written {
		repeated[ColumnKey(name)] = byKey[ColumnKey(name)] != nil
		byKey[ColumnKey(name)] = value
	}
	fields := maps.Clone(byKey)
	for _, field := range slices.Concat(namedFields, exercise.Fields(), []string{"id", "history"}) {
		delete(fields, field)
		for _, name := range slices.Backward(o.names(field)) {
			if repeated[name] {
				err = fmt.Errorf("two fields are named %s, in different case or spacing", name)
			} else if value := byKey[name]; value != nil && string(value) != "null" {
				fields[field] = value
			}
		}
	}
	object := strict.Loose(fields)
	object.Fail(err)
	return object
}

// scalar returns a field that is a string, a number or a truth value, as text.
func scalar(o *strict.Object, name string) (text string) {
	var value json.RawMessage
	if o.Optional(name, &value, "") && json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

func (r *Reader) startJSON(text *lines, first string) {
	r.where = (&delimited{lines: text}).where
	r.Kind, r.Header = Pairs, []string{"id", "text_a", "text_b"}
	if r.options.Kind == Answers || r.options.Kind == Either && r.options.parseLine(first).Has("answer") {
		r.Kind, r.Header = Answers, []string{"id", "question", "answer"}
	}
	r.read = func() (row Row, label string, err error) {
		line, err := text.next()
		if err != nil {
			return Row{}, "", err
		}
		text.take(1)
		o := r.options.parseLine(line)
		row = r.decodeRow(o)
		if r.options.Labelled {
			label = scalar(o, "label")
			o.Optional("points", &row.Points, "a number")
			o.Optional("stated", &row.Stated, "a list of ids")
			o.Optional("contradicted", &row.Contradicted, "a list of ids")
		}
		if row.Line = text.number; o.Err() != nil {
			return Row{}, "", text.errorAt(row.Line, "%v", o.Err())
		}
		return row, label, nil
	}
}

func (r *Reader) decodeRow(o *strict.Object) (row Row) {
	row.ID = scalar(o, "id")
	o.Optional("encoder", &row.Encoder, "true or false")
	if o.Optional("llm", &row.LLM, "a string") && !slices.Contains([]string{"", "doubts", "always", "never"}, row.LLM) {
		o.Invalid("llm must be doubts, always or never")
	}
	if r.Kind == Answers {
		o.Required("answer", &row.Answer, "a string")
		row.Exercise = exercise.Decode(o)
		o.Optional("history", &row.History, "a list of strings")
		o.Optional("prompts", &row.Prompts, "a list of strings")
		row.Cells = []string{row.ID, row.Question, row.Answer}
		return row
	}
	o.Required("text_a", &row.TextA, "a string")
	o.Required("text_b", &row.TextB, "a string")
	o.Optional("restatement", &row.Restatement, "true or false")
	o.Optional("format", &row.Format, "text or html")
	o.Optional("equivalents", &row.Equivalents, "a list of lists of phrases")
	o.Fail(cmp.Or(row.Format.Validate(), equivalents.Validate(row.Equivalents)))
	row.Cells = []string{row.ID, row.TextA, row.TextB}
	return row
}
