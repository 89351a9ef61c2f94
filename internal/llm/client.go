package llm

import (
	"context"
	"crypto/sha256"
	"errors"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/cache"
)

// Config says which model to ask, and how.
type Config struct {
	URL, Model, Key string
	Timeout         time.Duration
	Concurrency     int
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

// The outcomes. With the last three the model is not called.
const (
	OK        = "ok"
	Failed    = "error"
	TimedOut  = "timeout"
	Malformed = "malformed"
	Cancelled = "cancelled"
	Cached    = "cached"
	Paused    = "paused"
	Busy      = "busy"
)

// Outcomes lists them all.
var Outcomes = []string{OK, Failed, TimedOut, Malformed, Cancelled, Cached, Paused, Busy}

const (
	// After so many failures in a row the model is left alone for a while.
	failuresInARow = 5
	pause          = 30 * time.Second
	// waitersPerCall bounds the callers that wait, for each call that may run.
	waitersPerCall = 64
)

var (
	errPaused = errors.New("the model has failed repeatedly, or has asked us to wait")
	errBusy   = errors.New("too many are waiting for the model")
)

type digest = [sha256.Size]byte

// Client is safe for concurrent use.
type Client struct {
	config  Config
	address string
	http    *http.Client
	replies *cache.Cache
	slots   chan struct{}

	mu       sync.Mutex
	flights  map[digest]*flight
	waiters  int
	failures int
	// No call starts before either time. A caller waits for the second, if it has long enough.
	pausedUntil, retryAt time.Time
}

// flight is a call that one or more callers wait for.
type flight struct {
	done    chan struct{}
	cancel  context.CancelCauseFunc
	waiters int
	reply   string
	err     error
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
	return &Client{
		config: config, address: base.JoinPath("chat/completions").String(),
		http:    &http.Client{Transport: transport, CheckRedirect: noRedirect},
		replies: cache.New(config.CacheBytes), slots: make(chan struct{}, config.Concurrency),
		flights: map[digest]*flight{},
	}, nil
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
	key := sha256.Sum256([]byte(question.message))
	f, skipped := c.join(key, question)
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
func (c *Client) join(key digest, question call) (f *flight, skipped string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	reply, cached := cache.Find[string](c.replies, key)
	switch f = c.flights[key]; {
	case cached:
		return &flight{reply: reply}, Cached
	case c.waiters >= waitersPerCall*c.config.Concurrency:
		return &flight{err: errBusy}, Busy
	case f != nil:
		skipped = Cached
	case time.Now().Before(c.pausedUntil):
		return &flight{err: errPaused}, Paused
	default:
		ctx, cancel := context.WithCancelCause(context.Background())
		f = &flight{done: make(chan struct{}), cancel: cancel}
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
	result := Call{Outcome: Cancelled, Err: context.Canceled}
	select {
	case c.slots <- struct{}{}:
		defer func() { <-c.slots }()
		f.reply, result = c.complete(ctx, question)
	case <-ctx.Done():
	}
	f.err = result.Err
	c.observe(result)

	c.mu.Lock()
	defer c.mu.Unlock()
	c.land(key, f)
	switch result.Outcome {
	case OK:
		c.failures = 0
		c.replies.Put(key, f.reply, entryBytes+len(f.reply))
	case Failed, TimedOut, Malformed:
		if c.failures++; c.failures >= failuresInARow { // after a pause, one more failure brings another
			c.pausedUntil = time.Now().Add(pause)
		}
	}
}
