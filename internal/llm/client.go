package llm

import (
	"context"
	"crypto/sha256"
	"errors"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/cache"
	"github.com/paraphrased/paraphrased/internal/base/worker"
)

// Config says which model to ask, and how.
type Config struct {
	URL, Model, Key string
	Timeout         time.Duration
	Concurrency     int
	// Context is how many tokens the model's server holds, for a question and its reply.
	Context int
	// Patient makes a question wait out a pause, where it would otherwise fail.
	Patient bool
	// CacheBytes bounds the replies that are kept.
	CacheBytes int
	// Observe is told of each question, from many goroutines.
	Observe func(Call)
}

// Call is what became of a question.
type Call struct {
	Outcome string
	// These are 0 unless the model was called.
	Elapsed                        time.Duration
	PromptTokens, CompletionTokens int
	// Err quotes no text and no key.
	Err error
}

// The outcomes. With the last three the model is not called, nor mostly with TooLong.
const (
	OK        = "ok"
	Failed    = "error"
	TimedOut  = "timeout"
	Malformed = "malformed"
	Cancelled = "cancelled"
	TooLong   = "too_long"
	Cached    = "cached"
	Paused    = "paused"
	Busy      = "busy"
)

// Outcomes lists them all.
var Outcomes = []string{OK, Failed, TimedOut, Malformed, Cancelled, TooLong, Cached, Paused, Busy}

// waitersPerCall bounds the callers that wait, for each call that may run.
const waitersPerCall = 64

type digest = [sha256.Size]byte

// Client is safe for concurrent use.
type Client struct {
	config  Config
	address string
	http    *http.Client
	replies *cache.Cache
	pace    *pace
	dialect atomic.Pointer[dialect]
	// cold asks KeepWarm to load the model again.
	cold chan struct{}

	mu      sync.Mutex
	flights map[digest]*flight
	waiters int
}

// flight is a call that one or more callers wait for.
type flight struct {
	done    chan struct{}
	cancel  context.CancelCauseFunc
	waiters int
	// deadline is the last of its callers', or zero if one has none.
	deadline time.Time
	reply    string
	err      error
}

// New checks a configuration. It makes no call.
func New(config Config) (*Client, error) {
	base, err := url.Parse(config.URL)
	switch {
	case err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Host == "":
		return nil, errors.New("the language model's URL must be like http://localhost:11434/v1")
	case config.Model == "":
		return nil, errors.New("the language model needs a name: add --llm-model")
	case config.Timeout <= 0 || config.Concurrency < 1:
		return nil, errors.New("the language model's timeout and concurrency must be above 0")
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = config.Concurrency
	noRedirect := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	c := &Client{
		config: config, address: base.JoinPath("chat/completions").String(),
		http:    &http.Client{Transport: transport, CheckRedirect: noRedirect},
		replies: cache.New(config.CacheBytes), cold: make(chan struct{}, 1),
		flights: map[digest]*flight{},
	}
	c.pace = newPace(&c.config)
	c.dialect.Store(&dialect{})
	return c, nil
}

// Model returns the model's name.
func (c *Client) Model() string { return c.config.Model }

func (c *Client) observe(call Call) {
	if c.config.Observe != nil {
		c.config.Observe(call)
	}
}

// call is a question, with the test that its reply must pass.
type call struct {
	instructions, message, schema string
	check                         func(reply string) error
}

// ask puts a question once, however many callers have it. The call ends when the last of them leaves.
func (c *Client) ask(ctx context.Context, question call) (string, error) {
	if !question.fits(c.config.Context) {
		c.observe(Call{Outcome: TooLong, Err: errTooLong})
		return "", errTooLong
	}
	key := sha256.Sum256([]byte(question.message))
	deadline, _ := ctx.Deadline()
	f, skipped := c.join(key, question, deadline)
	if skipped != "" {
		c.observe(Call{Outcome: skipped})
	}
	if f.done == nil {
		return f.reply, f.err
	}
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.waiters--
		if f.waiters--; f.waiters == 0 {
			f.cancel(ctx.Err())
			c.land(key, f)
		}
	}()
	select {
	case <-f.done:
		return f.reply, f.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// join returns the flight to wait for, or one with no channel that has its result already. If it starts
// no call, it returns the outcome too.
func (c *Client) join(key digest, question call, deadline time.Time) (f *flight, skipped string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	reply, cached := cache.Find[string](c.replies, key)
	_, paused := c.pace.wait()
	switch f = c.flights[key]; {
	case cached:
		return &flight{reply: reply}, Cached
	case c.waiters >= waitersPerCall*c.config.Concurrency:
		return &flight{err: errBusy}, Busy
	case f != nil:
		if skipped = Cached; deadline.IsZero() || !f.deadline.IsZero() && deadline.After(f.deadline) {
			f.deadline = deadline
		}
	case paused != nil:
		return &flight{err: errPaused}, Paused
	default:
		ctx, cancel := context.WithCancelCause(context.Background())
		f = &flight{done: make(chan struct{}), cancel: cancel, deadline: deadline}
		c.flights[key] = f
		go c.fly(ctx, key, f, question)
	}
	c.waiters, f.waiters = c.waiters+1, f.waiters+1
	return f, skipped
}

func (c *Client) land(key digest, f *flight) {
	if c.flights[key] == f {
		delete(c.flights, key)
	}
}

func (c *Client) fly(ctx context.Context, key digest, f *flight, question call) {
	const entryBytes = 200
	defer close(f.done)
	var result Call
	f.reply, result = c.inTurn(ctx, f, question)
	f.err = result.Err
	if c.observe(result); result.Outcome == TimedOut && c.pace.mayBeUnloaded() {
		select {
		case c.cold <- struct{}{}:
		default:
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.land(key, f); result.Outcome == OK {
		c.replies.Put(key, f.reply, entryBytes+len(f.reply))
	}
}

// inTurn makes a flight's call once the pace allows it.
func (c *Client) inTurn(ctx context.Context, f *flight, question call) (reply string, result Call) {
	leave, err := c.pace.enter(ctx)
	if err != nil {
		return "", Call{Outcome: Cancelled, Err: err}
	}
	defer func() { leave(result) }()
	wait, err := c.pace.wait()
	if err != nil {
		return "", Call{Outcome: Paused, Err: err}
	} else if c.config.Patient && wait > slow {
		c.observe(Call{Outcome: Paused})
	}
	if err := worker.Sleep(ctx, wait); err != nil {
		return "", Call{Outcome: Cancelled, Err: err}
	}
	c.mu.Lock()
	deadline := f.deadline
	c.mu.Unlock()
	if c.pace.isTooLate(deadline) {
		return "", Call{Outcome: Busy, Err: errBusy}
	}
	return c.complete(ctx, question, c.config.Timeout)
}

// KeepWarm has the model loaded now, and again when a call times out after an idle spell, until a context ends. Ollama
// stops loading a model when its caller leaves, so a slow one would never load within a question's timeout.
func (c *Client) KeepWarm(ctx context.Context) {
	const longestLoad = 10 * time.Minute
	for {
		leave, err := c.pace.enter(ctx)
		if err != nil {
			return
		}
		_, result := c.complete(ctx, warmUp.call(), longestLoad)
		if result.Err != nil && ctx.Err() == nil {
			c.observe(result)
		}
		if result.Outcome == OK {
			c.pace.warmed(result.Elapsed)
		}
		leave(Call{})
		select {
		case <-c.cold:
		case <-ctx.Done():
			return
		}
	}
}
