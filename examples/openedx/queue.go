package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	callTimeout   = 20 * time.Second
	maxReplyBytes = 4 << 20
)

var (
	errEmpty     = errors.New("the queue is empty")
	errLoggedOut = errors.New("the queue refuses this login")
	// errUngradable is a fault of one submission, which waiting would not mend.
	errUngradable = errors.New("a submission is left ungraded")
)

// queue is a session with Open edX's XQueue.
type queue struct {
	base                 *url.URL
	name, user, password string
	client               *http.Client
	scale                scale
	// posted has the ids of the latest submissions that were graded.
	posted []string
}

func newQueue(address, name, user, password string) (*queue, error) {
	base, err := url.Parse(address)
	if err != nil || base.Host == "" || user == "" || password == "" {
		return nil, errors.New("give the queue's URL as -xqueue, and set XQUEUE_USER and XQUEUE_PASSWORD")
	}
	base.Path = cmp.Or(base.Path, "/") // or no cookie would match
	// A redirect leads to a login page, and the password must follow none.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &queue{base: base, name: name, user: user, password: password, client: &http.Client{Timeout: callTimeout, CheckRedirect: stay}}, nil
}

// send returns a reply's content, and whether the queue says that the call did its job.
func (q *queue) send(method, action string, values url.Values) (content string, ok bool, err error) {
	address, body := q.base.JoinPath(action+"/"), values.Encode()
	if method == http.MethodGet {
		address.RawQuery, body = body, ""
	}
	request, err := http.NewRequest(method, address.String(), strings.NewReader(body))
	if err != nil {
		return "", false, err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Accept", "application/json")
	request.Header.Set("Referer", address.String()) // Django wants it over HTTPS
	for _, cookie := range q.client.Jar.Cookies(address) {
		if cookie.Name == "csrftoken" {
			request.Header.Set("X-CSRFToken", cookie.Value)
		}
	}
	response, err := q.client.Do(request)
	if err != nil {
		return "", false, err
	}
	defer response.Body.Close()
	var reply struct {
		ReturnCode *int `json:"return_code"`
		Content    string
	}
	err = json.NewDecoder(io.LimitReader(response.Body, maxReplyBytes)).Decode(&reply)
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized || status == http.StatusForbidden && reply.Content == "" || status == http.StatusFound ||
		reply.Content == "login_required":
		return "", false, errLoggedOut
	case status >= http.StatusInternalServerError || status == http.StatusConflict || err != nil || reply.ReturnCode == nil:
		return "", false, fmt.Errorf("the queue answered %s with %s %.80q", action, response.Status, reply.Content)
	}
	return reply.Content, *reply.ReturnCode == 0, nil
}

func (q *queue) logIn() error {
	q.client.Jar, _ = cookiejar.New(nil)           // with no options it cannot fail
	_, _, _ = q.send(http.MethodGet, "login", nil) // this only sets the CSRF cookie
	_, ok, err := q.send(http.MethodPost, "login", url.Values{"username": {q.user}, "password": {q.password}})
	if err == nil && !ok {
		return errLoggedOut
	}
	return err
}

// call logs in when it has not yet, or when its login has expired.
func (q *queue) call(method, action string, values url.Values) (content string, ok bool, err error) {
	if q.client.Jar != nil {
		if content, ok, err = q.send(method, action, values); !errors.Is(err, errLoggedOut) {
			return content, ok, err
		}
	}
	if err := q.logIn(); err != nil {
		return "", false, err
	}
	return q.send(method, action, values)
}

// submission is a student's answer. Its header goes back as it came.
type submission struct {
	header, exercise, answer string
	// worth is the problem's points.
	worth int
}

func (s submission) id() string {
	var header struct {
		ID json.RawMessage `json:"submission_id"`
	}
	_ = json.Unmarshal([]byte(s.header), &header) // Without one, the whole header serves.
	return cmp.Or(string(header.ID), s.header)
}

// pull takes the next submission. Each level of it is JSON inside a string of the one above.
func (q *queue) pull() (submission, error) {
	content, ok, err := q.call(http.MethodGet, "get_submission", url.Values{"queue_name": {q.name}})
	switch {
	case err != nil:
		return submission{}, err
	case !ok && strings.HasSuffix(content, "is empty"):
		return submission{}, errEmpty
	case !ok:
		return submission{}, fmt.Errorf("the queue %q gives no submissions: %.80q", q.name, content)
	}
	var item struct {
		Header string `json:"xqueue_header"`
		Body   string `json:"xqueue_body"`
	}
	var body struct {
		Payload  string  `json:"grader_payload"`
		Response *string `json:"student_response"`
	}
	// The queue of edx-submissions passes on only the payload's "grader".
	var payload struct{ Exercise, Grader string }
	if json.Unmarshal([]byte(content), &item) != nil || json.Unmarshal([]byte(item.Body), &body) != nil ||
		json.Unmarshal([]byte(body.Payload), &payload) != nil || body.Response == nil {
		return submission{}, fmt.Errorf("%w: it needs a text, and a grader_payload that names an exercise", errUngradable)
	}
	// No queue passes on the problem's points either, so they follow the name, as in "rates/3".
	name, worth, _ := strings.Cut(cmp.Or(payload.Exercise, payload.Grader), "/")
	s := submission{header: item.Header, exercise: name, answer: *body.Response}
	if s.worth, err = strconv.Atoi(cmp.Or(worth, "1")); err != nil || s.worth < 1 {
		return submission{}, fmt.Errorf("%w: %.20q is no whole number of points", errUngradable, worth)
	}
	// edx-submissions acknowledges a grade that it has failed to record, and offers the submission again.
	if slices.Contains(q.posted, s.id()) {
		log.Printf("the queue has not kept the grade of submission %.40s, and offers it again; its own log says why", s.id())
	}
	return s, q.scale.check(s.worth)
}

func (q *queue) post(s submission, g grade) error {
	body, err := json.Marshal(g)
	if err != nil {
		return err
	}
	content, ok, err := q.call(http.MethodPost, "put_result",
		url.Values{"xqueue_header": {s.header}, "xqueue_body": {string(body)}})
	if err == nil && !ok {
		return fmt.Errorf("%w: the queue refused its grade: %.80q", errUngradable, content)
	} else if err == nil {
		const remembered = 1000
		q.posted = append(q.posted[max(0, len(q.posted)-remembered):], s.id())
	}
	return err
}
