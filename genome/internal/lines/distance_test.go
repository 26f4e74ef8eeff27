package lines

import (
	"math/rand/v2"
	"testing"
)

func TestDistance(t *testing.T) {
	m, p := testMachine(), tangle(rand.New(rand.NewPCG(1, 0)), 10)
	nudged, restarted := p.Clone(), p.Clone()
	nudged.Lines[3].Operands[A].Value++
	restarted.Start = (p.Start + 1) % 10
	for name, test := range map[string]struct {
		other     Program
		low, high float64
	}{
		"equal":          {p.Clone(), 0, 0},
		"one field":      {nudged, 0.01, 0.06},
		"the start":      {restarted, 0.01, 0.06},
		"a line before":  {m.Open(p, 0, 1), 0.1, 0.6},
		"nothing shared": {Program{Lines: []Line{{Opcode: 99}}}, 1, 1},
	} {
		got := Distance(p, test.other)
		if got < test.low || got > test.high || got != Distance(test.other, p) {
			t.Errorf("%s: got %v, want %v to %v both ways", name, got, test.low, test.high)
		}
	}
}
