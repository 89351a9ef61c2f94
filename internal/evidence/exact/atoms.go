package exact

import (
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/wordlist"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// atom is an operand, an operator or a bracket.
type atom struct {
	syntax.Range
	text  string
	class class
	// sign is the end of a name such as Na+ or C#.
	sign string
	// loose marks an operator that prose uses too, such as a hyphen, or "is".
	loose bool
}

type class int

const (
	operand class = iota
	arithmetic
	relation
	arrow
	bracket
)

var (
	operators = wordlist.Groups(`+ plus, - minus, * × · ∗ ⋅ times multiplied, / ÷ divided, ^ **, %, √ sqrt, &&, ||,
		= equals is are, ==, ===, ≠ != <> =/=, !==, <, >, ≤ <= =<, ≥ >=, → -> --> ---> => ==> ⇒ ⟶ ➔`)
	classes = map[string]class{
		"=": relation, "==": relation, "===": relation, "!==": relation, "≠": relation, "<": relation, ">": relation, "≤": relation, "≥": relation, "→": arrow,
	}
	signs = wordlist.Groups("+ plus positive, - minus negative, # sharp ♯, ♭ flat, ++, --")
)

const operatorCharacters = "+-*/^=!<>&|#"

// symbolAt joins the characters of "<=" and "-->", which are tokens of their own.
func symbolAt(t *align.Text, i int) (symbol string, end int) {
	symbol, end = word(t, i), i+1
	isPart := func(text string) bool { return text != "" && strings.Trim(text, operatorCharacters) == "" }
	for isPart(symbol) && isPart(word(t, end)) && t.Tokens[end].Start == t.Tokens[end-1].End && len(symbol) < 4 {
		if _, joined := operators[symbol+word(t, end)]; !joined && symbol+word(t, end) != "=/" {
			break
		}
		symbol, end = symbol+word(t, end), end+1
	}
	return symbol, end
}

// atomsOf reads a text as a formula. Words of grammar are left out.
func atomsOf(t *align.Text) (atoms []atom) {
	for i := 0; i < len(t.Tokens); {
		next, ok := atomAt(t, i)
		if i = next.End; !ok {
			continue
		}
		if last := len(atoms) - 1; last >= 0 && atoms[last].class == operand && strings.HasPrefix(next.text, "-") && next.class == operand {
			atoms, next.text = append(atoms, atom{Range: next.Range, text: "-", class: arithmetic, loose: true}), next.text[1:] // x -3
		}
		atoms = append(atoms, next)
	}
	for i := 1; i+1 < len(atoms); i++ {
		if a := &atoms[i]; a.text == "x" && atoms[i-1].class == operand && atoms[i+1].class == operand && atoms[i-1].End == a.Start && a.End == atoms[i+1].Start {
			a.text, a.class = "*", arithmetic
		}
	}
	firm := slices.ContainsFunc(atoms, func(a atom) bool { return a.text == "=" && word(t, a.Start) == "=" })
	for i := range atoms {
		short := i > 0 && i+1 < len(atoms) && atoms[i-1].isShort() && atoms[i+1].isShort()
		if a := &atoms[i]; a.loose && !token.IsWord(word(t, a.Start)) && (short || firm && a.text != "=") {
			a.loose = false
		}
	}
	return withoutIdleBrackets(atoms)
}

func atomAt(t *align.Text, i int) (a atom, ok bool) {
	symbol, end := symbolAt(t, i)
	term := t.TermAt(i)
	a = atom{Range: run(i, end), text: symbol}
	if spelt, found := spelledOperator(t, i); found {
		return spelt, spelt.text != ""
	}
	switch operator := operators[symbol]; {
	case term >= 0 && t.Terms[term].Amount() != nil && t.Terms[term].Start == i:
		a.Range, a.text = t.Terms[term].Range, strconv.FormatFloat(t.Terms[term].Amount().Number, 'g', 12, 64)
		if t.Terms[term].Amount().Dimension != "" && a.End == i+2 && len(word(t, i+1)) == 1 && startsWithLetter(word(t, i+1)) {
			a.End = i + 1 // the letter of 2a may be no unit
		}
	case symbol == "times" && (t.Tokens[max(0, i-1)].Tag == "JJ" || !token.IsWord(word(t, i+1)) && word(t, i+1) != "("):
		return a, false
	case operator != "":
		a.text, a.class = operator, max(arithmetic, classes[operator])
		a.loose = slices.Contains([]string{"+", "-", "/", "=", "is", "are"}, symbol)
	case symbol == "(" || symbol == ")":
		a.class = bracket
	case term >= 0 || len(symbol) == 1 && token.IsWord(symbol) && (symbol != "a" || !token.IsWord(word(t, i+1)) || !token.IsWord(word(t, i-1)) && i > 0):
		a.text = t.Tokens[i].Lemma
		a.sign, a.End = signAfter(t, i)
		if a.sign != "" {
			a.text = symbol
		}
	default:
		return a, false
	}
	return a, true
}

var comparisons = wordlist.Groups("> greater more bigger larger, < less smaller fewer")

// spelledOperator reads "is less than", "over", and the "by" of "divide X by Y". The
// verb of the last is found too, and has no text.
func spelledOperator(t *align.Text, i int) (a atom, found bool) {
	const reach = 6
	verbs := map[string]string{"divide": "/", "multiply": "*"}
	at := i
	if word(t, at) == "is" {
		at++
	}
	switch symbol := comparisons[word(t, at)]; {
	case symbol != "" && word(t, at+1) == "than" && word(t, at+2) == "or" && word(t, at+3) == "equal":
		return atom{Range: run(i, at+4), text: map[string]string{">": "≥", "<": "≤"}[symbol], class: relation, loose: true}, true
	case symbol != "" && word(t, at+1) == "than":
		return atom{Range: run(i, at+2), text: symbol, class: relation, loose: true}, true
	case word(t, i) == "over":
		return atom{Range: run(i, i+1), text: "/", class: arithmetic, loose: true}, true
	case verbs[word(t, i)] != "":
		return atom{Range: run(i, i+1)}, slices.ContainsFunc(t.Tokens[i:min(len(t.Tokens), i+reach)], func(t syntax.Token) bool { return t.Norm == "by" })
	}
	for before := max(0, i-reach+1); before < i && word(t, i) == "by"; before++ {
		if operator := verbs[word(t, before)]; operator != "" {
			return atom{Range: run(i, i+1), text: operator, class: arithmetic}, true
		}
	}
	return atom{}, false
}

// signAfter returns the sign that ends a short name, and where the name ends.
func signAfter(t *align.Text, i int) (sign string, end int) {
	name := t.Tokens[i]
	if len(name.Norm) > 2 && t.Word(i).Known && name.Text != strings.ToUpper(name.Text) {
		return "", i + 1
	}
	next := word(t, i+1)
	touches := func(left int) bool { return left+1 < len(t.Tokens) && t.Tokens[left].End == t.Tokens[left+1].Start }
	goesOn := token.IsWord(word(t, i+2)) || word(t, i+2) == "(" || word(t, i+2) == ">"
	switch {
	case signs[next] == "":
	case token.IsWord(next) && len(name.Norm) <= 2 && (!goesOn || signs[next] == "#" || signs[next] == "♭") && t.Tokens[i].Tag != "PRP":
		return signs[next], i + 2
	case !token.IsWord(next) && touches(i) && (!goesOn || !touches(i+1)):
		return signs[next], i + 2
	}
	return "", i + 1
}

// isShort reports whether an atom is what formulas are made of: a number, a letter or a bracket.
func (a atom) isShort() bool {
	_, err := strconv.ParseFloat(a.text, 64)
	return a.class == bracket || a.class == operand && (len([]rune(a.text)) == 1 || err == nil || functions[a.text])
}

var functions = wordlist.Set("log ln exp sin cos tan")

// withoutIdleBrackets turns √(2) into √2.
func withoutIdleBrackets(atoms []atom) []atom {
	for i := 1; i+2 < len(atoms); i++ {
		if atoms[i-1].class == arithmetic && atoms[i].text == "(" && atoms[i+1].class == operand && atoms[i+2].text == ")" {
			atoms = slices.Replace(atoms, i, i+3, atoms[i+1])
		}
	}
	return atoms
}

// isEquation finds V = IR, but not x = 5.
func isEquation(t *align.Text, atoms []atom) bool {
	return len(atoms) == 3 && word(t, atoms[1].Start) == "=" && !isWordy(atoms) && startsWithLetter(atoms[0].text) && startsWithLetter(atoms[2].text)
}

// isCall finds O(n) and f(x): a letter, and a bracket that touches it.
func isCall(t *align.Text, atoms []atom) bool {
	return len(atoms) > 3 && atoms[0].isShort() && atoms[1].text == "(" && t.Tokens[atoms[0].End-1].End == t.Tokens[atoms[1].Start].Start
}

func hasOperator(atoms []atom) bool {
	return slices.ContainsFunc(atoms, func(a atom) bool { return a.class == arithmetic && !a.loose })
}
