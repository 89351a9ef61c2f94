// Package markup turns HTML, simple LaTeX and superscripts into plain text, and
// remembers where each character came from, so that spans index the text as sent.
// It drops what a reader cannot see, or sees struck out.
package markup

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// char is a character of plain text, and the code points of the source that it stands for.
type char struct {
	r        rune
	from, to int32
}

// Text is plain text with its source. It never changes once made.
type Text struct {
	source []rune
	chars  []char
	// Concealed is set if something hidden, invisible or struck out was dropped.
	Concealed bool
}

// Read converts a source. LaTeX is read in either format.
func Read(source string, isHTML bool) Text {
	t := Text{source: []rune(source)}
	if isHTML {
		t.chars, t.Concealed = readHTML(source)
	} else {
		t.chars = appendText(make([]char, 0, len(t.source)), source, 0)
	}
	seen := len(t.chars)
	t.chars = clean(t.chars)
	t.Concealed = t.Concealed || len(t.chars) < seen
	if strings.Contains(source, canvasLabel) {
		t.chars = readCanvasFormulas(t.chars)
	}
	if slices.ContainsFunc(t.chars, func(c char) bool { return c.r == '\\' || c.r == '$' || c.r == '^' }) {
		t.chars = readLaTeX(t.chars, false, 0)
	}
	t.chars = lowerSuperscripts(t.chars)
	return t
}

// Plain returns a text as a page shows it, with no space around it.
func Plain(source string, isHTML bool) string {
	return strings.TrimSpace(Read(source, isHTML).String())
}

// AsHTML returns the HTML that shows a plain text, with its line breaks.
func AsHTML(text string) string { return strings.ReplaceAll(html.EscapeString(text), "\n", "<br>") }

// appendText adds text that stands in the source as it is, from a code point on.
func appendText(chars []char, text string, at int32) []char {
	for _, r := range text {
		chars = append(chars, char{r, at, at + 1})
		at++
	}
	return chars
}

// appendFor adds text that stands for a part of the source.
func appendFor(chars []char, text string, from, to int32) []char {
	for _, r := range text {
		chars = append(chars, char{r, from, to})
	}
	return chars
}

func spell(chars []char) string {
	var text strings.Builder
	text.Grow(len(chars))
	for _, c := range chars {
		text.WriteRune(c.r)
	}
	return text.String()
}

// String returns the plain text.
func (t Text) String() string { return spell(t.chars) }

// Len counts the plain text's code points.
func (t Text) Len() int { return len(t.chars) }

// Slice returns a part of the plain text, which keeps its source.
func (t Text) Slice(start, end int) Text { return Text{t.source, t.chars[start:end], t.Concealed} }

// Replace returns a text with other words in the place of a part, for whose source they then stand.
func (t Text) Replace(start, end int, words string) Text {
	t.chars = slices.Concat(appendFor(slices.Clone(t.chars[:start]), words, t.chars[start].from, t.chars[end-1].to), t.chars[end:])
	return t
}

// Then returns a text with a space and a later part of the same source after it.
func (t Text) Then(next Text) Text {
	end := t.chars[len(t.chars)-1].to
	t.chars, t.Concealed = slices.Concat(appendFor(slices.Clone(t.chars), " ", end, end), next.chars), t.Concealed || next.Concealed
	return t
}

// Source returns the part of the source that a part of the plain text came from.
func (t Text) Source(start, end int) (from, to int, text string) {
	from, to = int(t.chars[start].from), int(t.chars[end-1].to)
	return from, to, string(t.source[from:to])
}

// Share gives texts one source, which is theirs end to end, and returns where each starts in it.
func Share(texts []Text) (shared []Text, starts []int) {
	var source []rune
	for _, t := range texts {
		chars := slices.Clone(t.chars)
		for i := range chars {
			chars[i].from += int32(len(source))
			chars[i].to += int32(len(source))
		}
		shared, starts = append(shared, Text{chars: chars, Concealed: t.Concealed}), append(starts, len(source))
		source = append(source, t.source...)
	}
	for i := range shared {
		shared[i].source = source
	}
	return shared, starts
}

// Join makes sentences of parts of one source, which are in order.
func Join(parts ...Text) (joined Text) {
	for _, part := range parts {
		if n := len(joined.chars); n > 0 && part.Len() > 0 {
			gap, end := ". ", joined.chars[n-1].to
			if before := strings.TrimSpace(joined.String()); before == "" ||
				strings.ContainsAny(before[len(before)-1:], ".!?,;") {
				gap = " "
			}
			joined.chars = appendFor(joined.chars, gap, end, end)
		}
		joined.source, joined.chars = part.source, append(joined.chars, part.chars...)
		joined.Concealed = joined.Concealed || part.Concealed
	}
	return joined
}

var editorTags = regexp.MustCompile(
	`(?is)^\s*<(p|div|span|ul|ol|strong|em|b|i)(\s[^<>]*)?>.*</(p|div|span|ul|ol|strong|em|b|i)>\s*(<br\s*/?>\s*)?$`,
)

// Wrapped reports whether a text lies between a rich-text editor's tags.
func Wrapped(source string) bool {
	return strings.Contains(source, "</") && editorTags.MatchString(source)
}

var superscripts = strings.NewReplacer(
	"⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9",
	"ⁿ", "n", "ˣ", "x", "⁺", "+", "⁻", "-")

func isSuperscript(c char) bool {
	return c.r >= '²' && superscripts.Replace(string(c.r)) != string(c.r)
}

func lowerSuperscripts(chars []char) (out []char) {
	for {
		start := slices.IndexFunc(chars, isSuperscript)
		if start < 0 && out == nil {
			return chars
		} else if start < 0 {
			return append(out, chars...)
		}
		end := start
		for end < len(chars) && isSuperscript(chars[end]) {
			end++
		}
		power := raised(superscripts.Replace(spell(chars[start:end])))
		out = appendFor(append(out, chars[:start]...), power, chars[start].from, chars[end-1].to)
		chars = chars[end:]
	}
}

var notAPower = regexp.MustCompile(`^(\d*[+−-]|st|nd|rd|th|°|)$`)

// raised writes a superscript on the line. An ion's charge and the end of "4th" are no powers.
func raised(text string) string {
	if text = strings.TrimSpace(text); notAPower.MatchString(text) {
		return text
	}
	return "^" + grouped(text)
}

var singleOperand = regexp.MustCompile(`^-?([\d.]+|\pL|\pL{4,}|\([^()]*\))?$`)

// grouped puts brackets around an operand that has several parts.
func grouped(text string) string {
	if singleOperand.MatchString(text) {
		return text
	}
	return "(" + text + ")"
}

// Tidied returns a text without the differences that say nothing: it has single spaces, plain apostrophes, and no
// space or full stop at its ends. A line break stays one unless punctuation comes before it, since it may part the
// items of a list.
func (t Text) Tidied() Text {
	chars := make([]char, 0, len(t.chars))
	for _, c := range t.chars {
		last := len(chars) - 1
		switch isBreak := c.r == '\n'; {
		case strings.ContainsRune("`‘’ʼ´", c.r):
			c.r = '\''
		case !unicode.IsSpace(c.r):
		case last < 0:
			continue
		case unicode.IsSpace(chars[last].r):
			if isBreak && !strings.ContainsRune(".,;:!?", chars[last-1].r) {
				chars[last].r = '\n'
			}
			continue
		case !isBreak || strings.ContainsRune(".,;:!?", chars[last].r):
			c.r = ' '
		}
		chars = append(chars, c)
	}
	dropLast := func(test func(rune) bool) {
		if last := len(chars) - 1; last > 0 && test(chars[last].r) {
			chars = chars[:last]
		}
	}
	dropLast(unicode.IsSpace)
	dropLast(func(r rune) bool { return r == '.' && chars[len(chars)-2].r != '.' })
	dropLast(unicode.IsSpace)
	return Text{t.source, chars, t.Concealed}
}
