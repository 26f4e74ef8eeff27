//go:build unix

package generator

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
)

// inShell prepares a generator that is deaf to Ctrl-C and a hang-up, so that it ends when the run
// tells it to. Under a terminal it stays in the run's process group, as it must to ask for a password.
// Elsewhere it has a group of its own, which is the surer way to find all that it starts.
func inShell(commandLine string) *exec.Cmd {
	command := exec.Command("sh", "-c", "trap '' INT HUP; "+commandLine) //nolint:noctx // Close ends it
	terminal, err := os.Open("/dev/tty")
	if err == nil {
		terminal.Close()
	}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: err != nil}
	return command
}

// stop sends SIGTERM to a command and to all that it started, and after a pause SIGKILL.
func stop(command *exec.Cmd, exited bool, pause func()) {
	var targets []int
	if command.SysProcAttr.Setpgid {
		targets = []int{-command.Process.Pid}
	} else if !exited {
		targets = withDescendants(command.Process.Pid)
	}
	send := func(signal syscall.Signal) {
		for _, target := range targets {
			_ = syscall.Kill(target, signal) // it may have ended
		}
	}
	send(syscall.SIGTERM)
	pause()
	send(syscall.SIGKILL)
}

// withDescendants gives only the process itself on a system without ps.
func withDescendants(pid int) []int {
	table, _ := exec.Command("ps", "-A", "-o", "pid=", "-o", "ppid=").Output() //nolint:noctx // it is brief
	children := map[int][]int{}
	for row := range strings.Lines(string(table)) {
		var child, parent int
		if _, err := fmt.Sscan(row, &child, &parent); err == nil {
			children[parent] = append(children[parent], child)
		}
	}
	found := []int{pid}
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i]]...)
	}
	return found
}
