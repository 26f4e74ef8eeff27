package mars

import (
	"cmp"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
)

// An entrant is a warrior, and its credits as pMARS prints them.
type entrant struct {
	warrior      *redcode.Warrior
	name, author string
}

// load assembles the warriors in order, and prints their faults. With an error, it gives those before the bad one.
func (c command) load(game *redcode.Game, o *options) (entrants []entrant, err error) {
	for i, path := range o.files {
		var source sim.Source
		if path == standardInput {
			source, err = c.stdin.nextWarrior()
		} else {
			source, err = sim.ReadSource(path)
		}
		if err != nil {
			printMessage(c.stderr, "Error", err)
			return entrants, err
		}
		commandLine := redcode.CommandLine{Warriors: len(o.files), Rounds: o.rounds, Loaded: i}
		warrior, warnings, err := game.AssembleFor(source, commandLine)
		if printFaults(c.stderr, warnings, err); err != nil {
			return entrants, err
		}
		file := lex.Read(source, lex.Current)
		entrants = append(entrants, entrant{warrior, cmp.Or(file.Name, "Unknown"), cmp.Or(file.Author, "Anonymous")})
	}
	return entrants, nil
}
