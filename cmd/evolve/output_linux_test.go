package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const smallRun = "-rules nano -seed 1 -set search.children=20 -set search.parts= -set hill.sparring=0 -hill idle.red "

func folderWithIdler(t *testing.T) string {
	dir := t.TempDir()
	writeWarrior(t, filepath.Join(dir, "idle.red"), "step equ 0\njmp step")
	return dir
}

func TestOutputThatIsLostIsAFailure(t *testing.T) {
	t.Parallel()
	dir := folderWithIdler(t)
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer full.Close()
	for _, command := range []string{
		smallRun + "-generations 0", "score -rules nano idle.red", "score -rules nano -json idle.red", "battle -rules nano idle.red idle.red",
		"tournament -rules nano idle.red @builtin", "show", "runs", "compare 1", "lineage", "query SELECT(1)", "export", "export -top 1",
		"report", "init", "serve -listen 127.0.0.1:0", "-help", "score -help", "-version", "completion bash",
	} {
		var stderr bytes.Buffer
		cmd := evolveIn(t, dir, strings.Fields(command)...)
		cmd.Stdout, cmd.Stderr = full, &stderr
		if status := exitStatus(cmd.Run()); status != 1 || !strings.Contains(stderr.String(), "the output could not be written") {
			t.Errorf("%s: status %d, and %s", command, status, &stderr)
		}
	}
}

func TestAFailedWriteKeepsTheOldFile(t *testing.T) {
	t.Parallel()
	dir := folderWithIdler(t)
	writeWarrior(t, filepath.Join(dir, "keep.red"), "old")
	cmd := exec.CommandContext(t.Context(), "sh", "-c", "ulimit -f 0; evolve asm -rules nano -o keep.red idle.red")
	cmd.Dir = dir
	said, err := cmd.CombinedOutput()
	kept, _ := os.ReadFile(filepath.Join(dir, "keep.red"))
	left, _ := os.ReadDir(dir)
	if exitStatus(err) != 1 || !bytes.HasPrefix(said, []byte("keep.red cannot be written")) || string(kept) != "old" || len(left) != 2 {
		t.Errorf("%v: %s\nthe file holds %q, and the folder %v", err, said, kept, left)
	}
}

func TestOutputIsCheckedBeforeTheWork(t *testing.T) {
	t.Parallel()
	dir := folderWithIdler(t)
	for command, want := range map[string]string{
		"tune -rules nano -seed 1 -time 1h -o nowhere/a.red idle.red": "nowhere/a.red cannot be written: its folder does not exist",
		"report -o .":                    ". cannot be written: it is a folder",
		"export -top 2 -o idle.red/best": "idle.red/best cannot be written",
	} {
		if said, err := evolveIn(t, dir, strings.Fields(command)...).CombinedOutput(); exitStatus(err) != 1 || !bytes.HasPrefix(said, []byte(want)) {
			t.Errorf("%s: %v: %s", command, err, said)
		}
	}
}

func TestJSONHoldsNothingThatATerminalObeys(t *testing.T) {
	t.Parallel()
	dir, name := t.TempDir(), "a\u009b\u202e\u200f\x7f\U000e0041é.red"
	writeWarrior(t, filepath.Join(dir, name), "jmp 0")
	got := mustEvolve(t, dir, "score", "-rules", "nano", "-json", "-hill", name, name)
	var scores []scoreJSON
	if err := json.Unmarshal([]byte(got), &scores); err != nil || scores[0].Warrior != name || strings.ContainsAny(got, "\u009b\u202e\u200f\x7f\U000e0041") {
		t.Errorf("got %q and %v", got, err)
	}
}

// stopAfterALine starts a command that would take long, and stops it once it has said something.
func stopAfterALine(t *testing.T, dir, command string, stop func(process *os.Process, stderr *os.File)) int {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	cmd := evolveIn(t, dir, strings.Fields(command)...)
	cmd.Stderr = writer
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	writer.Close()
	if _, err := bufio.NewReader(reader).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	stop(cmd.Process, reader)
	defer time.AfterFunc(3*time.Minute, func() { _ = cmd.Process.Kill() }).Stop()
	return exitStatus(cmd.Wait())
}

func TestAHangUpOrAClosedPipeStopsARun(t *testing.T) {
	t.Parallel()
	// Under nohup the command would inherit an ignored SIGHUP, unless this process catches it.
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	defer signal.Stop(hangUps)
	for name, stop := range map[string]func(*os.Process, *os.File){
		"hang-up":     func(process *os.Process, _ *os.File) { _ = process.Signal(syscall.SIGHUP) },
		"closed pipe": func(_ *os.Process, stderr *os.File) { stderr.Close() },
	} {
		dir := folderWithIdler(t)
		status := stopAfterALine(t, dir, smallRun+"-generations 100000000 -workers 1", stop)
		if stored := mustQuery(t, filepath.Join(dir, "runs.db"), "SELECT status FROM runs"); status != 0 || stored != "stopped\n" {
			t.Errorf("%s: status %d, and the run is %s", name, status, stored)
		}
	}
}

func TestLongScoresAndTournamentsCanBeInterrupted(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeWarrior(t, filepath.Join(dir, "idle.red"), ";redcode-94\njmp 0")
	for _, command := range []string{"score -hill idle.red", "tournament"} {
		command += " -set machine.cycles=1000000 -workers 1 @builtin @builtin idle.red"
		if status := stopAfterALine(t, dir, command, func(process *os.Process, _ *os.File) { _ = process.Signal(os.Interrupt) }); status != 1 {
			t.Errorf("%s: status %d", command, status)
		}
	}
}
