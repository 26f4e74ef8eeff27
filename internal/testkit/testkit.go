// Package testkit finds the reference material that tests and benchmarks compare
// against. It is other people's work, so it lies beside the checkout, in ../shared.
package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evolve/evolve/sim"
)

// Root is the top folder of the checkout.
func Root() string {
	return root
}

// root is found before any test changes the working folder, which begins as its package's.
var root = func() string {
	folder, _ := os.Getwd()
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
	}
	return folder
}()

// Shared is the full path of a file or folder in ../shared.
func Shared(t testing.TB, path string) string {
	t.Helper()
	full := filepath.Join(Root(), "..", "shared", filepath.FromSlash(path))
	if _, err := os.Stat(full); err != nil {
		Missing(t, "../shared/"+path)
	}
	return full
}

// Missing skips a test that lacks something, or fails it under CI.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is missing", what)
	}
	t.Skipf("skipped: %s is missing", what)
}

// Source reads a file as the commands do.
func Source(t testing.TB, path string) sim.Source {
	t.Helper()
	source, err := sim.ReadSource(path)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

// Assemble builds a warrior from source that must be good.
func Assemble(t testing.TB, game sim.Game, source sim.Source) sim.Warrior {
	t.Helper()
	warrior, _, err := game.Assemble(source, sim.Use{})
	if err != nil {
		t.Fatal(err)
	}
	return warrior
}

// Baseline compiles a C simulator from ../shared/tools, and gives its path.
func Baseline(t testing.TB, name string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), name)
	compile := exec.CommandContext(t.Context(), "cc", "-O2", "-o", program, Shared(t, "tools/"+name+".c"))
	if output, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("compiling %s: %v\n%s", name, err, output)
	}
	return program
}

// PMARS gives the path of a pMARS 0.9.5 that needs no display.
func PMARS(t testing.TB) string {
	t.Helper()
	return PMARSVersion(t, "0.9.5")
}

// PMARSVersion is [PMARS] for "0.9.5" or "0.9.2".
func PMARSVersion(t testing.TB, version string) string {
	t.Helper()
	path, err := exec.CommandContext(t.Context(), "bash", Shared(t, "tools/pmars-headless"), version).Output()
	if err != nil {
		Missing(t, "a headless pMARS ("+err.Error()+")")
	}
	return strings.TrimSpace(string(path))
}
