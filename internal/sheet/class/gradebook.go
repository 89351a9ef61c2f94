package class

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/sheet"
)

// system is a learning system, with the form of the file that its gradebook imports.
type system struct {
	name string
	// wrote reports whether an export is this system's.
	wrote func(*Class) bool
	// id returns the export's column by which the system knows a student, or -1. Needs says what that is.
	id    func(*Class) int
	needs string
	// columns returns the gradebook's headers before the total, each with the export's column that fills it.
	columns func(c *Class, id int) ([]string, []int)
}

func username(c *Class) int { return c.place("username", "user_name") }

func anyID(c *Class) int {
	if place := c.emailPlace(); place >= 0 {
		return place
	}
	return c.place("username", "user_name", "id_number", "student_id", "student_number")
}

func usernameAlone(_ *Class, id int) ([]string, []int) { return []string{"Username"}, []int{id} }

// namesAndID keeps the export's own headers, among which the teacher chooses as she imports the file.
func namesAndID(c *Class, id int) (headers []string, places []int) {
	for _, place := range c.studentColumns() {
		if place == id || identifying.MatchString(sheet.ColumnKey(c.Header[place])) {
			headers, places = append(headers, c.Header[place]), append(places, place)
		}
	}
	if places == nil && c.aboutStudent > 0 {
		return c.Header[:1], []int{0}
	}
	return headers, places
}

const canvas, brightspace = "Canvas", "Brightspace"

var systems = []system{
	{
		name: canvas, needs: "id",
		wrote: func(c *Class) bool {
			return c.isCanvasQuestion(c.aboutStudent) || c.place("section_id") >= 0
		},
		id: func(c *Class) int { return c.place("id") },
		columns: func(c *Class, id int) ([]string, []int) {
			return []string{"Student", "ID", "Section"}, []int{c.place("name"), id, c.place("section")}
		},
	},
	{
		name: brightspace, needs: "Username", id: username, columns: usernameAlone,
		wrote: func(c *Class) bool { return c.place("org_defined_id", "attempt_#") >= 0 },
	},
	{
		name: "Blackboard", needs: "Username", id: username, columns: usernameAlone,
		wrote: func(c *Class) bool { return username(c) >= 0 && c.place("full_name") >= 0 },
	},
	{
		name: "Moodle", needs: "Email address", id: anyID, columns: namesAndID,
		wrote: func(c *Class) bool { return slices.ContainsFunc(c.Header[:c.aboutStudent], moodleGrade.MatchString) },
	},
	{name: "a gradebook", wrote: func(*Class) bool { return true }, id: anyID, columns: namesAndID},
}

func (c *Class) system() system {
	return systems[slices.IndexFunc(systems, func(s system) bool { return s.wrote(c) })]
}

// Gradebook is a file of each student's total, for the system that the export came from.
type Gradebook struct {
	class  *Class
	system system
	// id is the export's column by which the system knows a student, or -1.
	id     int
	path   string
	header []string
	// places has the export's column for each header before the total.
	places []int
}

// Gradebook checks, before any grading, that a gradebook can be written to a path. The total is named after the file.
func (c *Class) Gradebook(path string) (*Gradebook, error) {
	g := &Gradebook{class: c, system: c.system(), path: path}
	if g.id = g.system.id(c); g.id < 0 && g.system.needs != "" {
		return nil, fmt.Errorf("%s knows a student by the column %s, which the export lacks", g.system.name, g.system.needs)
	}
	g.header, g.places = g.system.columns(c, g.id)
	title := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if g.header = append(slices.Clip(g.header), title); g.system.name == brightspace {
		g.header = append(g.header[:len(g.places)], title+" Points Grade", "End-of-Line Indicator")
	}
	if _, err := os.Stat(path); err == nil {
		t, err := sheet.OpenTable(path, sheet.Source{}, "", func(header []string) bool { return slices.EqualFunc(header, g.header, Alike) })
		if err != nil || t.Close() != nil {
			return nil, fmt.Errorf("it would replace %s, which grade did not write", path)
		}
	}
	return g, nil
}

// bestAttempts returns the row of each student's best finished attempt. It leaves out, with a warning, those whose
// total is not known, since a gradebook would take part of it for the whole.
func (g *Gradebook) bestAttempts() (rows []int, warnings []string) {
	c, owners := g.class, g.class.owners()
	attempts := map[string][]int{}
	for row, owner := range owners {
		attempts[owner] = append(attempts[owner], row)
	}
	total := func(row int) float64 { points, _ := c.total(row); return points }
	for row, owner := range owners {
		if attempts[owner][0] != row {
			continue
		}
		finished := where(attempts[owner], func(row int) bool { return c.isFinished(c.Rows[row]) })
		why := ""
		switch {
		case len(finished) == 0:
			why = "has finished no attempt"
		case g.system.needs != "" && c.Rows[row][g.id] == "":
			why = "has no " + g.system.needs
		case slices.ContainsFunc(finished, func(row int) bool { _, incomplete := c.total(row); return incomplete }):
			why = "has an answer that needs your mark in Review"
		default:
			rows = append(rows, slices.MaxFunc(finished, func(a, b int) int { return cmp.Compare(total(a), total(b)) }))
			continue
		}
		warnings = append(warnings, fmt.Sprintf("%s %s, and so is not in the gradebook", c.nameOf(row), why))
	}
	return rows, warnings
}

// worth returns the most points that any attempt could have earned.
func (c *Class) worth() (most float64) {
	for row := range c.Rows {
		own := 0.0
		for _, column := range c.Columns {
			if a := column.At(row); a != nil {
				own += a.Question.Exercise.Worth()
			}
		}
		most = max(most, own)
	}
	return math.Round(most*1e4) / 1e4
}

// Write saves the gradebook of a class that has been graded. It returns a sentence on what it wrote, and warnings.
func (g *Gradebook) Write() (said string, warnings []string, err error) {
	c, page, worth := g.class, sheet.Page{Header: g.header}, g.class.worth()
	if g.system.name == canvas {
		page.Rows = [][]any{{"Points Possible", nil, nil, worth}}
	}
	rows, warnings := g.bestAttempts()
	for _, row := range rows {
		var cells []any
		for _, place := range g.places {
			cells = append(cells, sheet.CellAt(c.Rows[row], place))
		}
		total, _ := c.total(row)
		if cells = append(cells, total); g.system.name == brightspace {
			cells = append(cells, "#")
		}
		page.Rows = append(page.Rows, cells)
	}
	said = fmt.Sprintf("Wrote %s for %s: %d students, each with the total of their best finished attempt, out of %v.",
		g.path, g.system.name, len(rows), worth)
	return said, warnings, page.SaveCSV(g.path)
}
