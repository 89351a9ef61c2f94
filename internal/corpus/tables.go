package corpus

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/internal/wordlist"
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

// ReadEquivalents reads a table in which each row is a group of phrases that mean
// the same. A heading such as "phrase, equivalent" is passed over.
func ReadEquivalents(path, encoding string) (groups [][]string, err error) {
	l, err := openLines(path, encoding)
	if err != nil {
		return nil, err
	}
	defer l.close()
	first, _ := l.next()
	t := &table{lines: l, delimiter: ','}
	if i := strings.IndexAny(first, "\t;"); i >= 0 {
		t.delimiter = rune(first[i])
	}
	err = t.eachRow(func(cells []string) error {
		group := slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
		if len(group) < 2 {
			return fmt.Errorf("%q has no equivalent: each row needs two phrases or more, parted by %q", group[0], t.delimiter)
		}
		if len(groups) > 0 || slices.ContainsFunc(group, func(cell string) bool {
			return !headingWords[strings.TrimRight(columnKey(cell), "_0123456789")]
		}) {
			groups = append(groups, group)
		}
		return nil
	})
	if err == nil && len(groups) == 0 {
		err = fmt.Errorf("%s has no phrases", l.name)
	}
	return groups, err
}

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
		if len(cells) <= max(word, df) {
			return errors.New("the row needs a word and a df")
		}
		count, err := strconv.Atoi(cells[df])
		if err != nil || count < 1 {
			return fmt.Errorf("df is %q, not a whole number from 1, in plain digits", cells[df])
		}
		key := strings.ToLower(cells[word])
		frequencies[key] = max(frequencies[key], count)
		return nil
	})
}
