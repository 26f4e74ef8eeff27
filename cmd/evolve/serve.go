package main

import (
	"context"
	"fmt"
	"net"
	"path/filepath"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/view/web"
	"github.com/evolve/evolve/runs"
)

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:  "serve",
		Usage: "Serve live pages of the runs, with battle replays, or of a standing hill",
		Description: `The pages only read. There is no password: whoever can reach the address sees them.

Example:
  evolve serve -db runs.db`,
		Flags:  []cli.Flag{dbFlag(), pagesFlag("127.0.0.1:8094", "listen on `HOST:PORT`; port 0 takes any free one")},
		Action: orHill(reading(serve), serveHill),
	}
}

// pagesFlag is the -listen of a command that serves pages.
func pagesFlag(address, usage string) cli.Flag {
	flag := textFlag("listen", usage)
	flag.Value = address
	flag.Validator = func(address string) error {
		_, _, err := net.SplitHostPort(address)
		return err
	}
	return flag
}

func serve(ctx context.Context, cmd *cli.Command, store *runs.Store) error {
	listener, name, err := listenForPages(cmd, "/")
	if err != nil {
		return err
	}
	notice("serving " + cmd.String("db") + " until Ctrl-C")
	return web.Serve(ctx, listener, name, store)
}

func serveHill(ctx context.Context, cmd *cli.Command, store *runs.HillStore) error {
	listener, name, err := listenForPages(cmd, "/")
	if err != nil {
		return err
	}
	notice("serving " + cmd.String("db") + " until Ctrl-C")
	return web.ServeHill(ctx, listener, name, store, filepath.Base(cmd.String("db")))
}

// listenForPages listens where -listen says, and prints the address of a page.
func listenForPages(cmd *cli.Command, path string) (listener net.Listener, name string, err error) {
	if listener, err = net.Listen("tcp", cmd.String("listen")); err != nil {
		return nil, "", fmt.Errorf("%w: choose another address with -listen", err)
	}
	name, _, _ = net.SplitHostPort(cmd.String("listen")) // its validator has checked it
	address := listener.Addr().(*net.TCPAddr)
	if !address.IP.IsLoopback() {
		notice("other machines can reach this address, and the pages ask for no password")
	}
	shown := name
	if address.IP.IsUnspecified() {
		shown = "localhost"
	}
	stopsItself.Store(true)
	fmt.Fprintf(stdout, "http://%s%s\n", net.JoinHostPort(shown, fmt.Sprint(address.Port)), path)
	return listener, name, nil
}
