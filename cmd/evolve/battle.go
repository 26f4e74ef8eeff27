package main

import (
	"context"
	"fmt"
	"math"
	"os"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/engine"
	"github.com/evolve/evolve/internal/terminal"
	"github.com/evolve/evolve/internal/text"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

func battleCommand() *cli.Command {
	return &cli.Command{
		Name:      "battle",
		Usage:     "Play two warriors on every start, or on one",
		ArgsUsage: "A B",
		Description: `The counts are A's.

Example:
  evolve battle -rules nano a.red b.red
  evolve battle -rules 94 -rounds 200 -offset 4000 a.red b.red`,
		Flags: []cli.Flag{
			rulesFlag(), configFlag(), offsetFlag(), startFlag(),
			numberFlag("rounds", "Redcode: play the `R` rounds of pmars -r R -F OFFSET (default offset: half the core)", 1, 10_000_000),
			switchFlag("log", "robots: give an account of one start, turn by turn (default: start 0)"),
			jsonFlag(), workersFlag(),
		},
		Action: battle,
	}
}

func offsetFlag() cli.Flag {
	return numberFlag("offset", "koth and Redcode: one battle, with A at 0 moving first and B at `N`", math.MinInt, math.MaxInt)
}

func startFlag() cli.Flag {
	return numberFlag("start", "one battle: start `N`, counted from 0", 0, math.MaxInt)
}

func battle(ctx context.Context, cmd *cli.Command) error {
	var use sim.Use
	switch {
	case cmd.IsSet("rounds") && cmd.IsSet("start"):
		return misuse(cmd, "give -rounds or -start, not both")
	case cmd.Bool("log") && (cmd.Bool("json") || cmd.IsSet("rounds")):
		return misuse(cmd, "-log goes with neither -json nor -rounds")
	case cmd.IsSet("offset") || cmd.IsSet("rounds"):
		use.Rounds = max(cmd.Int("rounds"), 1)
	}
	rules, files, err := loadExactly(cmd, 2, use)
	if err != nil {
		return err
	}
	a, b := files[0], files[1]
	var matchup fitness.Matchup
	if cmd.IsSet("offset") || cmd.IsSet("rounds") || cmd.IsSet("start") || cmd.Bool("log") {
		var results []sim.Result
		results, err = playChosen(ctx, cmd, rules, a, b)
		matchup.Add(results)
	} else {
		matchup, err = rules.Judge(workers(cmd)).Pair(ctx, a.Warrior, b.Warrior)
	}
	if err != nil {
		return err
	}
	noteCuts(matchup.Cut)
	if cmd.Bool("json") {
		return printJSON(matchup.Tally)
	}
	terminal.Battle(os.Stdout, a.Name(), b.Name(), matchup.Tally)
	return nil
}

// playChosen plays the battles that -offset, -rounds or -start name.
func playChosen(ctx context.Context, cmd *cli.Command, rules *engine.Rules, a, b engine.File) ([]sim.Result, error) {
	start, err := chosenStart(cmd, rules, a.Warrior, b.Warrior)
	player, playsRounds := rules.Game.(sim.RoundPlayer)
	machine, isRedcode := rules.Config.Machine.(*redcode.Rules)
	switch {
	case isRedcode && cmd.IsSet("rounds") && !cmd.IsSet("offset"):
		return player.PlayRounds(ctx, a.Warrior, b.Warrior, cmd.Int("rounds"), machine.CoreSize/2)
	case playsRounds && cmd.IsSet("offset") && (err == nil || cmd.IsSet("rounds")) && !cmd.Bool("log"):
		return player.PlayRounds(ctx, a.Warrior, b.Warrior, max(cmd.Int("rounds"), 1), cmd.Int("offset"))
	case err != nil:
		return nil, err
	case cmd.IsSet("rounds"):
		return nil, misuse(cmd, "-rounds is for Redcode, not for %s", rules.Preset.Name)
	case !cmd.Bool("log") && rules.Game.Series(a.Warrior, b.Warrior) == nil:
		results := make([]sim.Result, 1)
		return results, rules.Game.NewArena().Play(ctx, a.Warrior, b.Warrior, []int{start}, results)
	}
	replay := rules.Game.Replay(a.Warrior, b.Warrior, start)
	for ctx.Err() == nil && replay.Step() {
	}
	if cmd.Bool("log") {
		fmt.Printf("start %d: %s\n", start, text.Line(rules.Game.DescribeStart(a.Warrior, b.Warrior, start)))
		terminal.Log(os.Stdout, []string{a.Name(), b.Name()}, replay.Frame().Log)
	}
	return []sim.Result{replay.Result()}, ctx.Err()
}

// chosenStart is the start that -offset or -start names, or 0.
func chosenStart(cmd *cli.Command, rules *engine.Rules, a, b sim.Warrior) (int, error) {
	placer, hasOffsets := rules.Game.(sim.Placer)
	switch {
	case cmd.IsSet("offset") && cmd.IsSet("start"):
		return 0, misuse(cmd, "give -offset or -start, not both")
	case cmd.IsSet("offset") && !hasOffsets:
		return 0, misuse(cmd, "%s has no offsets: choose a battle with -start", rules.Preset.Name)
	case cmd.IsSet("offset"):
		return placer.StartAt(a, b, cmd.Int("offset"))
	case cmd.Int("start") >= rules.Game.Starts(a, b):
		return 0, fmt.Errorf("this pair's starts run from 0 to %d", rules.Game.Starts(a, b)-1)
	}
	return cmd.Int("start"), nil
}

func noteCuts(battles int) {
	if battles > 0 {
		notice(fmt.Sprintf("the work budget cut %d of these battles short, so the result is not exact", battles))
	}
}
