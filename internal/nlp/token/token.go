// Package token splits text into sentences and tokens that keep their offsets.
//
// It follows the English Web Treebank, which the models are trained on: most
// hyphens and all contractions are split off. It departs from it for science:
// "3.5kg" is two tokens, while "CO2", "-2" and "6.02e23" are one. All white
// space is alike, so a line break never changes an analysis.
package token

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// MaxSentenceTokens bounds the work on one sentence. A longer one is analysed
// in pieces, and no token is lost.
const MaxSentenceTokens = 120

// MaxGivenWords bounds a sentence that comes already split, and so cannot be cut.
const MaxGivenWords = 1000

// Sentences splits text. Only the tokens' Text, Norm and offsets are set.
func Sentences(text string) []syntax.Sentence {
	tokens := scan(text)
	var sentences []syntax.Sentence
	for len(tokens) > 0 {
		n := sentenceLength(tokens)
		sentences = append(sentences, syntax.Sentence{Tokens: tokens[:n:n]})
		tokens = tokens[n:]
	}
	return sentences
}

// FromWords makes a sentence of words that are already split.
func FromWords(words []string) syntax.Sentence {
	tokens := make([]syntax.Token, len(words))
	offset := 0
	for i, word := range words {
		end := offset + utf8.RuneCountInString(word)
		tokens[i] = syntax.Token{Text: word, Norm: normalise(word), Start: offset, End: end}
		if i > 0 && (tokens[i].Norm == "nt" || tokens[i].Norm == "s" && bareContractions[tokens[i-1].Norm+"s"] != "") {
			tokens[i].Norm = endings[tokens[i].Norm]
		}
		offset = end + 1
	}
	return syntax.Sentence{Tokens: tokens}
}

func sentenceLength(tokens []syntax.Token) int {
	pause := MaxSentenceTokens
	openQuote := false
	for i := range min(len(tokens), MaxSentenceTokens) {
		switch word := tokens[i].Norm; {
		case word == `"`:
			openQuote = !openQuote
		case (word == "," || word == ";") && i >= MaxSentenceTokens/2:
			pause = i + 1
		case word == "!" && i+1 < len(tokens) && tokens[i+1].Start == tokens[i].End && tokens[i+1].Norm[0] == '=':
			// The sign "!=" ends no sentence.
		case i > 0 && isStop(word) && !strings.HasPrefix(word, ".."):
			end := i + 1
			for end < min(len(tokens), MaxSentenceTokens) && (isStop(tokens[end].Norm) ||
				tokens[end].Norm == ")" || tokens[end].Norm == `"` && openQuote && end == i+1) {
				end++
			}
			// "Why?" he asked, and (see above.), go on.
			if end == len(tokens) || end == i+1 && tokens[end].Norm != "," || startsUpper(tokens[end].Text) ||
				tokens[end].Norm == `"` {
				return end
			}
		}
	}
	if len(tokens) <= MaxSentenceTokens {
		return len(tokens)
	}
	return pause
}

func isStop(word string) bool { return strings.Trim(word, ".!?") == "" }

func startsUpper(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

// IsWord reports whether a token has a letter or a digit in it.
func IsWord(text string) bool { return strings.ContainsFunc(text, isAlphanumeric) }

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// Plain returns a text with ASCII quotes, dashes and spaces.
func Plain(text string) string { return strings.Map(plain, text) }

// plain maps typographic variants to ASCII, one code point for one.
func plain(r rune) rune {
	if r < utf8.RuneSelf && r > ' ' && r != '`' && r != 0x7f {
		return r
	}
	switch r {
	case '`', '‘', '’', '‚', '‛', '´', 'ʼ', '′':
		return '\''
	case '“', '”', '„', '‟', '«', '»', '″':
		return '"'
	case '‐', '‑', '‒', '–', '−':
		return '-'
	case '\u200b', '\ufeff':
		return ' '
	}
	switch {
	case unicode.IsSpace(r) || unicode.IsControl(r):
		return ' '
	case r >= '！' && r <= '～': // full-width forms
		return plain(r - '！' + '!')
	}
	return r
}

// isInvisible reports whether r only modifies the character before it.
func isInvisible(r rune) bool {
	return r >= utf8.RuneSelf && unicode.In(r, unicode.M, unicode.Cf)
}

func normalise(text string) string {
	if text == "≠" {
		return text // without its combining stroke it would be "="
	}
	normal := strings.Map(plain, text)
	if !norm.NFKD.IsNormalString(normal) || strings.ContainsFunc(normal, isInvisible) {
		normal = strings.Map(func(r rune) rune {
			if isInvisible(r) || r == ' ' {
				return -1
			}
			return r
		}, norm.NFKD.String(normal))
	}
	switch normal {
	case "":
		return text
	case "''", `"`:
		return `"`
	case "—":
		return "--"
	}
	return strings.ToLower(strings.ReplaceAll(normal, `"`, "'"))
}
