package web

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// A contest says in words what a run's scores were measured against.
type contest struct {
	Hill, ValidationSet, Weights string
	Objective                    string
	// Machine has each of its numbers, and Changes those that are not the preset's.
	Machine, Changes string
	// Moving says that champions join the hill.
	Moving bool
}

// describeContest is zero for a config that this version cannot read.
func describeContest(run runs.Run) (s contest) {
	config, err := setup.StoredConfig(sim.Source{Text: run.Config})
	if err != nil {
		return s
	}
	s.Hill = listPatterns(config.Hill.Warriors)
	s.ValidationSet = listPatterns(config.Hill.Validation)
	s.Objective = string(config.Fitness.Objective)
	s.Moving = config.Hill.JoinEvery > 0
	switch {
	case s.Moving && s.Hill == "":
		s.Hill = "its own champions"
	case s.Moving:
		s.Hill += ", and its own champions"
	}

	var weights []string
	for _, name := range slices.Sorted(maps.Keys(config.Hill.Weights)) {
		weights = append(weights, fmt.Sprintf("%s × %g", name, config.Hill.Weights[name]))
	}
	s.Weights = strings.Join(weights, ", ")

	numbers := machineLines(config)
	s.Machine = strings.Join(numbers, ", ")
	if preset, err := configs.Default(config.Rules); err == nil {
		usual := machineLines(preset)
		isUsual := func(line string) bool { return slices.Contains(usual, line) }
		s.Changes = strings.Join(slices.DeleteFunc(numbers, isUsual), ", ")
	}
	return s
}

func listPatterns(patterns []string) string {
	names := slices.Clone(patterns)
	for i, pattern := range names {
		names[i] = cmp.Or(map[string]string{configs.Builtin: "built-in"}[pattern], pattern)
	}
	return strings.Join(names, ", ")
}

// machineLines reads "core_size 80" for each key of a config's machine that is set.
func machineLines(config *configs.Config) (lines []string) {
	table, _ := toml.Marshal(config.Machine) // it was read from TOML
	for line := range strings.Lines(string(table)) {
		key, value, _ := strings.Cut(strings.TrimSpace(strings.ReplaceAll(line, "'", "")), " = ")
		if !slices.Contains([]string{"", "0", "false"}, value) {
			lines = append(lines, key+" "+value)
		}
	}
	return lines
}
