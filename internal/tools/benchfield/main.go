// Benchfield trains on a field's train/ folder, scores each champion on its test/ folder,
// and prints the medians over several seeds. It is how the defaults are chosen: see
// `make bench-field`.
//
// Each argument is a variant: config keys with semicolons between them, laid over the
// defaults, or else "default".
//
//	benchfield -rules nano -battles 20000000 default 'search.islands=1;fitness.caution=2'
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

type experiment struct {
	evolve             string
	rules, train, test string
	stop               string
	seeds, firstSeed   int
	workers, sample    int
}

func main() {
	var e experiment
	flag.StringVar(&e.evolve, "evolve", "bin/evolve", "the command under test, which also scores")
	flag.StringVar(&e.rules, "rules", "nano", "the rules")
	fields := flag.String("fields", "../shared/games/field", "the folder that has a field for each rules")
	flag.StringVar(&e.train, "train", "", "train on these in place of the field's, or on @builtin")
	flag.StringVar(&e.test, "test", "", "score on these in place of the field's")
	duration := flag.Duration("time", time.Minute, "the budget of each run")
	battles := flag.Int64("battles", 0, "a budget of battles in its place, which a busy machine does not change")
	flag.IntVar(&e.seeds, "seeds", 3, "the number of seeds")
	flag.IntVar(&e.firstSeed, "seed", 1, "the first seed")
	flag.IntVar(&e.workers, "workers", runtime.GOMAXPROCS(0), "the cores to use")
	flag.IntVar(&e.sample, "sample", 142, "score champions on so many starts against each opponent")
	flag.Parse()

	e.stop = fmt.Sprintf("search.time = %q", duration)
	if *battles > 0 {
		e.stop = fmt.Sprint("search.battles = ", *battles)
	}
	for name, folder := range map[string]*string{"train": &e.train, "test": &e.test} {
		if *folder == "" {
			*folder = filepath.Join(*fields, e.rules, name)
		}
	}
	for _, variant := range flag.Args() {
		if err := e.compare(variant); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
}

// A result is one run's champion, and what the run took.
type result struct {
	train, test, seconds, battles float64
}

// compare prints a variant's figures seed by seed, with their medians.
func (e experiment) compare(variant string) error {
	var train, test, seconds, battles []float64
	for seed := range e.seeds {
		r, err := e.run(variant, e.firstSeed+seed)
		if err != nil {
			return err
		}
		train, test = append(train, r.train), append(test, r.test)
		seconds, battles = append(seconds, r.seconds), append(battles, r.battles)
	}
	fmt.Printf("%s %s\n  test %.1f: median %.1f\n  train %.1f: median %.1f; %.0f battles in %.0f CPU seconds\n",
		e.rules, variant, test, median(test), train, median(train), median(battles), median(seconds))
	return nil
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

func (e experiment) run(variant string, seed int) (r result, err error) {
	folder, err := os.MkdirTemp("", "benchfield")
	if err != nil {
		return r, err
	}
	defer os.RemoveAll(folder)
	config, db := filepath.Join(folder, "hill.toml"), filepath.Join(folder, "runs.db")
	keys := "fitness.finish = 'sample';" + strings.TrimPrefix(variant, "default")
	if err := os.WriteFile(config, []byte(e.stop+"\n"+strings.ReplaceAll(keys, ";", "\n")), 0o666); err != nil {
		return r, err
	}
	workers := strconv.Itoa(e.workers)
	search := exec.Command(e.evolve, "-config", config, "-rules", e.rules, "-hill", e.train, "-db", db,
		"-seed", strconv.Itoa(seed), "-workers", workers)
	if said, err := search.CombinedOutput(); err != nil {
		return r, fmt.Errorf("%w\n%s", err, said)
	}
	r.seconds = (search.ProcessState.UserTime() + search.ProcessState.SystemTime()).Seconds()

	var rows []struct {
		Source  string
		Battles float64
	}
	const champion = "SELECT source, (SELECT sum(battles) FROM generations) AS battles FROM champions"
	if err := e.ask(&rows, "query", "-json", "-db", db, champion); err != nil || len(rows) == 0 {
		return r, errors.Join(err, errors.New("the run has no champion"))
	}
	warrior := filepath.Join(folder, "champion")
	if err := os.WriteFile(warrior, []byte(rows[0].Source), 0o666); err != nil {
		return r, err
	}
	r.battles = rows[0].Battles
	for _, set := range []struct {
		hill   string
		sample int
		score  *float64
	}{{e.train, max(e.sample/4, 2), &r.train}, {e.test, e.sample, &r.test}} {
		var scores []struct{ Score float64 }
		if err := e.ask(&scores, "score", "-json", "-config", config, "-rules", e.rules, "-hill", set.hill,
			"-sample", strconv.Itoa(set.sample), "-workers", workers, warrior); err != nil {
			return r, err
		}
		*set.score = scores[0].Score
	}
	return r, nil
}

// ask runs a command that prints JSON.
func (e experiment) ask(answer any, args ...string) error {
	output, err := exec.Command(e.evolve, args...).Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		return fmt.Errorf("evolve %s: %s", args[0], failure.Stderr)
	} else if err != nil {
		return err
	}
	return json.Unmarshal(output, answer)
}
