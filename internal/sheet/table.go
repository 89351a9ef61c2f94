package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

const (
	delimiters = "\t;,"
	// maxTitleRows is how far down the header may be.
	maxTitleRows = 20
	// maxCellLines bounds the search for the end of a quoted cell.
	maxCellLines = 200
)

// table reads delimited text.
type table struct {
	*lines
	delimiter rune
	header    []string
	columns   []string // the header, as columnKey gives it
	unquoted  bool     // quotes are ordinary text
}

// columnKey makes "Text A" and " text_a " the same name.
func columnKey(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return r == '_' || r == '-' || unicode.IsSpace(r)
	}), "_")
}

// findHeader skips any title rows, to the first that fits under some delimiter.
// It says what it wanted if there is none.
func findHeader(l *lines, wanted string, fits func(columns []string) bool) (*table, error) {
	first, firstNumber := "", 0
	for range maxTitleRows {
		line, err := l.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if l.take(1); first == "" {
			first, firstNumber = line, l.number
		}
		if t := tableUnder(l, line, fits); t != nil {
			return t, nil
		}
	}
	if first == "" {
		return nil, fmt.Errorf("%s is empty", l.name)
	}
	return nil, l.errorAt(firstNumber, "no header with %s; the file begins %.80q", wanted, first)
}

// tableUnder returns the table whose header is a line, or nil if it fits under no delimiter.
func tableUnder(l *lines, header string, fits func(columns []string) bool) *table {
	for _, delimiter := range delimiters {
		t := &table{lines: l, delimiter: delimiter}
		t.header, _ = t.parse(header, true)
		for i, name := range t.header {
			t.header[i], t.columns = strings.TrimSpace(name), append(t.columns, columnKey(name))
		}
		if fits(t.columns) {
			return t
		}
	}
	return nil
}

// column returns the place of the first of names that the table has, or -1.
func (t *table) column(names ...string) (int, error) {
	for _, name := range names {
		if i := slices.Index(t.columns, name); i >= 0 {
			if slices.Contains(t.columns[i+1:], name) {
				return -1, t.errorAt(t.number, "two columns are named %s", name)
			}
			return i, nil
		}
	}
	return -1, nil
}

func (t *table) parse(text string, lazyQuotes bool) ([]string, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = t.delimiter, lazyQuotes, t.delimiter != '\t'
	return reader.Read()
}

// row returns the next row that has anything in it, and the line that it starts on.
func (t *table) row() (cells []string, number int, err error) {
	for !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
		line, err := t.next()
		if err != nil {
			return nil, 0, err
		}
		number = t.number + 1
		if cells, err = t.split(line); err != nil {
			return nil, 0, err
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
	}
	for t.header != nil && len(cells) > len(t.header) {
		if cells[len(cells)-1] != "" {
			return nil, 0, t.errorAt(number, "%d cells under a header of %d: put quotes around a text that has %q in it", len(cells), len(t.header), t.delimiter)
		}
		cells = cells[:len(cells)-1]
	}
	return cells, number, nil
}

// split takes one record. Quotes are read as spreadsheets write them. Where they
// cannot be, they are text, as long as that gives the right number of cells.
func (t *table) split(line string) ([]string, error) {
	plain := strings.Split(line, string(t.delimiter))
	if t.unquoted || !strings.Contains(line, `"`) {
		t.take(1)
		return plain, nil
	}
	record, count := line, 1
	for ; strings.Count(record, `"`)%2 == 1 && count < maxCellLines && len(record) < maxLineBytes; count++ {
		more, ok := t.peek(count)
		if !ok {
			break
		}
		record += "\n" + more
	}
	fits := len(plain) == len(t.header)
	if cells, err := t.parse(record, false); err == nil {
		// Two stray quotes would swallow the cells, or the rows, between them.
		swallows := fits && (len(cells) != len(t.header) || t.delimiter == '\t' && strings.Contains(strings.Join(cells, ""), "\t"))
		if !swallows || count == 1 && t.delimiter != '\t' {
			t.take(count)
			return cells, nil
		}
	}
	if t.take(1); fits {
		return plain, nil
	}
	if cells, err := t.parse(line, true); err == nil && len(cells) == len(t.header) {
		return cells, nil
	}
	return nil, t.errorAt(t.number, `a quote is not closed: inside a quoted cell, write "" for "`)
}
