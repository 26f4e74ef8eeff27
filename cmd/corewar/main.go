// Corewar plays champions on the 42 schools' machine. It takes the flags of the
// assignment and those of the school's reference program, whose text it prints.
//
// The battle and its winner go to standard output, and the count of cycles and
// processes to standard error. The exit status is 0 for a battle played, 1 for
// bad input or a failure, and 2 for bad usage.
package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/term"

	"github.com/evolve/evolve/internal/plumbing/build"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42"
)

func main() {
	var stdout io.Writer = os.Stdout
	if term.IsTerminal(int(os.Stdout.Fd())) {
		stdout = withoutControls{os.Stdout}
	}
	os.Exit(run(context.Background(), os.Args[1:], os.Stdin, stdout, os.Stderr))
}

// withoutControls keeps a champion's aff from driving the terminal.
type withoutControls struct{ io.Writer }

func (w withoutControls) Write(p []byte) (int, error) {
	shown := slices.Clone(p)
	for i, b := range shown {
		if b < ' ' && b != '\n' && b != '\t' {
			shown[i] = '?'
		}
	}
	return w.Writer.Write(shown)
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) (status int) {
	options, err := parseOptions(args)
	switch {
	case errors.Is(err, errHelp):
		_, err = fmt.Fprint(stdout, usage)
	case errors.Is(err, errVersion):
		_, err = fmt.Fprintln(stdout, "corewar", build.Version())
	case err == nil:
		err = play(ctx, options, stdin, stdout, stderr)
	default:
		fmt.Fprintf(stderr, "corewar: %v\n\n%s", err, usage)
		return 2
	}
	if err != nil {
		fmt.Fprintln(stderr, "corewar:", text.Block(err.Error()))
		return 1
	}
	return 0
}

func play(ctx context.Context, options options, stdin io.Reader, stdout, stderr io.Writer) error {
	game, err := vm42.New(options.rules)
	if err != nil {
		return err
	}
	players, sources, err := loadPlayers(game, options.entrants, stderr)
	if err != nil {
		return err
	}
	match, err := game.NewMatch(players)
	if err != nil {
		return err
	}
	if options.visual {
		if err := watch(ctx, game, match, players, sources); err != nil {
			return err
		}
	}

	out := bufio.NewWriter(stdout)
	fmt.Fprintln(out, "Introducing contestants...")
	for _, player := range players {
		fmt.Fprintln(out, player.Introduction())
	}
	keys := bufio.NewScanner(stdin)
	match = match.Every(options.period, func(report vm42.Report) error {
		dump(out, report.Memory[:], schoolRowBytes)
		if err := out.Flush(); err != nil {
			return err
		}
		keys.Scan() // at the end of the input, the battle goes on without waiting
		return nil
	})
	var report vm42.Report
	if options.show == 0 {
		report, err = match.Run(ctx, options.until)
	} else {
		report, err = match.Trace(ctx, options.until, out, options.show)
	}
	if flushed := out.Flush(); err != nil || flushed != nil {
		return cmp.Or(err, flushed)
	}

	// This comes first so that the winner is last on a terminal too.
	fmt.Fprintf(stderr, "cycles: %d, processes: %d (%d at the peak)\n", report.Cycles, report.Processes, report.Peak)
	if report.Over {
		fmt.Fprintf(out, "Contestant %d, \"%s\", has won !\n", report.Winner.Number, report.Winner.Name())
	} else {
		dump(out, report.Memory[:], options.rowBytes)
	}
	return out.Flush()
}

func dump(out io.Writer, memory []byte, rowBytes int) {
	for at := 0; at < len(memory); at += rowBytes {
		fmt.Fprintf(out, "0x%04x : % x \n", at, memory[at:at+rowBytes])
	}
}

func loadPlayers(
	game *vm42.Game, entrants []entrant, stderr io.Writer,
) (players []vm42.Player, sources []sim.Source, err error) {
	for _, entrant := range entrants {
		source, err := sim.ReadSource(entrant.path)
		if err != nil {
			return nil, nil, err
		}
		warrior, warnings, err := game.Assemble(source, sim.Use{})
		if err != nil {
			return nil, nil, err
		}
		for _, warning := range warnings {
			fmt.Fprintln(stderr, "corewar: warning:", warning)
		}
		players = append(players, vm42.Player{Number: entrant.number, Warrior: warrior})
		sources = append(sources, source)
	}
	return players, sources, nil
}
