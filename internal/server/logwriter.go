package server

import (
	"io"
	"slices"
	"time"
)

// LogWriter never makes its callers wait. A line is lost, and counted, if too many
// are already waiting for a log that nobody reads, or if the log is closed.
type LogWriter struct {
	lines   chan []byte
	flushed chan struct{}
	lost    func()
}

// NewLogWriter counts lost lines in metrics.
func NewLogWriter(out io.Writer, metrics *Metrics) *LogWriter {
	const waitingLines = 4096
	w := &LogWriter{make(chan []byte, waitingLines), make(chan struct{}, 1), metrics.lostLines.Inc}
	go func() {
		for line := range w.lines {
			if line == nil {
				w.flushed <- struct{}{}
			} else if _, err := out.Write(line); err != nil {
				w.lost()
			}
		}
	}()
	return w
}

// Write takes one line.
func (w *LogWriter) Write(line []byte) (int, error) {
	select {
	case w.lines <- slices.Clone(line):
	default:
		w.lost()
	}
	return len(line), nil
}

// Flush waits, though not for long, until the lines so far are written.
func (w *LogWriter) Flush() {
	select {
	case w.lines <- nil:
		select {
		case <-w.flushed:
		case <-time.After(time.Second):
		}
	default:
	}
}
