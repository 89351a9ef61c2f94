package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// maxTitleRows is how far down the header may be.
const maxTitleRows = 20

// record is a row as its file has it.
type record struct {
	cells  []string
	quoted []bool // by cell, or nil
	number int
}

// records is a text file under one delimiter, or a sheet of a workbook.
type records interface {
	record() (record, error)
	// settle is called on the one reading that is chosen, below its header.
	settle(width int)
	where(number int) string
}

// Table reads the rows under a header.
type Table struct {
	Name   string
	Header []string
	// Columns is the header, as ColumnKey gives it.
	Columns []string
	// WidestTitle counts the filled cells of the fullest row above the header.
	WidestTitle int

	source             records
	headerNumber, rows int
	needed             []int // the columns that must be filled in, as far as is known
	close              func() error
	// written is the header as the file has it, and places has the place there of each column of Header.
	written []string
	// named has the header's names, by which a row that repeats it is known.
	named  []string
	places []int
	// padding counts the empty cells that rows have been given so far, beyond those in the file.
	padding int
}

// ColumnKey makes "Text A" and " text_a " the same name.
func ColumnKey(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return r == '_' || r == '-' || unicode.IsSpace(r)
	}), "_")
}

// readings returns the ways in which a file may be a table, and its lines if it is text.
func readings(f *file, s Source) (all []records, text *lines, err error) {
	switch {
	case f.startsWith(compoundMagic):
		return nil, nil, fmt.Errorf("%s is an .xls workbook, or has a password: save it as a plain .xlsx", f.name)
	case f.startsWith(zipMagic):
		grids, err := readWorkbook(f, s)
		for _, g := range grids {
			all = append(all, g)
		}
		return all, nil, err
	case s.Sheet != "":
		return nil, nil, fmt.Errorf("%s is not a workbook, so it has no sheet %q", f.name, s.Sheet)
	}
	if text, err = newLines(f, s.Encoding); err != nil {
		return nil, nil, err
	}
	_, _ = text.next() // passes over blank lines; an error comes again
	for _, delimiter := range []string{"\t", ";", ","} {
		all = append(all, &delimited{lines: text, delimiter: delimiter})
	}
	return all, text, nil
}

// OpenTable skips any title rows, to the first row that fits. If there is none, it says what it wanted.
func OpenTable(path string, s Source, wanted string, fits func(header []string) bool) (*Table, error) {
	f, err := openFile(path)
	if err != nil {
		return nil, err
	}
	var t *Table
	all, _, err := readings(f, s)
	if err == nil {
		t, err = findTable(f, s, all, wanted, fits)
	}
	if err != nil {
		return nil, errors.Join(err, f.close())
	}
	return t, nil
}

func findTable(f *file, s Source, all []records, wanted string, fits func(header []string) bool) (*Table, error) {
	var (
		found  *Table
		first  record
		failed = fmt.Errorf("%s is empty", f.name)
	)
	preferred := func(source records) bool {
		g, isSheet := source.(*grid)
		return isSheet && g.sheet == s.Prefer
	}
	if i := slices.IndexFunc(all, preferred); i >= 0 {
		all[0], all[i] = all[i], all[0]
	}
	for _, source := range all {
		t := &Table{Name: f.name, source: source, close: f.close}
		for range maxTitleRows {
			r, err := t.nextRecord()
			if err != nil && !errors.Is(err, io.EOF) {
				failed = err
			}
			if err != nil {
				break
			}
			if first.cells == nil {
				first = r
				failed = t.ErrorAt(r.number, "no header with %s; the file begins %.80q", wanted, strings.Join(r.cells, "\t"))
			}
			if fits(r.cells) {
				t.setHeader(r)
				break
			}
			t.WidestTitle = max(t.WidestTitle, len(filled(r.cells)))
		}
		g, isSheet := source.(*grid)
		switch {
		case t.Header == nil:
		case preferred(source):
			return t, nil
		case found != nil && isSheet:
			return nil, fmt.Errorf("%s: the sheets %q and %q both have %s: choose one with %s",
				f.name, found.source.(*grid).sheet, g.sheet, wanted, cmp.Or(s.SheetFlag, "--sheet"))
		case found == nil || t.headerNumber < found.headerNumber ||
			t.headerNumber == found.headerNumber && len(t.Header) > len(found.Header):
			found = t
		}
	}
	if found == nil {
		return nil, failed
	}
	found.source.settle(len(found.written))
	return found, nil
}

// setHeader leaves out the columns with no name if there are very many, as there are when a spreadsheet saves a row
// that was formatted to its end. Each row would otherwise need a cell for every one of them.
func (t *Table) setHeader(r record) {
	const mostUnnamed = 100
	if g, ok := t.source.(*grid); ok { // A workbook does not store the empty cells at the end of its header.
		widest := len(slices.MaxFunc(g.rows[r.number-1:], func(a, b []string) int { return len(a) - len(b) }))
		if spare := widest - len(r.cells); widest-len(filled(r.cells)) <= mostUnnamed {
			r.cells = append(r.cells, make([]string, spare)...)
		}
	}
	keepUnnamed := len(r.cells)-len(filled(r.cells)) <= mostUnnamed
	for place, name := range r.cells {
		if name != "" || keepUnnamed {
			t.Header, t.places = append(t.Header, name), append(t.places, place)
		}
	}
	t.written, t.named, t.Columns, t.headerNumber = r.cells, filled(r.cells), keys(t.Header), r.number
}

func keys(header []string) []string {
	columns := make([]string, len(header))
	for i, name := range header {
		columns[i] = ColumnKey(name)
	}
	return columns
}

// Need says that a row must reach some columns. A place of -1 is passed over.
func (t *Table) Need(places ...int) { t.needed = append(t.needed, places...) }

// RowNumber is that of the last row read, as a spreadsheet shows it. A line break in a cell starts no row.
func (t *Table) RowNumber() int { return t.rows }

// Close closes the file.
func (t *Table) Close() error { return t.close() }

// ErrorAt returns an error that names the file and a line or row of it.
func (t *Table) ErrorAt(number int, format string, args ...any) error {
	return fmt.Errorf("%s: %s", t.source.where(number), fmt.Sprintf(format, args...))
}

// Column returns the place of the first of names that the table has, or -1.
func (t *Table) Column(names ...string) (int, error) {
	for _, name := range names {
		if i := slices.Index(t.Columns, name); i >= 0 {
			if slices.Contains(t.Columns[i+1:], name) {
				return -1, t.ErrorAt(t.headerNumber, "two columns are named %s", name)
			}
			return i, nil
		}
	}
	return -1, nil
}

func isFilled(cell string) bool { return cell != "" }

// nextRecord returns the next one that has anything in it, and is not the header again.
func (t *Table) nextRecord() (record, error) {
	for {
		r, err := t.source.record()
		if err != nil {
			return r, err
		}
		if t.rows++; t.rows == 1 {
			t.rows = r.number // blank lines may have been passed over
		}
		for i, cell := range r.cells {
			r.cells[i] = strings.TrimSpace(cell)
		}
		if slices.ContainsFunc(r.cells, isFilled) && !slices.Equal(filled(r.cells), t.named) {
			return r, nil
		}
	}
}

// Next returns a row with a cell for each column, and its number, or io.EOF.
func (t *Table) Next() (cells []string, number int, err error) {
	r, err := t.nextRecord()
	if err != nil {
		return nil, 0, err
	}
	width := len(t.written)
	if text, ok := t.source.(*delimited); ok {
		if len(r.cells) > width && !t.endsInSpareDelimiters(r) {
			return nil, 0, t.ErrorAt(r.number, "%d cells under a header of %d: put quotes around a text that has %q in it",
				len(r.cells), width, text.delimiter)
		}
		if last := slices.Max(append([]int{-1}, t.needed...)); last >= 0 && t.places[last] >= len(r.cells) {
			return nil, 0, t.ErrorAt(r.number, "the row ends before its %s column", t.Header[last])
		}
	}
	cells, err = t.underHeader(r)
	return cells, r.number, err
}

// underHeader returns a record's cell for each column of the header.
func (t *Table) underHeader(r record) ([]string, error) {
	const paddingPerRow = 20
	if t.padding += max(0, len(t.Header)-len(r.cells)-paddingPerRow); t.padding > maxCells {
		return nil, t.ErrorAt(r.number, "the header has %d columns, and the rows lack more than %d of their cells: "+
			"delete the columns that are not used", len(t.Header), maxCells)
	}
	cells := make([]string, len(t.Header))
	for place, cell := range r.cells[:min(len(r.cells), len(t.written))] {
		if column, kept := slices.BinarySearch(t.places, place); kept {
			cells[column] = cell
		} else if cell != "" {
			return nil, t.ErrorAt(r.number, "column %d has %.40q in it, and no name in the header", place+1, cell)
		}
	}
	return cells, nil
}

// endsInSpareDelimiters reports whether a row that is too long has only empty cells
// to spare, and cannot be one whose text has spilt into a last column that was empty.
func (t *Table) endsInSpareDelimiters(r record) bool {
	last := len(t.written) - 1
	return !slices.ContainsFunc(r.cells[last+1:], isFilled) &&
		(r.cells[last] == "" || r.quoted != nil && r.quoted[last] || slices.Contains(t.needed, len(t.Header)-1))
}

// EachRow calls visit with each remaining row, and adds the row's place to its error.
func (t *Table) EachRow(visit func(cells []string, number int) error) error {
	for count := 0; ; count++ {
		cells, number, err := t.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case count == maxRowsInMemory:
			return t.ErrorAt(number, "there are more than the limit of %d rows", maxRowsInMemory)
		}
		if err := visit(cells, number); err != nil {
			return t.ErrorAt(number, "%v", err)
		}
	}
}

// HasColumns returns a test for a header that has all of some columns.
func HasColumns(names ...string) func(header []string) bool {
	return func(header []string) bool {
		columns := keys(header)
		return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(columns, name) })
	}
}
