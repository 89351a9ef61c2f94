package exact

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/notation"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// The rules and the models all read words, and pass over signs that they do not know. In notation one such sign can
// change everything, so this file has the last word: it takes the certainty from any verdict that rests on less than
// every character of both texts.

// compareCharacters accepts the key typed exactly, whether or not anything else can read it.
func (c *Case) compareCharacters() Ruling {
	if spare := len(c.A.Tokens) - len(c.B.Tokens); spare*spare <= 1 && literally(c.A.Text) == literally(c.B.Text) {
		return Ruling{Outcome: Stated}
	}
	return Ruling{}
}

// typing is a text split into its English and its notation.
type typing struct {
	// prose has each English word, and content those that carry weight and are not the question's.
	prose, content []string
	// whole has, in lower case, the letters, digits and signs that lie in no word. Rest has those of them that lie
	// in no formula or amount either, and signs just the signs among those, sorted.
	whole, rest, signs string
	formulas           []Formula
}

// isNotation reports whether a text has signs or formulas, beyond plain amounts.
func (t typing) isNotation() bool {
	return t.signs != "" || slices.ContainsFunc(t.formulas, Formula.isSymbolic)
}

// isSymbolic is false for an amount, a list or span of them, and a formula made of words.
func (f Formula) isSymbolic() bool {
	variables := f.Value.Variables()
	isWord := func(name string) bool { return len(name) > 1 && !indexed.MatchString(name) }
	if variables == nil && (f.plain || f.spoken || f.Value.Kind == notation.Span || f.Value.Kind == notation.List) {
		return false
	}
	return !f.Value.IsWordy() || !slices.ContainsFunc(variables, isWord)
}

// character says what a character of a text is part of.
type character int

const (
	unread character = iota
	inWord
	inValue
)

func typingOf(s *align.Side, formulas []Formula, known []bool) typing {
	t, text := typing{formulas: formulas}, []rune(token.Plain(s.Source.String()))
	parts := make([]character, len(text))
	mark := func(start, end int, part character) {
		for i := start; i < min(end, len(parts)); i++ {
			parts[i] = part
		}
	}
	mark(0, len([]rune(markup.Marker(string(text)))), inWord)
	for _, f := range formulas {
		mark(f.Value.Start, f.Value.End, inValue)
	}
	for i, own := range s.Tokens {
		term := s.TermAt(i)
		inFormula := slices.ContainsFunc(formulas, func(f Formula) bool { return f.isSymbolic() && overlap(f.Range, run(i, i+1)) })
		switch {
		case inFormula:
		case term >= 0 && s.Terms[term].Amount() != nil:
			mark(own.Start, own.End, inValue)
		case isEnglish(s.Text, i):
			mark(own.Start, own.End, inWord)
			t.prose = append(t.prose, own.Norm)
			if term >= 0 && s.Terms[term].Weight > light && !marked(known, term) {
				t.content = append(t.content, own.Norm)
			}
		}
	}
	var whole, rest, signs []rune
	for i, r := range text {
		switch r = unicode.ToLower(r); {
		case parts[i] == inWord || r == ' ':
		case parts[i] == inValue:
			whole = append(whole, r)
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			whole, rest = append(whole, r), append(rest, r)
		case isMeaningful(text, parts, i):
			whole, rest, signs = append(whole, r), append(rest, r), append(signs, r)
		}
	}
	signs = []rune(standardSigns.Replace(string(signs)))
	slices.Sort(signs)
	t.whole, t.rest, t.signs = standardSigns.Replace(string(whole)), standardSigns.Replace(string(rest)), string(signs)
	return t
}

var (
	standardSigns = strings.NewReplacer("-->", "→", "->", "→", "=>", "→", "⇒", "→", "⟶", "→", "<=", "≤", ">=", "≥",
		"×", "*", "·", "*", "⋅", "*", "÷", "/")
	englishWord = regexp.MustCompile(`^((\pL\pL?-)?\pL{3,}|\pL*'(s|t|d|m|ll|re|ve|\pL{3,}))([-.']\pL+)*\.?$`)
	shortWords  = wordLists.Set("shortWords")
	// indexed is a letter with a subscript, such as x1.
	indexed = regexp.MustCompile(`^\pL\d+'*$`)
)

// CopyKey returns some tokens in a form that only their copies share, each with a space after it. Prose loses its
// capitals and its punctuation. All else stays as it was typed, since 5 Mb is not 5 MB, and f'(x) is not f(x).
func CopyKey(t *align.Text, r syntax.Range) string {
	var key strings.Builder
	afterProse := true
	for i := r.Start; i < r.End; i++ {
		own := t.Tokens[i]
		inNotation := !afterProse && touches(t, i-1) || word(t, i) == "!" && strings.HasPrefix(word(t, i+1), "=")
		switch {
		case strings.Trim(own.Norm, ".,;:?") == "", strings.Trim(own.Norm, `.,;:?!"'`) == "" && !inNotation:
		case isEnglish(t, i) && amountAt(t, i) == nil && !isDoubled(own.Norm):
			key.WriteString(own.Norm + " ")
			afterProse = true
		default:
			key.WriteString(token.Plain(own.Text) + " ")
			afterProse = false
		}
	}
	return key.String()
}

// isEnglish reports whether a token is a word. "A" and "I" are words only before another.
func isEnglish(t *align.Text, i int) bool {
	text := strings.ToLower(token.Plain(t.Tokens[i].Text))
	return englishWord.MatchString(text) || shortWords[text] ||
		(text == "i" || text == "a" && (i == 0 || t.Tokens[i].Text == "a")) && englishWord.MatchString(word(t, i+1))
}

// isMeaningful reports whether a sign is notation, and not the punctuation or shorthand of prose.
func isMeaningful(text []rune, parts []character, i int) bool {
	neighbour := func(step int) character {
		for j := i + step; j >= 0 && j < len(text); j += step {
			if text[j] != ' ' {
				return parts[j]
			}
		}
		return inWord
	}
	count := func(r rune) int { return strings.Count(string(text), string(r)) }
	partBefore, partAfter := neighbour(-1), neighbour(1)
	switch r := text[i]; {
	case unicode.Is(unicode.Mn, r):
		return partBefore != inWord
	case partBefore == inWord && partAfter == inWord:
		return false
	case r == '!' && followsAWord(text, parts, i):
		return false
	case r == '(' || r == ')':
		return count('(') != count(')')
	case r == '\'' || r == '"':
		return partBefore != inWord && text[i-1] != ' ' && slices.Index(text, r) == i && count(r) != 2 ||
			i > 1 && text[i-1] == r && text[i-2] != ' ' && parts[i-2] != inWord // Elsewhere, two are a quotation mark.
	case r == '-' && strings.Contains(string(text[max(0, i-2):min(len(text), i+3)]), " -- "):
		return false // It is a dash.
	case r == '-' && (i == 0 || text[i-1] == ' ') && i+1 < len(text) && text[i+1] != ' ':
		return partAfter != inWord
	case r == '-' || r == '/' || r == '_':
		return partBefore != inWord && (partAfter != inWord || i == len(text)-1)
	case r == '*':
		return text[0] != '*' || text[len(text)-1] != '*' // It is not Markdown's emphasis.
	case r == '=':
		return partBefore != inWord // It does not lead up to the answer.
	}
	return text[i] != '∴' && (strings.ContainsRune(`^%°#!·\`, text[i]) && (text[i] != '!' || partAfter != inWord) ||
		unicode.In(text[i], unicode.Sm, unicode.No) ||
		text[i] > unicode.MaxASCII && unicode.In(text[i], unicode.Ps, unicode.Pe))
}

// followsAWord reports whether only spaces and sentences' marks lie between a word and a sign, as in "yes !?!".
func followsAWord(text []rune, parts []character, i int) bool {
	for i >= 0 && strings.ContainsRune("!?. ", text[i]) {
		i--
	}
	return i >= 0 && parts[i] == inWord && !strings.Contains(string(text[i:]), "!=")
}

// vet returns a ruling, or a less certain one if it passes over notation in which the texts differ.
func (c *Case) vet(r Ruling) Ruling {
	const mostTokens = 80
	if r.Outcome == Contradicted && c.Question != nil && isKeyAfterAMarker(c.A.Text, c.B.Text) {
		return Ruling{Outcome: Unproven, Rule: r.Rule, Conflicts: r.Conflicts}
	}
	accepts, open := r.Outcome == Stated, !r.Decides() && r.Remark == ""
	rejects := r.Outcome == Contradicted && (r.Rule == "notation" || r.Rule == "value")
	if !accepts && !open && !rejects || slices.Contains([]string{"exact_match", "typed_alike", "range", "multiplier", "options", "program", "substance"}, r.Rule) ||
		max(len(c.A.Tokens), len(c.B.Tokens)) > mostTokens {
		return r
	}
	outcome := Undecided
	if mayBeNotation(c.A.Text) || mayBeNotation(c.B.Text) {
		a, b := typingOf(c.A, c.InA, c.Given), typingOf(c.B, c.InB, c.Echoed)
		if rejects && (a.prose == nil && b.prose == nil && a.signs != b.signs || callsTheUnknown(c.B.Text, c.InB)) {
			return Ruling{Outcome: Unproven, Rule: r.Rule, Conflicts: r.Conflicts}
		}
		if outcome = c.compareTyping(a, b, r); c.Question == nil {
			outcome = max(outcome, c.compareTyping(b, a, r))
		}
	}
	if outcome == Undecided {
		outcome = c.compareCapitals()
	}
	if outcome == Undecided || rejects {
		return r
	}
	if outcome == Probable && open {
		outcome = Ambiguous
	} else if outcome == Ambiguous && accepts {
		outcome = Probable
	}
	return Ruling{Outcome: outcome, Rule: "unread_characters"}
}

// callsTheUnknown reports whether a formula is the argument of a function that the grammar lacks, as in "max(1, 2)".
func callsTheUnknown(t *align.Text, formulas []Formula) bool {
	return slices.ContainsFunc(formulas, func(f Formula) bool {
		return word(t, f.Start) == "(" && touches(t, f.Start-1) && startsWithLetter(word(t, f.Start-1))
	})
}

// mayBeNotation is a quick test that is false for most prose.
func mayBeNotation(t *align.Text) bool {
	return slices.ContainsFunc(t.Tokens, func(t syntax.Token) bool {
		return strings.ContainsFunc(t.Norm, func(r rune) bool { return !unicode.IsLetter(r) && r != '.' && r != ',' })
	})
}

// compareTyping returns Undecided unless the texts differ in notation that a ruling has not read.
func (c *Case) compareTyping(key, answer typing, r Ruling) Outcome {
	const sentence = 10 // This is in words.
	sameProse := slices.Equal(key.prose, answer.prose)
	framed := sameProse && key.prose != nil && key.formulas != nil
	if !key.isNotation() && !framed && (key.prose != nil || !answer.isNotation()) {
		return Undecided
	}
	hasKeysWords := !slices.ContainsFunc(key.content, func(word string) bool { return !slices.Contains(answer.content, word) })
	sameContent := hasKeysWords && len(key.content) == len(answer.content)
	switch {
	case !c.differsInNotation(key, answer, r):
		return Undecided
	case r.Rule == "same_text" && hyphenatedName.MatchString(literally(c.A.Text)+" "+literally(c.B.Text)):
		return Probable
	case !key.isNotation() && !answer.isNotation():
		return Ambiguous
	case sameProse && len(key.prose) >= sentence:
		return Ambiguous // In a whole sentence, a dash or a quotation mark is more often punctuation than notation.
	case sameProse || sameContent && answer.prose == nil:
		return Unproven
	case sameContent || r.Outcome == Stated || hasKeysWords && key.content != nil || key.signs != "" && len(key.content) <= 1:
		return Ambiguous // The answer's words may say what the signs do.
	}
	return Undecided
}

// differsInNotation reports whether two texts' notation differs in a way that a ruling has not accounted for.
func (c *Case) differsInNotation(key, answer typing, r Ruling) bool {
	if !strings.Contains(key.signs, "→") { // Arrows may join the steps of working.
		answer.signs = strings.ReplaceAll(answer.signs, "→", "")
	}
	unmatched := func(own, others []Formula) bool {
		return slices.ContainsFunc(own, func(f Formula) bool {
			return !c.asked(f) && !slices.ContainsFunc(others, f.equalsInLetters)
		})
	}
	switch {
	case r.Rule == "signs" && len([]rune(key.signs)) <= 2 && answer.signs == "": // The sign is spelt out.
		return false
	case r.Rule == "arrows" || r.Rule == "notation" && r.Outcome == Stated && key.signs == "":
		return key.signs != answer.signs
	case c.AmongOthers && r.Outcome != Stated:
		return strings.Trim(key.signs, answer.signs) != ""
	case key.signs != "": // The values on each side of a sign that is not known mean nothing by themselves.
		return key.whole != answer.whole
	case answer.signs != "" || unmatched(key.formulas, answer.formulas):
		return true
	}
	return slices.Equal(key.prose, answer.prose) &&
		(unmatched(answer.formulas, key.formulas) || key.isNotation() && key.rest != answer.rest)
}

// equalsInLetters is equals, but for a number that has a letter after it in only one of the two.
func (f Formula) equalsInLetters(other Formula) bool {
	own, ownLetters := f.Value.Unit()
	others, otherLetters := other.Value.Unit()
	return f.equals(other) && (own.Given() == others.Given() || len(ownLetters+otherLetters) != 1)
}

// hyphenatedName is one such as F-16, which is as often typed without its hyphen.
var hyphenatedName = regexp.MustCompile(`(^| )\p{Lu}-\d+( |$)`)

// isKeyAfterAMarker finds "- 14" and "1. 35" for 14 and 35. The first sign may be a list's, or else the number's own.
func isKeyAfterAMarker(key, answer *align.Text) bool {
	marker, rest, _ := strings.Cut(strings.TrimSpace(answer.Source.String()), " ")
	return (marker == "-" || marker == "1.") && strings.TrimSuffix(rest, ".") == strings.TrimSuffix(key.Source.String(), ".")
}
