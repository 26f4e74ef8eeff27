package main

import (
	"context"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/runs"
)

func backupCommand() *cli.Command {
	return &cli.Command{
		Name:      "backup",
		Usage:     "Copy a database to one new file, also while runs go on",
		ArgsUsage: "FILE",
		Description: `A plain copy of a database that is in use lacks what is still in its -wal file.

Example:
  evolve backup -db runs.db monday.db`,
		Flags:  []cli.Flag{dbFlag()},
		Action: backup,
	}
}

func backup(ctx context.Context, cmd *cli.Command) error {
	args, err := arguments(cmd, 1, 1)
	if err != nil {
		return err
	}
	return withAnyStore(ctx, cmd, func(store *runs.Store) error {
		stopsItself.Store(true) // to remove its partial copy
		err := store.Backup(ctx, args[0])
		if err == nil {
			notice("copied " + cmd.String("db") + " to " + args[0])
		}
		return err
	})
}
