package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/internal/hill"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

func hillCommand() *cli.Command {
	size := numberFlag("size", "the hill has `N` places (default: 20)", 2, hill.MaxSize)
	size.Value = 20
	sample := numberFlag("sample", "each pair plays a sample of `N` starts (default: every start)", 1, math.MaxInt32)
	return &cli.Command{
		Name:  "hill",
		Usage: "Keep a standing king-of-the-hill in one file",
		Description: `The file can be named wherever a folder of warriors can, and as the -db of serve and report.

Example:
  evolve hill new club.hill -rules nano -size 20 @builtin
  evolve hill submit club.hill mine.red
  evolve serve -db club.hill`,
		Action: func(_ context.Context, cmd *cli.Command) error {
			if cmd.Args().Present() {
				return unknownCommand(cmd, cmd.Args().First())
			}
			return misuse(cmd, "evolve hill needs new, submit, show or remove")
		},
		Commands: []*cli.Command{{
			Name: "new", Usage: "Make a hill, empty or with its first warriors", ArgsUsage: "FILE [WARRIOR...]",
			Description: "Example:\n  evolve hill new club.hill -rules nano -size 20 @builtin",
			Flags: slices.Concat(
				[]cli.Flag{rulesFlag(), configFlag(), size, sample}, collectionFlags(), []cli.Flag{jsonFlag(), workersFlag()}),
			Action: newHill,
		}, {
			Name: "submit", Usage: "Challenge a hill with each warrior in turn", ArgsUsage: "FILE WARRIOR...",
			Description: "Example:\n  evolve hill submit club.hill mine.red",
			Flags:       append(collectionFlags(), jsonFlag(), workersFlag()),
			Action:      submitToHill,
		}, {
			Name: "show", Usage: "Print a hill's standings", ArgsUsage: "FILE",
			Description: "Example:\n  evolve hill show club.hill",
			Flags:       []cli.Flag{jsonFlag()},
			Action:      showHill,
		}, {
			Name: "remove", Usage: "Take a warrior off a hill", ArgsUsage: "FILE NAME",
			Description: "Example:\n  evolve hill remove club.hill mine.red",
			Flags:       []cli.Flag{jsonFlag()},
			Action:      removeFromHill,
		}},
	}
}

func newHill(ctx context.Context, cmd *cli.Command) error {
	args, err := arguments(cmd, 1, -1)
	if err != nil {
		return err
	}
	if slices.Contains(games.Endings(), strings.ToLower(filepath.Ext(args[0]))) || args[0] == configs.Builtin {
		return misuse(cmd, "the hill's own file comes first, as in club.hill, and %q is a name for warriors", args[0])
	}
	plan := hill.Plan{Size: cmd.Int("size"), Sample: cmd.Int("sample")}
	if plan.Rules, err = openRules(cmd); err != nil {
		return err
	}
	if plan.Founders, err = loadEntrants(plan.Rules, args[1:]); err != nil {
		return err
	}
	outcome, err := hill.New(ctx, args[0], plan, workers(cmd), notice)
	if err != nil {
		return err
	}
	outcome.Challenger = runs.Member{} // the founders came together
	changes := hillChanges{cmd: cmd}
	changes.add(outcome)
	return changes.finish(ctx, args[0])
}

func submitToHill(ctx context.Context, cmd *cli.Command) error {
	args, err := arguments(cmd, 2, -1)
	if err != nil {
		return err
	}
	standing, err := hill.Open(ctx, args[0], workers(cmd), notice)
	if err != nil {
		return err
	}
	defer standing.Close()
	standing.Rules.AllWarnings, standing.Rules.Config.Hill.SkipBad = cmd.Bool("warnings"), cmd.Bool("skip-bad")
	files, err := loadEntrants(standing.Rules, args[1:])
	if err != nil {
		return errors.Join(err, errors.New("nothing was submitted, and the hill is as it was"))
	}
	changes := hillChanges{cmd: cmd}
	var refusals []error
	for _, file := range files {
		outcome, err := standing.Submit(ctx, file)
		if duplicate, ok := errors.AsType[*hill.Duplicate](err); ok {
			refusals = append(refusals, err)
			changes.Refused = append(changes.Refused, refusalJSON{duplicate.Name, duplicate.Reason()})
		} else if err != nil {
			notice(fmt.Sprintf("the challenge of %s did not end, and left the hill as it was", text.Line(file.Name())))
			return err
		} else {
			changes.add(outcome)
		}
	}
	if len(refusals) == len(files) && !cmd.Bool("json") {
		return errors.Join(refusals...)
	}
	return errors.Join(append(refusals, changes.finish(ctx, args[0]))...)
}

// loadEntrants counts a file once, however often it is named.
func loadEntrants(rules *setup.Rules, patterns []string) ([]setup.File, error) {
	if len(patterns) == 0 {
		return nil, nil
	}
	files, err := rules.Load(patterns, sim.Use{}, notice)
	return setup.Distinct(files), err
}

func showHill(ctx context.Context, cmd *cli.Command) error {
	args, err := arguments(cmd, 1, 1)
	if err != nil {
		return err
	}
	stored, err := setup.ReadHill(ctx, args[0])
	if err != nil {
		return err
	} else if cmd.Bool("json") {
		return printJSON(describeHill(stored))
	}
	terminal.Hill(stdout, args[0], stored)
	return nil
}

func removeFromHill(ctx context.Context, cmd *cli.Command) error {
	args, err := arguments(cmd, 2, 2)
	if err != nil {
		return err
	}
	standing, err := hill.Open(ctx, args[0], 1, notice)
	if err != nil {
		return err
	}
	defer standing.Close()
	outcome, err := standing.Remove(ctx, args[1])
	if err != nil {
		return err
	}
	changes := hillChanges{cmd: cmd}
	changes.add(outcome)
	return changes.finish(ctx, args[0])
}
