package main

import (
	"fmt"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/sim"
)

// A chosenBattle is the one battle that a command's files and its -offset or -start name.
type chosenBattle struct {
	lineUp      playback.LineUp
	start       int
	description string
	open        func() sim.Replay
}

func chooseBattle(cmd *cli.Command, rules *setup.Rules, files []setup.File) (chosenBattle, error) {
	if cmd.IsSet("offset") && cmd.IsSet("start") {
		return chosenBattle{}, misuse(cmd, "give -offset or -start, not both")
	}
	lineUp, err := playback.NewLineUp(rules.Game, programsOf(files))
	if err != nil {
		return chosenBattle{}, misuse(cmd, "%v", err)
	}
	start := cmd.Int("start")
	switch {
	case cmd.IsSet("offset") && len(files) != 2:
		return chosenBattle{}, misuse(cmd, "-offset places the second of two warriors")
	case cmd.IsSet("offset") && !lineUp.HasOffsets():
		return chosenBattle{}, misuse(cmd, "%s has no offsets: choose a battle with -start", rules.Preset.Name)
	case cmd.IsSet("offset"):
		start, err = lineUp.StartAt(cmd.Int("offset"))
	default:
		err = lineUp.Check(start)
	}
	if err != nil {
		return chosenBattle{}, err
	}
	return battleAt(cmd, lineUp, start), nil
}

func battleAt(cmd *cli.Command, lineUp playback.LineUp, start int) chosenBattle {
	if cmd.IsSet("offset") && lineUp.Series() != nil {
		// As in pmars -F, this is a first round, and not the start's round of the series.
		afresh := func() sim.Replay { return lineUp.ReplayAfresh(start) }
		return chosenBattle{lineUp, start, lineUp.Describe(start) + ", with empty P-space", afresh}
	}
	description := lineUp.Describe(start)
	if len(lineUp.Sides(start)) > 1 {
		description = fmt.Sprintf("start %d: %s", start, description)
	}
	return chosenBattle{lineUp, start, description, func() sim.Replay { return lineUp.Replay(start) }}
}

func programsOf(files []setup.File) (programs []sim.Warrior) {
	for _, file := range files {
		programs = append(programs, file.Warrior)
	}
	return programs
}

// narrated gives files that were assembled for a use as a narrator knows them.
func narrated(rules *setup.Rules, files []setup.File, use sim.Use) (warriors []playback.Warrior) {
	for _, file := range files {
		warriors = append(warriors, playback.NewWarrior(rules.Game, file.Name(), file.Warrior, file.Source, use))
	}
	return warriors
}
