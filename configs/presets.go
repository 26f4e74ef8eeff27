package configs

import (
	"time"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/search"
)

// defaults gives the best settings known for a preset. They are chosen inside the
// fields' training folders: see `make bench-search`.
func defaults(preset games.Preset) *Config {
	c := &Config{
		Rules:   preset.Name,
		Machine: preset.Machine(),
		Hill:    Hill{Warriors: defaultOpponents(preset.Name), Champions: 12, SparWhenBeaten: true},
		Search: Search{LearnPriors: true, Settings: search.Settings{
			Population: 6, Islands: 3, Founders: 256, Budget: 40_000,
			Model: search.Steady, Selection: search.Tournament, TournamentSize: 2, Elitism: 2,
			ArchiveShare: 0.05, Adapt: true, HallOfFame: 4,
		}},
		Fitness: Fitness{
			Objective: fitness.Score, Racing: true, Opening: 8, Caution: 0.4, Finish: Auto,
			Sampling: search.Sampling{FirstBattles: 160, DeepenAfter: 40},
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
		c.Search.Founders, c.Search.Budget = 128, 16_000
	case "vm42":
		c.Search.Islands, c.Search.Founders, c.Search.Budget = 2, 24, 600
		c.Fitness.FirstBattles, c.Fitness.DeepenAfter, c.Fitness.Opening = 24, 20, 3
	case "robots":
		c.Search.Founders, c.Search.Budget = 64, 8000
		c.Fitness.FirstBattles, c.Fitness.DeepenAfter = 60, 100
		c.Storage.KeepExtinct = false // a script takes 4 kB
	}
	switch preset.Name {
	case "94", "lp":
		// P-space is played ten rounds at a time, so a sample must be larger to meet enough opponents.
		c.Fitness.FirstBattles = 400
	case "nano":
		// Battles are cheap enough for large islands, and for climbing many peaks.
		c.Search.Population, c.Search.Islands, c.Search.Narrowing = 192, 3, true
		c.Search.Founders, c.Search.Budget, c.Search.HallOfFame = 2000, 400_000, 8
		c.Search.TournamentSize, c.Fitness.FirstBattles = 5, 320
		c.Hill.Sparring = 6 // and for learning the opponents' very constants
	}
	return c
}

// seekStrategies suits the defaults to a run from single instructions. That has to find its
// strategy before it tunes it, and a large island tries more of them.
func (c *Config) seekStrategies() {
	if c.isSet("search.narrowing") && !c.Search.Narrowing {
		return
	}
	s := &c.Search
	c.withStrategy = new(s.Settings)
	s.Population, s.Narrowing = 32*s.Islands, true
	if !c.isSet("search.budget") {
		s.Budget = 300_000
	}
	if !c.isSet("search.founders") {
		s.Founders = 2000
	}
	if !c.isSet("search.tournament_size") {
		s.TournamentSize = 5
	}
}
