package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// pseudoTerminal gives the end that a user types into, and the end that programs have.
func pseudoTerminal(t *testing.T) (keyboard, terminal *os.File) {
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { keyboard.Close() })
	number, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	if err == nil {
		err = unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0)
	}
	if err == nil {
		terminal, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { terminal.Close() })
	return keyboard, terminal
}

func TestAGeneratorReadsAPasswordFromTheTerminal(t *testing.T) {
	t.Parallel()
	dir := folderWithIdler(t)
	keyboard, terminal := pseudoTerminal(t)
	const generator = `stty -echo </dev/tty; read -r word </dev/tty; stty echo </dev/tty; echo $word >typed
		while read -r line; do echo '{"children":null}'; done`
	cmd := evolveIn(t, dir, append(strings.Fields(smallRun), "-generations", "1", "-workers", "1", "-generator", generator)...)
	var said bytes.Buffer
	cmd.Stdin, cmd.Stderr, cmd.SysProcAttr = terminal, &said, &syscall.SysProcAttr{Setsid: true, Setctty: true}
	_, _ = io.WriteString(keyboard, "secret\n")
	err := cmd.Run()
	if typed, _ := os.ReadFile(filepath.Join(dir, "typed")); err != nil || string(typed) != "secret\n" {
		t.Errorf("it read %q: %v\n%s", typed, err, &said)
	}
}
