package cluster

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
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

// A direction is one way over a link.
type direction struct {
	window
	room     *semaphore.Weighted
	quickest atomic.Int64 // of its round trips, or 0
}

func newDirection() *direction { return &direction{room: semaphore.NewWeighted(mostWindow)} }

// roundTrip is the link's own delay, without any wait behind other bytes.
func (d *direction) roundTrip() time.Duration { return time.Duration(d.quickest.Load()) }

// timeRoundTrip may lose one of two times that come together, which the next makes up for.
func (d *direction) timeRoundTrip(took time.Duration) {
	if known := d.roundTrip(); known == 0 || took < known {
		d.quickest.Store(int64(took))
	}
}

// carry waits for room in the window. Send must return only once the bytes have arrived.
func (d *direction) carry(ctx context.Context, bytes int, send func(context.Context) error) error {
	// The room is always mostWindow, so bytes weigh more in a smaller window.
	weight := min(int64(bytes)*mostWindow/int64(d.size()), mostWindow)
	wasFull := !d.room.TryAcquire(weight)
	if wasFull {
		if err := d.room.Acquire(ctx, weight); err != nil {
			return err
		}
	}
	defer d.room.Release(weight)
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	began := time.Now()
	err := send(ctx)
	if err == nil {
		d.adapt(bytes, time.Since(began), wasFull)
		d.timeRoundTrip(time.Since(began))
	}
	return err
}

// publish sends a message that may be large. It calls sent before it waits for the server, so that both go in one write.
func (l *Link) publish(ctx context.Context, subject string, data []byte, sent func()) error {
	return l.uploads.carry(ctx, len(data), func(ctx context.Context) error {
		if err := l.conn.Publish(subject, data); err != nil {
			return err
		}
		sent()
		return l.conn.FlushWithContext(ctx)
	})
}
