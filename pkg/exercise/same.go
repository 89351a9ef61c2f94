package exercise

import (
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/nlp/markup"
)

// Sameness returns a text that is equal for two answers exactly when they are the same answer: they differ at most in
// spacing, in the kind of apostrophe and in a final full stop. The service reads this very text, so two such answers
// are never judged differently. Case counts, since "5 MW" is not "5 mW", and so does a line break between the items
// of a list.
func Sameness(answer string, format Format) string {
	text := markup.Read(answer, format == HTML)
	if text.Concealed {
		return "\x00" + text.Tidied().String() // An answer that hides something is trusted less.
	}
	return text.Tidied().String()
}

// Marks finds the teacher's mark for an answer among an exercise's examples.
type Marks struct {
	caseCounts bool
	// places has each example's place under each of its keys. Of several with one key, the last counts.
	places map[markKey]int
}

type markKey struct {
	looseness int
	text      string
}

// Marks indexes the exercise's examples.
func (e Exercise) Marks() Marks {
	m := Marks{slices.ContainsFunc(e.References, func(r Reference) bool { return r.ExactCase }), map[markKey]int{}}
	for place, example := range e.Examples {
		for _, key := range m.keys(example, e.Format) {
			m.places[key] = place
		}
	}
	return m
}

// Find returns the place among the examples of an answer's mark, or -1. That is the mark on its very text, or else on
// the same answer, or else on one that differs only in the capitals of ordinary words. So a teacher need not mark
// "It dries up" and "it dries up" twice, and yet she can mark any two texts apart.
func (m Marks) Find(answer string, format Format) int {
	return m.FindDialogue(Example{Answer: answer}, format)
}

// FindDialogue is Find for the turns of an example, each of which must match.
func (m Marks) FindDialogue(dialogue Example, format Format) int {
	if len(m.places) == 0 {
		return -1
	}
	for _, key := range m.keys(dialogue, format) {
		if place, ok := m.places[key]; ok {
			return place
		}
	}
	return -1
}

// ordinaryWord matches a word whose case says nothing, unlike that of a symbol such as Co, Tt or mW. The number in
// front of a unit is part of the match, so that the unit can be left alone.
var ordinaryWord = regexp.MustCompile(
	`\d ?\pL{1,3}\b|\b(\p{Lu}\p{Ll}{2,}|\p{Lu}{4,}|THE|AND|YES|NO|I[TSN]?|I[tsnf]|A[nst]|No|So|To|By|On|We|He|My)\b|^A \pL{3}`)

func (m Marks) keys(dialogue Example, format Format) (keys []markKey) {
	for _, turn := range dialogue.Turns() {
		own := m.keysOfTurn(turn, format)
		for i := range keys {
			own[i].text = keys[i].text + "\x01" + own[i].text
		}
		keys = own
	}
	return keys
}

func (m Marks) keysOfTurn(answer string, format Format) []markKey {
	same := Sameness(answer, format)
	keys := []markKey{{0, strings.TrimSpace(answer)}, {1, same}}
	if m.caseCounts {
		return keys
	}
	folded := ordinaryWord.ReplaceAllStringFunc(same, func(word string) string {
		if word[0] >= '0' && word[0] <= '9' {
			return word
		}
		return strings.ToLower(word)
	})
	return append(keys, markKey{2, strings.ReplaceAll(folded, "\n", " ")})
}
