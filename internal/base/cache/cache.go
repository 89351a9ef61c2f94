// Package cache keeps the results of costly work, up to a total size. It is safe for concurrent use.
package cache

import (
	"context"
	"errors"
	"math"

	"github.com/maypok86/otter/v2"
)

// Cache holds values of any type. Callers keep their keys apart by giving them types of their own.
// A nil Cache holds nothing.
type Cache struct {
	entries *otter.Cache[any, entry]
	// under is where Get looks before it builds a value.
	under *Cache
}

type entry struct {
	value any
	bytes int
}

// New returns a cache of about so many bytes, or nil if that is not above zero.
func New(bytes int) *Cache {
	if bytes <= 0 {
		return nil
	}
	weigh := func(_ any, e entry) uint32 { return uint32(min(e.bytes, math.MaxUint32)) }
	return &Cache{entries: otter.Must(&otter.Options[any, entry]{MaximumWeight: uint64(bytes), Weigher: weigh})}
}

// Over returns a cache that has c's entries, and copies from another what it lacks. It adds nothing to the other.
func (c *Cache) Over(under *Cache) *Cache { return &Cache{c.entries, under} }

// Find returns the value under a key, if there is one.
func Find[V any](c *Cache, key any) (value V, ok bool) {
	if c == nil {
		return value, false
	}
	e, _ := c.entries.GetIfPresent(key)
	value, ok = e.value.(V)
	return value, ok
}

// Put keeps a value of some size.
func (c *Cache) Put(key, value any, bytes int) {
	if c != nil {
		c.entries.Set(key, entry{value, bytes})
	}
}

// Get returns the value under a key. If there is none it calls build, once however many callers ask at the same time.
// Build returns the value's size too, or zero for a value that must not be kept.
func Get[V any](ctx context.Context, c *Cache, key any, build func() (V, int, error)) (V, error) {
	var value V
	var err error
	built := false
	load := func(context.Context, any) (entry, error) {
		if c.under != nil {
			if e, ok := c.under.entries.GetIfPresent(key); ok {
				return e, nil
			}
		}
		var bytes int
		value, bytes, err = build()
		if built = true; err != nil || bytes == 0 {
			return entry{}, errNotKept
		}
		return entry{value, bytes}, nil
	}
	if c == nil {
		value, _, err = build()
		return value, err
	}
	// Another caller's build may fail for a reason of its own, such as its deadline. This caller then tries again.
	for !built {
		if e, failed := c.entries.Get(ctx, key, otter.LoaderFunc[any, entry](load)); failed == nil {
			return e.value.(V), nil
		} else if !built && ctx.Err() != nil {
			return value, ctx.Err()
		}
	}
	return value, err
}

var errNotKept = errors.New("not kept")
