package configs

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/search"
	"github.com/evolve/evolve/sim/melee"
	"github.com/evolve/evolve/sim/redcode"
)

const maxIslands = 1000

// A checker keeps the first fault that it finds in a config.
type checker struct {
	*Config
	fault error
}

// Check reports the first fault in a config. One that was read has been checked.
func (c *Config) Check() error {
	if c == nil || c.Machine == nil {
		return errors.New("a config must come from Default, Load or Parse")
	}
	const huge = math.MaxInt32
	k, s, f := &checker{Config: c}, c.Search, c.Fitness

	within(k, "search.population", s.Population, 1, search.MaxPopulation)
	within(k, "search.islands", s.Islands, 1, min(s.Population, maxIslands))
	within(k, "search.children", s.Children, 0, search.MaxPopulation)
	within(k, "search.founders", s.Founders, 0, search.MaxPopulation)
	within(k, "search.budget", s.Budget, 1, huge)
	oneOf(k, "search.model", s.Model, search.Steady, search.Generational)
	oneOf(k, "search.selection", s.Selection, search.Tournament, search.Lexicase)
	within(k, "search.tournament_size", s.TournamentSize, 1, 1000)
	within(k, "search.elitism", s.Elitism, 0, search.MaxPopulation)
	within(k, "search.migrate_every", s.MigrateEvery, 0, huge)
	within(k, "search.restart_after", s.RestartAfter, 0, huge)
	within(k, "search.archive_share", s.ArchiveShare, 0, 1)
	within(k, "search.random_share", s.RandomShare, 0, 1)
	within(k, "search.hall_of_fame", s.HallOfFame, 1, 1000)

	if len(s.Require) > 0 {
		k.checkRequire()
	}
	for _, name := range slices.Sorted(maps.Keys(s.OperatorWeights)) {
		within(k, "search.operator_weights."+name, s.OperatorWeights[name], 0, 1_000_000)
	}

	within(k, "search.generator_every", s.GeneratorEvery, 1, huge)
	within(k, "search.generator_children", s.GeneratorChildren, 1, 1000)
	if s.GeneratorTimeout.Duration <= 0 {
		k.failf("search.generator_timeout", "generator_timeout must be more than nothing")
	}

	withinIfSet(k, "search.seed", s.Seed, 0, math.MaxInt64)
	withinIfSet(k, "search.generations", s.Generations, 0, huge)
	withinIfSet(k, "search.battles", s.Battles, 1, math.MaxInt64)
	withinIfSet(k, "search.target", s.Target, 0, c.topScore())
	withinIfSet(k, "search.stagnation", s.Stagnation, 1, huge)
	if s.Time != nil && s.Time.Duration <= 0 {
		k.failf("search.time", "time must be more than nothing")
	}

	oneOf(k, "fitness.objective", f.Objective, fitness.Score, fitness.Points, fitness.Recursive, fitness.Top)
	within(k, "fitness.top", f.Top, 2, fitness.MaxRanked)
	oneOf(k, "fitness.ranking", f.Ranking, QuickRanking, FullRanking)
	within(k, "fitness.sample", f.Sample, 0, huge)
	within(k, "fitness.first_battles", f.FirstBattles, 1, search.MaxPopulation)
	within(k, "fitness.deepen_after", f.DeepenAfter, 0, huge)
	within(k, "fitness.opening", f.Opening, 1, huge)
	within(k, "fitness.caution", f.Caution, 0, 10)
	oneOf(k, "fitness.finish", f.Finish, Auto, Exact, Sampled)

	within(k, "hill.join_every", c.Hill.JoinEvery, 0, huge)
	within(k, "hill.champions", c.Hill.Champions, 1, 1000)
	within(k, "hill.sparring", c.Hill.Sparring, 0, 1000)
	if len(c.Hill.Warriors) == 0 && c.Hill.JoinEvery == 0 {
		k.failf("hill.join_every", "a run with no hill needs champions to join it: set join_every above 0")
	}
	for _, name := range slices.Sorted(maps.Keys(c.Hill.Weights)) {
		within(k, "hill.weights."+name, c.Hill.Weights[name], 0.001, 1_000_000)
	}
	return k.fault
}

// checkRequire refuses what would bring in warriors that lack the required parts.
func (k *checker) checkRequire() {
	switch _, isRedcode := k.Machine.(*redcode.Rules); {
	case !isRedcode:
		k.failf("search.require", "parts are for Redcode, not for %s", k.Rules)
	case len(k.Search.StartFrom) > 0:
		k.failf("search.start_from", "start_from cannot go with require, since its warriors lack the required parts: "+
			"make a part of one with `evolve export -part FILE`")
	case len(k.Search.Fragments) > 0:
		k.failf("search.fragments", "fragments cannot go with require, since they are spliced only into warriors that have no parts")
	}
}

func (k *checker) failf(key, format string, args ...any) {
	if k.fault == nil {
		k.fault = k.Errorf(key, format, args...)
	}
}

func within[N int | int64 | float64](k *checker, key string, value, least, most N) {
	_, name, _ := strings.Cut(key, ".")
	switch {
	case value > most:
		k.failf(key, "%s is %s, over the limit of %s", name, spell(value), spell(most))
	case value < least || math.IsNaN(float64(value)):
		k.failf(key, "%s is %s, but must be at least %s", name, spell(value), spell(least))
	}
}

func withinIfSet[N int | int64 | float64](k *checker, key string, value *N, least, most N) {
	if value != nil {
		within(k, key, *value, least, most)
	}
}

func oneOf[S ~string](k *checker, key string, value S, choices ...S) {
	if _, name, _ := strings.Cut(key, "."); !slices.Contains(choices, value) {
		quoted := make([]string, len(choices))
		for i, choice := range choices {
			quoted[i] = strconv.Quote(string(choice))
		}
		k.failf(key, "%s is %q, but must be %s", name, value, strings.Join(quoted, " or "))
	}
}

func spell[N int | int64 | float64](number N) string {
	if N(int64(number)) == number {
		return text.Count(int64(number))
	}
	return strconv.FormatFloat(float64(number), 'g', -1, 64)
}

// topScore is that of a warrior that wins every battle.
func (c *Config) topScore() float64 {
	if rules, isRedcode := c.Machine.(*redcode.Rules); isRedcode {
		if game, err := redcode.New(*rules); err == nil { // a bad machine is reported when its game is set up
			return melee.TopScore(game)
		}
	}
	return fitness.Tally{Wins: 1}.Score()
}
