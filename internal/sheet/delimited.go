package sheet

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
)

// delimited reads CSV and its kin by one rule. A cell that starts with a quote runs
// to the quote that closes it, as spreadsheets write it. Any other quote is text.
type delimited struct {
	*lines
	delimiter string
	// width is the header's, once that is known.
	width int
	// unquoted makes every quote text, as MSRPC needs.
	unquoted bool
	// skipped counts the lines looked at and not yet taken, while the header is sought.
	skipped int
	settled bool
}

func (d *delimited) settle(width int) {
	d.take(d.skipped)
	d.width, d.skipped, d.settled = width, 0, true
}

func (d *delimited) where(number int) string { return d.name + " line " + strconv.Itoa(number) }

func (d *delimited) record() (r record, err error) {
	line, ok := d.peek(d.skipped)
	if !ok {
		return r, d.err
	}
	r.number = d.number + d.skipped + 1
	count := 1
	if d.unquoted || !strings.Contains(line, `"`) {
		r.cells = strings.Split(line, d.delimiter)
	} else if count, err = d.splitQuoted(&r, line); err != nil && d.settled {
		return r, err
	}
	if d.settled {
		d.take(count)
	} else {
		d.skipped += count
	}
	return r, nil
}

// splitQuoted returns how many lines the record takes.
func (d *delimited) splitQuoted(r *record, first string) (count int, err error) {
	rest := first
	for count = 1; ; {
		cell, after, more := strings.Cut(rest, d.delimiter)
		wasQuoted := false
		if opening := strings.TrimLeft(rest, " "); strings.HasPrefix(opening, `"`) {
			quoted, remainder, lines, closed := d.quotedCell(opening[1:], d.skipped+count)
			remainder, followed := strings.CutPrefix(strings.TrimLeft(remainder, " "), d.delimiter)
			switch {
			case closed && (followed || remainder == ""):
				cell, after, more, count, wasQuoted = quoted, remainder, followed, count+lines, true
			case d.delimiter != "\t" && (!closed || lines > 0):
				return 1, d.unclosed(r.number)
			}
		}
		r.cells, r.quoted, rest = append(r.cells, cell), append(r.quoted, wasQuoted), after
		if !more {
			break
		}
	}
	if d.swallowsRows(r.cells, count) {
		r.cells, r.quoted, count = strings.Split(first, d.delimiter), nil, 1
	}
	return count, nil
}

func (d *delimited) unclosed(number int) error {
	if d.err != nil && !errors.Is(d.err, io.EOF) {
		return d.err
	}
	return d.errorAt(number, `a quote is not closed: inside a quoted cell, write "" for "`)
}

// quotedCell reads up to the first quote that is not doubled, through as many further lines as that takes.
func (d *delimited) quotedCell(line string, nextLine int) (cell, rest string, lines int, closed bool) {
	var text strings.Builder
	for text.Len() <= maxLineBytes {
		before, after, found := strings.Cut(line, `"`)
		text.WriteString(before)
		switch {
		case found && !strings.HasPrefix(after, `"`):
			return text.String(), after, lines, true
		case found:
			text.WriteByte('"')
			line = after[1:]
		default:
			var ok bool
			if line, ok = d.peek(nextLine + lines); !ok {
				return "", "", lines, false
			}
			text.WriteByte('\n')
			lines++
		}
	}
	return "", "", lines, false
}

// swallowsRows finds two stray quotes in a file of tabs, which often has no quoting
// at all: they seem to enclose a tab, and yet each line is a whole row.
func (d *delimited) swallowsRows(cells []string, count int) bool {
	if d.delimiter != "\t" ||
		!slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "\t") }) {
		return false
	}
	return !slices.ContainsFunc(d.ahead[d.skipped:][:count],
		func(line string) bool { return strings.Count(line, "\t")+1 != d.width })
}
