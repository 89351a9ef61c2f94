package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

const (
	copyMarks  = "#assess .result .actions .copy"
	shownMarks = `[...document.querySelectorAll("table.class .points")].slice(0, 3).map((e) => e.querySelector("[aria-pressed=true]")?.textContent)`
	rowOrder   = `[...document.querySelectorAll("table.class td:first-child")].map((e) => e.textContent)`
)

func openClass(t *testing.T) (b browser, server *exec.Cmd, address string) {
	b, server, url := openPlayground(t)
	b.click("#tab-assess")
	b.settle()
	b.click("#assess .examples button:nth-of-type(5)")
	b.see("#assess .result:not(.stale) table.class", "it evaporates × 2")
	b.evaluate(`navigator.clipboard.writeText = async (text) => { window.copied = text; }`)
	return b, server, strings.TrimPrefix(url, "http://")
}

func TestMarksByKeyboardAreKeptAndMoveNoRow(t *testing.T) {
	b, server, address := openClass(t)
	order := b.evaluate(rowOrder)
	b.do(chromedp.Focus(chromedp.CSS("table.class .marking")), chromedp.KeyEvent("rw"))
	b.see("#assess .result:not(.stale) table.class tr:nth-child(2)", "0 of 1 point, your mark")
	b.want(shownMarks, "1,0,")
	b.want(rowOrder, order)
	b.want(`document.activeElement.closest("tr").rowIndex`, "3")

	if err := server.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_, _ = server.Process.Wait() // it was killed
	b.do(chromedp.KeyEvent("p" + kb.ArrowUp + kb.ArrowUp + "r"))
	b.see("#assess .error", "cannot be reached")
	b.want(inView("#assess .error"), "true")
	b.click(copyMarks)
	b.see(copyMarks, "Not copied")
	startServer(t, address)
	b.do(chromedp.Reload())
	b.see("#own-marks", "3 answers")
	b.see("#assess .curl", `"points":0.5`)
	b.do(chromedp.EmulateViewport(360, 700))
	b.want(`[...document.querySelectorAll("table.class strong")].filter((e) => e.getClientRects().length > 1).length`, "0")
	b.fits("assess-column-phone")
}

// mark presses some keys on the row of an answer in the playground's column.
func (b browser) mark(answer, keys string) {
	b.do(chromedp.Focus(chromedp.CSS(`[aria-label="Your mark for: `+answer+`"]`)), chromedp.KeyEvent(keys))
}

func TestQuickMarksInAColumnLandOnTheirRowsWhateverTheServerDoes(t *testing.T) {
	address := freeAddress()
	startServer(t, address)
	proxy := startTroubledProxy(t, "http://"+address)
	b := openBrowser(t, proxy.url)
	b.click("#tab-assess")
	b.click("#assess .examples button:nth-of-type(5)")
	b.submit("#column", "too long"+strings.Repeat(" x", 2500)+"\none\ntwo\nthree\nfour\nfive\nsix\nseven\neight\nnine")
	b.see("#assess .result:not(.stale) table.class tr:first-child", "Not graded")
	b.settle()
	before := proxy.all.Load()
	b.do(chromedp.Focus(chromedp.CSS("table.class .marking")), chromedp.KeyEvent("nrwr"+kb.ArrowRight+kb.PageDown+kb.End+"pwrw"))
	b.do(chromedp.Focus(chromedp.CSS("#assess [name=question]")))
	b.see("#assess .result:not(.stale) table.class tr:nth-child(8)", "your mark")
	b.want("document.activeElement.name", "question")
	if sent := proxy.all.Load() - before; proxy.most.Load() != 1 || sent > 6 {
		t.Errorf("eight marks made %d requests, up to %d at once", sent, proxy.most.Load())
	}
	proxy.failing.Store(true)
	b.do(chromedp.Focus(chromedp.CSS("table.class tr:nth-child(9) .marking")), chromedp.KeyEvent("rp"))
	b.see("#assess .error:not([hidden])", "not available")
	b.want(strings.Replace(shownMarks, ".slice(0, 3)", "", 1), ",1,0,1,0.5,0,1,0,1,0.5")
	proxy.failing.Store(false)
	b.replaceTab(proxy.url).see("#own-marks", "9 answers")
}

func TestMarksGradeOnlyTheirOwnQuestion(t *testing.T) {
	b, _, _ := openClass(t)
	b.mark("it dries up", "r")
	b.see("#assess .curl", `"examples"`)
	b.submit("#assess [name=question]", "What happens to ice in the sun?")
	b.see("#assess .curl", "What happens to ice")
	b.want(`document.querySelector("#assess .curl").textContent.includes("examples")`, "false")
	b.click("#use-marks")
	b.see("#assess .curl", `{"answer":"it dries up","points":1}`)
}

func TestOnlyWholeAndRightMarksAreCopied(t *testing.T) {
	b, _, _ := openClass(t)
	b.fill("#expectations textarea", "The sun heats the water and the water evaporates.")
	b.submit("#column", "the sun heats the water\n\n\n")
	b.see("#assess .headline", "0 of 3 correct")
	b.mark("the sun heats the water", "w")
	b.see("#assess .result:not(.stale) table.class", "your mark")
	b.click(copyMarks)
	b.want("JSON.stringify(copied)", `"the sun heats the water\tirrelevant\t0\n\tno_answer\t0\n\tno_answer\t0"`)

	b.submit("#column", "it dries\n"+strings.Repeat("x", 5001))
	b.see("table.class", "Not graded")
	b.click(copyMarks)
	b.see(copyMarks, "Not copied: 1 not graded")
}

func TestAnExerciseIsCheckedSavedAndLoaded(t *testing.T) {
	b, _, _ := openClass(t)
	b.click("[data-add=expectations]")
	b.submit("#expectations .idea:last-child textarea", "Accept any mention of heat.")
	b.see("#assess .problems", "Warning, Idea 2: This reads as a note")
	b.see("#any-of:not([hidden])", "Any 1 of these 2 ideas earns full marks")
	b.click("#require-all")
	b.see("#assess .curl", `"require":2`)
	b.fits("assess-check")

	course := filepath.Join(testenv.Root(), "examples", "course")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#exercise-file"), []string{testenv.WriteFile(t, "notes.json", "[1]")}))
	b.see("#assess .error", "notes.json is not an exercise")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#exercise-file"), []string{filepath.Join(course, "1-interest-rates.json")}))
	b.see("#assess .curl", `"wordings":["Loans cost more."]`)
	b.catchSaves()
	b.click("#save-exercise")
	waitFor(t, "the file", func() bool { return b.evaluate("window.saved") != "undefined" })
	dir, address := t.TempDir(), freeAddress()
	if err := os.WriteFile(filepath.Join(dir, "rates.json"), []byte(b.evaluate("saved")), 0o600); err != nil {
		t.Fatal(err)
	}
	startServer(t, address, "--exercises", dir)
	answer := testenv.Must(post("http://"+address+"/v1/assess", "", `{"exercise": "rates", "answer": "loans cost more"}`))
	if !strings.Contains(answer, `"points":2,"max_points":3`) {
		t.Errorf("the saved exercise gives %s", answer)
	}
}

func TestThePlaygroundShowsHowASchemeWasRead(t *testing.T) {
	b, _, _ := openPlayground(t)
	b.click("#tab-assess")
	b.settle()
	b.click("#new-exercise")
	b.fill("#answer", "wind and tidal")
	b.submit("#expectations textarea", "Any two from: wind, solar (allow sunlight), tidal")
	b.see("#assess .reading li", "Idea 1, item 2: solarAllow: sunlight")
	b.see("#assess .headline", "2 of 2 points")
	b.see("#assess .card h2", "Idea 1, item 2: not stated")
}
