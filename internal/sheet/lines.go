package sheet

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits of a file.
const (
	maxLineBytes     = 1 << 20
	maxUnpackedBytes = 128 << 20
	maxRowsInMemory  = 1_000_000
)

// Source says how to read a file. The zero value suits most.
type Source struct {
	// Formulas has those of the sheet that Sheet or Prefer names read too, for Table.Formula.
	Formulas bool
	// Encoding is that of a text file with no byte-order mark, if it is not UTF-8.
	Encoding string
	// Sheet names one of a workbook's.
	Sheet string
	// SheetFlag is the flag that sets Sheet, for messages. By default it is --sheet.
	SheetFlag string
	// Prefer names the sheet to take if several fit.
	Prefer string
}

// file is an open file, or standard input.
type file struct {
	*bufio.Reader
	name  string
	close func() error
}

// openFile takes "-" for standard input, and unpacks a name that ends in .gz.
func openFile(path string) (*file, error) {
	if path == "-" {
		return &file{bufio.NewReader(os.Stdin), "standard input", func() error { return nil }}, nil
	}
	opened, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	var content io.Reader = opened
	switch extension := strings.ToLower(filepath.Ext(path)); extension {
	case ".gz":
		content, err = unpack(opened)
	case ".xls", ".ods", ".xlsb", ".numbers":
		err = fmt.Errorf("%s files cannot be read: save it as .xlsx or as CSV", extension)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), opened.Close())
	}
	return &file{bufio.NewReader(content), path, opened.Close}, nil
}

var errTooLarge = fmt.Errorf("it unpacks to more than the limit of %d MiB", maxUnpackedBytes>>20)

// unpack measures a file first, so that no time goes into the rows of one that is too large.
func unpack(packed *os.File) (io.Reader, error) {
	if trial, err := gzip.NewReader(io.NewSectionReader(packed, 0, maxUnpackedBytes)); err == nil {
		// Damage is reported at the line where it lies.
		if size, _ := io.CopyN(io.Discard, trial, maxUnpackedBytes+1); size > maxUnpackedBytes {
			return nil, errTooLarge
		}
	}
	return gzip.NewReader(packed)
}

func (f *file) startsWith(magic string) bool {
	start, _ := f.Peek(len(magic)) // an error comes again on reading
	return string(start) == magic
}

// lines reads a text file a line at a time, and can look ahead.
type lines struct {
	*file
	scanner *bufio.Scanner
	ahead   []string
	number  int // of the last line taken
	err     error
}

// newLines lets a byte-order mark override the named encoding.
func newLines(f *file, encodingName string) (*lines, error) {
	decoding := encoding.Nop
	if encodingName != "" {
		var err error
		if decoding, err = htmlindex.Get(encodingName); err != nil {
			return nil, fmt.Errorf("there is no encoding %q: try windows-1252, macintosh or utf-16le", encodingName)
		}
	}
	l := &lines{file: f, scanner: bufio.NewScanner(transform.NewReader(f, unicode.BOMOverride(decoding.NewDecoder())))}
	l.scanner.Buffer(nil, maxLineBytes)
	l.scanner.Split(l.split)
	return l, nil
}

// split is bufio.ScanLines, except that a lone carriage return ends a line too,
// and that a failure ends none: half a row must not pass for a whole one.
func (l *lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && i+1 < len(data) && data[i] == '\r' && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF && l.scanner.Err() == nil)
}

// peek returns the nth line that has not been taken, from 0.
func (l *lines) peek(n int) (string, bool) {
	for len(l.ahead) <= n && l.err == nil {
		l.err = l.scan()
	}
	if n >= len(l.ahead) {
		return "", false
	}
	return l.ahead[n], true
}

func (l *lines) scan() error {
	number := l.number + len(l.ahead) + 1
	scanned := l.scanner.Scan()
	switch line, err := l.scanner.Text(), l.scanner.Err(); {
	case scanned && (!utf8.ValidString(line) || strings.ContainsRune(line, 0)):
		return l.errorAt(number,
			"this is not UTF-8 text: save the file as CSV UTF-8, or name its encoding, as in --encoding windows-1252")
	case scanned:
		l.ahead = append(l.ahead, line)
		return nil
	case errors.Is(err, bufio.ErrTooLong):
		return l.errorAt(number, "the line is over 1 MiB")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return l.errorAt(number, "the file is cut short")
	case err != nil:
		return l.errorAt(number, "%v", err)
	}
	return io.EOF
}

func (l *lines) take(n int) {
	l.ahead, l.number = l.ahead[n:], l.number+n
}

// next returns the next line that is not blank, without taking it. At the end of
// the file the error is io.EOF.
func (l *lines) next() (string, error) {
	for {
		line, ok := l.peek(0)
		if !ok {
			return "", l.err
		}
		if strings.TrimSpace(line) != "" {
			return line, nil
		}
		l.take(1)
	}
}

func (l *lines) errorAt(number int, format string, args ...any) error {
	return fmt.Errorf("%s line %d: %s", l.name, number, fmt.Sprintf(format, args...))
}

// ReadText returns a whole text file, decoded as a table would be, with its lines
// ending in line feeds.
func ReadText(path, encoding string) (string, error) {
	f, err := openFile(path)
	if err != nil {
		return "", err
	}
	defer f.close()
	l, err := newLines(f, encoding)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for line, ok := l.peek(0); ok; line, ok = l.peek(0) {
		text.WriteString(line + "\n")
		l.take(1)
	}
	if errors.Is(l.err, io.EOF) {
		return text.String(), nil
	}
	return "", l.err
}
