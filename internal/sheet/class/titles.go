package class

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/paraphrased/paraphrased/internal/nlp/markup"

	"github.com/paraphrased/paraphrased/internal/nlp/token"
)

var (
	canvasNumber   = regexp.MustCompile(`^\d+:\s`)
	questionNumber = regexp.MustCompile(`^(?:q(?:uestion)? ?)?\d+[.):] `)
)

func spaced(text string) string { return strings.Join(strings.Fields(token.Plain(text)), " ") }

// asTyped returns a header without the number that Canvas puts in front.
func asTyped(header string) string { return spaced(canvasNumber.ReplaceAllString(header, "")) }

// asHTML is asTyped, but reads Canvas's header as the HTML that it may be.
func asHTML(header string) string {
	if number := canvasNumber.FindString(header); number != "" {
		header = markup.Read(header[len(number):], true).String()
	}
	return spaced(header)
}

// folded leaves out what differs between a key and a form: case, a number in front, and marks at the end.
func folded(text string) string {
	return strings.TrimRight(questionNumber.ReplaceAllString(strings.ToLower(text), ""), " ?.:*")
}

func only(text string, keep func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		if keep(r) {
			return r
		}
		return -1
	}, text)
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isSign(r rune) bool { return unicode.Is(unicode.Sm, r) || r == '^' }

// wording is a text as a teacher may retype it and mean no change: it keeps signs, and what stands between digits.
func wording(text string) string {
	var kept []rune
	runes := []rune(folded(spaced(text)))
	for i, r := range runes {
		beforeDigit := i+1 < len(runes) && unicode.IsDigit(runes[i+1])
		if isAlphanumeric(r) || isSign(r) || strings.ContainsRune("*/%", r) ||
			beforeDigit && strings.ContainsRune(".-", r) {
			kept = append(kept, r)
		}
	}
	return string(kept)
}

// likenesses are ever looser tests of whether an export's text is the question that a teacher typed.
var likenesses = []func(exported, typed string) bool{
	func(exported, typed string) bool { return asTyped(exported) == asTyped(typed) },
	func(exported, typed string) bool { return asHTML(exported) == asTyped(typed) },
	func(exported, typed string) bool { return folded(asTyped(exported)) == folded(asTyped(typed)) },
	func(exported, typed string) bool { return folded(asHTML(exported)) == folded(asTyped(typed)) },
	func(exported, typed string) bool {
		return sameLetters(asTyped(exported), asTyped(typed)) || sameLetters(asHTML(exported), asTyped(typed))
	},
}

// sameLetters allows for exports that strip brackets, delete named entities such as &lt; and &eacute;, or
// add marks of emphasis. None adds a sign, so "3 > 5" is never taken for "3 < 5".
func sameLetters(exported, typed string) bool {
	exported, typed = folded(exported), folded(typed)
	if strings.Trim(only(exported, isSign), only(typed, isSign)) != "" {
		return false
	}
	letters := only(exported, isAlphanumeric)
	return letters != "" && (letters == only(typed, isAlphanumeric) ||
		letters == only(typed, func(r rune) bool { return r <= unicode.MaxASCII && isAlphanumeric(r) }))
}

// closest returns the places, from 0 to n, that pass the strictest likeness that any passes, and that one's rank.
// An accent counts the same whether or not it is stored apart from its letter.
func closest(n int, pair func(i int) (exported, typed string)) (places []int, rank int) {
	for rank, alike := range likenesses {
		for i := range n {
			if exported, typed := pair(i); exported != "" && typed != "" && alike(norm.NFC.String(exported), norm.NFC.String(typed)) {
				places = append(places, i)
			}
		}
		if len(places) > 0 {
			return places, rank
		}
	}
	return nil, len(likenesses)
}

// Alike reports whether two texts differ at most in a number in front, case and punctuation.
func Alike(a, b string) bool { return wording(asTyped(a)) == wording(asTyped(b)) }
