package markup

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	bullets = "-*•·▪"
	marker  = `([` + bullets + `]|\(?(?:\d\d?|[a-h])[.)]|\(?[A-H]\))\s+`
)

var (
	firstMarker = regexp.MustCompile(`^\s*` + marker)
	// Within a text, a marker starts a line or follows a stop.
	anyMarker = regexp.MustCompile(`(?:^\s*|\n\s*|([.!?:;]["'”’)]?)[^\S\n]+)` + marker)
	// An item that has three words is taken for a statement, and not for a term or a formula.
	statement = regexp.MustCompile(`(?s)(?:\pL{2,}\PL.*?){2}\pL{2}`)
)

// Marker returns the number, letter or bullet that a text starts with as an item of a list, with the space around it.
func Marker(text string) string { return firstMarker.FindString(text) }

// IsBullet reports whether a marker is one that counts nothing.
func IsBullet(marker string) bool { return strings.ContainsAny(marker, bullets) }

// Unlisted returns a list of statements as sentences, without its bullets, numbers or letters, which say nothing of their
// own. Any other text is unchanged. That includes a list of terms, whose numbers may say which is which.
// Counted reports whether it has taken numbers or letters off.
func (t Text) Unlisted() (_ Text, counted bool) {
	plain := t.String()
	var parts []Text
	start, count := 0, 0
	// cut ends a part at a byte of the plain text.
	cut := func(end int) {
		part := strings.TrimSpace(plain[start:end])
		if from := utf8.RuneCountInString(plain[:start+strings.Index(plain[start:], part)]); part != "" {
			parts = append(parts, t.Slice(from, from+utf8.RuneCountInString(part)))
		}
	}
	for _, found := range anyMarker.FindAllStringSubmatchIndex(plain, -1) {
		label := strings.ToLower(strings.Trim(plain[found[4]:found[5]], "(.)"))
		afterStop := found[2] >= 0
		if isNext := label == strconv.Itoa(count+1) || label == string(rune('a'+count)); !isNext && (!IsBullet(label) || afterStop && label != "•") {
			continue
		} else if count > 0 && !statement.MatchString(plain[start:found[4]]) {
			return t, false
		}
		cut(found[4])
		start, count, counted = found[1], count+1, counted || !IsBullet(label)
	}
	if count < 2 || !statement.MatchString(plain[start:]) {
		return t, false
	}
	cut(len(plain))
	return Join(parts...), counted
}
