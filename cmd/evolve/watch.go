package main

import (
	"context"
	"fmt"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/view/terminal/arena"
	"github.com/evolve/evolve/internal/view/web"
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
			switchFlag("browser", "serve the replay page, and print its address"),
			pagesFlag("127.0.0.1:0", "with -browser: listen on `HOST:PORT`; port 0 takes any free one"),
		},
		Action: watch,
	}
}

func watch(ctx context.Context, cmd *cli.Command) error {
	inBrowser := cmd.Bool("browser") || cmd.IsSet("listen")
	if inBrowser && (cmd.IsSet("break") || cmd.IsSet("break-write")) {
		return misuse(cmd, "breakpoints are for the terminal, and do not go with -browser")
	}
	rules, files, err := loadLineUp(cmd, 1)
	if err != nil {
		return err
	}
	use := chosenUse(cmd)
	chosen, err := chooseBattle(cmd, rules, files)
	if err != nil {
		return err
	}
	warriors := narrated(rules, files, use)
	if inBrowser {
		listener, name, err := listenForPages(cmd, fmt.Sprintf("/replay?start=%d", chosen.start))
		if err != nil {
			return err
		}
		notice("open that in a browser; serving until Ctrl-C")
		return web.ServeBattle(ctx, listener, name, chosen.lineUp, warriors)
	}
	return arena.Watch(ctx, arena.Options{
		Title: fmt.Sprintf("%s, %s", rules.Preset.Name, chosen.description), Warriors: warriors, Open: chosen.open,
		Breaks: cmd.StringSlice("break"), WriteBreaks: cmd.StringSlice("break-write"),
	})
}
