package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/paraphrased/paraphrased/internal/sheet"
)

// outcome is a row with its result, or with the reason that it has none.
type outcome[T any] struct {
	row    sheet.Row
	result T
	err    error
}

// stream works on a file's rows on every core, and hands them to emit in order,
// with only a few in memory at a time. It stops at a row that cannot be read.
func stream[T any](ctx context.Context, c *console, reader *sheet.Reader, showProgress bool,
	work func(context.Context, sheet.Row) (T, error), emit func(outcome[T]) error,
) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	bar := c.progress("rows", -1, showProgress)
	defer bar.Close()

	const rowsPerCore = 8
	pending := make(chan chan outcome[T], c.rowsAtOnce(rowsPerCore*runtime.GOMAXPROCS(0)))
	var readErr error
	go func() {
		defer close(pending)
		for {
			var row sheet.Row
			if row, readErr = reader.Next(); readErr != nil {
				return
			}
			done := make(chan outcome[T], 1)
			select {
			case pending <- done:
			case <-ctx.Done():
				readErr = ctx.Err()
				return
			}
			go func() {
				result, err := work(ctx, row)
				if err != nil {
					err = fmt.Errorf("%s: %w", reader.Where(&row), err)
				}
				done <- outcome[T]{row, result, err}
			}()
		}
	}()
	for done := range pending {
		if err := emit(<-done); err != nil {
			return err
		}
		_ = bar.Add(1) // a bar that cannot be drawn is no reason to stop
	}
	if errors.Is(readErr, io.EOF) {
		return nil
	}
	return readErr
}

// rowsAtOnce keeps a language model busy, and its queue within the client's bound.
func (c *console) rowsAtOnce(forTheCores int) int {
	const fewestPerCall, mostPerCall = 4, 32
	if c.LLM == "" {
		return forTheCores
	}
	return min(max(forTheCores, fewestPerCall*c.LLMConcurrency), mostPerCall*c.LLMConcurrency)
}
