// Package substance knows the formulas and names of the substances that schools teach.
package substance

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/paraphrased/paraphrased/pkg/syntax"
)

//go:embed substances.txt
var lines string

// table has each substance's formulas and then its names, and its place there by each of those.
type table struct {
	all    [][]string
	places map[string]int
	// openers has the first words of the longer names, in lower case.
	openers map[string]bool
}

var known = sync.OnceValue(func() table {
	t := table{places: map[string]int{}, openers: map[string]bool{"sulphur": true, "sulphuric": true, "sulphurous": true}}
	for line := range strings.Lines(lines) {
		formulas, names, ok := strings.Cut(strings.TrimSpace(line), ": ")
		if !ok || line[0] == '#' {
			continue
		}
		t.all = append(t.all, slices.Concat(strings.Fields(formulas), strings.Split(names, ", ")))
		for _, name := range t.all[len(t.all)-1] {
			t.places[name], t.openers[strings.ToLower(strings.FieldsFunc(name, isGap)[0])] = len(t.all)-1, true
			// Students type "co2" and "NACL". Case counts only in the short formulas, which it tells from words.
			if len(name) > 2 || strings.ContainsAny(name, "23") {
				t.places[strings.ToLower(name)] = len(t.all) - 1
			}
		}
	}
	return t
})

func isGap(r rune) bool { return r == ' ' || r == '(' }

var otherSpellings = strings.NewReplacer("sulph", "sulf", "aluminum", "aluminium", "₂", "2", "₃", "3", "₄", "4", "₅", "5", "₆", "6", "_", "")

// respelt returns a text in lower case, and in the table's spelling.
func respelt(text string) string {
	if text = strings.ToLower(text); strings.ContainsAny(text, "u_₂₃₄₅₆") {
		return otherSpellings.Replace(text)
	}
	return text
}

func lookUp(text string) (place int, ok bool) {
	if place, ok = known().places[text]; !ok {
		place, ok = known().places[respelt(text)]
	}
	return place, ok
}

// Names returns all the formulas and names of the substance that a text is, or nil.
func Names(text string) []string {
	if place, ok := lookUp(text); ok {
		return known().all[place]
	}
	return nil
}

// Mention is a substance in a text.
type Mention struct {
	syntax.Range
	// ID is the same for each of its formulas and names. It is -1 for a formula that the table lacks.
	ID        int
	IsFormula bool
	// Ambiguous marks a formula that could as well be a word, a label or a unit, such as He, NO or K.
	Ambiguous bool
}

var formula = regexp.MustCompile(`^(?:(?:[HCNOSPKF]|Na|Cl|Ca|Mg|Al|Fe|Cu|Zn|Ag|Br)[1-9]?){1,5}$`)

// Find returns the substances in some tokens, each by its longest name. It passes over ions, such as Na+.
func Find(tokens []syntax.Token) (found []Mention) {
	const longest = 4
	for start := 0; start < len(tokens); start++ {
		m, text := Mention{ID: -1}, ""
		for end := start + 1; end <= min(start+longest, len(tokens)); end++ {
			if end > start+1 && tokens[end-2].End < tokens[end-1].Start {
				text += " "
			}
			text += tokens[end-1].Text
			if place, ok := lookUp(text); !ok && end == start+1 && !known().openers[strings.ToLower(text)] {
				break
			} else if ok {
				isName := !strings.ContainsAny(text, "23456₂₃₄₆") && slices.Contains(known().all[place], respelt(text))
				m = Mention{syntax.Range{Start: start, End: end}, place, !isName, !isName && len(text) <= 2 && text[len(text)-1] > '9' && text != "CO"}
			}
		}
		if own := tokens[start].Text; m.ID < 0 && len(own) > 2 && strings.ContainsAny(own, "123456789") && formula.MatchString(own) {
			m = Mention{Range: syntax.Range{Start: start, End: start + 1}, ID: -1, IsFormula: true}
		}
		isIon := m.End > 0 && m.End < len(tokens) && tokens[m.End].Start == tokens[m.End-1].End && strings.ContainsAny(tokens[m.End].Text, "+-^⁺⁻")
		if m.End > 0 && !isIon {
			found, start = append(found, m), m.End-1
		}
	}
	return found
}

// Tag is an oxidation number or a state symbol with the word before it, as in "iron (III)" and "NaCl(aq)".
type Tag struct{ Word, Symbol string }

var tagged = regexp.MustCompile(`([\pL\d]+) ?\((i{1,3}|iv|vi{0,2}|aq|[slg])\)`)

// Tags returns those in a text, in lower case.
func Tags(text string) (tags []Tag) {
	if !strings.Contains(text, "(") {
		return nil
	}
	for _, found := range tagged.FindAllStringSubmatch(strings.ToLower(text), -1) {
		tags = append(tags, Tag{found[1], found[2]})
	}
	return tags
}
