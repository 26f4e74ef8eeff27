package main

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve"
	"github.com/evolve/evolve/configs"
)

func startCommand() *cli.Command {
	seeds := textFlag("seeds", "make a run for each seed of a `LIST`, such as 1-5 or 1,4,9")
	seeds.Validator = func(list string) error {
		_, err := parseNumbers(list, "seeds")
		return err
	}
	return &cli.Command{
		Name:      "evolve",
		Usage:     "breed warriors against a hill",
		UsageText: "evolve [flags]            start a run\nevolve COMMAND [flags]",
		Description: `Example:
  evolve -rules nano -time 30s
  evolve export -o champion.red`,
		Flags: slices.Concat([]cli.Flag{
			configFlag(), rulesFlag(), hillFlag(), validationFlag(), dbFlag(), seedFlag(), seeds, labelFlag(),
		}, runningFlags()),
		Action: start,
	}
}

func labelFlag() cli.Flag { return textFlag("label", "call the run `TEXT`") }

func validationFlag() cli.Flag {
	return &cli.StringSliceFlag{
		Name: "validation", Local: true, TakesFile: true,
		Usage: "the validation set: a `FOLDER` of warriors to score the champion on, but not to train on",
	}
}

func applyValidation(cmd *cli.Command, config *configs.Config) (err error) {
	if cmd.IsSet("validation") {
		config.Hill.Validation, err = flagPaths(cmd, "validation")
	}
	return err
}

// runningFlags are those of a new run and a resumed one.
func runningFlags() []cli.Flag {
	generator := textFlag("generator", "also try the candidates that the shell `COMMAND` proposes")
	return slices.Concat(stopFlags(), []cli.Flag{finishFlag(), generator, jsonFlag(), workersFlag()}, clusterFlags())
}

func start(ctx context.Context, cmd *cli.Command) error {
	if cmd.Args().Present() {
		return unknownCommand(cmd, cmd.Args().First())
	} else if cmd.IsSet("seed") && cmd.IsSet("seeds") {
		return misuse(cmd, "give -seed or -seeds, not both")
	}
	rules, err := openRules(cmd)
	if err != nil {
		return err
	}
	config := rules.Config
	if err := applyValidation(cmd, config); err != nil {
		return err
	}
	startRun := func(options evolve.Options) (evolve.Result, error) { return evolve.Run(ctx, config, options) }
	if !cmd.IsSet("seeds") {
		return (&host{cmd: cmd}).drive(ctx, startRun)
	}
	seeds, _ := parseNumbers(cmd.String("seeds"), "seeds") // its validator has checked it
	for _, seed := range seeds {
		config.Search.Seed = &seed
		err := (&host{cmd: cmd}).drive(ctx, startRun)
		if err != nil || ctx.Err() != nil {
			return err
		}
	}
	return nil
}

// flagPaths gives a flag's paths in the form of a config's, which are relative to its file.
func flagPaths(cmd *cli.Command, name string) (paths []string, err error) {
	paths = slices.Clone(cmd.StringSlice(name))
	for i, path := range paths {
		if cmd.IsSet("config") && path != configs.Builtin {
			if paths[i], err = filepath.Abs(path); err != nil {
				return nil, err
			}
		}
	}
	return paths, nil
}

func resumeCommand() *cli.Command {
	hill := &cli.StringSliceFlag{
		Name: "hill", Local: true, TakesFile: true,
		Usage: "go on against other opponents: a `FOLDER`, file, glob, roster or standing hill (default: the stored ones)",
	}
	return &cli.Command{
		Name:  "resume",
		Usage: "Continue a run, from the database alone",
		Description: `Without -time or -generations it uses the run's own stops. A time is counted
afresh, so a run of -time 10m gets another ten minutes. With -hill it goes on
against those opponents, and keeps its islands and its lineage.

Example:
  evolve resume -time 10m
  evolve resume -hill club.hill -time 10m`,
		Flags:  slices.Concat([]cli.Flag{dbFlag(), runFlag(), hill}, runningFlags()),
		Action: resume,
	}
}

func resume(ctx context.Context, cmd *cli.Command) error {
	if _, err := arguments(cmd, 0, 0); err != nil {
		return err
	}
	return (&host{cmd: cmd, otherHill: cmd.StringSlice("hill")}).drive(ctx, func(options evolve.Options) (evolve.Result, error) {
		return evolve.Resume(ctx, int64(cmd.Int("run")), options)
	})
}
