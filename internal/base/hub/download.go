package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"time"
)

const (
	// attempts is how many in a row may make no progress.
	attempts = 5
	// longestWait bounds what the hub can ask for.
	longestWait = 10 * time.Minute
)

// refusal is an answer that a retry would only get again.
type refusal struct{ error }

// postponed is an answer that says when to come back.
type postponed struct {
	error
	wait time.Duration
}

var rateLimit = regexp.MustCompile(`;\s*t=(\d{1,9})`)

// RetryAfter returns how long an answer asks a client to wait, by Retry-After or by RateLimit.
func RetryAfter(header http.Header) (wait time.Duration, asked bool) {
	value := header.Get("Retry-After")
	if found := rateLimit.FindStringSubmatch(header.Get("RateLimit")); value == "" && found != nil {
		value = found[1]
	}
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	} else if when, err := http.ParseTime(value); err == nil {
		return max(0, time.Until(when)), true
	}
	return 0, false
}

// download moves a file into place only once it is whole and checked. If it fails, what has
// arrived is kept for the next time.
func (c Client) download(ctx context.Context, address string, f File, partial, path string) error {
	file, err := os.OpenFile(partial, os.O_CREATE|os.O_RDWR, shared)
	if err != nil {
		return err
	}
	defer file.Close()
	furthest, _ := file.Seek(0, io.SeekEnd) // a failed seek counts as no progress, here and below
	for failures := 1; ; failures++ {
		err := c.resume(ctx, address, f, file)
		if err == nil {
			err = f.Check(io.NewSectionReader(file, 0, f.Size+1))
		}
		if err == nil {
			break
		}
		size, _ := file.Seek(0, io.SeekEnd)
		progressed := size > furthest
		if progressed {
			furthest, failures = size, 1
		}
		if errors.Is(err, ErrDamaged) {
			if err := file.Truncate(0); err != nil {
				return err
			}
		}
		if _, final := errors.AsType[refusal](err); final || failures == attempts || c.Impatient && !progressed {
			return err
		}
		wait := c.Backoff << (failures - 1)
		if later, ok := errors.AsType[postponed](err); ok {
			wait = max(wait, min(later.wait, longestWait))
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if err := cmp.Or(file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(partial, path)
}

// keepTokenAtHome is stricter than net/http, which would send the token on to a subdomain or another port.
func keepTokenAtHome(next *http.Request, before []*http.Request) error {
	const most = 10
	if home := before[0].URL; next.URL.Host != home.Host || next.URL.Scheme != home.Scheme {
		next.Header.Del("Authorization")
	}
	if len(before) >= most {
		return errors.New("it redirects without end")
	}
	return nil
}

// resume asks for what a file still lacks.
func (c Client) resume(ctx context.Context, address string, f File, file *os.File) error {
	done, err := file.Seek(0, io.SeekEnd)
	if err != nil || done >= f.Size {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(c.Stall, func() { cancel(fmt.Errorf("nothing arrived for %v", c.Stall)) })
	defer watchdog.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return refusal{err}
	}
	if done > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", done))
	}
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	response, err := (&http.Client{CheckRedirect: keepTokenAtHome}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	switch status := response.StatusCode; {
	case status == http.StatusOK:
		done = 0
	case status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable:
		wait, _ := RetryAfter(response.Header)
		return postponed{fmt.Errorf("it answered %s", response.Status), wait}
	case status == http.StatusRequestTimeout || status >= http.StatusInternalServerError:
		return fmt.Errorf("it answered %s", response.Status)
	case status != http.StatusPartialContent:
		return refusal{fmt.Errorf("it answered %s", response.Status)}
	}
	for out := io.NewOffsetWriter(file, done); done < f.Size; {
		const step = 64 << 10
		n, err := io.CopyN(out, response.Body, min(step, f.Size-done))
		if errors.Is(err, io.EOF) {
			return errors.New("the file ended early")
		} else if err != nil {
			return err
		}
		done += n
		watchdog.Reset(c.Stall)
		if c.Progress != nil {
			c.Progress(f.Name, done, f.Size)
		}
	}
	return nil
}
