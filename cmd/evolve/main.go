// Evolve breeds warriors for four programming games, keeps its runs in SQLite, and
// plays the battles that you name. Run `evolve -help`, or see docs/commands.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/plumbing/text"
)

func main() { os.Exit(run(os.Args)) }

// run is the whole program, and gives its exit status.
func run(args []string) int {
	ctx, stop := interruptible()
	defer stop()
	stdout.onFailure = stop

	err := application().Run(ctx, shieldSQLComments(args))
	if failure := stdout.failure(); errors.Is(failure, syscall.EPIPE) {
		return 128 + int(syscall.SIGPIPE) // quietly, as a shell expects of `evolve … | head`
	} else if failure != nil {
		err = fmt.Errorf("the output could not be written: %w", failure)
	}
	if err == nil {
		return 0
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	fmt.Fprintln(os.Stderr, text.Block(err.Error()))
	_, misused := errors.AsType[usageError](err)
	if _, badTopic := errors.AsType[cli.ExitCoder](err); misused || badTopic {
		return 2
	}
	return 1
}

func application() *cli.Command {
	root := startCommand()
	root.Commands = []*cli.Command{
		resumeCommand(), rerunCommand(), exportCommand(), initCommand(), improveCommand(), tuneCommand(), partsCommand(), workerCommand(),
		asmCommand(), disasmCommand(), battleCommand(), scoreCommand(), tournamentCommand(), hillCommand(),
		runsCommand(), showCommand(), lineageCommand(), compareCommand(), queryCommand(), backupCommand(),
		reportCommand(), serveCommand(), watchCommand(),
	}
	applyConventions(root)
	return root
}

// notice writes what is not a result.
func notice(message string) { fmt.Fprintln(os.Stderr, text.Block(message)) }
