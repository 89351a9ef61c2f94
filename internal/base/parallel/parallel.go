// Package parallel spreads a loop over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map returns work(0) to work(n-1), in that order.
func Map[T any](n int, work func(i int) T) []T {
	results := make([]T, n)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				results[i] = work(i)
			}
		})
	}
	workers.Wait()
	return results
}

// Try is Map for work that can fail. After a failure it starts no more work, and
// returns the error with the lowest index.
func Try[T any](n int, work func(i int) (T, error)) ([]T, error) {
	failures := make([]error, n)
	var failed atomic.Bool
	results := Map(n, func(i int) (result T) {
		if !failed.Load() {
			if result, failures[i] = work(i); failures[i] != nil {
				failed.Store(true)
			}
		}
		return result
	})
	for _, err := range failures {
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}
