package main

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/view/web"
	"github.com/evolve/evolve/runs"
)

func reportCommand() *cli.Command {
	return &cli.Command{
		Name:        "report",
		Usage:       "Write a run's charts, champion and results, or a standing hill, as one HTML file",
		Description: "Example:\n  evolve report -o run.html\n  evolve report -db club.hill -o club.html",
		Flags:       []cli.Flag{dbFlag(), runFlag(), outputFlag("write to `FILE` (default: standard output)")},
		Action:      orHill(reading(writeReport), writeHillReport),
	}
}

func writeReport(ctx context.Context, cmd *cli.Command, store *runs.Store) error {
	var page strings.Builder
	if err := web.Report(ctx, &page, store, int64(cmd.Int("run"))); err != nil {
		return err
	}
	return emit(cmd, page.String())
}

func writeHillReport(ctx context.Context, cmd *cli.Command, store *runs.HillStore) error {
	var page strings.Builder
	if err := web.ReportHill(ctx, &page, store, filepath.Base(cmd.String("db"))); err != nil {
		return err
	}
	return emit(cmd, page.String())
}
