package vm42codec

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/evolve/evolve/sim/vm42"
	"github.com/evolve/evolve/sim/vm42/isa"
)

func TestAStrikeHitsAndIsHomeBeforeAForkIsOver(t *testing.T) {
	const filler, size, homeMark, forkCycles = "\x77", 200, -100, 800
	game, err := vm42.New(vm42.Presets()["vm42"])
	if err != nil {
		t.Fatal(err)
	}
	r := rand.New(rand.NewPCG(1, 1))
	for bombs := mostBombs/2 + 1; bombs <= mostBombs; bombs++ {
		b := builder{r: r}
		b.add(isa.Ld, direct(0), register(zeroRegister))
		departure := b.addJump(0)
		b.aim(b.add(isa.St, register(numberRegister), indirect(0)), homeMark)
		b.addJump(len(b.code))
		b.addStrike(departure, bombs)

		var players []vm42.Player
		for i, code := range []string{string(b.code), strings.Repeat(filler, size)} {
			warrior, err := game.Decode(code)
			if err != nil {
				t.Fatal(err)
			}
			players = append(players, vm42.Player{Number: i + 1, Warrior: warrior})
		}
		match, err := game.NewMatch(players)
		if err != nil {
			t.Fatal(err)
		}
		report, err := match.Run(t.Context(), forkCycles)
		hit := size - bytes.Count(report.Memory[isa.MemorySize/2:][:size], []byte(filler))
		if isHome := report.Memory[isa.MemorySize+homeMark] != 0; err != nil || hit != bombs*wordSize || !isHome {
			t.Errorf("%d bombs hit %d bytes; home: %v; %v", bombs, hit, isHome, err)
		}
	}
}
