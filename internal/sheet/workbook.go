package sheet

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	zipMagic = "PK\x03\x04"
	// compoundMagic begins an .xls file, and an .xlsx that has a password.
	compoundMagic = "\xd0\xcf\x11\xe0"
	maxCells      = 10_000_000
)

// grid is one sheet of a workbook, with each cell as a person sees it.
type grid struct {
	name, sheet string
	rows        [][]string
	taken       int
	// formulas are by row and column. They are read only if Source.Formulas is set.
	formulas map[[2]int]string
}

func (g *grid) settle(int) {}

func (g *grid) where(number int) string {
	return fmt.Sprintf("%s sheet %q row %d", g.name, g.sheet, number)
}

func (g *grid) record() (record, error) {
	if g.taken == len(g.rows) {
		return record{}, io.EOF
	}
	g.taken++
	return record{cells: slices.Clone(g.rows[g.taken-1]), number: g.taken}, nil
}

// readWorkbook returns the named sheet, or else every sheet that is not hidden.
func readWorkbook(f *file, s Source) (grids []*grid, err error) {
	wanted := s.Sheet
	defer func() {
		// The library indexes by what the file says, and does not check all of it.
		if recover() != nil {
			err = errors.New("the workbook is damaged")
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", f.name, err)
		}
	}()
	book, err := excelize.OpenReader(io.LimitReader(f, maxUnpackedBytes), excelize.Options{
		UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxUnpackedBytes, ShortDatePattern: "yyyy-mm-dd",
	})
	if err != nil && strings.Contains(err.Error(), "unzip size") {
		return nil, errTooLarge
	} else if err != nil {
		return nil, fmt.Errorf("not a whole .xlsx workbook: %w", err)
	}
	defer book.Close()
	names := book.GetSheetList()
	if len(names) == 0 {
		return nil, errors.New("not an .xlsx workbook: save it as one, or as CSV")
	}
	for _, name := range names {
		visible, _ := book.GetSheetVisible(name) // the name is the workbook's own
		if wanted == "" && visible || strings.EqualFold(name, wanted) {
			g := &grid{name: f.name, sheet: name}
			if err := cmp.Or(g.fill(book), g.restoreDigits(book), g.repeatMerged(sheetXML(book, name))); err != nil {
				return nil, fmt.Errorf("sheet %q: %w", name, err)
			}
			if s.Formulas && name == cmp.Or(s.Sheet, s.Prefer) {
				if err := g.readFormulas(book); err != nil {
					return nil, fmt.Errorf("sheet %q: %w", name, err)
				}
			}
			grids = append(grids, g)
		}
	}
	if len(grids) == 0 {
		return nil, fmt.Errorf("there is no sheet %q among %q", wanted, names)
	}
	return grids, nil
}

func (g *grid) eachRow(book *excelize.File, raw bool, visit func(cells []string) error) error {
	rows, err := book.Rows(g.sheet)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		cells, err := rows.Columns(excelize.Options{RawCellValue: raw})
		if err := cmp.Or(err, visit(cells)); err != nil {
			return err
		}
	}
	return rows.Error()
}

func (g *grid) fill(book *excelize.File) error {
	count := 0
	return g.eachRow(book, false, func(cells []string) error {
		for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
			cells = cells[:len(cells)-1]
		}
		g.rows = append(g.rows, slices.Clone(cells))
		if count += 1 + len(cells); count > maxCells {
			return fmt.Errorf("it has more than the limit of %d cells", maxCells)
		}
		return nil
	})
}

var shortened = regexp.MustCompile(`^-?\d(\.\d+)?E\+1[1-8]$`)

// restoreDigits undoes what a spreadsheet does to a long ID, which it shows as 2.026E+11.
func (g *grid) restoreDigits(book *excelize.File) error {
	if !slices.ContainsFunc(g.rows, func(cells []string) bool { return slices.ContainsFunc(cells, shortened.MatchString) }) {
		return nil
	}
	rest := g.rows
	return g.eachRow(book, true, func(stored []string) error {
		if len(rest) == 0 {
			return nil
		}
		for i, shown := range rest[0][:min(len(rest[0]), len(stored))] {
			if number, _, err := big.ParseFloat(stored[i], 10, 128, big.ToNearestEven); shortened.MatchString(shown) &&
				stored[i] != shown &&
				err == nil {
				rest[0][i] = number.Text('f', -1)
			}
		}
		rest = rest[1:]
		return nil
	})
}

// sheetXML returns a sheet's part of the file, or nil. The library's own reader of merged cells fills in
// every cell up to the last that has a format, which can take gigabytes.
func sheetXML(book *excelize.File, name string) []byte {
	part := func(path string) []byte {
		content, _ := book.Pkg.Load(path)
		bytes, _ := content.([]byte)
		return bytes
	}
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		}
	}
	if xml.Unmarshal(part("xl/_rels/workbook.xml.rels"), &links) != nil {
		return nil
	}
	for _, sheet := range book.WorkBook.Sheets.Sheet {
		for _, link := range links.Relationship {
			if sheet.Name == name && sheet.ID == link.ID {
				return part("xl/" + strings.TrimPrefix(link.Target, "/xl/"))
			}
		}
	}
	return nil
}

var mergedRange = regexp.MustCompile(`<(?:\w+:)?mergeCell\s+ref=["']([A-Z$\d]+):([A-Z$\d]+)`)

// repeatMerged gives each row of a merged range the range's value, in its first column.
func (g *grid) repeatMerged(sheetXML []byte) error {
	budget := maxCells
	for _, merged := range mergedRange.FindAllSubmatch(sheetXML, -1) {
		column, top, errStart := excelize.CellNameToCoordinates(string(merged[1]))
		_, bottom, errEnd := excelize.CellNameToCoordinates(string(merged[2]))
		if err := cmp.Or(errStart, errEnd); err != nil {
			return err
		}
		for row := top; row < min(bottom, len(g.rows)) && column <= len(g.rows[top-1]) && budget > 0; row++ {
			if len(g.rows[row]) > 0 { // an empty row stays one
				g.rows[row] = append(g.rows[row], make([]string, max(0, column-len(g.rows[row])))...)
				g.rows[row][column-1] = g.rows[top-1][column-1]
			}
			budget -= column
		}
	}
	return nil
}

// Formula returns the formula in a cell of a table, or nil if the cell has none. The row is as Next numbers it.
func (t *Table) Formula(row, column int) any {
	if g, ok := t.source.(*grid); ok && g.formulas[[2]int{row, t.places[column]}] != "" {
		return Formula{g.formulas[[2]int{row, t.places[column]}], row}
	}
	return nil
}

var formulaCell = regexp.MustCompile(`<(?:\w+:)?c [^>]*?\br="([A-Z]+\d+)"[^>]*[^/>]?><(?:\w+:)?f[ >/]`)

func (g *grid) readFormulas(book *excelize.File) error {
	g.formulas = map[[2]int]string{}
	for _, found := range formulaCell.FindAllSubmatch(sheetXML(book, g.sheet), -1) {
		column, row, errName := excelize.CellNameToCoordinates(string(found[1]))
		formula, err := book.GetCellFormula(g.sheet, string(found[1]))
		if err := cmp.Or(errName, err); err != nil {
			return err
		}
		g.formulas[[2]int{row, column - 1}] = formula
	}
	return nil
}
