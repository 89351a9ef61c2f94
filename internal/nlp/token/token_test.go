package token_test

import (
	"strings"
	"testing"
	"unicode"

	"github.com/paraphrased/paraphrased/internal/nlp/token"
)

var splits = map[string]string{
	"It stops if n != 0. Good!":         "it stops if n ! = 0 . | good !",
	"It doesn't, but it isn't.":         "it does n't , but it is n't .",
	"dont cant won’t don\"t cannot":     "do n't ca n't wo n't do n't can not",
	"the 'sun' and “stars” of John 's":  `the ' sun ' and " stars " of john 's`,
	"3.5kg red,green 1,200 .5 -2 5-6":   "3.5 kg red , green 1,200 .5 -2 5 - 6",
	"CO2 H₂O 6.02e23 1/2 21st 1990s":    "co2 h2o 6.02e23 1/2 21st 1990s",
	"well-known non-metal e-mail AT&T":  "well - known non-metal e-mail at&t",
	"Dr. Joe R. Campa of the U.S. won.": "dr. joe r. campa of the u.s. won .",
	"It is bulb A. It lights.It is hot": "it is bulb a . | it lights . | it is hot",
	`He said "Stop." Then he left`:      `he said " stop . " | then he left`,
	"it melts!!! why? no idea...ok":     "it melts !!! | why ? | no idea ... ok",
	"see https://a.example/x?y=1, now":  "see https://a.example/x?y=1 , now",
	"café cafe\u0301 ȺȺȺ's 🙂🙂 ＡＢ":       "cafe cafe ⱥⱥⱥ 's 🙂🙂 ab",
	"one\ntwo\u00a0three\u200bfour":     "one two three four",
	" \t\ufeff":                         "",
}

func TestSentences(t *testing.T) {
	for text, want := range splits {
		var sentences []string
		for _, sentence := range token.Sentences(text) {
			var words []string
			for _, word := range sentence.Tokens {
				words = append(words, word.Norm)
			}
			sentences = append(sentences, strings.Join(words, " "))
		}
		if got := strings.Join(sentences, " | "); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func FuzzSentences(f *testing.F) {
	for text := range splits {
		f.Add(text)
	}
	f.Add(strings.Repeat("word, ", 500))
	f.Fuzz(func(t *testing.T, text string) {
		runes, end := []rune(text), 0
		checkGap := func(next int) {
			if next < end || strings.ContainsFunc(string(runes[end:next]), func(r rune) bool {
				return r != 'ʼ' && (unicode.IsLetter(r) || unicode.IsDigit(r))
			}) {
				t.Fatalf("text is lost or repeated between %d and %d", end, next)
			}
		}
		for _, sentence := range token.Sentences(text) {
			if n := len(sentence.Tokens); n == 0 || n > token.MaxSentenceTokens {
				t.Fatalf("a sentence has %d tokens", n)
			}
			for _, word := range sentence.Tokens {
				checkGap(word.Start)
				if end = word.End; word.Norm == "" || string(runes[word.Start:end]) != string([]rune(word.Text)) {
					t.Fatalf("%+v does not cut out its own text", word)
				}
			}
		}
		checkGap(len(runes))
	})
}
