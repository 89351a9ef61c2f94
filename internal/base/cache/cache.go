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
	value V
}

// New returns a cache whose values' costs add up to at most budget.
func New[K comparable, V any](budget int) *LRU[K, V] {
	return &LRU[K, V]{free: budget, budget: budget, entries: map[K]*list.Element{}}
}

// Get returns the value for key. A nil cache has none.
func (c *LRU[K, V]) Get(key K) (value V, ok bool) {
	if c == nil {
		return value, false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	element, ok := c.entries[key]
	if !ok {
		return value, false
	}
	c.recency.MoveToFront(element)
	return element.Value.(entry[K, V]).value, true
}

// Put keeps a value, unless the key has one or it costs more than the budget.
func (c *LRU[K, V]) Put(key K, value V, cost int) {
	if c == nil || cost > c.budget {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries[key] != nil {
		return
	}
	for c.free < cost {
		oldest := c.recency.Remove(c.recency.Back()).(entry[K, V])
		delete(c.entries, oldest.key)
		c.free += oldest.cost
	}
	c.entries[key] = c.recency.PushFront(entry[K, V]{key, cost, value})
	c.free -= cost
}

// GetOrBuild calls build on a miss, and keeps what it returns.
func (c *LRU[K, V]) GetOrBuild(key K, cost int, build func() V) V {
	value, ok := c.Get(key)
	if !ok {
		value = build()
		c.Put(key, value, cost)
	}
	return value
}
