package spool

import (
	"bytes"
	"context"
	"errors"
	"io"
	"testing"
	"testing/synctest"
	"time"
)

func TestAWriterRunsAheadUntilItIsFull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, out := io.Pipe()
		w := New(t.Context(), out, 8*chunkSize, time.Minute)
		data := bytes.Repeat([]byte("0123456789"), chunkSize)
		written, err := w.Write(data)
		if written < 8*chunkSize || written == len(data) || !errors.Is(err, ErrStalled) {
			t.Fatalf("wrote %d of %d bytes: %v", written, len(data), err)
		}
		go func() { out.CloseWithError(w.Close()) }()
		if got, err := io.ReadAll(reader); err != nil || !bytes.Equal(got, data[:written]) {
			t.Errorf("read %d bytes of %d: %v", len(got), written, err)
		}
	})
}

func TestAFailedWriteIsReported(t *testing.T) {
	reader, out := io.Pipe()
	reader.Close()
	w := New(t.Context(), out, chunkSize, time.Minute)
	if _, err := w.Write(make([]byte, 5*chunkSize)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("Write gave %v", err)
	}
	if err := w.Close(); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("Close gave %v", err)
	}
}

func TestWaitingCanBeCancelled(t *testing.T) {
	reader, out := io.Pipe()
	defer reader.Close()
	ctx, cancel := context.WithCancel(t.Context())
	w := New(ctx, out, chunkSize, time.Minute)
	if _, err := w.Write([]byte("never read")); err != nil {
		t.Fatal(err)
	}
	cancel()
	if err := w.Close(); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
