package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/report"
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
	_, improves, err := e.rules.Original(e.inputs)
	if err != nil {
		return "", err
	}
	if improves && (name != "" || e.cmd.IsSet("author")) && !binary && !e.cmd.Bool("plain") {
		notice("an improved file keeps its own name and author: edit them there, or add -plain")
	}
	header, err := e.header(ctx, stored, name, removed)
	if err != nil {
		return "", err
	}
	if linker, links := e.rules.Game.(sim.Linker); links && binary {
		return string(linker.Link(warrior, header)), nil
	}
	if e.cmd.Bool("plain") {
		return e.rules.Game.Print(warrior, header), nil
	}
	return e.rules.Readable(e.inputs, stored, warrior, header)
}

// header takes the name and the author of the flags, except for a warrior that the run did not breed.
func (e *exporter) header(ctx context.Context, stored runs.Warrior, name string, removed int) (sim.Header, error) {
	change := "unchanged"
	if removed > 0 {
		change = "with " + text.Counted(removed, "line") + " removed"
	}
	header, err := report.Header(ctx, e.store, e.rules, e.inputs, e.run, stored, change)
	if stored.Origin == "seed" {
		notice(fmt.Sprintf("warrior %d was not evolved, and keeps its own name: it is %s", stored.ID, header.Comment))
	} else {
		header.Name, header.Author = cmp.Or(name, header.Name), cmp.Or(e.cmd.String("author"), header.Author)
	}
	return header, err
}
