package e2e

import (
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/paraphrased/paraphrased/internal/base/files"
	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/embedded"
)

func TestPlayground(t *testing.T) {
	address := freeAddress()
	startServer(t, address)
	b := openBrowser(t, "http://"+address)
	b.see("#compare mark.conflict", "Moon orbits the Earth|Earth orbits the Moon")
	b.see("#compare .frame", "ARG1")
	b.see("#no-encoder:not([hidden])", "--encoder hub")
	b.fits("compare")

	const markup = `<img src=x onerror="document['title']='hacked'">`
	b.fill("#text-a", "🙂👩‍🔬 Copper conducts heat. "+markup)
	b.fill("#text-b", "Copper does not conduct heat.")
	b.do(chromedp.KeyEvent("\t\r"))
	b.see("#compare mark.conflict", "conducts|does not conduct")
	b.see("#compare .text", markup)
	b.see("#compare .arc.unpaired", "✗ neg")
	b.see("#compare .arc.paired", "nsubj")
	if b.evaluate(`document.querySelector("main img") || document.title == "hacked"`) != "false" {
		t.Error("the markup became part of the page")
	}
	curl := b.evaluate(`document.querySelector("#compare .curl").textContent`)
	if answer := testenv.Must(exec.Command("sh", "-c", curl).Output()); !strings.Contains(
		string(answer),
		`"kind":"negation"`,
	) {
		t.Errorf("%s gives %s", curl, answer)
	}
	b.want(`document.querySelector("#compare .result").innerText.includes("of its content")`, "false")
	b.click("#compare .copy")
	b.see("#compare .copy", "Copied")
	b.do(chromedp.EmulateViewport(360, 700))
	b.fits("compare-phone")

	b.fill("#text-b", strings.Repeat("x", 5001))
	b.do(chromedp.KeyEvent("\t\r"))
	b.see("#compare .error", "Text B is too long: it has 5001 characters, and the limit is 5000.")

	b.do(chromedp.Focus(chromedp.CSS("#tab-compare")), chromedp.KeyEvent(kb.ArrowRight))
	b.see("#assess .headline", "Partly right")
	b.see("#assess mark.missing", "evaporates")
	b.see("#assess .feedback", "What happens to water as it warms?")
	b.fits("assess-phone")
	colour := `getComputedStyle(document.querySelector("#assess .headline")).color`
	partly := b.evaluate(colour)
	b.submit("#answer", "the sun does not heat the watter")
	b.see("#assess .notice", "“watter” as “water”")
	if b.evaluate(colour) == partly {
		t.Error("partly right has the colour of wrong")
	}
	b.submit("#misconceptions textarea", strings.Repeat("x", 5500))
	b.see("#assess .error", "Misconception 1 is too long")
	b.evaluate("scrollTo(0, 0)")
	b.want(inView("#assess .error"), "true")

	b.do(chromedp.Navigate("http://" + address + "/docs"))
	b.see("#assess pre", `"verdict": "partial"`)
	b.see("#assess pre", "curl 'http://"+address+"/v1/assess'")
	b.click("#assess .copy")
	b.see("#assess .copy", "Copied")
	b.fits("docs-phone")
	b.do(chromedp.EmulateViewport(1120, 800))
	b.fits("docs")
}

func TestPlaygroundTakesAKeyAndAProfile(t *testing.T) {
	address := freeAddress()
	startServer(t, address, "--api-keys-file", testenv.WriteFile(t, "keys", "sesame\n"), "--profiles",
		filepath.Join(testenv.Root(), "profiles"))
	b := openBrowser(t, "http://"+address)
	b.see("#compare .error", "needs an API key")
	b.do(chromedp.SendKeys(chromedp.CSS("#key"), "ses\t"))
	b.see("#compare .error", "does not accept that API key")
	b.do(chromedp.Focus(chromedp.CSS("#key")), chromedp.KeyEvent(kb.End+"ame\t"))
	b.see("#profile option", "default|open")
	b.do(chromedp.SendKeys(chromedp.CSS("#profile"), "o"))
	b.see("#compare .curl", `"profile":"open"`)
	if strings.Contains(b.evaluate("document.body.innerText"), "sesame") {
		t.Error("the page shows the key")
	}
}

func TestPlaygroundWithTheEncoder(t *testing.T) {
	b, _, _ := openPlayground(t, "--encoder", testenv.Encoder(t))
	b.click("#compare .examples button:nth-of-type(2)")
	b.see("#compare .reasons", "It says the same thing.")
	b.see("#compare .verdict h2", "Our verdict|Weighted dependencies|Predicate-argument matching|Encoder")
	b.want(`document.querySelector("#no-encoder").hidden`, "true")
	b.fits("compare-encoder")
	b.click("#compare .examples button:nth-of-type(8)")
	b.see("#compare .restatement", "In their own words")
	b.fits("compare-restatement")
	b.click("#compare .examples button:nth-of-type(9)")
	b.see("#compare .main .headline", "The meaning has changed")
	b.see("#compare .passages th[scope=row]", "✗ Changed|✓ Reworded|= Copied|− Left out")
	b.see("#compare .passages mark.conflict", "1666|1766")
	b.fits("compare-passage")

	b.click("#tab-assess")
	b.settle()
	b.click("#assess .examples button:nth-of-type(4)")
	b.see("#assess .headline", "3 of 3 points")
	b.see("#assess .evidence", "(earlier turn 2)")
	b.see("#assess .curl", `"prompts":["Does borrowing`)
	b.fits("assess-dialogue")
	b.submit("#answer", "People spend less. My uncle keeps bees.")
	b.see("#assess .extras", "My uncle keeps bees")
}

func TestATeacherCorrectsAColumnOfAnswers(t *testing.T) {
	b, _, _ := openPlayground(t)
	b.click("#tab-assess")
	b.settle()
	b.click("#assess .examples button:nth-of-type(5)")
	b.see("table.class", "it evaporates × 2")
	b.want(`document.querySelector("table.class tbody tr:nth-child(-n+2).doubtful") !== null`, "true")
	for _, answer := range []string{"it dries up", "the puddle dries up in the heat"} {
		b.mark(answer, "r")
		b.settle()
	}
	b.see("table.class tr.yes", "it just dries up")
	b.see("table.class tr.yes", "regraded from your marks")
	b.see("#assess .curl", `{"answer":"it dries up","points":1}`)
	b.fits("assess-column")

	b.submit("#column", "=1+1\n\"two\nlines\"")
	b.see("#assess .headline", "0 of 2 correct")
	b.evaluate(`navigator.clipboard.writeText = async (text) => { window.copied = text; }`)
	b.click("#assess .result .actions .copy")
	b.want(`JSON.stringify(copied.split(/\t\w+\t0\n?/))`, `["'=1+1","\"two\nlines\"",""]`)
}

func TestAFrozenServerLeavesNoFreshLookingResult(t *testing.T) {
	b, server, _ := openPlayground(t, "--timeout=1s")
	b.see("#no-encoder:not([hidden])", "encoder") // so the page knows the deadline
	if err := server.Process.Signal(syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.SendKeys(chromedp.CSS("#text-b"), "x"))
	b.see("#compare .state", "out of date")
	b.click("#compare .primary")
	b.see("#compare .state", "Waiting for the server")
	b.see("#compare .error", "did not answer within 6 seconds")
	b.see("#compare .result.stale", "Our verdict")
}

func TestAProxyWithNoReplicasIsAnOutageInPlainWords(t *testing.T) {
	address := freeAddress()
	server := startServer(t, address)
	b := openBrowser(t, "http://"+startProxy(t, address, freeAddress()))
	b.settle()
	if err := server.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	b.submit("#text-b", "Anything else.")
	b.see("#compare .error", "The service is not available just now")
}

func TestWhatAUserTypedSurvivesBackReloadAndExamples(t *testing.T) {
	b, _, _ := openPlayground(t, "--profiles", filepath.Join(testenv.Root(), "profiles"))
	b.see("#profile", "open")
	b.do(chromedp.SendKeys(chromedp.CSS("#profile"), "o"))
	b.click("#tab-assess")
	b.settle()
	b.click("#new-exercise")
	b.fill("#expectations textarea", "Bees make honey.")
	b.submit("#answer", "bees make honey")
	unchanged := func() {
		t.Helper()
		b.see("#assess:not([hidden]) .result:not(.stale) .text", "bees make honey|Bees make honey.")
		b.see("#assess .model", "Profile open")
		b.want(`[...document.querySelectorAll("#answer, #expectations [data-field=text], #profile")].map((e) => e.value)`,
			"open,Bees make honey.,bees make honey")
	}
	unchanged()
	b.click(`nav a[href="docs"]`)
	b.see("title", "API reference")
	b.evaluate("history.back()")
	unchanged()
	b.do(chromedp.Reload())
	unchanged()

	b.click("#assess .examples button")
	b.see("#assess .text", "the sun heats the water")
	b.submit("#answer", "an example that I changed")
	b.click("#assess .examples button:nth-of-type(2)")
	b.click("#assess .undo")
	unchanged()
	b.click("#assess .undo")
	b.see("#assess .text", "an example that I changed")
}

func TestEachResultNamesItsProfileAndTheListRefreshes(t *testing.T) {
	profiles := t.TempDir()
	b, _, _ := openPlayground(t, "--profiles", profiles)
	b.click("#tab-assess")
	b.see("#assess .model", "Profile default")
	long := strings.Repeat("year-nine-biology", 6)
	if err := files.Write(filepath.Join(profiles, long+".json"), []byte(embedded.DefaultProfile)); err != nil {
		t.Fatal(err)
	}
	waitFor(t, "the new profile", func() bool {
		b.click("#tab-compare")
		b.do(chromedp.Focus(chromedp.CSS("#profile")))
		return strings.Contains(b.evaluate(`document.querySelector("#profile").textContent`), long)
	})
	b.do(chromedp.SendKeys(chromedp.CSS("#profile"), "y"))
	b.click("#tab-assess")
	b.see("#assess .model", "Profile "+long)

	b.do(chromedp.EmulateViewport(390, 720))
	b.fits("long-profile-phone")
	b.submit("#answer", "the water evaporates in the heat of the sun")
	b.see("#assess .text", "in the heat of the sun")
	waitFor(t, "the verdict to come into view", func() bool {
		return b.evaluate(inView("#assess .headline")) == "true"
	})
}

func inView(selector string) string {
	return `(({ top, bottom }) => top >= 0 && bottom <= innerHeight)(document.querySelector("` + selector + `").getBoundingClientRect())`
}

// scrolling counts the elements that match a selector and scroll sideways.
func scrolling(selector string) string {
	return `[...document.querySelectorAll("` + selector + `")].filter((e) => e.clientWidth > 0 && e.scrollWidth > e.clientWidth + 1).length`
}

func TestLongSentencesAndTablesNeedNoSidewaysScrolling(t *testing.T) {
	b, _, url := openPlayground(t)
	const start = "During the long summer the hungry young foxes from the northern forest often hunted small " +
		"animals near the "
	b.fill("#text-a", start+"river.")
	b.submit("#text-b", start+"motorway.")
	b.see("#compare .arc.unpaired", "✗")
	b.see("#compare .key", "subject")
	b.want(scrolling("#compare .result div"), "0")
	b.fits("compare-long")

	b.do(chromedp.EmulateViewport(390, 720), chromedp.Navigate(url+"/docs"))
	b.want(scrolling("main *"), "0")
}
