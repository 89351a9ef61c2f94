package class

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/paraphrased/paraphrased/internal/sheet"
)

// Workbook is what an earlier run wrote, with all that a teacher has typed in it since.
type Workbook struct {
	Review Review

	// own has the columns that she has added, by the name of their sheet.
	own map[string][]*ownColumn
	// titles has the title of each column of points in Marks, and students has that sheet's rows.
	titles   []string
	students []student
	madeBy   maker
}

// ReadWorkbook reads a workbook that Write made for the class, or its Review sheet saved as CSV.
func (c *Class) ReadWorkbook(path string) (*Workbook, error) {
	w := &Workbook{own: map[string][]*ownColumn{}}
	if err := w.readReview(path); err != nil {
		return w, err
	}
	return w, w.readMarks(path, c.Header)
}

// Keep gives a class all that a teacher has typed in some workbooks, which come in the order in which they were
// saved. Of two marks for one answer the later counts, unless the other is known to have been typed in its place.
func (c *Class) Keep(workbooks ...*Workbook) error {
	c.own, c.notes = map[string][]*ownColumn{}, make([]notes, len(c.Rows))
	for _, w := range workbooks {
		answers := c.answersTo(w.Review)
		c.markApart(w.Review, answers)
		if err := cmp.Or(c.keepReview(w.Review, answers), c.keepMarks(w, answers)); err != nil {
			return err
		}
		for name, columns := range w.own {
			for _, column := range columns {
				if !slices.ContainsFunc(c.own[name], func(known *ownColumn) bool { return known.name == column.name }) {
					c.own[name] = append(c.own[name], column)
				}
			}
		}
	}
	if len(c.Leftovers) > 0 && c.Rows != nil {
		c.warn("%d marks are for answers that this sheet does not have, or has under several questions; "+
			"they are kept at the end of Review", len(c.Leftovers))
	}
	if len(c.departed) > 0 {
		c.warn("you typed in Marks for %d students that this sheet does not have; they are kept at its end", len(c.departed))
	}
	return nil
}

// ownColumn is one that a teacher has added to a sheet.
type ownColumn struct {
	header string
	// name is the header, with a number if several of her columns have that header.
	name  string
	place int
}

// ownColumns returns the columns of a header that are not among ours.
func ownColumns(header, ours []string) (own []*ownColumn) {
	spare, seen := map[string]int{}, map[string]int{}
	for _, name := range ours {
		spare[sheet.ColumnKey(sheet.CutToCell(name))]++
	}
	for place, name := range header {
		if spare[sheet.ColumnKey(name)]--; spare[sheet.ColumnKey(name)] < 0 {
			seen[name]++
			own = append(own, &ownColumn{name, fmt.Sprint(name, " ", seen[name]), place})
		}
	}
	return own
}

// notes has the cells of one row in a teacher's own columns, by the columns' names.
type notes map[string]any

func notesIn(t *sheet.Table, own []*ownColumn, cells []string, number int) notes {
	n := notes{}
	for _, column := range own {
		if cell := cmp.Or(t.Formula(number, column.place), typed(cells[column.place])); cell != nil {
			n[column.name] = cell
		}
	}
	return n
}

// with returns some notes with newer ones in place of any in the same columns.
func (n notes) with(newer notes) notes {
	all := notes{}
	maps.Copy(all, n)
	maps.Copy(all, newer)
	return all
}

// withOwnColumns returns a page with the teacher's columns where she put them. Rows has the notes for each row.
func (c *Class) withOwnColumns(page sheet.Page, rows []notes) sheet.Page {
	page.Header = slices.Clone(page.Header)
	for _, column := range c.own[page.Name] {
		place := min(column.place, len(page.Header))
		page.Header = slices.Insert(page.Header, place, column.header)
		for i, row := range page.Rows {
			page.Rows[i] = slices.Insert(row, place, rows[i][column.name])
		}
	}
	return page
}
