package koth

import (
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/sim"
)

func TestCodeAndSourceRoundTrip(t *testing.T) {
	game := official(t)
	breeder := newBreeder(t, game, 1)
	for range 200 {
		warrior := breeder.any()
		decoded, err := game.Decode(warrior.Code())
		if err != nil || !slices.Equal(decoded.(*Warrior).Instructions(), warrior.Instructions()) {
			t.Fatalf("%v decodes to %v, %v", warrior.Instructions(), decoded, err)
		}
		if source := game.Print(warrior, sim.Header{}); assemble(t, game, source).Code() != warrior.Code() {
			t.Fatalf("%v prints as\n%s", warrior.Instructions(), source)
		}
	}
}

func TestPrintLeavesOutTheHeader(t *testing.T) {
	game := official(t)
	got := game.Print(assemble(t, game, "mov #-1, @2 ; note"), sim.Header{Name: "x\ndat 0 0", Author: "y", Comment: "z"})
	if got != "MOV #-1 @2\n" {
		t.Errorf("got %q", got)
	}
}

func TestDecodeRefusesBadCode(t *testing.T) {
	const fields = "12345678"
	for name, code := range map[string]string{
		"empty": "", "cut short": fields, "opcode": "\x70" + fields, "high bit": "\x90" + fields,
		"A mode": "\x1c" + fields, "B mode": "\x13" + fields, "too long": strings.Repeat("\x10"+fields, 65),
	} {
		if warrior, err := official(t).Decode(code); err == nil || warrior != nil {
			t.Errorf("%s: got %v, %v", name, warrior, err)
		}
	}
}
