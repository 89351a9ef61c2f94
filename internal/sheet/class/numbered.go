package class

import (
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/sheet"
)

// numbered is a header's columns such as Question 1, Response 1 and Right answer 1, in any language.
type numbered struct {
	// stems are the names without their numbers, from left to right.
	stems []string
	// places has a column for each number and stem.
	places map[string]map[string]int
	// regular is set if each number has every stem in one order, as Moodle writes them.
	regular bool
}

var (
	// numberedName takes a part too, as in Response 2.a, and passes over a total such as Grade/10.
	numberedName = regexp.MustCompile(`^([^\d/]+?)_?(\d{1,3}(?:[._]\d{1,2}|[._]?\(?(?:[a-z]|[ivx]{1,4})\)?){0,2}\.?)$`)
	// labelledName takes any label, since Moodle lets a teacher type her own in place of the number.
	labelledName = regexp.MustCompile(`^(question|response|right_answer)_(.{1,16})$`)
)

func numberedIn(header []string) numbered {
	n := numbered{places: map[string]map[string]int{}}
	var run []string // every numbered column's stem
	keys := map[string]bool{}
	for _, name := range header {
		keys[sheet.ColumnKey(name)] = true
	}
	for place, name := range header {
		parts := labelledName.FindStringSubmatch(sheet.ColumnKey(name))
		if parts == nil || !keys["response_"+parts[2]] || !keys["question_"+parts[2]] && !keys["right_answer_"+parts[2]] {
			parts = numberedName.FindStringSubmatch(sheet.ColumnKey(name))
		}
		if parts == nil {
			continue
		}
		stem, number := parts[1], parts[2]
		if !slices.Contains(n.stems, stem) {
			n.stems = append(n.stems, stem)
		}
		if n.places[number] == nil {
			n.places[number] = map[string]int{}
		}
		n.places[number][stem], run = place, append(run, stem)
	}
	n.regular = len(run) > 0 && len(run) < len(header) && slices.Equal(run, slices.Repeat(n.stems, len(n.places)))
	return n
}

// roles names the stems. The first and the last may be empty.
type roles struct{ question, response, right string }

// inEnglish knows Moodle's names and Blackboard's, wherever they stand.
func (n numbered) inEnglish() (r roles) {
	if slices.Contains(n.stems, "response") {
		return roles{"question", "response", "right_answer"}
	} else if slices.Contains(n.stems, "question") && slices.Contains(n.stems, "answer") {
		return roles{"question", "answer", "right_answer"}
	}
	return r
}

func (n numbered) mayBeAQuiz(withKey bool) bool {
	if r := n.inEnglish(); r.response != "" {
		return withKey || slices.Contains(n.stems, r.right)
	}
	return n.regular && (len(n.stems) == 3 || len(n.stems) == 2 && len(n.places) > 1)
}

// cells returns all that stands under a stem.
func (n numbered) cells(stem string, rows [][]string) (all []string) {
	for _, places := range n.places {
		for _, row := range rows {
			all = append(all, row[places[stem]])
		}
	}
	return all
}

// byShape goes by Moodle's order, which is the same in every language: question, response, right answer.
// It needs a second sign, since a teacher's own form may have numbered columns too.
func (c *Class) byShape(n numbered) (r roles) {
	last := len(n.stems) - 1
	if !n.regular || last < 1 || last > 2 {
		return r
	}
	named := c.byText()
	asks := slices.ContainsFunc(n.cells(n.stems[0], c.Rows), func(text string) bool { return len(named(text)) > 0 })
	// In most languages the right answer's name holds the response's, as Richtige Antwort does.
	extends := strings.Contains(n.stems[last], n.stems[last-1])
	shared := func(stem string) bool {
		all := n.cells(stem, c.Rows)
		return 2*len(slices.Compact(slices.Sorted(slices.Values(all)))) <= len(all)
	}
	switch {
	case last == 2 && (asks || extends || len(c.Questions) == 0 && shared(n.stems[0]) && shared(n.stems[2])):
		return roles{n.stems[0], n.stems[1], n.stems[2]}
	case last == 1 && asks:
		return roles{question: n.stems[0], response: n.stems[1]}
	case last == 1 && extends:
		return roles{response: n.stems[0], right: n.stems[1]}
	}
	return r
}

// group is the columns of one number. A place is -1 where the sheet lacks it.
type group struct{ first, question, right int }

// groups returns each by the place of its response. A column that the key names holds answers, whatever it is called.
func (c *Class) groups(keyed map[int]*Question) map[int]group {
	n, groups := numberedIn(c.Header), map[int]group{}
	r := n.inEnglish()
	if r.response == "" {
		r = c.byShape(n)
	}
	for _, places := range n.places {
		find := func(stem string) int {
			if place, ok := places[stem]; ok && keyed[place] == nil {
				return place
			}
			return -1
		}
		if place, ok := places[r.response]; ok {
			g := group{first: place, question: find(r.question), right: find(r.right)}
			for _, other := range places {
				g.first = min(g.first, other)
			}
			groups[place] = g
		}
	}
	return groups
}
