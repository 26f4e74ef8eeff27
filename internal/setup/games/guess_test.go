package games

import (
	"strings"
	"testing"

	"github.com/evolve/evolve/sim"
)

func TestAdviceNamesTheRightRules(t *testing.T) {
	for _, c := range []struct{ rules, source, want, not string }{
		{"94", ";redcode-tiny\n;assert CORESIZE == 800\nmov 0, 1", "-rules tiny", "koth"},
		{"94", ";assert CORESIZE == 80\nmov 0, 1", "-rules nano", "koth"},
		{"94", ";assert MINDISTANCE == 4001\nmov 0, 1", "MINDISTANCE", "koth"},
		{"88", "mov.i 0, 1", "-rules 94", "koth"},
		{"94", "copy 0 1", "-rules koth", "nano"},
		{"koth", "dat 2147483648 0", "a number runs from", "Redcode"},
		{"koth", "dat 2147483648, 0", "a number runs from", "Redcode"},
		{"koth", "jmp 0", "write 0 for an operand", "Redcode"},
		{"koth", "spl 0\nmov 0, 1", "-rules 94", "nano"},
		{"koth", ";redcode-lp\nspl 0", "-rules lp", "94"},
	} {
		preset, _ := Find(c.rules)
		game, _ := Spec{Rules: c.rules}.Open()
		source := sim.Source{Name: "w.red", Text: c.source}
		_, _, err := game.Assemble(source, sim.Use{})
		fault, ok := err.(*sim.Error) //nolint:errorlint // an assembler's fault is not wrapped
		if !ok {
			t.Fatalf("%q: got %v", c.source, err)
		}
		preset.Advise(source, sim.Use{}, fault)
		if got := fault.Error(); !strings.Contains(got, c.want) || strings.Contains(got, c.not) {
			t.Errorf("%q under %s: got %s", c.source, c.rules, got)
		}
	}
}

func TestGuessRules(t *testing.T) {
	for files, want := range map[string]string{
		"a.red=;REDCODE-Tiny verbose\r\njmp 0":                                       "tiny",
		"a.red=From: me\r;redcode-94lp\rjmp 0":                                       "lp",
		"a.red=;redcode\njmp 0":                                                      "94",
		"a.red=;redcode\n;assert CORESIZE == 80\njmp 0":                              "nano",
		"a.red=;redcode-nano\nmob 0":                                                 "nano",
		"a.red=;redcode-94\njmp 0|b.red=;redcode-88\njmp 0|c.red=;redcode-88\njmp 0": "88",
		"a.red=;redcode-94\njmp 0|b.red=copy 0 1|c.red=copy 0 1":                     "",
		strings.Repeat("a.red=;redcode\njmp 0|", 5) + "b.red=;redcode-x\njmp 0":      "94",
		"a.red=;redcode-94\n;assert CORESIZE == 800\njmp 0":                          "tiny",
		"a.red=;redcode-94\nfor 150\njmp 0\nrof":                                     "94",
		"a.red=jmp 0":                                                                "",
		"a.S=":                                                                       "vm42",
		"a.robot=":                                                                   "robots",
	} {
		var sources []sim.Source
		for file := range strings.SplitSeq(files, "|") {
			name, text, _ := strings.Cut(file, "=")
			sources = append(sources, sim.Source{Name: name, Text: text})
		}
		if guess, found := GuessRules(sources); found != (want != "") || found && guess.Name != want {
			t.Errorf("%q: got %q and %t, want %q", files, guess.Name, found, want)
		}
	}
}
