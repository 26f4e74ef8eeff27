package main

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots"
)

func initCommand() *cli.Command {
	return &cli.Command{
		Name:        "init",
		Usage:       "Print a commented config",
		Description: "Example:\n  evolve init -rules koth > hill.toml",
		Flags:       []cli.Flag{rulesFlag(), switchFlag("ruleset", "print the robots' ruleset in place of a config")},
		Action: func(_ context.Context, cmd *cli.Command) error {
			if _, err := arguments(cmd, 0, 0); err != nil {
				return err
			}
			if cmd.Bool("ruleset") {
				return emit(cmd, robots.DefaultRuleset())
			}
			config, err := configs.Commented(cmd.String("rules"))
			if err != nil {
				return err
			}
			return emit(cmd, config)
		},
	}
}

func asmCommand() *cli.Command {
	return &cli.Command{
		Name:      "asm",
		Usage:     "Check and assemble a warrior",
		ArgsUsage: "FILE",
		Description: `Prints plain source. For vm42 it writes the .cor, by default beside FILE.

Example:
  evolve asm -rules 94nop mine.red`,
		Flags: []cli.Flag{
			rulesFlag(), configFlag(), outputFlag("write to `FILE`"),
			numberFlag("rounds", "Redcode: assemble for `R` rounds, the value of ROUNDS (default: 0)", 1, math.MaxInt32),
		},
		Action: asm,
	}
}

func asm(_ context.Context, cmd *cli.Command) error {
	rules, files, err := loadOne(cmd, sim.Use{Alone: true, Rounds: cmd.Int("rounds")})
	if err != nil {
		return err
	}
	warrior, path := files[0].Warrior, files[0].Source.Name
	linker, links := rules.Game.(sim.Linker)
	switch {
	case !links:
		return emit(cmd, rules.Game.Print(warrior, warrior.Header()))
	case cmd.IsSet("o"):
		return emit(cmd, string(linker.Link(warrior, warrior.Header())))
	case isObject(path):
		notice(path + " is assembled already, and sound")
		return nil
	}
	object := strings.TrimSuffix(path, filepath.Ext(path)) + objectEnding
	if err := writeFile(object, linker.Link(warrior, warrior.Header())); err != nil {
		return err
	}
	notice("wrote " + object)
	return nil
}

// objectEnding is that of the files that a [sim.Linker] makes.
const objectEnding = ".cor"

func isObject(path string) bool { return strings.EqualFold(filepath.Ext(path), objectEnding) }

func disasmCommand() *cli.Command {
	rules := rulesFlag()
	rules.Value, rules.Usage = "vm42", "the `RULES`: vm42 or vm42-short"
	return &cli.Command{
		Name:        "disasm",
		Usage:       "Print a vm42 .cor as source that assembles to the same bytes",
		ArgsUsage:   "FILE",
		Description: "Example:\n  evolve disasm champion.cor",
		Flags:       []cli.Flag{rules, outputFlag("write to `FILE`")},
		Action: func(_ context.Context, cmd *cli.Command) error {
			rules, files, err := loadOne(cmd, sim.Use{Alone: true})
			if err != nil {
				return err
			}
			return emit(cmd, rules.Game.Print(files[0].Warrior, files[0].Warrior.Header()))
		},
	}
}

// loadOne opens the rules, and assembles the one warrior of the one argument.
func loadOne(cmd *cli.Command, use sim.Use) (*setup.Rules, []setup.File, error) {
	args, err := arguments(cmd, 1, 1)
	if err != nil {
		return nil, nil, err
	}
	rules, err := openRules(cmd)
	if err != nil {
		return nil, nil, err
	}
	files, _, err := rules.Loader(use, notice).Load(args)
	if err == nil && len(files) != 1 {
		err = fmt.Errorf("%s takes %s, but %s stands for %d warriors",
			cmd.FullName(), cmd.ArgsUsage, strings.Join(args, " "), len(files))
	}
	return rules, files, err
}
