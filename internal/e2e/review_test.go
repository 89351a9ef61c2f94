package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

// troubledProxy stands before a server, and makes its API slow or fail.
type troubledProxy struct {
	url                 string
	failing             atomic.Bool
	inFlight, most, all atomic.Int64
}

func startTroubledProxy(t *testing.T, server string) *troubledProxy {
	p, forward := &troubledProxy{}, httputil.NewSingleHostReverseProxy(testenv.Must(url.Parse(server)))
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/v1/") {
			p.all.Add(1)
			p.most.Store(max(p.most.Load(), p.inFlight.Add(1)))
			time.Sleep(150 * time.Millisecond)
			if p.inFlight.Add(-1); p.failing.Load() {
				w.WriteHeader(http.StatusBadGateway)
				return
			}
		}
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(front.Close)
	p.url = front.URL
	return p
}

const shownAnswer = `document.querySelector("#answer blockquote .text").textContent`

// startCourse returns a server at which a class has answered, and a student has disputed a mark.
func startCourse(t *testing.T) replica {
	server := startReplica(t, filepath.Join(t.TempDir(), "marks.db"), course())
	server.assess("2-interest", "$10")
	for i := range 30 {
		server.assess("1-interest-rates", fmt.Sprintf("%s at %d shops", []string{"loans cost more", "people buy little", "it rains"}[i%3], i))
	}
	_, result := server.assess("1-interest-rates", "<img src=x> credit is dearer, so people spend less")
	server.send(http.MethodPost, fmt.Sprintf("/v1/answers/%s/dispute", result["answer_id"]), nil)
	return server
}

func (r replica) marks() any {
	_, review := r.send(http.MethodGet, "/v1/exercises/1-interest-rates/review", nil)
	return review["marks"]
}

func TestATeacherMarksByKeyboardUntilSheMayStop(t *testing.T) {
	server := startCourse(t)
	b := openBrowser(t, server.url+"/review")
	b.see("#sign-in:not([hidden])", "Teacher's key")
	b.do(chromedp.SendKeys(chromedp.CSS("#key"), "chalk\r"))
	b.see(".exercises li:first-child", "1 answer is disputed")
	b.fits("review-list")
	b.click(".exercises a")
	b.see("#answer", "A student disputes this mark")
	b.see("#answer mark.matched", "people spend less")
	b.see("#question li", "Borrowing becomes more expensive")
	b.want(`document.querySelector("main img")`, "null")
	b.fits("review")

	b.do(chromedp.KeyEvent("a\r"))
	b.see("#last", "2 ideas ticked, saved")
	if _, result := server.assess("1-interest-rates", "<img src=x> credit is dearer, so people spend less"); result["points"] != 3.0 {
		t.Errorf("after the mark, got %v", result)
	}
	b.do(chromedp.KeyEvent("u"))
	b.see("#answer", "credit is dearer")
	waitFor(t, "the undo", func() bool { return server.marks() == 0.0 })

	b.do(chromedp.EmulateViewport(360, 700))
	b.fits("review-phone")
	b.click(`[data-points="3"]`)
	for b.see("#last", "saved"); b.evaluate(`document.querySelector(".enough")`) == "null"; b.see("#last", "saved") {
		if b.evaluate(`document.querySelector("#answer blockquote")`) != "null" {
			b.do(chromedp.KeyEvent(map[byte]string{'l': "2", 'p': "1", 'i': "w"}[b.evaluate(shownAnswer)[0]]))
		}
	}
	if b.fits("review-enough"); server.marks().(float64) > 28 {
		t.Errorf("she had to mark %v of 31", server.marks())
	}
}

func TestQuickMarksOutliveASlowAndFailingServerAndAClosedTab(t *testing.T) {
	server := startCourse(t)
	proxy := startTroubledProxy(t, server.url)
	b := openBrowser(t, proxy.url+"/review#key=chalk&exercise=1-interest-rates")
	b.see("#answer", "disputes")
	b.want("location.hash", "#exercise=1-interest-rates")
	given := map[string]float64{}
	mark := func(n int) {
		for range n {
			points := len(given) % 4
			given[b.evaluate(shownAnswer)] = float64(points)
			b.do(chromedp.KeyEvent(fmt.Sprint(points)))
		}
	}
	mark(5)
	proxy.failing.Store(true)
	mark(5)
	b.see(".error:not([hidden])", "Your marks are kept here")
	b.see(".state", "not saved yet")
	if len(given) != 10 || proxy.most.Load() != 1 {
		t.Errorf("she saw %d answers, with up to %d requests in flight", len(given), proxy.most.Load())
	}
	tab := b.replaceTab(proxy.url + "/review#key=chalk")
	proxy.failing.Store(false)
	tab.see(".exercises", "10 marked")
	for answer, points := range given {
		if _, result := server.assess("1-interest-rates", answer); result["points"] != points || result["decided_by"] != "teacher" {
			t.Errorf("%q was given %v, and has %v", answer, points, result["points"])
		}
	}
}

func TestOneTeacherDoesNotUnknowinglyReplaceAnothersMark(t *testing.T) {
	server := startCourse(t)
	link := server.url + "/review#key=chalk&exercise=1-interest-rates"
	one, other := openBrowser(t, link), openBrowser(t, link)
	one.see("#answer", "credit is dearer")
	other.see("#answer", "credit is dearer")
	answer := one.evaluate(shownAnswer)
	one.do(chromedp.KeyEvent("3"))
	one.see("#last", "saved")
	other.do(chromedp.KeyEvent("1"))
	other.see("#remarks", "3 of 3 points, and that stands")
	other.want(`document.querySelector("#undo").disabled`, "true")
	other.click("#remarks button")
	waitFor(t, "the second mark", func() bool {
		_, result := server.assess("1-interest-rates", answer)
		return result["points"] == 1.0
	})
}
