package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/hub"
)

const (
	maxReplyBytes = 1 << 20
	// tries bounds the calls for one question, when the model asks us to come back.
	tries = 3
	// longestWait bounds what Retry-After can ask for.
	longestWait = 15 * time.Minute
	// slow is how long a call must have run for a caller's deadline to count against the model.
	slow = time.Second
)

// complete puts a question within the timeout.
func (c *Client) complete(caller context.Context, question call) (reply string, result Call) {
	ctx, cancel := context.WithTimeout(caller, c.config.Timeout)
	defer cancel()
	start, retry := time.Now(), true
	for try := 0; retry && try < tries; try++ {
		if err := c.awaitTurn(ctx); err != nil && try == 0 {
			return "", Call{Outcome: Paused, Err: err}
		} else if err != nil {
			break
		}
		reply, retry, result.Err = c.post(ctx, question, &result)
	}
	if result.Elapsed = time.Since(start); result.Err == nil {
		result.Err = question.check(reply)
	}
	switch {
	case result.Err == nil:
		result.Outcome = OK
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

// awaitTurn waits as long as the model has asked, unless that would leave no time for a call.
func (c *Client) awaitTurn(ctx context.Context) error {
	c.mu.Lock()
	paused, wait := time.Now().Before(c.pausedUntil), time.Until(c.retryAt)
	c.mu.Unlock()
	if deadline, _ := ctx.Deadline(); paused || wait > time.Until(deadline)/2 {
		return errPaused
	}
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (c *Client) body(question call) string {
	type message struct {
		Role    string `json:"role"`
		Content string `json:"content"`
	}
	schema := map[string]any{"name": "judgement", "strict": true, "schema": json.RawMessage(question.schema)}
	return marshal(map[string]any{
		"model": c.config.Model, "temperature": 0,
		"messages":        []message{{"system", question.instructions}, {"user", question.message}},
		"response_format": map[string]any{"type": "json_schema", "json_schema": schema},
	})
}

// post makes one call, and adds its tokens to a result. Retry is set if the model asks us to come back.
func (c *Client) post(ctx context.Context, question call, result *Call) (reply string, retry bool, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.address, strings.NewReader(c.body(question)))
	if err != nil {
		return "", false, errors.New("the URL cannot be used")
	}
	request.Header.Set("Content-Type", "application/json")
	if c.config.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.config.Key)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return "", false, withoutQuotes(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		wait, asked := hub.RetryAfter(response.Header)
		c.mu.Lock()
		defer c.mu.Unlock()
		if until := time.Now().Add(min(wait, longestWait)); until.After(c.retryAt) {
			c.retryAt = until
		}
		return "", asked, fmt.Errorf("it answered with status %d", response.StatusCode)
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return "", false, withoutQuotes(err)
	}
	reply, err = readCompletion(content, result)
	return reply, false, err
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
		return "", fmt.Errorf("%w: it was refused or cut off", errMalformed)
	}
	return choice.Message.Content, nil
}
