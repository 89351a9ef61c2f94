package server

import (
	"container/list"
	"net"
	"net/http"
	"sync"
)

// LimitConnections returns an http.Server's ConnState hook that keeps at most
// limit connections open. It makes room by closing the one that has waited longest
// without a request. A limit on the listener would instead let idle clients lock
// out health checks.
func LimitConnections(limit int) func(net.Conn, http.ConnState) {
	var (
		mu      sync.Mutex
		open    = map[net.Conn]*list.Element{} // nil while a request is being served
		waiting list.List
	)
	forget := func(conn net.Conn) {
		if element := open[conn]; element != nil {
			waiting.Remove(element)
		}
		delete(open, conn)
	}
	return func(conn net.Conn, state http.ConnState) {
		mu.Lock()
		defer mu.Unlock()
		_, known := open[conn]
		forget(conn)
		switch {
		case state == http.StateNew, state == http.StateIdle && known:
			open[conn] = waiting.PushBack(conn)
		case state == http.StateActive && known:
			open[conn] = nil
		}
		if len(open) > limit {
			oldest := waiting.Front().Value.(net.Conn)
			forget(oldest)
			_ = oldest.Close() // its own goroutine deals with the rest
		}
	}
}
