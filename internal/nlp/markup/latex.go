package markup

import (
	"slices"
	"strings"
	"unicode"
)

// maxNesting bounds the work on brackets inside brackets.
const maxNesting = 8

var latexSymbols = map[string]string{
	"times": "×", "cdot": "×", "div": "÷", "pm": "±", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠",
	"neq": "≠",
	"lt":  "<", "gt": ">", "approx": "≈", "to": "→", "rightarrow": "→", "Rightarrow": "→", "longrightarrow": "→",
	"infty": "∞", "circ": "°", "degree": "°", "pi": "π", "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ",
	"Delta": "Δ", "theta": "θ", "lambda": "λ", "mu": "μ", "rho": "ρ", "sigma": "σ", "Sigma": "Σ", "phi": "φ",
	"omega": "ω", "Omega": "Ω", "sin": "sin", "cos": "cos", "tan": "tan", "log": "log", "ln": "ln",
	"left": "", "right": "", "displaystyle": "", "quad": " ", ",": " ", ";": " ", " ": " ", "!": "", "%": "%", "$": "$",
	"notin": "∉", "cap": "∩", "subset": "⊂", "subseteq": "⊆", "supset": "⊃", "equiv": "≡", "propto": "∝", "prime": "'",
	"{": "{", "}": "}", "cup": "∪", "in": "∈", "ldots": "…", "dots": "…", "exp": "exp", "qquad": " ", ":": " ",
}

var latexStyles = strings.Fields("text textbf textit mathrm mathbf mathit operatorname boxed ce")

// readLaTeX leaves what it does not know as it is.
func readLaTeX(chars []char, inFormula bool, depth int) (out []char) {
	if depth > maxNesting {
		return chars
	}
	for len(chars) > 0 {
		if formula, length := delimited(chars, inFormula); length > 0 {
			out, chars = append(out, readLaTeX(formula, true, depth+1)...), chars[length:]
		} else if text, length := command(chars, inFormula, depth); length > 0 {
			if len(out) > 0 && unicode.IsDigit(out[len(out)-1].r) && chars[0].r == '\\' && strings.Contains(text, "/") {
				text = " " + text // a mixed number
			}
			if len(chars) > length && isAlphanumeric(chars[length]) && strings.ContainsAny(text, "/√^") {
				text += " " // or what follows would join its last operand
			}
			out, chars = appendFor(out, text, chars[0].from, chars[length-1].to), chars[length:]
		} else {
			out, chars = append(out, chars[0]), chars[1:]
		}
	}
	return out
}

func startsWith(chars []char, prefix string) bool {
	return len(chars) >= len(prefix) && chars[0].r == rune(prefix[0]) &&
		chars[len(prefix)-1].r == rune(prefix[len(prefix)-1])
}

// delimited returns the formula that chars begin with, and its length with its
// delimiters. In "$5 and $6" and "$5-$6" the dollars are money.
func delimited(chars []char, inFormula bool) (formula []char, length int) {
	const longest = 400
	for _, marks := range [...][2]string{{`\(`, `\)`}, {`\[`, `\]`}, {"$$", "$$"}, {"$", "$"}} {
		n := len(marks[0])
		if inFormula || !startsWith(chars, marks[0]) {
			continue
		}
		for end := n + 1; end < min(len(chars), longest); end++ {
			if !startsWith(chars[end:], marks[1]) {
				continue
			}
			if n == 1 &&
				(unicode.IsSpace(chars[1].r) || unicode.IsSpace(chars[end-1].r) ||
					end+1 < len(chars) && isAlphanumeric(chars[end+1])) {
				break
			}
			return chars[n:end], end + n
		}
	}
	return nil, 0
}

func isAlphanumeric(c char) bool { return unicode.IsLetter(c.r) || unicode.IsDigit(c.r) }

// command returns the plain form of the command that chars begin with, and its length.
func command(chars []char, inFormula bool, depth int) (text string, length int) {
	const longest = 400
	chars, length = chars[:min(len(chars), longest)], 1
	argument := func() string {
		content, n := group(chars[length:])
		length += n
		return strings.TrimSpace(spell(readLaTeX(content, true, depth+1)))
	}
	switch first := chars[0].r; {
	case first == '^' && (inFormula || startsWith(chars[1:], "{") || startsWith(chars[1:], `\`)):
		text = raised(argument())
	case inFormula && first == '_':
		text = argument()
	case inFormula && first == '{':
		length = 0
		text = argument()
	case first == '\\' && len(chars) > 1:
		length = commandLength(chars)
		name := spell(chars[1:length])
		symbol, known := latexSymbols[name]
		switch {
		case known && (inFormula || len(name) > 1):
			text = symbol
		case !inFormula && !startsWith(chars[length:], "{"):
			return "", 0
		case name == "frac" || name == "dfrac" || name == "tfrac":
			text = grouped(argument())
			text += "/" + grouped(argument())
		case name == "sqrt" && startsWith(chars[length:], "[3]"):
			length += len("[3]")
			text = "∛" + grouped(argument())
		case name == "overline" || name == "bar" || name == "dot": // repeating digits
			accent := "\u0305"
			if name == "dot" {
				accent = "\u0307"
			}
			for _, r := range argument() {
				text += string(r) + accent
			}
		case name == "sqrt":
			text = "√" + grouped(argument())
		case slices.Contains(latexStyles, name):
			text = argument()
		default:
			return "", 0
		}
	default:
		return "", 0
	}
	return text, length
}

func commandLength(chars []char) int {
	length := 1
	for length < len(chars) && unicode.IsLetter(chars[length].r) {
		length++
	}
	return min(max(length, 2), len(chars))
}

// group returns the argument that chars begin with: what is in braces, a command or one character.
func group(chars []char) (content []char, length int) {
	switch {
	case len(chars) == 0:
		return nil, 0
	case chars[0].r == '\\':
		return chars[:commandLength(chars)], commandLength(chars)
	case chars[0].r != '{':
		return chars[:1], 1
	}
	open := 0
	for i, c := range chars {
		switch c.r {
		case '{':
			open++
		case '}':
			open--
		}
		if open == 0 {
			return chars[1:i], i + 1
		}
	}
	return chars[1:], len(chars)
}
