package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/atomicfile"
	"github.com/evolve/evolve/internal/engine"
	"github.com/evolve/evolve/internal/terminal"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

func exportCommand() *cli.Command {
	return &cli.Command{
		Name:  "export",
		Usage: "Print the champion as source that the game's own tools load",
		Description: `A run that was interrupted gets its closing race first.

Example:
  evolve export -name Thorn -author "A. Player" -o thorn.red
  evolve export -top 5 -o elites`,
		Flags: []cli.Flag{
			dbFlag(), runFlag(),
			numberFlag("id", "warrior `N` in place of the champion", 1, math.MaxInt),
			textFlag("name", "the warrior's `NAME`"), textFlag("author", "its `AUTHOR`"),
			outputFlag("write to `FILE`; vm42 gets the binary if it ends in .cor"),
			switchFlag("plain", "print bare instructions, without labels, constants or comments"),
			switchFlag("minimize", "remove the lines whose removal costs nothing"),
			numberFlag("top", "write `N` different elites to the folder of -o (default: elites)", 1, math.MaxInt),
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
	rules  *engine.Rules
	inputs runs.Inputs
	judge  fitness.Judge
}

func export(ctx context.Context, cmd *cli.Command) error {
	if _, err := arguments(cmd, 0, 0); err != nil {
		return err
	}
	if cmd.IsSet("top") && cmd.IsSet("id") {
		return misuse(cmd, "give -top or -id, not both")
	}
	store, err := runs.Open(ctx, cmd.String("db"), runs.Write)
	if err != nil {
		return err
	}
	defer store.Close()
	e := exporter{cmd: cmd, store: store}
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
	warrior, err := store.Warrior(ctx, id)
	if err != nil {
		return err
	}
	content, err := e.render(ctx, warrior, cmd.String("name"), isObject(cmd.String("o")))
	if err != nil {
		return err
	}
	return emit(cmd, content)
}

// open finds the run that -run or -id names.
func (e *exporter) open(ctx context.Context) (err error) {
	runID := int64(e.cmd.Int("run"))
	if e.cmd.IsSet("id") {
		warrior, err := e.store.Warrior(ctx, int64(e.cmd.Int("id")))
		if err != nil {
			return err
		}
		if runID != 0 && runID != warrior.RunID {
			return fmt.Errorf("warrior %d belongs to run %d, not to run %d", warrior.ID, warrior.RunID, runID)
		}
		runID = warrior.RunID
	}
	if e.run, err = e.store.Run(ctx, runID); err != nil {
		return err
	}
	if e.rules, e.inputs, err = engine.StoredRules(ctx, e.store, e.run); err != nil {
		return err
	}
	applyFinish(e.cmd, e.rules)
	e.judge = e.rules.Judge(workers(e.cmd))
	return nil
}

// champion gives the champion's id, after the closing race if that is still owed.
func (e *exporter) champion(ctx context.Context) (int64, error) {
	switch {
	case e.run.ChampionID == 0:
		return 0, fmt.Errorf("run %d has not finished its first generation, so it has no champion", e.run.ID)
	case e.run.Crowned && !e.cmd.IsSet("finish"):
		return e.run.ChampionID, nil
	}
	run, err := engine.Claim(ctx, e.store, e.run.ID, e.rules, e.rules.Local(workers(e.cmd)))
	switch {
	case errors.Is(err, runs.ErrBusy):
		notice(fmt.Sprintf("run %d is still going, so its champion is provisional", e.run.ID))
		return e.run.ChampionID, nil
	case errors.Is(err, runs.ErrReadOnly):
		notice(fmt.Sprintf("run %d has had no closing race, and the database is read-only, so its champion is provisional", e.run.ID))
		return e.run.ChampionID, nil
	case err != nil:
		return 0, err
	}
	defer run.Close()
	progress := terminal.NewProgress(os.Stderr, e.rules.Config.Fitness.Objective)
	champion, err := run.Finish(ctx, progress.Scoring)
	progress.Close()
	if err == nil {
		terminal.ClosingScores(os.Stderr, champion)
	}
	return champion.ID, err
}

func (e *exporter) writeTop(ctx context.Context, folder string) error {
	best, err := e.store.Best(ctx, e.run.ID)
	if err != nil {
		return err
	}
	if len(best) < e.cmd.Int("top") {
		notice(fmt.Sprintf("run %d has only %d different elites", e.run.ID, len(best)))
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for i, warrior := range best[:min(len(best), e.cmd.Int("top"))] {
		name := e.cmd.String("name")
		if name != "" {
			name = fmt.Sprintf("%s %d", name, i+1)
		}
		content, err := e.render(ctx, warrior, name, false)
		if err != nil {
			return err
		}
		path := filepath.Join(folder, fmt.Sprintf("%02d-warrior-%d%s", i+1, warrior.ID, e.rules.Preset.Endings[0]))
		if err := atomicfile.Write(path, []byte(content)); err != nil {
			return err
		}
		fmt.Fprintln(stdout, path)
	}
	return nil
}

// render gives a warrior's source, or its binary file.
func (e *exporter) render(ctx context.Context, stored runs.Warrior, name string, binary bool) (string, error) {
	warrior, err := e.rules.Game.Decode(stored.Code)
	if err != nil {
		return "", err
	}
	warrior = e.rules.Simplify(warrior)
	if e.cmd.Bool("minimize") {
		change, err := e.minimize(ctx, warrior)
		if err != nil {
			return "", err
		}
		warrior, stored.Score, stored.Exact = change.Warrior, change.After.Score, change.After.Exact
	}
	scored := "score"
	if !stored.Exact {
		scored = "estimated score"
	}
	original, improves, err := e.rules.Original(e.inputs)
	if err != nil {
		return "", err
	}
	if improves && (name != "" || e.cmd.IsSet("author")) && !binary && !e.cmd.Bool("plain") {
		notice("an improved file keeps its own name and author: edit them there, or add -plain")
	}
	header := sim.Header{
		Name:   cmp.Or(name, original.Name, fmt.Sprintf("Evolved %d-%d", e.run.ID, stored.ID)),
		Author: cmp.Or(e.cmd.String("author"), original.Author, "evolve"),
		Comment: fmt.Sprintf("evolved in run %d (%s, seed %d), generation %d, %s %.1f",
			e.run.ID, e.run.Rules, e.run.Seed, stored.Generation, scored, stored.Score),
	}
	if stored.Origin == "seed" {
		header = e.creditSeed(stored, fmt.Sprintf("%s %.1f", scored, stored.Score))
	}
	if linker, links := e.rules.Game.(sim.Linker); links && binary {
		return string(linker.Link(warrior, header)), nil
	}
	if e.cmd.Bool("plain") {
		return e.rules.Game.Print(warrior, header), nil
	}
	return e.rules.Readable(e.inputs, stored, warrior, header)
}

// creditSeed gives the header of a warrior that the run did not breed. It keeps the name
// and author of its file, whatever the flags say.
func (e *exporter) creditSeed(stored runs.Warrior, score string) sim.Header {
	var header sim.Header
	for _, seed := range slices.Backward(e.inputs.Seeds) {
		if seed.Role != runs.Start || seed.Code != stored.Code {
			continue
		}
		header = sim.Header{Name: seed.Name}
		if warrior, _, err := e.rules.Game.Assemble(sim.Source{Text: seed.Source}, sim.Use{}); err == nil {
			header = sim.Header{Name: cmp.Or(warrior.Header().Name, seed.Name), Author: warrior.Header().Author}
		}
		header.Comment = fmt.Sprintf("the seed %s, unchanged by run %d (%s), %s", seed.Name, e.run.ID, e.run.Rules, score)
	}
	notice(fmt.Sprintf("warrior %d was not evolved, and keeps its own name: it is %s", stored.ID, header.Comment))
	return header
}

func (e *exporter) minimize(ctx context.Context, warrior sim.Warrior) (engine.Change, error) {
	hill, err := e.rules.Hill(e.inputs.Opponents, runs.OnHill, runs.Champion)
	if err != nil {
		return engine.Change{}, err
	}
	change, err := e.rules.Minimize(ctx, e.judge, hill, warrior)
	if err == nil {
		notice(fmt.Sprintf("lines removed: %d; score %.2f before, %.2f after", change.Steps, change.Before.Score, change.After.Score))
	}
	return change, err
}
