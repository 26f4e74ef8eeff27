package generator

import (
	"os/exec"
	"strconv"
	"syscall"
)

// inShell prepares a generator that is deaf to Ctrl-C, so that it ends when the run tells it to.
// cmd.exe does not undo the quoting of os/exec. With /S it strips the outer quotes, and no others.
func inShell(commandLine string) *exec.Cmd {
	command := exec.Command("cmd") //nolint:noctx // Close ends it
	command.SysProcAttr = &syscall.SysProcAttr{
		CmdLine: `cmd /S /C "` + commandLine + `"`, CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP,
	}
	return command
}

// stop kills a command and all that it started. Windows has no gentler signal.
func stop(command *exec.Cmd, exited bool, _ func()) {
	if !exited {
		_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid)).Run() //nolint:noctx // it is brief
		_ = command.Process.Kill()
	}
}
