package redcode

import (
	"testing"

	"github.com/evolve/evolve/sim"
)

// A soloCase is a warrior at address 0, and the machine after it has run alone.
type soloCase struct {
	Name, Source string
	Steps        int
	NextPC       int `json:"next_pc"`
	Processes    int
	Core         []string
}

func (c soloCase) check(t *testing.T, rules Rules) {
	game := mustGame(t, rules)
	warrior := assemble(t, game, c.Source)
	m := newMachine(game.rules, newPSpace(game.rules, 1))
	m.pspace.reset(warrior)
	m.load(0, warrior, 0)
	for range c.Steps {
		m.playTurn(0)
	}
	if pc, count := int(*m.queues[0].at(0)), m.queues[0].count; pc != c.NextPC || count != c.Processes {
		t.Errorf("%d processes, the next at %d; want %d, at %d", count, pc, c.Processes, c.NextPC)
	}
	for address, want := range c.Core {
		if got := m.core[address].Format(rules.CoreSize); got != want {
			t.Errorf("cell %d holds %s, want %s", address, got, want)
		}
	}
}

func TestInstructions(t *testing.T) {
	rules := Rules{CoreSize: 20, Cycles: 100, Processes: 3, Length: 5, Distance: 5}
	for _, c := range []soloCase{
		{"an imp copies itself", "mov 0, 1", 2, 2, 1, []string{"MOV.I $0, $1", "MOV.I $0, $1", "MOV.I $0, $1", "DAT.F $0, $0"}},
		{".X crosses the fields", "sub.x #3, 1\ndat 10, 1", 1, 1, 1, []string{"SUB.X #3, $1", "DAT.F $9, $-2"}},
		{"a product wraps", "mul.ab #7, #9", 1, 1, 1, []string{"MUL.AB #7, #3"}},
		{"a pointer wraps below zero", "jmp <1\ndat 0, 0", 1, 0, 1, []string{"JMP.B <1, $0", "DAT.F $0, $-1"}},
		{"a full queue takes only the next line", "spl 0\njmp 0", 6, 1, 3, nil},
		{"a skip passes over one line", "sne.ab #1, #2", 1, 2, 1, nil},
	} {
		t.Run(c.Name, func(t *testing.T) { c.check(t, rules) })
	}
}

func TestWhoeverDiesFirstLoses(t *testing.T) {
	game := mustGame(t, Presets()["nano"])
	dead := assemble(t, game, "dat 0, 0")
	for start, want := range []sim.Outcome{sim.Loss, sim.Win} {
		if got := playPlain(t, game, dead, dead, []int{start})[0].Outcome; got != want {
			t.Errorf("start %d is a %v, want a %v", start, got, want)
		}
	}
}

func TestAnImmediateBOperandSeesTheAOperandsIncrement(t *testing.T) {
	for version, want := range map[string]string{"0.9.5": "ADD.F >0, #12", "0.9.2": "ADD.F >0, #11"} {
		rules := Presets()["nano"]
		rules.PMARS = version
		soloCase{Source: "add.f >0, #1\ndat 0, 10", Steps: 1, NextPC: 1, Processes: 1, Core: []string{want}}.check(t, rules)
	}
}

func TestLimitsFoldAddresses(t *testing.T) {
	rules := Rules{CoreSize: 20, Cycles: 100, Processes: 3, Length: 5, Distance: 5, ReadLimit: 10, WriteLimit: 4}
	for _, c := range []soloCase{
		{"a write folds", "mov.ab #7, 5\ndat 0, 0", 1, 1, 1, []string{"MOV.AB #7, $5", "DAT.F $0, $7"}},
		{"a jump reaches half the read limit", "jmp 5", 1, 5, 1, nil},
		{"a longer jump folds", "jmp 6", 1, 16, 1, nil},
		{"a sum reads one cell and writes another", "add.ab #1, 4\nfor 4\ndat 0, 8\nrof", 1, 1, 1, []string{"ADD.AB #1, $9"}},
		{"a decrement is a write", "nop <5\ndat 0, 3", 1, 1, 1, []string{"NOP.F <5, $0", "DAT.F $0, $2"}},
	} {
		t.Run(c.Name, func(t *testing.T) { c.check(t, rules) })
	}
}
