package sheet

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/paraphrased/paraphrased/internal/base/files"
)

var (
	// formulaStart also looks after each semicolon, tab and line break, where a
	// spreadsheet that expects another delimiter would start a cell.
	formulaStart   = regexp.MustCompile(`(^|[;\t\r\n])([ \p{Z}\p{Cf}"]*[=+\-@＝＋－＠])`)
	negativeNumber = regexp.MustCompile(`^-\d+([.,]\d+)?$`)
)

// WriteCSV writes a row, with an apostrophe before anything that a spreadsheet would run.
func WriteCSV(w io.Writer, cells []string) error {
	cells = slices.Clone(cells)
	for i, cell := range cells {
		if !negativeNumber.MatchString(cell) {
			cells[i] = formulaStart.ReplaceAllString(cell, "$1'$2")
		}
	}
	return csv.NewWriter(w).WriteAll([][]string{cells})
}

// Page is a sheet to write. A cell is a string, which always stays text, a float64, a Formula, a Doubtful, or nil.
type Page struct {
	Name   string
	Header []string
	Rows   [][]any
	// Choices, if there are any, are offered in the column named ChoiceColumn, which is for a person to fill in.
	Choices              []string
	ChoiceColumn, Prompt string
	// FrozenColumns is how many columns stay in view, as the header always does.
	FrozenColumns int
	// HiddenColumns names those that are for the program alone, and Hidden says so of the whole sheet.
	HiddenColumns []string
	Hidden        bool
	// Widest, unless 0, is the most characters that a column shows on a line.
	Widest int
	// Optional makes way for a person's own sheet of this name.
	Optional bool
}

// Doubtful is a cell that is highlighted.
type Doubtful struct{ Value any }

// Highlighted returns a cell that is highlighted if doubtful is set.
func Highlighted(value any, doubtful bool) any {
	if doubtful {
		return Doubtful{value}
	}
	return value
}

// Formula is one that a person typed in some row. Written to another row, it refers to that row in the same way.
type Formula struct {
	Text string
	Row  int
}

var cellReference = regexp.MustCompile(`"[^"]*"|'[^']*'|!\$?[A-Z]+\$?\d+|\b[A-Z]{1,3}\d+\b\(?`)

func (f Formula) inRow(row int) string {
	return cellReference.ReplaceAllStringFunc(f.Text, func(found string) string {
		column := strings.TrimRight(found, "0123456789")
		if found[0] < 'A' || found[len(column):] != strconv.Itoa(f.Row) {
			return found
		}
		return column + strconv.Itoa(row)
	})
}

// plain returns a cell without its highlight.
func plain(cell any) any {
	if doubtful, ok := cell.(Doubtful); ok {
		return doubtful.Value
	}
	return cell
}

// SaveCSV writes a page as a file, atomically.
func (p Page) SaveCSV(path string) error {
	return files.Stream(path, func(w io.Writer) error {
		err := WriteCSV(w, p.Header)
		for _, row := range p.Rows {
			err = cmp.Or(err, WriteCSV(w, textsOf(row)))
		}
		return err
	})
}

func textsOf(row []any) []string {
	cells := make([]string, len(row))
	for i, value := range row {
		switch value := plain(value).(type) {
		case string:
			cells[i] = value
		case float64:
			cells[i] = strconv.FormatFloat(value, 'f', -1, 64)
		}
	}
	return cells
}

// CutToCell shortens a text that is too long for a cell, and says so at its end.
func CutToCell(text string) string {
	const note = " [cut: too long for a cell]"
	if len(text) <= excelize.TotalCellChars {
		return text
	}
	units := utf16.Encode([]rune(text)) // a spreadsheet counts these
	if len(units) <= excelize.TotalCellChars {
		return text
	}
	return string(utf16.Decode(units[:excelize.TotalCellChars-len(note)])) + note
}

// Typed returns cells with each plain number as one. "007" and "1.50" stay as they were typed, and so
// does a long ID, which a spreadsheet would show as 2.026E+11.
func Typed(cells []string) []any {
	const exactDigits, shownInFull = 15, 1e11
	values := make([]any, len(cells))
	for i, cell := range cells {
		number, err := strconv.ParseFloat(cell, 64)
		if err == nil && len(cell) <= exactDigits && math.Abs(number) < shownInFull &&
			strings.Trim(cell, "-.0123456789") == "" &&
			strconv.FormatFloat(number, 'f', -1, 64) == cell {
			values[i] = number
		} else if cell != "" {
			values[i] = cell
		}
	}
	return values
}

func (p *Page) offerChoices(book *excelize.File) error {
	if len(p.Choices) == 0 || len(p.Rows) == 0 {
		return nil
	}
	column, err := excelize.ColumnNumberToName(slices.Index(p.Header, p.ChoiceColumn) + 1)
	list := excelize.NewDataValidation(true) // it shows no error, since a number is welcome too
	list.Sqref = fmt.Sprintf("%[1]s2:%[1]s%d", column, len(p.Rows)+1)
	list.SetInput(p.ChoiceColumn, p.Prompt)
	return cmp.Or(err, list.SetDropList(p.Choices), book.AddDataValidation(p.Name, list))
}

// widths fit most of each column's cells. Longer ones wrap.
func (p *Page) widths() []float64 {
	const narrowest, widest, widestHeader = 9, 50, 22
	widths := make([]float64, len(p.Header))
	for column, name := range p.Header {
		longest := min(utf8.RuneCountInString(name), widestHeader)
		for _, row := range p.Rows {
			if text, ok := plain(row[column]).(string); ok {
				longest = max(longest, utf8.RuneCountInString(text))
			}
		}
		widths[column] = float64(min(max(longest, narrowest), cmp.Or(p.Widest, widest)) + 3)
	}
	if len(p.Choices) > 0 {
		widths[slices.Index(p.Header, p.ChoiceColumn)] = 16
	}
	return widths
}

// fitted gives a row the height of its wrapped text, which not every program works out on opening.
func (p *Page) fitted(cells []any, widths []float64) excelize.RowOpts {
	const lineHeight, mostLines, filled = 15, 25, 0.9
	most := 1.0
	for column, cell := range cells {
		if slices.Contains(p.HiddenColumns, p.Header[column]) {
			continue
		}
		text, _ := cell.(excelize.Cell).Value.(string)
		var lines float64
		for line := range strings.Lines(text) {
			lines += math.Ceil(float64(utf8.RuneCountInString(line)) / (filled * widths[column]))
		}
		most = max(most, min(lines, mostLines))
	}
	return excelize.RowOpts{Height: lineHeight*most + 3}
}

func (p *Page) write(book *excelize.File) (err error) {
	style := func(fill string, bold bool) int {
		s := &excelize.Style{
			Alignment: &excelize.Alignment{WrapText: true, Horizontal: "left", Vertical: "top"},
			Font:      &excelize.Font{Bold: bold, Family: "Calibri", Size: 11},
		}
		if fill != "" {
			s.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{fill}}
		}
		id, failed := book.NewStyle(s)
		err = cmp.Or(err, failed)
		return id
	}
	heading, ordinary, doubtful := style("DDE5F0", true), style("", false), style("FFE699", false)
	out, failed := book.NewStreamWriter(p.Name)
	corner, errCorner := excelize.CoordinatesToCellName(p.FrozenColumns+1, 2)
	if err := cmp.Or(err, failed, errCorner); err != nil {
		return err
	}
	panes := &excelize.Panes{Freeze: true, XSplit: p.FrozenColumns, YSplit: 1, TopLeftCell: corner, ActivePane: "bottomLeft"}
	if p.FrozenColumns > 0 {
		panes.ActivePane = "bottomRight"
	}
	err = out.SetPanes(panes)
	widths := p.widths()
	for column, width := range widths {
		err = cmp.Or(err, out.SetColWidth(column+1, column+1, width))
		if slices.Contains(p.HiddenColumns, p.Header[column]) {
			err = cmp.Or(err, out.SetColVisible(column+1, column+1, false))
		}
	}
	cells := make([]any, len(p.Header))
	for column, name := range p.Header {
		cells[column] = excelize.Cell{StyleID: heading, Value: CutToCell(name)}
	}
	err = cmp.Or(err, out.SetRow("A1", cells, p.fitted(cells, widths)))
	for i := 0; i < len(p.Rows) && err == nil; i++ {
		for column, value := range p.Rows[i] {
			cell := excelize.Cell{StyleID: ordinary, Value: plain(value)}
			if _, ok := value.(Doubtful); ok {
				cell.StyleID = doubtful
			}
			switch value := cell.Value.(type) {
			case string:
				cell.Value = CutToCell(value)
			case Formula:
				cell.Value, cell.Formula = nil, value.inRow(i+2)
			}
			cells[column] = cell
		}
		err = out.SetRow("A"+strconv.Itoa(i+2), cells, p.fitted(cells, widths))
	}
	return cmp.Or(err, out.Flush())
}
