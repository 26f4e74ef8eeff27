package koth

import (
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/evolve/evolve/sim"
)

func TestLabelsSayWhatLinesAreFor(t *testing.T) {
	game := official(t)
	const want = "loop MOV bomb #-1\n     ADD step loop\n     JMP #loop 1\nbomb DAT 0 -1\nstep DAT 0 8193\n"
	warrior := assemble(t, game, "mov 3 #-1\nadd 3 -1\njmp #0 1\ndat 0 -1\ndat 0 8193")
	if got := game.PrintLabelled(warrior, sim.Header{Name: "Bob"}); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestLabelledPrintsKeepTheCodeAndTheControllersForm(t *testing.T) {
	controllersForm := regexp.MustCompile(`\A((([a-z]+\d*)? +)?[A-Z]{3}( [#@]?(-?\d+|[a-z]+\d*)){2}\n)+\z`)
	game, random := official(t), rand.New(rand.NewPCG(1, 2))
	field := func() int32 { return random.Int32N(41) - 20 + 8192*(random.Int32N(8)/7) }
	for range 300 {
		instructions := make([]Instruction, 1+random.IntN(30))
		for i := range instructions {
			instructions[i] = Instruction{Opcode(random.IntN(Opcodes)), Mode(random.IntN(Modes)), Mode(random.IntN(Modes)), field(), field()}
		}
		warrior, err := game.NewWarrior(instructions)
		if err != nil {
			t.Fatal(err)
		}
		printed := game.PrintLabelled(warrior, sim.Header{Name: "Any"})
		again, warnings, err := game.Assemble(sim.Source{Text: printed}, sim.Use{})
		if err != nil || len(warnings) > 0 || again.Code() != warrior.Code() || !controllersForm.MatchString(printed) {
			t.Fatalf("%v %v:\n%s", err, warnings, printed)
		}
	}
}
