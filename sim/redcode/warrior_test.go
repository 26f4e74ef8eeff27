package redcode

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func TestDecodeReversesCode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	game := mustGame(t, Presets()["tiny"])
	for range 1000 {
		warrior := randomWarrior(t, random, game)
		if decoded, err := game.Decode(warrior.Code()); err != nil || !reflect.DeepEqual(decoded, warrior) {
			t.Fatalf("got %+v, %v; want %+v", decoded, err, warrior)
		}
	}
}

func TestBadProgramsAreRefused(t *testing.T) {
	for _, c := range []struct {
		preset       string
		instructions []Instruction
		start        int
		want         string
	}{
		{"nano", nil, 0, "no instructions"},
		{"nano", make([]Instruction, 6), 0, "6 instructions, over the limit of 5"},
		{"nano", make([]Instruction, 1), 80, "starts at 80"},
		{"nano", []Instruction{{}, {Modifier: Modifiers}}, 0, "instruction 2 has an unknown"},
		{"nano", []Instruction{{B: 80}}, 0, "too large for a core of 80"},
		{"88", []Instruction{{Op: JMP, Modifier: ModB, AMode: Immediate}}, 0, "not legal in '88: JMP.B #0, $0"},
	} {
		_, err := mustGame(t, Presets()[c.preset]).NewWarrior(c.instructions, c.start)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	game := mustGame(f, Presets()["nano"])
	arena, dwarf := game.NewArena(), assemble(f, game, dwarfSource)
	f.Add(dwarf.Code())
	f.Add(assemble(f, game, counterSource).withPIN(-1).Code())
	f.Add("")
	f.Fuzz(func(t *testing.T, code string) {
		decoded, err := game.Decode(code)
		if err != nil {
			return
		}
		if decoded.Code() != code {
			t.Fatalf("%q decodes to %q", code, decoded.Code())
		}
		arena.Profile(decoded)
		starts := []int{141}
		got, want := playArena(t, arena, dwarf, decoded, starts), playPlain(t, game, dwarf, decoded.(*Warrior), starts)
		if got[0] != want[0] {
			t.Fatalf("the arena gives %v and the plain interpreter %v", got, want)
		}
	})
}
