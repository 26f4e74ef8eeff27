package koth

import (
	"errors"
	"strings"
	"testing"

	"github.com/evolve/evolve/sim"
)

func TestAssemble(t *testing.T) {
	game := official(t)
	const loop = "ADD 1 #1 / JMP -1 @0"
	for source, want := range map[string]string{
		"top add end #end / end jmp top @end":                       loop,
		"TOP Add END,#end\r\n\r\nend\tjmp,top , @End\r\n":           loop,
		"top add end #end\rend jmp top @end":                        loop,
		"; a bomber / top add end #end // go / end jmp top @end;":   loop,
		"top: /  / add end #end / end / jmp top @end":               loop,
		"one top:add end # end / end : also: jmp one @ also":        loop,
		"top\u00a0add end #end / end jmp top @end":                  loop,
		"jmp past #past / past":                                     "JMP 1 #1",
		"x dat 0 0 / x dat x #x":                                    "DAT 0 0 / DAT -1 #0",
		"add add add 0 / 5 dat 0 0 / jmp 5 #add":                    "ADD 0 0 / DAT 0 0 / JMP -1 #0",
		"dat +7 010 / dat -2147483648 2147483647":                   "DAT 7 10 / DAT -2147483648 2147483647",
		"data 0 0 / move 0 0 / cpy 0 0 / copy 0 0":                  "DAT 0 0 / MOV 0 0 / MOV 0 0 / MOV 0 0",
		"subtract 0 0 / jump 0 0 / compare 0 0 / sne 0 0 / jmz 0 0": "SUB 0 0 / JMP 0 0 / CMP 0 0 / CMP 0 0 / JMZ 0 0",
	} {
		if got := game.Print(assemble(t, game, lines(source)), sim.Header{}); got != lines(want)+"\n" {
			t.Errorf("%q gives\n%swant\n%s", source, got, lines(want))
		}
	}
}

func TestAssembleNamesTheFault(t *testing.T) {
	game := official(t)
	for source, want := range map[string]string{
		"":                              "w.red: there are no instructions",
		"; only a comment":              "w.red: there are no instructions",
		"dat 0 0\x00":                   "w.red: this is a binary file",
		"dat 0 0 /   mvo 1 2":           "w.red:2:3: unknown opcode \"mvo\"\n    mvo 1 2\n    the nearest is MOV",
		"jmp 0":                         "w.red:1:1: jmp takes two operands, not 1",
		"dat 0 0 / dat":                 "w.red:2:1: dat takes two operands, not 0",
		"mov 1 2 3":                     "w.red:1:9: mov takes two operands, not 3",
		"mov 1 2 jmp 0 0":               "w.red:1:9: mov takes two operands, not 5",
		"1 2":                           "w.red:1:1: expected an opcode",
		"mov 1 #":                       "w.red:1:7: # needs a number or a label",
		"bomb mov bmb 1":                "w.red:1:10: label \"bmb\" is not defined\n    bomb mov bmb 1\n    the nearest label is \"bomb\"",
		"dat 0 2147483648":              "w.red:1:7: 2147483648 does not fit in 32 bits",
		"x dat x+1 0":                   "w.red:1:7: \"x+1\" is not a whole number or a label",
		"x dat x: 0":                    "w.red:1:7: \"x:\" is not a whole number or a label",
		"# mov the bomb / dat 0 0":      "a comment starts with ; or //",
		"# then mov 1 2 / dat 0 0":      "a comment starts with ; or //",
		"we will now mov 1 2 to there":  "mov takes two operands, not 4",
		"mov.i 0, 1":                    "looks like Redcode",
		"spl 0, 0":                      "looks like Redcode",
		"mov $0, <1":                    "looks like Redcode",
		";redcode-94 / jmp -1":          "looks like Redcode",
		".name \"zork\"":                "try -rules vm42",
		strings.Repeat("dat 0 0\n", 65): "w.red:65:1: the warrior is over the limit of 64 lines",
		strings.Repeat("\n", 100_001):   "over the limit of 100,000 lines",
	} {
		_, _, err := game.Assemble(sim.Source{Name: "w.red", Text: lines(source)}, sim.Use{})
		if fault := new(sim.Error); !errors.As(err, &fault) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", source, err, want)
		}
	}
}

func TestAssembleWarns(t *testing.T) {
	for source, want := range map[string]string{
		"x dat 0 0 / X dat 0 0": `w.red:2:1: label "x" is defined again`,
		";redcode / mov 0, 1":   "w.red:1:1: this is read as koth, not as Redcode",
	} {
		_, warnings, err := official(t).Assemble(sim.Source{Name: "w.red", Text: lines(source)}, sim.Use{})
		if err != nil || len(warnings) != 1 || !strings.HasPrefix(warnings[0].Error(), want) {
			t.Errorf("%q: got %v and %v, want the warning %s", source, warnings, err, want)
		}
	}
}

func FuzzAssemble(f *testing.F) {
	for _, seed := range []string{"top: add end #end ; go\nend jmp top @end", "a b\r:mov # 1,@ -2//", "mov.i $0, <1", "dat 99999999999 x"} {
		f.Add(seed)
	}
	game := official(f)
	f.Fuzz(func(t *testing.T, text string) {
		warrior, _, err := game.Assemble(sim.Source{Name: "w.red", Text: text}, sim.Use{})
		if err != nil {
			if fault := new(sim.Error); !errors.As(err, &fault) {
				t.Fatalf("%v has no place", err)
			}
			return
		}
		if printed := game.Print(warrior, sim.Header{}); assemble(t, game, printed).Code() != warrior.Code() {
			t.Fatalf("the warrior changes when printed as\n%s", printed)
		}
	})
}
