package server

import (
	"container/list"
	"context"
	"net"
	"net/http"
	"sync"
	"time"
)

// Connections keeps at most so many open. It makes room by closing the one whose
// client it has waited for longest: to ask, to send a body, or to take an answer.
// A limit on the listener would instead let such clients lock out health checks.
type Connections struct {
	limit int

	mu      sync.Mutex
	open    map[net.Conn]*client
	waiting list.List
}

// client is a connection. Its methods do nothing on nil, which is a request that came by no listener.
type client struct {
	all  *Connections
	conn net.Conn
	// place is in waiting, or nil while the client waits for us.
	place *list.Element
	since time.Time
	holds holding
}

// holding is what memory a slow client ties up.
type holding int

const (
	nothing holding = iota
	aLargeBody
	anAnswer
)

type clientKey struct{}

// NewConnections returns a tracker. Its two hooks go into one http.Server.
func NewConnections(limit int) *Connections {
	return &Connections{limit: limit, open: map[net.Conn]*client{}}
}

// ConnContext is called for each new connection.
func (all *Connections) ConnContext(ctx context.Context, conn net.Conn) context.Context {
	all.mu.Lock()
	defer all.mu.Unlock()
	c := &client{all: all, conn: conn, since: time.Now()}
	all.open[conn], c.place = c, all.waiting.PushBack(c)
	if len(all.open) > all.limit {
		all.close(all.waiting.Front().Value.(*client))
	}
	return context.WithValue(ctx, clientKey{}, c)
}

// ConnState is called as a connection changes.
func (all *Connections) ConnState(conn net.Conn, state http.ConnState) {
	all.mu.Lock()
	defer all.mu.Unlock()
	switch c := all.open[conn]; {
	case c == nil:
	case state == http.StateClosed || state == http.StateHijacked:
		c.leaveLine()
		delete(all.open, conn)
	default:
		c.joinLine(nothing)
	}
}

func (all *Connections) close(c *client) {
	c.leaveLine()
	delete(all.open, c.conn)
	_ = c.conn.Close() // its own goroutine deals with the rest
}

func (c *client) leaveLine() {
	if c.place != nil {
		c.all.waiting.Remove(c.place)
		c.place = nil
	}
}

func (c *client) joinLine(holds holding) {
	c.leaveLine()
	if c.all.open[c.conn] == c {
		c.place, c.since, c.holds = c.all.waiting.PushBack(c), time.Now(), holds
	}
}

func clientOf(ctx context.Context) *client {
	c, _ := ctx.Value(clientKey{}).(*client)
	return c
}

func (c *client) locked(change func()) {
	if c != nil {
		c.all.mu.Lock()
		defer c.all.mu.Unlock()
		change()
	}
}

// startWork keeps a connection safe from being closed, until the next awaits.
func (c *client) startWork() { c.locked(func() { c.leaveLine() }) }

func (c *client) awaits(holds holding) { c.locked(func() { c.joinLine(holds) }) }

// stalledAfter is how long a client may hold memory that others need.
const stalledAfter = time.Second

// closeStalled frees what other clients have held for too long, and reports whether there was any.
func (c *client) closeStalled(holds holding) (closed bool) {
	c.locked(func() {
		for e := c.all.waiting.Front(); e != nil && time.Since(e.Value.(*client).since) >= stalledAfter; {
			other := e.Value.(*client)
			if e = e.Next(); other != c && other.holds == holds {
				c.all.close(other)
				closed = true
			}
		}
	})
	return closed
}
