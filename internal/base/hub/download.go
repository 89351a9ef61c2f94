package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"
)

const attempts = 4

// refusal is an answer that a retry would only get again.
type refusal struct{ error }

// download moves a file into place only once it is whole and checked.
func (c Client) download(ctx context.Context, address string, f File, partial, path string) error {
	file, err := os.OpenFile(partial, os.O_CREATE|os.O_RDWR, 0o644)
	if err != nil {
		return err
	}
	defer os.Remove(partial)
	defer file.Close()
	for attempt := 1; ; attempt++ {
		err := c.resume(ctx, address, f, file)
		if err == nil {
			err = f.Check(io.NewSectionReader(file, 0, f.Size+1))
		}
		if err == nil {
			break
		}
		if _, final := errors.AsType[refusal](err); final || attempt == attempts {
			return err
		}
		if errors.Is(err, ErrDamaged) {
			if err := file.Truncate(0); err != nil {
				return err
			}
		}
		select {
		case <-time.After(c.Backoff << (attempt - 1)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if err := cmp.Or(file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(partial, path)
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
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	switch status := response.StatusCode; {
	case status == http.StatusOK:
		done = 0
	case status == http.StatusTooManyRequests || status >= http.StatusInternalServerError:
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
