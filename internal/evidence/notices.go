package evidence

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
)

// Notice is something about a text that a tutor may want to act on.
type Notice string

// The notices.
const (
	Empty             Notice = "empty"
	Gibberish         Notice = "gibberish"
	NotEnglish        Notice = "not_english"
	SpellingCorrected Notice = "spelling_corrected"
	Markup            Notice = "markup"
)

// latinLetters mark a word such as ΔT as a symbol, and not as Greek.
const latinLetters = "abcdefghijklmnopqrstuvwxyz"

var (
	// foreignWords are common in Spanish, French, German, Portuguese, Italian or Dutch.
	foreignWords = wordLists.Set("foreignWords")

	// keyMash matches what no English word holds.
	keyMash = regexp.MustCompile(
		`[bcdfghjklmnpqrstvwxz]{5}|q[^u]|asd|sdf|dfg|fgh|ghj|hjk|jkl|qwe|zxc|xcv|aaa|^[^aeiouy]{4,}$`,
	)
)

// Notices describes a text, given as its side of one or more alignments.
func Notices(sides ...*align.Side) []Notice {
	text := sides[0].Text
	if len(text.Tokens) == 0 {
		return []Notice{Empty}
	}
	var words, foreign, otherScript, unknown, strange int
	for i := range text.Tokens {
		if word := text.Tokens[i].Norm; token.IsWord(word) {
			words++
			if foreignWords[word] {
				foreign++
			}
		}
	}
	for i := range text.Terms {
		term := &text.Terms[i]
		word := text.Tokens[term.Head].Norm
		if term.Kind != align.Label && strings.ContainsFunc(word, isOtherScript) &&
			!strings.ContainsAny(word, latinLetters) {
			otherScript++
		}
		if !term.IsUnknown() || talk[word] || wholeAnswers[word] {
			continue
		}
		unknown++
		// A word that the other text has is a technical term, or a slip for one of its words.
		mashed, asTyped := keyMash.MatchString(word), word == text.Tokens[term.Head].Text
		matched := slices.ContainsFunc(sides, func(s *align.Side) bool { return s.Matches[i].Relation != "" })
		if mashed && asTyped || !matched && !strings.ContainsAny(word, "0123456789") && (asTyped || mashed) {
			strange++
		}
	}
	switch {
	case 2*otherScript >= words && words > 0,
		foreign > 0 && unknown > 0 && 5*foreign >= words && 2*(foreign+unknown) >= words:
		return []Notice{NotEnglish}
	case 3*strange >= 2*words:
		return []Notice{Gibberish}
	case slices.ContainsFunc(sides, func(s *align.Side) bool { return s.Misspelt }):
		return []Notice{SpellingCorrected}
	}
	return nil
}

func isOtherScript(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r)
}
