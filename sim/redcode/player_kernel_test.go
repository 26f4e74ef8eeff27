//go:build cgo && !purego

package redcode

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/evolve/evolve/sim"
)

// A rig plays a pair on the plain interpreter and on both of the kernel's loops.
type rig struct {
	game    *Game
	plain   *machine
	kernels [2]*kernelPlayer
}

func newRig(game *Game) *rig {
	rules := game.rules
	return &rig{game, newMachine(rules, newPSpace(rules)), [2]*kernelPlayer{
		newKernelPlayer(rules, newPSpace(rules), false),
		newKernelPlayer(rules, newPSpace(rules), true),
	}}
}

// compare checks the outcomes, and for a pair that is played out, also P-space
// and the whole core after the last battle.
func (r *rig) compare(t *testing.T, a, b *Warrior, starts []int) {
	t.Helper()
	want, got := make([]sim.Result, len(starts)), make([]sim.Result, len(starts))
	r.plain.pspace.reset(a, b)
	if err := r.plain.play(t.Context(), a, b, starts, want); err != nil {
		t.Fatal(err)
	}
	for portable, tuned := range r.kernels {
		tuned.pspace.reset(a, b)
		if err := tuned.play(t.Context(), a, b, starts, got); err != nil {
			t.Fatal(err)
		}
		fault := ""
		switch {
		case !slices.Equal(got, want):
			fault = "outcomes"
		case inSeries(a, b) && !slices.Equal(tuned.pspace.cells, r.plain.pspace.cells):
			fault = "P-spaces"
		case inSeries(a, b) && !r.sameCore(tuned):
			fault = "cores"
		default:
			continue
		}
		t.Fatalf("the %s differ (portable: %d) under %+v at starts %v\n%s\n%s",
			fault, portable, r.game.rules, starts, listing(r.game, a), listing(r.game, b))
	}
}

func (r *rig) sameCore(tuned *kernelPlayer) bool {
	for address, want := range r.plain.core {
		if fromWord(tuned.kernel.Cell(address)) != want {
			return false
		}
	}
	return true
}

// playedOut makes a warrior claim to read P-space, so that no tie ends early.
func playedOut(warrior *Warrior) *Warrior {
	claimed := *warrior
	claimed.readsPSpace = true
	return &claimed
}

// compareEveryWord runs each word on each side, in a core so small and so full of
// small numbers that operands keep meeting and tests go both ways.
func compareEveryWord(t *testing.T, seed uint64, tries int) {
	random := rand.New(rand.NewPCG(seed, 2))
	var rigs []*rig
	for _, size := range []int{6, 7, 9} {
		rigs = append(rigs, newRig(mustGame(t, Rules{CoreSize: size, Cycles: 3, Processes: 2, Length: 3, Distance: 3, PSpaceSize: 3})))
	}
	for word := range wordCount * tries {
		r := rigs[random.IntN(len(rigs))]
		var pair [2]*Warrior
		for side := range pair {
			lines := []Instruction{nthWord(word), nthWord(word), nthWord(random.IntN(wordCount))}
			for line, spread := 0, 2+random.IntN(r.game.rules.CoreSize-1); line < len(lines); line++ {
				lines[line].A, lines[line].B = uint16(random.IntN(spread)), uint16(random.IntN(spread))
			}
			pair[side] = mustWarrior(t, r.game, random.IntN(2), lines...).withPIN(int64(random.IntN(2)))
		}
		r.compare(t, playedOut(pair[0]), pair[1], []int{0, random.IntN(r.game.Starts(nil, nil))})
	}
}

func compareRandomPairs(t *testing.T, seed uint64, games int, draw func(*rand.Rand) Rules) {
	random := rand.New(rand.NewPCG(seed, 3))
	for range games {
		r := newRig(mustGame(t, draw(random)))
		for range 20 {
			a, b := randomWarrior(t, random, r.game), randomWarrior(t, random, r.game)
			starts := make([]int, 1+random.IntN(8))
			for i := range starts {
				starts[i] = random.IntN(r.game.Starts(a, b))
			}
			r.compare(t, a, b, starts)
			r.compare(t, playedOut(a), b, starts[:1])
		}
	}
}

// largeRules reach the schedule's slides, and fields that need all 16 bits.
func largeRules(random *rand.Rand) Rules {
	size := []int{800, 8000, 32768, 55440, MaxCoreSize}[random.IntN(5)]
	return Rules{CoreSize: size, Cycles: 1 + random.IntN(30000), Processes: 1 + random.IntN(1<<random.IntN(15)), Length: 12, Distance: 12}
}

func TestKernelRunsEveryWordAsThePlainInterpreterDoes(t *testing.T) { compareEveryWord(t, 1, 12) }

func TestKernelAgreesOnRandomPairs(t *testing.T) {
	compareRandomPairs(t, 1, 200, randomRules)
	compareRandomPairs(t, 1, 10, largeRules)
}

func TestKernelAgreesAtTheLimitsOfTheRules(t *testing.T) {
	for _, rules := range []Rules{
		{CoreSize: 2, Cycles: 50, Processes: 3, Length: 1, Distance: 1},
		{CoreSize: 20, Cycles: 1, Processes: 1, Length: 10, Distance: 10},
		{CoreSize: 31, Cycles: 3000, Processes: MaxProcesses, Length: 5, Distance: 5},
	} {
		compareRandomPairs(t, 2, 5, func(*rand.Rand) Rules { return rules })
	}
}

func TestKernelResumesABattleThatOutlastsOneCall(t *testing.T) {
	r := newRig(mustGame(t, Rules{CoreSize: 997, Cycles: 700_000, Processes: 50, Length: 5, Distance: 5}))
	counter := assemble(t, r.game, "spl #0\nadd.ab #1, 2\njmp -1, }1\ndat 0, 0")
	r.compare(t, playedOut(counter), counter, []int{100, 301})
}
