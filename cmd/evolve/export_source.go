package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/evolve/evolve/internal/run/loop"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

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

func (e *exporter) minimize(ctx context.Context, warrior sim.Warrior) (loop.Change, error) {
	hill, err := e.rules.Hill(e.inputs.Opponents, runs.OnHill, runs.Champion)
	if err != nil {
		return loop.Change{}, err
	}
	change, err := loop.Minimize(ctx, e.rules, e.judge, hill, warrior)
	if err == nil {
		before, after := change.Before.Score, change.After.Score
		notice(fmt.Sprintf("lines removed: %d; score %.2f before, %.2f after", change.Steps, before, after))
	}
	return change, err
}
