package sheet

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"

	"github.com/paraphrased/paraphrased/internal/base/files"
)

// CheckWritable finds, before any work is done, that a file could not be replaced. Windows locks one that Excel has
// open. Elsewhere only a lock file shows it, which may be left over from a crash, so that gives a warning.
func CheckWritable(path string) (warnings []string, err error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("%s cannot be written; if a spreadsheet has it open, close it: %w", path,
			errors.Unwrap(err))
	}
	dir, name := filepath.Split(path)
	for _, lock := range []string{"~$" + name, ".~lock." + name + "#"} {
		if _, err := os.Stat(dir + lock); err == nil {
			warnings = append(warnings,
				path+" seems to be open in a spreadsheet; save it and close it, or you will not see the new marks")
		}
	}
	return warnings, file.Close()
}

// WriteWorkbook writes an .xlsx file atomically.
func WriteWorkbook(path string, pages ...Page) error {
	book := excelize.NewFile()
	defer book.Close()
	if err := book.SetSheetName(book.GetSheetName(0), pages[0].Name); err != nil {
		return err
	}
	_, err := save(book, path, pages)
	return err
}

// UpdateWorkbook is WriteWorkbook, but keeps any other sheets that the file has. It returns warnings.
func UpdateWorkbook(path string, pages ...Page) (warnings []string, err error) {
	book, err := excelize.OpenFile(path,
		excelize.Options{UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxUnpackedBytes})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, WriteWorkbook(path, pages...)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	defer book.Close()
	return save(book, path, pages)
}

func save(book *excelize.File, path string, pages []Page) (warnings []string, err error) {
	// What a person's formulas last worked out would be stale beside the new cells.
	hasFormulas := slices.ContainsFunc(book.GetSheetList(),
		func(name string) bool { return bytes.Contains(sheetXML(book, name), []byte("</f>")) })
	if hasFormulas {
		err = book.UpdateLinkedValue()
	}
	pages = slices.Clone(pages)
	for i, page := range pages {
		for n := 2; page.Optional && isSomeoneElses(book, &pages[i]); n++ {
			pages[i].Name = fmt.Sprintf("%s %d", page.Name, n)
		}
		if pages[i].Name != page.Name {
			warnings = append(warnings,
				fmt.Sprintf("the sheet %q is your own, so it is left as it is; ours is %q", page.Name, pages[i].Name))
		}
		err = cmp.Or(err, emptySheet(book, pages[i].Name))
	}
	for _, page := range pages {
		if place := slices.Index(book.GetSheetList(), page.Name); page.Hidden && place >= 0 {
			book.WorkBook.Sheets.Sheet[place].State = "hidden" // SetSheetVisible fails beside a chart sheet.
		}
		if err = cmp.Or(err, page.offerChoices(book), page.write(book)); page.Optional {
			err = cmp.Or(err, book.SetCustomProps(excelize.CustomProperty{Name: sealName(page.Name), Value: page.seal()}))
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return warnings, files.Stream(path, func(w io.Writer) error { return book.Write(w) })
}

// emptySheet adds a sheet, or puts a new one in the place of the one with that name.
func emptySheet(book *excelize.File, name string) error {
	const standIn = "being written"
	old, err := book.GetSheetIndex(name)
	if err != nil {
		return err
	} else if old < 0 {
		_, err = book.NewSheet(name)
		return err
	}
	// Renaming the old sheet would take a person's formulas along. MoveSheet fails beside a chart sheet.
	last, err := book.NewSheet(standIn)
	if err != nil {
		return err
	}
	sheets := book.WorkBook.Sheets.Sheet
	sheets[old], sheets[last] = sheets[last], sheets[old]
	return cmp.Or(book.DeleteSheet(name), book.SetSheetName(standIn, name))
}

func sealName(sheet string) string { return "paraphrase: " + sheet }

// sealOf is a digest of a sheet's letters and digits, which a spreadsheet's saving leaves as they are.
func sealOf(rows [][]string) string {
	sum := sha256.New()
	for _, cell := range slices.Concat(rows...) {
		for _, part := range strings.FieldsFunc(CutToCell(cell),
			func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			sum.Write([]byte(part))
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

func (p Page) seal() string {
	rows := [][]string{p.Header}
	for _, row := range p.Rows {
		rows = append(rows, textsOf(row))
	}
	return sealOf(rows)
}

// isSomeoneElses reports whether a workbook has a sheet with a page's name that we did not write, or that has been
// edited since. Some programs drop the seal, and then our header is taken for ours.
func isSomeoneElses(book *excelize.File, p *Page) bool {
	index, _ := book.GetSheetIndex(p.Name) // the name is a valid one
	if index < 0 {
		return false
	}
	g := &grid{sheet: p.Name}
	properties, err := book.GetCustomProps()
	if cmp.Or(err, g.fill(book)) != nil || len(g.rows) == 0 {
		return true
	}
	for _, property := range properties {
		if property.Name == sealName(p.Name) {
			return property.Value != sealOf(g.rows)
		}
	}
	return !slices.Equal(g.rows[0], p.Header)
}
