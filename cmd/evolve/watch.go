package main

import (
	"context"
	"fmt"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/terminal/arena"
)

func watchCommand() *cli.Command {
	return &cli.Command{
		Name:      "watch",
		Usage:     "Replay one battle in the terminal or a browser, or run a warrior alone",
		ArgsUsage: "A [B...]",
		Description: `Plays start 0 unless you name another. The keys are on the screen.
A PLACE is an address or a label; 2:loop is the second warrior's label.

Example:
  evolve watch -rules 94nop -offset 4000 a.red b.red
  evolve watch -rules 94nop -break clear a.red
  evolve watch -rules 94nop -browser a.red b.red`,
		Flags: []cli.Flag{
			rulesFlag(), configFlag(), offsetFlag(), startFlag(),
			&cli.StringSliceFlag{Name: "break", Usage: "run until a process executes `PLACE`", Local: true},
			&cli.StringSliceFlag{Name: "break-write", Usage: "run until a process writes to `PLACE`", Local: true},
		},
		Action: watch,
	}
}

func watch(ctx context.Context, cmd *cli.Command) error {
	rules, files, err := loadLineUp(cmd, 1)
	if err != nil {
		return err
	}
	use := chosenUse(cmd)
	chosen, err := chooseBattle(cmd, rules, files)
	if err != nil {
		return err
	}
	return arena.Watch(ctx, arena.Options{
		Title: fmt.Sprintf("%s, %s", rules.Preset.Name, chosen.description), Warriors: narrated(rules, files, use), Open: chosen.open,
		Breaks: cmd.StringSlice("break"), WriteBreaks: cmd.StringSlice("break-write"),
	})
}
