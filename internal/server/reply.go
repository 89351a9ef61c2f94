package server

import (
	"encoding/json"
	"net/http"
	"strconv"
)

// reply is a JSON document, in parts.
type reply [][]byte

// encode is for our own types, which always can be.
func encode(value any) reply {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return reply{append(encoded, '\n')}
}

// repliesInFlight bounds the bytes that clients have yet to take. Past it, those that have stalled are closed.
const repliesInFlight = 32 << 20

func (s *Server) write(w http.ResponseWriter, r *http.Request, parts reply) {
	size, c := 0, clientOf(r.Context())
	for _, part := range parts {
		size += len(part)
	}
	if s.replyBytes.Add(int64(size)) > repliesInFlight {
		c.closeStalled(anAnswer)
	}
	defer s.replyBytes.Add(-int64(size))
	c.awaits(anAnswer)
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(size))
	for _, part := range parts {
		if _, err := w.Write(part); err != nil {
			return // the client has gone
		}
	}
}
