package improve_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/improve"
	"github.com/evolve/evolve/sim"
)

func TestARangeIsReadAsItWasMeantOrRefused(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"1-9": "1..9", "1 - 9": "1..9", "1–9": "1..9", "-9--1": "-9..-1", "-9-9": "-9..9", "1 to 9": "1..9", "1…9": "1..9",
		"1-9,20-29": "1..9,20..29", "4-400 by 4": "4..400 by 4", "400..4 by 4": "4..400 by 4", "1-CORESIZE-1": "1..CORESIZE-1",
		"10-1..20": "10-1..20", "1,CORESIZE-1": "1,CORESIZE-1", "spread(4)": "spread(4)",
		"9-1": "", "CORESIZE-1": "", "1+9": "", "2*4": "", "min(1,9)": "", "1..1,000": "",
	} {
		got, err := improve.ParseRanges([]string{"step=" + typed})
		if got["step"] != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q, %v", typed, got, err)
		}
	}
}

func TestOnlyACommentThatIsSurelyARangeIsTakenForOne(t *testing.T) {
	t.Parallel()
	game, plain := openGame(t, "tiny")
	for comment, want := range map[string]string{
		"4..400 by 4": "4..400 by 4,", "1..gap ; prose": "1..gap,", "spread(4)": "spread(4),", "= 40, 20": "= 40, 20,",
		"40, 20\n;role engine": "40, 20,", "= inverse(3)": "= inverse(3),",
		"40, 20": "0..799 (", "4, 40": "0..799 (", "= 2*gap": "0..799 (", "= 0 mod 4": "0..799 (", "1-9": "0..799 (",
		"1...9": "0..799 (", "9..1": "0..799 (", "1..top": "0..799 (", "hmm.. no": "0..799\n", "the stride": "0..799\n",
	} {
		source := sim.Source{Text: "gap equ 2\nstep equ 4 ; " + comment + "\ntop add #step, gap\n"}
		tuner, err := improve.NewTuner(game, source, nil)
		if err != nil {
			t.Fatalf("%q: %v", comment, err)
		}
		codec, err := improve.New(game, plain, source)
		if err != nil {
			t.Fatalf("%q: %v", comment, err)
		}
		if got := tuner.Searched(); !strings.HasPrefix(got[1]+"\n", "searching step: "+want) || !slices.Equal(got, codec.Searched()) {
			t.Errorf("%q gave %q, and in improve %q", comment, got, codec.Searched())
		}
	}
}

// descendants applies a codec's operators in turn, to any of what they have made so far.
func descendants(codec genome.Codec, first sim.Warrior, tries int) []sim.Warrior {
	r, bred, operators := rand.New(rand.NewPCG(1, 2)), []sim.Warrior{first}, codec.Operators()
	for try := range tries {
		if child := operators[try%len(operators)].Apply(r, bred[r.IntN(len(bred))], bred[r.IntN(len(bred))]); child != nil {
			bred = append(bred, child)
		}
	}
	return bred
}

func TestATunerDrawsJustTheChoicesThatAreListed(t *testing.T) {
	t.Parallel()
	game, _ := openGame(t, "tiny")
	tuner, err := improve.NewTuner(game, sim.Source{Text: strings.Join([]string{
		"top MOV.I 2, <-9 ; modes $@ <{ ; throw",
		"    djn top, <-5 ; Opcodes djn.f jmp",
		";freeze",
		"    dat 1, 2 ; modes <> <>",
		";thaw",
		"    dat 3, 4 ; mode #2 of the bomb",
	}, "\n")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]bool{}
	for _, design := range descendants(tuner, tuner.Seed, 1000) {
		for line := range strings.Lines(tuner.Source(design)) {
			code, _, _ := strings.Cut(line, ";")
			got[strings.TrimSpace(code)] = true
		}
	}
	want := []string{
		"", "dat 1, 2", "dat 3, 4", "djn top, <-5", "djn.f top, <-5", "jmp top, <-5",
		"top MOV.I 2, <-9", "top MOV.I 2, {-9", "top MOV.I @2, <-9", "top MOV.I @2, {-9",
	}
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(got))); diff != "" {
		t.Error(diff)
	}
}

func TestAMistypedListOfChoicesIsNamed(t *testing.T) {
	t.Parallel()
	game, _ := openGame(t, "tiny")
	for _, line := range []string{
		"mov 0, 1 ; modes <>", "mov 0, 1 ; throw ; modes $ <>", "mov 0, 1 ; modes $ <> throw", "mov 0, 1 ; modes: $ <>",
		"mov 0, 1 ; opcodes mov mvo", "mov 0, 1 ; modifiers i x", "; modes $ <>",
	} {
		_, err := improve.NewTuner(game, sim.Source{Name: "a.red", Text: "step equ 4\n" + line + "\njmp step"}, nil)
		if err == nil || !strings.HasPrefix(err.Error(), "a.red:2: ") {
			t.Errorf("%q gave %v", line, err)
		}
	}
}
