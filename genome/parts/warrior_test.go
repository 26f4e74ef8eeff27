package parts_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/genome/parts"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

var stone = sim.Source{Name: "stone.red", Text: strings.Join([]string{
	";redcode-tiny",
	";author Someone",
	"step  EQU 44   ; 4..396 by 8",
	"trail equ -50  ; runs backwards... slowly",
	";assert step > 20",
	"top:  ADD.AB  #step,  aim   ; next",
	"aim   mov bomb, 2*step",
	";freeze",
	"fixed equ 7",
	"      djn.f top, <trail",
	";thaw",
	"bomb  dat fixed",
	"      end top",
}, "\r\n")}

func TestAWholeWarriorChangesOnlyWhereItMay(t *testing.T) {
	game := newGame(t, "tiny")
	for _, c := range []struct {
		freedom parts.Freedom
		lines   []int
	}{
		{parts.Freedom{OnlyRanged: true}, []int{3}},
		{parts.Freedom{OnlyRanged: true, Ranges: map[string]string{"trail": "-90..-30"}}, []int{3, 4}},
		{parts.Freedom{}, []int{3, 4}},
		{parts.Freedom{Instructions: true}, []int{3, 4, 6, 7, 12}},
	} {
		codec, original, err := parts.ForWarrior(game, stone, c.freedom)
		if err != nil {
			t.Fatal(err)
		}
		if original.Source(sim.Header{}) != stone.Text {
			t.Fatalf("the file came back as\n%s", original.Source(sim.Header{}))
		}
		var changed []int
		for _, design := range breed(codec, 40) {
			source := sim.Source{Text: design.Source(sim.Header{})}
			restored, err := codec.Restore(design.Genome())
			if err != nil || restored.Code() != design.Code() || testkit.Assemble(t, game, source).Code() != design.Code() {
				t.Fatalf("%v\n%s", err, source.Text)
			}
			for i, line := range source.Lines() {
				was := stone.Lines()[i]
				if line != was {
					changed = append(changed, i+1)
				}
				if _, comment, _ := strings.Cut(was, ";"); !strings.HasSuffix(line, comment) || line[:min(6, len(line))] != was[:min(6, len(was))] {
					t.Fatalf("%q became %q", was, line)
				}
			}
		}
		if slices.Sort(changed); !slices.Equal(slices.Compact(changed), c.lines) {
			t.Errorf("%+v changed the lines %v, want %v", c.freedom, slices.Compact(changed), c.lines)
		}
	}
}

func TestAWholeWarriorsFaultsAreNamed(t *testing.T) {
	game := newGame(t, "tiny")
	_, _, err := parts.ForWarrior(game, file("mov 0, 1", ";freeze", "jmp -1"), parts.Freedom{})
	if fault, ok := errors.AsType[*sim.Error](err); !ok || fault.Line != 2 {
		t.Errorf("a ;freeze with no end gave %v", err)
	}
	_, _, err = parts.ForWarrior(game, stone, parts.Freedom{Ranges: map[string]string{"stpe": "1..9"}})
	if err == nil || !strings.Contains(err.Error(), "stpe") {
		t.Errorf("a misspelt name gave %v", err)
	}
}
