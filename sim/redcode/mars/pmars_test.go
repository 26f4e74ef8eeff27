package mars

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim/redcode"
)

// errorLines says which of the lines that scripts look for are there.
func errorLines(stderr string) []bool {
	return []bool{strings.Contains("\n"+stderr, "\nError"), strings.Contains(stderr, "\nNumber of errors: ")}
}

// agree gives a command line to both programs, and returns their exit status.
func agree(t *testing.T, pmars, stdin string, arguments ...string) int {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, pmars, arguments...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	got, status := runMars(t, stdin, arguments...), command.ProcessState.ExitCode()
	if diff := cmp.Diff(stdout.String(), got.stdout); diff != "" || got.status != status ||
		!slices.Equal(errorLines(got.stderr), errorLines(stderr.String())) {
		t.Errorf("%q exits with %d, and in pMARS with %d (-pMARS +ours):\n%s\nours says: %s\npMARS says: %s\nstandard input: %s",
			arguments, got.status, status, diff, got.stderr, &stderr, stdin)
	}
	return status
}

func TestCornersAreThoseOfPMARS(t *testing.T) {
	pmars := testkit.PMARS(t)
	inFolderOfSamples(t)
	const two = "mail\n;name Above\n;redcode\njmp 0\nend\n;redcode-94\n;name\n;author  Two\t\nspl 0\ndat 1\n"
	for _, arguments := range []string{
		"imp", "-k -r 3 outside", "-f imp stone", "-bb -kk -r 0 imp", "-bkr 5 -F 4000 stone imp", "-r 0 pinned pinned outside empty",
		"-A pinned outside empty", "-A8 imp outside", "-Ab imp", "-8 -r 0 imp outside empty", "-f -r 4 empty imp", "-f -r 4 empty empty empty",
		"-f -r 6 imp empty stone", "-@ nano.opt -Pfo outside stone", "-@ nano.opt -P -r 300 -F 9 stone imp", "-f imp $ missing",
		"-F secret -r 9 -o stone imp pinned", "-f -r 3 -= a=a+S imp imp imp", "-f -r 3 -= 2000000000 imp imp", "-f -= -w*s -o outside imp",
		"-V -f imp stone", "-bVk -f imp stone", "-f 2-", "-f - imp -", "-f 3-", "-f -c 9 " + strings.Repeat("imp ", 36),
	} {
		if agree(t, pmars, two, strings.Fields(arguments)...) != 0 {
			t.Errorf("%s is refused", arguments)
		}
	}
	agree(t, pmars, "; options\n-r 10 -bF 1000 2- $\n;redcode\nmov 0, 1\n;redcode\nmov 0, 2\n", "-@", "-")
	for _, c := range badInput {
		// pMARS takes a folder for an empty file.
		if !strings.HasPrefix(c.arguments, "-@ . ") {
			agree(t, pmars, "", strings.Fields(c.arguments)...)
		}
	}
}

// A commandWriter makes up command lines, and the files that they name.
type commandWriter struct {
	*rand.Rand
	t     *testing.T
	field string
}

func (w commandWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }
func (w commandWriter) oneIn(n int) bool              { return w.IntN(n) == 0 }

func (w commandWriter) divisor(of int) int {
	for {
		if share := 1 + w.IntN(20); of%share == 0 {
			return of / share
		}
	}
}

func (w commandWriter) randomWarrior(length int, icws88 bool) string {
	lines := []string{";redcode", ";assert 1", w.pick("", ";name Any one ", ";NAME Caf\xe9"), w.pick("", ";author A. Player")}
	if !icws88 && w.oneIn(4) {
		lines = append(lines, "pin "+w.pick("0", "1"))
	}
	length = 1 + w.IntN(min(length, 8))
	for range length {
		a, b := w.IntN(9)-4, w.IntN(1<<w.IntN(14))-4
		opcode := w.pick("spl", "spl", "mov", "mov", "jmp", "djn", redcode.Opcode(w.IntN(int(redcode.Opcodes))).String(), w.pick("ldp", "stp"))
		line := fmt.Sprintf("%s.%v %v%d, %v%d", opcode, redcode.Modifier(w.IntN(int(redcode.Modifiers))),
			redcode.Mode(w.IntN(int(redcode.Modes))), a, redcode.Mode(w.IntN(int(redcode.Modes))), b)
		if icws88 {
			line = fmt.Sprintf("%s %d, %s%d", w.pick("spl", "mov", "add", "jmp", "djn", "cmp"), a, w.pick("$", "@", "<"), b)
		}
		lines = append(lines, line)
	}
	return strings.Join(append(lines, fmt.Sprintf("end %d\n", w.IntN(length))), "\n")
}

// settings gives the options of a hill with some changes, or of no hill, and the
// real warriors that suit them.
func (w commandWriter) settings(warriors int) (rules redcode.Rules, real []string) {
	preset := w.pick("nano", "tiny", "94nop", "88", "lp", "")
	rules = redcode.Presets()[preset]
	if preset == "" {
		rules.Length, rules.Processes = 3+w.IntN(8), 1+w.IntN(1<<w.IntN(9))
		rules.Distance = rules.Length + w.IntN(3)
		rules.CoreSize = warriors*rules.Distance - 1 + w.IntN(1<<w.IntN(10))
	} else if real, _ = filepath.Glob(filepath.Join(w.field, preset, "*", "*.[rR]*")); len(real) == 0 {
		w.t.Fatalf("found no warriors for %s", preset)
	}
	if preset == "" || w.oneIn(2) {
		rules.Cycles = 1 + w.IntN(3000)
	}
	return rules, real
}

func (w commandWriter) options(rules redcode.Rules, warriors int) []string {
	options := strings.Fields(fmt.Sprintf("-s %d -c %d -p %d -l %d -d %d -r %d",
		rules.CoreSize, rules.Cycles, rules.Processes, rules.Length, rules.Distance, w.IntN(12)))
	maybe := func(oneIn int, words ...any) {
		if w.oneIn(oneIn) {
			options = append(options, strings.Fields(fmt.Sprintln(words...))...)
		}
	}
	options = append(options, strings.Fields(w.pick("-f", fmt.Sprint("-F ", rules.Distance+w.IntN(1<<w.IntN(24))), "-F "+w.pick("seed", "Kq7")))...)
	maybe(2, "-b")
	maybe(3, w.pick("-k", "-bk"))
	maybe(3, "-o")
	maybe(15, "-A")
	maybe(4, "-S", 1+w.IntN(8))
	maybe(4, "-R", w.divisor(rules.CoreSize))
	maybe(4, "-W", w.divisor(rules.CoreSize))
	maybe(3, "-=", w.pick("S==1", "W-S*2-1", "(w*w-1)/s+!(S>2)", "100/S%7", "S<3&&W>2||0"))
	if rules.ICWS88 {
		maybe(1, "-8")
	}
	if warriors == 2 {
		maybe(2, "-P")
	}
	return options
}

func (w commandWriter) commandLine() (stdin string, arguments []string) {
	warriors := max(2, w.IntN(9))
	rules, real := w.settings(warriors)
	arguments = w.options(rules, warriors)
	if w.oneIn(4) {
		writeFile(w.t, "a.opt", "; settings\n"+strings.Join(arguments, w.pick(" ", "\n", "\t;why\r\n")))
		arguments = []string{"-@", "a.opt"}
	}
	for i := range warriors {
		name := fmt.Sprint("warrior", i)
		switch {
		case real != nil && !w.oneIn(4):
			name = w.pick(real...)
		case w.oneIn(4):
			name, stdin = "-", stdin+w.randomWarrior(rules.Length, rules.ICWS88)
		default:
			writeFile(w.t, name, w.randomWarrior(rules.Length, rules.ICWS88))
		}
		arguments = append(arguments, name)
	}
	return stdin, arguments
}

func compareRandomCommands(t *testing.T, seed uint64, count int) {
	pmars, good := testkit.PMARS(t), 0
	writer := commandWriter{rand.New(rand.NewPCG(seed, 95)), t, testkit.Shared(t, "games/field")}
	t.Chdir(t.TempDir())
	for i := 0; i < count && !t.Failed(); i++ {
		if stdin, arguments := writer.commandLine(); agree(t, pmars, stdin, arguments...) == 0 {
			good++
		}
	}
	if t.Logf("%d of %d command lines were good", good, count); good < count*3/4 && !t.Failed() {
		t.Error("too few to compare")
	}
}

func TestRandomCommandsAgreeWithPMARS(t *testing.T) { compareRandomCommands(t, 1, 60) }
