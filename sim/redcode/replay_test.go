package redcode

import (
	"fmt"
	"log"
	"slices"
	"testing"

	"github.com/evolve/evolve/sim"
)

func ExampleGame_Replay() {
	game, err := New(Presets()["nano"])
	if err != nil {
		log.Fatal(err)
	}
	imp, _ := game.NewWarrior([]Instruction{{Op: MOV, Modifier: ModI, B: 1}}, 0)
	sitter, _ := game.NewWarrior([]Instruction{{Op: JMP, Modifier: ModB}}, 0)
	start, _ := game.StartAt(imp, sitter, 40)
	replay := game.Replay(imp, sitter, start)
	fmt.Println(game.DescribeStart(imp, sitter, start))
	fmt.Println("cell 40 holds", replay.Inspect(40))
	fmt.Println("a", sim.Finish(replay).Outcome, "at cycle", replay.Frame().Tick)
	fmt.Println("cell 40 holds", replay.Inspect(40))
	// Output:
	// offset 40, moving first
	// cell 40 holds JMP.B $0, $0
	// a tie at cycle 800
	// cell 40 holds MOV.I $0, $1
}

func TestAFrameShowsWritesAndProcesses(t *testing.T) {
	game := mustGame(t, Rules{CoreSize: 10, Cycles: 4, Processes: 8, Length: 2, Distance: 2})
	imp, splitter := assemble(t, game, impSource), assemble(t, game, "spl 0\njmp 0, <2")
	replay := game.Replay(imp, splitter, 2*(6-2))
	sim.Finish(replay)
	if replay.Step() {
		t.Error("a finished battle goes on")
	}
	frame := replay.Frame()
	if want := []uint8{1, 1, 1, 1, 1, 0, 2, 2, 0, 2}; frame.Tick != 4 || !slices.Equal(frame.Owners, want) {
		t.Errorf("owners at tick %d are %v, want %v at tick 4", frame.Tick, frame.Owners, want)
	}
	if side := frame.Sides[1]; side.Processes != 3 || !slices.Equal(side.Cells, []int{6, 7}) {
		t.Errorf("the second side is %+v, want 3 processes in cells 6 and 7", side)
	}
}
