// Benchfield draws a search's learning curve on a field of real warriors: the champion's score at
// 1, 4 and 16 times a budget, for several seeds. docs/performance.md says how to get a field.
//
// Each argument is a variant: "default", "random" for the best of random warriors, or settings
// with semicolons between them. Later variants are compared with the first, seed by seed.
//
//	benchfield -rules nano -contest known -battles 32e6 default random 'search.parts=[];search.islands=4'
//
// Choose defaults only with -train-only, which never reads a test folder.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"runtime"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"
)

func main() {
	var e experiment
	flag.StringVar(&e.rules, "rules", "nano", "the rules")
	flag.StringVar(&e.fields, "fields", "../shared/games/field", "the folder that has a field for each rules")
	flag.StringVar(&e.contest, "contest", known, "known: train on the whole field, for its recursive score; "+
		"unseen: train on train/, and score on test/")
	flag.BoolVar(&e.trainOnly, "train-only", false, "take train/ for the whole field, and a third of it for test/")
	flag.IntVar(&e.opponents, "opponents", 0, "train on only so many, which differ from seed to seed")
	flag.Float64Var(&e.battles, "battles", 0, "the largest budget, in battles, which a busy machine does not change")
	flag.DurationVar(&e.time, "time", time.Minute, "the largest budget, without -battles")
	flag.IntVar(&e.workers, "workers", runtime.GOMAXPROCS(0), "the cores to use")
	flag.IntVar(&e.sample, "sample", 142, "score champions on so many starts against each opponent")
	flag.BoolVar(&e.show, "show", false, "print each run's last champion")
	seeds, firstSeed := flag.Int("seeds", 3, "the number of seeds"), flag.Int("seed", 1, "the first seed")
	flag.Parse()
	if e.contest != known && e.contest != unseen {
		log.Fatalf("-contest is %s or %s", known, unseen)
	}

	var first []curve
	for _, variant := range flag.Args() {
		fmt.Printf("%s, %s: %s\n", e.rules, e.contest, variant)
		var curves []curve
		for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
			c, err := e.run(context.Background(), variant, seed)
			if err != nil {
				log.Fatal(err)
			}
			fmt.Printf("  seed %-3d %s\n", seed, c)
			curves = append(curves, c)
		}
		summarize(curves, first)
		if first == nil {
			first = curves
		}
	}
}

// summarize prints the medians, and the mean lead over the first variant with its standard error.
func summarize(curves, first []curve) {
	var medians, leads string
	for point := range multiples {
		var scores, differences []float64
		for seed, c := range curves {
			if scores = append(scores, c.scores[point]); first != nil {
				differences = append(differences, c.scores[point]-first[seed].scores[point])
			}
		}
		slices.Sort(scores)
		medians += fmt.Sprintf("%7.1f", (scores[len(scores)/2]+scores[(len(scores)-1)/2])/2)
		if first != nil {
			mean, deviation := stat.MeanStdDev(differences, nil)
			leads += fmt.Sprintf("  %+.1f±%.1f", mean, deviation/math.Sqrt(float64(len(differences))))
		}
	}
	fmt.Printf("  median   %s\n", medians)
	if first != nil {
		fmt.Printf("  lead     %s\n", leads)
	}
}
