//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
)

// As root, the second user is nobody. As anyone else it is the same user, and only the lock's permissions are a test.
func TestASecondUserCanTakeOverAKilledRun(t *testing.T) {
	t.Parallel()
	run, _ := unprivileged(t)
	dir := writeConfig(t, "nano")
	path := filepath.Join(dir, "runs.db")
	noErrors(t, os.WriteFile(path, nil, 0o666), os.Chmod(path, 0o666), os.Chmod(dir, 0o777))
	killed := exec.CommandContext(t.Context(), "sh", "-c", "umask 077; exec evolve -config c.toml -seed 1 -generations 100000000 -workers 1")
	killed.Dir = dir
	noErrors(t, killed.Start())
	started := await(func() bool {
		stored, _ := evolveIn(t, dir, "query", "SELECT 'begun' FROM generations LIMIT 1").Output()
		return regexp.MustCompile(`(?m)^\s*begun`).Match(stored)
	})
	noErrors(t, killed.Process.Kill())
	if _ = killed.Wait(); !started {
		t.Fatal("the run did not begin")
	}
	if info, err := os.Stat(path + "-run1.lock"); err != nil || info.Mode() != 0o666 {
		t.Errorf("the lock: %v, %v", info, err)
	}
	if said, err := run(dir, "runs"); err != nil || !regexp.MustCompile(`\bkilled\b`).MatchString(said) {
		t.Errorf("%v\n%s", err, said)
	}
	if said, err := run(dir, "runs", "-delete", "1"); err != nil {
		t.Errorf("%v\n%s", err, said)
	}
}

func TestAnOutputKeepsItsOwnerWhoeverWritesIt(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("only root can make another user's file")
	}
	asNobody, _ := unprivileged(t)
	asRoot := func(dir string, args ...string) (string, error) { return mustEvolve(t, dir, args...), nil }
	dir := writeConfig(t, "nano")
	noErrors(t, os.Chmod(dir, 0o777|os.ModeSticky), os.Chmod(filepath.Join(dir, "idle.red"), 0o644))
	for name, run := range map[string]func(string, ...string) (string, error){"by-root": asRoot, "by-nobody": asNobody} {
		path := filepath.Join(dir, name)
		noErrors(t, os.WriteFile(path, nil, 0o666), os.Chmod(path, 0o666), os.Chown(path, 1234, 5678))
		said, err := run(dir, "asm", "-rules", "nano", "-o", name, "idle.red")
		info, errStat := os.Stat(path)
		noErrors(t, errStat)
		if owner := info.Sys().(*syscall.Stat_t); err != nil || info.Size() == 0 || info.Mode() != 0o666 || owner.Uid != 1234 || owner.Gid != 5678 {
			t.Errorf("%s: %d bytes, %v, owned by %d:%d; %v\n%s", name, info.Size(), info.Mode(), owner.Uid, owner.Gid, err, said)
		}
	}
}
