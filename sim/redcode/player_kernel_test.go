//go:build cgo && !purego

package redcode

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A rig plays a line-up on the plain interpreter and on the kernel.
type rig struct {
	game  *Game
	plain *machine
	tuned *kernelPlayer
}

func newRig(game *Game) *rig {
	rules, sides := game.rules, game.Players()
	return &rig{game, newMachine(rules, newPSpace(rules, sides)), newKernelPlayer(rules, newPSpace(rules, sides))}
}

// drawSeatings places the rig's players as pMARS might.
func (r *rig) drawSeatings(random *rand.Rand, count int) []seating {
	placer := placer{rules: r.game.rules, sides: r.game.Players(), round: random.IntN(72), seed: 1 + random.IntN(1<<30), next: parkMiller}
	seatings := make([]seating, count)
	for i := range seatings {
		placer.seat(&seatings[i])
	}
	return seatings
}

// compare checks the survivors and the turns, and for a line-up that is played
// out, also P-space and the whole core after the last battle.
func (r *rig) compare(t *testing.T, seatings []seating, lineUp ...*Warrior) []ending {
	t.Helper()
	want, got := make([]ending, len(seatings)), make([]ending, len(seatings))
	r.plain.pspace.reset(lineUp...)
	if err := r.plain.play(t.Context(), lineUp, seatings, want); err != nil {
		t.Fatal(err)
	}
	r.tuned.pspace.reset(lineUp...)
	if err := r.tuned.play(t.Context(), lineUp, seatings, got); err != nil {
		t.Fatal(err)
	}
	fault := ""
	switch {
	case !slices.Equal(got, want):
		fault = "endings"
	case inSeries(lineUp...) && !slices.Equal(r.tuned.pspace.cells, r.plain.pspace.cells):
		fault = "P-spaces"
	case inSeries(lineUp...) && !r.sameCore():
		fault = "cores"
	default:
		return want
	}
	for _, warrior := range lineUp {
		t.Log(listing(r.game, warrior))
	}
	t.Fatalf("the %s differ under %+v at %v: got %v, want %v", fault, r.game.rules, seatings, got, want)
	return nil
}

func (r *rig) sameCore() bool {
	for address, want := range r.plain.core {
		if fromWord(r.tuned.kernel.Cell(address)) != want {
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
func compareEveryWord(t *testing.T, seed uint64, tries int, version string, limits bool) {
	random := rand.New(rand.NewPCG(seed, 2))
	var rigs []*rig
	for _, size := range []int{6, 7, 8, 9, 6, 8, 9, 12} {
		rules := Rules{CoreSize: size, Cycles: 3, Processes: 2, Length: 3, Distance: 3, PSpaceSize: 3, PMARS: version}
		if limits {
			rules = withLimits(random, rules)
		}
		rigs = append(rigs, newRig(mustGame(t, rules)))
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
		r.compare(t, r.drawSeatings(random, 2), playedOut(pair[0]), pair[1])
	}
}

func compareRandomLineUps(t *testing.T, seed uint64, games int, draw func(*rand.Rand) Rules) {
	random := rand.New(rand.NewPCG(seed, 3))
	for range games {
		r := newRig(mustGame(t, draw(random)))
		for range 20 {
			lineUp, seatings := randomLineUp(t, random, r.game), r.drawSeatings(random, 1+random.IntN(8))
			r.compare(t, seatings, lineUp...)
			lineUp[0] = playedOut(lineUp[0])
			r.compare(t, seatings[:1], lineUp...)
		}
	}
}

// largeRules reach the schedule's slides, and fields that need all 16 bits.
func largeRules(random *rand.Rand) Rules {
	size := []int{800, 8000, 32768, 55440, MaxCoreSize}[random.IntN(5)]
	return Rules{CoreSize: size, Cycles: 1 + random.IntN(30000), Processes: 1 + random.IntN(1<<random.IntN(15)), Length: 12, Distance: 12}
}

func largeMeleeRules(random *rand.Rand) Rules {
	rules := largeRules(random)
	rules.Players, rules.Cycles = 3+random.IntN(6), 1+rules.Cycles/4
	return rules
}

func TestKernelRunsEveryWordAsThePlainInterpreterDoes(t *testing.T) {
	compareEveryWord(t, 1, 12, "0.9.5", false)
	compareEveryWord(t, 2, 6, "0.9.5", true)
	compareEveryWord(t, 3, 6, "0.9.2", false)
}

func TestKernelAgreesOnRandomMelees(t *testing.T) {
	compareRandomLineUps(t, 1, 60, func(random *rand.Rand) Rules { return meleeRules(random, 8) })
	compareRandomLineUps(t, 1, 4, func(random *rand.Rand) Rules { return meleeRules(random, MaxPlayers) })
	compareRandomLineUps(t, 1, 3, largeMeleeRules)
}

// A swarm of 64 processes, all bound for a DAT, must die in time however the end
// falls against the kernel's slices and the order of moving.
func TestKernelCallsNoMeleeATieTooSoon(t *testing.T) {
	random, survivors := rand.New(rand.NewPCG(1, 8)), map[uint64]bool{}
	for cycles := 120; cycles < 135; cycles++ {
		for size := 60; size < 180; size += 4 {
			r := newRig(mustGame(t, Rules{CoreSize: size, Cycles: cycles, Processes: 80, Length: 10, Distance: 10, Players: 4}))
			swarm := assemble(t, r.game, "for 6\nspl 1\nrof\ndat 0")
			breeder, dead := assemble(t, r.game, "spl #0\nspl #0\njmp -2"), assemble(t, r.game, "dat 0")
			if cycles == 127 || cycles == 128 {
				continue // these reach overtime, which is long
			}
			for _, end := range r.compare(t, r.drawSeatings(random, 4), swarm, breeder, dead, breeder) {
				survivors[end.Survivors] = true
			}
		}
	}
	if !survivors[0b1011] || !survivors[0b1010] {
		t.Errorf("the cycles tried do not straddle the death: %v", survivors)
	}
}

func TestKernelAgreesOnRandomPairs(t *testing.T) {
	compareRandomLineUps(t, 1, 200, randomRules)
	compareRandomLineUps(t, 1, 40, limitedRules)
	compareRandomLineUps(t, 1, 10, largeRules)
}

func TestKernelAgreesAtTheLimitsOfTheRules(t *testing.T) {
	for _, rules := range []Rules{
		{CoreSize: 2, Cycles: 50, Processes: 3, Length: 1, Distance: 1},
		{CoreSize: 20, Cycles: 1, Processes: 1, Length: 10, Distance: 10},
		{CoreSize: 31, Cycles: 3000, Processes: MaxProcesses, Length: 5, Distance: 5},
	} {
		compareRandomLineUps(t, 2, 5, func(*rand.Rand) Rules { return rules })
	}
}

func TestKernelResumesABattleThatOutlastsOneCall(t *testing.T) {
	r := newRig(mustGame(t, Rules{CoreSize: 997, Cycles: 700_000, Processes: 50, Length: 5, Distance: 5}))
	counter := assemble(t, r.game, "spl #0\nadd.ab #1, 2\njmp -1, }1\ndat 0, 0")
	r.compare(t, r.drawSeatings(rand.New(rand.NewPCG(1, 9)), 2), playedOut(counter), counter)
}

func TestKernelWatchesAsThePlainInterpreterDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 10))
	for game := range 300 {
		rules := []func(*rand.Rand) Rules{randomRules, limitedRules}[game%2](random)
		if game%50 == 0 {
			rules = largeRules(random)
		} else if game%4 == 0 {
			rules.PMARS = "0.9.2"
		}
		g := mustGame(t, rules)
		plain, tuned := newProfiler(g.rules), newProfiler(g.rules)
		plain.player = newMachine(g.rules, plain.pspace)
		for range 40 {
			warrior := randomWarrior(t, random, g)
			got, want := tuned.profile(warrior), plain.profile(warrior)
			if got != want || !slices.Equal(tuned.uses, plain.uses) || !slices.Equal(tuned.pspace.cells, plain.pspace.cells) {
				t.Fatalf("under %+v, got %v and %v, want %v and %v for\n%s", rules, got, tuned.uses, want, plain.uses, listing(g, warrior))
			}
		}
	}
}
