package options

import (
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

var (
	bothOf    = regexp.MustCompile(`^(?i:both\s+)?[A-H](?:(?:,\s*|,?\s+(?:and|&)\s+)[A-H])+(?i:\s+only)?$`)
	sweeping  = regexp.MustCompile(`^(?:(all|both|each|every one)|none|neither)(?: (two|three|four|five|six|\d))?(?: of (?:them|these|those|above|(two|three|four|five|\d)))?(?: (?:above|options|answers))?$`)
	numbers   = strings.Fields("zero one two three four five six")
	reasoning = strings.Fields("because since cos bc so as")
	negations = strings.Fields("not isn't isnt isn’t never except")
	// fillers may stand around a choice, and say nothing of their own.
	fillers = strings.Fields("i think it it's it’s its is answer answers option options choice letter pick choose chose go with say would i'd " +
		"guess maybe probably my was be must and or & but only both are they they're them correct right one that that's sure pretty a um so true do does")
)

// together returns the options that words such as "all three" pick, and whether they are such words.
func (o Options) together(words []string) (Set, bool) {
	words = slices.DeleteFunc(slices.Clone(words), func(w string) bool {
		return isStop(w) || slices.Contains(fillers, w) && w != "both" && w != "them" && w != "one"
	})
	found := sweeping.FindStringSubmatch(strings.Join(words, " "))
	if found == nil || found[1] == "" {
		return 0, found != nil
	}
	said, _ := strconv.Atoi(found[2] + found[3])
	if said = max(said, slices.Index(numbers, found[2]+found[3])); found[1] == "both" {
		said = 2
	}
	return o.plain, said == 0 || said == bits.OnesCount16(uint16(o.plain)) || o.words == nil || len(o.words) < len(o.Texts)
}

// Choice is what a text picks.
type Choice struct {
	Picked Set
	// Order has the place in the question of each option that it names, in the order in which it first names them.
	Order []int
	// Together is set if it picks them by such words as "all" or "none", and ByLetter if it names one by its letter.
	Together, ByLetter bool
	// Hedged is set if it joins them with "or".
	Hedged bool
	// Others counts its other words, leaving aside any reason that it gives. Reasoned is set if it gives one.
	Others   int
	Reasoned bool
}

// Pick returns the options that a text picks, and whether it can tell.
func (o Options) Pick(text string) (c Choice, ok bool) {
	const longest = 60
	words := wordsOf(text)
	if o.words == nil || len(words) > longest {
		return c, false
	}
	whole := func(own []string) bool { return len(own) > 2 && indexOf(own, words) >= 0 }
	if reason := slices.IndexFunc(words, func(w string) bool { return slices.Contains(reasoning, w) }); reason > 0 &&
		!slices.ContainsFunc(o.words, func(own []string) bool { return slices.Contains(own, words[reason]) && whole(own) }) {
		words, c.Reasoned = words[:reason], true
	}
	if c.Picked, c.Together = o.together(words); c.Together {
		return c, true
	}
	c.Picked = 0
	negated := false
	for at := 0; at < len(words); {
		option, length := o.optionAt(words, at, text)
		switch w := words[at]; {
		case option == unclear:
			return Choice{}, false
		case option >= 0 && !negated:
			if !slices.Contains(c.Order, option) {
				c.Order = append(c.Order, option)
			}
			c.Picked, c.Together, ok = c.Picked|o.standsFor(option), c.Together || o.plain>>option&1 == 0, true
			c.ByLetter = c.ByLetter || len(w) == 1 && length == 1 && !slices.Equal(o.words[option], words[at:at+1])
		case option >= 0:
		case slices.Contains(negations, w):
			negated = true
		case isStop(w) || w == "but":
			negated = false
		case w == "or":
			c.Hedged = ok
		case !slices.Contains(fillers, w):
			c.Others++
		}
		at += max(length, 1)
	}
	return c, ok
}

// indexOf returns where some words lie among others, or -1. It passes over stops and articles.
func indexOf(own, words []string) int {
	for at := range words {
		if lengthAt(own, words[at:]) > 0 {
			return at
		}
	}
	return -1
}

// lengthAt returns how many of a text's first words make up an option's own, or 0 if they do not.
func lengthAt(own, words []string) (length int) {
	for i, w := range own {
		for i > 0 && length < len(words) && (words[length] == "a" || words[length] == ",") {
			length++
		}
		if length == len(words) || strings.TrimSuffix(words[length], "s") != strings.TrimSuffix(w, "s") {
			return 0
		}
		length++
	}
	return length
}

// These stand in the place of an option where words name none, or could name either of two.
const (
	none    = -1
	unclear = -2
)

// typedIn reports whether a text has an option letter for letter. Only that tells "Tt" from "TT", or "cat" from "cats".
func (o Options) typedIn(text string, option int) bool {
	spaced := func(text string) string { return " " + strings.Join(word.FindAllString(text, -1), " ") + " " }
	return strings.Contains(spaced(text), spaced(o.Texts[option]))
}

// optionAt returns the option that some words name from a place on, and how many words that takes.
func (o Options) optionAt(words []string, at int, text string) (option, length int) {
	var longest []int
	for i, own := range o.words {
		if n := lengthAt(own, words[at:]); n > length {
			longest, length = []int{i}, n
		} else if n == length && n > 0 {
			longest = append(longest, i)
		}
	}
	if len(longest) > 1 {
		if longest = slices.DeleteFunc(longest, func(i int) bool { return !o.typedIn(text, i) }); len(longest) != 1 {
			return unclear, length
		}
	}
	if length > 0 {
		return longest[0], length
	}
	w := words[at]
	if !o.Lettered || len(w) != 1 || w[0] < 'a' || int(w[0]-'a') >= len(o.words) {
		return none, 0
	}
	if w == "a" && at+1 < len(words) && utf8.RuneCountInString(words[at+1]) > 1 && !slices.Contains(afterLetter, words[at+1]) &&
		!labelsA.MatchString(text) {
		return none, 0 // It is the article.
	}
	return int(w[0] - 'a'), 1
}

var (
	labelsA = regexp.MustCompile(`(?:^|[\s(])(?:[aA][):]|[aA]\s+-)|\pL\s+A\s`)
	// afterLetter are words that can follow the letter A, and not the article.
	afterLetter = strings.Fields("is and or only then before after")
)

// standsFor returns the plain options that one stands for.
func (o Options) standsFor(option int) (picked Set) {
	if o.plain>>option&1 == 1 {
		return 1 << option
	}
	if picked, together := o.together(wordsOf(o.Texts[option])); together {
		return picked
	}
	for _, w := range wordsOf(o.Texts[option]) {
		if len(w) == 1 && w[0] >= 'a' && w[0] <= 'h' {
			picked |= 1 << (w[0] - 'a')
		}
	}
	return picked
}

// Keyed returns the options that a key picks, if it says nothing else.
func (o Options) Keyed(key string) (Choice, bool) {
	c, ok := o.Pick(key)
	return c, ok && c.Others == 0 && !c.Reasoned && !c.Hedged
}

// TextOf returns the text of the one option that a key gives by its letter, or "".
func (o Options) TextOf(key string) string {
	if c, ok := o.Keyed(key); ok && c.ByLetter && !c.Together && bits.OnesCount16(uint16(c.Picked)) == 1 {
		return o.Texts[bits.TrailingZeros16(uint16(c.Picked))]
	}
	return ""
}
