// Benchsearch compares search settings at a fixed budget over several seeds. It is
// how the presets' defaults are chosen: see `make bench-search`.
//
// Each argument is a variant: config keys with semicolons between them, laid over
// the defaults, or one of the names default, random and climber.
//
//	benchsearch -rules nano -battles 20000000 default 'search.islands=1;fitness.caution=2'
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/engine"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// The two baselines race and deepen as the default does, so they differ from it
// only in how they search.
const alone = "search.population=1;search.islands=1;search.founders=1;search.restart_after=0;search.archive_share=0;search.adapt=false"

var named = map[string]string{
	"default": "",
	"climber": alone + ";search.children=32",
	"random":  alone + ";search.random_share=1",
}

type experiment struct {
	rules, hill, validation string
	stops                   configs.Stops
	seeds, firstSeed        int
	workers, sample         int
}

func main() {
	var e experiment
	flag.StringVar(&e.rules, "rules", "nano", "the rules")
	flag.StringVar(&e.hill, "hill", configs.Builtin, "the hill")
	flag.StringVar(&e.validation, "validation", "", "warriors to score each champion on too")
	battles := flag.Int64("battles", 20_000_000, "the budget of each run")
	duration := flag.Duration("time", 0, "a budget of time in its place")
	flag.IntVar(&e.seeds, "seeds", 5, "the number of seeds")
	flag.IntVar(&e.firstSeed, "seed", 1, "the first seed")
	flag.IntVar(&e.workers, "workers", runtime.GOMAXPROCS(0), "the cores to use")
	flag.IntVar(&e.sample, "sample", fitness.EveryStart, "score champions on so many starts against each opponent")
	flag.Parse()
	if e.stops.Battles = battles; *duration > 0 {
		e.stops = configs.Stops{Time: &configs.Duration{Duration: *duration}}
	}
	for _, variant := range flag.Args() {
		if err := e.compare(context.Background(), variant); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
}

// compare prints a variant's scores seed by seed, with their median and spread.
func (e experiment) compare(ctx context.Context, variant string) error {
	keys, isNamed := named[variant]
	if !isNamed {
		keys = variant
	}
	var scores, points, unseen, candidates []float64
	began := time.Now()
	for seed := range e.seeds {
		result, err := e.run(ctx, strings.ReplaceAll(keys, ";", "\n"), int64(e.firstSeed+seed))
		if err != nil {
			return err
		}
		scores, points = append(scores, result.card.Score), append(points, float64(result.card.Points))
		unseen, candidates = append(unseen, result.unseen), append(candidates, float64(result.candidates))
	}
	mean, spread := stat.MeanStdDev(scores, nil)
	fmt.Printf("%s %s\n  score %.1f: median %.1f, mean %.1f, standard deviation %.1f\n", e.rules, variant, scores, median(scores), mean, spread)
	if e.validation != "" {
		fmt.Printf("  validation %.1f: median %.1f\n", unseen, median(unseen))
	}
	fmt.Printf("  points %.0f; median candidates %.0f; %.1f s a run\n", points, median(candidates), time.Since(began).Seconds()/float64(e.seeds))
	return nil
}

func median(values []float64) float64 {
	return stat.Quantile(0.5, stat.Empirical, slices.Sorted(slices.Values(values)), nil)
}

type result struct {
	card       *fitness.Card
	unseen     float64
	candidates int64
}

func (e experiment) run(ctx context.Context, keys string, seed int64) (r result, err error) {
	config, err := configs.Parse(sim.Source{Name: "variant", Text: keys}, e.rules)
	if err != nil {
		return r, err
	}
	config.Hill.Warriors, config.Search.Seed, config.Search.Stops = []string{e.hill}, &seed, e.stops
	rules, err := engine.OpenRules(config)
	if err != nil {
		return r, err
	}
	judge := rules.Judge(e.workers)
	champion, err := evolve(ctx, rules, judge.Runner, func(progress engine.Progress) { r.candidates = progress.Candidates })
	if err != nil {
		return r, err
	}
	if r.card, err = e.score(ctx, rules, judge, champion); err != nil || e.validation == "" {
		return r, err
	}
	config.Hill.Warriors = []string{e.validation}
	unseen, err := e.score(ctx, rules, judge, champion)
	if err == nil {
		r.unseen = unseen.Score
	}
	return r, err
}

// evolve makes a whole run in a database of its own, and gives the playoff's winner.
func evolve(ctx context.Context, rules *engine.Rules, runner fitness.Runner, report func(engine.Progress)) (sim.Warrior, error) {
	inputs, err := rules.Inputs(quiet)
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "benchsearch")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	store, err := runs.Open(ctx, filepath.Join(folder, "runs.db"), runs.Create)
	if err != nil {
		return nil, err
	}
	defer store.Close()
	run, err := engine.Start(ctx, store, rules, inputs, runner)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	if err := run.Search(ctx, report); err != nil {
		return nil, err
	}
	winner, err := run.Playoff(ctx)
	if err != nil {
		return nil, err
	}
	return winner.Warrior, nil
}

func (e experiment) score(ctx context.Context, rules *engine.Rules, judge fitness.Judge, warrior sim.Warrior) (*fitness.Card, error) {
	hill, err := rules.LoadHill(quiet)
	if err != nil {
		return nil, err
	}
	// Reversed, the opponents take other seats, and so other starts than the search saw.
	opponents := slices.Clone(hill.Opponents)
	slices.Reverse(opponents)
	cards, err := judge.Cards(ctx, fitness.NewHill(opponents, hill.Objective), []fitness.Request{{Warrior: warrior, Sample: e.sample}})
	if err != nil {
		return nil, err
	}
	return cards[0], nil
}

func quiet(string) {}
