package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// interruptible gives a context that ends on Ctrl-C, SIGTERM, a hang-up, or
// output that nobody reads any more.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills

	// These stay caught, since a closing terminal sends more than one.
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGPIPE)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		for received := range signals {
			// A lost network connection raises SIGPIPE too.
			if received == syscall.SIGHUP || hasNoReader(os.Stderr) {
				stop()
			}
		}
	}()
	return ctx, stop
}
