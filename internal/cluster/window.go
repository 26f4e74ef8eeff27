package cluster

import (
	"context"
	"sync"
	"time"
)

// A window is how many bytes may be on their way over a link at once. Roll calls and lease
// renewals queue behind them, so it is held to what the link carries in about a second.
type window struct {
	mutex sync.Mutex
	bytes int
}

const (
	// A server drops a client for which 64 MB are waiting.
	leastWindow, mostWindow     = 128 << 10, 16 << 20
	quickDelivery, slowDelivery = 400 * time.Millisecond, time.Second
)

func (w *window) size() int {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return max(w.bytes, leastWindow)
}

// adapt takes the time that some bytes were on their way. Only a window that was full grows.
// A whole window of quick bytes doubles it, and one of slow bytes halves it.
func (w *window) adapt(bytes int, took time.Duration, wasFull bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.bytes = max(w.bytes, leastWindow)
	if took > slowDelivery {
		w.bytes -= bytes / 2
	} else if took < quickDelivery && wasFull {
		w.bytes = min(w.bytes+bytes, mostWindow)
	}
}

// upload waits for room in the link's window. Send must return only once the server has the bytes.
func (l *Link) upload(ctx context.Context, bytes int, send func(context.Context) error) error {
	// The room is always mostWindow, so bytes weigh more in a smaller window.
	weight := min(int64(bytes)*mostWindow/int64(l.uploads.size()), mostWindow)
	wasFull := !l.uploadRoom.TryAcquire(weight)
	if wasFull {
		if err := l.uploadRoom.Acquire(ctx, weight); err != nil {
			return err
		}
	}
	defer l.uploadRoom.Release(weight)
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	began := time.Now()
	err := send(ctx)
	if err == nil {
		l.uploads.adapt(bytes, time.Since(began), wasFull)
	}
	return err
}

// publish sends a message that may be large.
func (l *Link) publish(ctx context.Context, subject string, data []byte) error {
	return l.upload(ctx, len(data), func(ctx context.Context) error {
		if err := l.conn.Publish(subject, data); err != nil {
			return err
		}
		return l.conn.FlushWithContext(ctx)
	})
}
