package class

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A teacher ticks ideas by their letters, in the column "teacher ideas". Within this package her two cells are one
// mark, such as "2 [a c]", so that whatever keeps a mark keeps both.

const (
	letters = "abcdefghijklmnopqrstuvwxyz"
	noIdeas = "none"
	// wrongIdea stands before a misconception in the column "right answer".
	wrongIdea = "(wrong) "
)

func joinMark(points, ideas string) string {
	if ideas == "" {
		return points
	}
	return strings.TrimSpace(points + " [" + ideas + "]")
}

func splitMark(mark string) (points, ideas string) {
	points, ideas, ticked := strings.Cut(mark, "[")
	if !ticked || !strings.HasSuffix(ideas, "]") {
		return mark, ""
	}
	return strings.TrimSpace(points), strings.TrimSuffix(ideas, "]")
}

// ticked returns the places of the letters in a cell such as "a c", "A, C", "a and c" or "ac". It is empty for "none".
func ticked(ideas string, count int) (places []int, err error) {
	places = []int{}
	isGap := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;+&.()/", r) }
	for _, word := range strings.FieldsFunc(strings.ToLower(ideas), isGap) {
		if word == "and" || word == noIdeas && strings.EqualFold(ideas, noIdeas) {
			continue
		}
		for _, letter := range word {
			place := strings.IndexRune(letters[:min(count, len(letters))], letter)
			if place < 0 {
				return nil, fmt.Errorf("teacher ideas is %.64q; type the letters that right answer shows, or none", ideas)
			}
			places = append(places, place)
		}
	}
	slices.Sort(places)
	return slices.Compact(places), nil
}

// lettered lists a question's references, each after its letter and above its notes. One that stands alone needs no
// letter.
func (q *Question) lettered() string {
	references := q.Exercise.References
	if len(references) > len(letters) {
		return q.RightAnswer()
	}
	var lines []string
	for i, r := range references {
		line := r.Text
		if len(references) > 1 {
			if line = spaced(r.Text); r.Misconception {
				line = wrongIdea + line
			}
			line = letters[i:i+1] + ") " + line
		}
		lines = append(lines, strings.Join(append([]string{line}, r.Notes()...), noteMark))
	}
	return strings.Join(lines, "\n")
}

// noteMark starts a line that says how a reference was read.
const noteMark = "\n  ↳ "

var noteLine = regexp.MustCompile(`\r?\n *↳ .*`)

var letteredLine = regexp.MustCompile(`(?m)^[a-z]\) (.*?)\r?$`)

// unlettered undoes lettered. It returns the right answer, and the text of each reference if the cell has letters.
func unlettered(cell string) (rightAnswer string, references []string) {
	cell = noteLine.ReplaceAllString(cell, "")
	lines := letteredLine.FindAllStringSubmatch(cell, -1)
	if len(lines) < 2 || !strings.HasPrefix(cell, "a) ") {
		return cell, nil
	}
	var expected []string
	for _, line := range lines {
		text, wrong := strings.CutPrefix(line[1], wrongIdea)
		if references = append(references, text); !wrong {
			expected = append(expected, text)
		}
	}
	return strings.Join(expected, "\n"), references
}

// relettered returns a row's mark with the letters that its ideas have now, since the teacher may have added to the
// key or reordered it. An idea whose wording has gone keeps its letter, unless another idea has taken that.
func (q *Question) relettered(row ReviewRow) (string, error) {
	points, ideas := splitMark(row.Teacher)
	old, err := ticked(ideas, len(row.references))
	if ideas == "" || err != nil {
		return row.Teacher, nil //nolint:nilerr // The letters may be the new key's. If they are not, reading the mark says so.
	}
	now, moved := []string{}, false
	for _, r := range q.Exercise.References {
		now = append(now, spaced(r.Text))
	}
	var names []string
	for _, was := range old {
		place := slices.Index(now, row.references[was])
		if place < 0 && was < len(now) && !slices.Contains(row.references, now[was]) {
			place = was
		}
		if place < 0 || place >= len(letters) {
			return "", fmt.Errorf("you ticked %.64q, which the key no longer has; take its letter out of teacher ideas", row.references[was])
		}
		names, moved = append(names, letters[place:place+1]), moved || place != was
	}
	if !moved {
		return row.Teacher, nil
	}
	return joinMark(points, strings.Join(names, " ")), nil
}
