package sheet

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/lexical/wordlist"
)

var headingWords = wordlist.Set("phrase phrases equivalent equivalents term terms synonym synonyms word words")

// phraseColumns returns the places of names such as "phrase" and "equivalent_2".
func phraseColumns(header []string) (places []int) {
	for i, name := range keys(header) {
		if headingWords[strings.TrimRight(name, "_0123456789")] {
			places = append(places, i)
		}
	}
	return places
}

func filled(cells []string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
}

// ReadEquivalents reads a table in which each row is a group of phrases that mean
// the same. Under a header such as "phrase, equivalent, notes", columns with other
// names are left out.
func ReadEquivalents(path string, s Source) (groups [][]string, err error) {
	rows, t, err := readPhraseRows(path, s)
	if err != nil {
		return nil, err
	}
	var header []string
	if at := phraseHeader(rows); at >= 0 {
		header, rows = rows[at].cells, rows[at+1:]
	} else if len(phraseColumns(rows[0].cells)) == 1 && len(filled(rows[0].cells)) > 1 {
		return nil, t.ErrorAt(rows[0].number, "%q may be a header or a group: name each column of phrases "+
			"phrase or synonym", rows[0].cells)
	}
	wanted := phraseColumns(header)
	for _, r := range rows {
		var group []string
		for i, cell := range r.cells {
			if cell != "" && (slices.Contains(wanted, i) || i >= len(header) || header[i] == "" && i > wanted[0]) {
				group = append(group, strings.Join(strings.Fields(cell), " "))
			}
		}
		if len(group) < 2 {
			return nil, t.ErrorAt(r.number, "%q has no equivalent: each row needs two phrases or more, in cells of their own",
				filled(r.cells)[0])
		}
		groups = append(groups, group)
	}
	if len(groups) == 0 {
		return nil, fmt.Errorf("%s has no phrases", t.Name)
	}
	return groups, nil
}

// phraseHeader returns the header's place, or -1. Only titles may stand above it:
// single cells, or rows with an empty one below. Further down, "term, phrase" is a group.
func phraseHeader(rows []record) int {
	for i, r := range rows[:min(len(rows), maxTitleRows)] {
		if len(phraseColumns(r.cells)) >= 2 {
			return i
		}
		if len(filled(r.cells)) > 1 && (i+1 == len(rows) || rows[i+1].number == r.number+1) {
			break
		}
	}
	return -1
}

// readPhraseRows returns at least one row. The delimiter is the first of tab, semicolon and comma that separates
// something.
func readPhraseRows(path string, s Source) (rows []record, t *Table, err error) {
	f, err := openFile(path)
	if err != nil {
		return nil, nil, err
	}
	defer f.close()
	all, _, err := readings(f, s)
	if err != nil {
		return nil, nil, err
	}
	for _, source := range all {
		t, rows = &Table{Name: f.name, source: source}, nil
		if rows, err = t.readRecords(rows, maxTitleRows); err != nil {
			return nil, nil, err
		}
		if slices.ContainsFunc(rows[:min(len(rows), 3)], func(r record) bool { return len(filled(r.cells)) > 1 }) ||
			phraseHeader(rows) >= 0 {
			break
		}
	}
	if text, ok := t.source.(*delimited); ok {
		text.skipped, rows = 0, nil // read them again, and this time report stray quotes
	}
	t.source.settle(0)
	if rows, err = t.readRecords(rows, maxRowsInMemory+1); err == nil && len(rows) == 0 {
		err = fmt.Errorf("%s has no phrases", f.name)
	} else if len(rows) > maxRowsInMemory {
		err = fmt.Errorf("%s has more than the limit of %d rows", f.name, maxRowsInMemory)
	}
	return rows, t, err
}

func (t *Table) readRecords(rows []record, most int) ([]record, error) {
	for len(rows) < most {
		r, err := t.nextRecord()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		rows = append(rows, r)
	}
	return rows, nil
}
