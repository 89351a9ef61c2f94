package sheet

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxLineBytes = 1 << 20

// lines reads a text file a line at a time, and can look ahead.
type lines struct {
	name    string
	scanner *bufio.Scanner
	ahead   []string
	number  int // of the last line taken
	err     error
	close   func() error
}

// openLines opens a file, or standard input for "-". A name that ends in .gz is
// unpacked. A byte-order mark overrides the named encoding.
func openLines(path, encodingName string) (*lines, error) {
	decoding := encoding.Nop
	if encodingName != "" {
		var err error
		if decoding, err = htmlindex.Get(encodingName); err != nil {
			return nil, fmt.Errorf("there is no encoding %q: try windows-1252, macintosh or utf-16le", encodingName)
		}
	}
	l := &lines{name: "standard input", close: func() error { return nil }}
	var source io.Reader = os.Stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		source, l.name, l.close = file, path, file.Close
	}
	if strings.HasSuffix(path, ".gz") {
		unzipped, err := gzip.NewReader(source)
		if err != nil {
			return nil, errors.Join(fmt.Errorf("%s: %w", path, err), l.close())
		}
		source = unzipped
	}
	l.scanner = bufio.NewScanner(transform.NewReader(source, unicode.BOMOverride(decoding.NewDecoder())))
	l.scanner.Buffer(nil, maxLineBytes)
	l.scanner.Split(splitLines)
	return l, nil
}

// splitLines is bufio.ScanLines, except that a lone carriage return ends a line too.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && i+1 < len(data) && data[i] == '\r' && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// peek returns the nth line that has not been taken, from 0.
func (l *lines) peek(n int) (string, bool) {
	for len(l.ahead) <= n && l.err == nil {
		number := l.number + len(l.ahead) + 1
		if !l.scanner.Scan() {
			if l.err = io.EOF; errors.Is(l.scanner.Err(), bufio.ErrTooLong) {
				l.err = l.errorAt(number, "the line is over 1 MiB")
			} else if l.scanner.Err() != nil {
				l.err = l.errorAt(number, "%v", l.scanner.Err())
			}
		} else if line := l.scanner.Text(); !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			l.err = l.errorAt(number, "this is not UTF-8 text: save the file as CSV UTF-8, or name its encoding, as in --encoding windows-1252")
		} else {
			l.ahead = append(l.ahead, line)
		}
	}
	if n >= len(l.ahead) {
		return "", false
	}
	return l.ahead[n], true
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
	l, err := openLines(path, encoding)
	if err != nil {
		return "", err
	}
	defer l.close()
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
