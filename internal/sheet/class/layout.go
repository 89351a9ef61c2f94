package class

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/base/list"
	"github.com/paraphrased/paraphrased/internal/sheet"
)

// slot is a place for an answer in each student's row.
type slot struct {
	place     int
	responses []response
	// question is the key's for this header, if it has one.
	question *Question
	// numbered marks a column such as Response 1, whose header does not say what was asked.
	numbered bool
}

// response is an answer, with what its own row says of the question.
type response struct {
	question, answer, rightAnswer string
	notAsked                      bool
}

// placesIn returns the headers that are most like a question's own.
func (q *Question) placesIn(header []string) (places []int, rank int) {
	return closest(len(header), func(i int) (string, string) { return header[i], cmp.Or(q.column, q.Exercise.Question) })
}

func (c *Class) isHeader(cells []string) bool {
	if _, long := longColumnsOf(cells); long && len(c.Questions) > 0 {
		return true
	}
	return numberedIn(cells).mayBeAQuiz(len(c.Questions) > 0) ||
		slices.ContainsFunc(c.Questions, func(q *Question) bool {
			places, _ := q.placesIn(cells)
			return len(places) > 0
		})
}

// slots finds the answers, in whichever layout the sheet has. widestTitle counts the cells of the
// fullest row above the header.
func (c *Class) slots(widestTitle int) ([]slot, error) {
	byPlace, err := c.keyedPlaces()
	if err != nil {
		return nil, err
	}
	if long, ok := longColumnsOf(c.Header); ok && len(byPlace) == 0 && len(c.Questions) > 0 {
		return c.gather(long)
	}
	if err := c.checkHeader(byPlace, widestTitle); err != nil {
		return nil, err
	}
	var slots []slot
	groups := c.groups(byPlace)
	c.aboutStudent = len(c.Header)
	for place := range c.Header {
		g, numbered := groups[place]
		if !numbered && byPlace[place] == nil {
			continue
		}
		s := slot{place: place, question: byPlace[place], numbered: numbered}
		fromCanvas := c.isCanvasQuestion(place)
		for _, cells := range c.Rows {
			r := response{answer: cells[place], notAsked: fromCanvas && cells[place]+cells[place+1] == ""}
			if numbered {
				r = response{
					question:    cellOf(cells, g.question),
					answer:      cellOf(cells, place),
					rightAnswer: cellOf(cells, g.right),
				}
			}
			s.responses = append(s.responses, r)
		}
		if slots, c.aboutStudent = append(slots, s), min(c.aboutStudent, place); numbered {
			c.aboutStudent = min(c.aboutStudent, g.first)
		}
	}
	c.warnOfUngraded(slots, groups)
	return slots, nil
}

// isCanvasQuestion reports whether a column is one of Canvas's answers, which has the points after it. Both cells are
// empty for a student who was not given the question.
func (c *Class) isCanvasQuestion(place int) bool {
	if place+1 >= len(c.Header) {
		return false
	}
	_, hasPoints := sheet.ParseNumber(spaced(c.Header[place+1]))
	return hasPoints && canvasNumber.MatchString(spaced(c.Header[place]))
}

// escaped matches the apostrophe that Moodle puts before a cell which a spreadsheet might run.
var escaped = regexp.MustCompile(`^'(\s*[=+\-@])`)

// cellOf returns "" for the place -1, and for what Moodle and Blackboard write in an empty cell.
func cellOf(cells []string, place int) string {
	if text := escaped.ReplaceAllString(sheet.CellAt(cells, place), "$1"); text != "-" && text != unanswered {
		return text
	}
	return ""
}

// keyedPlaces gives each of the key's questions its header, if it has one. A close match comes before a loose one.
func (c *Class) keyedPlaces() (map[int]*Question, error) {
	byPlace, ranks := map[int]*Question{}, map[*Question]int{}
	for _, q := range c.Questions {
		_, ranks[q] = q.placesIn(c.Header)
	}
	byRank := func(a, b *Question) int { return cmp.Compare(ranks[a], ranks[b]) }
	for _, q := range slices.SortedStableFunc(slices.Values(c.Questions), byRank) {
		places, _ := q.placesIn(c.Header)
		places = slices.DeleteFunc(places, func(p int) bool { return byPlace[p] != nil && ranks[byPlace[p]] < ranks[q] })
		switch {
		case len(places) > 1:
			return nil, fmt.Errorf("%d columns are headed %q: rename them, and name each in the key's column",
				len(places), asTyped(c.Header[places[0]]))
		case len(places) == 1 && byPlace[places[0]] != nil:
			return nil, fmt.Errorf("two rows of the key are for the column %q", asTyped(c.Header[places[0]]))
		case len(places) == 1:
			byPlace[places[0]] = q
		}
	}
	return byPlace, nil
}

// checkHeader refuses a student's row that was taken for the header because it holds the questions. A few
// students may paste a question as their answer, so that alone is not enough.
func (c *Class) checkHeader(byPlace map[int]*Question, widestTitle int) error {
	underAHeader := 2*widestTitle > len(c.Header) && widestTitle > 2
	for place, question := range c.Header {
		if byPlace[place] == nil || byPlace[place].column != "" {
			continue
		}
		again := list.Count(c.Rows, func(cells []string) bool { return slices.Contains(cells, question) })
		if again > 0 && underAHeader || again > 1 && 2*again >= len(c.Rows) {
			return fmt.Errorf("the row that looks like the header is a student's, since %q comes again below it. "+
				"This layout is not known: give each question a column, and put its header under column in the key",
				asTyped(question))
		}
	}
	return nil
}

// warnOfUngraded names each column that looks as if it holds answers, and is no slot.
func (c *Class) warnOfUngraded(slots []slot, groups map[int]group) {
	const sentence = 5
	used := map[int]bool{}
	for _, s := range slots {
		if used[s.place] = true; s.numbered {
			used[groups[s.place].question], used[groups[s.place].right] = true, true
		}
	}
	for place, name := range c.Header {
		key := sheet.ColumnKey(name)
		asks := canvasNumber.MatchString(name) || strings.Contains(name, "?") || len(strings.Fields(name)) >= sentence
		filled := slices.ContainsFunc(c.Rows, func(cells []string) bool { return cellOf(cells, place) != "" })
		if (asks || answerName.MatchString(key)) && filled && !used[place] && !aboutAnAnswer.MatchString(key) {
			c.warn("the column %.80q looks as if it holds answers, and is not graded; to grade it, give it a row in the key", asHTML(name))
		}
	}
}

var (
	answerName = regexp.MustCompile(`^((response|answer)(_|\d|$)|q(uestion)?_?\d)`)
	// aboutAnAnswer matches the columns that Forms and survey tools put beside the answers.
	aboutAnAnswer = regexp.MustCompile(`^(points|feedback)_|\[(score|feedback)\]$|^response_(id|type|time)$`)
)
