package scheme

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/paraphrased/paraphrased/internal/lexical/substance"
)

var (
	itemNumber = regexp.MustCompile(`(?:^|\s)\(?(?:\d\d?|[a-h])[.)](?:\s|$)`)
	// aside has a space before it, unlike the brackets of f(x) and iron(III).
	aside      = regexp.MustCompile(`(?:^|\s)\(([^()+*/=^<>]*\pL[^()+*=^<>]*)\)`)
	asideLead  = regexp.MustCompile(`^(?i:or|also|aka|i\.e\.),?\s+`)
	noAnswer   = regexp.MustCompile(`^(?i:not|no|in )`)
	choiceLead = regexp.MustCompile(`^(?i:any (one )?(of|from)|one of|either|e\.g\.|accept)[:,]?\s+`)
	choiceGap  = regexp.MustCompile(`(?i),?\s+or\s+|\s*[,;]\s+|\s+/\s+`)
	tightSlash = regexp.MustCompile(`(\pL{3})/(\pL{3})`)
	choiceMark = regexp.MustCompile(`(?i)\sor\s|\s/\s`)
	notAChoice = regexp.MustCompile(`(?i)\b(not|no|never|without|whether|if|when|is|are|and)\b|n't|[=+^]`)
	// calculating matches a question for which a slash is a division.
	calculating = regexp.MustCompile(`(?i)\b(calculat\w+|formulae?|equations?|ratios?|units?|expressions?|work(ed)? out|how (do|can|would) (you|we) find)\b`)
	asksForSome = regexp.MustCompile(`(?i)\b(?:(?:name|give|state|list|suggest|identify|describe|any)\s+(one|two|three|four|[1-4])|(?:is|are)\s+(one))\b`)
	isCode      = regexp.MustCompile(`[=;{}<>^*+_\\]|://|\w\(`)
)

var (
	reverses     = wordLists.Pairs("reverses")
	modifiers    = wordLists.Set("modifiers")
	negations    = wordLists.Set("negations")
	measures     = wordLists.Set("measures")
	prepositions = wordLists.Set("prepositions")
)

// Variants returns the other answers that a text with no notes stands for: "1. Paris", "(Charles) Dickens",
// "trachea (windpipe)", "helium, neon or argon", "no longer fits / binds". Each may stand for others in turn.
func Variants(text, question string) (variants []string) {
	const longest = 300
	if len(text) > longest || !strings.ContainsAny(text, "(),;/.-*•:") && !choiceMark.MatchString(text) && !strings.Contains(text, " and ") {
		return nil
	}
	plain := strings.TrimSpace(text)
	if len(itemNumber.FindAllString(plain, 2)) < 2 {
		plain = unmarked(plain)
	}
	bare := plain
	if !logic.MatchString(plain) {
		bare = strings.TrimSpace(aside.ReplaceAllString(plain, ""))
	}
	variants = []string{plain, bare}
	if found := aside.FindStringSubmatch(plain); found != nil && strings.HasSuffix(strings.TrimRight(plain, "."), found[0]) &&
		isOtherName(found[1], bare) {
		variants = append(variants, asideLead.ReplaceAllString(found[1], ""))
	}
	if bare == plain {
		alternatives := slashed(bare, question)
		if alternatives == nil {
			alternatives = choices(bare, question)
		}
		variants = append(variants, alternatives...)
	}
	return slices.DeleteFunc(variants, func(v string) bool {
		return v == strings.TrimSpace(text) || !strings.ContainsFunc(v, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	})
}

// isOtherName is false for a remark, for the unit of "5 (cm)", and for the country of "Paris (France)".
func isOtherName(inside, outside string) bool {
	const longestOther = 4
	capitalised := len(inside) > 1 && unicode.IsUpper(rune(inside[0])) && inside[1:] == strings.ToLower(inside[1:])
	return asideLead.MatchString(inside) ||
		max(len(strings.Fields(inside)), len(strings.Fields(outside))) <= longestOther &&
			!noAnswer.MatchString(inside) && !capitalised && strings.IndexFunc(outside, unicode.IsLetter) == 0
}

// askedFor returns how many items a question lets the student choose, or 0: "name two", but not "name the two".
func askedFor(question string) float64 {
	if found := asksForSome.FindStringSubmatch(question); found != nil {
		return number(found[1] + found[2])
	}
	return 0
}

// choices returns the items of a list of short answers, any one of which will do.
func choices(text, question string) []string {
	const longestChoice = 4
	listed, asked := choiceLead.ReplaceAllString(strings.TrimRight(text, "."), ""), askedFor(question)
	if strings.Contains(listed, "/") && isDivision(listed, question) {
		return nil
	}
	if listed = tightSlash.ReplaceAllString(listed, "$1 / $2"); asked == 1 {
		listed = strings.ReplaceAll(listed, " and ", " or ")
	}
	offered := choiceMark.MatchString(listed) || choiceLead.MatchString(text) || asked == 1
	parts := choiceGap.Split(listed, -1)
	if !offered || len(parts) < 2 || asked > 1 || notAChoice.MatchString(listed) ||
		slices.ContainsFunc(parts, func(part string) bool {
			return len(strings.Fields(part)) > longestChoice || part == "more" || part == "less"
		}) {
		return nil
	}
	return parts
}

var aroundSlash = regexp.MustCompile(`([^\s/]+)\s*/\s*([^\s/]+)`)

// isDivision reports whether a text's slashes belong to a formula, a unit or a path.
func isDivision(text, question string) bool {
	isWord := func(word string) bool { return strings.IndexFunc(word, unicode.IsLetter) == 0 && len(tidy(word)) > 1 }
	return AsksForCalculation(question) || isCode.MatchString(strings.ReplaceAll(text, "; ", " ")) ||
		!slices.ContainsFunc(aroundSlash.FindAllStringSubmatch(text, -1), func(found []string) bool {
			left, right := strings.ToLower(found[1]), strings.ToLower(tidy(found[2]))
			return (isWord(left) || isWord(right)) && (!measures[left] || !measures[right])
		})
}

var aroundOperator = regexp.MustCompile(`(\pL+)(?:\s*[/÷×*+−]\s*|\s[-–x]\s)(\pL+)`)

// JoinsMeasures reports whether a text has an operator between two quantities, as "distance / time" has.
func JoinsMeasures(text string) bool {
	found := aroundOperator.FindStringSubmatch(strings.ToLower(text))
	return found != nil && measures[found[1]] && measures[found[2]]
}

// AsksForCalculation reports whether a question asks how something is worked out.
func AsksForCalculation(question string) bool { return calculating.MatchString(question) }

// slashed returns the alternatives that slashes stand for. They are single words if the slash is tight, or if a word
// stands alone beside a longer phrase. Otherwise they are the whole phrases on each side.
func slashed(text, question string) []string {
	const phrase = 3 // This is in words.
	text = strings.TrimRight(choiceLead.ReplaceAllString(text, ""), ".")
	spaced := tightSlash.ReplaceAllString(tightSlash.ReplaceAllString(text, "$1 / $2"), "$1 / $2")
	if !strings.Contains(spaced, " / ") || isDivision(text, question) || strings.Contains(text, "and/or") {
		return nil
	}
	parts := strings.Split(spaced, " / ")
	run := 2 // These parts are the first alternatives. Any slashes after them are read in turn.
	for run < len(parts) && len(strings.Fields(parts[run-1])) == 1 {
		run++
	}
	first, last := strings.Fields(parts[0]), strings.Fields(strings.Join(parts[run-1:], " / "))
	if len(first) == 0 || len(last) == 0 {
		return nil
	}
	isNegation := func(word string) bool { return negations[strings.ToLower(word)] || strings.HasSuffix(word, "n't") }
	shared := func(words []string) bool {
		return len(words) >= phrase || len(words) == 2 && modifiers[strings.ToLower(words[0])]
	}
	opensPhrase := slices.Contains([]string{"a", "an", "the", "it", "they", "to"}, strings.ToLower(last[0]))
	switch {
	case !strings.Contains(text, " / "), len(last) == 1 && shared(first) && !strings.Contains(parts[0], ","):
	case len(first) == 1 && !opensPhrase && (len(last) >= phrase || modifiers[strings.ToLower(first[0])]) && run == len(parts):
	case askedFor(question) > 1 && len(parts) > 2 || strings.Contains(text, ", "):
		return nil // It may be a list of which several are wanted.
	case slices.ContainsFunc(first, isNegation) && !slices.ContainsFunc(last, isNegation) && len(last) > 1:
		return parts[:1] // The negation may or may not reach past the slash.
	default:
		return parts
	}
	if len(first) == 1 && len(last) == 1 && askedFor(question) > 1 && len(parts) > 2 {
		return nil
	}
	var alternatives []string
	for _, word := range slices.Concat(first[len(first)-1:], parts[1:run-1], last[:1]) {
		alternatives = append(alternatives, strings.Join(slices.Concat(first[:len(first)-1], []string{word}, last[1:]), " "))
	}
	return alternatives
}

// Allowed returns the wording that a phrase after "allow" stands for. That is the phrase itself, unless it is a lone
// noun beside a sentence that ends in one: "moves into cells (allow muscle)".
func Allowed(phrase, text string) string {
	const sentence = 4
	words := strings.Fields(strings.TrimRight(text, "."))
	isNoun := !strings.Contains(phrase, " ") && !strings.HasSuffix(phrase, "ed") && !strings.HasSuffix(phrase, "ing")
	if len(words) < sentence || !isNoun {
		return phrase
	}
	before := words[len(words)-2]
	if before == "the" {
		before = words[len(words)-3]
	}
	if prepositions[before] {
		return strings.Join(words[:len(words)-1], " ") + " " + phrase
	}
	return phrase
}

var oneWord = regexp.MustCompile(`\pL+`)

// Reversed returns a comparison made the other way round, or "" if it cannot. "The longer the wire, the greater the
// resistance" has two words to reverse. "A is more reactive than B" has one, and two sides to swap.
func Reversed(text string) string {
	reversed := 0
	text = oneWord.ReplaceAllStringFunc(text, func(word string) string {
		if others := reverses[strings.ToLower(word)]; others != nil {
			reversed++
			return others[0]
		}
		return word
	})
	sides := comparison.FindStringSubmatch(strings.TrimRight(text, "."))
	switch {
	case sides != nil && reversed == 1:
		return sides[3] + sides[2] + sides[1]
	case sides == nil && reversed >= 2:
		return text
	}
	return ""
}

var comparison = regexp.MustCompile(`^(.+?)( (?:is|are|has|have|\pL+s) .*\bthan )(.+)$`)

var scaled = regexp.MustCompile(`(?i)([£$€¥]\s?)?(\d+(?:[.,]\d+)*) ?(k|m|mn|mil|b|bn|tn)(?:$|[^\pL\pN_])`)

// Scale is a short form such as the "k" of "40k".
type Scale struct {
	// Start and End are the bytes of the letters, with any space before them.
	Start, End int
	// Digits is the number before it, and Word says what it stands for.
	Digits, Word string
	Factor       float64
	// Sure is false where the letter could be a unit or a variable.
	Sure bool
}

// Scales returns those in a text.
func Scales(text string) (scales []Scale) {
	for _, found := range scaled.FindAllStringSubmatchIndex(text, -1) {
		letters := strings.ToLower(text[found[6]:found[7]])
		place := strings.IndexByte("kmbt", letters[0])
		scales = append(scales, Scale{
			Start: found[5], End: found[7], Digits: strings.ReplaceAll(text[found[4]:found[5]], ",", ""),
			Word: []string{"thousand", "million", "billion", "trillion"}[place], Factor: []float64{1e3, 1e6, 1e9, 1e12}[place],
			Sure: found[2] >= 0 || letters == "bn" || letters == "tn",
		})
	}
	return scales
}

// mayHaveK matches a question in which k may be a variable, or stand for kelvins.
var mayHaveK = regexp.MustCompile(`(?i)(?:\b|\d)k\b|kelvin|temperature|°|simplif|expression|terms of`)

// SpeltOut returns a text with its scales in words, as "40 thousand" for "40k", or "" if it has none that it is sure of.
func SpeltOut(text, question string) string {
	spelt := text
	for _, s := range slices.Backward(Scales(text)) {
		if s.Sure || text[s.Start:s.End] == "k" && !mayHaveK.MatchString(question) && !isCode.MatchString(text) {
			spelt = spelt[:s.Start] + " " + s.Word + spelt[s.End:]
		}
	}
	if spelt == text {
		return ""
	}
	return spelt
}

// ShareAWord reports whether two texts have a longer word in common, but for its ending, that the question lacks.
func ShareAWord(a, b, question string) bool {
	const stem = 4
	stems := func(text string) (all []string) {
		for _, word := range oneWord.FindAllString(strings.ToLower(text), -1) {
			if len(word) >= stem && !modifiers[word] && !common[word] {
				all = append(all, strings.TrimSuffix(word[:min(len(word), stem+1)], "s"))
			}
		}
		return all
	}
	inB, asked := stems(b), stems(question)
	return slices.ContainsFunc(stems(a), func(s string) bool { return slices.Contains(inB, s) && !slices.Contains(asked, s) })
}

var common = wordLists.Set("common")

// NamesSubstance reports whether a text has another name or formula for the substance that a phrase is.
func NamesSubstance(text, phrase string) bool {
	return slices.ContainsFunc(substance.Names(phrase), func(name string) bool {
		return strings.Contains(strings.ToLower(text), strings.ToLower(name))
	})
}
