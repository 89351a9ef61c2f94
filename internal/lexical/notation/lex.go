package notation

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	typography "github.com/paraphrased/paraphrased/internal/nlp/token"
)

type class int

const (
	sign class = iota
	number
	word
	// prose ends any value.
	prose
)

type token struct {
	class class
	// text is a sign's standard spelling, or a word in lower case.
	text, typed string
	number      *node
	start, end  int
	touches     bool // no space comes before it
}

func (t token) isFormal() bool {
	return t.class == number || t.class == sign && (strings.ContainsAny(t.text, "+-*/^²³%±=≠<>≤≥√∛π∞(|") ||
		t.text == "divide" || t.text == "multiply") || functions[t.text] != nil
}

//go:embed signs.txt
var signLines string

// spelling is another way to write a sign.
type spelling struct {
	text []rune
	sign string
}

// spellings are by their first character, the longest first.
var spellings = sync.OnceValue(func() map[rune][]spelling {
	all := map[rune][]spelling{}
	for line := range strings.Lines(signLines) {
		standard, others, _ := strings.Cut(strings.TrimSpace(line), " ")
		for _, text := range append(strings.Split(others, ", "), standard) {
			if runes := []rune(text); standard != "#" {
				all[runes[0]] = append(all[runes[0]], spelling{runes, standard})
			}
		}
	}
	for _, some := range all {
		slices.SortStableFunc(some, func(a, b spelling) int { return len(b.text) - len(a.text) })
	}
	return all
})

var proseWords = wordLists.Set("proseWords")

// lex returns nothing for a text of more than maxTokens.
func lex(text []rune, known []Known) (tokens []token) {
	text = []rune(typography.Plain(string(text)))
	brackets := 0
	for at := 0; at < len(text); {
		for len(known) > 0 && known[0].Start < at {
			known = known[1:]
		}
		if text[at] == ' ' {
			at++
			continue
		} else if len(tokens) == maxTokens {
			return nil
		}
		t, length := next(text[at:], brackets > 0)
		if len(known) > 0 && known[0].Start == at && known[0].End > at && known[0].End <= len(text) {
			if t, length = (token{class: prose}), known[0].End-at; known[0].IsNumber {
				t = token{class: number, number: constant(known[0].Number)}
			}
		}
		t.start, t.end, t.typed, t.touches = at, at+length, string(text[at:at+length]), at > 0 && text[at-1] != ' '
		switch last := len(tokens) - 1; {
		case t.text == "(" || t.text == "[":
			brackets++
		case t.text == ")" && brackets == 0 && last >= 0 && len(tokens[last].typed) == 1:
			t.text, t.start, tokens = ",", tokens[last].start, tokens[:last] // the "2)" of a numbered list
		case t.text == ")" || t.text == "]":
			brackets = max(0, brackets-1)
		}
		tokens, at = append(tokens, t), t.end
	}
	resolve(tokens)
	return tokens
}

var (
	ordinalEnding = regexp.MustCompile(`^(?i:st|nd|rd|th)\b`)
	timesDigits   = regexp.MustCompile(`^[xX]\d`)
)

func isLetter(r rune) bool { return unicode.IsLetter(r) && r != 'π' }

// next returns the token that a text begins with, and its length.
func next(text []rune, inBrackets bool) (token, int) {
	const longest = 64
	text = text[:min(len(text), longest)]
	if value, length := readNumber(text, inBrackets); length > 0 && ordinalEnding.MatchString(string(text[length:])) {
		return token{class: prose}, length + 2
	} else if length > 0 {
		return token{class: number, number: value}, length
	}
	for _, s := range spellings()[unicode.ToLower(text[0])] {
		n := len(s.text)
		if n <= len(text) &&
			slices.EqualFunc(text[:n], s.text, func(a, b rune) bool { return unicode.ToLower(a) == b }) &&
			(n == len(text) || !isLetter(s.text[n-1]) || !isLetter(text[n])) {
			return token{class: sign, text: s.sign}, n
		}
	}
	if !isLetter(text[0]) {
		return token{class: sign, text: string(text[0])}, 1
	}
	length := 1
	for length < len(text) && (isLetter(text[length]) ||
		text[length] == '\'' && length+1 < len(text) && isLetter(text[length+1])) {
		length++
	}
	name := strings.ToLower(string(text[:length]))
	if length == 4 && functions[name[:3]] != nil && strings.ContainsAny(name[3:], "xyθ") { // "sinx"
		name, length = name[:3], 3
	}
	// The digits of H2O and v0 are part of the name, unlike those of "3x4" and "log2".
	for functions[name] == nil && !timesDigits.MatchString(string(text[:min(2, len(text))])) && length < len(text) &&
		(unicode.IsDigit(text[length]) || isLetter(text[length])) {
		name, length = name+string(unicode.ToLower(text[length])), length+1
	}
	if proseWords[name] || strings.Contains(name, "'") {
		return token{class: prose, text: name}, length
	}
	return token{class: word, text: name}, length
}

// resolve settles the tokens that are signs in some places and not in others.
func resolve(tokens []token) {
	const shortestWord = 3
	isLong := func(t token) bool { return t.class >= word && len(t.text) >= shortestWord && functions[t.text] == nil }
	for i := 1; i+1 < len(tokens); i++ {
		before, t, after := tokens[i-1], &tokens[i], tokens[i+1]
		between := (before.class == number || before.class == word ||
			slices.Contains([]string{")", "π", "²", "³"}, before.text)) &&
			(after.class == number || after.class == word || after.text == "(" || after.text == "π")
		digits := before.class == number && after.class == number
		switch {
		case t.text == "x" && between && (digits || !t.touches && !after.touches):
			t.class, t.text = sign, "*"
		case t.typed == "-" && t.touches && after.touches && (isLong(before) || isLong(after)):
			t.class, t.text = prose, "" // a hyphen
		case t.text == "is" && before.class == word && !isWord(before.text) && len(before.text) == 1:
			t.class, t.text = sign, "="
		}
	}
}
