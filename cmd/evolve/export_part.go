package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/genome/parts"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// checkPartFlags refuses the flags of export that do not go with -part and a file, or that need them.
func checkPartFlags(cmd *cli.Command) error {
	isPart, hasFile := cmd.Bool("part"), cmd.Args().Present()
	first := func(names ...string) string {
		if at := slices.IndexFunc(names, cmd.IsSet); at >= 0 {
			return names[at]
		}
		return ""
	}
	forRun, forFile := first("db", "run", "id", "top", "minimize", "finish"), first("rules", "config", "set")
	switch {
	case !isPart && hasFile:
		return misuse(cmd, "%s does not expect %q: it takes a file only with -part", cmd.FullName(), cmd.Args().First())
	case !isPart && cmd.IsSet("role"):
		return misuse(cmd, "-role goes with -part")
	case isPart && cmd.Bool("plain"):
		return misuse(cmd, "give -part or -plain, not both")
	case hasFile && forRun != "":
		return misuse(cmd, "give a file or -%s, not both", forRun)
	case !hasFile && forFile != "":
		return misuse(cmd, "-%s goes with -part FILE: a run has its own rules", forFile)
	case hasFile && sameFile(cmd.Args().First(), cmd.String("o")):
		return misuse(cmd, "-o names the warrior's own file, which that would destroy")
	}
	return nil
}

// exportFile prints a user's file as a part.
func exportFile(ctx context.Context, cmd *cli.Command) error {
	rules, err := openPartRules(cmd)
	if err != nil {
		return err
	}
	source, err := sim.ReadSource(cmd.Args().First())
	if err != nil {
		return err
	}
	as := parts.Description{Name: cmd.String("name"), Author: cmd.String("author"), Origin: "from: " + filepath.Base(source.Name)}
	part, err := asPart(ctx, cmd, rules, source, as)
	if err != nil {
		return err
	}
	return emit(cmd, part)
}

// content is what render gives, or with -part a part that is made of it.
func (e *exporter) content(ctx context.Context, stored runs.Warrior, name string, binary bool) (string, error) {
	source, err := e.render(ctx, stored, name, binary)
	if err != nil || !e.cmd.Bool("part") {
		return source, err
	}
	origin := fmt.Sprintf("bred by: evolve, as warrior %d of run %d (%s, seed %d)", stored.ID, e.run.ID, e.run.Rules, e.run.Seed)
	if stored.Origin == "seed" {
		origin = "from: " + stored.SeedName
	}
	e.rules.Config.Search.Parts = []string{configs.Builtin} // the run's own files may have gone since
	return asPart(ctx, e.cmd, e.rules, sim.Source{Name: fmt.Sprint("warrior ", stored.ID), Text: source}, parts.Description{Origin: origin})
}

// asPart makes a part with the roles of -role. The source's own name and author stand
// where the description has none.
func asPart(ctx context.Context, cmd *cli.Command, rules *setup.Rules, source sim.Source, as parts.Description) (string, error) {
	game, err := rules.Preset.ForParts(rules.Game)
	if err != nil {
		return "", err
	}
	warrior, _, err := game.Assemble(source, sim.Use{})
	if err != nil {
		return "", err
	}
	file := filepath.Base(source.Name)
	as.Name = cmp.Or(as.Name, warrior.Header().Name, strings.TrimSuffix(file, filepath.Ext(file)))
	as.Author = cmp.Or(as.Author, warrior.Header().Author)
	as.Roles = strings.Fields(strings.ToLower(strings.ReplaceAll(cmd.String("role"), ",", " ")))
	if len(as.Roles) == 0 {
		return "", misuse(cmd, "-role needs a role, such as engine or stone")
	}
	part, err := parts.FromWarrior(game, source, as)
	if err != nil {
		return "", err
	}
	if cmd.IsSet("role") {
		if err := checkRoles(ctx, rules, sim.Source{Name: source.Name, Text: part.Text}); err != nil {
			return "", err
		}
	}
	if part.Respelt != nil {
		notice(fmt.Sprintf("the part has the instructions of %s, but not its labels and comments: %v", source.Name, part.Respelt))
	}
	isHeld := func(role string) bool { return role != "engine" && role != "opening" }
	if slices.ContainsFunc(as.Roles, isHeld) && warrior.(*redcode.Warrior).Start() > 0 {
		notice(source.Name + " does not start at its first line, where a boot starts the part that it has copied")
	}
	return part.Text, nil
}

// checkRoles tries a new part beside the config's.
func checkRoles(ctx context.Context, rules *setup.Rules, part sim.Source) error {
	rules.Config.Search.Require = nil // which may name the file that is yet to be written
	checked, err := rules.CheckParts(ctx, []sim.Source{part})
	if err != nil || checked[0].Fault == nil {
		return err
	}
	return fmt.Errorf("%s fits no design of %s with -role %s: %s\nFor the roles, see: evolve parts -rules %[2]s",
		part.Name, rules.Preset.Name, strings.Join(checked[0].Roles, ","), checked[0].Fault.Message)
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
