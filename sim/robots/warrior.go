package robots

import (
	"sync"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/internal/prune"
	"github.com/evolve/evolve/sim/robots/internal/vm"
	"github.com/evolve/evolve/sim/robots/script"
)

// A Warrior is a script that has passed its check. Any robots game can play it.
type Warrior struct {
	script *script.Script
	code   string
	// Many warriors are bred or loaded and never played, so compiling waits.
	program func() *vm.Program
}

// NewWarrior checks a tree, and keeps it. The tree must not change afterwards.
func NewWarrior(tree *script.Script) (*Warrior, error) {
	if err := tree.Check(); err != nil {
		return nil, err
	}
	return checkedWarrior(tree, tree.Encode()), nil
}

func checkedWarrior(tree *script.Script, code string) *Warrior {
	return &Warrior{tree, code, sync.OnceValue(func() *vm.Program { return vm.Compile(tree) })}
}

// Script is the warrior's tree. It is read-only.
func (w *Warrior) Script() *script.Script { return w.script }

// Code is the encoded tree.
func (w *Warrior) Code() string { return w.code }

// Header is empty: the language has no place for one.
func (w *Warrior) Header() sim.Header { return sim.Header{} }

// Assemble parses and checks a script.
func (g *Game) Assemble(source sim.Source, _ sim.Use) (sim.Warrior, []*sim.Error, error) {
	tree, warnings, err := script.ParseFor(source, g.ruleset.Answers)
	if err != nil {
		return nil, nil, err
	}
	return checkedWarrior(tree, tree.Encode()), warnings, nil
}

// Decode reverses [Warrior.Code].
func (g *Game) Decode(code string) (sim.Warrior, error) {
	tree, err := script.Decode(code)
	if err != nil {
		return nil, err
	}
	return checkedWarrior(tree, code), nil
}

// Print gives an indented script. The manual knows no comments, so the header is left out.
func (g *Game) Print(warrior sim.Warrior, _ sim.Header) string {
	return warrior.(*Warrior).script.String()
}

// Simplify removes dead code. Under this game's ruleset, every battle goes as before.
func (g *Game) Simplify(warrior sim.Warrior) sim.Warrior {
	simple, err := NewWarrior(prune.Script(warrior.(*Warrior).script, g.ruleset))
	if err != nil {
		return warrior // turning an else around has nested it past the limit
	}
	return simple
}
