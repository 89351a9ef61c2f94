package llm

import "context"

// Memory keeps the second opinion on one answer between runs, so that it is paid for once.
type Memory struct {
	// Reply is used in place of a call if it is set, and is set by a call that succeeds.
	Reply string
	// DryRun prevents a call. Wanted is then set if one would have been made.
	DryRun, Wanted bool
}

type memoryKey struct{}

// WithMemory returns a context for the assessing of one answer.
func WithMemory(ctx context.Context, m *Memory) context.Context {
	return context.WithValue(ctx, memoryKey{}, m)
}

// MemoryOf returns a context's, or else an empty one.
func MemoryOf(ctx context.Context) *Memory {
	if m, ok := ctx.Value(memoryKey{}).(*Memory); ok {
		return m
	}
	return &Memory{}
}
