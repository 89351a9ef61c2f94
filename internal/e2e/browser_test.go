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

	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

type browser struct {
	t   *testing.T
	ctx context.Context
}

func openBrowser(t *testing.T, url string) browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Tool(t, "chromium")),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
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

// replaceTab opens a new tab of the same browser, and stops the old one's page as closing it would.
func (b browser) replaceTab(url string) browser {
	b.evaluate(`Event.prototype.preventDefault = () => {}, location.replace("about:blank")`)
	ctx, cancel := chromedp.NewContext(b.ctx)
	b.t.Cleanup(cancel)
	tab := browser{b.t, ctx}
	tab.do(chromedp.Navigate(url))
	return tab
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
	var shown string
	defer func() {
		if !strings.Contains(shown, want) {
			b.t.Logf("it shows %.500q", shown)
		}
	}()
	waitFor(b.t, selector+" to show "+want, func() bool {
		shown = b.evaluate(`[...document.querySelectorAll('` + selector + `')].map((e) => e.textContent).join("|")`)
		return strings.Contains(shown, want)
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
		if err := os.WriteFile(filepath.Join(dir, name+".png"),
			testenv.Must(chromedp.Run(b.ctx, chromedp.FullScreenshot(100))), 0o600); err != nil {
			b.t.Fatal(err)
		}
	}
}

func (b browser) fill(selector, text string) {
	b.do(chromedp.SetValue(chromedp.CSS(selector), text), chromedp.Focus(chromedp.CSS(selector)))
}

func (b browser) click(selector string) { b.do(chromedp.Click(chromedp.CSS(selector))) }

// want checks a script's value once, with no waiting.
func (b browser) want(script, want string) {
	b.t.Helper()
	if got := b.evaluate(script); got != want {
		b.t.Errorf("%s is %q, want %q", script, got, want)
	}
}

// settle waits until no view is waiting for the server.
func (b browser) settle() {
	b.t.Helper()
	waitFor(b.t, "an answer", func() bool {
		const idle = `!document.querySelector("[aria-busy=true]") && !!document.querySelector("[aria-busy]")`
		return b.evaluate(idle) == "true"
	})
}

// submit types a text into a field, and sends its form.
func (b browser) submit(selector, text string) {
	b.fill(selector, text)
	b.do(chromedp.KeyEvent("\r", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

// openPlayground starts a server, and waits for the first result.
func openPlayground(t *testing.T, args ...string) (b browser, server *exec.Cmd, url string) {
	address := freeAddress()
	server = startServer(t, address, args...)
	b = openBrowser(t, "http://"+address)
	b.settle()
	return b, server, "http://" + address
}
