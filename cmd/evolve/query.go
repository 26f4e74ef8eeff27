package main

import (
	"context"
	"io"
	"os"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/terminal"
	"github.com/evolve/evolve/runs"
)

func queryCommand() *cli.Command {
	return &cli.Command{
		Name:      "query",
		Usage:     "Run read-only SQL on a database",
		ArgsUsage: `"SQL"`,
		Description: `With - in place of the SQL, reads it from standard input.

Example:
  evolve query "SELECT * FROM hardest_opponents WHERE run_id = 1"
  evolve query -csv "SELECT * FROM progress" > progress.csv
  evolve query "SELECT type, name FROM sqlite_schema"`,
		Flags:  []cli.Flag{dbFlag(), switchFlag("csv", "print CSV"), jsonFlag()},
		Action: query,
	}
}

func query(ctx context.Context, cmd *cli.Command) error {
	args, err := arguments(cmd, 1, 1)
	if err != nil {
		return err
	}
	write := terminal.RowsAsTable
	switch {
	case cmd.Bool("csv") && cmd.Bool("json"):
		return misuse(cmd, "give -csv or -json, not both")
	case cmd.Bool("csv"):
		write = terminal.RowsAsCSV
	case cmd.Bool("json"):
		write = terminal.RowsAsJSON
	}
	statement := []byte(args[0])
	if args[0] == "-" {
		if statement, err = io.ReadAll(os.Stdin); err != nil {
			return err
		}
	}
	return withStore(ctx, cmd, runs.Read, func(store *runs.Store) error {
		return store.Query(ctx, string(statement), func(answer runs.Rowset) error { return write(os.Stdout, answer) })
	})
}
