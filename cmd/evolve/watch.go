package main

import (
	"context"
	"fmt"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/internal/view/terminal/arena"
	"github.com/evolve/evolve/internal/view/web"
)

func watchCommand() *cli.Command {
	return &cli.Command{
		Name:      "watch",
		Usage:     "Replay one battle in the terminal or a browser, or run a warrior alone",
		ArgsUsage: "A [B...]",
		Description: `Plays start 0 unless you name another. The keys are on the screen.
When you save a file, it plays the same offset again, at the same tick.
A PLACE is an address, a label or a line: 2:loop is the second warrior's label, and 1:14 the first's line 14.

Example:
  evolve watch -rules 94nop -offset 4000 a.red b.red
  evolve watch -rules 94nop -break clear a.red
  evolve watch -rules 94nop -browser a.red b.red`,
		Flags: []cli.Flag{
			rulesFlag(), configFlag(), offsetFlag(), startFlag(),
			&cli.StringSliceFlag{Name: "break", Usage: "run until a process executes `PLACE`", Local: true},
			&cli.StringSliceFlag{Name: "break-write", Usage: "run until a process writes to `PLACE`", Local: true},
			&cli.StringSliceFlag{Name: "break-death", Usage: "run until a process of `SIDE` dies: 1, 2, … or any", Local: true},
			switchFlag("browser", "serve the replay page, and print its address"),
			pagesFlag("127.0.0.1:0", "with -browser: listen on `HOST:PORT`; port 0 takes any free one"),
		},
		Action: watch,
	}
}

func watch(ctx context.Context, cmd *cli.Command) error {
	rules, loaded, err := loadLineUp(cmd, 1)
	if err != nil {
		return err
	}
	chosen, err := chooseBattle(cmd, rules, loaded)
	if err != nil {
		return err
	}
	files, err := playback.WatchFiles(rules.Game, chosenUse(cmd), loaded)
	if err != nil {
		return err
	}
	breakpoints := playback.ReadConditions(cmd.StringSlice)
	if cmd.Bool("browser") || cmd.IsSet("listen") {
		return watchInBrowser(ctx, cmd, chosen, files, breakpoints)
	}
	shown := files.Latest()
	return arena.Watch(ctx, arena.Options{
		Battle: battleOfEdition(cmd, rules.Preset.Name, chosen, shown), Breakpoints: breakpoints,
		Edited: func() (arena.Battle, bool) {
			latest := files.Latest()
			if latest.Number == shown.Number {
				return arena.Battle{}, false
			}
			shown = latest
			return battleOfEdition(cmd, rules.Preset.Name, chosen, shown), true
		},
	})
}

func watchInBrowser(
	ctx context.Context, cmd *cli.Command, chosen chosenBattle, files *playback.Files, breakpoints []playback.Condition,
) error {
	if breakpoints != nil {
		narrator := playback.NewNarrator(files.Latest().Warriors, chosen.lineUp.ReplayAfresh(chosen.start))
		if err := narrator.Check(breakpoints); err != nil {
			return err
		}
	}
	listener, name, err := listenForPages(cmd, web.ReplayPath(chosen.lineUp, chosen.start, breakpoints))
	if err != nil {
		return err
	}
	notice("open that in a browser; it follows the files as you save them, until Ctrl-C")
	return web.ServeBattle(ctx, listener, name, files)
}

// battleOfEdition is the chosen battle, as the files now make it.
func battleOfEdition(cmd *cli.Command, rules string, chosen chosenBattle, edition playback.Edition) arena.Battle {
	battle, start := arena.Battle{Warriors: edition.Warriors}, chosen.start
	for _, fault := range edition.Faults() {
		battle.Notices, battle.Outdated = append(battle.Notices, fault.Error()), true
	}
	if battle.Outdated {
		battle.Notices = append(battle.Notices, "This battle is of the last version that assembled.")
	}
	if chosen.lineUp.HasOffsets() {
		var moved error
		if start, moved = edition.LineUp.Nearest(chosen.lineUp.Placement(chosen.start)); moved != nil {
			battle.Notices = append(battle.Notices, playback.MovedNotice(moved))
		}
	}
	now := battleAt(cmd, edition.LineUp, start)
	battle.Title, battle.Open = fmt.Sprintf("%s, %s", rules, now.description), now.open
	return battle
}
