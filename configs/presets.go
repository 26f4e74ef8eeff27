package configs

import (
	"time"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/setup/games"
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
		Storage: Storage{KeepExtinct: true},
	}
	c.Search.GeneratorEvery, c.Search.GeneratorChildren, c.Search.GeneratorTimeout = 16, 8, Duration{5 * time.Minute}
	c.Fitness.Top, c.Fitness.Ranking = fitness.DefaultTop, QuickRanking
	switch preset.Game {
	case "Redcode":
		c.Search.Parts = []string{Builtin}
	case "koth":
		c.Fitness.Objective = fitness.Points
	case "vm42":
		c.Search.StartFrom = []string{Builtin}
		// Battles are so dear that one small island at a time gets furthest.
		c.Search.Population, c.Search.Islands, c.Search.Founders, c.Search.Budget = 2, 1, 24, 400
		c.Fitness.FirstBattles, c.Fitness.DeepenAfter, c.Fitness.Opening = 24, 24, 3
	case "robots":
		c.Search.Population, c.Search.Islands = 12, 3
		c.Fitness.FirstBattles, c.Fitness.DeepenAfter = 60, 600
		c.Storage.KeepExtinct = false // a script takes 4 kB
	}
	switch preset.Name {
	case "nano":
		c.Search.Population, c.Search.Islands = 30, 10 // battles are cheap enough for thousands of starts
		c.Hill.Sparring = 6                            // and for learning the opponents' very constants
	case "tiny", "tinylp":
		c.Search.Population, c.Search.Islands, c.Fitness.DeepenAfter = 15, 5, 50
	case "94nop", "94", "88", "lp", "94b", "94x", "94t", "icws", "mp", "94m", "94xm":
		// Battles are dear here, so fewer islands share them. A design's constants differ by
		// a few points, which only a large sample shows.
		c.Search.Population, c.Search.Islands, c.Search.Founders, c.Search.Budget = 9, 3, 128, 8000
		c.Fitness.FirstBattles, c.Fitness.DeepenAfter = 480, 40
	}
	return c
}
