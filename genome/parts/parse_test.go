package parts_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/internal/codectest"
	"github.com/evolve/evolve/genome/parts"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

func file(lines ...string) sim.Source {
	return sim.Source{Name: "mine.red", Text: strings.Join(lines, "\n") + "\n"}
}

func instructions(warrior sim.Warrior) []redcode.Instruction {
	return genome.Program(warrior).(*redcode.Warrior).Instructions()
}

func TestABadPartIsNamedWithItsLine(t *testing.T) {
	const engine = ";role engine"
	for _, c := range []struct {
		source sim.Source
		line   int
		says   string
	}{
		{file("mov 0, 1"), 1, "no ;role"},
		{file(engine, "a equ 1 ; 1...9", "mov 0, a"), 2, "two dots"},
		{file(engine, "a equ 1 ; 1…CORESIZE", "mov 0, a"), 2, "two dots"},
		{file(engine, "; assert CORESIZE == 1", "mov 0, 1"), 2, "other rules"},
		{file(engine, "; freeze", "mov 0, 1", "; thaw the enemy"), 2, "no ;thaw"},
		{file(";role egnine", "mov 0, 1"), 1, "no part has a slot"},
		{file(engine), 1, "no instructions"},
		{file(engine, "mov 0, 1", "mvo 0, 1"), 3, "no opcode"},
		{file(engine, "mov 0, 1", "mov 0"), 3, "two operands"},
		{file(engine, "mov 0, 1", "mov.q 0, 1"), 3, "modifier"},
		{file(engine, "mov 0, 1", "jmp -1 ; modes $ < opcodes jmp djn.q"), 3, `"djn.q" is no opcode`},
		{file(engine, "mov 0, 1", "jmp nowhere"), 3, `"nowhere" is not defined`},
		{file(engine, "mov 0, 1", "jmp 1/0"), 3, "zero"},
		{file(engine, "top mov 0, 1", "top mov 0, 1"), 3, "twice"},
		{file(engine, "for 21", "mov 0, 1", "rof"), 3, "limit of 20 instructions"},
		{file(engine, "for 2", "mov 0, 1"), 2, "no ROF"},
		{file(engine, ";freeze", "mov 0, 1"), 2, "no ;thaw"},
		{file(engine, "step equ 1 ; 9..3", "mov 0, step"), 2, "no value of step"},
		{file(engine, "step equ 1 ; 1..", "mov 0, step"), 2, "in the range"},
		{file(engine, "step equ 1 ; 1..9 by 0", "mov 0, step"), 2, "stride"},
		{file(engine, "step equ 1 ; 1..hop", "hop equ 1 ; 1..9", "mov hop, step"), 2, "defined above"},
		{file(engine, "step equ 1+1 ; 1..9", "mov 0, step"), 2, "plain number"},
		{file(engine, "step equ step+1", ";assert step", "mov 0, step"), 3, "defined by itself"},
		{file(engine, "step equ step+1", "mov 0, step"), 2, "defined by itself"},
		{file(engine, ";weight 0", "mov 0, 1"), 2, "weight"},
		{file(engine, "mov 0, 1", "end nowhere"), 1, "not one of the part's labels"},
		{file(engine, "step equ 2 ; 2..98 by 2", ";assert step%2 == 1", "mov 0, step"), 3, "no value of step"},
		{file(engine, ";assert CORESIZE == 8000", "mov 0, 1"), 2, "other rules"},
		{file(engine, ";assert sqrt(4) == 2", "mov 0, 1"), 2, "no function"},
		{file(engine, ";use body missing", "jmp body_START"), 2, "has this role"},
		{file(";role opening", "mov 0, 1"), 1, "needs an engine"},
	} {
		_, err := parts.New(newGame(t, "tiny"), []sim.Source{c.source}, genome.Examples{})
		fault, ok := errors.AsType[*sim.Error](err)
		if !ok || fault.File != "mine.red" || fault.Line != c.line || !strings.Contains(fault.Message, c.says) {
			t.Errorf("%q: got %v, want line %d and %q", c.source.Text, err, c.line, c.says)
		}
	}
}

func TestConstantsTakeEveryValueThatMeetsTheirConstraints(t *testing.T) {
	for _, c := range []struct {
		comment, assert string
		want            []uint16
	}{
		{"1..3", "1", []uint16{1, 2, 3}},
		{"4..13 by 4, 7, -1 ; prose", "1", []uint16{4, 8, 12, 7, 799}},
		{"= MAXLENGTH, CORESIZE/2", "1", []uint16{20, 400}},
		{"3, 7", "1", []uint16{3, 7}},
		{"= inverse(3)", "1", []uint16{267}},
		{"= steps(300, -5, 5), apart(10, 790, 400), nearest(770, 50), gcd(12, 18)", "1", []uint16{8, 20, 30, 6}},
		{"1..CORESIZE-1", "(7*step)%CORESIZE == 1", []uint16{343}},
		{"1..9", "twice > 14", []uint16{8, 9}},
		{"prose only", "1", []uint16{5}},
	} {
		source := file(";role engine", "step equ 5 ; "+c.comment, "twice equ step+step", ";assert "+c.assert, "mov step, 3*twice")
		codec, r, seen := newCodec(t, newGame(t, "tiny"), source), codectest.Stream(1), map[uint16]bool{}
		for range 60 {
			in := instructions(codec.Random(r))[0]
			if seen[in.A] = true; in.B != 6*in.A%800 {
				t.Fatalf("%s: the derived constant is out of step in %v", c.comment, in)
			}
		}
		for _, value := range c.want {
			if !seen[value] || len(seen) != len(c.want) {
				t.Errorf("%s: drew %v, want %v", c.comment, seen, c.want)
			}
		}
	}
}

func TestALineTakesEveryModeAndOpcodeThatItLists(t *testing.T) {
	t.Parallel()
	source := file(";role engine", "djn.f 0, <9 ; modes $ <{ opcodes DJN.A, jmn ; prose")
	codec, r, seen := newCodec(t, newGame(t, "tiny"), source), codectest.Stream(1), map[string]bool{}
	for range 60 {
		seen[strings.Join(strings.Fields(instructions(codec.Random(r))[0].Format(800)), " ")] = true
	}
	want := []string{"DJN.A $0, <9", "DJN.A $0, {9", "JMN.F $0, <9", "JMN.F $0, {9"}
	if got := slices.Sorted(maps.Keys(seen)); !slices.Equal(got, want) {
		t.Errorf("drew %q, want %q", got, want)
	}
}

func TestSpreadStepsKeepToTheirGrid(t *testing.T) {
	codec, r := newCodec(t, newGame(t, "tiny"), file(";role engine", "step equ 4 ; spread(4)", "mov 0, step")), codectest.Stream(1)
	for range 100 {
		if step := instructions(codec.Random(r))[0].B; step%8 != 4 || step%5 == 0 || step == 4 || step == 796 {
			t.Fatalf("drew %d", step)
		}
	}
}

func TestAPartReadsAlikeHoweverItWasSaved(t *testing.T) {
	game := newGame(t, "tiny")
	clean := file(";role engine", "step equ 4 ; 4..400 by 4", "top add #step, 1", "mov 2, 0", "jmp top")
	want := newCodec(t, game, clean).Random(codectest.Stream(1)).Code()
	for _, text := range []string{
		strings.ReplaceAll(clean.Text, "\n", "\r\n"),
		strings.ReplaceAll(clean.Text, "\n", "\r"),
		strings.ReplaceAll(clean.Text, "\n", " \n\n"),
		strings.ReplaceAll(clean.Text, " ", "\t"),
		strings.ReplaceAll(clean.Text, " ", "\u00a0"),
		strings.ToUpper(clean.Text),
		strings.Replace(clean.Text, "top add", "top:\nadd", 1),
		"Here is my part, as promised.\n;redcode-tiny\n" + clean.Text + "end\nRegards",
	} {
		if newCodec(t, game, sim.Source{Text: text}).Random(codectest.Stream(1)).Code() != want {
			t.Errorf("%q reads differently", text)
		}
	}
}

func TestCommentsOfAPartStayComments(t *testing.T) {
	game := newGame(t, "tiny")
	source := file(";role engine", ";name redcode", ";strategy assert 0", `mov 0, 1 ; a path\`, "jmp -1 ; "+strings.Repeat("long ", 90))
	design := newCodec(t, game, source).Random(codectest.Stream(1)).(genome.Design)
	program, warnings, err := game.Assemble(sim.Source{Text: design.Source(sim.Header{})}, sim.Use{})
	if err != nil || len(warnings) > 0 || program.Code() != design.Code() {
		t.Fatalf("%v %v\n%s", err, warnings, design.Source(sim.Header{}))
	}
}

func TestAnOpeningReachesTheEnginesStart(t *testing.T) {
	game := newGame(t, "tiny")
	engine := file(";role engine", "dat 1, 1", "go jmp go", "end go")
	for _, opening := range []sim.Source{file(";role opening", "nop 5"), file(";role opening", "jmp NEXT")} {
		codec, r, opened := newCodec(t, game, engine, opening), codectest.Stream(1), 0
		for range 20 {
			design := codec.Random(r)
			if len(instructions(design)) > 2 {
				opened++
			}
			if game.NewArena().Profile(genome.Program(design)).Doomed {
				t.Fatalf("this dies:\n%s", design.(genome.Design).Source(sim.Header{}))
			}
		}
		if opened == 0 {
			t.Errorf("%q was never used", opening.Text)
		}
	}
}
