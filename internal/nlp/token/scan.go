package token

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/paraphrased/paraphrased/pkg/syntax"
)

var (
	// abbreviations keep their full stop, unless it ends the text.
	abbreviations = wordLists.Set("abbreviations")

	// boundPrefixes stay joined to the word after their hyphen.
	boundPrefixes = wordLists.Set("boundPrefixes")

	// sentenceOpeners tell "Bulb A. It is lit" from "Joe R. Campa".
	sentenceOpeners = wordLists.Set("sentenceOpeners")

	// endings maps the end of a contraction to its normal spelling.
	endings = map[string]string{
		"n't": "n't", "nt": "n't", "'s": "'s", "s": "'s", "'m": "'m", "m": "'m", "'re": "'re", "re": "'re",
		"'ve": "'ve", "ve": "'ve", "'ll": "'ll", "ll": "'ll", "'d": "'d", "not": "not", "na": "na", "ta": "ta",
	}

	// bareContractions maps a contraction with no apostrophe to its ending.
	bareContractions = wordLists.Groups("bareContractions")

	address = regexp.MustCompile(`^(?:(?i:https?://|www\.)[^ <>"]*[^ <>".,;:!?)']|[\w.+-]+@[\w-]+(?:\.[\w-]+)*)`)
)

type scanner struct {
	source  string
	runes   []rune // plain forms
	offsets []int  // of each rune in source, and of its end
	tokens  []syntax.Token
}

func scan(text string) []syntax.Token {
	s := scanner{
		source: text, runes: make([]rune, 0, len(text)), offsets: make([]int, 0, len(text)+1),
		tokens: make([]syntax.Token, 0, len(text)/4+1),
	}
	for offset, r := range text {
		s.runes, s.offsets = append(s.runes, plain(r)), append(s.offsets, offset)
	}
	s.offsets = append(s.offsets, len(text))
	mayHaveAddress := strings.Contains(text, "@") || strings.Contains(text, "://") || strings.Contains(text, "www.")
	for i := 0; i < len(s.runes); {
		if r := s.at(i); r == ' ' || isInvisible(r) {
			i++
			continue
		}
		if mayHaveAddress && strings.ContainsRune(" (<", s.at(i-1)) {
			if found := address.FindString(string(s.runes[i:s.skip(i,
				func(r rune) bool { return r != ' ' })])); found != "" {
				i = s.emit(i, i+len([]rune(found)))
				continue
			}
		}
		i = s.next(i)
	}
	return s.tokens
}

// next emits what starts at i, and returns where that ends.
func (s *scanner) next(i int) int {
	switch r := s.at(i); {
	case s.startsNumber(i):
		return s.emit(i, s.numberEnd(i))
	case isAlphanumeric(r):
		return s.word(i)
	case r == '\'':
		end := s.skip(i+1, isAlphanumeric)
		if _, ok := endings[s.lower(i, end)]; ok && s.at(end) != '\'' {
			return s.emit(i, end) // a detached ending: John 's
		}
		if s.at(i+1) == '\'' {
			return s.emit(i, i+2)
		}
	case strings.ContainsRune(".!?", r):
		return s.emit(i, s.skip(i, func(r rune) bool { return strings.ContainsRune(".!?", r) }))
	case r == ':' && (s.at(i+1) == ')' || s.at(i+1) == '('):
		return s.emit(i, i+2)
	case !strings.ContainsRune(`"()[]`, r):
		return s.emit(i, s.skip(i, func(next rune) bool { return next == r || isInvisible(next) }))
	}
	return s.emit(i, i+1)
}

func (s *scanner) at(i int) rune {
	if i < 0 || i >= len(s.runes) {
		return ' '
	}
	return s.runes[i]
}

func (s *scanner) skip(i int, accept func(rune) bool) int {
	for i < len(s.runes) && accept(s.runes[i]) {
		i++
	}
	return i
}

func (s *scanner) lower(start, end int) string {
	return normalise(s.source[s.offsets[start]:s.offsets[end]])
}

func (s *scanner) emit(start, end int) int {
	text := s.source[s.offsets[start]:s.offsets[end]]
	s.tokens = append(s.tokens, syntax.Token{Text: text, Norm: normalise(text), Start: start, End: end})
	return end
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func (s *scanner) startsNumber(i int) bool {
	if isDigit(s.at(i)) {
		return true
	}
	if !strings.ContainsRune(` (=$~"'`, s.at(i-1)) {
		return false
	}
	if s.at(i) == '-' {
		i++
	}
	return isDigit(s.at(i)) || s.at(i) == '.' && isDigit(s.at(i+1))
}

func (s *scanner) numberEnd(i int) int {
	end := s.skip(i+1, isDigit)
	for {
		digits := s.skip(end+1, isDigit) - end - 1
		switch r := s.at(end); {
		case digits > 0 && (strings.ContainsRune(".:/eE", r) || r == ',' && digits == 3):
			end += 1 + digits
		case (r == 'e' || r == 'E') && s.at(end+1) == '-' && isDigit(s.at(end+2)):
			end = s.skip(end+2, isDigit)
		default:
			letters := s.skip(end, unicode.IsLetter)
			switch suffix := strings.ToLower(string(s.runes[end:letters])); {
			case suffix == "st", suffix == "nd", suffix == "rd", suffix == "th", suffix == "s" && end-i == 4:
				return letters // 21st, 1990s
			}
			return end
		}
	}
}

func isWordPart(r rune) bool { return isAlphanumeric(r) || r == '_' || isInvisible(r) }

func (s *scanner) word(start int) int {
	end := s.skip(start, isWordPart)
	for s.joins(start, end) {
		end = s.skip(end+1, isWordPart)
	}
	word := s.lower(start, end)
	if s.at(end) == '.' && s.keepsStop(start, end, word) {
		return s.emit(start, end+1)
	}
	ending := bareContractions[word]
	if i := strings.LastIndexByte(word, '\''); strings.HasSuffix(word, "n't") {
		ending = "n't"
	} else if i > 0 && endings[word[i:]] != "" {
		ending = word[i:]
	}
	split := end - len(ending)
	if ending == "" || split <= start {
		return s.emit(start, end)
	}
	s.emit(start, split)
	s.emit(split, end)
	s.tokens[len(s.tokens)-1].Norm = endings[ending]
	return end
}

// joins reports whether the mark at end lies inside the word that began at start.
func (s *scanner) joins(start, end int) bool {
	const longestPrefix = 8
	before, after := s.at(end-1), s.at(end+1)
	if !isAlphanumeric(after) {
		return false
	}
	switch s.at(end) {
	case '\'':
		return true
	case '"': // a slip of the shift key: don"t
		return endings["'"+s.lower(end+1, s.skip(end+1, isAlphanumeric))] != "" ||
			before == 'n' && after == 't' && !isAlphanumeric(s.at(end+2))
	case '&':
		return unicode.IsUpper(before) && unicode.IsUpper(after)
	case '-':
		return end-start <= longestPrefix && unicode.IsLetter(after) && boundPrefixes[s.lower(start, end)]
	case '.':
		next := s.skip(end+1, isAlphanumeric)
		switch s.lower(end+1, next) {
		case "com", "org", "net", "edu", "gov", "doc", "pdf", "xls", "htm", "html", "jpg":
			return true
		}
		return next == end+2 && unicode.IsLetter(after) &&
			(end-start == 1 || s.at(end-2) == '.' || s.at(next) == '.' && end-start == 2)
	}
	return false
}

func (s *scanner) keepsStop(start, end int, word string) bool {
	next := s.skip(end+1, func(r rune) bool { return r == ' ' })
	if next == len(s.runes) || s.at(end+1) == '.' {
		return false
	}
	following := s.skip(next, unicode.IsLetter)
	opensSentence := unicode.IsUpper(s.at(next)) && following > next && sentenceOpeners[s.lower(next, following)] &&
		s.at(following) != '.'
	switch {
	case end-start > 2 && s.at(end-2) == '.', abbreviations[word]: // U.S., Dr.
		return !opensSentence
	case end-start == 1: // an initial, but not a unit or a label
		last := len(s.tokens) - 1
		inName := last < 0 || startsUpper(s.tokens[last].Text) || !IsWord(s.tokens[last].Text)
		return inName && unicode.IsUpper(s.at(start)) && unicode.IsUpper(s.at(next)) && !opensSentence
	}
	return word == "no" && isDigit(s.at(next))
}
