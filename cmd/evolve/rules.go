package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/internal/setup/collection"
	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/tomlfile"
)

// addImpliedFlags gives -set to a command that reads a config, and the flags
// for bad files and warnings to one that reads a whole collection.
func addImpliedFlags(cmd *cli.Command) {
	after := func(name string, flags ...cli.Flag) {
		if at := flagIndex(cmd, name); at >= 0 && flagIndex(cmd, flags[0].Names()[0]) < 0 {
			cmd.Flags = slices.Insert(cmd.Flags, at+1, flags...)
		}
	}
	after("config", &cli.StringSliceFlag{
		Name: "set", Usage: "set a config key: `KEY=VALUE`, as in search.population=48; may be repeated", Local: true,
	})
	after("hill", collectionFlags()...)
}

func collectionFlags() []cli.Flag {
	return []cli.Flag{
		switchFlag("skip-bad", "go on without the files that do not load"),
		switchFlag("warnings", "show every warning about the files, not only the first"),
	}
}

func flagIndex(cmd *cli.Command, name string) int {
	return slices.IndexFunc(cmd.Flags, func(flag cli.Flag) bool { return flag.Names()[0] == name })
}

// openRules sets up the game of the command's config and flags. Where they name
// no rules and the warriors are not koth's, it takes the rules from the warriors.
func openRules(cmd *cli.Command) (rules *setup.Rules, err error) {
	file, err := configFile(cmd)
	if err != nil {
		return nil, err
	}
	rules, err = openNamedRules(cmd, file, cmd.String("rules"), nil)
	if err != nil || namesRules(cmd, file) {
		return rules, err
	}
	patterns := cmd.Args().Slice()
	if flagIndex(cmd, "hill") >= 0 {
		for _, pattern := range rules.Config.Hill.Warriors {
			patterns = append(patterns, rules.Config.Path(pattern))
		}
	}
	if rules, found, err := rulesOfHill(cmd, file, patterns); found || err != nil {
		return rules, err
	}
	guess, found := games.GuessRules(collection.Sources(patterns, games.Endings()))
	if !found || !needsRedcode(cmd) && allLoad(rules, patterns) {
		return rules, nil
	}
	notice(fmt.Sprintf("taking -rules %s from %s", guess.Name, text.Line(guess.Reason)))
	return openNamedRules(cmd, file, guess.Name, nil)
}

// configFile reads the file of -config. It is empty without one.
func configFile(cmd *cli.Command) (sim.Source, error) {
	if !cmd.IsSet("config") {
		return sim.Source{}, nil
	}
	return sim.ReadSource(cmd.String("config"))
}

// rulesOfHill takes the rules from the first of the patterns that is a standing hill, and
// without a config its machine and objective too.
func rulesOfHill(cmd *cli.Command, file sim.Source, patterns []string) (rules *setup.Rules, found bool, err error) {
	ctx := context.Background() // these reads are short
	at := slices.IndexFunc(patterns, func(path string) bool { return runs.KindOf(ctx, path) == runs.HillKind })
	if at < 0 {
		return nil, false, nil
	}
	stored, err := setup.ReadHill(ctx, patterns[at])
	if err != nil {
		return nil, true, err
	}
	notice(fmt.Sprintf("taking -rules %s from the hill %s", text.Line(stored.Rules), text.Line(patterns[at])))
	if cmd.IsSet("config") {
		stored.Files = nil
	} else {
		file = sim.Source{Name: "the config of " + filepath.Base(patterns[at]), Text: stored.Config}
	}
	rules, err = openNamedRules(cmd, file, stored.Rules, stored.Files)
	return rules, true, err
}

// The settings whose presence changes what another flag does.
var (
	rulesSetting  = regexp.MustCompile(`(?i)^\s*rules\s*=`)
	joinSetting   = regexp.MustCompile(`(?i)^\s*hill\.join_every\s*=`)
	weightSetting = regexp.MustCompile(`(?i)^\s*hill\.weights\b`)
)

func namesRules(cmd *cli.Command, file sim.Source) bool {
	bySetting := slices.ContainsFunc(cmd.StringSlice("set"), rulesSetting.MatchString)
	return cmd.String("rules") != "" || tomlfile.Has(file, "rules") || bySetting
}

func needsRedcode(cmd *cli.Command) bool {
	return cmd.IsSet("rounds") || cmd.IsSet("part") || cmd.Name == "tune" || cmd.Name == "parts"
}

// allLoad reports whether the rules take every file. It leaves pipes unread.
func allLoad(rules *setup.Rules, patterns []string) bool {
	for _, pattern := range patterns {
		sources := collection.Sources([]string{pattern}, rules.Preset.Endings)
		if len(sources) == 0 && len(collection.Sources([]string{pattern}, games.Endings())) > 0 {
			return false
		}
		for _, source := range sources {
			if _, _, err := rules.Game.Assemble(source, sim.Use{}); err != nil {
				return false
			}
		}
	}
	return true
}

// openNamedRules lays over the config whichever of -set, -hill, -skip-bad, -seed
// and the stops the command has and was given.
func openNamedRules(cmd *cli.Command, file sim.Source, name string, stored map[string][]byte) (*setup.Rules, error) {
	config, err := configs.ParseWith(file, name, cmd.StringSlice("set"))
	if err != nil {
		return nil, blameSetting(cmd, err)
	}
	if cmd.IsSet("hill") {
		if !cmd.IsSet("config") && !slices.ContainsFunc(cmd.StringSlice("set"), joinSetting.MatchString) {
			config.Hill.JoinEvery = 0 // self-play is only the default for rules that have no hill
		}
		if config.Hill.Warriors, err = flagPaths(cmd, "hill"); err != nil {
			return nil, err
		}
		config.Hill.Weights = weightsSet(cmd, config.Rules)
	}
	if cmd.IsSet("skip-bad") {
		config.Hill.SkipBad = cmd.Bool("skip-bad")
	}
	if cmd.IsSet("seed") {
		config.Search.Seed = new(int64(cmd.Int("seed")))
	}
	if given := stops(cmd); given != (configs.Stops{}) {
		config.Search.Stops = given
	}
	rules, err := setup.OpenRulesWith(config, stored)
	if err != nil {
		return nil, blameSetting(cmd, err)
	}
	rules.AllWarnings = cmd.Bool("warnings")
	return rules, nil
}

// weightsSet gives the weights of -set alone. Those of the file are for its own hill.
func weightsSet(cmd *cli.Command, rules string) map[string]float64 {
	isOther := func(setting string) bool { return !weightSetting.MatchString(setting) }
	settings := slices.DeleteFunc(slices.Clone(cmd.StringSlice("set")), isOther)
	config, err := configs.ParseWith(sim.Source{}, rules, settings)
	if err != nil {
		return nil // they were checked with the rest
	}
	return config.Hill.Weights
}

func blameSetting(cmd *cli.Command, err error) error {
	if fault, ok := errors.AsType[*configs.SettingError](err); ok {
		return misuse(cmd, "-set %v", fault)
	}
	return err
}
