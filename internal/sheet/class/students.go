package class

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/base/list"
	"github.com/paraphrased/paraphrased/internal/sheet"
)

// A teacher may type over one student's points in Marks. To tell such a number from one of ours, grade compares it
// with the hidden sheet Record, or in a workbook from an earlier release with Review.

const pointsPrefix = "points: "

// student is a row of an earlier Marks sheet.
type student struct {
	// exported has the cells that came from the export, by their headers.
	exported map[string]string
	// points has the cell under each of the workbook's titles, and recorded what grade wrote there if that is known.
	points   []string
	recorded []recorded
	titles   []string
	notes    notes
}

// readMarks reads a workbook's Marks sheet, if it has one. Exported is the export's header, for a workbook that
// has no record of it.
func (w *Workbook) readMarks(path string, exported []string) error {
	t, err := sheet.OpenTable(path, sheet.Source{Sheet: marksSheet, Formulas: true}, "", func(header []string) bool {
		return slices.ContainsFunc(header, func(name string) bool { return strings.HasPrefix(name, pointsPrefix) })
	})
	if err != nil {
		return nil //nolint:nilerr // Review has been read, so the file is sound, and only lacks this sheet.
	}
	defer t.Close()
	record := readRecord(path)
	var places []int
	ours := []string{"total"}
	for place, name := range t.Header {
		if title, ok := strings.CutPrefix(name, pointsPrefix); ok {
			w.titles, places, ours = append(w.titles, title), append(places, place), append(ours, name)
		}
	}
	if record.exported == nil {
		record.exported = exported
	}
	w.madeBy, w.own[marksSheet] = record.madeBy, ownColumns(t.Header, slices.Concat(record.exported, ours))
	return t.EachRow(func(cells []string, number int) error {
		s := student{exported: map[string]string{}, titles: w.titles, notes: notesIn(t, w.own[marksSheet], cells, number)}
		for _, name := range record.exported {
			if place := slices.Index(t.Header, name); place >= 0 {
				s.exported[name] = cells[place]
			}
		}
		for _, place := range places {
			s.points = append(s.points, cells[place])
		}
		s.recorded = record.take(s.key(record.exported), w.titles)
		w.students = append(w.students, s)
		return nil
	})
}

// key is a digest of some of a student's cells, as far as a spreadsheet's saving leaves them alone.
func (s student) key(headers []string) string {
	var cells []string
	for _, name := range headers {
		cells = append(cells, only(sheet.CutToCell(s.exported[name]), isAlphanumeric))
	}
	return digest(strings.Join(cells, "\n"))
}

func (c *Class) student(row int) student {
	s := student{exported: map[string]string{}}
	for place, name := range slices.Backward(c.Header) {
		s.exported[name] = c.Rows[row][place]
	}
	return s
}

// identifying matches the headers of columns that say who a student is, and not when or how they did.
var identifying = regexp.MustCompile(`(^|_)((user|sur|first|last|nach|vor)?name|student|pupil|e_?mail|id)(_|$)`)

// studentsOf returns the row that each student of an earlier workbook now has, or -1. It goes by the whole row
// first, and then, where that has changed, by the columns that tell students apart.
func (c *Class) studentsOf(old []student) []int {
	rows, taken := slices.Repeat([]int{-1}, len(old)), make([]bool, len(c.Rows))
	if len(old) == 0 {
		return nil
	}
	shared := where(c.Header, func(name string) bool { _, ok := old[0].exported[name]; return ok })
	about := where(shared, func(name string) bool { return slices.Contains(c.studentColumns(), slices.Index(c.Header, name)) })
	named := where(about, func(name string) bool { return identifying.MatchString(sheet.ColumnKey(name)) })
	tests := [][]string{shared, about, named}
	for _, name := range named { // A misspelt name may have been corrected beside an address that stays.
		if key := sheet.ColumnKey(name); strings.Contains(key, "mail") || strings.HasSuffix(key, "id") {
			tests = append(tests, []string{name})
		}
	}
	for n, headers := range tests {
		now, then := map[string][]int{}, map[string][]int{}
		for row := range c.Rows {
			if key := c.student(row).key(headers); !taken[row] {
				now[key] = append(now[key], row)
			}
		}
		for i, s := range old {
			if key := s.key(headers); rows[i] < 0 {
				then[key] = append(then[key], i)
			}
		}
		delete(then, student{}.key(headers))
		for key, found := range then {
			// Rows that are alike in every cell are paired in order. Otherwise the match must be the only one.
			if n > 0 && (len(found) > 1 || len(now[key]) > 1) {
				continue
			}
			for k, i := range found[:min(len(found), len(now[key]))] {
				rows[i], taken[now[key][k]] = now[key][k], true
			}
		}
	}
	return rows
}

// keepMarks gives each student the points and notes that the teacher typed in their row of Marks. Reviewed has the
// answer that each row of the workbook's Review is about.
func (c *Class) keepMarks(w *Workbook, reviewed []*Answer) error {
	if c.Rows == nil || w.students == nil {
		return nil
	}
	c.lastMadeBy = w.madeBy
	inReview := map[[2]any]string{}
	for i, a := range reviewed {
		if a != nil {
			inReview[[2]any{a.Question, a.Question.format3Digest(w.Review[i].Answer)}] = w.Review[i].points
			inReview[[2]any{a.Question, w.Review[i].Answer}] = w.Review[i].points
		}
	}
	for i, row := range c.studentsOf(w.students) {
		s := w.students[i]
		if row < 0 {
			c.keepDeparted(s)
			continue
		}
		c.notes[row] = c.notes[row].with(s.notes)
		for n, cell := range s.points {
			column, last := c.columnFor(w.titles, n), s.recorded[n]
			if column == nil || column.Answers[row] == nil {
				if last.isTypedOver(cell) {
					return fmt.Errorf("you typed %s for %s under %q in Marks, and they no longer have that question; "+
						"clear that cell, or put the question back", cell, c.nameOf(row), pointsPrefix+w.titles[n])
				}
				continue
			}
			a, text := column.Answers[row], column.texts[row]
			if !last.known {
				last.points, last.known = inReview[[2]any{a.Question, text}]
			}
			if !last.known {
				last.points, last.known = inReview[[2]any{a.Question, a.Question.format3Digest(text)}]
			}
			if column.last[row] = last; !last.isTypedOver(cell) {
				continue
			}
			if _, err := a.Question.example(text, cell); err != nil {
				return fmt.Errorf("the points for %s on %q in Marks: %w", c.nameOf(row), column.Title, err)
			}
			column.typed[row] = &Answer{Question: a.Question, Text: text, Students: 1, Mark: cell}
			if last.answer != "" && last.answer != a.digest() {
				c.warn("the answer of %s to %q has changed, and the points that you typed for it stand", c.nameOf(row), column.Title)
			}
		}
	}
	return nil
}

// columnFor returns the column that an earlier workbook had as the nth of some titles, or nil. If its title has
// changed, it is the one in the same place.
func (c *Class) columnFor(titles []string, n int) *Column {
	same := where(c.Columns, func(column *Column) bool { return sheet.CutToCell(column.Title) == titles[n] })
	if earlier := list.Count(titles[:n], func(title string) bool { return title == titles[n] }); earlier < len(same) {
		return same[earlier]
	}
	if len(titles) == len(c.Columns) && !slices.Contains(titles, c.Columns[n].Title) {
		return c.Columns[n]
	}
	return nil
}

// keepDeparted keeps the row of a student whom the sheet no longer has, if the teacher has typed in it.
func (c *Class) keepDeparted(s student) {
	typedOver := false
	s.points = slices.Clone(s.points)
	for n, cell := range s.points {
		if s.recorded[n].isTypedOver(cell) {
			typedOver = true
		} else {
			s.points[n] = ""
		}
	}
	c.departed = slices.DeleteFunc(c.departed, func(other student) bool { return maps.Equal(other.exported, s.exported) })
	if typedOver || len(s.notes) > 0 {
		c.departed = append(c.departed, s)
	}
}

// nameOf returns words by which a teacher knows the student in a row.
func (c *Class) nameOf(row int) string {
	var cells []string
	for _, place := range c.studentColumns() {
		if cell := c.Rows[row][place]; cell != "" && identifying.MatchString(sheet.ColumnKey(c.Header[place])) {
			cells = append(cells, cell)
		}
	}
	return cmp.Or(strings.Join(cells, ", "), fmt.Sprint("row ", c.Numbers[row]))
}
