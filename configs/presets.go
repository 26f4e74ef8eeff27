package configs

import (
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/games"
	"github.com/evolve/evolve/search"
)

// defaults gives the best settings known for a preset. internal/tools/benchsearch
// is how they are chosen.
func defaults(preset games.Preset) *Config {
	c := &Config{
		Rules:   preset.Name,
		Machine: preset.Machine(),
		Hill:    Hill{Warriors: defaultOpponents(preset.Name), Champions: 12},
		Search: Search{LearnPriors: true, Settings: search.Settings{
			Population: 24, Children: 384, Islands: 4, Founders: 400,
			Model: search.Steady, Selection: search.Tournament, TournamentSize: 2, Elitism: 2,
			MigrateEvery: 200, RestartAfter: 20, ArchiveShare: 0.15, Adapt: true, HallOfFame: 8,
		}},
		Fitness: Fitness{
			Objective: fitness.Score, Racing: true, Opening: 8, Caution: 1,
			Sampling: search.Sampling{Sample: 1, DeepenAfter: 500},
		},
	}
	switch preset.Name {
	case "koth":
		c.Fitness.Objective, c.Fitness.Sample = fitness.Points, 8
	case "nano":
		c.Hill.Sparring = 6
	case "tiny", "tinylp":
		c.Fitness.DeepenAfter = 250
	case "94nop", "94", "88", "lp", "94b", "94x", "94t", "icws", "mp", "94m", "94xm":
		// Battles are dear here, so fewer islands share them, and luck is shaken out sooner.
		c.Search.Population, c.Search.Children, c.Search.Islands, c.Search.Founders = 12, 192, 2, 800
		c.Search.MigrateEvery, c.Search.ArchiveShare, c.Fitness.DeepenAfter = 100, 0.1, 150
	case "vm42", "vm42-short":
		c.Search.StartFrom = []string{Builtin}
		c.Search.Population, c.Search.Children, c.Search.Islands = 16, 48, 2
		c.Search.Founders, c.Fitness.Sample, c.Fitness.Opening = 24, 2, 2
	case "robots":
		c.Search.Population, c.Search.Children, c.Search.Islands, c.Search.ArchiveShare = 24, 128, 1, 0.05
		c.Search.RestartAfter, c.Fitness.Sample, c.Fitness.DeepenAfter = 60, 2, 4000
	}
	return c
}
