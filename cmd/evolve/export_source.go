package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// render gives a warrior's source, or its binary file.
func (e *exporter) render(ctx context.Context, stored runs.Warrior, name string, binary bool) (string, error) {
	warrior, err := e.rules.Game.Decode(stored.Code)
	if err != nil {
		return "", err
	}
	warrior, removed := e.rules.Simplify(warrior), 0
	if e.cmd.Bool("minimize") {
		if warrior, removed, err = e.minimize(ctx, &stored); err != nil {
			return "", err
		}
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
		header = e.creditSeed(stored, removed, fmt.Sprintf("%s %.1f", scored, stored.Score))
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
func (e *exporter) creditSeed(stored runs.Warrior, removed int, score string) sim.Header {
	var header sim.Header
	change := "unchanged"
	if removed > 0 {
		change = "with " + text.Counted(removed, "line") + " removed"
	}
	for _, seed := range slices.Backward(e.inputs.Seeds) {
		if seed.Role != runs.Start || seed.Code != stored.Code {
			continue
		}
		header = sim.Header{Name: seed.Name}
		if warrior, _, err := e.rules.Game.Assemble(sim.Source{Text: seed.Source}, sim.Use{}); err == nil {
			header = sim.Header{Name: cmp.Or(warrior.Header().Name, seed.Name), Author: warrior.Header().Author}
		}
		header.Comment = fmt.Sprintf("the seed %s, %s by run %d (%s), %s", seed.Name, change, e.run.ID, e.run.Rules, score)
	}
	notice(fmt.Sprintf("warrior %d was not evolved, and keeps its own name: it is %s", stored.ID, header.Comment))
	return header
}
