// Package evolve runs, resumes and scores from a Go program. The evolve command calls these same
// functions, so a run is the same from either, and either can resume it.
//
//	config, err := evolve.Default("nano", "search.time=30s")
//	result, err := evolve.Run(ctx, config, evolve.Options{DB: "runs.db"})
//	fmt.Println(result.Score, result.Source)
//
// To stop a run, cancel its context. Only the generation in progress is lost.
package evolve

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/run/loop"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// A Config describes a run. docs/config.md explains each key.
type Config = configs.Config

// Default is the config of the named rules, with settings such as "search.population=48".
func Default(rules string, settings ...string) (*Config, error) {
	return configs.ParseWith(sim.Source{}, rules, settings)
}

// Load reads a config file, and lays settings over it.
func Load(path string, settings ...string) (*Config, error) {
	source, err := sim.ReadSource(path)
	if err != nil {
		return nil, err
	}
	return configs.ParseWith(source, "", settings)
}

// Options are what a run needs beside its config. None is stored but the label and the hill, so give
// Resume the same Operators and Generator again.
type Options struct {
	// DB is the database's path: "runs.db" by default.
	DB string
	// Label names a new run.
	Label string
	// Workers is the number of cores: all by default.
	Workers int
	// Stops and Finish replace the config's, unless they are empty.
	Stops  configs.Stops
	Finish configs.Finish
	// Hill, if given to Resume, names the opponents to go on against.
	Hill []string

	// Operators vary warriors beside the game's own.
	Operators []Operator
	// Generator is a shell command that proposes children: see docs/programs.md.
	Generator string

	// OnProgress is called as the search begins, and after each generation is stored.
	OnProgress func(Progress)
	// OnNotice is given warnings, such as a file that was passed over.
	OnNotice func(message string)

	// Host is for the evolve command. Other programs cannot make one.
	Host loop.Host
}

// An Operator is a mutation of your own.
type Operator struct {
	// Name goes into the lineage, and Weight is its share of the children. The weights of a
	// game's own operators sum to about 100.
	Name   string
	Weight float64
	// Mutate is given a warrior's bare source, and returns a child's. One that does not assemble
	// is passed over. It is called on many goroutines at once, and must draw all chance from r.
	Mutate func(r *rand.Rand, source string) string
}

// Progress is how a search stands.
type Progress = report.Progress

// A Result is the end of a run. That of a run that stopped early has only Run, Seed and Label.
type Result struct {
	Run   int64  `json:"run"`
	Seed  int64  `json:"seed"`
	Label string `json:"label,omitempty"`
	// Champion is a warrior's id, and Source that warrior as it would be exported.
	Champion int64  `json:"champion"`
	Source   string `json:"source"`
	// UnchangedSeed names the file of a champion that the run did not breed.
	UnchangedSeed string `json:"unchanged_seed,omitempty"`
	// Rating is on the hill, and Validation on the warriors that were not trained on.
	Rating
	Validation *Rating `json:"validation,omitempty"`
}

// A Rating is a warrior's score on a set of opponents.
type Rating struct {
	Score   float64 `json:"score"`
	Points  int     `json:"points"`
	Battles int     `json:"battles"`
	Exact   bool    `json:"exact"`
	// Interval is the 95% confidence interval of a sampled score.
	Interval *[2]float64 `json:"interval,omitempty"`
	// OpponentsInterval is that of a validation score, as a score against other such opponents.
	OpponentsInterval *[2]float64 `json:"opponents_interval,omitempty"`
	// Placing has the Place, the number that it is Of, and the ObjectiveScore.
	Placing
	// Groups has a subtotal for each subfolder of opponents. It is nil where there is none.
	Groups []Subtotal `json:"groups,omitempty"`
}

// A Placing is where a warrior comes among its opponents: see docs/places.md.
type Placing = fitness.Placing

// A Subtotal sums up the results against one group of opponents.
type Subtotal = report.Subtotal

func rate(hill *fitness.Hill, played *fitness.Rating) Rating {
	rating := Rating{Score: played.Score, Points: played.Points, Battles: played.Battles, Exact: played.Exact, Placing: hill.Place(played)}
	if played.Sample != fitness.EveryStart {
		reach := hill.Interval(played)
		rating.Interval = &[2]float64{max(played.Score-reach, 0), min(played.Score+reach, played.TopScore())}
	}
	rating.Groups = report.Subtotals(report.RatingResults(hill, played))
	return rating
}

// Run stores a new run, searches until one of its stops, and scores the champion. It leaves
// the config as it is. If ctx ends first, so does the run, with that error.
func Run(ctx context.Context, config *Config, options Options) (Result, error) {
	if err := config.Check(); err != nil {
		return Result{}, err
	}
	rules, err := setup.OpenRules(new(*config))
	if err != nil {
		return Result{}, err
	}
	host, err := options.apply(rules)
	if err != nil {
		return Result{}, err
	}
	inputs, err := host.Inputs(rules)
	if err == nil {
		_, err = rules.Codec(ctx, inputs) // so that a bad part stores no run
	}
	if err != nil {
		return Result{}, err
	}
	backend, err := host.Backend(ctx)
	if err != nil {
		return Result{}, err
	}
	ranker := rules.Ranker(rules.Judge(options.cores()), loop.RankingProgress(host.Scoring))
	if err := rules.RankEntrants(ctx, ranker, inputs.Opponents); err != nil {
		return Result{}, err
	}
	store, err := runs.Open(ctx, cmp.Or(options.DB, defaultDB), runs.Create)
	if err != nil {
		return Result{}, err
	}
	defer store.Close()
	run, err := loop.Start(ctx, store, rules, inputs, options.Label, backend)
	if err != nil {
		return Result{}, err
	}
	defer run.Close()
	return options.drive(ctx, host, run)
}

// Resume goes on with a stored run, or the newest for id 0, as if it had never stopped.
func Resume(ctx context.Context, id int64, options Options) (Result, error) {
	store, err := runs.Open(ctx, cmp.Or(options.DB, defaultDB), runs.Write)
	if err != nil {
		return Result{}, err
	}
	defer store.Close()
	stored, err := store.Run(ctx, id)
	if err != nil {
		return Result{}, err
	}
	rules, _, err := setup.StoredRules(ctx, store, stored)
	if err != nil {
		return Result{}, err
	}
	options.Label = stored.Label
	host, err := options.apply(rules)
	if err != nil {
		return Result{}, err
	}
	if err := rules.Config.Check(); err != nil {
		return Result{}, err
	}
	backend, err := host.Backend(ctx)
	if err != nil {
		return Result{}, err
	}
	run, err := loop.Claim(ctx, store, stored.ID, rules, backend)
	if err != nil {
		return Result{}, err
	}
	defer run.Close()
	if len(options.Hill) > 0 {
		ranker := rules.Ranker(rules.Judge(options.cores()), loop.RankingProgress(host.Scoring))
		if err := run.Follow(ctx, options.Hill, ranker, options.notice); err != nil {
			return Result{}, err
		}
	}
	if err := run.Resume(ctx); err != nil {
		return Result{}, err
	}
	return options.drive(ctx, host, run)
}

// Score plays a warrior's source against the config's hill, on so many starts against each
// opponent. With a sample of 0 it plays them all. Of the options it reads Workers and OnNotice.
func Score(ctx context.Context, config *Config, source string, sample int, options Options) (Rating, error) {
	if err := config.Check(); err != nil {
		return Rating{}, err
	} else if sample < 0 {
		return Rating{}, errors.New("a sample cannot be negative")
	}
	rules, err := setup.OpenRules(config)
	if err != nil {
		return Rating{}, err
	}
	warrior, _, err := rules.Game.Assemble(sim.Source{Name: "source", Text: source}, sim.Use{})
	if err != nil {
		return Rating{}, err
	}
	sample = cmp.Or(min(sample, fitness.EveryStart), fitness.EveryStart)
	scored, err := rules.Score(ctx, rules.Ranker(rules.Judge(options.cores()), nil), []sim.Warrior{warrior}, sample, options.notice)
	if err != nil {
		return Rating{}, err
	}
	return rate(scored.Hill, scored.Ratings[0]), nil
}
