package main

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/urfave/cli/v3"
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

// stopsItself is set by a command that has begun work which a signal must let it wind up, such as
// storing a run as stopped. From then on, each of its steps has to heed the context.
var stopsItself atomic.Bool

// promptly ends an action soon after a signal, even in a step that no context reaches: reading a
// pipe or a large hill, writing to a full pipe, or waiting for SQLite. That is as safe as kill -9.
func promptly(action cli.ActionFunc) cli.ActionFunc {
	const patience = 500 * time.Millisecond
	return func(ctx context.Context, cmd *cli.Command) error {
		ended := make(chan error, 2)
		go func() { ended <- action(ctx, cmd) }()
		defer context.AfterFunc(ctx, func() {
			if time.Sleep(patience); !stopsItself.Load() {
				ended <- ctx.Err()
			}
		})()
		return <-ended
	}
}
