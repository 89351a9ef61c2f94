package cache_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/cache"
)

func TestAValueIsBuiltOnceAndAFailureIsNotShared(t *testing.T) {
	c, started, release := cache.New(100), make(chan struct{}), make(chan struct{})
	var builds atomic.Int32
	var callers sync.WaitGroup
	callers.Go(func() {
		_, err := cache.Get(t.Context(), c, "key", func() (int, int, error) {
			close(started)
			<-release
			return 0, 1, context.DeadlineExceeded
		})
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("the first caller gets %v", err)
		}
	})
	<-started
	for range 8 {
		callers.Go(func() {
			got, err := cache.Get(t.Context(), c, "key", func() (int, int, error) { builds.Add(1); return 7, 1, nil })
			if got != 7 || err != nil {
				t.Errorf("a later caller gets %d (%v)", got, err)
			}
		})
	}
	close(release)
	if callers.Wait(); builds.Load() != 1 {
		t.Errorf("it was built %d times", builds.Load())
	}
}

func TestAValueOfNoSizeIsNotKept(t *testing.T) {
	for _, c := range []*cache.Cache{cache.New(100), cache.New(0)} {
		got, _ := cache.Get(t.Context(), c, "key", func() (int, int, error) { return 7, 0, nil })
		if _, kept := cache.Find[int](c, "key"); got != 7 || kept {
			t.Errorf("got %d, and kept is %t", got, kept)
		}
	}
}
