package markup

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// canvasLabel is what Canvas puts before a formula that it shows as an image.
const canvasLabel = "LaTeX:"

// imageFormula returns the formula of such an image, between delimiters, or "".
func imageFormula(attributes map[string]string) string {
	formula := attributes["data-equation-content"]
	alt, labelled := strings.CutPrefix(attributes["alt"], canvasLabel)
	if formula == "" && (labelled || strings.Contains(attributes["class"], "equation_image")) {
		formula = alt
	}
	if formula = strings.TrimSpace(formula); formula == "" {
		return ""
	}
	return `\(` + formula + `\)`
}

// canvasFormula is such an image as an export writes it, or its alternative text alone.
var canvasFormula = regexp.MustCompile(
	`\[LaTeX: *(.+?)\] ?\(\S*/equation_images/(?:[^\s()]|\([^\s()]*\))*\)|^\s*LaTeX: *(.+)`,
)

// readCanvasFormulas puts LaTeX's own delimiters in place of Canvas's.
func readCanvasFormulas(chars []char) (out []char) {
	text, done := spell(chars), 0
	place := func(offset int) int { return utf8.RuneCountInString(text[:offset]) }
	for _, found := range canvasFormula.FindAllStringSubmatchIndex(text, -1) {
		start, end := place(found[0]), place(found[1])
		formula := chars[place(max(found[2], found[4])):place(max(found[3], found[5]))]
		out = appendFor(append(out, chars[done:start]...), `\(`, chars[start].from, chars[start].from)
		out = appendFor(append(out, formula...), `\)`, chars[end-1].to, chars[end-1].to)
		done = end
	}
	return append(out, chars[done:]...)
}
