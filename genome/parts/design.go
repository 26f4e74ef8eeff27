package parts

import (
	"errors"
	"math/rand/v2"
	"strings"

	"github.com/evolve/evolve/sim"
)

// A design is a finished tree, with its program and what operators may change in it.
type design struct {
	codec   *codec
	tree    *node
	program sim.Warrior
	genes   []gene
	targets []target
}

// A gene is a constant that has other values, and on which the program depends.
type gene struct {
	node, constant int // node counts in the order of node.all
	domain         domain
}

// A target is an instruction that is not frozen.
type target struct {
	spot
	node, address int
	modes         []string // to draw from, as its statement has them
}

func (d *design) Code() string         { return d.program.Code() }
func (d *design) Header() sim.Header   { return d.program.Header() }
func (d *design) Program() sim.Warrior { return d.program }
func (d *design) Genome() string       { return d.tree.genome() }

// Source gives a whole warrior back under its own header, and any other design under the one given.
func (d *design) Source(header sim.Header) string {
	if d.tree.part.isWholeWarrior() {
		return rewrite(d.tree)
	}
	b := d.codec.build(nil, d.tree.clone())
	header.Comment = strings.TrimSpace(b.describe() + "\n" + header.Comment)
	var out strings.Builder
	for line := range strings.Lines(d.codec.game.Print(d.program, header)) {
		if !strings.HasPrefix(line, ";") {
			break
		}
		out.WriteString(line)
	}
	out.Write(b.write(true).out)
	return d.codec.game.PrintSource(out.String(), d.program, header)
}

// errAssembly says that the assembler refused a design's source, or warned of it.
var errAssembly = errors.New("the design does not assemble")

// finish builds a tree, which it takes over, and assembles its source.
func (c *codec) finish(r *rand.Rand, tree *node) (*design, error) {
	b := c.build(r, tree)
	if b.fault != nil {
		return nil, b.fault
	}
	if !b.hasRequired() {
		return nil, errLacksRequired
	}
	isWhole := tree.part.isWholeWarrior()
	var source sim.Source
	if isWhole {
		source.Text = rewrite(tree)
	} else {
		source.Text = string(b.write(false).out)
	}
	if b.fault != nil {
		return nil, b.fault
	}
	program, warnings, err := c.game.Assemble(source, sim.Use{})
	if err != nil || len(warnings) > 0 && !isWhole {
		return nil, errAssembly
	}
	d := &design{codec: c, tree: tree, program: program}
	for index, in := range b.instances {
		for i, u := range in.uses {
			if u.domain.size() > 1 && (u.read || u.spelt || isWhole) {
				d.genes = append(d.genes, gene{index, i, u.domain})
			}
		}
		for _, r := range in.rows {
			if r.owner == in && !r.frozen {
				d.targets = append(d.targets, target{r.spot(), index, r.address, r.modes})
			}
		}
	}
	if isWhole {
		for _, s := range tree.part.body {
			if !s.frozen {
				d.targets = append(d.targets, target{spot: spot{line: s.line}})
			}
		}
	}
	return d, nil
}
