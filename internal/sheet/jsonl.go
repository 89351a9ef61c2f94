package sheet

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
)

// record is one line: a request with a label. Other fields are passed over, as
// extra columns are.
type record struct {
	reader *Reader
	fields map[string]json.RawMessage
	err    error
}

func (r *Reader) parseRecord(line string) *record {
	var fields map[string]json.RawMessage
	rec := &record{reader: r, fields: map[string]json.RawMessage{}}
	if err := json.Unmarshal([]byte(line), &fields); err != nil {
		rec.err = fmt.Errorf("not a JSON object on one line: %w", err)
	}
	for name, value := range fields {
		rec.fields[columnKey(name)] = value
	}
	return rec
}

// get decodes a field, and reports whether the line has it.
func (rec *record) get(column string, into any, shape string) bool {
	for _, name := range rec.reader.names(column) {
		if value, ok := rec.fields[name]; ok && string(value) != "null" {
			if json.Unmarshal(value, into) != nil && rec.err == nil {
				rec.err = fmt.Errorf("%s is not %s", name, shape)
			}
			return true
		}
	}
	return false
}

func (rec *record) text(column string) (text string) {
	if !rec.get(column, &text, "a string") && rec.err == nil {
		rec.err = fmt.Errorf("%s is missing", rec.reader.names(column)[0])
	}
	return text
}

// scalar returns a string, number or truth value as text.
func (rec *record) scalar(column string) string {
	var value json.RawMessage
	var text string
	if rec.get(column, &value, "") && json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

func (r *Reader) startJSON(first string) {
	r.Kind, r.Header = Pairs, []string{"id", "text_a", "text_b"}
	if r.options.Kind == Answers || r.options.Kind == Either && r.parseRecord(first).get("answer", new(any), "") {
		r.Kind, r.Header = Answers, []string{"id", "question", "answer"}
	}
	r.read = func() (Row, string, error) {
		line, err := r.lines.next()
		if err != nil {
			return Row{}, "", err
		}
		r.lines.take(1)
		rec := r.parseRecord(line)
		row := rec.row()
		if row.Line = r.lines.number; rec.err != nil {
			return Row{}, "", r.lines.errorAt(row.Line, "%v", rec.err)
		}
		return row, rec.scalar("label"), nil
	}
}

func (rec *record) row() (row Row) {
	row.ID = rec.scalar("id")
	if rec.get("equivalents", &row.Equivalents, "a list of lists of phrases") && rec.err == nil {
		rec.err = equivalents.Validate(row.Equivalents)
	}
	if rec.reader.Kind == Pairs {
		row.TextA, row.TextB = rec.text("text_a"), rec.text("text_b")
		row.Cells = []string{row.ID, row.TextA, row.TextB}
		return row
	}
	rec.get("question", &row.Question, "a string")
	row.Answer = rec.text("answer")
	row.Cells = []string{row.ID, row.Question, row.Answer}
	var references []struct{ ID, Text, Kind string }
	rec.get("references", &references, "a list of objects with id, text and kind")
	for i, reference := range references {
		if kind := reference.Kind; rec.err == nil && (kind != "" && kind != "expectation" && kind != "misconception" || strings.TrimSpace(reference.Text) == "") {
			rec.err = fmt.Errorf("references[%d] needs a text, and a kind of expectation or misconception", i)
		}
		row.References = append(row.References, Reference{reference.ID, reference.Text, reference.Kind == "misconception"})
	}
	return row
}
