package setup

import (
	"context"

	"github.com/pelletier/go-toml/v2"

	"github.com/evolve/evolve/runs"
)

// ForHill gives what a standing hill keeps of these rules: all that decides a battle or a place.
func (r *Rules) ForHill(size, sample int) (runs.HillRules, error) {
	config, err := toml.Marshal(map[string]any{
		"rules": r.Config.Rules, "machine": r.Config.Machine, "fitness": map[string]any{"objective": r.Config.Fitness.Objective},
	})
	return runs.HillRules{Rules: r.Preset.Name, Config: string(config), Files: r.files, Size: size, Sample: sample}, err
}

// HillRules sets up the game of the standing hill in a file.
func HillRules(path string, stored runs.HillRules) (*Rules, error) {
	return storedRules("the config of "+path, stored.Config, runs.Inputs{Files: stored.Files})
}

// ReadHill reads the standing hill in a file.
func ReadHill(ctx context.Context, path string) (runs.Hill, error) {
	store, err := runs.OpenHill(ctx, path, runs.Read)
	if err != nil {
		return runs.Hill{}, err
	}
	defer store.Close()
	return store.Read(ctx)
}
