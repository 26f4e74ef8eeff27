package parts

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/evolve/evolve/sim"
)

// A design is a finished tree, with its program and what operators may change in it.
type design struct {
	codec   *codec
	tree    *node
	program sim.Warrior

	// What may change is listed when first asked for, since few children become parents.
	listed     sync.Once
	geneList   []gene
	targetList []target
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

// finish builds a tree, which it takes over, and assembles it.
func (c *codec) finish(r *rand.Rand, tree *node) (*design, error) {
	b := c.build(r, tree)
	defer b.release()
	if b.fault != nil {
		return nil, b.fault
	}
	if !b.hasRequired() {
		return nil, errLacksRequired
	}
	program, err := b.program()
	if err != nil {
		return nil, err
	}
	return &design{codec: c, tree: tree, program: program}, nil
}

func (b *builder) program() (sim.Warrior, error) {
	if b.root.part.isWholeWarrior() {
		program, _, err := b.codec.game.Assemble(sim.Source{Text: rewrite(b.root.node)}, sim.Use{})
		if err != nil {
			return nil, errAssembly
		}
		return program, nil
	}
	if program := b.assemble(); program != nil {
		return program, nil
	}
	return b.assembleSource()
}

// assembleSource is the plain way to a program, and says what is wrong where there is none.
func (b *builder) assembleSource() (sim.Warrior, error) {
	source := b.write(false).out
	if b.fault != nil {
		return nil, b.fault
	}
	program, warnings, err := b.codec.game.Assemble(sim.Source{Text: string(source)}, sim.Use{})
	if err != nil || len(warnings) > 0 {
		return nil, errAssembly
	}
	return program, nil
}

func (d *design) genes() []gene {
	d.listed.Do(d.list)
	return d.geneList
}

func (d *design) targets() []target {
	d.listed.Do(d.list)
	return d.targetList
}

// list builds the design again, to find its genes and targets.
func (d *design) list() {
	b, isWhole := d.codec.build(nil, d.tree.clone()), d.tree.part.isWholeWarrior()
	defer b.release()
	if isWhole {
		for _, s := range d.tree.part.body {
			if !s.frozen {
				d.targetList = append(d.targetList, target{spot: spot{line: s.line}})
			}
		}
	} else if b.assemble() == nil {
		b.write(false) // which, like the assembler, marks the constants that operands name
	}
	for index, in := range b.instances {
		for i, u := range in.uses {
			if u.domain.size() > 1 && (u.read || u.spelt || isWhole) {
				d.geneList = append(d.geneList, gene{index, i, slices.Clone(u.domain)})
			}
		}
		for _, r := range in.rows {
			if r.owner == in && !r.frozen {
				d.targetList = append(d.targetList, target{r.spot(), index, r.address, r.modes})
			}
		}
	}
}
