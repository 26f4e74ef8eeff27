//go:build cross && linux && amd64

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/internal/testkit"
)

// A system is another one that this machine can build for and emulate.
type system struct {
	goos, goarch, compiler string
	// emulator is the command that runs its programs, under the variables of environment.
	emulator, environment []string
}

func TestCrossLinuxARM64(t *testing.T) {
	arm := system{
		goos: "linux", goarch: "arm64", compiler: "aarch64-linux-gnu-gcc",
		emulator: []string{"qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"},
	}
	needPrograms(t, arm.compiler, arm.emulator[0])
	arm.checkEveryGame(t)
}

func TestCrossWindows(t *testing.T) {
	prefix := t.TempDir()
	windows := system{
		goos: "windows", goarch: "amd64", compiler: "x86_64-w64-mingw32-gcc", emulator: []string{"wine"},
		// The overrides keep Wine from offering to download Mono and Gecko.
		environment: []string{"WINEPREFIX=" + prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml="},
	}
	needPrograms(t, windows.compiler, "wine", "wineserver")
	t.Cleanup(func() {
		for _, flag := range []string{"--kill", "--wait"} {
			stop := exec.Command("wineserver", flag)
			stop.Env = append(os.Environ(), windows.environment...)
			_ = stop.Run() // it may have ended by itself
		}
	})
	// Wine's services outlive the program that starts them, and would keep its pipes open.
	for _, command := range [][]string{{"wineserver", "--persistent"}, {"wine", "wineboot", "--init"}} {
		start := exec.CommandContext(t.Context(), command[0], command[1:]...)
		start.Env = append(os.Environ(), windows.environment...)
		if err := start.Run(); err != nil {
			t.Fatalf("%s: %v", command, err)
		}
	}
	mustRun(t, "", nil, windows.compiler, "-shared", "testdata/cross/prng.c", "-ladvapi32",
		"-o", filepath.Join(prefix, "drive_c", "windows", "system32", "bcryptprimitives.dll"))

	windows.checkEveryGame(t)
}

// Debian has no C compiler for macOS, but vet needs one only to learn the C types.
func TestCrossMacOSPassesVet(t *testing.T) {
	compiler, err := filepath.Abs("testdata/cross/types-only-cc")
	if err != nil {
		t.Fatal(err)
	}
	mac := system{goos: "darwin", goarch: "arm64", compiler: compiler}
	mustRun(t, testkit.Root(), mac.buildEnvironment(), "go", "vet", "-tags=netgo,osusergo", "./...")
}

// buildEnvironment turns optimisation off, which saves minutes on SQLite. The kernels ask for their own.
func (s system) buildEnvironment() []string {
	return append([]string{"GOOS=" + s.goos, "GOARCH=" + s.goarch, "CC=" + s.compiler, "CGO_ENABLED=1", "CGO_CFLAGS=-O0"}, s.environment...)
}

// checkEveryGame runs the same commands on the system and on this machine, and expects the same results.
func (s system) checkEveryGame(t *testing.T) {
	program := filepath.Join(t.TempDir(), "evolve.exe")
	mustRun(t, "", s.buildEnvironment(), "go", "build", "-o", program, ".")
	for _, rules := range []string{"koth", "nano", "vm42", "robots"} {
		t.Run(rules, func(t *testing.T) {
			here := searchResumeAndExport(t, rules, nil, "evolve")
			there := searchResumeAndExport(t, rules, s.environment, append(slices.Clone(s.emulator), program)...)
			if diff := cmp.Diff(here, there); diff != "" {
				t.Errorf("- on x86-64 Linux, + on %s/%s:\n%s", s.goos, s.goarch, diff)
			}
		})
	}
}

// searchResumeAndExport gives the exported champion, and the run's history.
func searchResumeAndExport(t *testing.T, rules string, environment []string, program ...string) []string {
	const database = "my runs #1.db"
	dir := writeConfig(t, rules)
	evolve := func(args ...string) string {
		return mustRun(t, dir, environment, slices.Concat(program, args, []string{"-db", database})...)
	}
	evolve("-config", "c.toml", "-seed", "1", "-generations", "3")
	evolve("resume", "-generations", "6")
	history := evolve("export") + evolve("query", "-csv", "SELECT count(*), median(serial) FROM warriors")
	evolve("backup", "backup.db")
	if left, _ := filepath.Glob(filepath.Join(dir, database+"?*")); len(left) > 0 {
		t.Errorf("%s left %q", program, left)
	}
	// Sums of floats may differ in their last bits, so scores are rounded.
	for _, statement := range []string{
		"SELECT generation, round(best, 6), round(mean, 6), candidates, battles, champion_id FROM generations",
		"SELECT id, generation, island, origin, round(score, 6), points, battles, exact, source FROM warriors",
		"SELECT * FROM parents ORDER BY child_id, mate",
		"SELECT * FROM matchups ORDER BY warrior_id, opponent_id",
		"SELECT generation, operator, candidates, battles, survivors, improvements FROM operators",
		"SELECT * FROM famous",
		"SELECT status, champion_id FROM runs",
	} {
		history += statement + "\n" + mustQuery(t, filepath.Join(dir, database), statement)
	}
	if got := mustQuery(t, filepath.Join(dir, "backup.db"), "SELECT max(generation) FROM generations"); got != "6\n" {
		t.Errorf("%s reached generation %s", program, got)
	}
	return strings.Split(history, "\n")
}

func needPrograms(t *testing.T, programs ...string) {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			testkit.Missing(t, program)
		}
	}
}

// mustRun runs a command to a good end, with some more variables, and gives its standard output.
func mustRun(t *testing.T, dir string, environment []string, command ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), environment...), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", strings.Join(command, " "), err, stdout, &stderr)
	}
	return string(stdout)
}
