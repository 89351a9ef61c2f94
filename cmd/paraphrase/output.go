package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/sheet/class"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

type outputFlags struct {
	JSON    bool   `xor:"format" help:"Print the HTTP API's answer, one a line."`
	CSV     bool   `xor:"format" help:"Print CSV: the input's columns, and then the results."`
	Out     string `xor:"format" placeholder:"FILE.xlsx" help:"Write a workbook: the input's columns, and then the results."`
	BOM     bool   `help:"Begin the CSV with a byte-order mark, which Excel needs to show accents."`
	Explain bool   `help:"Add the details: to --json, or to the score of two texts."`
}

// check takes whether the command's plain text can explain itself.
func (f *outputFlags) check(explains bool) error {
	if f.Explain && !f.JSON && (!explains || f.CSV || f.Out != "") || f.BOM && !f.CSV {
		return errors.New("--explain goes with --json, and --bom with --csv")
	}
	return nil
}

func (f *outputFlags) checkOut(input string) error {
	if w, _ := new(class.Class).ReadWorkbook(f.Out); w.Review.Marked() > 0 { // an error means that it has none
		return fmt.Errorf("--out: %s has a teacher's marks, which would be lost", f.Out)
	}
	_, err := sheet.CheckWritable(f.Out)
	return cmp.Or(checkOut(f.Out, ".xlsx", input), err)
}

// layout says how one kind of result is shown.
type layout[T any] struct {
	columns []string
	cells   func(T) []string
	line    func(T) string
}

// printer writes results in the chosen format.
type printer[T any] struct {
	layout[T]
	outputFlags
	out  io.Writer
	page sheet.Page // for a workbook
}

func (p *printer[T]) start(header []string) error {
	if !p.CSV && p.Out == "" {
		return nil
	}
	if p.BOM {
		if _, err := io.WriteString(p.out, "\ufeff"); err != nil {
			return err
		}
	}
	names := slices.Clone(header)
	for _, name := range append(slices.Clip(p.columns), "error") {
		for slices.ContainsFunc(names, func(taken string) bool { return strings.EqualFold(taken, name) }) {
			name = "result_" + name
		}
		names = append(names, name)
	}
	if p.Out != "" {
		p.page = sheet.Page{Name: "Results", Header: names}
		return nil
	}
	return p.writeRow(names, nil)
}

func (p *printer[T]) writeRow(given, results []string) error {
	if p.CSV {
		return sheet.WriteCSV(p.out, slices.Concat(given, results))
	}
	row := sheet.Typed(given)
	for i, cell := range results {
		if number, err := strconv.ParseFloat(cell, 64); err == nil && i < len(p.columns) &&
			numericColumn.MatchString(p.columns[i]) {
			row = append(row, number)
		} else {
			row = append(row, sheet.Highlighted(cell, cell == "yes" && i == slices.Index(p.columns, "uncertain")))
		}
	}
	p.page.Rows = append(p.page.Rows, row)
	return nil
}

var numericColumn = regexp.MustCompile(`score$|^coverage|^verbatim$|points$|^confidence$`)

// finish saves the workbook, if one was asked for.
func (p *printer[T]) finish() error {
	if p.Out == "" {
		return nil
	}
	return sheet.WriteWorkbook(p.Out, p.page)
}

func (p *printer[T]) print(o outcome[T]) (err error) {
	switch table := p.CSV || p.Out != ""; {
	case table && o.err != nil:
		return p.writeRow(o.row.Cells, append(make([]string, len(p.columns)), o.err.Error()))
	case table:
		return p.writeRow(o.row.Cells, append(p.cells(o.result), ""))
	case p.JSON && o.err != nil:
		return p.writeJSON(o.row.ID, map[string]any{"error": map[string]string{"detail": o.err.Error()}})
	case p.JSON:
		return p.writeJSON(o.row.ID, o.result)
	case o.err == nil:
		_, err = fmt.Fprintf(p.out, "line %d: %s\n", o.row.Line, p.line(o.result))
	}
	return err
}

// writeJSON puts a row's id first, if it has one, as a batch does.
func (p *printer[T]) writeJSON(id string, object any) error {
	line, err := json.Marshal(object)
	if err == nil && id != "" {
		quoted, _ := json.Marshal(id) // a string always can be
		line = slices.Concat([]byte(`{"id":`), quoted, []byte(","), line[1:])
	}
	if err == nil {
		_, err = p.out.Write(append(line, '\n'))
	}
	return err
}

// printFile streams a file through work. A row that fails is reported in its
// place, and the rest go on.
func (p *printer[T]) printFile(ctx context.Context, c *console, path string, options sheet.Options,
	work func(context.Context, *pipeline.Pipeline, sheet.Row, bool) (T, error),
) error {
	if err := p.checkOut(path); err != nil {
		return err
	}
	reader, err := c.open(path, options)
	if err != nil {
		return err
	}
	defer reader.Close()
	loaded, err := c.pipeline()
	if err != nil {
		return err
	}
	if err := p.start(reader.Header); err != nil {
		return err
	}
	failed := 0
	err = stream(ctx, c, reader, !isTerminal(c.stdout),
		func(ctx context.Context, row sheet.Row) (T, error) { return work(ctx, loaded, row, p.Explain) },
		func(o outcome[T]) error {
			if o.err != nil {
				failed++
				c.note("%v", o.err)
			}
			return p.print(o)
		})
	if err == nil {
		err = p.finish()
	}
	if err == nil && failed > 0 {
		err = fmt.Errorf("%d of the rows got no result", failed)
	}
	return err
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', 3, 64) }

func yesNo(b bool) string {
	if b {
		return "yes"
	}
	return "no"
}

// describeConflicts quotes the texts, which also keeps control characters off a terminal.
func describeConflicts(conflicts []pipeline.Conflict) (parts []string) {
	for _, c := range conflicts {
		parts = append(parts, fmt.Sprintf("%s: %q against %q", c.Kind, c.A.Text, c.B.Text))
	}
	return parts
}

func describeNotices(notices []pipeline.Notice) (parts []string) {
	for _, n := range notices {
		parts = append(parts, n.Field+": "+n.Code)
	}
	return parts
}

// summary is a verdict with its score and remarks, on one line.
func summary(verdict string, score float64, uncertain bool, remarks ...[]string) string {
	head := fmt.Sprintf("%s (%.2f)", verdict, score)
	if uncertain {
		head += ", uncertain"
	}
	return strings.Join(append([]string{head}, slices.Concat(remarks...)...), "; ")
}

// doubts returns each sentence that says why a result is uncertain.
func doubts(reasons []pipeline.Reason) (details []string) {
	for _, r := range reasons {
		if detail := printable(r.Detail); r.Doubt && !slices.Contains(details, detail) {
			details = append(details, detail)
		}
	}
	return details
}

// with adds columns to a layout. The CSV gains none unasked, since programs read its columns by place.
func (l layout[T]) with(cells func(T) []string, columns ...string) layout[T] {
	before := l.cells
	l.columns = slices.Concat(l.columns, columns)
	l.cells = func(result T) []string { return append(before(result), cells(result)...) }
	return l
}

// printable keeps control characters in a user's text off a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, text)
}
