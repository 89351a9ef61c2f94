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
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/paraphrased/paraphrased/internal/base/atomicfile"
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

// Page is a sheet to write. A cell is a string, which always stays text, a float64, or nil.
type Page struct {
	Name   string
	Header []string
	Rows   [][]any
	// Doubtful, if set, says which cells to highlight.
	Doubtful func(row, column int) bool
	// Choices, if any, are offered in the last column, which is for a person to fill in.
	Choices []string
	Prompt  string
	// FrozenColumns stay in view, as the header always does.
	FrozenColumns int
}

// Typed returns cells with each plain number as one. "007" and "1.50" stay as they were typed.
func Typed(cells []string) []any {
	const exactDigits = 15
	values := make([]any, len(cells))
	for i, cell := range cells {
		number, err := strconv.ParseFloat(cell, 64)
		if err == nil && len(cell) <= exactDigits && strings.Trim(cell, "-.0123456789") == "" && strconv.FormatFloat(number, 'f', -1, 64) == cell {
			values[i] = number
		} else if cell != "" {
			values[i] = cell
		}
	}
	return values
}

// WriteWorkbook writes an .xlsx file atomically.
func WriteWorkbook(path string, pages ...Page) error {
	book := excelize.NewFile()
	defer book.Close()
	for i, page := range pages {
		var err error
		if i == 0 {
			err = book.SetSheetName(book.GetSheetName(0), page.Name)
		} else {
			_, err = book.NewSheet(page.Name)
		}
		if err := cmp.Or(err, page.offerChoices(book), page.write(book)); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return atomicfile.Stream(path, func(w io.Writer) error { return book.Write(w) })
}

func (p *Page) offerChoices(book *excelize.File) error {
	if len(p.Choices) == 0 || len(p.Rows) == 0 {
		return nil
	}
	column, err := excelize.ColumnNumberToName(len(p.Header))
	list := excelize.NewDataValidation(true) // it shows no error, since a number is welcome too
	list.Sqref = fmt.Sprintf("%[1]s2:%[1]s%d", column, len(p.Rows)+1)
	list.SetInput(p.Header[len(p.Header)-1], p.Prompt)
	return cmp.Or(err, list.SetDropList(p.Choices), book.AddDataValidation(p.Name, list))
}

// widths fit most of each column's cells. Longer ones wrap.
func (p *Page) widths() []float64 {
	const narrowest, widest, widestHeader = 9, 50, 22
	widths := make([]float64, len(p.Header))
	for column, name := range p.Header {
		longest := min(utf8.RuneCountInString(name), widestHeader)
		for _, row := range p.Rows {
			if text, ok := row[column].(string); ok {
				longest = max(longest, utf8.RuneCountInString(text))
			}
		}
		widths[column] = float64(min(max(longest, narrowest), widest) + 3)
	}
	if len(p.Choices) > 0 {
		widths[len(widths)-1] = 16
	}
	return widths
}

// fitted gives a row the height of its wrapped text, which not every program works out on opening.
func fitted(cells []any, widths []float64) excelize.RowOpts {
	const lineHeight, mostLines, filled = 15, 25, 0.9
	most := 1.0
	for column, cell := range cells {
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
		s := &excelize.Style{Alignment: &excelize.Alignment{WrapText: true, Horizontal: "left", Vertical: "top"}, Font: &excelize.Font{Bold: bold, Family: "Calibri", Size: 11}}
		if fill != "" {
			s.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{fill}}
		}
		id, failed := book.NewStyle(s)
		err = cmp.Or(err, failed)
		return id
	}
	heading, plain, doubtful := style("DDE5F0", true), style("", false), style("FFE699", false)
	out, failed := book.NewStreamWriter(p.Name)
	corner, errCorner := excelize.CoordinatesToCellName(p.FrozenColumns+1, 2)
	if err := cmp.Or(err, failed, errCorner); err != nil {
		return err
	}
	pane := map[bool]string{true: "bottomRight", false: "bottomLeft"}[p.FrozenColumns > 0]
	err = out.SetPanes(&excelize.Panes{Freeze: true, XSplit: p.FrozenColumns, YSplit: 1, TopLeftCell: corner, ActivePane: pane})
	widths := p.widths()
	for column, width := range widths {
		err = cmp.Or(err, out.SetColWidth(column+1, column+1, width))
	}
	cells := make([]any, len(p.Header))
	for column, name := range p.Header {
		cells[column] = excelize.Cell{StyleID: heading, Value: name}
	}
	err = cmp.Or(err, out.SetRow("A1", cells, fitted(cells, widths)))
	for i := 0; i < len(p.Rows) && err == nil; i++ {
		for column, value := range p.Rows[i] {
			if text, ok := value.(string); ok && utf8.RuneCountInString(text) > excelize.TotalCellChars {
				return fmt.Errorf("row %d has a text that is longer than a cell's limit of %d", i+2, excelize.TotalCellChars)
			}
			cell := excelize.Cell{StyleID: plain, Value: value}
			if p.Doubtful != nil && p.Doubtful(i, column) {
				cell.StyleID = doubtful
			}
			cells[column] = cell
		}
		err = out.SetRow("A"+strconv.Itoa(i+2), cells, fitted(cells, widths))
	}
	return cmp.Or(err, out.Flush())
}
