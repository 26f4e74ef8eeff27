package vm42

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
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

// storingCode is a breeder whose children run through a few stores, some of
// them not valid, that aim at each other. Equal processes then lie scattered
// among the turns of writers that they notice.
func storingCode(r *rand.Rand) string {
	code := []byte("\x02\x90\x00\x00\x00\x00\x10")
	for register := range byte(2) {
		word := [4]byte{}
		for i := range word {
			word[i] = []byte{0, 1, 2, 3, 0x0b, 0x0c, 0x50, 0x68, 0x70, 0x74, 0xa0, 0xff}[r.IntN(12)]
		}
		code = append(append(append(code, 0x02, 0x90), word[:]...), 2+register)
	}
	loop := len(code)
	code = append(code, "\x01\x00\x00\x00\x00\x0c\x00\x0b\x0c\xff\xf8\x09\xff\xf5"...)
	for range 2 + r.IntN(6) {
		near := int32(r.IntN(24) - 10)
		in := []isa.Instruction{
			{Op: isa.St, Kinds: [3]isa.Kind{isa.Register, isa.Indirect}, Args: [3]int32{1 + r.Int32N(3), near}},
			{Op: isa.St, Kinds: [3]isa.Kind{isa.Register, isa.Indirect}, Args: [3]int32{1 + r.Int32N(3), near}},
			{Op: isa.St, Kinds: [3]isa.Kind{isa.Direct, isa.Indirect}},
			{Op: isa.Sti, Kinds: [3]isa.Kind{isa.Register, isa.Indirect, isa.Direct}, Args: [3]int32{1 + r.Int32N(3), near, 0}},
			{Op: isa.Ld, Kinds: [3]isa.Kind{isa.Indirect, isa.Register}, Args: [3]int32{near, 2 + r.Int32N(2)}},
			{Op: isa.Live, Kinds: [3]isa.Kind{isa.Direct}},
		}[r.IntN(6)]
		code = in.Append(code)
	}
	back := isa.Instruction{Op: isa.Zjmp, Kinds: [3]isa.Kind{isa.Direct}, Args: [3]int32{int32(loop + 14*r.IntN(2) - len(code) - 7)}}
	return string(back.Append(append(code, code[:7]...)))
}

func checkMachinesAgree(t *testing.T, seed uint64, battles int, processes int64, code func(*rand.Rand) string) {
	for battle := range battles {
		r := rand.New(rand.NewPCG(seed, uint64(battle)))
		seats := make([]referee.Seat, 1+r.IntN(isa.MaxPlayers))
		for i := range seats {
			seats[i] = referee.Seat{Number: int32(1 + i), Origin: isa.MemorySize / len(seats) * i, Code: code(r)}
		}
		limits := referee.Limits{Short: battle%3 == 0, MaxCycles: 30_000, MaxProcesses: processes}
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

func TestMachinesAgreeOnRandomCode(t *testing.T) { checkMachinesAgree(t, 1, 250, 300, randomCode) }

func TestMachinesAgreeOnStoresThatCollide(t *testing.T) {
	checkMachinesAgree(t, 2, 100, 300, storingCode)
}

func TestMachinesAgreeOnAStoreRewrittenInItsLastCycle(t *testing.T) {
	for _, op := range []isa.Opcode{isa.St, isa.Sti} {
		for coding := range byte(64) {
			for at := range int32(8) {
				// The live comes after a slide, so its cycle shows where the store left the pc.
				victim := string([]byte{byte(op), coding << 2, 1, 0, 99, 1, 30: 1, 0xff, 0xff, 0xff, 0xff})
				writer := isa.Instruction{Op: op, Kinds: [3]isa.Kind{isa.Register, isa.Direct, isa.Direct}, Args: [3]int32{1, at - 100}}
				if op == isa.St {
					writer.Kinds = [3]isa.Kind{isa.Register, isa.Indirect}
				}
				seats := []referee.Seat{{Number: 1, Code: victim}, {Number: 2, Origin: 100, Code: string(writer.Append(nil))}}
				want, wantMemory := plainRunner(seats, referee.Limits{})(100)
				got, gotMemory := tunedRunner(seats, referee.Limits{})(100)
				if got.LastLive(0) != want.LastLive(0) || gotMemory != wantMemory {
					t.Fatalf("%x, rewritten at %d: a live in cycle %d, want %d", victim, at, got.LastLive(0), want.LastLive(0))
				}
			}
		}
	}
}

func TestArenaAgreesWithReplay(t *testing.T) {
	game := newGame(t, "vm42", func(r *Rules) { r.Work, r.Placements = 100_000, 2 })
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
	if allocations := testkit.Allocations(func() { _ = arena.Play(ctx, a, b, starts, results) }); allocations > 0 {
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
