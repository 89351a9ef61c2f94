package quantity

import (
	"fmt"

	"golang.org/x/text/unicode/norm"

	"github.com/paraphrased/paraphrased/internal/lexical/unit"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
)

// Ratio is the Dimension of a percentage.
const Ratio = "ratio"

func measured(number float64, u unit.Unit) Quantity {
	q := Quantity{Number: number, Value: u.Value(number), Unit: u}
	if u.IsPercent() {
		q.Dimension = Ratio
	} else if !u.IsBare() {
		q.Dimension = fmt.Sprint(u.Dimension)
	}
	return q
}

// currency returns the unit of a sign such as $.
func currency(word string) (unit.Unit, bool) {
	if word != "$" && word != "€" && word != "£" {
		return unit.Unit{}, false
	}
	return unit.Named(word)
}

// unit reads one if it comes next, as it does in "5 kg" and "a 5-kg mass".
func (r *reader) unit() unit.Unit {
	start := r.at
	r.accept("-")
	var words [unit.Longest]unit.Word
	n := min(len(words), len(r.tokens)-r.at)
	for i, t := range r.tokens[r.at:][:n] {
		words[i] = unit.Word{Text: norm.NFKC.String(token.Plain(t.Text)), Touches: r.tokens[r.at+i-1].End == t.Start}
	}
	u, length := unit.Read(words[:n])
	if r.at += length; length == 0 {
		r.at = start
	}
	return u
}

func (r *reader) hasUnitAt(ahead int) bool {
	next := reader{r.tokens, min(r.at+ahead, len(r.tokens))}
	return next.unit().Given()
}
