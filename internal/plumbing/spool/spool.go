// Package spool lets a writer run ahead of a reader that pauses, such as a pager.
package spool

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"
)

// ErrStalled says that the spool was full, and that its reader took nothing for too long.
var ErrStalled = errors.New("the reader has stopped reading")

const chunkSize = 4096

// A Writer holds output in memory, and passes it on in the background.
type Writer struct {
	ctx      context.Context
	chunks   chan []byte
	patience time.Duration
	// done is closed, after err is set, once nothing more will be passed on.
	done chan struct{}
	err  error
}

// New makes a writer that holds up to capacity bytes for out, or fewer if they come in
// writes of under 4 KB. When it is full, a write waits for as long as patience.
func New(ctx context.Context, out io.Writer, capacity int, patience time.Duration) *Writer {
	w := &Writer{ctx: ctx, chunks: make(chan []byte, capacity/chunkSize), patience: patience, done: make(chan struct{})}
	go func() {
		defer close(w.done)
		for chunk := range w.chunks {
			_, w.err = out.Write(chunk)
			if w.err != nil {
				return
			}
		}
	}()
	return w
}

func (w *Writer) Write(data []byte) (written int, err error) {
	for chunk := range slices.Chunk(data, chunkSize) {
		select {
		case w.chunks <- slices.Clone(chunk):
			written += len(chunk)
		case <-w.done:
			return written, w.err
		case <-w.ctx.Done():
			return written, w.ctx.Err()
		case <-time.After(w.patience):
			return written, ErrStalled
		}
	}
	return written, nil
}

// Close waits until everything has been passed on, however long that takes.
func (w *Writer) Close() error {
	close(w.chunks)
	select {
	case <-w.done:
		return w.err
	case <-w.ctx.Done():
		return w.ctx.Err()
	}
}
