package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"io"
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
func readWorkbook(f *file, wanted string) (grids []*grid, err error) {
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
			if err := cmp.Or(g.fill(book), g.repeatMerged(book)); err != nil {
				return nil, fmt.Errorf("sheet %q: %w", name, err)
			}
			grids = append(grids, g)
		}
	}
	if len(grids) == 0 {
		return nil, fmt.Errorf("there is no sheet %q among %q", wanted, names)
	}
	return grids, nil
}

func (g *grid) fill(book *excelize.File) error {
	rows, err := book.Rows(g.sheet)
	if err != nil {
		return err
	}
	defer rows.Close()
	for count := 0; rows.Next(); {
		cells, err := rows.Columns()
		if err != nil {
			return err
		}
		g.rows = append(g.rows, cells)
		if count += 1 + len(cells); count > maxCells {
			return fmt.Errorf("it has more than the limit of %d cells", maxCells)
		}
	}
	return rows.Error()
}

// repeatMerged gives each row of a merged range the range's value, in its first column.
func (g *grid) repeatMerged(book *excelize.File) error {
	ranges, err := book.GetMergeCells(g.sheet, true)
	budget := maxCells
	for _, merged := range ranges {
		column, top, errStart := excelize.CellNameToCoordinates(merged.GetStartAxis())
		_, bottom, errEnd := excelize.CellNameToCoordinates(merged.GetEndAxis())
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
	return err
}
