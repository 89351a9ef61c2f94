// Package heap tunes the garbage collector for a program whose heap is mostly models.
package heap

import (
	"math"
	"os"
	"runtime/debug"
)

// Loading holds collections back, since what is being allocated is there to stay.
// The function that it returns lets them go on. A user's own settings stand.
func Loading(withEncoder, withLarge bool) (done func()) {
	limit, percent := int64(280<<20), 50 // doubling such a heap between collections would be waste
	if withLarge {
		limit, percent = 660<<20, 12
	} else if withEncoder {
		percent = 30
	}
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(limit)
	return func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}
}
