package main

import (
	"cmp"
	"context"
	"os"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/cluster"
	"github.com/evolve/evolve/internal/run/loop"
	"github.com/evolve/evolve/internal/view/terminal"
)

const tokenVariable = "EVOLVE_NATS_TOKEN"

// clusterFlags are those of a run that shares its battles with workers.
func clusterFlags() []cli.Flag {
	return append([]cli.Flag{
		textFlag("listen", "take workers on a NATS server of the run's own, at `HOST:PORT`"),
		textFlag("nats", "take workers from the NATS server at `URL`"),
		switchFlag("remote-only", "leave all battles to the workers"),
	}, accessFlags()...)
}

func accessFlags() []cli.Flag {
	file := func(name, usage string) cli.Flag {
		flag := textFlag(name, usage)
		flag.TakesFile = true
		return flag
	}
	return []cli.Flag{
		textFlag("token", "the NATS server's `TOKEN` (default: $"+tokenVariable+", which ps does not show)"),
		file("creds", "a NATS credentials `FILE`, in place of a token"),
		file("tls-cert", "this end's TLS certificate `FILE`"),
		file("tls-key", "the `FILE` with that certificate's key"),
		file("tls-ca", "check the other end's certificate against this `FILE`"),
	}
}

func access(cmd *cli.Command) cluster.Access {
	access := cluster.Access{
		Token: cmd.String("token"), Credentials: cmd.String("creds"),
		Cert: cmd.String("tls-cert"), Key: cmd.String("tls-key"), CA: cmd.String("tls-ca"),
	}
	if access.Credentials == "" {
		access.Token = cmp.Or(access.Token, os.Getenv(tokenVariable))
	}
	return access
}

// A backend is whoever plays a run's battles.
type backend struct {
	loop.Backend
	status func() cluster.Status // nil without a cluster
	close  func()
}

// openBackend gives this machine's cores, and the cluster if the flags ask for one.
func openBackend(ctx context.Context, cmd *cli.Command) (backend, error) {
	if err := checkClusterFlags(cmd); err != nil {
		return backend{}, err
	}
	if !cmd.IsSet("listen") && !cmd.IsSet("nats") {
		return backend{Backend: loop.Backend{Cores: workers(cmd)}, close: func() {}}, nil
	}
	cores := workers(cmd)
	if cmd.Bool("remote-only") {
		cores = 0
	}
	link, err := openLink(ctx, cmd)
	if err != nil {
		return backend{}, err
	}
	runner, err := cluster.NewRunner(ctx, link, cores)
	if err != nil {
		link.Close()
		return backend{}, err
	}
	return backend{Backend: loop.Backend{Cluster: runner}, status: runner.Status, close: func() {
		if err := runner.Close(); err != nil {
			notice("the run's queue may still be on the NATS server, until the next run there removes it: " + err.Error())
		}
		link.Close()
	}}, nil
}

func checkClusterFlags(cmd *cli.Command) error {
	switch {
	case cmd.IsSet("listen") && cmd.IsSet("nats"):
		return misuse(cmd, "-listen starts a server and -nats uses an existing one: give only one of them")
	case cmd.Bool("remote-only") && cmd.IsSet("workers"):
		return misuse(cmd, "-workers counts this machine's cores, and -remote-only uses none: give only one of them")
	case cmd.IsSet("listen") || cmd.IsSet("nats"):
		return nil
	}
	for _, flag := range clusterFlags() {
		if name := flag.Names()[0]; cmd.IsSet(name) {
			return misuse(cmd, "-%s needs -listen or -nats", name)
		}
	}
	return nil
}

func openLink(ctx context.Context, cmd *cli.Command) (*cluster.Link, error) {
	if cmd.IsSet("nats") {
		return cluster.Connect(ctx, cmd.String("nats"), access(cmd), clusterNotice)
	}
	link, err := cluster.Listen(ctx, cmd.String("listen"), access(cmd), clusterNotice)
	if err == nil {
		notice("listening for workers at " + link.Address())
	}
	return link, err
}

func clusterNotice(message string) { terminal.Interject(os.Stderr, message) }
