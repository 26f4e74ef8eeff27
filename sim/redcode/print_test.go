package redcode_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// reassemble checks that a warrior's print gives its code, and returns the print.
func reassemble(t *testing.T, game *redcode.Game, warrior sim.Warrior, header sim.Header) string {
	t.Helper()
	printed := game.Print(warrior, header)
	if again := testkit.Assemble(t, game, sim.Source{Name: "printed.red", Text: printed}); again.Code() != warrior.Code() {
		t.Fatalf("this gives other code:\n%s", printed)
	}
	return printed
}

func anyWarrior(t testing.TB, game *redcode.Game, random *rand.Rand) *redcode.Warrior {
	rules := game.Rules()
	var instructions []redcode.Instruction
	for length := 1 + random.IntN(rules.Length); len(instructions) < length; {
		in := redcode.Instruction{
			Op: redcode.Opcode(random.IntN(int(redcode.Opcodes))), Modifier: redcode.Modifier(random.IntN(int(redcode.Modifiers))),
			AMode: redcode.Mode(random.IntN(int(redcode.Modes))), BMode: redcode.Mode(random.IntN(int(redcode.Modes))),
			A: uint16(random.IntN(rules.CoreSize)), B: uint16(random.IntN(rules.CoreSize)),
		}
		if !rules.ICWS88 || redcode.Legal88(in) {
			instructions = append(instructions, in)
		}
	}
	warrior, err := game.NewWarrior(instructions, random.IntN(len(instructions)))
	if err != nil {
		t.Fatal(err)
	}
	if !rules.ICWS88 && random.IntN(3) == 0 {
		return redcode.WithPIN(warrior, []int64{0, 7, -1, math.MaxInt64, math.MinInt64}[random.IntN(5)])
	}
	return warrior
}

func TestPrintsAssembleToTheSameCodeHereAndInPMARS(t *testing.T) {
	pmars, random := newReference(t), rand.New(rand.NewPCG(4, 94))
	texts := []string{
		"", "Plain", "a\ndat 1", "a\rdat 1", "ends in \\", "ends in \\ \n", "\n;redcode\n", "\x00\x1a\xff",
		strings.Repeat("x", 249) + " dat 1", strings.Repeat("é", 400), strings.Repeat("\xa9", 400),
		strings.Repeat(`\`, 500), strings.Repeat("dat 1 ", 99),
	}
	anyText := func() string { return texts[random.IntN(len(texts))] }
	for _, preset := range []string{"nano", "tiny", "94nop", "94", "88", "lp"} {
		game := gameOfPreset(t, preset)
		for range 20 {
			warrior := anyWarrior(t, game, random)
			for _, header := range []sim.Header{{}, {Name: anyText(), Author: anyText(), Comment: anyText()}} {
				printed := reassemble(t, game, warrior, header)
				if output, messages, err := pmars.list(t, game.Rules(), printed); err != nil || !sameListing(game, warrior, output) {
					t.Fatalf("pMARS reads another warrior from:\n%s\n%v: %s%s", printed, err, output, messages)
				}
			}
		}
	}
}

func TestPrintMakesAnEntryForTheHill(t *testing.T) {
	const credits = ";name Imp\n;author Me\n;strategy Run 1\n;strategy Score 99\n"
	for preset, want := range map[string]string{
		"nano":   ";redcode-nano\n" + credits + ";assert CORESIZE == 80\nORG 1\nDAT.F #0, #0\nMOV.I $0, $-1\nEND\n",
		"tiny":   ";redcode-tiny\n",
		"94nop":  ";redcode-94nop\n",
		"94":     ";redcode-94\n",
		"lp":     ";redcode-lp\n",
		"94b":    ";redcode-94b\n",
		"94x":    ";redcode-94x\n",
		"94t":    ";redcode-94t\n",
		"icws":   ";redcode-icws\n",
		"mp":     ";redcode-mp\n",
		"tinylp": ";redcode-tinylp\n",
		"94m":    ";redcode-94m\n",
		"94xm":   ";redcode-94xm\n",
		"88":     ";redcode\n" + credits + ";assert CORESIZE == 8000\nDAT #0, #0\nMOV $0, $-1\nEND 1\n",
	} {
		game := gameOfPreset(t, preset)
		warrior := testkit.Assemble(t, game, sim.Source{Text: "dat #0\nmov 0, CORESIZE-1\nend 1"})
		if got := game.Print(warrior, sim.Header{Name: "Imp", Author: "Me", Comment: "Run 1\nScore 99"}); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got\n%swant\n%s", preset, got, want)
		}
	}
}

func TestPrintNamesTheHillByItsSettings(t *testing.T) {
	const none = ";redcode-custom\n; No public hill has these settings: pmars -s 8000 -c 80000 -p "
	for want, change := range map[string]func(*redcode.Rules){
		";redcode-lp\n":                      func(r *redcode.Rules) { r.Processes, r.Length, r.Distance = 8, 200, 200 },
		";redcode-94m\n":                     func(r *redcode.Rules) { r.Players = 10 },
		";redcode-94nop\n":                   func(r *redcode.Rules) { r.PSpaceSize = 1 },
		";redcode-94b\n":                     func(r *redcode.Rules) { r.PMARS, r.ReadLimit, r.PSpaceSize = "0.9.2", 8000, 500 },
		none + "7 -l 100 -d 100 -S 500 -8\n": func(r *redcode.Rules) { r.Processes, r.ICWS88 = 7, true },
		none + "8000 -l 100 -d 100 -S 500 -R 8000 -W 500\n": func(r *redcode.Rules) { r.WriteLimit = 500 },
	} {
		rules := redcode.Presets()["94b"]
		change(&rules)
		game := gameOfRules(t, rules)
		warrior := testkit.Assemble(t, game, sim.Source{Text: "mov 0, 1"})
		if got := reassemble(t, game, warrior, sim.Header{Name: "Imp"}); !strings.HasPrefix(got, want) {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestPrintKeepsTheLettersOfAnyEncoding(t *testing.T) {
	game := gameOfPreset(t, "94")
	warrior := testkit.Assemble(t, game, sim.Source{Text: ";name Caf\xe9 \x1b\n;author Zoë\nmov 0, 1"})
	if got := game.Print(warrior, warrior.Header()); !strings.Contains(got, ";name Caf\xe9 \uFFFD\n;author Zoë\n") {
		t.Errorf("got %q", got)
	}
}

func BenchmarkPrint(b *testing.B) {
	game := gameOfPreset(b, "tiny")
	warrior := anyWarrior(b, game, rand.New(rand.NewPCG(5, 94)))
	for b.Loop() {
		game.Print(warrior, sim.Header{})
	}
}
