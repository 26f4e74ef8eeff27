package vm42

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/internal/referee"
	"github.com/evolve/evolve/sim/vm42/isa"
)

// randomCode mixes random bytes with instructions that stay close to home, so
// that crowds of processes rewrite the code that they are running.
func randomCode(r *rand.Rand) string {
	size, noise := 20+r.IntN(100), r.IntN(4)
	if r.IntN(8) == 0 {
		size, noise = isa.MaxCode, r.IntN(20)
	}
	likely := []isa.Opcode{isa.Live, isa.Live, isa.Fork, isa.Fork, isa.Zjmp, isa.St, isa.St, isa.Sti, isa.Ld}
	var code []byte
	for len(code) < size {
		if r.IntN(20) < noise {
			code = append(code, byte(r.IntN(1+[]int{17, 255}[r.IntN(2)])))
			continue
		}
		in := isa.Instruction{Op: likely[r.IntN(len(likely))]}
		if r.IntN(3) == 0 {
			in.Op = isa.Opcode(1 + r.IntN(16))
		}
		for n := range in.Op.Arity() {
			for !in.Op.Allows(n, in.Kinds[n]) {
				in.Kinds[n] = isa.Kind(r.IntN(4))
			}
			switch in.Op.Width(in.Kinds[n]) {
			case 1:
				in.Args[n] = 1 + r.Int32N(4)
			case 2:
				in.Args[n] = []int32{r.Int32N(12) - 3, int32(r.IntN(size) - len(code)), -int32(len(code)), r.Int32()}[r.IntN(4)]
			case 4:
				in.Args[n] = []int32{0, -1 - r.Int32N(4), r.Int32() & 0x0ff30f03, r.Int32()}[r.IntN(4)]
			}
		}
		code = in.Append(code)
	}
	code = code[:size]
	if r.IntN(2) == 0 && size < 200 {
		// A breeder, whose children pour into the random code.
		return "\x02\x90\x00\x00\x00\x00\x10" + "\x01\x00\x00\x00\x00" + "\x0c\xff\xfb" + "\x0c\xff\xf8"[:3*r.IntN(2)] + string(code)
	}
	return string(code)
}

func checkMachinesAgree(t *testing.T, seed uint64, battles int, work int64) {
	for battle := range battles {
		r := rand.New(rand.NewPCG(seed, uint64(battle)))
		seats := make([]referee.Seat, 1+r.IntN(isa.MaxPlayers))
		for i := range seats {
			seats[i] = referee.Seat{Number: int32(1 + i), Origin: isa.MemorySize / len(seats) * i, Code: randomCode(r)}
		}
		limits := referee.Limits{Short: battle%3 == 0, MaxCycles: 30_000, MaxProcesses: 5000, MaxWork: work}
		plain, tuned := plainRunner(seats, limits), tunedRunner(seats, limits)
		for until := 0; ; until += r.IntN(3000) {
			want, wantMemory := plain(until)
			got, gotMemory := tuned(until)
			if got.Score != want.Score || got.Winner() != want.Winner() || got.Grade(0) != want.Grade(0) || gotMemory != wantMemory {
				t.Fatalf("battle %d, by cycle %d (equal memory: %v):\ntuned %+v\nplain %+v", battle, until, gotMemory == wantMemory, got.Score, want.Score)
			}
			if want.Ending != referee.Running {
				break
			}
		}
	}
}

func TestMachinesAgreeOnRandomCode(t *testing.T) { checkMachinesAgree(t, 1, 400, 1_000_000) }

func TestArenaAgreesWithReplay(t *testing.T) {
	game := newGame(t, "vm42", func(r *Rules) { r.Work, r.Placements = 60_000, 2 })
	r, arena, starts := rand.New(rand.NewPCG(2, 0)), game.NewArena(), []int{0, 1, 2, 3}
	cut := map[bool]int{}
	for range 30 {
		a, b := &Warrior{code: randomCode(r)}, &Warrior{code: randomCode(r)}
		results := make([]sim.Result, len(starts))
		if err := arena.Play(t.Context(), a, b, starts, results); err != nil {
			t.Fatal(err)
		}
		for start, got := range results {
			if want := sim.Finish(game.Replay(a, b, start)); got != want {
				t.Fatalf("start %d of %x and %x: %+v, want %+v", start, a.code, b.code, got, want)
			}
			if (got.Margin > 0) != (got.Outcome == sim.Win) || max(got.Margin, -got.Margin) > sim.MaxMargin {
				t.Errorf("the margin does not fit %+v", got)
			}
			cut[got.Cut]++
		}
	}
	if cut[true] == 0 || cut[false] == 0 {
		t.Errorf("battles by whether they were cut: %v", cut)
	}
}

func play(t *testing.T, game *Game, a, b string) (results [2]sim.Result) {
	t.Helper()
	if err := game.NewArena().Play(t.Context(), champion(t, game, a), champion(t, game, b), []int{0, 1}, results[:]); err != nil {
		t.Fatal(err)
	}
	return results
}

const survivor = "st r1,13|ld %0,r2|l: live %0|zjmp %:l"

func TestARunawayIsCutAsATie(t *testing.T) {
	game := newGame(t, "vm42")
	for _, result := range play(t, game, "st r1,13|"+runaway, "aff r1") {
		if !result.Cut || result.Outcome != sim.Tie || result.Work < 200_000_000 || result.Work > 1_000_000_000 {
			t.Errorf("got %+v, want a tie by the budget", result)
		}
	}
}

func TestMarginGradesLosses(t *testing.T) {
	game := newGame(t, "vm42")
	const counted = "st r1,20|ld %100,r2|ld %1,r3|l: live %0|sub r2,r3,r2|zjmp %0|ld %0,r4|zjmp %:l"
	previous := int16(-sim.MaxMargin - 1)
	for _, loser := range []string{"ld %0,r2|zjmp %0", "st r1,6|live %0|ld %0,r2|zjmp %0", counted} {
		result := play(t, game, loser, survivor)[0]
		if result.Outcome != sim.Loss || result.Margin <= previous {
			t.Errorf("%s: got %+v, want a loss with a margin over %d", loser, result, previous)
		}
		previous = result.Margin
	}
}

func TestTheSchoolsPlacementComesFirst(t *testing.T) {
	for _, placements := range []int{1, 2, 3, 10, maxPlacements} {
		game := newGame(t, "vm42", func(r *Rules) { r.Placements = placements })
		starts := game.Starts(nil, nil)
		first, lowest, highest := game.offset(sim.Spread(starts)[0]/2), game.offset(0), game.offset(placements-1)
		if first != 2048 || lowest < isa.MaxCode || highest > isa.MemorySize-isa.MaxCode {
			t.Errorf("%d placements: offsets %d to %d, and %d first", placements, lowest, highest, first)
		}
	}
}

func TestPlayAllocatesNothingAndCanBeCancelled(t *testing.T) {
	game := newGame(t, "vm42")
	arena, a, b := game.NewArena(), champion(t, game, survivor), champion(t, game, "l: live %0|fork %:l")
	starts, results := []int{0}, make([]sim.Result, 1)
	ctx, cancel := context.WithCancel(t.Context())
	if allocations := testing.AllocsPerRun(3, func() { _ = arena.Play(ctx, a, b, starts, results) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
	cancel()
	if err := arena.Play(ctx, a, b, starts, results); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestProfile(t *testing.T) {
	game := newGame(t, "vm42")
	profile := func(lines string) sim.Profile { return game.NewArena().Profile(champion(t, game, lines)) }
	idle, lone, crowd := profile("aff r1"), profile(survivor), profile(runaway)
	if !idle.Doomed || lone.Doomed || crowd.Doomed || lone.Behaviour[0] != 0 || crowd.Behaviour[0] < 0.9 || lone.Behaviour[1] == 0 {
		t.Errorf("idle %+v, lone %+v, crowd %+v", idle, lone, crowd)
	}
}
