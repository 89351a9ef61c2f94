package class

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
		for _, cells := range c.Rows {
			r := response{answer: cells[place]}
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
	return slots, nil
}

// cellOf returns "" for the place -1, and for what Moodle and Blackboard write in an empty cell.
func cellOf(cells []string, place int) string {
	if text := sheet.CellAt(cells, place); text != "-" && text != unanswered {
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
		again := count(c.Rows, func(cells []string) bool { return slices.Contains(cells, question) })
		if again > 0 && underAHeader || again > 1 && 2*again >= len(c.Rows) {
			return fmt.Errorf("the row that looks like the header is a student's, since %q comes again below it. "+
				"This layout is not known: give each question a column, and put its header under column in the key",
				asTyped(question))
		}
	}
	return nil
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

// unanswered is Blackboard's word for an empty answer.
const unanswered = "<Unanswered>"

// longColumns are those of a sheet with a row for each student and question, as Blackboard and Brightspace write it.
type longColumns struct {
	// The columns before student say who it is.
	student, question, answer int
	// These are -1 if the sheet lacks them.
	attempt, otherAnswer int
}

func longColumnsOf(header []string) (l longColumns, ok bool) {
	first := func(names ...string) int {
		return slices.IndexFunc(header, func(name string) bool { return slices.Contains(names, sheet.ColumnKey(name)) })
	}
	l = longColumns{
		student:  first("section_#", "q_#", "q_type", "question_id", "question", "q_text", "question_text"),
		question: first("question", "q_text", "question_text"), answer: first("answer", "answer_match"),
		attempt: first("attempt_#", "attempt"), otherAnswer: first("answer_match"),
	}
	return l, l.student > 0 && l.question > 0 && l.answer > l.student
}

// gather turns a long sheet into one with a row for each attempt, and a column for each of the key's questions.
func (c *Class) gather(l longColumns) ([]slot, error) {
	rows, numbers, slots := c.Rows, c.Numbers, make([]slot, len(c.Questions))
	c.Header, c.Rows, c.Numbers, c.aboutStudent = slices.Clone(c.Header[:l.student]), nil, nil, l.student
	for i, q := range c.Questions {
		c.Header, slots[i] = append(c.Header, q.Title), slot{place: l.student + i, question: q}
	}
	latest, named := map[string]int{}, c.byText()
	for n, cells := range rows {
		student := strings.Join(cells[:l.student], "\x00")
		row, known := latest[student]
		found := named(cells[l.question])
		i := -1
		if len(found) > 0 {
			i = slices.Index(c.Questions, found[0])
		}
		again := known && i >= 0 && !slots[i].responses[row].notAsked
		switch {
		case len(found) > 1:
			return nil, fmt.Errorf("%d rows of the key are for the question %q", len(found), found[0].Title)
		case strings.Trim(student, "\x00") == "":
			return nil, fmt.Errorf("row %d does not say whose answer it is", numbers[n])
		case again && l.attempt >= 0:
			return nil, fmt.Errorf("row %d has %q a second time in one attempt, as a question with choices does: "+
				"take it out of the key", numbers[n], found[0].Title)
		case i >= 0 && l.otherAnswer > l.answer && cells[l.otherAnswer] != "":
			return nil, fmt.Errorf("row %d has an Answer Match: delete whichever of that column and Answer "+
				"is not the student's", numbers[n])
		case again:
			c.warn("row %d has a question that its student has answered already, so it starts another attempt", numbers[n])
		}
		if again || !known {
			row, latest[student] = len(c.Rows), len(c.Rows)
			c.Rows = append(c.Rows, slices.Concat(cells[:l.student], make([]string, len(slots))))
			c.Numbers = append(c.Numbers, numbers[n])
			for j := range slots {
				slots[j].responses = append(slots[j].responses, response{notAsked: true})
			}
		}
		if i < 0 {
			c.warn("the key lacks the question %.80q, so it is not graded", spaced(cells[l.question]))
			continue
		}
		c.Rows[row][slots[i].place], slots[i].responses[row] = cells[l.answer], response{}
		if cells[l.answer] != unanswered {
			slots[i].responses[row].answer = cells[l.answer]
		}
	}
	return slots, nil
}
