//go:build slow && unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Each limit must be refused within 5 seconds of CPU and 700 MB of data, most of
// which is address space that Go and its threads only reserve.
func TestSlowLimitsAreRefusedUnderACap(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	files := map[string]string{
		"huge.red":    strings.Repeat("; padding\n", 110_000),
		"for.red":     "for 60000\nfor 60000\ndat 0\nrof\nrof\n",
		"empty.red":   "for 60000\nfor 60000\nfor 60000\nrof\nrof\nrof\ndat 0\n",
		"equ.red":     "a equ b+1\nb equ a+1\ndat a\n",
		"nested.red":  "dat " + strings.Repeat("(", 50_000) + "1" + strings.Repeat(")", 50_000) + "\n",
		"long.red":    strings.Repeat("dat 0 0\n", 100_000),
		"deep.robot":  "my_turn { x = " + strings.Repeat("(", 50_000) + "1" + strings.Repeat(")", 50_000) + " }",
		"block.robot": "my_turn { " + strings.Repeat("if (1) { ", 20_000) + strings.Repeat("} ", 20_001),
		"core.toml":   "rules = '94'\nmachine = { core_size = 65536 }",
		"koth.toml":   "machine = { core_size = 65536 }",
		"crowd.toml":  "search = { population = 1_000_001 }",
		"deep.toml":   "rules = " + strings.Repeat("[", 500_000),
	}
	for i := range 10_001 {
		files[fmt.Sprintf("hill/%d.red", i)] = "jmp 0 0\n"
	}
	if err := os.Mkdir(filepath.Join(dir, "hill"), 0o777); err != nil {
		t.Fatal(err)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for command, want := range map[string]string{
		"asm huge.red":                  "1 MiB",
		"asm -rules vm42 /dev/zero":     "1 MiB",
		"-config /dev/zero":             "1 MiB",
		"asm -rules 94 for.red":         "100",
		"asm -rules 94 empty.red":       "100,000",
		"asm -rules 94 equ.red":         "itself",
		"asm -rules 94 nested.red":      "200",
		"asm long.red":                  "64",
		"asm -rules robots deep.robot":  "200",
		"asm -rules robots block.robot": "200",
		"-config core.toml":             "65,535",
		"-config koth.toml":             "65,535",
		"-config crowd.toml":            "1,000,000",
		"-config deep.toml":             "deep.toml:1",
		"-hill hill":                    "10,000",
	} {
		output, err := limited(t, dir, "ulimit -t 5; ulimit -d 700000", strings.Fields(command)...).CombinedOutput()
		if message, _, _ := strings.Cut(string(output), "\n"); exitStatus(err) != 1 || !strings.Contains(message, want) {
			t.Errorf("evolve %s: %v: %.300s", command, err, output)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "runs.db")); err == nil {
		t.Error("a database was created")
	}
}
