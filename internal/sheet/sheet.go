// Package sheet reads files of pairs and of student answers, as people save
// them: CSV, TSV or JSON Lines, and MSRPC as Microsoft ships it. A row that cannot
// be read is an error that names the file, the line and the cause. None is skipped.
package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/lexical/wordlist"
)

// Kind is what a file's rows are.
type Kind string

// The kinds of file. Either, in Options, takes whichever the file is.
const (
	Either  Kind = ""
	Pairs   Kind = "pairs"
	Answers Kind = "answers"
)

// Options say how to read a file. The zero value suits a well-made one.
type Options struct {
	Kind Kind
	// Labelled makes a label necessary in each row. Without it labels are not read.
	Labelled bool
	Encoding string
	// Columns maps a standard column name to the file's own.
	Columns map[string]string
}

// Row is a pair or an answer.
type Row struct {
	Line int
	ID   string
	// Cells is the row as it stands in a table, or for JSON Lines its texts.
	Cells []string

	TextA, TextB string

	Question, Answer string
	References       []Reference

	Equivalents [][]string
	// Positive is the label: a paraphrase, or a correct answer. Verdict is the
	// finer label of an answer, and is empty if that is only known to be wrong.
	Positive bool
	Verdict  judge.Verdict
}

// Texts returns a pair's two texts, or an answer's question, the answer and each reference.
func (row *Row) Texts() []string {
	if len(row.References) == 0 {
		return []string{row.TextA, row.TextB}
	}
	texts := []string{row.Question, row.Answer}
	for _, reference := range row.References {
		texts = append(texts, reference.Text)
	}
	return texts
}

// Reference is an expectation or a misconception.
type Reference struct {
	ID, Text      string
	Misconception bool
}

// Reader streams a file's rows.
type Reader struct {
	Kind Kind
	// Header names the rows' Cells.
	Header []string

	lines   *lines
	options Options
	read    func() (row Row, label string, err error)
}

// Open opens a file, or standard input for "-", and reads its header.
func Open(path string, options Options) (*Reader, error) {
	l, err := openLines(path, options.Encoding)
	if err != nil {
		return nil, err
	}
	r := &Reader{lines: l, options: options}
	switch first, _ := l.next(); {
	case strings.HasPrefix(strings.TrimSpace(first), "{"):
		r.startJSON(first)
	case strings.TrimSpace(first) == "[" || strings.HasPrefix(first, "[{"):
		err = l.errorAt(l.number+1, "this is a JSON list; write JSON Lines, with one object on each line")
	default:
		err = r.startTable()
	}
	if err != nil {
		return nil, errors.Join(err, l.close())
	}
	return r, nil
}

// Close closes the file.
func (r *Reader) Close() error { return r.lines.close() }

// Name returns the file's name, for messages.
func (r *Reader) Name() string { return r.lines.name }

// Next returns the next row, or io.EOF.
func (r *Reader) Next() (Row, error) {
	row, label, err := r.read()
	switch {
	case err != nil:
		return Row{}, err
	case r.Kind == Answers && len(row.References) == 0:
		return Row{}, r.lines.errorAt(row.Line, "there is no reference")
	case r.options.Labelled:
		if err := row.setLabel(label, r.Kind); err != nil {
			return Row{}, r.lines.errorAt(row.Line, "%v", err)
		}
	}
	return row, nil
}

// ReadAll returns every row of a file.
func ReadAll(path string, options Options) ([]Row, Kind, error) {
	r, err := Open(path, options)
	if err != nil {
		return nil, "", err
	}
	defer r.Close()
	var rows []Row
	for {
		row, err := r.Next()
		switch {
		case errors.Is(err, io.EOF) && len(rows) == 0:
			return nil, "", fmt.Errorf("%s has a header but no rows", r.Name())
		case errors.Is(err, io.EOF):
			return rows, r.Kind, nil
		case err != nil:
			return nil, "", err
		}
		rows = append(rows, row)
	}
}

// labelNames includes SemEval-2013's names for the verdicts.
var labelNames = wordlist.Groups(`yes 1 true y t paraphrase, no 0 false n f not_paraphrase incorrect wrong, correct,
	no_answer non_domain, partial partially_correct_incomplete, contradictory, irrelevant, misconception`)

// decimalZeros is what a spreadsheet's number format adds to 1 and 0.
var decimalZeros = regexp.MustCompile(`([.,]0+)?(e\+0+)?$`)

func (row *Row) setLabel(label string, kind Kind) error {
	name := labelNames[decimalZeros.ReplaceAllString(columnKey(label), "")]
	switch {
	case strings.TrimSpace(label) == "":
		return errors.New("the label is missing")
	case name == "yes" || name == "correct":
		row.Positive, row.Verdict = true, judge.Correct
	case name == "no":
	case kind == Pairs:
		return fmt.Errorf("the label %q is none of 1/0, yes/no and true/false", label)
	case name == "":
		return fmt.Errorf("the label %q is none of 1/0, yes/no, true/false and the verdicts %v", label, judge.Verdicts)
	default:
		row.Verdict = judge.Verdict(name)
	}
	return nil
}

// aliases are the names that public corpora give the standard columns.
var aliases = map[string][]string{
	"text_a": {"#1_string", "sentence1", "texta"}, "text_b": {"#2_string", "sentence2", "textb"},
	"label": {"quality"}, "reference": {"reference_1"},
}

// names returns what a standard column may be called in this file.
func (r *Reader) names(column string) []string {
	if own := r.options.Columns[column]; own != "" {
		return []string{columnKey(own)}
	}
	return append([]string{column}, aliases[column]...)
}

var requiredColumns = map[Kind][]string{Pairs: {"text_a", "text_b"}, Answers: {"answer", "reference"}}

// kinds returns the kinds that the file may be, and says which columns they need.
func (r *Reader) kinds() (kinds []Kind, wanted string) {
	var options []string
	for _, kind := range []Kind{Pairs, Answers} {
		if cmp.Or(r.options.Kind, kind) == kind {
			columns := requiredColumns[kind]
			kinds, options = append(kinds, kind), append(options, r.names(columns[0])[0]+" and "+r.names(columns[1])[0])
		}
	}
	return kinds, "the columns " + strings.Join(options, ", or ")
}

var referenceColumn = regexp.MustCompile(`^(reference|misconception)(_?\d+)?$`)

func (r *Reader) startTable() error {
	kinds, wanted := r.kinds()
	t, err := findHeader(r.lines, wanted, func(columns []string) bool {
		return slices.ContainsFunc(kinds, func(kind Kind) bool {
			r.Kind = kind
			return !slices.ContainsFunc(requiredColumns[kind], func(column string) bool {
				return !slices.ContainsFunc(r.names(column), func(name string) bool { return slices.Contains(columns, name) })
			})
		})
	})
	if err != nil {
		return err
	}
	r.Header, t.unquoted = t.header, t.delimiter == '\t' && slices.Contains(t.columns, "#1_string")
	place, needed := map[string]int{}, 0
	for _, column := range append([]string{"id", "label", "question"}, requiredColumns[r.Kind]...) {
		if place[column], err = t.column(r.names(column)...); err != nil {
			return err
		}
		required := column == "label" && r.options.Labelled || r.options.Columns[column] != "" || slices.Contains(requiredColumns[r.Kind], column)
		if required && place[column] < 0 {
			return t.errorAt(t.number, "there is no column %s among %q", r.names(column)[0], t.header)
		} else if required {
			needed = max(needed, place[column]+1)
		}
	}
	r.read = func() (Row, string, error) {
		cells, line, err := t.row()
		if err != nil {
			return Row{}, "", err
		}
		if len(cells) < needed {
			return Row{}, "", t.errorAt(line, "the row ends before its %s column", t.header[needed-1])
		}
		cells = append(cells, make([]string, len(t.header)-len(cells))...)
		cell := func(column string) string {
			if i, ok := place[column]; ok && i >= 0 {
				return cells[i]
			}
			return ""
		}
		row := Row{Line: line, ID: cell("id"), Cells: cells, TextA: cell("text_a"), TextB: cell("text_b"), Question: cell("question"), Answer: cell("answer")}
		for i, name := range t.columns {
			if r.Kind == Answers && cells[i] != "" && (i == place["reference"] || referenceColumn.MatchString(name)) {
				row.References = append(row.References, Reference{name, cells[i], i != place["reference"] && name[0] == 'm'})
			}
		}
		return row, cell("label"), nil
	}
	return nil
}
