//go:build unix

package generator

import (
	"os/exec"
	"syscall"
)

// killTogether gives a command a process group of its own. Ctrl-C then reaches only the run,
// and cancelling the command ends its children too.
func killTogether(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
