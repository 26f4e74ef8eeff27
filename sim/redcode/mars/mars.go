// Package mars is the command line of pMARS 0.9.5, over package redcode.
//
// [Run] reads the options, lists each warrior as it is assembled, plays the
// rounds and prints the scores. Standard output and the exit status are pMARS's.
// On standard error, this project's messages stand under the headings that pMARS gives its own.
package mars

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// The exit statuses other than 0. All but the first are pMARS's.
const (
	BadOutput   = 1
	BadOptions  = 2
	BadWarrior  = 3
	Interrupted = 4
)

// Run obeys the arguments that follow the command's name, and gives its exit status.
func Run(ctx context.Context, arguments []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := command{stdin: &input{from: stdin}, stdout: stdout, stderr: stderr}
	status, err := c.run(ctx, arguments)
	if err != nil && status != BadWarrior { // load has told of that
		fmt.Fprintln(stderr, "mars:", text.Clip(text.Line(err.Error()), 400))
	}
	return status
}

type command struct {
	stdin          *input
	stdout, stderr io.Writer
}

func (c command) run(ctx context.Context, arguments []string) (status int, err error) {
	if len(arguments) == 0 {
		fmt.Fprint(c.stderr, usage)
		return BadOptions, nil
	}
	o, err := readOptions(arguments, c.stdin)
	if errors.Is(err, errHelp) {
		return c.print([]byte(usage))
	} else if err != nil {
		return BadOptions, err
	}
	game, err := o.game()
	if err != nil {
		return BadOptions, err
	}
	scoring, err := parseFormula(o.formula, len(o.files))
	if err != nil {
		return BadOptions, err
	}

	entrants, err := c.load(game, o)
	if !o.brief {
		if status, err := c.print(listings(entrants, game.Rules(), o.assembleOnly)); err != nil {
			return status, err
		}
	}
	if err != nil {
		return BadWarrior, err
	}
	if o.assembleOnly || o.rounds == 0 {
		return 0, nil
	}

	warriors := make([]sim.Warrior, len(entrants))
	for i, entrant := range entrants {
		warriors[i] = entrant.warrior
	}
	standings, err := game.PlayMatch(ctx, warriors, redcode.Match{
		Rounds: o.rounds, Position: o.position, Fixed: o.fixed, Permute: o.permute, Clock: time.Now().Unix(),
	})
	if ctx.Err() != nil {
		return Interrupted, ctx.Err()
	} else if err != nil {
		return BadOptions, err
	}
	if o.koth {
		return c.print(kothResults(standings, scoring))
	}
	return c.print(results(entrants, standings, scoring, o.sorted))
}

func (c command) print(output []byte) (status int, err error) {
	if _, err := c.stdout.Write(output); err != nil {
		return BadOutput, err
	}
	return 0, nil
}

const usage = `Usage: mars [OPTIONS] FILE...

Plays 1 to 36 Redcode warriors, as pMARS 0.9.5 does. The FILE - is a warrior on
standard input, and 3- is three of them.

  -r N     rounds (1)                    -b       no listings
  -s N     core size (8000)              -k       results in KotH's format
  -c N     cycles before a tie (80000)   -o       sort the results by score
  -p N     most processes (8000)         -A       only assemble, to load files
  -l N     most instructions (100)       -8       only '88 Redcode
  -d N     least distance (as -l)        -f       seed the places from the code
  -S N     P-space size (core/16)        -F N     place of warrior 2, and the seed
  -R N     read limit (core size)        -P       every start of a pair
  -W N     write limit (core size)       -@ FILE  more options and files
  -= TEXT  score formula: (W*W-1)/S, for S survivors of W warriors

Example:
  mars -b -r 200 mine.red theirs.red
`
