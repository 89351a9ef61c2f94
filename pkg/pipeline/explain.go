package pipeline

import (
	"encoding/json"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/depweight"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
	"github.com/paraphrased/paraphrased/internal/evidence/pas"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/pkg/srl"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Explanation is the details behind a result, as a JSON object. It is for people
// to read, and what is inside it may change from one version to the next.
type Explanation = json.RawMessage

// In an explanation, token indexes count from the start of their text.
type explanation struct {
	A          textExplanation       `json:"a"`
	B          textExplanation       `json:"b"`
	Dependency dependencyExplanation `json:"dependency"`
	PAS        pasExplanation        `json:"pas"`
	Rules      []string              `json:"rules"`
}

type textExplanation struct {
	Tokens       []syntax.Token `json:"tokens"`
	Dependencies []dependency   `json:"dependencies"`
	Frames       []frame        `json:"frames"`
	Entities     []Span         `json:"entities"`
	Matched      []Span         `json:"matched"`
	Unmatched    []Span         `json:"unmatched"`
	// Reworded is what the other text says in other words.
	Reworded []Span `json:"reworded"`
}

type frame struct {
	Predicate Span       `json:"predicate"`
	Arguments []argument `json:"arguments"`
}

type argument struct {
	Role string `json:"role"`
	Span
}

type dependency struct {
	Label    string `json:"label"` // An example is "nsubj(hunt, owl)".
	Relation string `json:"relation"`
	Head     int    `json:"head"`
	Modifier int    `json:"modifier"`
	Depth    int    `json:"depth"`
}

type dependencyExplanation struct {
	Paired    []pairedDependency   `json:"paired"`
	UnpairedA []unpairedDependency `json:"unpaired_a"`
	UnpairedB []unpairedDependency `json:"unpaired_b"`
	Penalty   float64              `json:"extra_information_penalty"`
}

type pairedDependency struct {
	A          dependency `json:"a"`
	B          dependency `json:"b"`
	Similarity float64    `json:"similarity"`
}

type unpairedDependency struct {
	dependency
	Weight float64 `json:"weight"`
}

type pasExplanation struct {
	TuplesA  []tuple            `json:"tuples_a"`
	TuplesB  []tuple            `json:"tuples_b"`
	Features map[string]float64 `json:"features"`
	// First is the text that the features ending in 1 are about.
	First string `json:"first"`
}

// tuple is the best partner of the frame with the same index.
type tuple struct {
	Partner int        `json:"partner"`
	Score   float64    `json:"score"`
	Status  pas.Status `json:"status"`
}

// each converts a list. It never returns nil, which JSON would show as null.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func firedRules(x *align.Alignment, ruling exact.Ruling) []string {
	names := append([]string{}, x.Fired...)
	if ruling.Rule != "" {
		names = append(names, ruling.Rule)
	}
	return names
}

func explain(c *evidence.Pair, d judge.Decision, p passage) (Explanation, error) {
	e := explanation{Rules: firedRules(c.Alignment, c.Ruling)}
	e.A, e.B = inCallersOrder(c, explainText(c.Alignment.A, d), explainText(c.Alignment.B, d))
	if d.Parts != nil {
		e.A.Matched, e.A.Reworded, e.A.Unmatched = p.explain(p.a)
		e.B.Matched, e.B.Reworded, e.B.Unmatched = p.explain(p.b)
	}

	unpaired := func(text *align.Text, all []depweight.Unpaired) []unpairedDependency {
		return each(all, func(u depweight.Unpaired) unpairedDependency {
			return unpairedDependency{describe(text, u.Dependency), tidy(u.Weight)}
		})
	}
	e.Dependency.Penalty = c.Dependency.Penalty
	e.Dependency.UnpairedA, e.Dependency.UnpairedB = inCallersOrder(c, unpaired(c.A, c.Dependency.UnpairedA),
		unpaired(c.B, c.Dependency.UnpairedB))
	e.Dependency.Paired = each(c.Dependency.Paired, func(pair depweight.Paired) pairedDependency {
		a, b := inCallersOrder(c, describe(c.A, pair.A), describe(c.B, pair.B))
		return pairedDependency{a, b, tidy(pair.Similarity)}
	})
	slices.SortFunc(e.Dependency.Paired, func(p, q pairedDependency) int { return p.A.Modifier - q.A.Modifier })

	toTuple := func(m pas.Match) tuple { return tuple{m.Partner, tidy(m.Score), m.Status()} }
	e.PAS.TuplesA, e.PAS.TuplesB = inCallersOrder(c, each(c.PAS.MatchesA, toTuple), each(c.PAS.MatchesB, toTuple))
	e.PAS.First, _ = inCallersOrder(c, "a", "b")
	e.PAS.Features = map[string]float64{}
	for i, name := range pas.FeatureNames {
		e.PAS.Features[name] = tidy(c.PAS.Features[i])
	}
	return json.Marshal(e)
}

func explainText(s *align.Side, d judge.Decision) textExplanation {
	e := textExplanation{
		Tokens: append([]syntax.Token{}, s.Tokens...),
		Dependencies: each(
			depweight.Collapse(s.Text.Text),
			func(d depweight.Dependency) dependency { return describe(s.Text, d) },
		),
		Frames: each(s.Frames, func(f srl.Frame) frame {
			return frame{
				Span(s.Span(syntax.Range{Start: f.Predicate, End: f.Predicate + 1})),
				each(f.Arguments, func(a srl.Argument) argument { return argument{a.Role, Span(s.Span(a.Range))} }),
			}
		}),
		Entities:  spans(s.Text, s.Entities),
		Matched:   spans(s.Text, s.Matched()),
		Unmatched: spans(s.Text, s.Unmatched(nil)),
		Reworded:  []Span{},
	}
	if d.InOtherWords {
		e.Reworded, e.Unmatched = e.Unmatched, e.Reworded
	}
	for i := range e.Tokens {
		t := &e.Tokens[i]
		t.Start, t.End, t.Text = s.Source.Source(t.Start, t.End)
	}
	return e
}

func describe(text *align.Text, d depweight.Dependency) dependency {
	return dependency{d.Label(text.Text), d.Relation, d.Head, d.Modifier, d.Depth}
}
