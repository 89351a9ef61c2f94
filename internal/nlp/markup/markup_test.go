package markup_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/nlp/markup"
)

func TestPlainText(t *testing.T) {
	for source, want := range map[string]string{
		`\(\frac{3}{4}\)`: "3/4", `\frac{x+1}{2}`: "(x+1)/2", `$5\,\text{kg}$`: "5 kg", `$$\sqrt{2}$$`: "√2",
		`\(x^{10} \leq y_1\)`: "x^10 ≤ y1",
		`\(90^\circ\)`:        "90°", `$\frac12$`: "1/2", "$5 and $6": "$5 and $6", "$5-$6": "$5-$6",
		`C:\tools\new`: `C:\tools\new`,
		"10³ m²":       "10^3 m^2", "Ca²⁺": "Ca2+", "10⁻³": "10^-3", "<p>": "<p>",
	} {
		if got := markup.Read(source, false).String(); got != want {
			t.Errorf("%s reads as %s, want %s", source, got, want)
		}
	}
}

func TestHTML(t *testing.T) {
	for source, want := range map[string]string{
		"<p>doesn&#39;t</p>": "doesn't", "CO<sub>2</sub>": "CO2",
		"2<sup>n+1</sup> on the 4<sup>th</sup>": "2^(n+1) on the 4th",
		"<ul><li>a</li><li>b</li></ul>":         "a b", "x &lt; 3 & y < 4": "x < 3 & y < 4", "a<b": "a<b", "<p><br></p>": "",
		"<s>red</s>bl<b>ue</b><script>x</script><!-- y -->": "blue", `<p>\(\frac{1}{2}\)</p>`: "1/2",
	} {
		if got := strings.Join(strings.Fields(markup.Read(source, true).String()), " "); got != want {
			t.Errorf("%s reads as %s, want %s", source, got, want)
		}
	}
}

func TestSpansIndexTheSource(t *testing.T) {
	if from, to, text := markup.Read("<b>é</b> can&#39;t", true).Source(2, 7); from != 9 || to != 18 ||
		text != "can&#39;t" {
		t.Errorf("got %d to %d, %s", from, to, text)
	}
}

func TestWrapped(t *testing.T) {
	for source, want := range map[string]bool{`<p dir="ltr">Lima</p>` + "\n": true, "<p>": false,
		"use <b> and </b> for bold": false} {
		if markup.Wrapped(source) != want {
			t.Errorf("%q: want %t", source, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`<p>é&amp;<sup>2</sup>\(\frac{a^{b}}{\sqrt2}\) $x$ ²</p><b`)
	f.Add("\xff<a\xff>\r\n&#x1F600;\\")
	f.Fuzz(func(t *testing.T, source string) {
		for _, isHTML := range []bool{false, true} {
			text, last := markup.Read(source, isHTML), 0
			for i := range text.Len() {
				from, to, _ := text.Source(i, i+1)
				if from < last || to < from {
					t.Fatalf("character %d is from %d to %d, after one from %d", i, from, to, last)
				}
				last = from
			}
		}
	})
}

func TestOnlyWhatAReaderSeesIsRead(t *testing.T) {
	for source, want := range map[string]string{
		"n\u200bo\u00adt it\ufe0f": "not it", "N\u041e\u0422 n\u03bft": "NOT not", "ρgh and сор": "ρgh and сор",
		"5\u03364\u0336 56": "56", "x =\u0338 y": "x =\u0338 y", "lead ~~tin~~ ore": "lead ore", "~~x": "~~x",
		`a<span style="DISPLAY: none"><span>b</span>c</span> d`:                          "a d",
		`<p hidden>b</p><i style="font-size:0px">c</i><i style="font-size:0.9em">d</i>`:  "d",
		`<u style="color:#fff">b</u><p style="background:navy"><u style="color:white">c`: "c",
		`<b style="text-decoration: underline line-through">b</b><br>c`:                  "c",
		`<b style="background-color:white;opacity:0.8">b</b><b style="opacity:0">c</b>`:  "b",
	} {
		if got := strings.Join(strings.Fields(markup.Read(source, true).String()), " "); got != want {
			t.Errorf("%+q reads as %+q, want %+q", source, got, want)
		}
	}
}

func TestCanvasFormulas(t *testing.T) {
	for source, want := range map[string]string{
		`so [LaTeX: x=\frac{1}{2a}] (/equation_images/x%253D(1)?scale=1).`: "so x=1/(2a).", `LaTeX: \sqrt[3]{8}`: "∛8",
		`<img alt="LaTeX: x=7">`: "x=7", `<img data-equation-content="a&lt;b" alt="c">`: "a<b", `<img alt="x=7">`: "",
	} {
		if got := markup.Read(source, true).String(); got != want {
			t.Errorf("%s reads as %s, want %s", source, got, want)
		}
	}
}

func TestAListOfStatementsLosesItsMarkers(t *testing.T) {
	const prose = "Roots take in water. Leaves make the sugar."
	for source, want := range map[string]string{
		"1. Roots take in water. 2. Leaves make the sugar.":        prose,
		" (a) Roots take in water\r\n (b) Leaves make the sugar.":  prose,
		"• Roots take in water\n• Leaves make the sugar.":          prose,
		"- Roots take in water.\n\n- Leaves make the sugar.\n":     prose,
		"1) The answer is 2. 2) So the next is 7. 7. That is all.": "The answer is 2. So the next is 7. 7. That is all.",
		"1. mitosis\n2. meiosis":                                   "", "- x + y = 2\n- x - y = 3": "", "It rose by 1. Then it fell by 2. That is all.": "",
		"1. Roots take in water.": "", "How many are there? 2. And how many now? 3. That is all.": "", "": "",
	} {
		if got, _ := markup.Read(source, false).Unlisted(); got.String() != cmp.Or(want, source) {
			t.Errorf("%q reads as %q", source, got)
		}
	}
	menu, counted := markup.Read("1. Café au lait\n2. Thé au citron", false).Unlisted()
	if _, _, text := menu.Source(14, 17); text != "Thé" || !counted {
		t.Errorf("the span is %q", text)
	}
}
