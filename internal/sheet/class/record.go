package class

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/internal/base/version"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// The hidden sheet Record has each mark as grade wrote it, and digests of all that it came from. The next run can
// then tell which numbers the teacher has typed, and why any other has changed.

const recordSheet = "Record"

// maker is what graded a class.
type maker struct {
	// Version is the program's, and Model the digest of its profile and models.
	Version, Model string
	Readers        string
}

func makerOf(p *pipeline.Pipeline) maker {
	profiles, llm := p.Profiles(), p.Readers().LLM
	used := profiles[slices.IndexFunc(profiles, func(info pipeline.ProfileInfo) bool { return info.Name == pipeline.DefaultProfile })]
	readers := where([]string{used.Encoder, used.LargeEncoder, llm}, func(name string) bool { return name != "" })
	return maker{version.String(), used.Version, cmp.Or(strings.Join(readers, ", "), "words alone")}
}

// recorded is one student's mark for one question, as a run wrote it.
type recorded struct {
	// known is false if the workbook does not say.
	known  bool
	points string
	// typed is set if the points were the teacher's, for that student alone.
	typed bool
	// These are digests: of the answer, of the key's row, of the answer's own mark and of the question's marks.
	answer, key, mark, marks string
}

// isTypedOver reports whether a cell of Marks, in which this was written, holds the teacher's own number.
func (r recorded) isTypedOver(cell string) bool {
	now, isNumber := sheet.ParseNumber(cell)
	then, wasNumber := sheet.ParseNumber(r.points)
	const shownDigits = 0.005 // She may have had the cell show fewer decimals.
	return cell != "" && r.known && (r.typed || !isNumber || !wasNumber || math.Abs(now-then) > shownDigits)
}

func (r recorded) String() string {
	return strings.Join([]string{r.points, strconv.FormatBool(r.typed), r.answer, r.key, r.mark, r.marks}, "|")
}

func parseRecorded(cell string) recorded {
	if parts := strings.Split(cell, "|"); len(parts) == 6 {
		return recorded{true, parts[0], parts[1] == "true", parts[2], parts[3], parts[4], parts[5]}
	}
	return recorded{}
}

// records returns each student's mark as this run gives it, by column and row.
func (c *Class) records() [][]recorded {
	digests := map[*Question][2]string{}
	for _, q := range c.Questions {
		var marks []string
		for _, a := range where(q.Answers, func(a *Answer) bool { return a.Mark != "" }) {
			marks = append(marks, a.key+" "+a.Mark)
		}
		slices.Sort(marks)
		digests[q] = [2]string{digest(fmt.Sprintf("%#v", q.Exercise)), digest(fmt.Sprintf("%q", marks))}
	}
	all := make([][]recorded, len(c.Columns))
	for n, column := range c.Columns {
		all[n] = make([]recorded, len(c.Rows))
		for row, shared := range column.Answers {
			if a := column.At(row); a != nil {
				of := digests[a.Question]
				all[n][row] = recorded{true, "", a != shared, shared.digest(), of[0], digest(a.Mark), of[1]}
				if a.Err == nil {
					all[n][row].points = strconv.FormatFloat(a.Points, 'f', -1, 64)
				}
			}
		}
	}
	return all
}

// record is the sheet as it is read back. Its first row says what made it, and the others are students.
type record struct {
	madeBy   maker
	exported []string
	titles   []string
	// rows are by each student's key. Several students may have one.
	rows map[string][][]string
}

func (c *Class) recordPage(records [][]recorded) sheet.Page {
	page := sheet.Page{Name: recordSheet, Hidden: true, Header: []string{"grade's record; do not edit"}}
	for _, column := range c.Columns {
		page.Header = append(page.Header, pointsPrefix+column.Title)
	}
	add := func(first string, cell func(n int) any) {
		row := []any{first}
		for n := range c.Columns {
			row = append(row, cell(n))
		}
		page.Rows = append(page.Rows, row)
	}
	madeBy, _ := json.Marshal(c.madeBy) // Strings always can be.
	add(string(madeBy), func(int) any { return nil })
	for _, name := range c.Header {
		add("column "+name, func(int) any { return nil })
	}
	for row := range c.Rows {
		add(c.student(row).key(c.Header), func(n int) any { return records[n][row].String() })
	}
	for _, s := range c.departed {
		add(s.key(c.Header), func(int) any { return recorded{typed: true}.String() })
	}
	return page
}

// readRecord returns an empty record for a workbook that has none.
func readRecord(path string) (r record) {
	t, err := sheet.OpenTable(path, sheet.Source{Sheet: recordSheet}, "", func(header []string) bool {
		return strings.HasPrefix(header[0], "grade's record")
	})
	if err != nil {
		return r
	}
	defer t.Close()
	r.titles, r.rows = t.Header, map[string][][]string{}
	_ = t.EachRow(func(cells []string, _ int) error { // What cannot be read is not known, as in an older workbook.
		if name, ok := strings.CutPrefix(cells[0], "column"); ok {
			r.exported = append(r.exported, strings.TrimSpace(name))
		} else if json.Unmarshal([]byte(cells[0]), &r.madeBy) != nil {
			r.rows[cells[0]] = append(r.rows[cells[0]], cells)
		}
		return nil
	})
	return r
}

// take returns the marks, under some titles, of the next student who has a key.
func (r record) take(key string, titles []string) []recorded {
	marks := make([]recorded, len(titles))
	if len(r.rows[key]) == 0 {
		return marks
	}
	cells, left := r.rows[key][0], slices.Clone(r.titles)
	r.rows[key] = r.rows[key][1:]
	for n, title := range titles {
		if place := slices.Index(left, pointsPrefix+title); place >= 0 {
			marks[n], left[place] = parseRecorded(cells[place]), ""
		}
	}
	return marks
}

// changesPage lists each student's mark that differs from the last run's, and why.
func (c *Class) changesPage(records [][]recorded) sheet.Page {
	page := sheet.Page{Name: "Changes", Optional: true, Header: []string{"student", "question", "answer", "was", "now", "why"}}
	for row := range c.Rows {
		for n, column := range c.Columns {
			if last, now := column.last[row], records[n][row]; last.known && now.known && last.points != now.points {
				page.Rows = append(page.Rows, []any{
					c.nameOf(row), column.Title, column.texts[row], typed(last.points), typed(now.points), c.whyChanged(last, now),
				})
			}
		}
	}
	return page
}

func (c *Class) whyChanged(last, now recorded) string {
	unrecorded, unmarked := last.key == "", now.mark == digest("")
	switch {
	case !unrecorded && last.answer != now.answer && !now.typed:
		return "the answer"
	case now.typed || last.typed || last.mark != now.mark && (!unrecorded || !unmarked):
		return "a mark: yours for this answer"
	case unrecorded:
		return "the version"
	}
	var reasons []string
	add := func(changed bool, reason string) {
		if changed {
			reasons = append(reasons, reason)
		}
	}
	then := c.lastMadeBy
	add(unmarked && last.marks != now.marks, "a mark: yours for other answers")
	add(last.key != now.key, "the key")
	add(unmarked && then.Readers != c.madeBy.Readers, "the readers: "+then.Readers+", and now "+c.madeBy.Readers)
	add(then.Version != c.madeBy.Version || then.Readers == c.madeBy.Readers && then.Model != c.madeBy.Model, "the version")
	return cmp.Or(strings.Join(reasons, "; "), "the readers: a second opinion")
}

// aboutPage says what graded the class, for a teacher to read.
func (c *Class) aboutPage() sheet.Page {
	return sheet.Page{Name: "About", Optional: true, Header: []string{"graded by", "paraphrased"}, Rows: [][]any{
		{"version", c.madeBy.Version}, {"model version", c.madeBy.Model}, {"readers", c.madeBy.Readers},
	}}
}
