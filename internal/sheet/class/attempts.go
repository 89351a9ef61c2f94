package class

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/internal/base/list"
	"github.com/paraphrased/paraphrased/internal/sheet"
)

// This file tells which rows of an export are attempts, which of those are finished, and whose they are.

var totalsLabel = regexp.MustCompile(`(?i)^((grand|class|overall) )?(totals?|sum|average|mean|median):?$`)

// dropTotals drops the rows at the foot that have only a label such as Total, and numbers.
func (c *Class) dropTotals() {
	for last := len(c.Rows) - 1; last >= 0; last-- {
		words := where(c.Rows[last], func(cell string) bool { return strings.Trim(cell, "0123456789.,/%- ") != "" })
		if len(words) != 1 || !totalsLabel.MatchString(strings.TrimSpace(words[0])) {
			return
		}
		c.warn("row %d is headed %q, so it is not taken for a student", c.Numbers[last], words[0])
		c.Rows, c.Numbers = c.Rows[:last], c.Numbers[:last]
	}
}

// place returns the first of the columns about the student that has one of some names, or -1.
func (c *Class) place(names ...string) int {
	return placeIn(c.Header[:c.aboutStudent], names...)
}

// placeIn returns the first column that has one of some names, or -1.
func placeIn(header []string, names ...string) int {
	return slices.IndexFunc(header, func(name string) bool { return slices.Contains(names, sheet.ColumnKey(name)) })
}

// emailPlace goes by what the cells hold, and so suits any language.
func (c *Class) emailPlace() int {
	for _, place := range c.studentColumns() {
		if 2*list.Count(c.Rows, func(cells []string) bool { return strings.Contains(cells[place], "@") }) > len(c.Rows) {
			return place
		}
	}
	return -1
}

// moodleGrade matches the header of Moodle's own total, in any language.
var moodleGrade = regexp.MustCompile(`^\D+/\d+([.,]\d+)?$`)

// isFinished reports whether an attempt was handed in. Moodle gives any other the grade "-", and Brightspace no end.
func (c *Class) isFinished(cells []string) bool {
	unfinished := []string{"in_progress", "overdue", "never_submitted", "abandoned", "not_started", "not_yet_started"}
	state, end := sheet.ColumnKey(sheet.CellAt(cells, c.place("state", "status"))), c.place("attempt_end")
	grade := slices.IndexFunc(c.Header[:c.aboutStudent], moodleGrade.MatchString)
	ungraded := grade >= 0 && strings.TrimPrefix(cells[grade], "'") == "-"
	return !slices.Contains(unfinished, state) && (!ungraded || state == "finished") && (end < 0 || cells[end] != "")
}

// owners returns something for each row that is the same for one student's attempts. Names are not enough for that.
func (c *Class) owners() []string {
	owners, id := make([]string, len(c.Rows)), c.system().id(c)
	for row, cells := range c.Rows {
		if owners[row] = strings.ToLower(strings.TrimSpace(sheet.CellAt(cells, id))); owners[row] == "" || owners[row] == "anonymous" {
			owners[row] = "\x00" + strconv.Itoa(row)
		}
	}
	return owners
}

// Students counts the people whose attempts the sheet has.
func (c *Class) Students() int { return len(slices.Compact(slices.Sorted(slices.Values(c.owners())))) }

// dropUnfinished drops the unfinished attempts of those who have finished one.
func (c *Class) dropUnfinished(slots []slot) {
	owners, finished, kept := c.owners(), map[string]bool{}, 0
	for row, cells := range c.Rows {
		finished[owners[row]] = finished[owners[row]] || c.isFinished(cells)
	}
	for row, cells := range c.Rows {
		if !c.isFinished(cells) && finished[owners[row]] {
			continue
		}
		c.Rows[kept], c.Numbers[kept] = cells, c.Numbers[row]
		for _, s := range slots {
			s.responses[kept] = s.responses[row]
		}
		kept++
	}
	if kept < len(c.Rows) {
		c.warn("%d unfinished attempts are not graded, since their students have finished another", len(c.Rows)-kept)
	}
	c.Rows, c.Numbers = c.Rows[:kept], c.Numbers[:kept]
	for i := range slots {
		slots[i].responses = slots[i].responses[:kept]
	}
}
