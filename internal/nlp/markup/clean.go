package markup

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// clean leaves what a reader sees and the writer stands by. Otherwise a student could
// show a teacher one answer and the service another.
func clean(chars []char) []char {
	if slices.ContainsFunc(chars, func(c char) bool { return c.r >= utf8.RuneSelf }) {
		chars = slices.DeleteFunc(chars, func(c char) bool { return isInvisible(c.r) })
		chars = withoutStrokes(chars)
		foldLookAlikes(chars)
	}
	return withoutTildes(chars)
}

func isInvisible(r rune) bool {
	return r >= utf8.RuneSelf &&
		unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// withoutStrokes drops each character that has a combining stroke through it. A slanted
// stroke through a sign makes another sign, as in ≠.
func withoutStrokes(chars []char) []char {
	kept, last := chars[:0], char{}
	for _, c := range chars {
		level, slanted := c.r == '\u0335' || c.r == '\u0336', c.r == '\u0337' || c.r == '\u0338'
		if !level && (!slanted || unicode.IsSymbol(last.r)) {
			kept, last = append(kept, c), c
		} else if n := len(kept); n > 0 && kept[n-1] == last {
			kept = kept[:n-1]
		}
	}
	return kept
}

// withoutTildes drops what Markdown and chat programs show as ~~struck out~~.
func withoutTildes(chars []char) []char {
	kept, open := chars[:0], -1
	for i := 0; i < len(chars); i++ {
		switch {
		case !startsWith(chars[i:], "~~"):
			kept = append(kept, chars[i])
		case open >= 0:
			kept, open, i = kept[:open], -1, i+1
		default:
			kept, open, i = append(kept, chars[i], chars[i+1]), len(kept), i+1
		}
	}
	return kept
}

// These Cyrillic and Greek letters are drawn as the Latin ones below them. Greek letters
// that formulas use, such as ρ and ν, are left out.
var (
	lookAlikes = []rune("аеорсухіјѕԁһӏԛԝпАВЕКМНОРСТУХІЈЅοΑΒΕΖΗΙΚΜΝΟΡΤΥΧօոɑɡ")
	latinTwins = []rune("aeopcyxijsdhlqwnABEKMHOPCTYXIJSoABEZHIKMNOPTYXonag")
)

// foldLookAlikes respells a word that has Latin letters, and otherwise only their look-alikes.
func foldLookAlikes(chars []char) {
	isLatin := func(c char) bool { return unicode.Is(unicode.Latin, c.r) }
	isForeign := func(c char) bool { return !isLatin(c) && !slices.Contains(lookAlikes, c.r) }
	for len(chars) > 0 {
		end := slices.IndexFunc(chars, func(c char) bool { return !unicode.IsLetter(c.r) })
		if end < 0 {
			end = len(chars)
		}
		if word := chars[:end]; slices.ContainsFunc(word, isLatin) && !slices.ContainsFunc(word, isForeign) {
			for i := range word {
				if at := slices.Index(lookAlikes, word[i].r); at >= 0 {
					word[i].r = latinTwins[at]
				}
			}
		}
		chars = chars[min(end+1, len(chars)):]
	}
}
