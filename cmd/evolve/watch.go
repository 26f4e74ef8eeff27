package main

import (
	"context"
	"fmt"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/terminal/arena"
	"github.com/evolve/evolve/sim"
)

func watchCommand() *cli.Command {
	return &cli.Command{
		Name:      "watch",
		Usage:     "Replay one battle in the terminal",
		ArgsUsage: "A B",
		Description: `Plays start 0 unless you name another. The keys are on the screen.

Example:
  evolve watch -rules 94nop -offset 4000 a.red b.red`,
		Flags:  []cli.Flag{rulesFlag(), configFlag(), offsetFlag(), startFlag()},
		Action: watch,
	}
}

func watch(ctx context.Context, cmd *cli.Command) error {
	rules, files, err := loadExactly(cmd, 2, sim.Use{})
	if err != nil {
		return err
	}
	a, b := files[0], files[1]
	start, err := chosenStart(cmd, rules, a.Warrior, b.Warrior)
	if err != nil {
		return err
	}
	return arena.Watch(ctx, arena.Options{
		Title: fmt.Sprintf("%s, start %d: %s", rules.Preset.Name, start, rules.Game.DescribeStart(a.Warrior, b.Warrior, start)),
		Names: []string{a.Name(), b.Name()},
		Open:  func() sim.Replay { return rules.Game.Replay(a.Warrior, b.Warrior, start) },
	})
}
