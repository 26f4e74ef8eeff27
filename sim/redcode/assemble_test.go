package redcode_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

func ExampleGame_Assemble() {
	game, _ := redcode.New(redcode.Presets()["nano"])
	warrior, warnings, _ := game.Assemble(sim.Source{Name: "stone.red", Text: `
step  equ 10-2*3-1
throw mov bomb, CORESIZE-2
      add #step, throw
      jmp throw
bomb  dat 0`}, sim.Use{})
	fmt.Print(game.Print(warrior, sim.Header{}))
	fmt.Println(warnings[0].Message)
	// Output:
	// ORG 0
	// MOV.I $3, $-2
	// ADD.AB #3, $-1
	// JMP.B $-2, $0
	// DAT.F #0, $0
	// pMARS 0.9.5 makes this 3, which is used; 0.9.2 makes it 5
}

// A mark stands before the token at fault: «part of the message»token.
var mark = regexp.MustCompile(`«(.*?)»`)

// unmark takes the mark out of a source, and gives what it asks for.
func unmark(marked string) (source sim.Source, want sim.Error) {
	at := mark.FindStringSubmatchIndex(marked)
	before := marked[:at[0]]
	return sim.Source{Name: "a.red", Text: before + marked[at[1]:]}, sim.Error{
		Line:    1 + strings.Count(before, "\n"),
		Column:  len(before) - strings.LastIndex(before, "\n"),
		Message: marked[at[2]:at[3]],
	}
}

func checkFault(t *testing.T, got *sim.Error, want sim.Error) {
	t.Helper()
	if got.Line != want.Line || got.Column != want.Column || !strings.Contains(got.Message+" "+got.Fix, want.Message) {
		t.Errorf("got %v\nwant %d:%d: %s", got, want.Line, want.Column, want.Message)
	}
}

func TestErrorsNameTheirPlaceAndCause(t *testing.T) {
	for preset, sources := range map[string][]string{
		"94": {
			"top «nearest opcode is JMP»jpm 0",
			"«above a ;redcode line»Subject 12",
			"«expected a label or an opcode»> quoted",
			"«needs two operands»mov 0 1",
			"«lacks its first operand»nop",
			"mov«expected a modifier».q 0, 1",
			"mov 0«after the comma»,",
			"mov 0, 1«no more than two», 2",
			"loop jmp «nearest name is \"loop\"»Loop",
			"dat 1,\\\n  «\"two\" is not defined»two",
			"dat 1«division by zero»/0",
			"dat «never closed»(1",
			"dat 1«closes nothing»)",
			"dat 1«write ==»=1",
			"dat 1+2*3«add parentheses»==7",
			"dat 1«ends where a number»+",
			"dat «is a keyword»mov",
			"dat x&«not the counter»y",
			"dat 0\n«has no FOR»rof",
			"for «not defined above»late\nrof\nlate equ 1",
			"x equ 1\n«already defined, on line 1»x equ 2",
			"«predefined»CORESIZE equ 800",
			"two equ dat 1\nequ dat 2\ndat «several lines»two",
			"two equ for 2\nequ dat 0\nequ rof\ntwo «stands for whole lines»jmp 0",
			"dat here\nhere equ «does not know CURLINE»CURLINE",
			"a equ b\nb equ «endless recursion»a\ndat a",
			"dat a\na equ 1+«endless recursion»a",
			"a equ dat 0\nequ «endless recursion»a\na",
			"«another core size (here CORESIZE is 8000)»;assert CORESIZE == 80\ndat 0",
			"«another core size»;assert MAXLENGTH > 1 && (CORESIZE == 80 || CORESIZE == 800)",
			"«another process limit (here MAXPROCESSES is 8000)»;assert CORESIZE == 8000 && MAXPROCESSES == 8",
			"«other rules (here CORESIZE is 8000, MAXLENGTH is 100)»;assert (CORESIZE == 80) && (MAXLENGTH == 5) && MAXCYCLES",
			"«another distance (here MINDISTANCE is 100)»;assert MINDISTANCE == 4000",
			"«another distance (here MINDISTANCE is 100)»;assert WARRIORS==1 || (WARRIORS == 2 && MINDISTANCE == CORESIZE/2)",
			"half equ CORESIZE/2\n«another core size»;assert half == 40",
			"«another number of warriors (here WARRIORS is 2)»;assert WARRIORS > 2",
			"«with -rounds»;assert ROUNDS == 1",
			"«another read limit (here READLIMIT is 8000)»;assert READLIMIT < CORESIZE",
			"x equ 1\n«the ;assert fails»;assert x == 2",
		},
		"nano": {"for 5\ndat 0\nrof\n«7 instructions, over the limit of 5»dat 0\ndat 0"},
		"88": {
			"mov«no modifiers».i 0, 1", "«no ORG»org 0\njmp 0", "«no PIN»pin 1\njmp 0", "«no MUL»mul 1, 2", "«no > mode»mov 0, >1",
			"«no DAT with modes»dat 0", "«immediate B-operand»mov 0, #1", "«immediate A-operand»spl #0",
		},
	} {
		for _, marked := range sources {
			source, want := unmark(marked)
			var fault *sim.Error
			if _, _, err := gameOfPreset(t, preset).Assemble(source, sim.Use{}); !errors.As(err, &fault) {
				t.Errorf("%q: error %v", marked, err)
				continue
			}
			checkFault(t, fault, want)
		}
	}
}

func TestEachSurpriseGetsOneWarning(t *testing.T) {
	for _, marked := range []string{
		"dat «0.9.5 makes this 3, which is used; 0.9.2 makes it 5»10-2*3-1",
		"step equ «0.9.2 makes it 5»10-2*3-1\nfor 3\ndat step\nrof",
		"for «0.9.2 makes it 5»10-2*3-1\ndat 0\nrof",
		"dat «0.9.2 cannot evaluate this»1+2*2<2+2&&2",
		"dat «depends on VERSION»VERSION",
		"spl 1 ;«0.9.2 takes the next line»\\\ndat 0",
		"«no space in it»dat#7",
		"«no space in it»mov.i#0,1;imp",
		"a dat 0\n«drops this whole line»a dat 1",
		"jmp «register»q",
		"dat 0\n«nothing follows it»stray",
		"«has no name»equ 1\ndat 0",
		"«has no ROF»for 2\ndat 0",
		"dat 0\n«hides the rest»for 0\nnotes for you\nrof\ndat 1",
		"org 1\ndat 0\ndat 0\ndat 0\n«another start than the ORG on line 1»end 2",
		"dat 0\n«outside its code»end 5",
		";assert «is ignored»CORE == 8000\ndat 0",
		";assert CORESIZE«write ==»=8000\ndat 0",
		";assert 1 «not an expression»for all\ndat 0",
	} {
		source, want := unmark(marked)
		_, warnings, err := gameOfPreset(t, "94").Assemble(source, sim.Use{})
		if err != nil || len(warnings) != 1 {
			t.Errorf("%q: error %v, warnings %v", marked, err, warnings)
			continue
		}
		checkFault(t, warnings[0], want)
	}
}

func TestHarmlessSourceGetsNoWarning(t *testing.T) {
	for _, source := range []string{
		"; /\\\n; \\/\ndat 0 ;\\\n\n", "; \\\nmail\n;redcode\ndat 0", "dat 0\nend\n; \\\nsignature",
		"dat#7 ; spaced", "dat 1\nend", "dat 10-(2*3)-1", ";assert VERSION >= 80\ndat 0", "ldp 0, 1",
	} {
		if _, warnings, err := gameOfPreset(t, "94").Assemble(sim.Source{Text: source}, sim.Use{}); err != nil || len(warnings) > 0 {
			t.Errorf("%q: error %v, warnings %v", source, err, warnings)
		}
	}
}

func TestEachVersionHasItsReading(t *testing.T) {
	source := sim.Source{Text: "dat 10-2*3-1, VERSION ;\\\nspl 1"}
	for version, want := range map[string]string{
		"":      "START DAT.F $3, $95; SPL.B $1, $0",
		"0.9.5": "START DAT.F $3, $95; SPL.B $1, $0",
		"0.9.2": "START DAT.F $5, $92",
	} {
		game := gameOfVersion(t, "94", version)
		warrior, warnings, err := game.Assemble(source, sim.Use{})
		if err != nil || strings.Join(listing(game, warrior), "; ") != want || len(warnings) != 3 {
			t.Errorf("%q: got %v, %v, %v; want %s", version, warrior, warnings, err, want)
		}
	}
}

func TestHillsWithoutPSpaceWarnOfItOnce(t *testing.T) {
	for _, preset := range []string{"94nop", "mp"} {
		source, want := unmark("dat 0\n«the " + preset + " hill forbids LDP and STP»stp 0, 1\nldp 0, 1")
		_, warnings, err := gameOfPreset(t, preset).Assemble(source, sim.Use{})
		if err != nil || len(warnings) != 1 {
			t.Fatalf("%s: error %v, warnings %v", preset, err, warnings)
		}
		checkFault(t, warnings[0], want)
	}
}

// doubling defines the EQU e0 to stand for 2 to the power 60 of the leaf.
func doubling(separator, leaf string) string {
	const n = 60
	var source strings.Builder
	for i := range n {
		fmt.Fprintf(&source, "e%d equ e%d%se%[2]d\n", i, i+1, separator)
	}
	return fmt.Sprintf("%se%d equ %s\n", &source, n, leaf)
}

func TestRunawaySourceIsRefused(t *testing.T) {
	chain := ""
	for i := range 300 {
		chain += fmt.Sprintf("e%d equ e%d\n", i, i+1)
	}
	for _, c := range []struct{ name, source, want string }{
		{"huge FOR", "for 1000000000\ndat 0\nrof", "a.red:1:1: FOR and EQU expand the source to over the limit of 100,000 lines"},
		{"huge FOR of long lines", "for 100001\ndat " + strings.Repeat("1+", 100) + "1\nrof", "100,000 lines"},
		{"empty FOR", "for 9999999999999999999999\nrof", "100,000 lines"},
		{"nested FORs", "for 999\nfor 999\nfor 999\nrof\nrof\nrof", "a.red:1:1: FOR and EQU expand"},
		{"doubling lines", doubling("\nequ ", "dat 0") + "e0", "100,000 lines"},
		{"doubling operand", doubling("+", "1") + "dat e0", "2 MiB"},
		{"doubling operand, defined late", "dat e0\n" + doubling("+", "1"), "2 MiB"},
		{"doubling nothing", doubling(" ", "") + "dat e0", "2 MiB"},
		{"long line in a FOR", "for 9999\norg " + strings.Repeat("1+", 5000) + "1\nrof", "2 MiB"},
		{"deep EQUs", chain + "dat e0", "200 deep"},
		{"deep FORs", strings.Repeat("for 1\n", 201), "200 deep"},
		{"deep parentheses", "dat " + strings.Repeat("(", 201) + "1" + strings.Repeat(")", 201), "200 deep"},
		{"many signs", "dat " + strings.Repeat("-", 100_000) + "1", "200 deep"},
		{"large file", strings.Repeat("\n", sim.MaxSourceBytes+1), "1 MiB"},
		{"no code", "; only talk", "no instructions"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, _, err := gameOfPreset(t, "94").Assemble(sim.Source{Name: "a.red", Text: c.source}, sim.Use{})
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func TestSourcesWithOneMeaning(t *testing.T) {
	const clean = ";redcode\n;name A\ntop mov 0, 1\njmp top\n"
	for _, c := range [][2]string{
		{strings.ReplaceAll(clean, "\n", "\r\n"), clean},
		{strings.ReplaceAll(clean, "\n", "\r"), clean},
		{strings.ReplaceAll(clean, "\n", "\n\n \t\n"), clean},
		{strings.ReplaceAll(clean, " ", "\u00a0"), clean},
		{clean + "\x1a\x1a", clean},
		{clean + "\x00\x00", clean},
		{clean + "; caf\xe9 \xff", clean},
		{clean + "; " + strings.Repeat("long, ", 100), clean},
		{"From: x@y\ndat 1\n" + clean + ";REDCODE-94\ndat 2", clean},
		{"dat " + strings.Repeat("(", 200) + "1" + strings.Repeat(")", 200), "dat 1"},
		{strings.Repeat("for 1\n", 200) + "dat 1\n" + strings.Repeat("rof\n", 200), "dat 1"},
		{"a b c d e f g h dat a", "dat 0"},
		{"dat 8000*1000000000000+7", "dat 7"},
		{"i for 1\nmov.i i, i\nrof", "mov.i 1, 1"},
		{"op equ jmp\ntop dat 0\nop top", "dat 0\njmp -2"},
		{"top dat 0\nalias equ top\nalias dat 1", "dat 0\ndat 1"},
		{"dat w, s", "dat 2, 2"},
		{"dat (n=n+1), (n=n+1)", "dat 1, 2"},
	} {
		var codes [2]string
		for i, text := range c {
			warrior, _, err := gameOfPreset(t, "94").Assemble(sim.Source{Name: "a.red", Text: text}, sim.Use{})
			if err != nil {
				t.Fatal(err)
			}
			codes[i] = warrior.Code()
		}
		if codes[0] != codes[1] {
			t.Errorf("%q differs from %q", c[0], c[1])
		}
	}
}

func TestUseSetsWarriorsAndRounds(t *testing.T) {
	game := gameOfPreset(t, "tiny")
	for use, want := range map[sim.Use]string{
		{Alone: true}:             "START DAT.F $1, $0",
		{Alone: true, Rounds: 20}: "START DAT.F $1, $2",
		{Rounds: 250}:             "START DAT.F $2, $25",
		{}:                        "START DAT.F $2, $152", // of 1,522 starts
	} {
		warrior, _, err := game.Assemble(sim.Source{Text: "dat WARRIORS, ROUNDS/10"}, use)
		if err != nil || listing(game, warrior)[0] != want {
			t.Errorf("%+v: got %v, %v; want %s", use, warrior, err, want)
		}
	}
}

func TestAMeleeSetsWarriorsAndRounds(t *testing.T) {
	game := gameOfPreset(t, "94m")
	warrior, _, err := game.Assemble(sim.Source{Text: "dat WARRIORS, ROUNDS"}, sim.Use{})
	if err != nil || listing(game, warrior)[0] != "START DAT.F $10, $500" {
		t.Errorf("got %v, %v", warrior, err)
	}
}

func FuzzAssemble(f *testing.F) {
	f.Add(";redcode\n;name x\\\n;assert CORESIZE>1\ntop: mov.i #1,}top-(r=2)*3\nend top")
	f.Add("n equ -2\nm equ dat 1\nequ jmp n\nl i for 0-n\nx&i m\nrof\npin 7\nfor 0\nprose\nrof")
	game := gameOfPreset(f, "tiny")
	f.Fuzz(func(t *testing.T, text string) {
		source := sim.Source{Name: "a.red", Text: text}
		for _, constant := range game.Constants(source) {
			if constant.Begin >= constant.End || constant.End > len(text) || constant.Value < constant.Min || constant.Value > constant.Max {
				t.Errorf("bad constant %+v", constant)
			}
		}
		warrior, _, err := game.Assemble(source, sim.Use{})
		if fault := new(sim.Error); err != nil && !errors.As(err, &fault) {
			t.Fatalf("%v is not a *sim.Error", err)
		}
		if err == nil {
			reassemble(t, game, warrior, warrior.Header())
		}
	})
}
