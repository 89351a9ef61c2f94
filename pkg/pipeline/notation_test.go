package pipeline_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// keyForms are keys of many kinds. In each, # becomes a digit from 2 to 9, and x a letter. No character of one is
// idle: changing, adding or dropping any changes what it means.
var keyForms = strings.Split(`#x + #|x^# - #x|y' = #x|f'(x)|f''(x) = #x|dy/dx = #x|x!|(x + #)!|#!|x ∈ A|x ∉ B|A ∪ B|A ∩ B'|A ⊂ B|`+
	`AB ∥ CD|x ≥ #|x < -#|y ≠ #x|¦x + ##¦|sqrt(# - x^2)|ln(x - ##)|arcsin(#x)|log_2(#x)|sin(#x)|e^(-#x)|x_1 + x_2|`+
	`#############|####################|#.##*10^-2# T|10^4##|#:-#|(#, -#)|[#, 1#)|#x/1#|GMm/r^#|M - m|∫x dx|p ∧ q|¬p ∨ q|`+
	`x ≡ # mod 1#|#√x|#πr^#|#x + #i|f(g(x))|x̄ + #|P(A) + P(B)|∑x^#|x ∝ y|-##|#/1#`, "|")

func randomKey(random *rand.Rand, form string) string {
	letter := rune("xtuz"[random.IntN(4)])
	if strings.Contains(form, "dx") {
		letter = 'x'
	}
	return strings.Map(func(r rune) rune {
		switch r {
		case '#':
			return rune('3' + random.IntN(7))
		case 'x':
			return letter
		case '¦':
			return '|'
		}
		return r
	}, form)
}

// alike are the groups of characters of which one is put for another.
var alike = []string{"3456789", "+-", "∈∉", "∪∩", "⊂⊃", "∥⊥", "≥>≤<", "=≠", "∧∨", "ABQ", "xtuzw", "[(", "/*"}

// slips returns a key with one meaningful character changed, added or dropped, in each way that it can be.
func slips(random *rand.Rand, key string) (all []string) {
	runes := []rune(key)
	isLetter := func(i int) bool { return i >= 0 && i < len(runes) && runes[i] >= 'a' && runes[i] <= 'z' }
	for i, r := range runes {
		edit := func(with string) { all = append(all, string(runes[:i])+with+string(runes[i+1:])) }
		if r == ' ' || isLetter(i) && (isLetter(i-1) || isLetter(i+1)) {
			continue // A slip in a function's name is one of spelling.
		}
		for _, group := range alike {
			if others := []rune(strings.ReplaceAll(group, string(r), "")); strings.ContainsRune(group, r) {
				edit(string(others[random.IntN(len(others))]))
			}
		}
		// A product needs no sign, and nor does an index. "≥ 3" answers as well as "x ≥ 3" does.
		if !strings.ContainsRune("*_,", r) && (i > 0 || !strings.ContainsAny(key, "≥<")) {
			edit("")
		}
		if isLetter(i) {
			edit(string(r) + []string{"'", "!", "²", "̇"}[random.IntN(4)])
		} else if r >= '0' && r <= '9' && (i+1 == len(runes) || runes[i+1] == ' ') {
			edit(string(r) + []string{"7", "!", "w", "²"}[random.IntN(4)])
		}
	}
	return slices.DeleteFunc(append(all, "-"+key, "√"+key), func(slip string) bool { return slip == key })
}

func TestAKeyIsRightAndNoSlipOfItIsSurelyRight(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		random := rand.New(rand.NewPCG(27, 1))
		for _, frame := range []string{"%s", "%s", "The result is %s here."} {
			for _, form := range keyForms {
				key := randomKey(random, form)
				reference := fmt.Sprintf(frame, key)
				grader := testenv.Must(p.Prepare(t.Context(), simple("What is it?", reference), pipeline.Options{}))
				if a := testenv.Must(grader.Assess(t.Context(), reference)); a.Verdict != pipeline.Correct || a.Uncertain {
					t.Errorf("%q, typed exactly, is %s: %v", reference, a.Verdict, a.Reasons)
				}
				for _, slip := range slips(random, key) {
					slip = fmt.Sprintf(frame, slip)
					if a := testenv.Must(grader.Assess(t.Context(), slip)); a.Verdict == pipeline.Correct && !a.Uncertain {
						t.Errorf("%q is surely right for %q", slip, reference)
					}
					if random.IntN(4) > 0 {
						continue
					}
					if r := testenv.Must(p.Score(t.Context(), reference, slip, pipeline.Options{})); r.Paraphrase && !r.Uncertain {
						t.Errorf("%q is surely a paraphrase of %q", slip, reference)
					}
				}
			}
		}
	})
}

func TestNoFaultOfNotationIsSureAndWrong(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		var right, notSurelyWrong tally
		for _, row := range slices.Concat(cases("notation-faults.jsonl"), cases("dev-notation.jsonl")) {
			a, description := assessRow(t, p, &row)
			right.add((a.Verdict == pipeline.Correct) == row.Positive, description)
			notSurelyWrong.add((a.Verdict == pipeline.Correct) == row.Positive || a.Uncertain, description)
		}
		right.atLeast(t, "rightly accepted or rejected", 0.95)
		notSurelyWrong.atLeast(t, "right or in doubt", 1)
	})
}

func TestALetterThatIsTwoUnitsIsDoubtedInTheOtherCase(t *testing.T) {
	for _, test := range []struct {
		key, answer string
		doubted     bool
	}{
		{"3 S", "3 s", true}, {"3 s", "3 S", true}, {"0.1 M", "0.1 m", true}, {"The field is 5 T.", "the field is 5 t", true},
		{"2H", "2h", true}, {"6 V", "6 v", false}, {"3 s", "3 s", false}, {"T cells", "t cells", false},
	} {
		e := pipeline.Exercise{References: []pipeline.Reference{{Text: test.key}}}
		if a := converse(loaded(), e, test.answer); a.Uncertain != test.doubted {
			t.Errorf("%q for %q gives %+v", test.answer, test.key, a.Reasons)
		}
	}
}

func TestExclamationMarksAfterAWordAreNoNotation(t *testing.T) {
	for _, ending := range []string{"!!", " !!!", "?!", "!?!", "...!"} {
		if r := score("Enzymes speed up reactions.", "Enzymes speed up reactions"+ending); !r.Paraphrase || r.Uncertain {
			t.Errorf("%q gives %+v", ending, r.Reasons)
		}
	}
}

func TestThePunctuationOfProseIsNoNotation(t *testing.T) {
	for _, pair := range [][2]string{
		{"She co-founded the school with her brother.", "She cofounded the school with her brother."},
		{"He named the ship ''Hope'' after his mother.", `He named the ship "Hope" after his mother.`},
		{"Ada Reed (May 8, 1770 -- June 6, 1852) was a painter.", "Ada Reed (8 May 1770 -- 6 June 1852) was a painter."},
	} {
		if r := score(pair[0], pair[1]); !r.Paraphrase || r.Uncertain {
			t.Errorf("%q gives %+v", pair[0], r.Reasons)
		}
	}
}
