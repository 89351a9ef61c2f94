package syntaxfit

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/paraphrased/paraphrased/internal/nlp"
	"github.com/paraphrased/paraphrased/internal/nlp/conllu"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/internal/train/treebank"
	"github.com/paraphrased/paraphrased/pkg/srl"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Figures are percentages. Attachment scores count punctuation, and a relation
// is right only with its subtype.
type Figures struct {
	Tags, Lemmas, UAS, LAS float64 // from gold tokens
	RawLAS                 float64 // F1, from each sentence's text
	CasualLAS              float64 // in lower case, without final punctuation
	RoleF1                 float64 // labelled spans of verbs, with nothing given but tokens
}

func (f Figures) String() string {
	return fmt.Sprintf(
		"tags %.2f, lemmas %.2f, UAS %.2f, LAS %.2f, LAS from raw text %.2f, LAS in lower case %.2f, role F1 %.2f",
		f.Tags,
		f.Lemmas,
		f.UAS,
		f.LAS,
		f.RawLAS,
		f.CasualLAS,
		f.RoleF1,
	)
}

// tally counts for an F1, which is accuracy when every item is predicted once.
type tally struct{ right, predicted, gold int }

func (t *tally) count(right bool) {
	t.predicted, t.gold = t.predicted+1, t.gold+1
	if right {
		t.right++
	}
}

func (t *tally) percent() float64 { return 200 * float64(t.right) / float64(t.predicted+t.gold) }

// Annotate parses a treebank sentence from its tokens alone.
func Annotate(parser *nlp.Parser, gold conllu.Sentence) syntax.Sentence {
	sentence := token.FromWords(gold.Words())
	parser.Annotate(&sentence)
	return sentence
}

// Measure scores the models on a split of EWT.
func Measure(ctx context.Context, parser *nlp.Parser, labeler *srl.Labeler, data, split string) (Figures, error) {
	sentences, err := treebank.EWT(data, split)
	if err != nil {
		return Figures{}, err
	}
	var tags, lemmas, heads, arcs, casual, raw tally
	for _, gold := range sentences {
		for i, got := range Annotate(parser, gold).Tokens {
			want := gold.Tokens[i]
			tags.count(got.Tag == want.Tag)
			lemmas.count(strings.EqualFold(got.Lemma, want.Lemma))
			heads.count(got.Head == want.Head)
			arcs.count(got.Head == want.Head && got.Relation == want.Relation)
		}
		typed := Casual(gold)
		for i, got := range Annotate(parser, typed).Tokens {
			casual.count(got.Head == typed.Tokens[i].Head && got.Relation == typed.Tokens[i].Relation)
		}
		parsed, err := parser.Parse(ctx, gold.Text)
		if err != nil {
			return Figures{}, err
		}
		raw.countArcs(parsed, gold.Tokens)
	}
	roleF1, err := measureRoles(parser, labeler, data, sentences)
	return Figures{
		tags.percent(),
		lemmas.percent(),
		heads.percent(),
		arcs.percent(),
		raw.percent(),
		casual.percent(),
		roleF1,
	}, err
}

// placedArc names tokens by their place among the characters that are not
// spaces, as the CoNLL 2018 evaluation does.
type placedArc struct {
	dependent, head syntax.Range
	relation        string
}

func placedArcs(sentences ...syntax.Sentence) map[placedArc]bool {
	arcs, offset := map[placedArc]bool{}, 0
	for _, sentence := range sentences {
		places := map[int]syntax.Range{}
		for i, t := range sentence.Tokens {
			places[i] = syntax.Range{
				Start: offset,
				End:   offset + utf8.RuneCountInString(strings.ReplaceAll(t.Text, " ", "")),
			}
			offset = places[i].End
		}
		for i, t := range sentence.Tokens {
			arcs[placedArc{places[i], places[t.Head], t.Relation}] = true
		}
	}
	return arcs
}

func (t *tally) countArcs(parsed []syntax.Sentence, gold []syntax.Token) {
	got, want := placedArcs(parsed...), placedArcs(syntax.Sentence{Tokens: gold})
	t.predicted, t.gold = t.predicted+len(got), t.gold+len(want)
	for arc := range got {
		if want[arc] {
			t.right++
		}
	}
}

func measureRoles(parser *nlp.Parser, labeler *srl.Labeler, data string, sentences []conllu.Sentence) (float64, error) {
	annotated, err := treebank.PropBank(data, sentences)
	if err != nil {
		return 0, err
	}
	var spans tally
	for _, gold := range annotated {
		frames, err := labeler.Label(Annotate(parser, gold.Sentence))
		if err != nil {
			return 0, err
		}
		for _, arguments := range gold.Roles {
			spans.gold += len(arguments)
		}
		for _, frame := range frames {
			for _, argument := range frame.Arguments {
				spans.predicted++
				if gold.Roles[frame.Predicate][argument.Range] == argument.Role {
					spans.right++
				}
			}
		}
	}
	return spans.percent(), nil
}
