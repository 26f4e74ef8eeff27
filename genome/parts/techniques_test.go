package parts_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/internal/codectest"
	"github.com/evolve/evolve/genome/parts"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// These tests hold built-in parts to what their headers say, whatever is drawn for them.

// library gives the built-in parts with these names, such as "imps/vector".
func library(t *testing.T, names ...string) []sim.Source {
	t.Helper()
	sources := slices.DeleteFunc(parts.Builtin(), func(part sim.Source) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return part.Name == "@builtin/"+name+".red" })
	})
	if len(sources) != len(names) {
		t.Fatalf("the library has %d of %q", len(sources), names)
	}
	return sources
}

// checkDesigns draws designs from the parts, and reports the first of which check complains.
func checkDesigns(t *testing.T, game *redcode.Game, sources []sim.Source, check func(program sim.Warrior) string) {
	t.Helper()
	codec, r := newCodec(t, game, sources...), codectest.Stream(1)
	for range 20 {
		design, ok := codec.Random(r).(genome.Design)
		if !ok {
			t.Fatal("the parts make no design")
		}
		if complaint := check(design.Program()); complaint != "" {
			t.Fatalf("%s:\n%s", complaint, design.Source(sim.Header{}))
		}
	}
}

// idler never attacks. It is long, and no two of its lines are alike, so any scan sees it.
func idler(t *testing.T, game *redcode.Game) sim.Warrior {
	t.Helper()
	return testkit.Assemble(t, game, file("i for MAXLENGTH-1", "dat i, i", "rof", "go jmp 0, #1", "end go"))
}

// halfWay is the start with the second warrior half the core away.
func halfWay(game *redcode.Game) int { return game.Starts(nil, nil) / 2 }

func after(replay sim.Replay, cycles int) sim.Frame {
	for range cycles {
		replay.Step()
	}
	return replay.Frame()
}

// untilSplit plays until the first side has more than one process, and gives that frame.
func untilSplit(replay sim.Replay) sim.Frame {
	frame := replay.Frame()
	for frame.Sides[0].Processes == 1 && replay.Step() {
		frame = replay.Frame()
	}
	return frame
}

func cellsOwned(frame sim.Frame) (count int) {
	for _, owner := range frame.Owners {
		if owner == 1 {
			count++
		}
	}
	return count
}

func play(t *testing.T, game *redcode.Game, a, b sim.Warrior, starts ...int) (outcomes []sim.Outcome) {
	t.Helper()
	results := make([]sim.Result, len(starts))
	if err := game.NewArena().Play(t.Context(), a, b, starts, results); err != nil {
		t.Fatal(err)
	}
	for _, result := range results {
		outcomes = append(outcomes, result.Outcome)
	}
	return outcomes
}

func TestEachLaunchStartsASpiral(t *testing.T) {
	t.Parallel()
	holder := file(";role engine", "points equ 0 ; 3, 7", "ring equ 0 ; = inverse(points)", "spiral equ FIRST+500",
		"mov imp, spiral", ";insert launch spiral-launch", "imp mov 0, ring")
	for _, c := range [][]string{
		{"94nop", "imps/binary"}, {"88", "imps/binary"}, {"94nop", "imps/vector", "boots/processes"},
		{"94nop", "imps/jump-and-add", "boots/processes"}, {"88", "icws88/jump-and-add", "icws88/processes"},
	} {
		game := newGame(t, c[0])
		checkDesigns(t, game, append(library(t, c[1:]...), holder), func(program sim.Warrior) string {
			// Each imp runs a cell that another has just written, so one that is out of place ends them all.
			replay := game.ReplayAlone(program)
			early, late := after(replay, 200).Sides[0], after(replay, 400).Sides[0]
			if len(early.Cells) < 3 || early.Processes < 4 || late.Processes != early.Processes || slices.Equal(early.Cells, late.Cells) {
				return fmt.Sprintf("the processes are %+v, and then %+v", early, late)
			}
			return ""
		})
	}
}

func TestADoubleStoneThrowsTwoBombsInEachRound(t *testing.T) {
	t.Parallel()
	for rules, stone := range map[string]string{"94nop": "stones/double-stone", "88": "icws88/double-stone"} {
		game := newGame(t, rules)
		checkDesigns(t, game, append(library(t, stone), file(";role engine", ";insert stone stone")), func(program sim.Warrior) string {
			// A round has five turns, and the DJN's trail takes a third cell.
			const rounds = 100
			if cells := cellsOwned(after(game.ReplayAlone(program), 5*rounds)); cells < 3*rounds*9/10 {
				return fmt.Sprintf("it has %d cells after %d rounds", cells, rounds)
			}
			return ""
		})
	}
}

func TestScannersStopAtWhatTheySeeAndClearIt(t *testing.T) {
	t.Parallel()
	game := newGame(t, "tiny")
	enemy := idler(t, game)
	for _, scanner := range []string{"oneshot", "gated-oneshot", "jmz", "bombing"} {
		sooner, wins := 0, 0
		sources := library(t, "boots/scanner-in-place", "clears/gate-clear", "scanners/"+scanner)
		checkDesigns(t, game, sources, func(program sim.Warrior) string {
			// The clear begins with a SPL.
			alone, facing := untilSplit(game.ReplayAlone(program)), untilSplit(game.Replay(program, enemy, halfWay(game)))
			if facing.Tick < alone.Tick {
				sooner++
			}
			if play(t, game, program, enemy, halfWay(game))[0] == sim.Win {
				wins++
			}
			if rounds := alone.Tick / 3; scanner == "bombing" && (alone.Sides[0].Processes != 2 || cellsOwned(alone) < max(rounds, 25)) {
				return fmt.Sprintf("after %d rounds it has %d processes and %d cells", rounds, alone.Sides[0].Processes, cellsOwned(alone))
			}
			return ""
		})
		// A wide step may pass over the enemy, and a scan may begin beyond it.
		if sooner < 12 || wins < 15 {
			t.Errorf("of 20 designs with %s, %d saw the enemy and %d beat it", scanner, sooner, wins)
		}
	}
}

func TestAScannerStunsAndThenStartsItsPaper(t *testing.T) {
	t.Parallel()
	game, stunned := newGame(t, "94nop"), 0
	// Its process runs through all its lines, so a SPL on any of them multiplies it.
	enemy := testkit.Assemble(t, game, file("top", "i for 90", "nop i, i", "rof", "jmp top"))
	checkDesigns(t, game, library(t, "scanners/then-paper", "papers/silk", "boots/processes"), func(program sim.Warrior) string {
		start, err := game.StartAt(program, enemy, 1000)
		if err != nil {
			t.Fatal(err)
		}
		replay := game.Replay(program, enemy, start)
		if untilSplit(replay).Sides[1].Processes > 1 {
			stunned++
		}
		if processes := after(replay, 500).Sides[0].Processes; processes <= 8 {
			return fmt.Sprintf("the paper has %d processes", processes)
		}
		return ""
	})
	if stunned < 18 {
		t.Errorf("%d of 20 designs stunned the enemy", stunned)
	}
}

func TestTheStunningStoneEndsInAClear(t *testing.T) {
	t.Parallel()
	game, wins := newGame(t, "tiny"), 0
	holder, enemy := file(";role engine", ";insert stone stone"), idler(t, game)
	checkDesigns(t, game, append(library(t, "stones/clearing-stone"), holder), func(program sim.Warrior) string {
		replay := game.ReplayAlone(program)
		after(replay, 2000)
		if loop := replay.Inspect(3); !strings.HasPrefix(loop, "SPL") {
			return "its DJN is now " + loop
		}
		if play(t, game, program, enemy, halfWay(game))[0] == sim.Win { // which no SPL can do
			wins++
		}
		return ""
	})
	if wins < 15 {
		t.Errorf("%d of 20 designs won", wins)
	}
}

func TestTheSwitcherLeavesAStrategyThatLoses(t *testing.T) {
	t.Parallel()
	game := newGame(t, "94")
	sources := append(library(t, "switchers/on-loss"), file(";role engine", "dat 7, 7"), file(";role engine", "jmp 0, #9"))
	mortal, immortal := testkit.Assemble(t, game, file("djn 0, #50")), idler(t, game)
	codec, r, seen := newCodec(t, game, sources...), codectest.Stream(1), map[string]bool{}
	for range 60 {
		design := codec.Random(r).(genome.Design)
		source, program := design.Source(sim.Header{}), design.Program()
		if !strings.Contains(source, "7, 7") || !strings.Contains(source, "#9") {
			continue
		}
		starts := game.Series(program, mortal)[:8]
		outcomes := play(t, game, program, mortal, starts...)
		if won := slices.Index(outcomes, sim.Win); won < 0 || won > 3 || slices.Contains(outcomes[won:], sim.Loss) {
			t.Fatalf("the rounds end in %v for\n%s", outcomes, source)
		}
		seen["begins with a "+outcomes[0].String()] = true
		outcomes = play(t, game, program, immortal, starts...)
		seen[fmt.Sprint("leaves a tie: ", slices.Contains(outcomes[3:], sim.Loss))] = true
	}
	if len(seen) != 4 {
		t.Errorf("want either strategy first, and both answers to a tie, but saw only %v", seen)
	}
}

func TestDesignsUsePSpaceOnlyWhereTheRulesAllow(t *testing.T) {
	t.Parallel()
	for rules, want := range map[string]bool{"94": true, "lp": true, "94nop": false, "tiny": false} {
		game := newGame(t, rules)
		codec, r, got := newCodec(t, game, parts.Builtin()...), codectest.Stream(1), false
		for range 60 {
			got = got || slices.Contains(game.Opcodes(genome.Program(codec.Random(r))), "ldp")
		}
		if got != want {
			t.Errorf("%s: some design reads P-space: %v", rules, got)
		}
	}
}
