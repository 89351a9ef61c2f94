package sheet_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/sheet"
)

// keptByHand has notes on its first sheet, and on the second a title, empty rows, merged cells and formats.
func keptByHand() string {
	book := excelize.NewFile()
	const name = "Week 3"
	testenv.Must(book.NewSheet(name))
	err := book.SetCellValue("Sheet1", "A1", "Remember to mark these")
	for cell, row := range map[string][]any{
		"A1": {"Biology, week 3"}, "B3": {"Question", "Reference", "Answer"},
		"B4": {"How many?", "8", 8.0}, "D5": {0.75}, "D6": {time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC)},
		"D7": {0.1 + 0.2},
		"B9": {"Is it?", true, "=1+1"},
	} {
		err = errors.Join(err, book.SetSheetRow(name, cell, &row))
	}
	percent := testenv.Must(book.NewStyle(&excelize.Style{NumFmt: 9}))
	date := testenv.Must(book.NewStyle(&excelize.Style{CustomNumFmt: new("d mmmm yyyy")}))
	err = errors.Join(err, book.MergeCell(name, "A1", "D1"), book.MergeCell(name, "B4", "B7"),
		book.MergeCell(name, "C4", "C7"), book.SetCellStyle(name, "D5", "D5", percent),
		book.SetCellStyle(name, "D6", "D6", date))
	return testenv.Must(testenv.Must(book.WriteToBuffer()).String(), err)
}

func TestAWorkbookIsReadAsTheTeacherSeesIt(t *testing.T) {
	const want = "How many?|8|8\nHow many?|75%|8\nHow many?|2 March 2026|8\nHow many?|0.3|8\nIs it?|=1+1|TRUE\n"
	path := testenv.WriteFile(t, "answers.xlsx", keptByHand())
	for _, name := range []string{"", "Week 3"} {
		if got := describe(path, sheet.Options{Source: sheet.Source{Sheet: name}}); got != want {
			t.Errorf("with the sheet %q: got\n%s", name, got)
		}
	}
	if got := describe(path, sheet.Options{Source: sheet.Source{Sheet: "Week 4"}}); !strings.Contains(got, "Week 3") ||
		!strings.HasPrefix(got, "error") {
		t.Errorf("a sheet that is not there gives %s", got)
	}
}

func zipped(name string, content io.Reader) string {
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	_, err := io.Copy(testenv.Must(archive.Create(name)), content)
	err = errors.Join(err, archive.Close())
	return testenv.Must(packed.String(), err)
}

func TestOtherWorkbooksAreRefusedByName(t *testing.T) {
	var bomb strings.Builder
	archive := zip.NewWriter(&bomb)
	testenv.Must(
		archive.CreateRaw(
			&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: 3 << 30},
		),
	)
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	for _, test := range [][3]string{
		{"old.xls", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + strings.Repeat("\x00", 600), ".xls"},
		{"open.ods", zipped("mimetype", strings.NewReader("application/vnd.oasis.opendocument.spreadsheet")), ".ods"},
		{"bomb.xlsx", bomb.String(), "limit"},
	} {
		path := testenv.WriteFile(t, test[0], test[1])
		if got := strings.ReplaceAll(describe(path, sheet.Options{}), path, ""); !strings.HasPrefix(got, "error") ||
			!strings.Contains(got, test[2]) {
			t.Errorf("%s gives %s", test[0], got)
		}
	}
}

func TestAWrittenWorkbookHasNumbersAndNoFormula(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.xlsx")
	page := sheet.Page{
		Name:   "Results",
		Header: []string{"a", "b", "c", "d"},
		Rows:   [][]any{append(sheet.Typed([]string{"=1+1", "007", "12"}), 0.998)},
	}
	if err := sheet.WriteWorkbook(path, page); err != nil {
		t.Fatal(err)
	}
	book := testenv.Must(excelize.OpenFile(path))
	defer book.Close()
	for cell, want := range map[string]string{"A2": "=1+1", "B2": "007", "C2": "12", "D2": "0.998"} {
		kind := testenv.Must(book.GetCellType(page.Name, cell))
		isNumber := kind == excelize.CellTypeUnset || kind == excelize.CellTypeNumber
		if got := testenv.Must(book.GetCellValue(page.Name, cell)); got != want || isNumber != (cell >= "C") ||
			testenv.Must(book.GetCellFormula(page.Name, cell)) != "" {
			t.Errorf("%s is %q, of type %v", cell, got, kind)
		}
	}
}

// FuzzWorkbook changes a sheet's XML, since a changed zip file seldom gets past its checksum.
func FuzzWorkbook(f *testing.F) {
	const part = "xl/worksheets/sheet2.xml"
	whole := keptByHand()
	parts := testenv.Must(zip.NewReader(strings.NewReader(whole), int64(len(whole))))
	f.Add(testenv.Must(io.ReadAll(testenv.Must(parts.Open(part)))))
	f.Fuzz(func(t *testing.T, content []byte) {
		path := filepath.Join(t.TempDir(), "fuzzed.xlsx")
		file := testenv.Must(os.Create(path))
		archive := zip.NewWriter(file)
		_, err := testenv.Must(archive.Create(part)).Write(content)
		for _, other := range parts.File {
			if other.Name != part {
				err = errors.Join(err, archive.Copy(other))
			}
		}
		if err := errors.Join(err, archive.Close(), file.Close()); err != nil {
			t.Fatal(err)
		}
		if _, _, err := sheet.ReadAll(path, sheet.Options{}); err != nil && !strings.Contains(err.Error(), path) {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

func TestLongIDsAndFarFormatsAreReadAsTheyStand(t *testing.T) {
	book, path := excelize.NewFile(), filepath.Join(t.TempDir(), "class.xlsx")
	defer book.Close()
	out := testenv.Must(book.NewStreamWriter("Sheet1"))
	bold := testenv.Must(book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}}))
	row := make([]any, excelize.MaxColumns)
	row[0], row[1], row[2], row[len(row)-1] = "id", "text_a", "text_b", excelize.Cell{StyleID: bold}
	for n := 1; n <= 300; n++ {
		testenv.Must(0, out.SetRow(fmt.Sprint("A", n), row))
		row[0], row[1] = 202600123456, "owls"
	}
	testenv.Must(0, errors.Join(out.Flush(), book.SaveAs(path)))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	rows, _, err := sheet.ReadAll(path, sheet.Options{})
	runtime.ReadMemStats(&after)
	if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; err != nil || rows[0].ID != "202600123456" ||
		allocated > 50 {
		t.Errorf("it took %d MiB for %v (%v)", allocated, rows[:min(len(rows), 1)], err)
	}
}
