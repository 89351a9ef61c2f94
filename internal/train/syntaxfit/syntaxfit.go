// Package syntaxfit trains and measures the tagger, the parser and the role
// labeller.
//
// Each stage learns from the output of the stage before, as predicted by models
// that have not seen the sentence (jack-knifing), so it meets in training the
// mistakes that it will meet in service.
package syntaxfit

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/internal/nlp/conllu"
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/linear"
	"github.com/paraphrased/paraphrased/internal/nlp/parser"
	"github.com/paraphrased/paraphrased/internal/nlp/tagger"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/internal/train/perceptron"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// settings were chosen on the EWT dev split.
type settings struct {
	name         string
	bits, epochs int
	dropout      float64
	margin       int32
}

var (
	tagSettings      = settings{"tags", 23, 24, 0.3, 50}
	arcSettings      = settings{"arcs", 24, 26, 0.22, 50}
	relationSettings = settings{"relations", 22, 8, 0.15, 30}
	roleSettings     = settings{"roles", 23, 12, 0.2, 40}
)

const (
	tagFolds, arcFolds = 6, 3
	foldArcEpochs      = 7

	// casualShare of the sentences are shown as students type them.
	casualShare = 0.3
)

// Trainer holds what the stages share.
type Trainer struct {
	Lexicon *lexicon.Lexicon
	Seed    uint64
	// Progress is called after each pass over the data, from any goroutine.
	Progress func(stage string, epoch, epochs int)
}

// example is one spelling of a sentence, with the predictions made so far.
type example struct {
	gold, tokens []syntax.Token
	words        []lexicon.Word
	goldArcs     []parser.Arc
	arcs         []parser.Arc
}

// item is a sentence as it was written, and as a student would type it.
type item struct{ written, casual *example }

// Casual returns a sentence in lower case and without its final punctuation.
func Casual(sentence conllu.Sentence) conllu.Sentence {
	tokens := slices.Clone(sentence.Tokens)
	last := len(tokens) - 1
	if last > 0 && tokens[last].Tag == "." &&
		!slices.ContainsFunc(tokens, func(t syntax.Token) bool { return t.Head == last }) &&
		tokens[last].Head != syntax.Root {
		tokens = tokens[:last]
	}
	for i := range tokens {
		tokens[i].Text = strings.ToLower(tokens[i].Text)
	}
	return conllu.Sentence{Tokens: tokens}
}

func (t *Trainer) newExample(sentence conllu.Sentence) *example {
	tokens := token.FromWords(sentence.Words()).Tokens
	return &example{
		gold:     sentence.Tokens,
		tokens:   tokens,
		words:    t.Lexicon.Describe(tokens),
		goldArcs: parser.GoldArcs(sentence.Tokens),
	}
}

// Syntax is the result of training the tagger and the parser.
type Syntax struct {
	Tags, Arcs, Relations *linear.Model
	// Heldout has each training sentence as parsed by models that never saw it.
	Heldout []syntax.Sentence
}

// FitSyntax trains the tagger and the parser.
func (t *Trainer) FitSyntax(sentences []conllu.Sentence) Syntax {
	items := parallel.Map(len(sentences), func(i int) item {
		return item{t.newExample(sentences[i]), t.newExample(Casual(sentences[i]))}
	})
	var fitted Syntax
	tags := classesOf(sentences, func(t *syntax.Token) string { return t.Tag })
	fitted.Tags = jackknife(items, tagFolds,
		func(items []item, _ bool) *linear.Model { return t.fitTags(items, tags) },
		func(model *linear.Model, e *example) {
			for i, choice := range tagger.Tag(model, e.words, nil) {
				t.Lexicon.SetTag(&e.tokens[i], &e.words[i], choice.Tag, choice.RunnerUp)
			}
		})
	fitted.Arcs = jackknife(items, arcFolds, t.fitArcs,
		func(model *linear.Model, e *example) { e.arcs = parser.Attach(model, e.words) })
	relations := classesOf(sentences, func(t *syntax.Token) string { return t.Relation })
	relations = slices.DeleteFunc(relations, func(relation string) bool { return relation == "root" })
	fitted.Relations = jackknife(items, arcFolds,
		func(items []item, _ bool) *linear.Model { return t.fitRelations(items, relations) },
		func(model *linear.Model, e *example) { parser.Label(model, e.tokens, e.words, e.arcs, nil) })
	for _, item := range items {
		fitted.Heldout = append(fitted.Heldout, syntax.Sentence{Tokens: item.written.tokens})
	}
	return fitted
}

func classesOf(sentences []conllu.Sentence, class func(*syntax.Token) string) []string {
	seen := map[string]bool{}
	for _, sentence := range sentences {
		for i := range sentence.Tokens {
			seen[class(&sentence.Tokens[i])] = true
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

// jackknife returns a model fitted on all the items, and has each item predicted
// by a model that was fitted without it.
func jackknife(
	items []item,
	folds int,
	fit func(items []item, final bool) *linear.Model,
	predict func(*linear.Model, *example),
) *linear.Model {
	// Neighbours share names and topics, so they stay in one fold.
	const run = 50
	fitted := parallel.Map(1+folds, func(job int) *linear.Model {
		var seen []item
		for i, item := range items {
			if i/run%folds != job-1 {
				seen = append(seen, item)
			}
		}
		return fit(seen, job == 0)
	})
	for i, item := range items {
		predict(fitted[1+i/run%folds], item.written)
		predict(fitted[1+i/run%folds], item.casual)
	}
	return fitted[0]
}

// train shows learn the numbers below count, in a new order on each pass.
func (t *Trainer) train(
	s settings,
	classes []string,
	count int,
	learn func(p *perceptron.Perceptron, i int, random *rand.Rand),
) *linear.Model {
	random := rand.New(rand.NewPCG(t.Seed, uint64(count)))
	p := perceptron.New(classes, s.bits, s.dropout, random)
	for epoch := range s.epochs {
		for _, i := range random.Perm(count) {
			p.NextExample()
			learn(p, i, random)
		}
		t.Progress(s.name, epoch+1, s.epochs)
	}
	return p.Model()
}

func (it item) pick(random *rand.Rand) *example {
	if random.Float64() < casualShare {
		return it.casual
	}
	return it.written
}

func (t *Trainer) fitTags(items []item, classes []string) *linear.Model {
	return t.train(tagSettings, classes, len(items), func(p *perceptron.Perceptron, i int, random *rand.Rand) {
		e := items[i].pick(random)
		tagger.Tag(p, e.words, func(i int, features []uint32, scores *linear.Scores) {
			gold, _ := slices.BinarySearch(classes, e.gold[i].Tag)
			p.Correct(features, scores, gold, tagSettings.margin)
		})
	})
}

func (t *Trainer) fitArcs(items []item, final bool) *linear.Model {
	s := arcSettings
	if !final {
		s.name, s.epochs = "arcs, held out", foldArcEpochs
	}
	return t.train(s, parser.Actions, len(items), func(p *perceptron.Perceptron, i int, random *rand.Rand) {
		e := items[i].pick(random)
		parser.Learn(p, e.words, e.goldArcs, s.margin, p.Update)
	})
}

// fitRelations learns from the held-out trees, wherever their heads are right.
func (t *Trainer) fitRelations(items []item, classes []string) *linear.Model {
	return t.train(relationSettings, classes, len(items), func(p *perceptron.Perceptron, i int, random *rand.Rand) {
		e := items[i].pick(random)
		// Labelling writes to the tokens, which the other folds are reading.
		parser.Label(
			p,
			make([]syntax.Token, len(e.words)),
			e.words,
			e.arcs,
			func(i int, features []uint32, scores *linear.Scores) {
				if e.arcs[i].Head == e.gold[i].Head {
					gold, _ := slices.BinarySearch(classes, e.gold[i].Relation)
					p.Correct(features, scores, gold, relationSettings.margin)
				}
			},
		)
	})
}
