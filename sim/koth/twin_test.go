package koth

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// checkTwins plays both move orders at a run of offsets in one call, against the
// same starts in calls of their own. The other tests hold those to the plain
// interpreter, which is too slow to find the few offsets where the order matters.
func checkTwins(t *testing.T, rules Rules, seed uint64, pairs, run int) (differing int) {
	t.Helper()
	game := newGame(t, rules)
	arena, breeder := game.NewArena(), newBreeder(t, game, seed)
	for range pairs {
		a, b := breeder.any(), breeder.any()
		count := game.Starts(a, b)
		starts := make([]int, min(run, count))
		from := breeder.IntN(count - len(starts) + 1)
		for i := range starts {
			starts[i] = from + i
		}
		together := play(t, arena, a, b, starts)
		for i, start := range starts {
			if alone := play(t, arena, a, b, starts[i:i+1]); alone[0] != together[i] {
				t.Errorf("start %d is a %v alone, and a %v with its twin", start, alone[0].Outcome, together[i].Outcome)
				checkAgainstPlain(t, game, arena, a, b, starts)
			}
			if i > 0 && start%2 == 0 && together[i].Outcome != together[i-1].Outcome {
				differing++
			}
		}
	}
	return differing
}

func TestTwinsEndAsTheyDoAlone(t *testing.T) {
	differing := checkTwins(t, Presets()["koth"], 21, 200, 300)
	r := rand.New(rand.NewPCG(22, 0))
	for range 40 {
		differing += checkTwins(t, randomRules(r), r.Uint64(), 40, 200)
	}
	if differing < 1000 {
		t.Errorf("the move order mattered at only %d offsets", differing)
	}
}

// Every sixteenth cell is common ground, and no code lies there.
const groundStep = 16

// groundWorker loops over the common ground for a while. Then it lives or dies by one cell of it.
func groundWorker(r *rand.Rand, coreSize int) string {
	ground := func() int { return groundStep*r.IntN(coreSize/groundStep) - 1 }
	stride := func() int { return (ground() + 1) * min(1, r.IntN(5)) }
	work, sourceStride := "", 0
	switch r.IntN(5) {
	case 0:
		work = fmt.Sprintf("mov one #%d", ground())
	case 1:
		work = fmt.Sprintf("mov zero #%d", ground())
	case 2:
		work = fmt.Sprintf("add one #%d", ground())
	case 3:
		work, sourceStride = fmt.Sprintf("mov #%d #%d", ground(), ground()), stride()
	default:
		work = fmt.Sprintf("jmz 2 #%d\n dat 0 0", ground())
	}
	return fmt.Sprintf(`
		top  add step work
		work %s
		     %s
		     sub one laps
		     jmz done laps
		     jmp top 0
		done jmz 0 #%d
		zero dat 0 0
		one  dat 0 1
		laps dat 0 %d
		step dat %d %d`,
		work, strings.Repeat("jmp 1 0\n", r.IntN(4)/3), ground(), 20+r.IntN(10), sourceStride, stride())
}

// twinsAt gives the two starts that put b at an offset from a.
func twinsAt(a *Warrior, offset int) []int {
	start := 2 * (offset - length(a))
	return []int{start - 1, start}
}

// Bred warriors seldom clash in the middle of a leap, and then it seldom decides the battle.
func TestTwinsPartWhenTheyClashInALeap(t *testing.T) {
	r := rand.New(rand.NewPCG(23, 0))
	for _, coreSize := range []int{256, 1024} {
		game := newGame(t, Rules{CoreSize: coreSize, Cycles: 200, Length: groundStep - 1})
		arena, workers := game.NewArena(), make([]*Warrior, 100)
		for i := range workers {
			workers[i] = assemble(t, game, groundWorker(r, coreSize))
		}
		for _, a := range workers {
			for _, b := range workers {
				offset := groundStep * (1 + r.IntN(coreSize/groundStep-1))
				checkAgainstPlain(t, game, arena, a, b, twinsAt(a, offset))
			}
		}
	}
}

// One side raises a flag for a single cycle, and the other dies if it sees it.
func TestTwinsPartWhenTheyClashInAJointOrbit(t *testing.T) {
	game := newGame(t, Rules{CoreSize: 256, Cycles: 500, Length: 64})
	arena := game.NewArena()
	idle := func(cycles int) string { return strings.Repeat("jmp 1 0\n", cycles) }
	for phases := range 5 * 6 {
		look, raise := phases%5, phases/5
		watcher := assemble(t, game, idle(look)+"jmz 2 #50\n dat 0 0\n"+idle(4-look)+"jmp #0 0")
		waver := assemble(t, game, idle(raise)+"mov #0 #-50\n mov #-1 #-50\n"+idle(5-raise)+"jmp #0 0")
		checkAgainstPlain(t, game, arena, watcher, waver, twinsAt(watcher, 100))
	}
}
