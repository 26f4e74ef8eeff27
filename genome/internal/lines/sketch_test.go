package lines

import "testing"

func TestSketchResolvesLabels(t *testing.T) {
	var s Sketch
	line := Line{Operands: [2]Operand{{Mode: uint8(Relative)}, {Mode: uint8(Absolute)}}}
	tail, code, head := s.Add(Tail, line), s.Add(Code, line), s.Add(Head, line)
	s.Link(code, A, head)
	s.Link(code, B, tail)
	s.Measure(Field{tail, A}, head.Plus(1), tail.Plus(4))

	want := Program{Lines: []Line{line, line, line}, Start: 1}
	want.Lines[1].Operands[A].Value = -1
	want.Lines[1].Operands[B].Value = 2
	want.Lines[2].Operands[A].Value = 7
	if got := s.Program(testMachine()); !got.Equal(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
