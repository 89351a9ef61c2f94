package exact

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/quantity"
)

func amountsAmong(s *align.Side, terms []int) []int {
	return slices.DeleteFunc(slices.Clone(terms), func(i int) bool { return s.Terms[i].Amount() == nil })
}

// compareValues rules where a reference adds only values to the question, or
// where a value is plainly replaced by another.
func (c *Case) compareValues() Ruling {
	wanted, said := contentOf(c.A, c.Given), contentOf(c.B, c.Echoed)
	values := amountsAmong(c.A, wanted)
	rivals := slices.DeleteFunc(amountsAmong(c.B, said), func(j int) bool { return c.Accepted[j] })
	onlyValues := len(values) == len(wanted)
	outcome := Stated
	for _, i := range values {
		value, m := c.A.Terms[i].Amount(), c.A.Matches[i]
		if m.Relation == align.Same && m.Partner >= 0 {
			if other := c.B.Terms[m.Partner].Amount(); other != nil && value.Compare(*other) == quantity.Compatible {
				outcome = Ambiguous
			}
			continue
		}
		if m.Relation != "" {
			return Ruling{}
		}
		return c.ruleOnRival(i, rivals, onlyValues && len(values) == 1)
	}
	plain := len(rivals) == 0 && len(c.Conflicts) == 0 && c.A.Negations() == c.B.Negations() && !isBounded(c.B.Text)
	switch {
	case len(values) == 0:
		return Ruling{}
	case outcome == Ambiguous:
		return Ruling{Outcome: Ambiguous}
	case onlyValues && plain && len(said) == 1 && len(values) == 1 && !c.AmongOthers:
		return Ruling{Outcome: Stated}
	}
	return Ruling{}
}

// bounds make a value a limit: "more than 5" is not 5.
var bounds = wordLists.Set("bounds")

func isBounded(t *align.Text) bool {
	for i, token := range t.Tokens {
		if term := t.TermAt(i); bounds[token.Norm] && (term < 0 || t.Terms[term].Amount() == nil) {
			return true
		}
	}
	return false
}

// ruleOnRival is for a value of the reference that the answer lacks.
func (c *Case) ruleOnRival(i int, rivals []int, alone bool) Ruling {
	term := &c.A.Terms[i]
	for _, j := range rivals {
		rival := &c.B.Terms[j]
		found := align.Conflict{Kind: align.Quantity, A: term.Range, B: rival.Range}
		replaced := slices.Contains(c.Conflicts, found) && term.Kind == align.Amount && rival.Kind == align.Amount
		switch {
		case term.Amount().Rounds(*rival.Amount()):
			return Ruling{Outcome: Ambiguous, Remark: Rounded}
		case isBounded(c.A.Text) || isApproximate(c.A.Text) || hasArithmetic(c.InB):
		case alone && len(rivals) == 1 && len(c.B.Terms) <= 5 && !c.AmongOthers, replaced && c.othersAgree(i):
			return Ruling{Outcome: Contradicted, Conflicts: []align.Conflict{found}}
		}
	}
	return Ruling{}
}

var approximations = wordLists.Set("approximations")

// othersAgree reports whether the answer has every other term that the reference asks for.
func (c *Case) othersAgree(i int) bool {
	return !slices.ContainsFunc(contentOf(c.A, c.Given),
		func(other int) bool { return other != i && c.A.Matches[other].Strength < sure })
}

// rangePatterns match a reference in which each value has become "#".
var (
	anyValue   = `^(?:(?:accept|allow|any|anything|an?|value|answer|number|year|in the range|range|of|it is|about|around) )*`
	between    = regexp.MustCompile(anyValue + `(?:between # and #|(?:from )?# (?:to|-|--) #)(?: [a-z/]+){0,4}$`)
	plusMinus  = regexp.MustCompile(anyValue + `# (?:\( )?(?:±|\+ / -|\+ -|plus or minus) #(?: \))?(?: [a-z/]+){0,4}$`)
	lowerBound = regexp.MustCompile(
		anyValue + `(?:(above|over|(?:more|greater|higher) than) #|at least #|# or (?:more|above))(?: [a-z/]+){0,2}$`,
	)
	upperBound = regexp.MustCompile(
		anyValue + `(?:(below|under|(?:less|fewer|lower) than) #|at most #|# or (?:less|below))(?: [a-z/]+){0,2}$`,
	)
	offersAny  = wordLists.Set("offersAny")
	asksForOne = wordLists.Set("asksForOne")
)

// outline returns a text with "#" for each value, and the values.
func outline(t *align.Text) (string, []quantity.Quantity) {
	var words []string
	var values []quantity.Quantity
	for i := 0; i < len(t.Tokens); i++ {
		if term := t.TermAt(i); term >= 0 && t.Terms[term].Amount() != nil {
			words, values, i = append(words, "#"), append(values, *t.Terms[term].Amount()), t.Terms[term].End-1
		} else if word(t, i) != "." {
			words = append(words, word(t, i))
		}
	}
	return strings.Join(words, " "), values
}

// accepted returns the test for a value that a key such as "11-13 cm" stands for, or nil.
func (c *Case) accepted() func(quantity.Quantity) bool {
	const longest = 16
	if len(c.A.Tokens) > longest {
		return nil
	}
	text, values := outline(c.A.Text)
	if len(values) == 0 {
		return nil
	}
	first, last := values[0], values[len(values)-1]
	open := hasWord(c.A.Text, offersAny) || hasWord(c.Question, asksForOne)
	within := func(low, high quantity.Quantity, strict bool) func(quantity.Quantity) bool {
		return func(q quantity.Quantity) bool { return q.Within(low, high) && (!strict || !q.Equal(first)) }
	}
	switch {
	case between.MatchString(text):
		if first.Dimension == "" {
			first = last.WithNumber(first.Number)
		}
		// "1914-1918" is a period, and a year in it is no answer.
		if years := first.Number >= 1000 && last.Number < 2100 && last.Dimension == ""; first.Value < last.Value &&
			(open || !years) {
			return within(first, last, false)
		}
	case plusMinus.MatchString(text):
		margin := last.Number
		if last.Dimension == quantity.Ratio && first.Dimension != quantity.Ratio {
			margin = math.Abs(first.Number) * last.Value
		} else if first.Dimension == "" {
			first = last.WithNumber(first.Number)
		}
		return within(first.WithNumber(first.Number-margin), first.WithNumber(first.Number+margin), false)
	case open && lowerBound.MatchString(text):
		return within(first, first.WithNumber(math.MaxFloat32), lowerBound.FindStringSubmatch(text)[1] != "")
	case open && upperBound.MatchString(text):
		return within(first.WithNumber(-math.MaxFloat32), first, upperBound.FindStringSubmatch(text)[1] != "")
	}
	return nil
}

func (c *Case) compareRange() Ruling {
	accepts := c.accepted()
	if accepts == nil || c.B.Negations() > 0 || isBounded(c.B.Text) {
		return Ruling{}
	}
	said := amountsAmong(c.B, contentOf(c.B, c.Echoed))
	switch {
	case len(said) != 1:
		return Ruling{}
	case accepts(*c.B.Terms[said[0]].Amount()):
		return Ruling{Outcome: Stated}
	}
	return contradiction(align.Quantity, run(c.A.Terms[0].Start, c.A.Terms[len(c.A.Terms)-1].End), c.B.Terms[said[0]].Range)
}

// findLoneDifference rules on a pair in which all that differs is one value, label
// or negation. No model may forgive that for the length of the rest.
func (c *Case) findLoneDifference() Ruling {
	for _, s := range [...]*align.Side{c.A, c.B} {
		for i, m := range s.Matches {
			if m.Relation != align.Same && m.Relation != align.Spelling && !c.Disputed(s, i) {
				return Ruling{}
			}
		}
	}
	if len(c.Conflicts) == 1 && !isApproximate(c.A.Text) && !isApproximate(c.B.Text) {
		found := c.Conflicts[0]
		i, j := c.A.TermAt(found.A.Start), c.B.TermAt(found.B.Start)
		if found.Kind == align.Negation && c.A.Negations()+c.B.Negations() == 1 ||
			found.Kind == align.Quantity && c.A.Terms[i].Amount() != nil && c.B.Terms[j].Amount() != nil ||
			found.Kind == align.Substitution && i >= 0 && j >= 0 && areCodes(&c.A.Terms[i], &c.B.Terms[j]) {
			return Ruling{Outcome: Contradicted, Conflicts: c.Conflicts}
		}
	}
	for i, m := range c.A.Matches {
		if value := c.A.Terms[i].Amount(); value != nil && m.Partner >= 0 && len(c.Conflicts) == 0 {
			if other := c.B.Terms[m.Partner].Amount(); other != nil && value.Compare(*other) == quantity.Compatible {
				return Ruling{Outcome: Ambiguous}
			}
		}
	}
	return Ruling{}
}

// areCodes finds two labels, or two names such as CO and CO2, which have no synonyms.
func areCodes(a, b *align.Term) bool {
	return a.Kind == align.Label && b.Kind == align.Label ||
		a.Kind == align.Name && b.Kind == align.Name && strings.ContainsAny(a.Key+b.Key, "0123456789") ||
		isCode(a) && isCode(b)
}

// isApproximate looks only beside a number, since "over the river" approximates nothing.
func isApproximate(t *align.Text) bool {
	isNumber := func(i int) bool {
		return i >= 0 && i < len(t.Tokens) &&
			(t.Tokens[i].Tag == "CD" || t.TermAt(i) >= 0 && t.Terms[t.TermAt(i)].Amount() != nil)
	}
	for i, token := range t.Tokens {
		if approximations[token.Norm] && (isNumber(i-1) || isNumber(i) || isNumber(i+1) || isNumber(i+2)) {
			return true
		}
	}
	return false
}
