package main

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

type outputFlags struct {
	JSON    bool `xor:"format" help:"Print the HTTP API's answer, one a line."`
	CSV     bool `xor:"format" help:"Print CSV: the input's columns, and then the results."`
	BOM     bool `help:"Begin the CSV with a byte-order mark, which Excel needs to show accents."`
	Explain bool `help:"With --json, add the working."`
}

func (f *outputFlags) check() error {
	if f.Explain && !f.JSON || f.BOM && !f.CSV {
		return errors.New("--explain goes with --json, and --bom with --csv")
	}
	return nil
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
	out io.Writer
}

func (p *printer[T]) start(header []string) error {
	if !p.CSV {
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
	return p.writeCSV(names)
}

func (p *printer[T]) print(o outcome[T]) (err error) {
	switch {
	case p.CSV && o.err != nil:
		return p.writeCSV(slices.Concat(o.row.Cells, make([]string, len(p.columns)), []string{o.err.Error()}))
	case p.CSV:
		return p.writeCSV(slices.Concat(o.row.Cells, p.cells(o.result), []string{""}))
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

var (
	formulaStart = regexp.MustCompile(`^[\s\p{Z}\p{Cf}]*[=+\-@＝＋－＠]`)
	plainNumber  = regexp.MustCompile(`^-\d+([.,]\d+)?$`)
)

// writeCSV puts an apostrophe before any cell that a spreadsheet would run.
func (p *printer[T]) writeCSV(cells []string) error {
	for i, cell := range cells {
		if formulaStart.MatchString(cell) && !plainNumber.MatchString(cell) {
			cells[i] = "'" + cell
		}
	}
	return csv.NewWriter(p.out).WriteAll([][]string{cells})
}

// printFile streams a file through work. A row that fails is reported in its
// place, and the rest go on.
func (p *printer[T]) printFile(ctx context.Context, c *console, path string, options sheet.Options,
	work func(context.Context, *pipeline.Pipeline, sheet.Row, bool) (T, error),
) error {
	reader, err := sheet.Open(path, options)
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
				fmt.Fprintln(c.stderr, "paraphrase:", o.err)
			}
			return p.print(o)
		})
	if err == nil && failed > 0 {
		err = fmt.Errorf("%d of the rows got no result", failed)
	}
	return err
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', 3, 64) }

func yesNo(b bool) string { return map[bool]string{true: "yes", false: "no"}[b] }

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
