package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"sync/atomic"

	"github.com/urfave/cli/v3"
	"golang.org/x/term"

	"github.com/evolve/evolve/internal/plumbing/atomicfile"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/runs"
)

func outputFlag(usage string) cli.Flag {
	flag := textFlag("o", usage)
	flag.TakesFile = true
	return flag
}

func jsonFlag() cli.Flag { return switchFlag("json", "print JSON") }

// stdout is where every result goes. It keeps the first write that fails, which
// then ends the command and sets its exit status, so no caller need check.
var stdout = &checkedOutput{onFailure: func() {}}

type checkedOutput struct {
	err       atomic.Pointer[error]
	onFailure func()
}

func (o *checkedOutput) Write(content []byte) (int, error) {
	if err := o.failure(); err != nil {
		return 0, err
	}
	written, err := os.Stdout.Write(content)
	if err != nil {
		o.err.Store(&err)
		o.onFailure()
	}
	return written, err
}

func (*checkedOutput) isTerminal() bool { return term.IsTerminal(int(os.Stdout.Fd())) }

func (o *checkedOutput) failure() error {
	if err := o.err.Load(); err != nil {
		return *err
	}
	return nil
}

// checkOutput refuses an -o that cannot be written, before the work is done.
func checkOutput(ctx context.Context, cmd *cli.Command) error {
	path := cmd.String("o")
	if path == "" || path == "-" {
		return nil
	}
	if err := runs.CheckNotDatabase(ctx, path, cmd.String("db")); err != nil {
		return misuse(cmd, "-o %v", err)
	}
	if cmd.IsSet("top") {
		return atomicfile.CheckFolder(path)
	}
	return atomicfile.Check(path)
}

// writeFile replaces any file but a database's. It looks also after Ctrl-C, when a best so far is written.
func writeFile(path string, content []byte) error {
	if err := runs.CheckNotDatabase(context.Background(), path, ""); err != nil {
		return fmt.Errorf("%s %w", path, err)
	}
	return atomicfile.Write(path, content)
}

// emit writes a result to the file of -o, or else to standard output. A file or a
// pipe gets the bytes as they are, and a terminal only what is safe to show.
func emit(cmd *cli.Command, content string) error {
	if path := cmd.String("o"); path != "" && path != "-" && path != "/dev/stdout" {
		return writeFile(path, []byte(content))
	}
	if stdout.isTerminal() {
		content = text.Block(content)
	}
	_, err := io.WriteString(stdout, content)
	return err
}

func printJSON(value any) error {
	encoded, err := text.JSON(value)
	if err == nil {
		_, err = stdout.Write(append(encoded, '\n'))
	}
	return err
}

var plainWord = regexp.MustCompile(`^[\w./:@%+=,-]+$`)

// shellWord quotes a word for a command that the user may paste.
func shellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
