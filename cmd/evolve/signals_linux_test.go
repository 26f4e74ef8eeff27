package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// Each command waits for the rest of a pipe that never ends, as it would for a hill on a slow disk.
func TestASignalEndsAStepThatHeedsNoContext(t *testing.T) {
	t.Parallel()
	for _, command := range []string{
		"asm -rules nano pipe", "score -rules nano -hill pipe idle.red", "-config pipe", smallRun + "-validation pipe",
		"hill new club.hill -rules nano pipe", "query -",
	} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			dir := folderWithIdler(t)
			if err := syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600); err != nil {
				t.Fatal(err)
			}
			pipe, err := os.OpenFile(filepath.Join(dir, "pipe"), os.O_RDWR, 0)
			if err != nil {
				t.Fatal(err)
			}
			defer pipe.Close()
			var said bytes.Buffer
			cmd := evolveIn(t, dir, strings.Fields(command)...)
			cmd.Stderr = &said
			if strings.HasSuffix(command, "-") {
				cmd.Stdin = pipe
			}
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			go func() {
				_, _ = pipe.Write(make([]byte, 1<<20)) // more than it holds, so the command is reading by the end
				_ = cmd.Process.Signal(syscall.SIGTERM)
			}()
			defer time.AfterFunc(3*time.Minute, func() { _ = cmd.Process.Kill() }).Stop()
			if status := exitStatus(cmd.Wait()); status != 1 || !strings.HasSuffix(said.String(), "interrupted\n") {
				t.Errorf("status %d, and %s", status, &said)
			}
		})
	}
}
