package configs

import (
	"time"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/games"
	"github.com/evolve/evolve/search"
)

// defaults gives the best settings known for a preset. `make bench-field` is how
// they are chosen.
func defaults(preset games.Preset) *Config {
	c := &Config{
		Rules:   preset.Name,
		Machine: preset.Machine(),
		Hill:    Hill{Warriors: defaultOpponents(preset.Name), Champions: 12},
		Search: Search{LearnPriors: true, Settings: search.Settings{
			Population: 18, Islands: 6, Founders: 64, Budget: 4000,
			Model: search.Steady, Selection: search.Tournament, TournamentSize: 2, Elitism: 2,
			ArchiveShare: 0.05, Adapt: true, HallOfFame: 8,
		}},
		Fitness: Fitness{
			Objective: fitness.Score, Racing: true, Opening: 8, Caution: 0.6, Finish: Auto,
			Sampling: search.Sampling{FirstBattles: 320, DeepenAfter: 100},
		},
	}
	c.Search.GeneratorEvery, c.Search.GeneratorChildren, c.Search.GeneratorTimeout = 16, 8, Duration{5 * time.Minute}
	switch preset.Game {
	case "Redcode":
		c.Search.Parts = []string{Builtin}
	case "koth":
		c.Fitness.Objective = fitness.Points
	case "vm42":
		c.Search.StartFrom = []string{Builtin}
		c.Search.Population, c.Search.Islands, c.Search.Founders, c.Search.Budget = 6, 2, 24, 400
		c.Fitness.FirstBattles, c.Fitness.DeepenAfter, c.Fitness.Opening = 24, 24, 3
	case "robots":
		c.Search.Population, c.Search.Islands = 12, 3
		c.Fitness.FirstBattles, c.Fitness.DeepenAfter = 60, 600
	}
	if preset.Name == "nano" {
		c.Search.Population, c.Search.Islands = 30, 10
	}
	return c
}
