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
	voidTags  = strings.Fields("br hr img input meta link wbr col area source")
	// unseenTags hold what a reader does not see, or what the writer struck out.
	unseenTags = strings.Fields("script style title template noscript iframe datalist annotation s del strike")
	// These match a style that has no spaces, and a list of classes.
	unseenStyle = regexp.MustCompile(
		`(^|;)(display:none|visibility:(hidden|collapse)|text-decoration[^;]*line-through|` +
			`(opacity|font-size|(max-)?(height|width)):(0*\.?0\d?[a-z%]*|0?\.\d+p[xt]|[12]p[xt])(;|!|$)|` +
			`color:(transparent|rgba\([\d,]*,0\))|(left|top|text-indent|margin-left):-\d{3})`,
	)
	unseenClass = regexp.MustCompile(`(^|\s)(hidden|d-none|sr-only|visually-hidden|accesshide|screenreader-only)(\s|$)`)
	whiteText   = regexp.MustCompile(`(^|;)color:(white|#fff|#ffffff|rgb\(255,255,255\))(;|!|$)`)
	background  = regexp.MustCompile(`(^|;)background(-color)?:([^;!]*)`)
	entity      = regexp.MustCompile(`&#?\w+;?`)
)

// element is one that is open, with what it has inherited.
type element struct {
	tag            string
	unseen, shaded bool
}

func (parent element) child(tag string, attributes map[string]string) element {
	style := strings.ToLower(strings.Join(strings.Fields(attributes["style"]), ""))
	if colour := attributes["color"]; tag == "font" {
		style += ";color:" + strings.ToLower(colour)
	}
	e := element{tag, parent.unseen, parent.shaded}
	if found := background.FindStringSubmatch(style); found != nil && found[3] != "transparent" {
		e.shaded = !whiteText.MatchString("color:" + found[3])
	}
	_, hidden := attributes["hidden"]
	e.unseen = e.unseen || hidden || slices.Contains(unseenTags, tag) || unseenStyle.MatchString(style) ||
		unseenClass.MatchString(attributes["class"]) || whiteText.MatchString(style) && !e.shaded
	return e
}

func readTag(tokens *html.Tokenizer) (tag string, attributes map[string]string) {
	name, more := tokens.TagName()
	attributes = map[string]string{}
	for more {
		var key, value []byte
		key, value, more = tokens.TagAttr()
		if _, repeated := attributes[string(key)]; !repeated { // a browser goes by the first
			attributes[string(key)] = string(value)
		}
	}
	return string(name), attributes
}

func readHTML(source string) (chars []char, concealed bool) {
	var (
		tokens      = html.NewTokenizer(strings.NewReader(source))
		at          int32
		open        = []element{{}}
		superscript = -1 // where the open one starts
	)
	for {
		kind, raw := tokens.Next(), string(tokens.Raw())
		end, inside := at+int32(utf8.RuneCountInString(raw)), open[len(open)-1]
		// A tag that never ends, as in "a <b", comes with the error, and is text.
		if (kind == html.TextToken || kind == html.ErrorToken) && !inside.unseen {
			chars = appendEscaped(chars, raw, at)
		}
		concealed = concealed || kind == html.TextToken && inside.unseen
		if kind == html.ErrorToken {
			return chars, concealed
		}
		tag, attributes := readTag(tokens)
		starts := kind == html.StartTagToken || kind == html.SelfClosingTagToken
		if starts && !slices.Contains(voidTags, tag) {
			open = append(open, inside.child(tag, attributes))
		} else if kind == html.EndTagToken {
			open = closeElement(open, tag)
		}
		switch {
		case inside.unseen:
		case slices.Contains(blockTags, tag):
			chars = appendFor(chars, "\n", at, end)
		case tag == "img" && !inside.child(tag, attributes).unseen:
			chars = appendFor(chars, imageFormula(attributes), at, end)
		case tag == "sup" && starts:
			superscript = len(chars)
		case tag == "sup" && superscript >= 0 && superscript < len(chars):
			chars = appendFor(chars[:superscript], raised(spell(chars[superscript:])), chars[superscript].from, end)
			superscript = -1
		}
		at = end
	}
}

func closeElement(open []element, tag string) []element {
	for i := len(open) - 1; i > 0; i-- {
		if open[i].tag == tag {
			return open[:i]
		}
	}
	return open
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
