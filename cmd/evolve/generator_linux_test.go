package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/view/terminal"
)

// pseudoTerminal gives the end that a user types into, and the end that programs have.
func pseudoTerminal(t *testing.T) (keyboard, screen *os.File) {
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
		screen, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { screen.Close() })
	return keyboard, screen
}

func TestProgressIsNotDrawnOverAPrompt(t *testing.T) {
	t.Parallel()
	keyboard, screen := pseudoTerminal(t)
	modes, err := unix.IoctlGetTermios(int(screen.Fd()), unix.TCGETS)
	if err == nil {
		modes.Lflag &^= unix.ECHO
		err = unix.IoctlSetTermios(int(screen.Fd()), unix.TCSETS, modes)
	}
	if err != nil {
		t.Fatal(err)
	}
	fmt.Fprint(screen, "Password:")
	terminal.NewProgress(screen, fitness.Score).Scoring(report.Scoring{Total: 1})
	terminal.Interject(screen, "waiting.")
	if shown, err := bufio.NewReader(keyboard).ReadString('.'); shown != "Password:\r\nwaiting." {
		t.Errorf("the screen has %q: %v", shown, err)
	}
}

func TestAGeneratorReadsAPasswordFromTheTerminal(t *testing.T) {
	t.Parallel()
	dir := folderWithIdler(t)
	keyboard, screen := pseudoTerminal(t)
	const generator = `stty -echo </dev/tty; read -r word </dev/tty; stty echo </dev/tty; echo $word >typed
		while read -r line; do echo '{"children":null}'; done`
	cmd := evolveIn(t, dir, append(strings.Fields(smallRun), "-generations", "1", "-workers", "1", "-generator", generator)...)
	var said bytes.Buffer
	cmd.Stdin, cmd.Stderr, cmd.SysProcAttr = screen, &said, &syscall.SysProcAttr{Setsid: true, Setctty: true}
	_, _ = io.WriteString(keyboard, "secret\n")
	err := cmd.Run()
	if typed, _ := os.ReadFile(filepath.Join(dir, "typed")); err != nil || string(typed) != "secret\n" {
		t.Errorf("it read %q: %v\n%s", typed, err, &said)
	}
}
