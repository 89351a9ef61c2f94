package cache_test

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/cache"
)

func TestTheLeastRecentlyUsedGoesFirst(t *testing.T) {
	c := cache.New[string, string](10)
	for i, step := range []struct {
		key  string
		cost int
		hit  bool
	}{{"a", 4, false}, {"b", 4, false}, {"a", 4, true}, {"c", 4, false}, {"huge", 11, false}, {"huge", 11, false}, {"a", 4, true}, {"b", 4, false}} {
		built := false
		if value := c.Get(step.key, step.cost, func() string { built = true; return step.key }); value != step.key || built == step.hit {
			t.Errorf("step %d: got %q, built %v", i, value, built)
		}
	}
}

func TestCallersShareOneBuild(t *testing.T) {
	c := cache.New[string, int32](10)
	var builds atomic.Int32
	var callers sync.WaitGroup
	for range 50 {
		callers.Go(func() { c.Get("key", 1, func() int32 { return builds.Add(1) }) })
	}
	if callers.Wait(); builds.Load() != 1 {
		t.Errorf("built %d times", builds.Load())
	}
}
