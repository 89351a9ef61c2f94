package sheet

import (
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maybeThousands is 12.000, which is 12 in some countries and 12000 in others.
var maybeThousands = regexp.MustCompile(`^\d{1,3}\.000$`)

// ReadFrequencies reads a table with the columns word and df: how many documents
// each word occurs in.
func ReadFrequencies(path string, s Source) (map[string]int, error) {
	t, err := OpenTable(path, s, "the columns word and df", HasColumns("word", "df"))
	if err != nil {
		return nil, err
	}
	defer t.Close()
	word, df := slices.Index(t.Columns, "word"), slices.Index(t.Columns, "df")
	t.Need(word, df)
	frequencies := map[string]int{}
	for {
		cells, number, err := t.Next()
		if errors.Is(err, io.EOF) {
			return frequencies, nil
		} else if err != nil {
			return nil, err
		}
		count, err := strconv.ParseFloat(cells[df], 64)
		if cells[word] == "" || err != nil || count < 1 || count > math.MaxInt32 || count != math.Trunc(count) ||
			maybeThousands.MatchString(cells[df]) {
			return nil, t.ErrorAt(number,
				"the row needs a word and a df; df is %q, and must be a whole number from 1, in plain digits", cells[df])
		}
		key := strings.ToLower(cells[word])
		frequencies[key] = max(frequencies[key], int(count))
	}
}
