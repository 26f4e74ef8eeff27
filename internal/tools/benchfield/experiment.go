package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/run/loop"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// The contests.
const (
	known  = "known"
	unseen = "unseen"
)

// multiples are the budgets of a curve.
var multiples = [...]float64{1, 4, 16}

type experiment struct {
	rules, fields, contest     string
	trainOnly, show            bool
	opponents, workers, sample int
	battles                    float64
	time                       time.Duration
}

// A curve is one run, stopped and scored at each budget.
type curve struct {
	scores    [len(multiples)]float64
	place, of int
	battles   int64
	searched  time.Duration
	champion  string
}

func (c curve) String() (line string) {
	for _, score := range c.scores {
		line += fmt.Sprintf("%7.1f", score)
	}
	if c.of > 0 {
		line += fmt.Sprintf("  place %d of %d", c.place, c.of)
	}
	return line + fmt.Sprintf("  %.3g battles in %s%s", float64(c.battles), c.searched.Round(time.Second), c.champion)
}

// hills gives the files to train on, and those to score on.
func (e experiment) hills(seed int) (train, test []string, err error) {
	const folds = 3
	all, err := filepath.Glob(filepath.Join(e.fields, e.rules, "train", "*"))
	if err != nil || len(all) == 0 {
		return nil, nil, fmt.Errorf("there is no field of %s in %s", e.rules, e.fields)
	}
	for i, file := range all {
		if e.trainOnly && (i+seed)%folds == 0 {
			test = append(test, file)
		} else {
			train = append(train, file)
		}
	}
	if !e.trainOnly {
		test = []string{filepath.Join(e.fields, e.rules, "test")}
	}
	switch {
	case e.contest == known && e.trainOnly:
		return all, all, nil
	case e.contest == known:
		return append(train, test...), append(train, test...), nil
	case e.opponents > 0:
		rand.New(rand.NewPCG(uint64(seed), 0)).Shuffle(len(train), func(i, j int) { train[i], train[j] = train[j], train[i] })
		train = train[:min(e.opponents, len(train))]
	}
	return train, test, nil
}

func (e experiment) open(hill []string, variant string, seed int) (*setup.Rules, error) {
	quoted := make([]string, len(hill))
	for i, file := range hill {
		quoted[i] = strconv.Quote(file)
	}
	settings := []string{"hill.warriors=[" + strings.Join(quoted, ",") + "]", fmt.Sprint("search.seed=", seed)}
	if e.contest == known {
		settings = append(settings, "fitness.objective=recursive")
	}
	for setting := range strings.SplitSeq(variant, ";") {
		switch setting {
		case "default":
		case "random":
			settings = append(settings, "search.random_share=1")
		default:
			settings = append(settings, setting)
		}
	}
	config, err := configs.ParseWith(sim.Source{}, e.rules, settings)
	if err != nil {
		return nil, err
	}
	return setup.OpenRules(config)
}

func quiet(string) {}

func (e experiment) run(ctx context.Context, variant string, seed int) (c curve, err error) {
	train, test, err := e.hills(seed)
	if err != nil {
		return c, err
	}
	rules, err := e.open(train, variant, seed)
	if err != nil {
		return c, err
	}
	scorer, err := e.open(test, variant, seed)
	if err != nil {
		return c, err
	}
	inputs, err := rules.Inputs(quiet)
	if err == nil {
		err = rules.RankEntrants(ctx, rules.Ranker(rules.Judge(e.workers), nil), inputs.Opponents)
	}
	if err != nil {
		return c, err
	}
	folder, err := os.MkdirTemp("", "benchfield")
	if err != nil {
		return c, err
	}
	defer os.RemoveAll(folder)
	store, err := runs.Open(ctx, filepath.Join(folder, "runs.db"), runs.Create)
	if err != nil {
		return c, err
	}
	defer store.Close()
	run, err := loop.Start(ctx, store, rules, inputs, "", loop.Backend{Cores: e.workers})
	if err != nil {
		return c, err
	}
	defer run.Close()
	for point := 0; point < len(multiples) && err == nil; point++ {
		err = e.extend(ctx, run, scorer, &c, point)
	}
	return c, err
}

// extend searches on to a point's budget, and scores the champion that the run would end with.
func (e experiment) extend(ctx context.Context, run *loop.Run, scorer *setup.Rules, c *curve, point int) error {
	share := multiples[point] / multiples[len(multiples)-1]
	run.Config.Search.Stops = configs.Stops{Battles: new(int64(share * e.battles))}
	if e.battles == 0 {
		run.Config.Search.Stops = configs.Stops{Time: &configs.Duration{Duration: time.Duration(share*float64(e.time)) - c.searched}}
	}
	began, played := time.Now(), int64(0)
	if err := run.Search(ctx, func(p report.Progress) { played = p.Battles }); err != nil {
		return err
	}
	c.searched, c.battles = c.searched+time.Since(began), c.battles+played
	champion, err := run.Winner(ctx)
	if err != nil {
		return err
	}
	program := genome.Program(champion.Warrior)
	scored, err := scorer.Score(ctx, scorer.Ranker(scorer.Judge(e.workers), nil), []sim.Warrior{program}, e.sample, quiet)
	if err != nil {
		return err
	}
	placing := scored.Hill.Place(scored.Ratings[0])
	if c.scores[point] = placing.ObjectiveScore; e.contest == known {
		c.place, c.of = placing.Place, placing.Of
	}
	if design, isDesign := champion.Warrior.(genome.Design); e.show && isDesign {
		c.champion = "\n" + design.Source(sim.Header{})
	} else if e.show {
		c.champion = "\n" + run.Game.Print(program, sim.Header{})
	}
	return nil
}
