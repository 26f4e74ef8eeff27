package parts

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// A Conversion is a warrior as a part.
type Conversion struct {
	Text string
	// Respelt says why the part has the warrior's instructions but not its labels and comments, or is nil.
	Respelt error
}

// FromWarrior makes a tuned part of a warrior's source. Its numbers become constants with ranges, and its
// instructions are frozen. With the written numbers it is the very warrior, but for a PIN.
//
// Of the description it takes the name, author, origin and roles.
func FromWarrior(game *redcode.Game, source sim.Source, as Description) (Conversion, error) {
	warrior, _, err := game.Assemble(source, sim.Use{})
	if err != nil {
		return Conversion{}, err
	}
	c, program := newCodec(game, genome.Examples{}), warrior.(*redcode.Warrior)
	c.root = newRoot()
	converted, respelt := c.convert(source, program, as)
	if respelt != nil {
		labelled := sim.Source{Name: source.Name, Text: game.PrintLabelled(program, sim.Header{})}
		if converted, err = c.convert(labelled, program, as); err != nil {
			return Conversion{}, source.Errorf(0, 0, "no part can be made of this warrior: %v", err)
		}
	}
	return Conversion{converted, respelt}, nil
}

// convert writes the part, and checks that it gives the program.
func (c *codec) convert(source sim.Source, program *redcode.Warrior, as Description) (string, error) {
	converted, err := c.game.Loadable(sim.Source{Text: newConverter(c, source, program.Start()).write(c.partHeader(program, as))})
	var p *part
	if err == nil {
		p, err = c.parsePart(sim.Source{Text: converted})
	}
	var d *design
	if err == nil {
		engine := &node{part: p}
		for _, constant := range p.constants {
			engine.values = append(engine.values, constant.written)
		}
		d, err = c.finish(nil, &node{part: c.root, children: []*node{engineSlot: engine, openingSlot: nil}})
	}
	// The line numbers of these faults are those of a text that nobody has seen.
	if f, ok := errors.AsType[*fault](err); ok {
		return "", errors.New(f.message)
	} else if f, ok := errors.AsType[*sim.Error](err); ok {
		return "", errors.New(f.Message)
	} else if err != nil {
		return "", err
	}
	if built := d.program.(*redcode.Warrior); built.Start() != program.Start() || !slices.Equal(built.Instructions(), program.Instructions()) {
		return "", errors.New("a part reads each EQU as one term, which would change the code")
	}
	return converted, nil
}

// partHeader gives the lines with which the part begins.
func (c *codec) partHeader(program sim.Warrior, as Description) (lines []string) {
	for line := range strings.Lines(c.game.Print(program, sim.Header{Name: cmp.Or(as.Name, "Part"), Author: as.Author})) {
		if strings.HasPrefix(line, ";") {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	if as.Origin != "" {
		lines = append(lines, "; "+strings.TrimRight(text.Line(as.Origin), `\`))
	}
	return append(lines, ";role "+text.Line(strings.Join(as.Roles, " ")), ";tuned")
}
