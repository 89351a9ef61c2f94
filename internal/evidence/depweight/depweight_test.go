package depweight_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/evidence/depweight"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis/analysistest"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

func TestFigure1(t *testing.T) {
	pair := analysistest.Pair(t, "The decision had been within its legal rights.", "The decision was within its powers.")
	p := depweight.Published()
	r := p.Compare(pair)
	var paired, unpaired []string
	for _, d := range r.Paired {
		paired = append(paired, d.A.Label(pair.A)+" = "+d.B.Label(pair.B))
	}
	for _, d := range r.UnpairedA {
		unpaired = append(unpaired, d.Label(pair.A))
	}
	slices.Sort(paired)
	if want := []string{
		"det(decision, the) = det(decision, the)", "nsubj(be, decision) = nsubj(be, decision)",
		"poss(right, its) = poss(power, its)",
		"prep_within(be, right) = prep_within(be, power)", "root(ROOT, be) = root(ROOT, be)", // the last is ours
	}; !slices.Equal(paired, want) {
		t.Errorf("paired %q, want %q", paired, want)
	}
	if want := []string{"aux(be, have)", "amod(right, legal)"}; !slices.Equal(unpaired, want) || len(r.UnpairedB) > 0 {
		t.Errorf("unpaired %q and %v, want %q and none", unpaired, r.UnpairedB, want)
	}
	if want := 0.2 + 0.6*(1-0.18); math.Abs(r.Dissimilarity-want) > 1e-9 || !p.Paraphrase(&r) {
		t.Errorf("S = %v and D = %v, want a paraphrase with D = %v", r.Similarity, r.Dissimilarity, want)
	}
}

func TestCollapse(t *testing.T) {
	for source, want := range map[string]string{
		"In winter, mice and voles are hunted by owls.": "prep_in(hunt, winter) nsubjpass(hunt, mouse) " +
			"conj_and(mouse, vole) auxpass(hunt, be) root(ROOT, hunt) agent(hunt, owl)",
		"Iron is not soft.": "nsubj(be, iron) root(ROOT, be) neg(be, not) attr(be, soft)",
		"It fell because of gravity.": "nsubj(fall, it) root(ROOT, fall) " +
			"prep_because_of(fall, gravity)",
		"evaporation": "root(ROOT, evaporation)",
	} {
		var labels []string
		text := analysistest.Text(t, source)
		for _, d := range depweight.Collapse(text) {
			labels = append(labels, d.Label(text))
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestCollapseKeepsATreeWhateverTheLabels(t *testing.T) {
	random, relations := rand.New(rand.NewPCG(1, 1)), strings.Fields("cop cop nsubj conj obl case aux advmod")
	for range 500 {
		text := &analysis.Text{}
		text.Tokens = []syntax.Token{{Head: syntax.Root, Relation: "root"}}
		for i := range 6 {
			text.Tokens = append(text.Tokens,
				syntax.Token{Head: random.IntN(i + 1), Relation: relations[random.IntN(len(relations))]})
		}
		text.Children = text.Sentence.Children()
		for _, d := range depweight.Collapse(text) {
			if d.Head == d.Modifier || d.Depth >= len(text.Tokens) || d.Relation == "" {
				t.Fatalf("%+v gives %+v", text.Tokens, d)
			}
		}
	}
}

// The paper says that the subjects outweigh the rest here. By its own formula
// they cannot: two weights of at most 1 stand against eight matches.
func TestOneChangedSubjectIsTheOnlyDissimilarity(t *testing.T) {
	p := depweight.Published()
	r := p.Compare(
		analysistest.Pair(t, "CBS is the leader in the 18 to 46 age group.", "NBC is the leader in the 18 to 46 age group."),
	)
	if len(r.UnpairedA) != 1 || r.UnpairedA[0].Relation != "nsubj" || r.Dissimilarity != 2 || !p.Paraphrase(&r) {
		t.Errorf("got %+v, want a paraphrase with only the subjects unpaired, at full weight", r)
	}
}

func TestVariants(t *testing.T) {
	const long = "Big hungry owls often hunt small grey mice in dark cold fields at night."
	frequencies := map[string]int{"owl": 1000, "hunt": 1000, "mouse": 1000}
	for name, test := range map[string]struct {
		a, b   string
		change func(*depweight.Params)
		s, d   float64
	}{
		"synonyms": {"Owls hunt cars.", "Owls hunt automobiles.", func(*depweight.Params) {}, 3, 0},
		"no word semantics": {"Owls hunt cars.", "Owls hunt automobiles.",
			func(p *depweight.Params) { p.Measure = wordsim.Exact }, 2, 2},
		"weighted mean": {"Owls hunt mice.", "Owls eat mice.",
			func(p *depweight.Params) { p.Measure = wordsim.Exact }, 1.1, 1},
		"minimum": {"Owls hunt mice.", "Owls eat mice.",
			func(p *depweight.Params) { p.Measure, p.Combine = wordsim.Exact, depweight.Minimum }, 0, 5},
		"relations apart": {"Owls hunt mice.", "Mice are hunted by owls.", func(*depweight.Params) {}, 1, 4.2},
		"families": {"Owls hunt mice.", "Mice are hunted by owls.",
			func(p *depweight.Params) { p.PairAs = depweight.Families() }, 3, 0.2},
		"depth": {"Owls hunt mice.", "Owls hunt small mice.", func(*depweight.Params) {}, 3, 0.6 * 0.82},
		"depth stops at 0": {"Owls hunt mice.", "Owls hunt very small mice.",
			func(p *depweight.Params) { p.DepthPenalty = 1 }, 3, 0},
		"extra information": {"Owls hunt mice.", long, func(p *depweight.Params) { p.Weighting = false }, 3, 9 + 14},
		"no penalty": {"Owls hunt mice.", long,
			func(p *depweight.Params) { p.Weighting, p.ExtraPenalty = false, 0 }, 3, 9},
		"IDF on both": {"Owls hunt mice.", "Owls hunt mice.", func(p *depweight.Params) {
			p.IDF, p.DocumentFrequencies = depweight.IDFBoth, frequencies
		}, 1.5, 0},
		"IDF on the unpaired": {"Owls hunt mice.", "Owls hunt the mice.", func(p *depweight.Params) {
			p.IDF, p.DocumentFrequencies, p.Weighting = depweight.IDFUnpaired, frequencies, false
		}, 3, 0.25},
	} {
		p := depweight.Published()
		test.change(&p)
		r := p.Compare(analysistest.Pair(t, test.a, test.b))
		if math.Abs(r.Similarity-test.s)+math.Abs(r.Dissimilarity-test.d) > 1e-6 {
			t.Errorf("%s: S = %v and D = %v, want %v and %v", name, r.Similarity, r.Dissimilarity, test.s, test.d)
		}
	}
}
