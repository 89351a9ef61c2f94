// Package options reads the options that a question lists, and which of them a text picks: by letter, by their own
// words, or all together as "all three".
package options

import (
	"math/bits"
	"regexp"
	"slices"
	"strings"
)

// Set has a bit for each option.
type Set uint16

// Options is the list in a question. The zero value has none.
type Options struct {
	// Texts has each option as the question writes it.
	Texts []string
	// Lettered is false for a list within the question's sentence, as in "coal, oil or gas".
	Lettered bool

	words [][]string
	// plain has the options that do not speak of the others, as "all of the above" does.
	plain Set
	// areLetters is set if some option could be taken for a label or an article. Only MeaningOf can then read a text.
	areLetters bool
}

var (
	letter = regexp.MustCompile(`(?:^|[\s?:.,;])(?:[(\[]([A-Ha-h])[)\]]|([A-Ha-h])\)|([A-H])(?:[.:]|\s[-–])\s|([a-h])\.\s)\s*`)
	word   = regexp.MustCompile(`[-−]?\d+(?:[.,/]\d+)*|[\pL\pN]+(?:['’]\pL+)?|[,;.!?]|[^\s\pL\pN()"'“”‘’:-]`)
	// listed are the places where a question may have a list: after a colon, after "which of", or before "or both".
	listed = []*regexp.Regexp{
		regexp.MustCompile(`:\s*([^:?]+)\??\s*$`), regexp.MustCompile(`(?i)\b(?:which|how\s+many)\s+of\s+([^:?]+)`),
		regexp.MustCompile(`(?i)(\S+(?:,[^,?]+)+?|\S+\s+or\s+[^,?]+),?\s+or\s+(?:both|all\b|neither)`),
		regexp.MustCompile(`\?\s+([^?.]+,[^?.]+)[?.]?\s*$`),
	}
	itemGap = regexp.MustCompile(`(?i),?\s+(?:and|or)\s+|[,;]\s+`)
	verb    = regexp.MustCompile(`(?i)\s(?:is|are|was|were|has|have|had|can|do|does|did|will|would)\s.*`)
)

func wordsOf(text string) []string {
	return slices.DeleteFunc(word.FindAllString(strings.ToLower(text), -1), func(w string) bool {
		return w == "the" || w == "an"
	})
}

// Read returns the options that a question lists.
func Read(question string) (o Options) {
	const longestItem = 5
	if o.Texts = lettered(question); o.Texts != nil {
		o.Lettered = true
	} else {
		o.Texts = inSentence(question)
	}
	for i, text := range o.Texts {
		words := slices.DeleteFunc(wordsOf(text), func(w string) bool { return w == "a" || isStop(w) })
		_, together := o.together(wordsOf(text))
		if !together && !bothOf.MatchString(text) {
			o.plain |= 1 << i
		}
		tooShort := len(words) == 0 || o.Lettered && len(words) == 1 && len(words[0]) == 1 && words[0] >= "a" && words[0] <= "h"
		switch unreadable := tooShort && o.plain>>i&1 == 1; {
		case unreadable && o.Lettered:
			return Options{Texts: o.Texts, Lettered: true, areLetters: true}
		case unreadable, !o.Lettered && len(words) > longestItem, i >= 12:
			return Options{}
		}
		o.words = append(o.words, words)
	}
	if bits.OnesCount16(uint16(o.plain)) < 2 {
		return Options{}
	}
	return o
}

// lettered returns the texts that follow the letters A, B and so on in turn, or nil.
func lettered(question string) (texts []string) {
	var marks [][]int
	for _, found := range letter.FindAllStringSubmatchIndex(question, -1) {
		place := int(question[found[2+slices.IndexFunc(found[2:], func(at int) bool { return at >= 0 })]]|0x20) - 'a'
		if place == 0 && len(marks) < 2 {
			marks = [][]int{found}
		} else if place == len(marks) {
			marks = append(marks, found)
		}
	}
	for i, mark := range marks {
		end := len(question)
		if i+1 < len(marks) {
			end = marks[i+1][0]
		}
		text, _, _ := strings.Cut(question[mark[1]:max(end, mark[1])], "\n")
		if i+1 == len(marks) { // An instruction may follow the last.
			text, _, _ = strings.Cut(strings.ReplaceAll(text, "? ", ". "), ". ")
		} else if strings.Contains(text, "?") {
			return nil // These are the parts of a question.
		}
		texts = append(texts, strings.Trim(strings.TrimSuffix(strings.Trim(text, " \t\r,;.?"), " or"), " ,"))
	}
	if len(texts) < 2 {
		return nil
	}
	return texts
}

// inSentence returns the items of a list that has no letters, or nil.
func inSentence(question string) (texts []string) {
	for place, pattern := range listed {
		found := pattern.FindStringSubmatch(question)
		if found == nil {
			continue
		}
		texts = itemGap.Split(verb.ReplaceAllString(strings.Trim(found[1], " ."), ""), -1)
		if last := strings.Fields(texts[len(texts)-1]); place == 1 { // The rest of the question follows the last item.
			texts[len(texts)-1] = strings.Join(last[:min(len(last), len(strings.Fields(texts[max(0, len(texts)-2)])))], " ")
		}
		if len(texts) > 1 {
			return texts
		}
	}
	return nil
}

func isStop(w string) bool { return len(w) == 1 && strings.ContainsAny(w, ",;.!?") }
