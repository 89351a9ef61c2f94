package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/hub"
	"github.com/paraphrased/paraphrased/internal/base/worker"
)

const (
	maxReplyBytes = 1 << 20
	// tries bounds the calls for one question, when the model is busy or down.
	tries        = 3
	firstBackoff = 250 * time.Millisecond
	// slow is how long a call must have run for a caller's deadline to count against the model.
	slow = time.Second
)

// complete puts a question within a timeout.
func (c *Client) complete(caller context.Context, question call, timeout time.Duration) (reply string, result Call) {
	ctx, cancel := context.WithTimeout(caller, timeout)
	defer cancel()
	start := time.Now()
	reply, result.Err = c.insist(ctx, question, &result)
	if result.Elapsed = time.Since(start); result.Err == nil {
		reply = unwrapped(reply)
		result.Err = question.check(reply)
	}
	switch {
	case result.Err == nil:
		result.Outcome = OK
	case errors.Is(result.Err, errCut):
		result.Outcome = TooLong
	case errors.Is(result.Err, errMalformed):
		result.Outcome = Malformed
	case caller.Err() != nil && (result.Elapsed < slow || !errors.Is(context.Cause(caller), context.DeadlineExceeded)):
		result.Outcome = Cancelled
	case ctx.Err() != nil:
		result.Outcome = TimedOut
	default:
		result.Outcome = Failed
	}
	return reply, result
}

// insist calls again without a parameter that is refused, and after a wait if the server is busy or down. A dialect is
// kept only once it has worked, since a refusal that quotes a student's answer may name "temperature" too.
func (c *Client) insist(ctx context.Context, question call, result *Call) (string, error) {
	spoken := *c.dialect.Load()
	for try := 1; ; {
		reply, err := c.post(ctx, spoken, question, result)
		refused, isRefusal := errors.AsType[refusal](err)
		if err == nil {
			c.dialect.Store(&spoken)
		}
		switch next := spoken.without(refused); {
		case !isRefusal:
			return reply, err
		case next != spoken:
			spoken = next
			continue
		case refused.isOfTheQuestion():
			return "", ownFault{err}
		}
		backoff := firstBackoff<<(try-1) + rand.N(firstBackoff) //nolint:gosec // Jitter needs no secret.
		asked, paused := c.pace.wait()
		deadline, _ := ctx.Deadline()
		if wait := max(asked, backoff); !refused.isPassing() || paused != nil || try == tries || wait > time.Until(deadline)/2 || worker.Sleep(ctx, wait) != nil {
			return "", err
		}
		try++
	}
}

// post makes one call, and adds its tokens to a result.
func (c *Client) post(ctx context.Context, spoken dialect, question call, result *Call) (reply string, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.address, strings.NewReader(spoken.body(c.config.Model, question)))
	if err != nil {
		return "", errors.New("the URL cannot be used")
	}
	request.Header.Set("Content-Type", "application/json")
	if c.config.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.config.Key)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return "", withoutQuotes(err)
	}
	defer response.Body.Close()
	content, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return "", withoutQuotes(err)
	} else if response.StatusCode != http.StatusOK {
		wait, _ := hub.RetryAfter(response.Header)
		c.pace.holdOff(wait)
		return "", readRefusal(response.StatusCode, content)
	}
	reply, err = readCompletion(content, result)
	if question.wasCut(result.PromptTokens, c.config.Context) {
		return "", ownFault{errCut}
	}
	return reply, err
}

var (
	thought = regexp.MustCompile(`(?s)^\s*<think>.*?</think>`)
	fenced  = regexp.MustCompile("(?s)^[^`{]*```(?i:json)?(.*)```[^`{]*$")
)

// unwrapped returns a reply without the thoughts before it, or the code fence around it.
func unwrapped(reply string) string {
	return fenced.ReplaceAllString(thought.ReplaceAllString(reply, ""), "$1")
}

// withoutQuotes keeps the URL, which may hold a key, out of an error. It keeps out what a server sent too.
func withoutQuotes(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	text, _, _ := strings.Cut(err.Error(), `"`)
	return errors.New(text)
}

func readCompletion(content []byte, result *Call) (string, error) {
	var completion struct {
		Choices []struct {
			Message      struct{ Content, Refusal string }
			FinishReason string `json:"finish_reason"`
		}
		Usage struct {
			Prompt     int `json:"prompt_tokens"`
			Completion int `json:"completion_tokens"`
		}
	}
	if json.Unmarshal(content, &completion) != nil || len(completion.Choices) == 0 {
		return "", fmt.Errorf("%w: it is no chat completion", errMalformed)
	}
	result.PromptTokens += max(0, completion.Usage.Prompt)
	result.CompletionTokens += max(0, completion.Usage.Completion)
	choice := completion.Choices[0]
	if choice.Message.Refusal != "" || cmp.Or(choice.FinishReason, "stop") != "stop" {
		return "", ownFault{fmt.Errorf("%w: it was refused or cut off", errMalformed)}
	}
	return choice.Message.Content, nil
}
