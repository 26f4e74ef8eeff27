package lines

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// In the tests' game a mode is an anchor, or else indirect through a B field.
type plainAddressing struct{}

const indirect = 3

func (plainAddressing) Anchor(line Line, side Side) Anchor {
	if mode := line.Operands[side].Mode; mode != indirect {
		return Anchor(mode)
	}
	return Relative
}

func (plainAddressing) Pointer(line Line, side Side) (Side, bool) {
	return B, line.Operands[side].Mode == indirect
}

func testMachine() Machine { return Machine{plainAddressing{}, 8000, 100} }

// tangle makes lines that all point at each other. Each one's opcode names it.
func tangle(r *rand.Rand, length int) Program {
	p := Program{Start: r.IntN(length)}
	for at := range length {
		p.Lines = append(p.Lines, Line{Opcode: uint8(at + 1), Operands: [2]Operand{
			{uint8(Relative), r.IntN(length) - at}, {uint8(Absolute), r.IntN(length)},
		}})
	}
	return p
}

func TestEditsKeepReferencesAndTheStart(t *testing.T) {
	m, r := testMachine(), rand.New(rand.NewPCG(1, 0))
	for range 500 {
		p := tangle(r, 2+r.IntN(12))
		i, j := r.IntN(len(p.Lines)), r.IntN(len(p.Lines))
		for name, child := range map[string]Program{
			"open": m.Open(p, i, 2), "delete": m.Delete(p, i, 1), "duplicate": m.Duplicate(p, i, j),
			"move": m.Move(p, i, j), "swap": m.Swap(p, i, j),
		} {
			check := func(was, is int) {
				t.Helper()
				if name == "delete" && was == i {
					return
				}
				if child.Lines[is].Opcode != p.Lines[was].Opcode {
					t.Fatalf("%s(%d, %d) of %v gives %v", name, i, j, p, child)
				}
			}
			check(p.Start, child.Start)
			for at, line := range child.Lines {
				if from := int(line.Opcode) - 1; from >= 0 {
					check(from+p.Lines[from].Operands[A].Value, at+line.Operands[A].Value)
					check(p.Lines[from].Operands[B].Value, line.Operands[B].Value)
				}
			}
		}
	}
}

func TestDeleteMovesOnlyAddresses(t *testing.T) {
	number := func(value int) Operand { return Operand{uint8(Number), value} }
	relative := func(value int) Operand { return Operand{uint8(Relative), value} }
	for name, test := range map[string]struct{ before, after [2]Operand }{
		"numbers and strides stay":      {[2]Operand{number(2), relative(3044)}, [2]Operand{number(2), relative(3044)}},
		"the margin follows its end":    {[2]Operand{relative(-5), relative(7)}, [2]Operand{relative(-5), relative(6)}},
		"the next line stands in":       {[2]Operand{relative(1), relative(2)}, [2]Operand{relative(1), relative(1)}},
		"whole laps are kept":           {[2]Operand{relative(8002), relative(-7998)}, [2]Operand{relative(8001), relative(-7999)}},
		"a pointer's number is a place": {[2]Operand{{indirect, 0}, number(2)}, [2]Operand{{indirect, 0}, number(1)}},
	} {
		p := Program{Lines: []Line{{Operands: test.before}, {}, {}}}
		if got := testMachine().Delete(p, 1, 1).Lines[0].Operands; got != test.after {
			t.Errorf("%s: got %v, want %v", name, got, test.after)
		}
	}
}

func TestPasteKeepsAPieceWired(t *testing.T) {
	m, r := testMachine(), rand.New(rand.NewPCG(1, 0))
	donor := tangle(r, 4)
	for holeCount := range 7 {
		child := m.Paste(tangle(r, 9), Span{3, holeCount}, donor, Span{0, 4})
		want := donor.Clone().Lines
		for i := range want {
			want[i].Operands[B].Value += 3
		}
		if len(child.Lines) != 13-holeCount || !slices.Equal(child.Lines[3:7], want) {
			t.Errorf("over %d lines: got %v, want %v from line 3", holeCount, child.Lines, want)
		}
	}
}
