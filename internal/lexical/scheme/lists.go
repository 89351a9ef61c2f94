package scheme

import (
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/nlp/markup"
)

// List is an answer in a scheme that is several ideas, each with points of its own.
type List struct {
	// Items still have their own notes.
	Items []string
	// Require is how many of them count.
	Require int
	// Notes are about the whole list.
	Notes []Note
}

var (
	anyFrom = regexp.MustCompile(`(?i)^\s*(?:(?:accept|allow|credit)\s+)?(?:any\s+` + count + `(?:\s+\pL+){0,2}?\s*(?:from|of|:)|` + count + `\s+(?:from|of)\s*(?:the\s+following\s*)?:)` +
		`(?:\s*(?:these|the\s+following))?(?:,?\s*\(?(?:for\s+)?(?:1|one)\s+mark\s+each\)?)?[\s:–]*`)
	eachOf = regexp.MustCompile(`(?i)^\s*(?:award\s+)?(?:1|one)\s+(?:mark|point)\s+(?:each(?:\s+for)?|for\s+each|per)(?:[\pL\s]{0,25}?)` +
		`(?:,?\s*\(?(?:up\s+to|max(?:imum)?\.?)(?:\s+of)?\s+` + count + `(?:\s+marks)?\)?)?\s*[:\n]\s*`)
	// tick follows each item of a list that gives its points, as in "thin walls (1) moist (1)".
	tick = regexp.MustCompile(`(?i)\s+[(\[]([1-4])(?:\s*(?:marks?|points?|pts?))?[)\]]`)
	// itemGaps are the ways to part items. The first that a list has is its own, and the others may lie within items.
	itemGaps = []*regexp.Regexp{
		regexp.MustCompile(`\s*\n\s*`), regexp.MustCompile(`\s*[•▪]\s*`), regexp.MustCompile(`(?:^|[,;]?\s+)\(?\d[.)]\s+`), regexp.MustCompile(`\s*;\s*`),
		regexp.MustCompile(`,\s+(?:(?:or|and)\s+)?|\s+or\s+`), regexp.MustCompile(`\s+/\s+`), regexp.MustCompile(`\s*[,/]\s*`),
	}
	joint = regexp.MustCompile(`(?i)^[\s,;.]*(?:(?:and|or|so|because)\s+)?`)
)

// ReadList returns the list that a text is, if it says how its items count: "any two from", "one mark each", or a
// mark after each. A bare list is read only with pointEach, where the caller knows that its items have a point each.
func ReadList(text string, pointEach bool) (l List, ok bool) {
	const most = 20
	if found := anyFrom.FindStringSubmatch(text); found != nil {
		text, l.Require, pointEach = text[len(found[0]):], int(number(found[1]+found[2])), true
	} else if found := eachOf.FindStringSubmatch(text); found != nil {
		text, l.Require, pointEach = text[len(found[0]):], int(number(found[1])), true
	}
	if l.Items, l.Notes = ticked(text); l.Items == nil && pointEach {
		l.Items, l.Notes = items(text)
	}
	l.Notes = slices.DeleteFunc(l.Notes, func(n Note) bool {
		if n.Kind == Any && l.Require == 0 {
			l.Require = int(n.Number)
		}
		return n.Kind == Each || n.Kind == Any && int(n.Number) == l.Require
	})
	if l.Require == 0 {
		l.Require = len(l.Items)
	}
	return l, len(l.Items) >= max(2, l.Require) && len(l.Items) <= most
}

// ticked returns the items of a list that has a mark after each, or nil. Each item ends in a note of its points.
func ticked(text string) (all []string, notes []Note) {
	ticks := tick.FindAllStringSubmatchIndex(text, -1)
	if len(ticks) < 2 {
		return nil, nil
	}
	from, counting := 0, true
	for i, found := range ticks {
		worth, end := text[found[2]:found[3]], found[1]
		counting = counting && int(number(worth)) == i+1 && found[1]-found[2] == len("1)")
		item := unmarked(joint.ReplaceAllString(text[from:found[0]], ""))
		if after := bracketed.FindStringIndex(text[end:]); after != nil && after[0] == 0 && cue.MatchString(strings.TrimLeft(text[end:], " ([")) {
			item, end = item+text[end:end+after[1]], end+after[1]
		}
		all, from = append(all, item+" ("+worth+" marks)"), end
	}
	notes = Notes(strings.Trim(text[from:], " \t\r\n.,;()[]"))
	if counting || len(notes) > 0 && notes[0].Kind == Unread && !mayHaveCue.MatchString(notes[0].Text) {
		return nil, nil // The numbers label steps or equations.
	}
	return all, notes
}

// items parts a list, and takes from it the notes that are about all of it.
func items(text string) (all []string, notes []Note) {
	var lines []string
	for line := range strings.Lines(text) {
		if inside := Notes(strings.Trim(line, " \t\r\n()[]")); len(inside) > 0 && len(lines) > 0 &&
			(inside[0].Kind != Unread || cue.MatchString(inside[0].Text)) && !strings.HasPrefix(strings.ToLower(inside[0].Text), "not") {
			notes = append(notes, inside...)
		} else if tidy(line) != "" {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	text = strings.Join(lines, "\n")
	// A gap inside brackets parts no items, so this copy has the brackets' contents blotted out.
	blotted := bracketed.ReplaceAllStringFunc(text, func(inside string) string {
		rest := strings.TrimLeft(inside, " \t\n")
		return inside[:len(inside)-len(rest)] + strings.Repeat("_", len(rest))
	})
	if start := startOfNotes(blotted); start > 0 && len(lines) == 1 {
		text, blotted, notes = text[:start], blotted[:start], append(Notes(text[start:]), notes...)
	}
	for _, gap := range itemGaps {
		all = nil
		from := 0
		for _, found := range append(gap.FindAllStringIndex(blotted, -1), []int{len(text), len(text)}) {
			if item := tidy(unmarked(text[from:found[0]])); item != "" {
				all = append(all, item)
			}
			from = found[1]
		}
		if len(all) > 1 {
			break
		}
	}
	return all, notes
}

// IsBulleted reports whether a text has so many lines, each with a bullet.
func IsBulleted(text string, lines int) bool {
	all := strings.Split(strings.TrimSpace(text), "\n")
	return lines > 1 && len(all) == lines && !slices.ContainsFunc(all, func(line string) bool {
		return !markup.IsBullet(markup.Marker(line))
	})
}

// unmarked returns an item without its number, letter or bullet.
func unmarked(item string) string { return item[len(markup.Marker(item)):] }
