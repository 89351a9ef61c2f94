package exact

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/notation"
	"github.com/paraphrased/paraphrased/internal/lexical/unit"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// The letter of "5a" may be a unit, which an answer can leave out, or a variable, which it cannot. The question
// says which, and where it does not, the result is in doubt.

var (
	// measures are the words of a question that asks for an amount with a unit.
	measures = wordLists.Set("measures")
	// pureNumbers are the words of one that asks for a number with none.
	pureNumbers = wordLists.Set("pureNumbers")
	// multipliers are the words of one whose answer may be written as "x500".
	multipliers = wordLists.Set("multipliers")
	percentages = wordLists.Set("percentages")
	unitLeadIns = wordLists.Set("unitLeadIns")
)

// questionVariables returns the letters that the question uses as variables: in its formulas, or standing alone.
func (c *Case) questionVariables() (letters []string) {
	for _, f := range c.InQuestion {
		if f.Value.Variables() != nil && !f.Value.IsWordy() {
			letters = append(letters, f.Value.Letters()...)
		}
	}
	for i, t := range c.Question.Tokens {
		alone := utf8.RuneCountInString(t.Text) == 1 && startsWithLetter(t.Text) && !isEnglish(c.Question, i)
		if alone && amountAt(c.Question, i) == nil && word(c.Question, i-1) != "in" && word(c.Question, i-1) != "/" &&
			word(c.Question, i+1) != "/" && (t.Norm != "a" || word(c.Question, i-1) == "of" && !startsWithLetter(word(c.Question, i+1))) {
			letters = append(letters, t.Text)
		}
	}
	return letters
}

// questionUnits returns the unit that the question asks for, as "How many metres" does, and those of its amounts.
func (c *Case) questionUnits() (asked unit.Unit, given []unit.Unit) {
	q := c.Question
	for i := range q.Tokens {
		if amount := amountAt(q, i); amount != nil {
			given = append(given, amount.Amount().Unit)
			continue
		}
		if !unitLeadIns[word(q, i-1)] || asked.Given() && word(q, i-1) != "many" {
			continue
		}
		var words []unit.Word
		for j, t := range q.Tokens[i:min(len(q.Tokens), i+unit.Longest)] {
			words = append(words, unit.Word{Text: t.Text, Touches: touches(q, i+j-1)})
		}
		if u, length := unit.Read(words); length > 0 {
			asked = u
		}
	}
	return asked, given
}

// ruleOnUnit is for an answer that has the key's number, where only one of the two has a unit. Its outcome is
// Undecided where the question shows that the unit may be left out.
func (c *Case) ruleOnUnit(key, answer notation.Value) Outcome {
	wanted, wantedLetters := key.Unit()
	said, saidLetters := answer.Unit()
	switch {
	case key.Kind != notation.Term || answer.Kind != notation.Term || wanted.IsBare() == said.IsBare() ||
		wanted.IsPercent():
		return Undecided
	case said.IsPercent() && (key.Shape()+"%" != answer.Shape() || hasWord(c.Question, percentages)):
		return Undecided
	case said.IsPercent(): // It is a hundredth of the key, unless the key's number is itself a percentage.
		return Probable
	}
	written, letters := wanted, wantedLetters
	if wanted.IsBare() {
		written, letters = said, saidLetters
	}
	asked, given := c.questionUnits()
	isMeasure := func(t syntax.Token) bool { return measures[t.Norm] }
	isWritten := func(u unit.Unit) bool { return !u.IsBare() && unit.Same(1, u, 1, written) }
	switch {
	case isWritten(asked) || said.IsBare() && !mayBeVariables(letters):
		return Undecided
	case wanted.IsBare() && (asked.Given() || hasWord(c.Question, pureNumbers)):
		return Unproven
	case wanted.IsBare() && letters != "" && strings.Trim(letters, strings.Join(c.questionVariables(), "")) == "":
		return Unproven
	case slices.ContainsFunc(given, isWritten) || slices.ContainsFunc(c.Question.Tokens, isMeasure):
		return Undecided
	case mayBeVariables(letters) && letters == strings.ToLower(letters) && !slices.Contains(strings.Fields("m g s h l p"), letters):
		return Unproven // The unit's symbol has a capital, so this is more likely a variable.
	}
	return Probable
}

// mayBeVariables reports whether the letters after a number are as likely to be algebra as a unit.
func mayBeVariables(letters string) bool {
	return len(letters) == 1 || len(letters) == 2 && strings.ContainsAny(letters[1:], "abcfkn")
}

// compareMultiplier accepts the key's number with a times sign or without, where the question asks for a factor.
func (c *Case) compareMultiplier() Ruling {
	bare := func(t *align.Text) string { return strings.Trim(literally(t), "xX×* ") }
	if hasWord(c.Question, multipliers) && strings.Trim(bare(c.A.Text), "0123456789.") == "" && bare(c.A.Text) != "" &&
		bare(c.A.Text) == bare(c.B.Text) && !slices.Contains(c.questionVariables(), "x") {
		return Ruling{Outcome: Stated}
	}
	return Ruling{}
}

// endsWithRate reports whether some working ends in the key's number, in a unit that the key has per some other:
// "so in one hour it goes 60 km" for "60 km/h".
func (c *Case) endsWithRate(key, last Formula) bool {
	wanted, said := amountAt(c.A.Text, key.Start), amountAt(c.B.Text, last.Start)
	if wanted == nil || said == nil || wanted.Amount().Number != said.Amount().Number {
		return false
	}
	return slices.ContainsFunc(c.B.Terms, func(per align.Term) bool {
		one := per.Amount()
		return one != nil && one.Number == 1 && unit.Same(1, said.Amount().Unit.Per(one.Unit), 1, wanted.Amount().Unit)
	})
}
