// Package sheet reads and writes users' files, as people save them: workbooks, CSV,
// TSV and JSON Lines, and MSRPC as Microsoft ships it. A row that cannot be read is
// an error that names the file, the line and the cause.
package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/lexical/wordlist"
	"github.com/paraphrased/paraphrased/pkg/exercise"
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
	Source
	Kind Kind
	// Labelled makes a label, or points, necessary in each row, unless SkipUnlabelled. Without it labels are not read.
	Labelled, SkipUnlabelled bool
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

	// Exercise is that of an answer. A pair has only its Equivalents and Format, and the Format is the answer's too.
	exercise.Exercise
	Answer           string
	History, Prompts []string

	// These are empty unless the row gives them.
	LLM         string
	Encoder     *bool
	Restatement bool

	// Positive is the label: a paraphrase, or a correct answer. Verdict is the
	// finer label of an answer, and is empty if that is only known to be wrong.
	Positive bool
	Verdict  exercise.Verdict
	// Stated and Contradicted are the IDs of references. They are nil unless the row labels its references.
	Stated, Contradicted []string
	// Points is the teacher's, if the row has them.
	Points *float64
}

// Texts returns a pair's two texts, or an answer's question, the answer, each wording and each earlier turn.
func (row *Row) Texts() []string {
	if len(row.References) == 0 && row.MaxPoints == 0 {
		return []string{row.TextA, row.TextB}
	}
	texts := []string{row.Question, row.Answer}
	for _, reference := range row.References {
		texts = append(append(texts, reference.Text), reference.Wordings...)
	}
	return slices.Concat(texts, row.History, row.Prompts)
}

// Topic is the same for answers to one question. It includes a reference, since
// many questions are just "Explain your reasoning".
func (row *Row) Topic() string { return row.Question + "\n" + row.FirstReference() }

// FirstReference returns the text of the first reference, or "" if there is none.
func (row *Row) FirstReference() string {
	if len(row.References) == 0 {
		return ""
	}
	return row.References[0].Text
}

// Label returns an answer's label as an example takes it.
func (row *Row) Label() exercise.Verdict { return cmp.Or(row.Verdict, exercise.Incorrect) }

// SetMark makes the row that of a marked answer. The mark must have been resolved.
func (row *Row) SetMark(mark exercise.Example) {
	row.Answer, row.History, row.Prompts, row.Points, row.Stated = mark.Answer, mark.History, mark.Prompts, mark.Points, mark.Stated
	if row.Positive = mark.Label == exercise.Correct; mark.Label != exercise.Incorrect {
		row.Verdict = mark.Label
	}
}

// Example returns a labelled answer as a teacher's mark. It has the row's points and ideas if they agree with it.
func (row *Row) Example() exercise.Example {
	whole := exercise.Example{Answer: row.Answer, Label: row.Label(), Points: row.Points, Stated: row.Stated}
	if _, err := row.Numbered().Resolve(whole); err == nil {
		return whole
	}
	return exercise.Example{Answer: row.Answer, Label: row.Label()}
}

// Reader streams a file's rows.
type Reader struct {
	Kind Kind
	// Header names the rows' Cells.
	Header []string
	// Warnings are about the header. Skipped counts the rows so far that had no label.
	Warnings []string
	Skipped  int

	file    *file
	options Options
	where   func(number int) string
	read    func() (row Row, label string, err error)
}

// Open opens a file, or standard input for "-", and reads its header.
func Open(path string, options Options) (*Reader, error) {
	f, err := openFile(path)
	if err != nil {
		return nil, err
	}
	r := &Reader{file: f, options: options}
	all, text, err := readings(f, options.Source)
	first := ""
	if text != nil {
		first, _ = text.next() // the table's reader reports the error
	}
	switch {
	case err != nil:
	case strings.HasPrefix(strings.TrimSpace(first), "{"):
		r.startJSON(text, first)
	case strings.TrimSpace(first) == "[" || strings.HasPrefix(first, "[{"):
		err = text.errorAt(text.number+1, "this is a JSON list; write JSON Lines, with one object on each line")
	default:
		err = r.startTable(f, all)
	}
	if err != nil {
		return nil, errors.Join(err, f.close())
	}
	return r, nil
}

// OfAnswers returns a reader of some labelled answers that have been read already, from a sheet of a workbook.
func OfAnswers(name string, rows []Row) *Reader {
	r := &Reader{Kind: Answers, file: &file{name: name, close: func() error { return nil }}}
	r.where = func(number int) string { return fmt.Sprintf("%s row %d", name, number) }
	r.read = func() (row Row, _ string, _ error) {
		if len(rows) == 0 {
			return row, "", io.EOF
		}
		row, rows = rows[0], rows[1:]
		return row, "", nil
	}
	return r
}

// Close closes the file.
func (r *Reader) Close() error { return r.file.close() }

// Name returns the file's name, for messages.
func (r *Reader) Name() string { return r.file.name }

// Where names a row's place, for messages.
func (r *Reader) Where(row *Row) string { return r.where(row.Line) }

// Next returns the next row, or io.EOF.
func (r *Reader) Next() (Row, error) {
	for {
		row, label, err := r.read()
		switch {
		case err != nil || !r.options.Labelled:
			return row, err
		case strings.TrimSpace(label) == "" && (row.Points != nil || row.Stated != nil):
			mark, err := row.Numbered().Resolve(exercise.Example{Points: row.Points, Stated: row.Stated})
			if label, row.Points = string(mark.Label), mark.Points; err != nil {
				return Row{}, fmt.Errorf("%s: %w", r.Where(&row), err)
			}
		case strings.TrimSpace(label) == "" && r.options.SkipUnlabelled:
			r.Skipped++
			continue
		}
		if err := row.setLabel(label, r.Kind); err != nil {
			return Row{}, fmt.Errorf("%s: %w", r.Where(&row), err)
		}
		return row, nil
	}
}

// All returns the remaining rows, of which there must be some.
func (r *Reader) All() (rows []Row, err error) {
	for {
		row, err := r.Next()
		switch {
		case errors.Is(err, io.EOF) && len(rows) == 0 && r.Skipped > 0:
			return nil, fmt.Errorf("%s: none of its %d rows has a label", r.Name(), r.Skipped)
		case errors.Is(err, io.EOF) && len(rows) == 0:
			return nil, fmt.Errorf("%s has a header but no rows", r.Name())
		case errors.Is(err, io.EOF):
			return rows, nil
		case err != nil:
			return nil, err
		case len(rows) == maxRowsInMemory:
			return nil, fmt.Errorf("%s has more than the limit of %d rows", r.Name(), maxRowsInMemory)
		}
		rows = append(rows, row)
	}
}

// ReadAll returns every row of a file.
func ReadAll(path string, options Options) ([]Row, Kind, error) {
	r, err := Open(path, options)
	if err != nil {
		return nil, "", err
	}
	defer r.Close()
	rows, err := r.All()
	return rows, r.Kind, err
}

// labelNames includes SemEval-2013's names for the verdicts.
var labelNames = wordlist.Groups(
	`yes 1 true y t paraphrase, no 0 false n f not_paraphrase incorrect wrong, correct right,
	no_answer non_domain, partial partially_correct_incomplete, contradictory, irrelevant, misconception`,
)

// decimalZeros is what a spreadsheet's number format adds to 1 and 0.
var decimalZeros = regexp.MustCompile(`([.,]0+)?(e\+0+)?$`)

func labelName(label string) string {
	if strings.HasPrefix(strings.TrimSpace(label), "-") {
		return "" // -1 is not 1
	}
	return labelNames[decimalZeros.ReplaceAllString(ColumnKey(label), "")]
}

// ParseLabel returns a verdict, or exercise.Incorrect, for a label as a teacher may type it.
func ParseLabel(label string) (exercise.Verdict, error) {
	switch name := labelName(label); name {
	case "yes":
		return exercise.Correct, nil
	case "no":
		return exercise.Incorrect, nil
	case "":
		return "", fmt.Errorf("the label %.64q is none of 1/0, yes/no, true/false, incorrect and the verdicts %v", label,
			exercise.Verdicts())
	default:
		return exercise.Verdict(name), nil
	}
}

func (row *Row) setLabel(label string, kind Kind) error {
	verdict, err := ParseLabel(label)
	switch {
	case strings.TrimSpace(label) == "":
		return errors.New("the label is missing")
	case kind == Pairs && verdict != exercise.Correct && verdict != exercise.Incorrect:
		return fmt.Errorf("the label %.64q is none of 1/0, yes/no and true/false", label)
	case verdict != exercise.Incorrect:
		row.Positive, row.Verdict = verdict == exercise.Correct, verdict
	}
	return err
}
