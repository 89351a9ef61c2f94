package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/internal/lexical/wordlist"
)

// eachRow calls visit with each remaining row of a table.
func (t *table) eachRow(visit func(cells []string) error) error {
	for {
		cells, line, err := t.row()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := visit(cells); err != nil {
			return t.errorAt(line, "%v", err)
		}
	}
}

var headingWords = wordlist.Set("phrase phrases equivalent equivalents term synonym synonyms")

// phraseColumns returns the places of names such as "phrase" and "equivalent_2".
func phraseColumns(columns []string) (places []int) {
	for i, name := range columns {
		if headingWords[strings.TrimRight(name, "_0123456789")] {
			places = append(places, i)
		}
	}
	return places
}

// phraseTable skips to below the header, if there is one.
func phraseTable(l *lines) *table {
	for i := range maxTitleRows {
		line, _ := l.peek(i)
		if t := tableUnder(l, line, func(columns []string) bool { return len(phraseColumns(columns)) >= 2 }); t != nil {
			l.take(i + 1)
			t.header = nil // a group may have more phrases than it has names
			return t
		}
	}
	first, _ := l.next()
	t := &table{lines: l, delimiter: ','}
	if i := strings.IndexAny(first, "\t;"); i >= 0 {
		t.delimiter = rune(first[i])
	}
	return t
}

// ReadEquivalents reads a table in which each row is a group of phrases that mean
// the same. Under a header such as "phrase, equivalent, notes", columns with other
// names are left out.
func ReadEquivalents(path, encoding string) (groups [][]string, err error) {
	l, err := openLines(path, encoding)
	if err != nil {
		return nil, err
	}
	defer l.close()
	t := phraseTable(l)
	wanted := phraseColumns(t.columns)
	err = t.eachRow(func(cells []string) error {
		var group []string
		for i, cell := range cells {
			if cell != "" && (slices.Contains(wanted, i) || i >= len(t.columns) || t.columns[i] == "" && i > wanted[0]) {
				group = append(group, strings.Join(strings.Fields(cell), " "))
			}
		}
		if len(group) < 2 {
			return fmt.Errorf("%q has no equivalent: each row needs two phrases or more, parted by %q", cmp.Or(slices.Concat(group, cells)...), t.delimiter)
		}
		groups = append(groups, group)
		return nil
	})
	if err == nil && len(groups) == 0 {
		err = fmt.Errorf("%s has no phrases", l.name)
	}
	return groups, err
}

// maybeThousands is 12.000, which is 12 in some countries and 12000 in others.
var maybeThousands = regexp.MustCompile(`^\d{1,3}\.000$`)

// ReadFrequencies reads a table with the columns word and df: how many documents
// each word occurs in.
func ReadFrequencies(path, encoding string) (map[string]int, error) {
	l, err := openLines(path, encoding)
	if err != nil {
		return nil, err
	}
	defer l.close()
	t, err := findHeader(l, "the columns word and df", func(columns []string) bool {
		return slices.Contains(columns, "word") && slices.Contains(columns, "df")
	})
	if err != nil {
		return nil, err
	}
	word, df := slices.Index(t.columns, "word"), slices.Index(t.columns, "df")
	frequencies := map[string]int{}
	return frequencies, t.eachRow(func(cells []string) error {
		if len(cells) <= max(word, df) || cells[word] == "" {
			return errors.New("the row needs a word and a df")
		}
		count, err := strconv.ParseFloat(cells[df], 64)
		if err != nil || count < 1 || count > math.MaxInt32 || count != math.Trunc(count) || maybeThousands.MatchString(cells[df]) {
			return fmt.Errorf("df is %q, not a whole number from 1, in plain digits", cells[df])
		}
		key := strings.ToLower(cells[word])
		frequencies[key] = max(frequencies[key], int(count))
		return nil
	})
}
