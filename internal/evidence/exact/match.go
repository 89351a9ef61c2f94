package exact

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

var spacedSign = regexp.MustCompile(` ?([^\pL\pN\pM ]) ?`)

// literally returns a text without its final full stop, or any space beside a sign.
func literally(t *align.Text) string {
	text := strings.Join(strings.Fields(token.Plain(t.Source.String())), " ")
	if !strings.HasSuffix(text, "..") && text != "." {
		text = strings.TrimSpace(strings.TrimSuffix(text, "."))
	}
	return spacedSign.ReplaceAllString(norm.NFC.String(text), "$1")
}

func (c *Case) compareExactly() Ruling {
	if c.Match != exercise.MatchExact {
		return Ruling{}
	}
	switch key, answer := literally(c.A.Text), literally(c.B.Text); {
	case key == answer || !c.ExactCase && strings.EqualFold(key, answer):
		return Ruling{Outcome: Stated}
	case c.AmongOthers:
		return Ruling{Outcome: Absent, Remark: NotExact}
	}
	return contradiction(align.Substitution, c.A.All(), c.B.All()).because(NotExact)
}

// findMissingUnit finds the number of a measure that the reference asks for, with no unit.
func (c *Case) findMissingUnit() Ruling {
	if c.Match != exercise.MatchUnit {
		return Ruling{}
	}
	for _, i := range amountsAmong(c.A, contentOf(c.A, c.Given)) {
		wanted := c.A.Terms[i].Amount()
		said := func(withUnit bool) bool {
			return slices.ContainsFunc(c.B.Terms, func(t align.Term) bool {
				return t.Amount() != nil && t.Amount().Unit.Given() == withUnit && t.Amount().Equal(*wanted)
			})
		}
		if wanted.Unit.Given() && said(false) && !said(true) && c.B.Negations() == 0 {
			return Ruling{Outcome: Incomplete, Remark: NoUnit}
		}
	}
	return Ruling{}
}
