package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// aliases are other names for the standard columns, some from public corpora.
var aliases = map[string][]string{
	"text_a": {"#1_string", "sentence1", "texta"}, "text_b": {"#2_string", "sentence2", "textb"},
	"label": {"quality"}, "question": {"question_text", "questions"},
	"reference": {"reference_1", "references", "reference_answer"}, "answer": {"student_answer"},
}

// names returns what a standard column may be called in this file.
func (o *Options) names(column string) []string {
	if own := o.Columns[column]; own != "" {
		return []string{ColumnKey(own)}
	}
	return append([]string{column}, aliases[column]...)
}

// Has reports whether a header has a standard column, under any of its names.
func (o *Options) Has(header []string, column string) bool {
	return slices.ContainsFunc(keys(header), func(name string) bool { return slices.Contains(o.names(column), name) })
}

var requiredColumns = map[Kind][]string{Pairs: {"text_a", "text_b"}, Answers: {"answer", "reference"}}

// kindOf returns the kind of file that a header is for, or Either.
func (o *Options) kindOf(header []string) Kind {
	lacks := func(column string) bool {
		if column == "reference" && slices.Contains(keys(header), "max_points") {
			return false // The marks alone may say what is wanted.
		}
		return !o.Has(header, column)
	}
	for _, kind := range [...]Kind{Pairs, Answers} {
		if cmp.Or(o.Kind, kind) == kind && !slices.ContainsFunc(requiredColumns[kind], lacks) {
			return kind
		}
	}
	return Either
}

func (o *Options) wanted() string {
	var choices []string
	for _, kind := range [...]Kind{Pairs, Answers} {
		if columns := requiredColumns[kind]; cmp.Or(o.Kind, kind) == kind {
			choices = append(choices, o.names(columns[0])[0]+" and "+o.names(columns[1])[0])
		}
	}
	return "the columns " + strings.Join(choices, ", or ")
}

var (
	referenceColumn = regexp.MustCompile(`^(reference|misconception)s?(_?\d+)?$`)
	historyColumn   = regexp.MustCompile(`^history(_?\d+)?$`)
	// nearColumn matches a name that may have been meant for one of an exercise's.
	nearColumn = regexp.MustCompile(`ref+er|mis+_?con|^qu?estion|^prompt$`)
)

// ExerciseColumns reads an exercise from each row of a table.
type ExerciseColumns struct {
	// Warnings name the columns that look like an exercise's, and are not read.
	Warnings []string

	table *Table
	isKey bool
	// places has the place of each column that is not a reference's, or -1.
	places map[string]int
}

// NewExerciseColumns finds a table's question, references and their settings. In a key, points is what a question
// is worth. In a file of answers that is max_points, since points there are what an answer earned.
func NewExerciseColumns(t *Table, o *Options, isKey bool) (c *ExerciseColumns, err error) {
	c = &ExerciseColumns{table: t, isKey: isKey, places: map[string]int{}}
	for name := range strings.FieldsSeq("question reference require exact_case match marking_notes max_points step") {
		names := o.names(name)
		if name == "max_points" && isKey {
			names = []string{"points", "marks", name}
		}
		if c.places[name], err = t.Column(names...); err != nil {
			return nil, err
		}
	}
	for i, name := range t.Columns {
		read := slices.Contains(slices.Collect(maps.Values(c.places)), i) || referenceColumn.MatchString(name) || besideColumn.MatchString(name)
		idle := strings.HasSuffix(name, "_id") || c.places["question"] >= 0 && strings.Contains(name, "estion")
		switch {
		case read || name == "" || isKey && name == "column":
		case !idle && nearColumn.MatchString(name):
			c.Warnings = append(c.Warnings, fmt.Sprintf(
				"%s: the column %q is not read; if it should be, name it question, reference_2 or misconception", t.Name, t.Header[i]))
		case isKey:
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s: the column %q is not read; a key's columns are question, reference, "+
				"misconception, allow, do not accept, ignore, worth, hint, points, step, require, match, exact_case, marking_notes and column",
				t.Name, t.Header[i]))
		}
	}
	return c, err
}

// besideColumn matches a column that says more of a reference, such as allow_2 of reference_2. Its groups are any
// misconception that it is about, what it says, and the reference's number.
var besideColumn = regexp.MustCompile(`^(?:(misconceptions?_?\d*)_)?(hint|allow|accept|do_not_accept|do_not_allow|reject|ignore|worth)(?:_?(\d+))?$`)

func isNoDigit(r rune) bool { return r < '0' || r > '9' }

var listGap = regexp.MustCompile(`\s*[;\r\n]+\s*`)

// readBeside adds what a cell of such a column says to its reference.
func (c *ExerciseColumns) readBeside(e *exercise.Exercise, column int, cell string) error {
	found := besideColumn.FindStringSubmatch(c.table.Columns[column])
	i := slices.IndexFunc(e.References, func(r exercise.Reference) bool {
		if found[1] != "" {
			return r.ID == found[1]
		}
		isFirst := r.ID == c.table.Columns[max(c.places["reference"], 0)]
		return isFirst && cmp.Or(found[3], "1") == "1" || !r.Misconception && found[3] != "" && strings.TrimLeftFunc(r.ID, isNoDigit) == found[3]
	})
	if i < 0 && found[2] == "hint" {
		return nil // A hint changes no mark.
	} else if i < 0 {
		return fmt.Errorf("%s is filled in, and the reference that it goes with is not", c.table.Header[column])
	}
	r, list := &e.References[i], slices.DeleteFunc(listGap.Split(cell, -1), func(text string) bool { return text == "" })
	switch found[2] {
	case "hint":
		r.Hint = cell
	case "allow", "accept":
		r.Wordings = append(r.Wordings, list...)
	case "ignore":
		r.Ignore = append(r.Ignore, list...)
	case "worth":
		if r.Points, _ = ParseNumber(cell); r.Points <= 0 {
			return fmt.Errorf("%s is %q, not a number above 0", c.table.Header[column], cell)
		}
	default:
		r.Reject = append(r.Reject, list...)
	}
	return nil
}

// CellAt returns "" for the place -1.
func CellAt(cells []string, place int) string {
	if place < 0 {
		return ""
	}
	return cells[place]
}

// Read returns the exercise that a row describes. Each reference's ID is the name of its column.
func (c *ExerciseColumns) Read(cells []string) (e exercise.Exercise, err error) {
	cell := func(name string) string { return CellAt(cells, c.places[name]) }
	number := func(name string) float64 {
		n, _ := ParseNumber(cell(name))
		if cell(name) != "" && (n <= 0 || name == "require" && n != math.Trunc(n)) {
			err = fmt.Errorf("%s is %q, not a number above 0", c.table.Columns[c.places[name]], cell(name))
		}
		return n
	}
	e = exercise.Exercise{
		Question: cell("question"), MarkingNotes: cell("marking_notes"),
		Require: int(number("require")), MaxPoints: number("max_points"), Step: number("step"),
	}
	exactCase := labelName(cell("exact_case"))
	if cell("exact_case") != "" && exactCase != "yes" && exactCase != "no" {
		return e, fmt.Errorf("exact_case is %q, not yes or no", cell("exact_case"))
	}
	for i, name := range c.table.Columns {
		isFirst := i == c.places["reference"]
		if cells[i] == "" || !isFirst && !referenceColumn.MatchString(name) {
			continue
		}
		r := exercise.Reference{
			ID: name, Text: cells[i], Misconception: !isFirst && name[0] == 'm',
			ExactCase: exactCase == "yes", Match: exercise.Match(strings.ToLower(cell("match"))),
		}
		e.References = append(e.References, r)
	}
	for i, name := range c.table.Columns {
		if cells[i] != "" && besideColumn.MatchString(name) {
			err = cmp.Or(err, c.readBeside(&e, i, cells[i]))
		}
	}
	if e = e.ReadScheme(); len(e.Expectations()) == 0 && (e.MaxPoints == 0 || len(e.References) > 0 || e.Question == "" && !c.isKey) {
		return e, errors.New("there is no reference; an empty cell does not repeat the one above")
	}
	return e, cmp.Or(err, e.Validate())
}

var decimal = regexp.MustCompile(`^\d+([.,]\d+)?([eE][+-]\d+)?$`)

// ParseNumber reads a small number, such as of points, with a decimal point or comma.
func ParseNumber(text string) (number float64, ok bool) {
	if !decimal.MatchString(text) {
		return 0, false
	}
	number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return number, err == nil
}

func (r *Reader) startTable(f *file, all []records) error {
	o := &r.options
	t, err := findTable(f, o.Source, all, o.wanted(), func(header []string) bool { return o.kindOf(header) != Either })
	if err != nil {
		return err
	}
	r.Kind, r.Header, r.where = o.kindOf(t.Header), t.Header, t.source.where
	if text, ok := t.source.(*delimited); ok {
		text.unquoted = text.delimiter == "\t" && slices.Contains(t.Columns, "#1_string")
	}
	place := map[string]int{"text_a": -1, "text_b": -1, "answer": -1}
	for _, column := range append([]string{"id", "points", "label", "question"}, requiredColumns[r.Kind]...) {
		if place[column], err = t.Column(o.names(column)...); err != nil {
			return err
		}
		required := column == "label" && o.Labelled && (r.Kind == Pairs || place["points"] < 0) || o.Columns[column] != "" ||
			slices.Contains(requiredColumns[r.Kind], column) && (column != "reference" || !slices.Contains(t.Columns, "max_points"))
		if required && place[column] < 0 {
			return t.ErrorAt(t.headerNumber, "there is no column %s among %q", o.names(column)[0], t.Header)
		} else if required && (column != "label" || !o.SkipUnlabelled || place[column] < len(t.Header)-1) {
			t.Need(place[column])
		}
	}
	var columns *ExerciseColumns
	if r.Kind == Answers {
		if columns, err = NewExerciseColumns(t, o, false); err != nil {
			return err
		}
		r.Warnings = columns.Warnings
	}
	r.read = func() (Row, string, error) {
		cells, line, err := t.Next()
		if err != nil {
			return Row{}, "", err
		}
		cell := func(column string) string { return CellAt(cells, place[column]) }
		row := Row{
			Line:   line,
			ID:     cell("id"),
			Cells:  cells,
			TextA:  cell("text_a"),
			TextB:  cell("text_b"),
			Answer: cell("answer"),
		}
		if columns == nil {
			return row, cell("label"), nil
		}
		for i, name := range t.Columns {
			if cells[i] != "" && historyColumn.MatchString(name) {
				row.History = append(row.History, cells[i])
			}
		}
		if row.Exercise, err = columns.Read(cells); err != nil {
			return Row{}, "", t.ErrorAt(line, "%v", err)
		}
		if points, isNumber := ParseNumber(cell("points")); isNumber {
			row.Points = &points
		} else if o.Labelled && cell("points") != "" && cell("label") == "" {
			return Row{}, "", t.ErrorAt(line, "points is %.64q, which is not a number from 0 up", cell("points"))
		}
		return row, cell("label"), nil
	}
	return nil
}
