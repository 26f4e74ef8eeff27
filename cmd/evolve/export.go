package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/run/loop"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
)

func exportCommand() *cli.Command {
	const topUsage = "write the champion and good warriors that play differently, `N` in all, to the folder of -o (default: elites)"
	role := textFlag("role", "with -part: its `ROLES`, such as stone or paper")
	role.Value = "engine"
	return &cli.Command{
		Name:      "export",
		Usage:     "Print the champion as source that the game's own tools load",
		ArgsUsage: "[FILE]",
		Description: `If the run was interrupted, its champion is first chosen and scored. With -part it
prints a Redcode champion, or the warrior in FILE, as a part for other runs to build on.

Example:
  evolve export -name Thorn -author "A. Player" -o thorn.red
  evolve export -top 5 -o elites
  evolve export -part -role stone -o stone-part.red stone.red`,
		Flags: []cli.Flag{
			dbFlag(), runFlag(),
			idFlag(),
			textFlag("name", "the warrior's `NAME`"), textFlag("author", "its `AUTHOR`"),
			outputFlag("write to `FILE`; vm42 gets the binary if it ends in .cor"),
			switchFlag("plain", "print bare instructions, without labels, constants or comments"),
			switchFlag("minimize", "remove the lines whose removal costs nothing"),
			numberFlag("top", topUsage, 1, math.MaxInt),
			switchFlag("part", "Redcode: print it as a part, whose numbers have ranges"), role, partRulesFlag(), configFlag(),
			finishFlag(), workersFlag(),
		},
		Action: export,
	}
}

// An exporter prints the warriors of one run.
type exporter struct {
	cmd    *cli.Command
	store  *runs.Store
	run    runs.Run
	rules  *setup.Rules
	inputs runs.Inputs
	judge  fitness.Judge
}

func export(ctx context.Context, cmd *cli.Command) error {
	if _, err := arguments(cmd, 0, 1); err != nil {
		return err
	}
	if err := checkPartFlags(cmd); err != nil {
		return err
	}
	if cmd.Args().Present() {
		return exportFile(ctx, cmd)
	}
	if cmd.IsSet("top") && cmd.IsSet("id") {
		return misuse(cmd, "give -top or -id, not both")
	}
	store, err := runs.Open(ctx, cmd.String("db"), runs.Read)
	if err != nil {
		return err
	}
	e := exporter{cmd: cmd, store: store}
	defer func() { e.store.Close() }() // the closing step replaces it
	if err := e.open(ctx); err != nil {
		return err
	}
	id := int64(cmd.Int("id"))
	if id == 0 {
		if id, err = e.champion(ctx); err != nil {
			return err
		}
	}
	if cmd.IsSet("top") {
		return e.writeTop(ctx, cmp.Or(cmd.String("o"), "elites"))
	}
	warrior, err := e.store.Warrior(ctx, id)
	if err != nil {
		return err
	}
	content, err := e.content(ctx, warrior, cmd.String("name"), isObject(cmd.String("o")))
	if err != nil {
		return err
	}
	return emit(cmd, content)
}

// open finds the run that -run or -id names.
func (e *exporter) open(ctx context.Context) (err error) {
	runID := int64(e.cmd.Int("run"))
	if e.cmd.IsSet("id") {
		warrior, err := flaggedWarrior(ctx, e.cmd, e.store)
		if err != nil {
			return err
		}
		runID = warrior.RunID
	}
	if e.run, err = e.store.Run(ctx, runID); err != nil {
		return err
	}
	if e.rules, e.inputs, err = setup.StoredRules(ctx, e.store, e.run); err != nil {
		return err
	}
	if _, err := e.rules.Preset.ForParts(e.rules.Game); err != nil && e.cmd.Bool("part") {
		return err
	}
	applyFinish(e.cmd, e.rules)
	e.judge = e.rules.Judge(workers(e.cmd))
	return nil
}

func (e *exporter) writeTop(ctx context.Context, folder string) error {
	picks, err := e.pickTop(ctx, e.cmd.Int("top"))
	if err != nil {
		return err
	}
	if len(picks) < e.cmd.Int("top") {
		notice(fmt.Sprintf("run %d has only %s with different results", e.run.ID, text.Counted(len(picks), "good warrior")))
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for i, pick := range picks {
		name := e.cmd.String("name")
		if name != "" {
			name = fmt.Sprintf("%s %d", name, i+1)
		}
		content, err := e.content(ctx, pick.Warrior, name, false)
		if err != nil {
			return err
		}
		path := filepath.Join(folder, fmt.Sprintf("%02d-warrior-%d%s", i+1, pick.ID, e.rules.Preset.Endings[0]))
		if err := writeFile(path, []byte(content)); err != nil {
			return err
		}
		fmt.Fprintln(stdout, path)
		if i > 0 {
			notice(fmt.Sprintf("%02d: about %+.0f beside the champion, and %.0f apart from the nearest above",
				i+1, pick.Sampled-picks[0].Sampled, pick.Difference))
		}
	}
	return nil
}

func (e *exporter) pickTop(ctx context.Context, count int) ([]loop.Pick, error) {
	best, err := e.store.Best(ctx, e.run.ID, count)
	if err != nil {
		return nil, err
	}
	summary, err := e.store.Summary(ctx, e.run.ID)
	if err != nil {
		return nil, err
	}
	hill, err := e.rules.Hill(e.inputs.Opponents, runs.OnHill, runs.Champion)
	if err != nil {
		return nil, err
	}
	return loop.PickVaried(ctx, e.rules, e.judge, hill, best, min(count, len(best)), summary.Battles)
}
