package exact

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
)

var (
	enumerator = regexp.MustCompile(`^\s*(?:\(?(?:\d\d?|[a-hA-H])\)|\d\d?\.|[a-h]\.|[-*•])\s+`)
	// aside has a space before it, unlike the brackets of f(x) and iron(III).
	aside      = regexp.MustCompile(`(?:^|\s)\(([^()+*/=^<>]*\pL[^()+*=^<>]*)\)`)
	asideLead  = regexp.MustCompile(`^(?i:or|accept|allow|also|aka|i\.e\.),?\s+`)
	noAnswer   = regexp.MustCompile(`^(?i:not|no|reject|do not|in |\d+ (mark|point))`)
	choiceLead = regexp.MustCompile(`^(?i:any (one )?(of|from)|one of|either|e\.g\.|accept)[:,]?\s+`)
	accepting  = regexp.MustCompile(`(?i)[;,.]\s+(also\s+)?(accept|allow):?\s+`)
	choiceGap  = regexp.MustCompile(`(?i),?\s+or\s+|\s*[,;]\s+|\s+/\s+`)
	tightSlash = regexp.MustCompile(`(\pL{3})/(\pL{3})`)
	choiceMark = regexp.MustCompile(`(?i)\sor\s|\s/\s`)
	notAChoice = regexp.MustCompile(`(?i)\b(not|no|never|without|whether|if|when|is|are|and)\b|n't|[=+^]`)
	// calculating makes a slash a division.
	calculating = wordLists.Set("calculating")
)

// Variants returns the other answers that a key stands for as teachers write keys:
// "1. Paris", "(Charles) Dickens", "trachea (windpipe)", "helium, neon or argon".
func Variants(key string, question *align.Text) (variants []string) {
	const longest, most = 300, 12
	if len(key) > longest {
		return nil
	}
	plain := strings.TrimSpace(key)
	if len(itemNumber.FindAllString(plain, 2)) < 2 {
		plain = enumerator.ReplaceAllString(plain, "")
	}
	bare := strings.TrimSpace(aside.ReplaceAllString(plain, ""))
	variants = append(append(variants, plain, bare), choices(bare, question)...)
	if found := aside.FindStringSubmatch(plain); found != nil &&
		strings.HasSuffix(strings.TrimRight(plain, "."), found[0]) &&
		isOtherName(found[1], bare) {
		variants = append(variants, asideLead.ReplaceAllString(found[1], ""))
	}
	variants = slices.DeleteFunc(slices.Compact(variants), func(v string) bool {
		return v == strings.TrimSpace(key) ||
			!strings.ContainsFunc(v, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	})
	return variants[:min(len(variants), most)]
}

// isOtherName is false for a remark, for the unit of "5 (cm)", and for the country of "Paris (France)".
func isOtherName(inside, outside string) bool {
	const longestOther = 4
	capitalised := func(text string) bool {
		return len(text) > 1 && unicode.IsUpper(rune(text[0])) && text[1:] == strings.ToLower(text[1:])
	}
	return asideLead.MatchString(inside) ||
		max(len(strings.Fields(inside)), len(strings.Fields(outside))) <= longestOther &&
			!noAnswer.MatchString(inside) && !capitalised(inside) && startsWithLetter(outside)
}

func choices(key string, question *align.Text) []string {
	const longestChoice = 4
	listed := accepting.ReplaceAllString(choiceLead.ReplaceAllString(strings.TrimRight(key, "."), ""), " or ")
	if !hasWord(question, calculating) {
		listed = tightSlash.ReplaceAllString(listed, "$1 / $2")
	} else if strings.Contains(listed, "/") {
		return nil
	}
	if asksFor(question, 0) == 1 {
		listed = strings.ReplaceAll(listed, " and ", " or ")
	}
	offered := choiceMark.MatchString(listed) || choiceLead.MatchString(key) || asksFor(question, 0) == 1
	parts := choiceGap.Split(listed, -1)
	if !offered || len(parts) < 2 || asksFor(question, 0) > 1 || notAChoice.MatchString(listed) ||
		slices.ContainsFunc(parts, func(part string) bool {
			return len(strings.Fields(part)) > longestChoice || part == "more" || part == "less"
		}) {
		return nil
	}
	return parts
}
