package pipeline

import (
	"fmt"
	"strings"

	"github.com/paraphrased/paraphrased/internal/judge"
)

// Reason is why a result is as it is.
type Reason struct {
	// Code is stable. Later versions may add others.
	Code string `json:"code"`
	// Doubt is set if it leaves the result uncertain.
	Doubt bool `json:"doubt"`
	// Detail is one sentence for a teacher.
	Detail string `json:"detail"`
	// Reference is the ID of the one that it is about, if it is about one.
	Reference string `json:"reference,omitempty"`
}

func newReason(r judge.Reason) Reason {
	return Reason{Code: string(r.Code), Doubt: r.Doubt, Detail: judge.Details[r.Code]}
}

// quoted is a span's text on one line, and no longer than a sentence can hold.
func quoted(s Span) string {
	const longest = 80
	text := []rune(strings.Join(strings.Fields(s.Text), " "))
	if len(text) > longest {
		text = append(text[:longest], '…')
	}
	return "“" + string(text) + "”"
}

func pairDetail(c Conflict) string {
	return fmt.Sprintf("The first text has %s where the second has %s.", quoted(c.A), quoted(c.B))
}

func answerDetail(c Conflict) string {
	return fmt.Sprintf("It has %s where the reference has %s.", quoted(c.B), quoted(c.A))
}
