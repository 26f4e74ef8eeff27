package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/cluster"
	"github.com/evolve/evolve/internal/setup"
)

func workerCommand() *cli.Command {
	server := textFlag("nats", "the `URL` of the server, or of a run with -listen")
	return &cli.Command{
		Name:  "worker",
		Usage: "Play battles for the runs on a NATS server",
		Description: `It needs no files, and serves one run after another until Ctrl-C.

Example:
  evolve -rules 94nop -listen 127.0.0.1:4222 &
  evolve worker -nats nats://127.0.0.1:4222`,
		Flags:  append([]cli.Flag{server, workersFlag()}, accessFlags()...),
		Action: work,
	}
}

func work(ctx context.Context, cmd *cli.Command) error {
	// An argument is not quoted back, since it may be a URL with a secret.
	if cmd.Args().Present() || cmd.String("nats") == "" {
		return misuse(cmd, "%s needs -nats URL, and takes no arguments", cmd.FullName())
	}
	host, err := os.Hostname()
	if err != nil {
		return err
	}
	worker := cluster.Worker{
		Name:  fmt.Sprintf("%s/%d", host, os.Getpid()),
		Cores: workers(cmd),
		Prepare: func(encoded []byte) (fitness.TaskFunc, error) {
			worker, err := setup.RemoteWorker(ctx, encoded)
			return worker.Do, err
		},
	}
	link, err := connectPatiently(ctx, cmd)
	if err != nil {
		return err
	}
	defer link.Close()
	stopsItself.Store(true)
	notice(fmt.Sprintf("worker %s at %s: waiting for a run", worker.Name, link.Address()))
	return worker.Serve(ctx, link)
}

// connectPatiently allows for a run that was started at the same moment.
func connectPatiently(ctx context.Context, cmd *cli.Command) (*cluster.Link, error) {
	const tries, pause = 12, 250 * time.Millisecond
	for try := 1; ; try++ {
		link, err := openLink(ctx, cmd)
		if try == tries || !errors.Is(err, cluster.ErrUnreachable) {
			return link, err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
