package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"time"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
	"github.com/evolve/evolve/sim/redcode"
)

func battleCommand() *cli.Command {
	cycles := textFlag("cycles", "log only the cycles or turns of `RANGE`, such as 100-200, 100- or 150")
	cycles.Validator = func(value string) error {
		_, err := terminal.ParseTicks(value)
		return err
	}
	const roundsUsage = "Redcode: play the `R` rounds of pmars -r R -F OFFSET (default offset: half the core)"
	rounds := numberFlag("rounds", roundsUsage, 1, 10_000_000)
	return &cli.Command{
		Name:      "battle",
		Usage:     "Play warriors on every start, or on one, and say why A loses",
		ArgsUsage: "A [B...]",
		Description: `The counts are A's. More than two play a melee. A single battle ends by naming the death.
One warrior alone is told whether, when and how it kills itself.

Example:
  evolve battle -rules 94nop a.red
  evolve battle -rules 94nop -causes -sample 200 a.red b.red
  evolve battle -rules 94 -offset 4000 -log -cycles 100-200 a.red b.red
  evolve battle -rules 94 -rounds 200 -offset 4000 a.red b.red`,
		Flags: []cli.Flag{
			rulesFlag(), configFlag(), offsetFlag(), startFlag(),
			rounds, sampleFlag(),
			switchFlag("log", "trace one battle, instruction by instruction (default: start 0)"), cycles,
			switchFlag("losses", "list the starts that A loses"),
			switchFlag("causes", "sum up A's deaths by source line"),
			jsonFlag(), workersFlag(),
		},
		Action: battle,
	}
}

func offsetFlag() cli.Flag {
	const usage = "koth and Redcode: one battle, with A at 0 moving first and B at `N`"
	return numberFlag("offset", usage, math.MinInt, math.MaxInt)
}

func startFlag() cli.Flag {
	return numberFlag("start", "one battle: start `N`, counted from 0", 0, math.MaxInt)
}

func logs(cmd *cli.Command) bool { return cmd.Bool("log") || cmd.IsSet("cycles") }

func battle(ctx context.Context, cmd *cli.Command) error {
	single := cmd.IsSet("offset") || cmd.IsSet("start") || logs(cmd)
	switch {
	case cmd.IsSet("rounds") && cmd.IsSet("start"):
		return misuse(cmd, "give -rounds or -start, not both")
	case logs(cmd) && (cmd.Bool("json") || cmd.IsSet("rounds")):
		return misuse(cmd, "-log goes with neither -json nor -rounds")
	case (studiesLosses(cmd) || cmd.IsSet("sample")) && (single || cmd.IsSet("rounds")):
		return misuse(cmd,
			"-losses, -causes and -sample look at many starts, so they go with none of -offset, -start, -rounds and -log")
	}
	rules, files, err := loadLineUp(cmd, 1)
	switch {
	case err != nil:
		return err
	case len(files) == 1:
		return playAlone(ctx, cmd, rules, files)
	case cmd.IsSet("rounds"):
		return playRounds(ctx, cmd, rules, files)
	case single:
		return playOne(ctx, cmd, rules, files)
	}
	return playStarts(ctx, cmd, rules, files)
}

// chosenUse tells the assembler how many rounds -offset and -rounds ask for.
func chosenUse(cmd *cli.Command) sim.Use {
	if cmd.IsSet("offset") || cmd.IsSet("rounds") {
		return sim.Use{Rounds: max(cmd.Int("rounds"), 1)}
	}
	return sim.Use{}
}

func printMatchup(cmd *cli.Command, files []setup.File, matchup fitness.Matchup) error {
	noteCuts(matchup.Cut)
	if cmd.Bool("json") {
		return printJSON(matchup.Tally)
	}
	terminal.Battle(stdout, names(files), matchup.Tally)
	return nil
}

func playRounds(ctx context.Context, cmd *cli.Command, rules *setup.Rules, files []setup.File) error {
	game, isRedcode := melee.Unwrap(rules.Game).(*redcode.Game)
	if !isRedcode {
		return misuse(cmd, "-rounds is for Redcode, not for %s", rules.Preset.Name)
	}
	if len(files) > 2 {
		return misuse(cmd, "-rounds is for two warriors: the mars command plays the rounds of a melee")
	}
	offset := game.Rules().CoreSize / 2
	if cmd.IsSet("offset") {
		offset = cmd.Int("offset")
	}
	play := func(rounds int) ([]sim.Result, error) {
		return game.PlayRounds(ctx, files[0].Warrior, files[1].Warrior, rounds, offset)
	}
	meter := terminal.StartMeter(os.Stderr, "playing", cmd.Int("rounds"))
	foreseeSeries(meter, cmd.Int("rounds"), func(first int) { _, _ = play(first) })
	results, err := play(cmd.Int("rounds"))
	meter.Add(len(results))
	meter.Close()
	if err != nil {
		return err
	}
	var matchup fitness.Matchup
	matchup.Add(results)
	return printMatchup(cmd, files, matchup)
}

// playOne plays the battle of -offset or -start, and tells how it went.
func playOne(ctx context.Context, cmd *cli.Command, rules *setup.Rules, files []setup.File) error {
	chosen, err := chooseBattle(cmd, rules, files)
	if err != nil {
		return err
	}
	if !cmd.Bool("json") {
		fmt.Fprintln(stdout, text.Line(chosen.description))
	}
	var matchup fitness.Matchup
	replayCtx := ctx
	// The tuned simulator gives the result at once, where a crowd can take the plain one minutes.
	tuned := !logs(cmd) && chosen.lineUp.Series() == nil
	if tuned {
		results := make([]sim.Result, 1)
		arena := rules.Game.NewArena()
		if err := arena.Play(ctx, files[0].Warrior, opponentOf(files), []int{chosen.start}, results); err != nil {
			return err
		}
		matchup.Add(results)
		if err := printMatchup(cmd, files, matchup); err != nil || cmd.Bool("json") {
			return err
		}
		var cancel context.CancelFunc
		replayCtx, cancel = context.WithTimeout(ctx, 5*time.Second)
		defer cancel()
	}

	replay := chosen.open()
	narrator := playback.NewNarrator(narrated(rules, files, chosenUse(cmd)), replay)
	end, err := finishReplay(replayCtx, cmd, replay, narrator)
	if errors.Is(err, context.DeadlineExceeded) {
		notice("this battle is slow to replay, so its end is not told: evolve watch goes through it")
		return nil
	} else if err != nil {
		return err
	}
	if !tuned {
		matchup.Add([]sim.Result{end.Result})
		if err := printMatchup(cmd, files, matchup); err != nil || cmd.Bool("json") {
			return err
		}
	}
	terminal.Ending(stdout, narrator, end)
	return nil
}

// finishReplay plays a battle on the plain interpreter, and prints its trace if that is asked for.
func finishReplay(
	ctx context.Context, cmd *cli.Command, replay sim.Replay, narrator *playback.Narrator,
) (playback.End, error) {
	if !logs(cmd) {
		return playback.Finish(ctx, replay)
	}
	ticks, _ := terminal.ParseTicks(cmd.String("cycles")) // its validator has checked it
	return terminal.Trace(ctx, stdout, narrator, replay, ticks)
}

func noteCuts(battles int) {
	if battles > 0 {
		notice(fmt.Sprintf("the work budget cut %d of these battles short, so the result is not exact", battles))
	}
}
