package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim/vm42"
)

func corewar(t *testing.T, line string) (status int, stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	status = run(t.Context(), strings.Fields(line), strings.NewReader(""), &out, &errs)
	return status, out.String(), errs.String()
}

func TestLogsAreTheSchools(t *testing.T) {
	t.Chdir(testkit.Shared(t, "games/vm42"))
	for log, line := range map[string]string{
		"zork_gagnant_v31_d1540.log": "-v 31 -d 1540 champions/zork.cor champions/Gagnant.s",
		"all_ops_v29_aff.log":        "-v 29 -a edge/all_ops.cor",
		"random_v29_d800.log":        "-v 29 -d 800 edge/random00.cor edge/random01.cor edge/random02.cor",
	} {
		want, err := os.ReadFile(filepath.Join("logs", log))
		if err != nil {
			t.Fatal(err)
		}
		if status, got, stderr := corewar(t, line); status != 0 || got != string(want) {
			t.Errorf("%s: status %d, and %d bytes that are not %s\n%s", line, status, len(got), log, stderr)
		}
	}
}

func writeChampions(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, source := range map[string]string{
		"alive.s":  ".name \"alive\"\n.comment \"c\"\nst r1,16\nld %0,r2\naff r1\nl: live %0\nzjmp %:l\n",
		"idle.s":   ".name \"id\nle\x1b\"\n.comment \"\"\nld %0,r2\nzjmp %0\n",
		"forker.s": ".name \"f\"\n.comment \"\"\nld %0,r2\nl: live %0\nfork %:l\nzjmp %:l\n",
		"typo.s":   ".name \"t\"\n.comment \"\"\nliev %1\n",
		"text.cor": "hello",
	} {
		if err := os.WriteFile(name, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestBattles(t *testing.T) {
	writeChampions(t)
	row := "0x0fe0 : " + strings.Repeat("00 ", 32) + "\n"
	for line, want := range map[string]struct{ has, lacks, ends, stderr string }{
		"alive.s idle.s":                   {ends: "Contestant 1, \"alive\", has won !\n", lacks: "Aff", stderr: "cycles: 57955, processes: 0 (2 at the peak)\n"},
		"-n 2 alive.s idle.s":              {has: "...\n* Player 1, weighing 10 bytes", ends: "Contestant 2, \"alive\", has won !\n"},
		"idle.s -n 42 alive.s -v 1":        {has: "Player 42 (alive) is said to be alive\n", ends: "Contestant 42, \"alive\", has won !\n"},
		"idle.s idle.s idle.s idle.s":      {ends: "Contestant 4, \"id le\ufffd\", has won !\n"},
		"-dump 0 alive.s":                  {has: "\n0x0000 : 03 70 01 00 10 ", ends: row, stderr: "cycles: 0, processes: 1"},
		"--dump 010 alive.s":               {ends: row, stderr: "cycles: 10,"},
		"-dump 1536 idle.s":                {lacks: "0x0000", ends: "has won !\n"},
		"-v alive.s -dump 1536":            {has: "Cycle to die is now 1486\n", lacks: "It is now", ends: row},
		"-v -dump 30 alive.s":              {has: "P    1 | live -1\nPlayer 1 (alive) is said to be alive\n", lacks: "ADV"},
		"-logs -d 12 alive.s":              {has: "It is now cycle 12\nAff: \xff\nADV 3"},
		"-rules vm42-short alive.s idle.s": {ends: "\"alive\", has won !\n", stderr: "cycles: 1536, processes: 1"},
		"-version":                         {has: "corewar ", lacks: "usage"},
		"-s 1536 idle.s":                   {lacks: "0x0000", ends: "has won !\n"},
		"-s 2 -v 2 -d 3 idle.s":            {has: "cycle 2\n0x0000 : 02 90"},
		"-h":                               {has: "usage:"},
	} {
		status, stdout, stderr := corewar(t, line)
		if status != 0 || !strings.Contains(stdout, want.has) || want.lacks != "" && strings.Contains(stdout, want.lacks) ||
			!strings.HasSuffix(stdout, want.ends) || !strings.HasPrefix(stderr, want.stderr) {
			t.Errorf("%s: status %d, want %+v in\n%.600s\n%s", line, status, want, stdout, stderr)
		}
	}
}

// keyboard notes how much had been printed at each press of Enter.
type keyboard struct {
	screen  *strings.Builder
	printed []int
}

func (k *keyboard) Read(p []byte) (int, error) {
	k.printed = append(k.printed, k.screen.Len())
	return copy(p, "\n"), nil
}

func TestSteppingDumpsAndWaitsUntilTheBattleEnds(t *testing.T) {
	writeChampions(t)
	_, whole, _ := corewar(t, "alive.s")
	introduction, winner, _ := strings.Cut(whole, "Contestant")
	want, waits := introduction, []int{}
	for _, cycle := range []string{"25000", "50000"} {
		_, dumped, _ := corewar(t, "alive.s -d "+cycle)
		want += strings.TrimPrefix(dumped, introduction)
		waits = append(waits, len(want))
	}
	want += "Contestant" + winner

	keys := keyboard{screen: new(strings.Builder)}
	status := run(t.Context(), []string{"-s", "25000", "alive.s"}, &keys, keys.screen, io.Discard)
	if status != 0 || keys.screen.String() != want || !slices.Equal(keys.printed, waits) {
		t.Errorf("status %d, %d bytes and waits at %v; want %d bytes and %v", status, keys.screen.Len(), keys.printed, len(want), waits)
	}
	if _, got, _ := corewar(t, "-s 25000 alive.s"); got != want {
		t.Errorf("with no input, it printed %d bytes, want %d", len(got), len(want))
	}
}

func TestFailures(t *testing.T) {
	writeChampions(t)
	for line, want := range map[string]struct {
		status  int
		message string
	}{
		"":                          {2, "1 to 4 champions, not 0"},
		"a b c d e":                 {2, "1 to 4 champions, not 5"},
		"-x alive.s":                {2, `no flag "-x"`},
		"alive.s -dump":             {2, "-dump needs a number"},
		"-dump -1 alive.s":          {2, `not "-1"`},
		"-s 0 alive.s":              {2, "-s needs a number from 1"},
		"-v 32 alive.s":             {2, "from 0 to 31"},
		"alive.s -n 2":              {2, "no champion follows -n 2"},
		"-n 1 alive.s -n 1 alive.s": {2, "two champions have the number 1"},
		"-rules koth alive.s":       {2, "vm42 or vm42-short"},
		"-visual -v alive.s":        {2, "cannot be combined"},
		"missing.cor":               {1, "missing.cor"},
		"typo.s":                    {1, "typo.s:3:1: liev is not an instruction"},
		"text.cor":                  {1, "magic number"},
		"forker.s":                  {1, "over the limit of 2000000"},
	} {
		if status, _, stderr := corewar(t, line); status != want.status || !strings.Contains(stderr, want.message) {
			t.Errorf("%s: status %d and %q, want %+v", line, status, stderr, want)
		}
	}
}

func TestUsageStatesTheProcessLimit(t *testing.T) {
	if limit := vm42.Presets()["vm42"].Processes; !strings.Contains(strings.ReplaceAll(usage, ",", ""), " "+strconv.Itoa(limit)+" processes") {
		t.Errorf("the usage does not give %d", limit)
	}
}

func TestATerminalGetsNoControls(t *testing.T) {
	var shown strings.Builder
	if _, err := (withoutControls{&shown}).Write([]byte("Aff: \x1b\né\n")); err != nil || shown.String() != "Aff: ?\né\n" {
		t.Errorf("got %q and %v", &shown, err)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestOutputThatIsLostIsAFailure(t *testing.T) {
	writeChampions(t)
	for _, line := range []string{"-h", "-version", "idle.s", "-dump 5 idle.s", "-s 5 idle.s", "-v 31 idle.s"} {
		var stderr strings.Builder
		status := run(t.Context(), strings.Fields(line), strings.NewReader(""), fullDisk{}, &stderr)
		if status != 1 || !strings.Contains(stderr.String(), syscall.ENOSPC.Error()) {
			t.Errorf("%s: status %d and %q", line, status, &stderr)
		}
	}
}
