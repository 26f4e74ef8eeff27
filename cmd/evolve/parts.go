package main

import (
	"context"
	"errors"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/sim"
)

func partsCommand() *cli.Command {
	return &cli.Command{
		Name:      "parts",
		Usage:     "List the parts that Redcode warriors are joined from, or check your own",
		ArgsUsage: "[FILE|FOLDER...]",
		Description: `Each part is tried in designs, beside the config's. One of yours that fits none is
named with its line, and the exit status is then 1.

Example:
  evolve parts -rules tiny
  evolve parts -rules 94nop my-parts/`,
		Flags:  []cli.Flag{partRulesFlag(), configFlag(), jsonFlag()},
		Action: listParts,
	}
}

// usualPartRules are those of a command for parts, where nothing names any.
const usualPartRules = "94nop"

func partRulesFlag() cli.Flag {
	flag := rulesFlag()
	flag.Usage = "the Redcode `RULES`, such as nano or tiny (default: the config's, or what the files say, or " + usualPartRules + ")"
	return flag
}

// openPartRules is openRules with a Redcode default.
func openPartRules(cmd *cli.Command) (*setup.Rules, error) {
	rules, err := openRules(cmd)
	if err != nil {
		return nil, err
	}
	file, err := configFile(cmd)
	if err != nil || rules.Preset.Name != "koth" || namesRules(cmd, file) {
		return rules, err
	}
	notice("taking -rules " + usualPartRules)
	return openNamedRules(cmd, file, usualPartRules, nil)
}

type partJSON struct {
	File     string   `json:"file"`
	Name     string   `json:"name"`
	Roles    []string `json:"roles"`
	Origin   string   `json:"origin"`
	Author   string   `json:"author"`
	Required bool     `json:"required"`
	Fits     bool     `json:"fits"`
	Fault    string   `json:"fault,omitempty"`
}

func listParts(ctx context.Context, cmd *cli.Command) error {
	rules, err := openPartRules(cmd)
	if err != nil {
		return err
	}
	var sources []sim.Source
	for _, pattern := range cmd.Args().Slice() {
		found, err := rules.ReadParts(pattern)
		if err != nil {
			return err
		}
		sources = append(sources, found...)
	}
	checked, err := rules.CheckParts(ctx, sources)
	if checked == nil && err != nil {
		return err
	}
	faults, listed := []error{err}, []partJSON{}
	for _, part := range checked {
		entry := partJSON{part.File, part.Name, append([]string{}, part.Roles...), part.Origin, part.Author, part.Required, true, ""}
		if part.Fault != nil {
			entry.Fits, entry.Fault = false, part.Fault.Error()
			if !part.Spare {
				faults = append(faults, part.Fault)
			}
		}
		listed = append(listed, entry)
	}
	if cmd.Bool("json") {
		faults = append(faults, printJSON(listed))
	} else {
		printParts(rules.Preset.Name, listed)
	}
	return errors.Join(faults...)
}

func printParts(rules string, listed []partJSON) {
	var rows [][]string
	for _, part := range listed {
		fits, origin := "yes", part.Origin
		if !part.Fits {
			fits = "no"
		} else if part.Required {
			fits = "required"
		}
		if part.Author != "" {
			origin = strings.TrimSuffix("by "+part.Author+"; "+origin, "; ")
		}
		rows = append(rows, []string{part.File, part.Name, strings.Join(part.Roles, " "), fits, origin})
	}
	terminal.Table(stdout, []string{"File", "Name", "Roles", "Fits " + rules, "Origin"}, rows)
}
