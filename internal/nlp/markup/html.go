package markup

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

var (
	blockTags = strings.Fields("p div br li ul ol tr td th table h1 h2 h3 h4 h5 h6 blockquote pre hr dt dd")
	// unseenTags hold what a reader does not see, or what the writer struck out.
	unseenTags = strings.Fields("script style title template s del strike")
	entity     = regexp.MustCompile(`&#?\w+;?`)
)

func readHTML(source string) (chars []char) {
	var (
		tokens      = html.NewTokenizer(strings.NewReader(source))
		at          int32
		unseen      int
		superscript = -1 // where the open one starts
	)
	for {
		kind, raw := tokens.Next(), string(tokens.Raw())
		if kind == html.ErrorToken { // raw is a tag that never ends, as in "a <b", so it is text
			return appendEscaped(chars, raw, at)
		}
		end := at + int32(utf8.RuneCountInString(raw))
		name, _ := tokens.TagName()
		switch tag := string(name); {
		case kind == html.TextToken && unseen == 0:
			chars = appendEscaped(chars, raw, at)
		case slices.Contains(unseenTags, tag) && kind == html.StartTagToken:
			unseen++
		case slices.Contains(unseenTags, tag):
			unseen = max(0, unseen-1)
		case slices.Contains(blockTags, tag):
			chars = appendFor(chars, "\n", at, end)
		case tag == "sup" && kind == html.StartTagToken:
			superscript = len(chars)
		case tag == "sup" && superscript >= 0 && superscript < len(chars):
			chars = appendFor(chars[:superscript], raised(spell(chars[superscript:])), chars[superscript].from, end)
			superscript = -1
		}
		at = end
	}
}

func appendEscaped(chars []char, raw string, at int32) []char {
	done := 0
	for _, found := range entity.FindAllStringIndex(raw, -1) {
		before, escaped := raw[done:found[0]], raw[found[0]:found[1]]
		chars = appendText(chars, before, at)
		at += int32(utf8.RuneCountInString(before))
		chars = appendFor(chars, html.UnescapeString(escaped), at, at+int32(len(escaped)))
		at, done = at+int32(len(escaped)), found[1]
	}
	return appendText(chars, raw[done:], at)
}
