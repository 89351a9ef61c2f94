// Package scheme reads the notation in which teachers write mark schemes: notes such as "allow" and "do not accept",
// alternatives with slashes, optional words in brackets, lists, and examiners' shorthand. It works on plain strings,
// and leaves alone whatever could as well be prose or a formula.
package scheme

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Kind is what a note asks of a marker.
type Kind int

// The kinds of note.
const (
	// Unread is guidance that only a person or a language model can follow.
	Unread Kind = iota
	Allow
	Reject
	Ignore
	// Reverse allows the same comparison, made the other way round.
	Reverse
	// Worth gives the points of the text that it follows.
	Worth
	// Any says how many ideas count, and Each that every item of a list has a point.
	Any
	Each
	// AnswerAlone gives the final answer so many points, with no working.
	AnswerAlone
)

// Note is one instruction to a marker.
type Note struct {
	Kind Kind
	// Phrases are what it allows, rejects or ignores. If For is set, they are allowed in place of those words.
	Phrases []string
	For     string
	// Number is its count or its points. For a note with phrases it is the idea that it names, from 1, or else 0.
	Number float64
	// Text is the note as it was written.
	Text string
}

const (
	rejecting = `(?:do\s+not|don['’]t|never)\s+(?:accept|allow|credit|award)|reject|disallow|no\s+(?:marks?|credit)\s+for`
	allowing  = `(?:also\s+)?(?:accept|allow|condone)(?:\s+also)?`
	cues      = `(?:(` + rejecting + `)|(` + allowing + `)|(ignore))\b`
	shorthand = `owtte|OWTTE|o\.w\.t\.t\.e\.?|oe|OE|o\.e\.?|cao|CAO|c\.a\.o\.?|AW|(?i:or\s+words\s+to\s+that\s+effect|or\s+equivalent|or\s+similar)`
	reversal  = `ora|ORA|o\.r\.a\.?|(?i:or\s+(?:the\s+)?(?:reverse\s+argument|converse))`
	count     = `(\d|one|two|three|four|five|six|seven|eight)`
)

var (
	cue = regexp.MustCompile(`(?i)^(?:but\s+)?(?:` + cues + `|(not)\b)[\s:–-]*`)
	// cueAfterText matches where a note starts after an answer: after a stop or a dash, or anywhere if its cue is in
	// capitals or has a colon.
	cueAfterText = regexp.MustCompile(`(?:[.;!\n]\s*|\s[-–—]\s+)((?i:` + cues + `)|NOT\b)|` +
		`[\s,](ACCEPT|ALLOW|IGNORE|REJECT|DO NOT (?i:accept|allow|credit)|(?i:` + cues + `)\s*:|(?i:also\s+(?:accept|allow))\b)`)
	cueAfterComma = regexp.MustCompile(`(?i),\s*((?:but\s+)?(?:` + rejecting + `|accept|ignore|allow\s+\d))`)
	// nextCue parts the notes of a text that is known to be notes.
	nextCue = regexp.MustCompile(`(?i)(?:[;,]\s*|\s[-–—]\s+|\s+but\s+)(` + cues + `|not\b)|\s((?:` + rejecting + `)\b)`)
	// sentenceEnd does not match the stop of "e.g." or of a decimal.
	sentenceEnd = regexp.MustCompile(`(\pL{2}|[\d)%"'’”]|\s\pL)([.!]\s+)|()(\s*\n\s*)`)
	// prose starts as a note does, but is a step of a method or the end of a test of significance.
	prose = regexp.MustCompile(`(?i)^(?:allow\s+(?:(?:it|them|time|this|the(?:\s+\w+){1,2})\s+to|to\s+\w+\W*$|for\s)|` +
		`(?:accept|reject|do not \w+)\s+(?:the\s+)?(?:(?:null|alternative)\s+hypothesis|null\b|H[01₀₁]\b))`)

	endsInShorthand = regexp.MustCompile(`(?:[\s,;]+|\s*/\s*|^)(?:` + shorthand + `|(` + reversal + `))[.\s]*$`)
	points          = regexp.MustCompile(`(?i)^(?:` + count + `|(\d+\.\d+|\d\d))\s*(?:marks?|points?|pts?)$`)
	digitsAsked     = regexp.MustCompile(`(?i)^(?:to\s+)?\d\s*(?:s\.?\s?f\.?|d\.?\s?p\.?|sig\w*\.?\s+fig\w*\.?|decimal\s+places?)$`)
	anyCount        = regexp.MustCompile(`(?i)^(?:(?:accept|allow|credit)\s+)?(?:any|max(?:imum)?(?:\s+of)?\.?|up\s+to)\s+` + count +
		`(?:\s+(?:marks?|points?))?(?:\s+(?:from|of)(?:\s+(?:these|the\s+(?:above|following|list)))?)?(?:\s+for\s+\w+\s+marks?(?:\s+each)?)?$`)
	markEach = regexp.MustCompile(`(?i)^(?:award\s+)?(?:1|one)\s+(?:mark|point)\s+(?:each|(?:for\s+each|per)(?:\s+(?:correct|valid))?` +
		`(?:\s+(?:point|item|idea|answer|bullet|of(?:\s+these|\s+the\s+following)?))?)$`)
	answerAlone = regexp.MustCompile(`(?i)^(?:an?\s+|the\s+)?correct\s+answer\s+(?:with\s+no\s+working|without\s+working|with\s+or\s+without\s+working|alone|only)` +
		`\s+(?:scores|gains|gets|earns)\s+(?:` + count + `|full|all)(?:\s+marks?)?$`)

	namesIdea = regexp.MustCompile(`(?i),?\s+(?:for|in)\s+(?:the\s+(\w+)\s+(?:marking\s+)?(?:mark|point|idea)|(?:marking\s+point|mark|point|mp)\s*(\d))$`)
	inPlaceOf = regexp.MustCompile(`(?i)^(.+?)\s+(?:for|in\s+place\s+of|instead\s+of)\s+(.+)$`)
	mention   = regexp.MustCompile(`(?i)^(?:(?:any\s+)?(?:references?|refs?\.?|mentions?)\s+(?:to|of)|(?:the\s+)?idea\s+(?:of|that)|answers?\s+(?:about|in\s+terms\s+of|referring\s+to))\s+`)
	alone     = regexp.MustCompile(`(?i)^(?:just|only|simply)\s+|\s+\(?(?:alone|only|on\s+its\s+own|by\s+itself|unqualified)\)?$`)
	// customary matches what the service does in any case.
	customary = regexp.MustCompile(`(?i)^(?:(?:any|minor|small|phonetic|incorrect|close|reasonable|alternative|poor)\s+)*(?:(?:mis-?)?spellings?|spelling\s+(?:errors|mistakes)|` +
		`(?:errors|mistakes)\s+(?:in|of)\s+\w+|typos|grammar|punctuation|capitals|capitali[sz]ation|(?:upper\s+or\s+lower\s+)?case|synonyms|` +
		`equivalents?(?:\s+(?:answers?|wordings?|forms?|fractions?|decimals?))?|(?:either|any)\s+order|` + shorthand + `)$`)
	// describing matches a phrase that describes answers, and is not one.
	describing = regexp.MustCompile(`(?i)^(?:any|anything|all|other|another|either|if|when|only|full|half|at\s+most|up\s+to)\b|\b(?:answers?|responses?|marks?|credit|ecf|` +
		`error\s+carried|follow\s+through|working|valid|sensible|suitable|reasonable|relevant|correct|incorrect|vague|descriptions?|examples?|named|unless|units?)\b`)
	otherWay   = regexp.MustCompile(`(?i)^(?:the\s+)?(?:converse|reverse(?:\s+argument)?|ora)$`)
	phraseGap  = regexp.MustCompile(`\s*;\s*|,?\s+(?i:or)\s+|\s+/\s+`)
	commaGap   = regexp.MustCompile(`,\s+`)
	mayHaveCue = regexp.MustCompile(`(?i)accept|allow|condone|credit|award|reject|ignore|mark|not\b`)
)

var (
	ordinals = wordLists.Groups("ordinals")
	counts   = wordLists.Groups("counts")
)

// number reads a count in digits or in words. It returns 0 for anything else.
func number(text string) float64 {
	if digits, ok := counts[strings.ToLower(text)]; ok {
		text = digits
	}
	n, _ := strconv.ParseFloat(text, 64)
	return n
}

// tidy trims the spaces and stops around a phrase, and any quotation marks around the whole of it.
func tidy(text string) string {
	text = strings.TrimRight(strings.TrimLeft(text, " \t\r\n,;:"), " \t\r\n.,;:")
	for _, quotes := range []string{`""`, `''`, "“”", "‘’"} {
		marks := strings.Split(quotes, "")
		if inside, ok := strings.CutPrefix(text, marks[0]); ok && strings.Index(inside, marks[1]) == len(inside)-len(marks[1]) && inside != "" {
			return strings.TrimRight(strings.TrimSuffix(inside, marks[1]), ".,")
		}
	}
	return text
}

// Notes reads a text that is all notes, as marking notes are. What it cannot read is returned as notes too.
func Notes(text string) (notes []Note) {
	for _, sentence := range cutAt(text, sentenceEnd, true) {
		if n := readNote(sentence); n.Kind != Unread && n.Phrases == nil {
			notes = append(notes, n)
			continue
		}
		clauses := []string{sentence}
		if cue.MatchString(sentence) || anyCount.MatchString(tidy(cutAt(sentence, nextCue, false)[0])) {
			clauses = cutAt(sentence, nextCue, false)
		}
		for _, clause := range clauses {
			notes = append(notes, readNote(clause))
		}
	}
	return slices.DeleteFunc(notes, func(n Note) bool { return n.Kind == Unread && tidy(n.Text) == "" })
}

// cutAt parts a text at each match of a pattern: after the match, or else before its first group that matched.
func cutAt(text string, pattern *regexp.Regexp, after bool) (parts []string) {
	from := 0
	for _, found := range pattern.FindAllStringSubmatchIndex(text, -1) {
		end, start := found[1], found[1]
		if !after {
			end, start = found[0], found[2+slices.IndexFunc(found[2:], func(at int) bool { return at >= 0 })]
		}
		parts, from = append(parts, strings.TrimSpace(text[from:end])), start
	}
	return append(parts, strings.TrimSpace(text[from:]))
}

// readNote reads one clause. For what the service does in any case, it returns an Allow with no phrases.
func readNote(text string) Note {
	n, clause := Note{Text: text}, tidy(strings.TrimLeft(text, "-*• "))
	if found := endsInShorthand.FindStringSubmatch(clause); found != nil && found[0] == clause {
		if n.Kind = Allow; found[1] != "" {
			n.Kind = Reverse
		}
	} else if found := points.FindStringSubmatch(clause); found != nil {
		n.Kind, n.Number = Worth, number(found[1]+found[2])
	} else if found := anyCount.FindStringSubmatch(clause); found != nil {
		n.Kind, n.Number = Any, number(found[1])
	} else if found := answerAlone.FindStringSubmatch(clause); found != nil {
		n.Kind, n.Number = AnswerAlone, number(found[1])
	} else if markEach.MatchString(clause) {
		n.Kind = Each
	} else if digitsAsked.MatchString(clause) {
		n.Kind = Allow
	} else if found := cue.FindStringSubmatch(clause); found != nil {
		kind := Reject
		if found[2] != "" {
			kind = Allow
		} else if found[3] != "" {
			kind = Ignore
		}
		return readPhrases(n, kind, clause[len(found[0]):])
	}
	return n
}

// readPhrases completes a note from what follows its cue. It leaves it unread unless it can read all of that.
func readPhrases(unread Note, kind Kind, text string) Note {
	const longest = 12 // This is in words.
	n := Note{Kind: kind, Text: unread.Text}
	if found := namesIdea.FindStringSubmatch(text); found != nil {
		place := slices.Index(strings.Fields("first second third fourth fifth sixth"), ordinals[strings.ToLower(found[1])])
		if n.Number = max(number(found[2]), float64(place+1)); n.Number > 0 {
			text = strings.TrimSuffix(text, found[0])
		}
	}
	if kind == Allow && otherWay.MatchString(text) {
		n.Kind = Reverse
		return n
	}
	for _, phrase := range Phrases(mention.ReplaceAllString(text, "")) {
		if bare := tidy(alone.ReplaceAllString(phrase, "")); bare != phrase && kind != Allow {
			n.Kind, phrase = Ignore, bare // It is not enough, but it is not wrong.
		}
		switch {
		case kind != Reject && customary.MatchString(phrase):
		case describing.MatchString(phrase) || len(strings.Fields(phrase)) > longest || customary.MatchString(phrase):
			return unread
		default:
			n.Phrases = append(n.Phrases, phrase)
		}
	}
	if found := inPlaceOf.FindStringSubmatch(text); found != nil && kind == Allow && n.Phrases != nil {
		n.For = tidy(found[2])
	}
	if text == "" {
		return unread
	}
	return n
}

// InPlace returns a note's phrases without the words "for" and For that end the last of them.
func (n Note) InPlace() []string {
	phrases := slices.Clone(n.Phrases)
	if found := inPlaceOf.FindStringSubmatch(phrases[len(phrases)-1]); found != nil {
		phrases[len(phrases)-1] = tidy(found[1])
	}
	return phrases
}

// Phrases parts a list of things that a student may say. Commas part it only if each item is short.
func Phrases(text string) (phrases []string) {
	const short = 3
	for _, part := range phraseGap.Split(text, -1) {
		items := commaGap.Split(part, -1)
		if slices.ContainsFunc(items, func(item string) bool { return len(strings.Fields(item)) > short }) || strings.ContainsAny(part, "([") {
			items = []string{part}
		}
		for _, item := range items {
			if item = tidy(item); item != "" {
				phrases = append(phrases, item)
			}
		}
	}
	return phrases
}

var bracketed = regexp.MustCompile(`(?:^|\s*)(?:\(((?:[^()]|\([^()]*\))+)\)|\[([^\[\]]+)\])`)

// forExample matches the start of an example of an equivalent, as in "3.5 oe e.g. 7/2".
var forExample = regexp.MustCompile(`\s(?:` + shorthand + `),?\s+e\.?g\.?,?\s+`)

// Split returns an answer in a scheme without its notes, and those notes.
func Split(text string) (answer string, notes []Note) {
	answer = bracketed.ReplaceAllStringFunc(forExample.ReplaceAllString(text, "; allow "), func(whole string) string {
		found := bracketed.FindStringSubmatch(whole)
		inside := Notes(found[1] + found[2])
		isNote := len(inside) > 0 && (inside[0].Kind != Unread || cue.MatchString(inside[0].Text) && mayBeCue(inside[0].Text))
		if !isNote || whole == text || prose.MatchString(inside[0].Text) || isLogic(text, inside[0].Text) {
			return whole
		}
		notes = append(notes, inside...)
		return ""
	})
	if start := startOfNotes(answer); start > 0 {
		answer, notes = strings.TrimRight(answer[:start], " \t\r\n,;-–—"), append(notes, Notes(answer[start:])...)
	}
	for {
		found := endsInShorthand.FindStringSubmatch(answer)
		if found == nil || found[0] == answer {
			break
		}
		if answer = strings.TrimSuffix(answer, found[0]); found[1] != "" {
			notes = append(notes, Note{Kind: Reverse, Text: found[1]})
		}
	}
	if answer = strings.TrimSpace(answer); answer == strings.TrimSpace(text) || tidy(answer) == "" {
		return text, nil
	}
	return answer, notes
}

// mayBeCue is false for "not", which opens a note only if the rest can be read.
func mayBeCue(text string) bool { return cue.FindStringSubmatch(text)[4] == "" }

var logic = regexp.MustCompile(`\b(?:AND|OR|XOR|and|or|if|while)\s*\((?i:not)\b|^\((?i:not)\b|[=;]\s*\((?i:not)\b`)

// isLogic reports whether a bracket that starts with "not" is part of an expression, as in "A and (not B)".
func isLogic(text, inside string) bool {
	return !mayHaveCue.MatchString(inside[min(3, len(inside)):]) && logic.MatchString(text)
}

// startOfNotes returns where the notes after an answer start, or 0 if there are none.
func startOfNotes(text string) (start int) {
	const shortAnswer = 4
	if !mayHaveCue.MatchString(text) {
		return 0
	}
	if found := thisNotThat.FindStringSubmatch(text); found != nil && !awaitsNot.MatchString(found[1]) {
		return len(found[1])
	}
	for _, pattern := range []*regexp.Regexp{cueAfterText, cueAfterComma} {
		for _, found := range pattern.FindAllStringSubmatchIndex(text, -1) {
			at := found[2+slices.IndexFunc(found[2:], func(at int) bool { return at >= 0 })]
			before := text[:at]
			// In a sentence, a comma is as likely to part two verbs. Capitals say nothing in a text that is all capitals.
			mayBeProse := pattern == cueAfterComma && (len(strings.Fields(before)) > shortAnswer || isClause.MatchString(before)) ||
				text == strings.ToUpper(text) && !strings.ContainsAny(text[found[0]:found[1]], ".;:\n") || strings.HasSuffix(strings.ToLower(before), "not ")
			if !mayBeProse && !prose.MatchString(cutAt(text[at:], sentenceEnd, true)[0]) && (start == 0 || at < start) {
				start = at
			}
		}
	}
	return start
}

// thisNotThat matches "osmosis NOT diffusion". The NOT is only stressed prose if the words before it await one.
var (
	thisNotThat = regexp.MustCompile(`^((?:\pL\p{Ll}+,? ){1,3})NOT:? \p{Ll}+(?: \p{Ll}+){0,2}\.?$`)
	awaitsNot   = regexp.MustCompile(`(?i)\b(?:is|are|was|were|do|does|did|can|will|would|could|should|must|may|has|have|had|and|or|but|it|they|if|to) $`)
)

// isClause matches a short text that has a subject and a verb, as far as can be told without parsing it.
var isClause = regexp.MustCompile(`(?i)^\s*(?:they|we|you|it|\pL+s)\s+\pL+\s+\pL+`)
