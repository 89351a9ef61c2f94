package e2e

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

func openAssess(t *testing.T, args ...string) browser {
	b, _, _ := openPlayground(t, args...)
	b.click("#tab-assess")
	b.see("#assess .headline", "points")
	b.catchSaves()
	return b
}

// catchSaves puts the text of a saved file in window.saved.
func (b browser) catchSaves() {
	b.evaluate(`URL.createObjectURL = (blob) => (blob.text().then((text) => { window.saved = text; }), "#")`)
	b.evaluate(`HTMLAnchorElement.prototype.click = () => {}`)
}

func (b browser) load(content string) {
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#exercise-file"), []string{testenv.WriteFile(b.t, "exercise.json", content)}))
}

// values returns those of the controls that match a selector, with a bar between them.
func values(selector string) string {
	return `[...document.querySelectorAll("` + selector + `")].map((e) => e.value).join("|")`
}

func TestEveryPartOfAFileIsShownAndSaved(t *testing.T) {
	const file = `{"question": "Which <b>tag</b> opens a paragraph?", "format": "html", "max_points": 2, "step": 1,
		"equivalents": [["tag", "element"]], "marking_notes": "Be kind.",
		"references": [{"id": "p", "kind": "expectation", "text": "&lt;p&gt;", "points": 2, "match": "exact", "exact_case": true,
			"wordings": ["the p tag"], "reject": ["div"], "ignore": ["html"], "hint": "Its first letter?", "hints": ["Not q."]}],
		"examples": [{"answer": "para", "stated": ["p"]}]}`
	b := openAssess(t)
	b.load(file)
	b.see("#expectations summary", "other ways to say it, do not accept, ignore, later hints, capitals count")
	b.want(values("#assess details[open] textarea"), "the p tag|div|html|Not q.|Be kind.|tag = element")
	b.settle()
	b.click("#own-marks summary")
	b.see("#own-marks li", "“para” has Idea 1")
	b.submit("#answer", "<p>")
	b.see("#assess .main .headline", "Correct")
	b.see("#assess .main mark.matched", "<p>")
	b.fits("assess-file")

	b.click("#save-exercise")
	waitFor(t, "the file", func() bool { return b.evaluate("window.saved") != "undefined" })
	var want, got any
	testenv.Check(t, json.Unmarshal([]byte(file), &want))
	if testenv.Check(t, json.Unmarshal([]byte(b.evaluate("saved")), &got)); !reflect.DeepEqual(got, want) {
		t.Errorf("it saved %v", got)
	}
	b.do(chromedp.SendKeys(chromedp.CSS("[data-field=id]"), "x\t"))
	b.submit("[data-field=wordings]", "")
	b.submit("#answer", "the p tag")
	b.see("#assess .main .headline", "0 of 2")
	b.want(`/"id":"(xp|px)".*"stated":\["\1"\]/.test(document.querySelector("#assess .curl").textContent)`, "true")
}

func TestSaveRefusesInThePagesWords(t *testing.T) {
	b := openAssess(t)
	b.do(chromedp.EmulateViewport(360, 640))
	b.submit("#misconceptions textarea", "The water evaporates.")
	b.see("#assess .problems", "Error, Idea 2: This states Misconception 1, so")
	waitFor(t, "the error to come into view", func() bool { return b.evaluate(inView("#assess .problems")) == "true" })
	b.fits("assess-error-phone")
	b.click("#save-exercise")
	b.see("#assess .error", "Not saved. Idea 2: This states Misconception 1")

	b.load(`{"question": "Give the past tense of teach.", "references": [{"text": "taught"}], "examples": [{"answer": "x", "points": 5}]}`)
	b.see("#assess .error", "Your mark on “x”")
	b.click("#save-exercise")
	b.see("#assess .error", "Not saved. Your mark on “x”: points is 5")
	b.want("window.saved", "undefined")
	b.click("#clear-marks")
	b.see("#assess .problems", "Choose “exactly” beside it")
}

func TestRemovalsAreUndoneAndANewExerciseIsEmpty(t *testing.T) {
	b := openAssess(t)
	b.load(`{"references": [{"text": "Ice melts.", "points": 2}, {"text": "Water flows."}], "examples": [{"answer": "thaw", "points": 2}]}`)
	b.see("#any-of", "full marks need the one that is worth most")
	b.click("#clear-marks")
	b.click("#expectations .remove")
	b.see("#removed", "Idea 1 was removed.")
	b.click("#put-back")
	b.click("#put-back")
	b.see("#own-marks", "1 answer")
	b.want(values("#expectations [data-field=text]"), "Ice melts.|Water flows.")
	b.settle()

	b.click("#new-exercise")
	b.want(strings.Replace(values("#assess textarea, [data-field=hint]"), `"|"`, `""`, 1), "")
	b.click("#assess .undo")
	b.see("#own-marks", "1 answer")
}

func TestATutorsWordsEarnNothingAndADenialIsNotRed(t *testing.T) {
	b := openAssess(t)
	b.click("[data-add=turns]")
	b.fill("[name=student]", "idk")
	b.fill("[name=tutor]", "Teacher: the water evaporates.")
	b.submit("#answer", "The sun heats the water. The sun does not absorb the water.")
	b.see("#assess .main .text", "does not absorb")
	b.see("#assess .main .headline", "1 of 2")
	b.want(`document.querySelectorAll("#assess .main mark.conflict").length`, "0")
	b.fits("assess-turns")
}

func TestEveryExamplePassesItsOwnCheck(t *testing.T) {
	b := openAssess(t, "--encoder", testenv.Encoder(t))
	for n := 1; n <= 5; n++ {
		b.click(fmt.Sprintf("#assess .examples button:nth-of-type(%d)", n))
		b.settle()
		b.want(`document.querySelector("#assess .problems")?.textContent`, "undefined")
	}
}

func TestQuoteMarksMergeNoStudentsRows(t *testing.T) {
	const column = "\"it evaporates\nit dries\nidk\nit goes down 5\""
	b := openAssess(t)
	b.click("#mode-column")
	b.submit("#column", column)
	b.see("#assess .headline", "of 4 correct")
	b.see("#quoted", "Lines 1 to 4 are between quote marks, and are read as separate answers.")
	b.click("#other-quoted")
	b.see("#assess .headline", "of 1 correct")

	// A spreadsheet's own table settles it.
	b.evaluate(`(() => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", '"two\r\nthree"\r\n');
		clipboardData.setData("text/html", '<table><tr><td>"two</td></tr><tr><td>three"</td></tr></table>');
		document.querySelector("#column").dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
	})()`)
	b.submit("#column", "\"two\nthree\"\n")
	b.see("#assess .headline", "of 2 correct")
}

func TestTheArcsLabelsCanBeReadOnAPhone(t *testing.T) {
	b, _, _ := openPlayground(t)
	b.do(chromedp.EmulateViewport(360, 640))
	b.want(`[...document.querySelectorAll(".arc text")].every((e) => e.getScreenCTM().a * parseFloat(getComputedStyle(e).fontSize) >= 11)`, "true")
}
