package cache_test

import (
	"sync"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/cache"
)

func TestTheLeastRecentlyUsedMakesRoom(t *testing.T) {
	c := cache.New[string, int](10)
	c.Put("a", 1, 4)
	c.Put("b", 2, 4)
	c.Get("a")
	c.Put("c", 3, 4)
	c.Put("too costly", 4, 11)
	for key, want := range map[string]int{"a": 1, "b": 0, "c": 3, "too costly": 0} {
		if got, _ := c.Get(key); got != want {
			t.Errorf("%s is %d, want %d", key, got, want)
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	c := cache.New[int, int](8)
	var users sync.WaitGroup
	for range 4 {
		users.Go(func() {
			for key := range 100 {
				c.Put(key, -key, 1)
				if value, ok := c.Get(key); ok && value != -key {
					t.Errorf("%d has the value %d", key, value)
				}
			}
		})
	}
	users.Wait()
}
