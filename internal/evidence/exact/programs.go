package exact

import (
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/nlp/token"
)

var (
	query = regexp.MustCompile(`(?is)^\s*(select\s.+\sfrom\s|insert\s+into\s|update\s+\w+\s+set\s|delete\s+from\s|(create|drop|alter)\s+table\s)`)
	// asksForCode matches a question whose answer may be a program, and statement a key that then is one.
	asksForCode = regexp.MustCompile(`(?i)\b(sql|query|python|java|javascript|c\+\+|c#|php|html|css|code|pseudocode|program|loop|command|spreadsheet)\b`)
	statement   = regexp.MustCompile(`^\s*(?:[\w.]+\(.*\);?\s*$|[\w.\[\]]+\s*(?:[-+*/]?=|\+\+|--|<-|←)|=\w|<\w|` +
		`(?:for|while|if|def|class|int|var|let|const|return|import)\b.*[:;{(=]|[\w.#]+\s*\{)`)
	// builtIn matches a key that is code whatever the question says.
	builtIn   = regexp.MustCompile(`\b(?:print|println|printf|input|len|console\.log)\(`)
	codeToken = regexp.MustCompile(`"[^"\n]*"|'[^'\n]*'|[\pL\pN_]+|[-+*/!<>=]=|<>|\+\+|--|&&|\|\||\S`)
	// These two are the ways to write an assignment more briefly.
	shortAssignment = regexp.MustCompile(`(\w+)\s*([-+*/])=\s*(\w+)(\s*(?:;|\n|$))`)
	increment       = regexp.MustCompile(`(?m)^\s*(\w+)([-+])[-+]`)
)

// programTokens returns a program's tokens, with the differences that no language minds taken out.
func programTokens(text string, isQuery bool) (tokens []string) {
	text = strings.Map(func(r rune) rune {
		if r == '`' {
			return ' ' // It is Markdown's mark for code.
		}
		return r
	}, text)
	text = increment.ReplaceAllString(shortAssignment.ReplaceAllString(text, "$1=$1$2$3$4"), "$1=$1${2}1")
	for _, t := range codeToken.FindAllString(token.Plain(text), -1) {
		switch lower := strings.ToLower(t); {
		case t[0] == '\'' || t[0] == '"':
			tokens = append(tokens, `"`+strings.Trim(t, t[:1]))
		case t == "<>":
			tokens = append(tokens, "!=")
		case !isQuery:
			tokens = append(tokens, t)
		case lower != "asc" && lower != "inner":
			tokens = append(tokens, lower)
		}
	}
	for len(tokens) > 0 && (tokens[len(tokens)-1] == ";" || tokens[len(tokens)-1] == ".") {
		tokens = tokens[:len(tokens)-1]
	}
	return tokens
}

// comparePrograms rules on a key that is code. Other tokens may do the same, but nothing here can tell, so an answer
// that has them is never surely right.
func (c *Case) comparePrograms() Ruling {
	// One line has few right forms, so another is more likely wrong. A longer program has many, and the models decide.
	const oneLine = 16
	keyText, answerText := c.A.Source.String(), c.B.Source.String()
	isQuery := query.MatchString(keyText)
	asked := asksForCode.MatchString(c.Question.Source.String()) || builtIn.MatchString(keyText)
	if isQuery && !asked && !strings.ContainsAny(keyText, "*;=_") && !strings.Contains(keyText, "FROM") ||
		!isQuery && (!asked || !statement.MatchString(keyText)) {
		return Ruling{}
	}
	key, answer := programTokens(keyText, isQuery), programTokens(answerText, isQuery)
	switch {
	case len(key) == 0:
		return Ruling{}
	case slices.Equal(key, answer):
		return Ruling{Outcome: Stated}
	case slices.EqualFunc(key, answer, strings.EqualFold):
		return Ruling{Outcome: Probable, Remark: OtherCode}
	case c.AmongOthers || strings.Contains(strings.Join(answer, " "), strings.Join(key, " ")) && !isQuery:
	case isQuery && query.MatchString(answerText),
		len(key) <= oneLine && key[0] != "def" && len(answer) <= 2*len(key) && strings.ContainsAny(answerText, "([{=<"):
		return Ruling{Outcome: Unproven, Remark: OtherCode}
	}
	return Ruling{Outcome: Ambiguous, Remark: OtherCode}
}
