package notation

import (
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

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
	// name is a word as a variable: with its case and primes, and its subscript in plain characters.
	name       string
	number     *node
	start, end int
	touches    bool // no space comes before it
}

func (t token) isFormal() bool {
	return t.class == number || t.class == sign && (strings.ContainsAny(t.text, "+-*/^²³%±=≠<>≤≥√∛π∞(|!∩") || t.typed == "∪" ||
		t.text == "divide" || t.text == "multiply") || functions[t.text] != nil
}

// isProse reports whether a token is an English word, and not a variable or a function.
func (t token) isProse() bool {
	return t.class == prose || t.class == word && len(t.text) > mostLetters && functions[t.text] == nil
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
		if t.class == word && (at == 0 || text[at-1] != '\'' && text[at-1] != '"') { // It is not in quotes.
			length += t.takePrimes(text[at+length:])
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
	contraction   = regexp.MustCompile(`^'(?i:s|t|d|m|ll|re|ve|\pL{3,})\b`)
	derivative    = regexp.MustCompile(`^d(\pL)/d(\pL)(?:$|\PL)`)
	subscript     = regexp.MustCompile(`^(?:_\{[\pL\d+-]{1,8}\}|_[\pL\d]{1,8}|[₀-₉]+)`)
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
	if text[0] == '_' || text[0] >= '₀' && text[0] <= '₉' {
		if index, length := readSubscript(text); length > 0 {
			return token{class: sign, text: "_", name: index}, length
		}
	} else if text[0] == 'd' && len(text) > 2 && text[2] == '/' {
		if found := derivative.FindStringSubmatch(string(text)); found != nil {
			name := found[1] + "'" + strings.TrimSuffix(found[2], "x") // "dy/dx" is "y'"
			return token{class: word, text: name, name: name}, len("dy/dx")
		}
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
		text[length] == '\'' && (length > 2 || contraction.MatchString(string(text[length:]))) && length+1 < len(text) && isLetter(text[length+1])) {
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
	name = cmp.Or(otherNames[name], name)
	if proseWords[name] || strings.Contains(name, "'") {
		return token{class: prose, text: name}, length
	}
	t := token{class: word, text: name, name: string(text[:length])}
	if functions[name] == nil {
		index, more := readSubscript(text[length:])
		t.text, t.name, length = t.text+index, t.name+index, length+more
	}
	return t, length
}

// readSubscript returns the plain characters of the subscript that a text begins with, and its length.
func readSubscript(text []rune) (index string, length int) {
	if len(text) == 0 || text[0] != '_' && text[0] < '₀' {
		return "", 0
	}
	found := subscript.FindString(string(text))
	return strings.Trim(norm.NFKC.String(found), "_{}"), utf8.RuneCountInString(found)
}

// takePrimes adds to a letter the primes that follow it, and returns how many characters they are.
func (t *token) takePrimes(rest []rune) (length int) {
	if utf8.RuneCountInString(t.text) > 2 || strings.HasSuffix(t.text, "s") && len(t.text) > 1 {
		return 0
	}
	for ; length < len(rest) && (rest[length] == '\'' || rest[length] == '"'); length++ {
		primes := "'"
		if rest[length] == '"' {
			primes = "''"
		}
		t.text, t.name = t.text+primes, t.name+primes
	}
	return length
}

// otherNames are those that calculators and programs give to functions.
var otherNames = map[string]string{"asin": "arcsin", "acos": "arccos", "atan": "arctan", "lg": "log"}

// reciprocals names the functions that are also a unit or a word, and so need an argument after them.
var reciprocals = map[string]string{"sec": "secant", "csc": "cosecant", "cosec": "cosecant", "cot": "cotangent"}

// mayHaveFactorial reports whether a "!" between two tokens may be one, and not the end of a sentence.
func mayHaveFactorial(before, after token) bool {
	opensSentence := after.class >= word && len(after.typed) > 1 && after.typed != strings.ToLower(after.typed)
	isLetter := before.class == word && before.name == before.text && len(strings.TrimRight(before.name, "0123456789")) == 1
	return !opensSentence && after.typed != "!" && (before.class == number || before.text == ")" || isLetter)
}

// resolve settles the tokens that are signs in some places and not in others.
func resolve(tokens []token) {
	const shortestWord = 3
	isLong := func(t token) bool { return t.class >= word && len(t.text) >= shortestWord && functions[t.text] == nil }
	for i := range tokens {
		before, t, after := token{class: prose}, &tokens[i], token{class: prose}
		if i > 0 {
			before = tokens[i-1]
		}
		if i+1 < len(tokens) {
			after = tokens[i+1]
		}
		between := (before.class == number || before.class == word ||
			slices.Contains([]string{")", "π", "²", "³"}, before.text)) &&
			(after.class == number || after.class == word || after.text == "(" || after.text == "π")
		digits := before.class == number && after.class == number
		switch {
		case t.text == "x" && between && (digits || !t.touches && !after.touches):
			t.class, t.text = sign, "*"
		case t.text == "!" && (!t.touches || !mayHaveFactorial(before, after)):
			t.class, t.text = prose, ""
		case reciprocals[t.text] != "" && (strings.ContainsAny(after.text, "(^²") || after.class == word && len(after.name) <= 2):
			t.text = reciprocals[t.text]
		case t.typed == "-" && t.touches && after.touches && (isLong(before) || isLong(after)):
			t.class, t.text = prose, "" // a hyphen
		case t.text == "is" && i+1 < len(tokens) && before.class == word && !isWord(before.text) && len(before.text) == 1:
			t.class, t.text = sign, "="
		}
	}
}
