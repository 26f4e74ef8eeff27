package vm42

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"testing"
	"testing/synctest"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/internal/referee"
)

// forkBomb doubles its processes, and no two of them are ever equal.
const forkBomb = "ld %1,r3|l: live %0|add r2,r2,r2|fork %:c|add r2,r3,r2|c: ld %0,r4|zjmp %:l"

func TestARunawayIsCutAsATie(t *testing.T) {
	for bomb, game := range map[string]*Game{
		runaway:  newGame(t, "vm42"),
		forkBomb: newGame(t, "vm42", func(r *Rules) { r.Work = 1_000_000 }),
	} {
		for _, result := range play(t, game, bomb, "aff r1") {
			if !result.Cut || result.Outcome != sim.Tie || result.Work > 1_100_000 {
				t.Errorf("%s: got %+v, want a cheap tie", bomb, result)
			}
		}
	}
}

func TestTheSchoolsHeavyBattlesAreNotCut(t *testing.T) {
	game := newGame(t, "vm42")
	scored := &arena{game: game}
	for _, row := range sharedTable(t, "heavy.tsv") {
		scored.machine.Load(sharedMatch(t, game, "champions", row["champions"]).seats, game.scoredLimits())
		if err := scored.finishBattle(t.Context()); err != nil || scored.machine.Ending != referee.Finished {
			t.Errorf("%s is cut after %d work (%v)", row["champions"], scored.machine.Work, err)
		}
	}
}

func TestACrowdOfEqualProcessesCostsLittle(t *testing.T) {
	crowd := "ld %0,r2"
	for range 18 {
		crowd += "|live %0|fork %3"
	}
	for _, result := range play(t, newGame(t, "vm42"), crowd+"|l: live %-1|zjmp %:l", "aff r1") {
		if result.Cut || result.Work > 1_000_000 {
			t.Errorf("262,144 processes in step: %+v", result)
		}
	}
}

func TestWorkDoesNotDependOnEarlierBattles(t *testing.T) {
	game, r := newGame(t, "vm42", func(r *Rules) { r.Work = 1_000_000 }), rand.New(rand.NewPCG(7, 0))
	used := game.NewArena()
	for range 100 {
		a, b := &Warrior{code: storingCode(r)}, &Warrior{code: randomCode(r)}
		var got, want [1]sim.Result
		err := errors.Join(used.Play(t.Context(), a, b, []int{0}, got[:]), game.NewArena().Play(t.Context(), a, b, []int{0}, want[:]))
		if err != nil || got != want {
			t.Fatalf("a used arena gives %+v, and a new one %+v (%v)", got, want, err)
		}
	}
}

func heapInUse() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestForkBombsShareABoundOnMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const workers = 6
		game := newGame(t, "vm42")
		want := play(t, game, forkBomb, "aff r1")[0]
		if !want.Cut {
			t.Fatalf("the bomb ends in %+v", want)
		}
		a, b, before := champion(t, game, forkBomb), champion(t, game, "aff r1"), heapInUse()
		for range maxLargeBattles {
			game.largeBattles <- struct{}{}
		}
		arenas, results, errs := make([]sim.Arena, workers), make([]sim.Result, workers), make([]error, workers)
		cancelled, cancel := context.WithCancel(t.Context())
		for i := range arenas {
			ctx := t.Context()
			if i > 1 {
				ctx = cancelled
			}
			arenas[i] = game.NewArena()
			go func() { errs[i] = arenas[i].Play(ctx, a, b, []int{0}, results[i:i+1]) }()
		}
		synctest.Wait()
		if each := (heapInUse() - before) / workers; each > 3*ownBytes {
			t.Errorf("a waiting battle holds %d bytes", each)
		}
		cancel()
		<-game.largeBattles
		synctest.Wait()
		if results[0] != want || results[1] != want || !errors.Is(errs[2], context.Canceled) {
			t.Errorf("got %+v and %v, want %+v", results, errs, want)
		}
		if kept := heapInUse() - before; kept > ownBytes {
			t.Errorf("the arenas keep %d bytes", kept)
		}
		runtime.KeepAlive(arenas)
	})
}
