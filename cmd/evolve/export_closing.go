package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/evolve/evolve/internal/run/loop"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/runs"
)

// champion gives the champion's id, after the closing step if that is still owed.
func (e *exporter) champion(ctx context.Context) (int64, error) {
	switch {
	case e.run.ChampionID == 0:
		return 0, noChampionYet(e.run)
	case e.run.Closed && !e.cmd.IsSet("finish"):
		return e.run.ChampionID, nil
	}
	run, err := e.claim(ctx)
	switch {
	case errors.Is(err, runs.ErrBusy):
		notice(fmt.Sprintf("run %d is still going, so its champion is provisional", e.run.ID))
		return e.run.ChampionID, nil
	case errors.Is(err, runs.ErrReadOnly):
		notice(fmt.Sprintf("run %d lacks its closing step, and the database is read-only, so its champion is provisional",
			e.run.ID))
		return e.run.ChampionID, nil
	case err != nil:
		return 0, err
	}
	defer run.Close()
	progress := terminal.NewProgress(os.Stderr, e.rules.Config.Fitness.Objective)
	champion, err := run.Finish(ctx, progress.Scoring)
	progress.Close()
	if err == nil {
		terminal.ClosingScores(os.Stderr, champion)
	}
	return champion.ID, err
}

// claim turns to a store that can take the closing step. For a database of an earlier
// format that is a copy, unless -finish asks for the step.
func (e *exporter) claim(ctx context.Context) (*loop.Run, error) {
	summary, err := e.store.Summary(ctx, e.run.ID)
	if err != nil {
		return nil, err
	} else if summary.Status == runs.Running {
		return nil, runs.ErrBusy
	}
	var writable *runs.Store
	if e.store.OfEarlierFormat() && !e.cmd.IsSet("finish") {
		notice("this database is of an earlier format, so the closing step is not stored: " +
			"-finish auto stores it, and brings the file up to date")
		writable, err = e.store.OpenCopy(ctx)
	} else {
		writable, err = runs.Open(ctx, e.cmd.String("db"), runs.Write)
	}
	if err != nil {
		return nil, err
	}
	e.store.Close()
	e.store = writable
	return loop.Claim(ctx, e.store, e.run.ID, e.rules, loop.Backend{Cores: workers(e.cmd)})
}
