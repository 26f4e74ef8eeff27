package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/setup/games"
)

// Flags are made by these three, which keep each to its own command and read
// numbers in base ten.

func textFlag(name, usage string) *cli.StringFlag {
	return &cli.StringFlag{Name: name, Usage: usage, Local: true}
}

func switchFlag(name, usage string) *cli.BoolFlag {
	return &cli.BoolFlag{Name: name, Usage: usage, Local: true, HideDefault: true}
}

func numberFlag(name, usage string, least, most int) *cli.IntFlag {
	return &cli.IntFlag{
		Name: name, Usage: usage, Local: true, HideDefault: true, Config: cli.IntegerConfig{Base: 10},
		Validator: func(value int) error {
			switch {
			case value < least:
				return fmt.Errorf("it must be at least %s", text.Count(least))
			case value > most:
				return fmt.Errorf("the limit is %s", text.Count(most))
			}
			return nil
		},
	}
}

func dbFlag() cli.Flag {
	flag := textFlag("db", "the database `FILE`")
	flag.Value, flag.TakesFile = "runs.db", true
	return flag
}

func runFlag() cli.Flag {
	return numberFlag("run", "run `N` (default: the newest)", 1, math.MaxInt)
}

func idFlag() cli.Flag {
	return numberFlag("id", "warrior `N` in place of the champion", 1, math.MaxInt)
}

func workersFlag() cli.Flag {
	return numberFlag("workers", "play on `N` CPU cores (default: all)", 1, 4096)
}

var machineCores = runtime.GOMAXPROCS(0)

// workers gives the cores to play on, and lets Go run a few more threads than that. Otherwise a message
// or the next wave waits some 10 ms for a battle to yield, and Go takes the thread from each long call to a kernel.
func workers(cmd *cli.Command) int {
	const spare, mostPerCore = 2, 4
	cores := machineCores
	if cmd.IsSet("workers") {
		cores = cmd.Int("workers")
	}
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), min(cores, mostPerCore*machineCores)+spare))
	return cores
}

func rulesFlag() *cli.StringFlag {
	flag := textFlag("rules", "the `RULES`: "+strings.Join(games.Names(), ", ")+
		"; koth is the Code Golf game, not a Redcode hill"+
		" (default: the config's, or koth, or else what the warriors say)")
	flag.Validator = func(name string) error {
		_, err := games.Find(name)
		return err
	}
	return flag
}

func configFlag() cli.Flag {
	flag := textFlag("config", "read the config `FILE`")
	flag.TakesFile = true
	return flag
}

func hillFlag() cli.Flag {
	return &cli.StringSliceFlag{
		Name: "hill", Usage: "the opponents: a `FOLDER`, file, glob or roster (default: the config's, or the built-in hill)",
		Local: true, TakesFile: true,
	}
}

func seedFlag() cli.Flag {
	return numberFlag("seed", "seed the search with `N` (default: a fresh one)", 0, math.MaxInt)
}

func stopFlags() []cli.Flag {
	duration := textFlag("time", "search for `TIME`, such as 90s or 10m (default: 1m, if no other stop is given)")
	duration.Validator = func(value string) error {
		_, err := parseDuration(value)
		return err
	}
	return []cli.Flag{numberFlag("generations", "stop at generation `N`", 0, math.MaxInt32), duration}
}

func parseDuration(value string) (*configs.Duration, error) {
	var duration configs.Duration
	if err := duration.UnmarshalText([]byte(value)); err != nil {
		return nil, err
	}
	if duration.Duration <= 0 {
		return nil, errors.New("it must be more than nothing")
	}
	return &duration, nil
}

// stops gives the stops of the command line, which may be none.
func stops(cmd *cli.Command) (stops configs.Stops) {
	if cmd.IsSet("generations") {
		stops.Generations = new(cmd.Int("generations"))
	}
	if cmd.IsSet("time") {
		stops.Time, _ = parseDuration(cmd.String("time")) // its validator has checked it
	}
	return stops
}

func sampleFlag() cli.Flag {
	const usage = "estimate from a sample of `N` starts against each opponent (default: exact, on every start)"
	return numberFlag("sample", usage, 1, math.MaxInt32)
}

func allFlag() cli.Flag { return switchFlag("all", "list every opponent, even of more than 100") }

var numberRange = regexp.MustCompile(`^\s*(\d{1,18})\s*(?:(?:-|\.\.)\s*(\d{1,18})\s*)?$`)

// parseNumbers reads a list such as 1-5,9. Its errors call the numbers by a noun: "seeds".
func parseNumbers(list, noun string) (numbers []int64, err error) {
	const most = 10_000
	for item := range strings.SplitSeq(list, ",") {
		bounds := numberRange.FindStringSubmatch(item)
		if bounds == nil {
			return nil, fmt.Errorf("it must be %s or ranges of them, such as 1-5 or 1,4,9", noun)
		}
		first, _ := strconv.ParseInt(bounds[1], 10, 64) // the syntax allows only numbers that fit
		last, _ := strconv.ParseInt(cmp.Or(bounds[2], bounds[1]), 10, 64)
		if last < first || last-first >= int64(most-len(numbers)) {
			return nil, fmt.Errorf("a range must rise, and a list is limited to %s %s", text.Count(most), noun)
		}
		for number := first; number <= last; number++ {
			numbers = append(numbers, number)
		}
	}
	return numbers, nil
}
