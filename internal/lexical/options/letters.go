package options

import (
	"regexp"
	"slices"
	"strings"
)

// Meaning is what a short text names, among options that are themselves letters. In "A) B  B) O  C) AB", the text "B"
// may be the second option, by its label, or the first.
type Meaning struct {
	// Possible has every option that it may name, and Likely the one that it most likely does.
	Possible, Likely Set
}

var (
	leadIn = regexp.MustCompile(`(?i)^(?:(?:i\s+think|it['’]?s|it\s+is|the\s+answer\s+is|answer:?|the)\s+)+`)
	// labelled matches a letter that can only be a label, and whatever follows it.
	labelled = regexp.MustCompile(`(?i)^(?:(?:option|choice)\s+\(?([a-h])\b[).:]?|\(?([a-h])(?:\)|[.:]\s|\s[-–]\s))\s*(.*)$`)
)

// MeaningOf returns what a text names, where some option is itself a letter. It is zero for any other question, and for
// a text that does more than name one option.
func (o Options) MeaningOf(text string) Meaning {
	if !o.areLetters {
		return Meaning{}
	}
	text = leadIn.ReplaceAllString(strings.Trim(text, " \t\r\n.!?"), "")
	if found := labelled.FindStringSubmatch(text); found != nil {
		label, own := o.byLabel(found[1]+found[2]), o.byText(found[3])
		if label == 0 || own == 0 && found[3] != "" {
			return Meaning{}
		}
		return Meaning{label | own, label}
	}
	own := o.byText(text)
	if label := o.byLabel(text); label != 0 {
		return Meaning{label | own, label}
	}
	return Meaning{own, own}
}

func (o Options) byLabel(text string) Set {
	if text = strings.ToLower(text); len(text) != 1 || text[0] < 'a' || int(text[0]-'a') >= len(o.Texts) {
		return 0
	}
	return 1 << (text[0] - 'a')
}

// byText returns the options that have a text. One word may stand before it, as in "group O" and "vitamin C".
func (o Options) byText(text string) (named Set) {
	first, rest, _ := strings.Cut(text, " ")
	isNoun := len(first) > 2 && !slices.Contains(negations, strings.ToLower(first))
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		for i, own := range o.Texts {
			if own != "" && (same(own, text) || isNoun && same(own, rest)) {
				named |= 1 << i
			}
		}
		if named != 0 {
			break // Case tells options apart only where it is typed as they have it.
		}
	}
	return named
}
