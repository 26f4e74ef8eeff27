// Package battles lets a task tell whoever runs it how many battles it played. A
// cluster cannot read its tasks, but shows each worker's battles a second.
package battles

import (
	"context"
	"sync/atomic"
)

type counterKey struct{}

// WithCounter gives a context in which [Count] adds to the counter.
func WithCounter(ctx context.Context, counter *atomic.Int64) context.Context {
	return context.WithValue(ctx, counterKey{}, counter)
}

// Count adds to the context's counter, if it has one.
func Count(ctx context.Context, played int) {
	if counter, ok := ctx.Value(counterKey{}).(*atomic.Int64); ok {
		counter.Add(int64(played))
	}
}
