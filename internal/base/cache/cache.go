// Package cache is a least-recently-used cache, bounded by the total cost of
// its values and safe for concurrent use.
package cache

import (
	"container/list"
	"sync"
)

// LRU holds values up to a total cost.
type LRU[K comparable, V any] struct {
	mu      sync.Mutex
	free    int
	budget  int
	entries map[K]*list.Element
	recency list.List
}

type entry[K comparable, V any] struct {
	key   K
	cost  int
	value func() V
}

// New returns a cache whose values' costs add up to at most budget.
func New[K comparable, V any](budget int) *LRU[K, V] {
	return &LRU[K, V]{free: budget, budget: budget, entries: map[K]*list.Element{}}
}

// Get returns the value for key, calling build on a miss. Callers that miss
// together share one call. A value that costs more than the budget is not kept.
func (c *LRU[K, V]) Get(key K, cost int, build func() V) V {
	if cost > c.budget {
		return build()
	}
	c.mu.Lock()
	element, hit := c.entries[key]
	if hit {
		c.recency.MoveToFront(element)
	} else {
		for c.free < cost {
			oldest := c.recency.Remove(c.recency.Back()).(entry[K, V])
			delete(c.entries, oldest.key)
			c.free += oldest.cost
		}
		element = c.recency.PushFront(entry[K, V]{key, cost, sync.OnceValue(build)})
		c.entries[key] = element
		c.free -= cost
	}
	found := element.Value.(entry[K, V])
	c.mu.Unlock()
	return found.value()
}
