package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/engine"
	"github.com/evolve/evolve/internal/terminal"
	"github.com/evolve/evolve/runs"
)

func startCommand() *cli.Command {
	return &cli.Command{
		Name:      "evolve",
		Usage:     "breed warriors against a hill",
		UsageText: "evolve [flags]            start a run\nevolve COMMAND [flags]",
		Description: `Example:
  evolve -rules nano -time 30s
  evolve export -o champion.red`,
		Flags:  slices.Concat([]cli.Flag{configFlag(), rulesFlag(), hillFlag(), dbFlag(), seedFlag()}, stopFlags(), []cli.Flag{finishFlag(), workersFlag()}, clusterFlags()),
		Action: start,
	}
}

func start(ctx context.Context, cmd *cli.Command) error {
	if cmd.Args().Present() {
		return unknownCommand(cmd, cmd.Args().First())
	}
	rules, err := openRules(cmd)
	if err != nil {
		return err
	}
	applyFinish(cmd, rules)
	inputs, err := rules.Inputs(notice)
	if err != nil {
		return err
	}
	crew, err := hireCrew(ctx, cmd, rules)
	if err != nil {
		return err
	}
	defer crew.close()
	store, err := runs.Open(ctx, cmd.String("db"), runs.Create)
	if err != nil {
		return err
	}
	defer store.Close()
	run, err := engine.Start(ctx, store, rules, inputs, crew)
	if err != nil {
		return err
	}
	defer run.Close()
	return evolve(ctx, cmd, run, crew)
}

func resumeCommand() *cli.Command {
	return &cli.Command{
		Name:  "resume",
		Usage: "Continue a run, from the database alone",
		Description: `Without a stop it keeps the run's own, and a time starts again.

Example:
  evolve resume -time 10m`,
		Flags:  slices.Concat([]cli.Flag{dbFlag(), runFlag()}, stopFlags(), []cli.Flag{finishFlag(), workersFlag()}, clusterFlags()),
		Action: resume,
	}
}

func resume(ctx context.Context, cmd *cli.Command) error {
	if _, err := arguments(cmd, 0, 0); err != nil {
		return err
	}
	store, err := runs.Open(ctx, cmd.String("db"), runs.Write)
	if err != nil {
		return err
	}
	defer store.Close()
	stored, err := store.Run(ctx, int64(cmd.Int("run")))
	if err != nil {
		return err
	}
	rules, _, err := engine.StoredRules(ctx, store, stored)
	if err != nil {
		return err
	}
	applyFinish(cmd, rules)
	crew, err := hireCrew(ctx, cmd, rules)
	if err != nil {
		return err
	}
	defer crew.close()
	run, err := engine.Claim(ctx, store, stored.ID, rules, crew)
	if err != nil {
		return err
	}
	defer run.Close()
	if err := run.Resume(ctx, stops(cmd)); err != nil {
		return err
	}
	return evolve(ctx, cmd, run, crew)
}

// evolve takes a run to its end, or to Ctrl-C.
func evolve(ctx context.Context, cmd *cli.Command, run *engine.Run, crew crew) error {
	notice(fmt.Sprintf("run %d in %s: %s, %d opponents, seed %d",
		run.ID(), cmd.String("db"), run.Preset.Name, run.Opponents(), *run.Config.Search.Seed))
	champion, err := searchAndCrown(ctx, run, crew)
	if err != nil {
		stopping := run.SetStatus(ctx, runs.Stopped)
		howToResume := fmt.Sprintf("Resume with: evolve resume -db %s -run %d", shellWord(cmd.String("db")), run.ID())
		if ctx.Err() == nil {
			return errors.Join(err, errors.New(howToResume))
		}
		notice("Stopped. " + howToResume)
		return stopping
	}
	if err := run.SetStatus(ctx, runs.Finished); err != nil {
		return err
	}
	terminal.Champion(stdout, champion)
	if champion.Card.Sample != fitness.EveryStart {
		fmt.Fprintf(stdout, "For the exact score: evolve export -db %s -run %d -finish exact\n", shellWord(cmd.String("db")), run.ID())
	}
	place, err := run.Place(ctx, champion)
	if err != nil {
		return err
	}
	terminal.Place(stdout, place)
	return nil
}

func searchAndCrown(ctx context.Context, run *engine.Run, crew crew) (engine.Champion, error) {
	progress := terminal.NewProgress(os.Stderr, run.Config.Fitness.Objective)
	if crew.status != nil {
		progress.Follow(crew.status)
	}
	err := run.Search(ctx, progress.Update)
	progress.Close()
	if err != nil {
		return engine.Champion{}, err
	}
	return crown(ctx, run)
}

func crown(ctx context.Context, run *engine.Run) (engine.Champion, error) {
	progress := terminal.NewProgress(os.Stderr, run.Config.Fitness.Objective)
	defer progress.Close()
	return run.Crown(ctx, progress.Scoring)
}

func finishFlag() cli.Flag {
	flag := textFlag("finish", "the closing score's `KIND`: exact, sample, or auto for exact unless that takes long (default: the config's, or auto)")
	flag.Validator = func(kind string) error {
		if !slices.Contains([]configs.Finish{configs.Exact, configs.Sampled, configs.Auto}, configs.Finish(strings.ToLower(kind))) {
			return errors.New("it must be exact, sample or auto")
		}
		return nil
	}
	return flag
}

func applyFinish(cmd *cli.Command, rules *engine.Rules) {
	if cmd.IsSet("finish") {
		rules.Config.Fitness.Finish = configs.Finish(strings.ToLower(cmd.String("finish")))
	}
}
