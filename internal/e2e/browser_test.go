package e2e

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

type browser struct {
	t   *testing.T
	ctx context.Context
}

func openBrowser(t *testing.T, url string) browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Tool(t, "chromium")),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	b := browser{t, ctx}
	b.do(chromedp.EmulateViewport(1120, 800), chromedp.Navigate(url))
	return b
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b browser) evaluate(script string) string {
	return testenv.Must(chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+script+")")))
}

// see waits until the elements that match a selector, joined by |, hold a text.
func (b browser) see(selector, want string) {
	b.t.Helper()
	waitFor(b.t, selector+" to show "+want, func() bool {
		return strings.Contains(b.evaluate(`[...document.querySelectorAll('`+selector+`')].map((e) => e.textContent).join("|")`), want)
	})
}

// fits checks that nothing pushes the page sideways. It saves a screenshot too, if
// $PARAPHRASED_SCREENSHOTS names a folder.
func (b browser) fits(name string) {
	b.t.Helper()
	if b.evaluate("document.documentElement.scrollWidth > innerWidth") == "true" {
		b.t.Errorf("%s is wider than the screen", name)
	}
	if dir := os.Getenv("PARAPHRASED_SCREENSHOTS"); dir != "" {
		if err := os.WriteFile(filepath.Join(dir, name+".png"), testenv.Must(chromedp.Run(b.ctx, chromedp.FullScreenshot(100))), 0o600); err != nil {
			b.t.Fatal(err)
		}
	}
}

func (b browser) fill(selector, text string) {
	b.do(chromedp.SetValue(chromedp.CSS(selector), text), chromedp.Focus(chromedp.CSS(selector)))
}

func TestPlayground(t *testing.T) {
	address := freeAddress()
	startServer(t, address)
	b := openBrowser(t, "http://"+address)
	b.see("#compare mark.conflict", "Moon orbits the Earth|Earth orbits the Moon")
	b.see("#compare .frame", "ARG1")
	b.fits("compare")

	const markup = `<img src=x onerror="document.title='hacked'">`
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
	if answer := testenv.Must(exec.Command("sh", "-c", curl).Output()); !strings.Contains(string(answer), `"kind":"negation"`) {
		t.Errorf("%s gives %s", curl, answer)
	}
	b.do(chromedp.EmulateViewport(360, 700))
	b.fits("compare-phone")

	b.fill("#text-b", strings.Repeat("x", 5001))
	b.do(chromedp.KeyEvent("\t\r"))
	b.see("#error", "That is too long")

	b.do(chromedp.Focus(chromedp.CSS("#tab-compare")), chromedp.KeyEvent(kb.ArrowRight))
	b.see("#assess .headline", "Partly right")
	b.see("#assess mark.missing", "the water evaporates")
	b.fits("assess-phone")

	b.do(chromedp.Navigate("http://" + address + "/docs"))
	b.see("#assess pre", `"verdict": "partial"`)
	b.fits("docs-phone")
	b.do(chromedp.EmulateViewport(1120, 800))
	b.fits("docs")
}

func TestPlaygroundTakesAKeyAndAProfile(t *testing.T) {
	address := freeAddress()
	startServer(t, address, "--api-keys-file", testenv.WriteFile(t, "keys", "sesame\n"), "--profiles", filepath.Join(testenv.Root(), "profiles"))
	b := openBrowser(t, "http://"+address)
	b.see("#error", "needs an API key")
	b.do(chromedp.SendKeys(chromedp.CSS("#key"), "sesame\t"))
	b.see("#profile option", "default|open")
	b.do(chromedp.SendKeys(chromedp.CSS("#profile"), "o"))
	b.see("#compare .curl", `"profile":"open"`)
	if strings.Contains(b.evaluate("document.body.innerText"), "sesame") {
		t.Error("the page shows the key")
	}
}
