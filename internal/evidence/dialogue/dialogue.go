// Package dialogue finds what a student still stands by, after taking things back
// within a turn or in a later one.
package dialogue

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paraphrased/paraphrased/internal/nlp/markup"
)

const (
	gap = `[\s,.;:!…—-]`
	// cue takes back what came just before it.
	cue = `(?:no,?\s+(?:wait|sorry|actually|hang\s+on|i\s+meant?)\b|(?:wait|actually|sorry|oops),?\s+(?:no\b[,.!]|no\s+(?:it|its|it['’]s|that|they|i)\b|i\s+mean)|` +
		`wait,?\s+no\b|oh,?\s+wait|wait,\s+(?:it['’]?s|it\s+is)|h(?:ang|old)\s+on,|i\s+meant|(?:scratch|scrap|strike|forget|ignore|disregard)\s+that|never\s?mind|` +
		`(?:i\s+)?take\s+(?:that|it)(?:\s+last\s+\w+)?\s+back|i\s+was\s+wrong|(?:no,?\s+)?that(?:['’]?s|\s+is|\s+was)\s+(?:wrong|not\s+right)|` +
		`on\s+second\s+thoughts?|correction:|my\s+(?:mistake|bad)|i(?:['’]ve)?\s+changed\s+my\s+mind|or\s+rather)`
	filler = `(?:no|oh|wait|actually|sorry|oops|um+|hmm+|(?:the\s+)?other\s+way\s+a?round)`
)

var (
	retraction = regexp.MustCompile(
		`(?i)(?:\b` + filler + gap + `+)*\b` + cue + `(?:` + gap + `+(?:` + cue + `|` + filler + `\b[,.!]))*|,\s*(?:sorry|no|oops),`,
	)
	// amendment follows a bare guess, and offers another.
	amendment = regexp.MustCompile(
		`(?i)^\s*(?:\S+\s+){0,2}?[^\s.,…]+[.,…]+\s*(actually,?\s+it(?:['’]?s|\s+is)\b)(?:\s+\S+){1,2}\s*$`,
	)
	// idiom follows a "no" that takes nothing back.
	idiom = regexp.MustCompile(`(?i)^\s+(?:matter|longer|more|less|later|one|time)\b`)
	// clause is a cue that can also be part of a statement, as in "he lied and that was wrong". It takes
	// something back only where it opens a sentence or follows a pause.
	clause = regexp.MustCompile(`(?i)^(?:that|i\s+(?:was|meant)|my|forget|ignore|disregard|take)\b`)
	pause  = regexp.MustCompile(`(?i)(?:^|[,.;:!?…—(\n-]|\bbut)\s*$`)
	// objection opens a later turn.
	objection = regexp.MustCompile(`(?i)^\s*(?:wait\b|no,?\s+that(?:['’]?s|\s+is)\b|actually,?\s+no\b)`)
	// newNumber opens a later turn that puts one number in the place of another: "no 80", or "not 75, 80". Its group
	// is the new number's start. A "no" before a count of things, as in "no 2 snowflakes are alike", is not of this kind.
	newNumber = regexp.MustCompile(`(?i)^\s*(?:no|not\s+\S?\d\S*,)\s+([-−£$€]?\d)`)
	noCount   = regexp.MustCompile(`(?i)^\s*no\s+[12]\s+\pL+\s+\pL`)
	// disowned is a belief that is only reported, up to the "but" that rejects it.
	disowned = regexp.MustCompile(
		`(?i)(?:\b(?:i|we)\s+(?:\w+\s+)?(?:thought|used\s+to\s+think|was\s+going\s+to\s+say)\b[^.!?]*?\bbut\b)|` +
			`(?:[^.!?]*\bwas\s+my\s+first\s+(?:thought|guess|idea),?\s+but\b)|` +
			`(?:[^.!?]*\b(?:think|believe|say|assume)s?\b[^.!?]*?[,.]?\s+(?:but|however),?\s+(?:that|this|it)(?:['’]s|\s+is)\s+(?:a\s+myth|wrong|false|not\s+true|a\s+misconception))`,
	)
	mayRetract = regexp.MustCompile(
		`(?i)wait|sorry|oops|actually|mean|that|mind|back|wrong|thought|correction|mistake|bad|rather| on,|no,|but|however`,
	)
	// A cue takes back one sentence, or only the last of its clauses.
	sentenceEnd = regexp.MustCompile(`[.!?]\s+`)
	lastClause  = regexp.MustCompile(`\S\s+\S+\s+\S+(,?\s+(?:and|but)\s+\S+\s+\S+\s+\S.*)$`)
)

// Standing returns what is left of each turn.
func Standing(turns []markup.Text) []markup.Text {
	kept := make([][]markup.Text, len(turns))
	for i, turn := range turns {
		if i > 0 {
			turn = fromNewNumber(turn)
		}
		for n, part := range split(turn, i > 0) {
			if n > 0 &&
				!strings.HasPrefix(
					strings.ToLower(strings.TrimSpace(part.String())),
					"not ",
				) { // "wait, not water" names what it takes back
				takeBack(kept[:i+1])
			}
			if hasWords(part.String()) || n == 0 && part.Len() == turn.Len() {
				kept[i] = append(kept[i], withoutDisowned(part)...)
			}
		}
	}
	standing := make([]markup.Text, len(turns))
	for i, parts := range kept {
		standing[i] = markup.Join(append([]markup.Text{turns[i].Slice(0, 0)}, parts...)...)
	}
	return standing
}

// fromNewNumber drops the words with which a turn rejects an earlier number.
func fromNewNumber(turn markup.Text) markup.Text {
	text := turn.String()
	if found := newNumber.FindStringSubmatchIndex(text); found != nil && !noCount.MatchString(text) {
		return turn.Slice(utf8.RuneCountInString(text[:found[2]]), turn.Len())
	}
	return turn
}

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// outside returns the parts of a text between some runs of its bytes.
func outside(t markup.Text, runs [][]int) (parts []markup.Text) {
	text, from := t.String(), 0
	for _, run := range runs {
		parts = append(parts, t.Slice(from, max(from, utf8.RuneCountInString(text[:run[0]]))))
		rest := strings.TrimLeft(text[run[1]:], " \t\r\n,.;:!")
		from = t.Len() - utf8.RuneCountInString(rest)
	}
	return append(parts, t.Slice(from, t.Len()))
}

// split cuts a turn at each cue.
func split(turn markup.Text, later bool) []markup.Text {
	text := turn.String()
	if !mayRetract.MatchString(text) {
		return []markup.Text{turn}
	}
	cues := slices.DeleteFunc(retraction.FindAllStringIndex(text, -1), func(cue []int) bool {
		return idiom.MatchString(text[cue[1]:]) ||
			clause.MatchString(text[cue[0]:]) && !pause.MatchString(text[:cue[0]])
	})
	if opening := objection.FindStringIndex(text); later && opening != nil &&
		(len(cues) == 0 || cues[0][0] > opening[1]) {
		cues = append([][]int{opening}, cues...)
	}
	if found := amendment.FindStringSubmatchIndex(text); found != nil && len(cues) == 0 {
		cues = [][]int{found[2:]}
	}
	return outside(turn, cues)
}

func withoutDisowned(part markup.Text) []markup.Text {
	if text := part.String(); mayRetract.MatchString(text) {
		return outside(part, disowned.FindAllStringIndex(text, -1))
	}
	return []markup.Text{part}
}

// takeBack removes the last thing that was said.
func takeBack(kept [][]markup.Text) {
	for i := len(kept) - 1; i >= 0; i-- {
		last := len(kept[i]) - 1
		if last < 0 {
			continue
		}
		text := strings.TrimRight(kept[i][last].String(), " \t\r\n,.;:!?…")
		start := 0
		if ends := sentenceEnd.FindAllStringIndex(text, -1); ends != nil {
			start = ends[len(ends)-1][1]
		}
		if found := lastClause.FindStringSubmatchIndex(text[start:]); found != nil {
			start += found[2]
		}
		if kept[i][last] = kept[i][last].Slice(0, utf8.RuneCountInString(text[:start])); start == 0 {
			kept[i] = kept[i][:last]
		}
		return
	}
}
