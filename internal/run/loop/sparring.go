package loop

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
)

// A hill of mostSeats is varied enough without more partners.
const mostSeats = 280

// makePartners makes the sparring partners. A search learns the very constants of a
// small hill. Against mutants that are about as strong, only what beats their kind pays.
func (r *Run) makePartners(ctx context.Context) ([]runs.Entrant, error) {
	originals, err := r.Opponents(r.inputs.Opponents, runs.OnHill)
	count := min(r.Config.Hill.Sparring*len(originals), mostSeats-len(originals))
	if err != nil || count <= 0 {
		return nil, err
	}
	list := fitness.NewList(r.Game, r.hill)
	operators := r.Preset.Codec(r.Game, genome.Examples{Priors: setup.WarriorsOf(originals)}).Operators()
	mutants := make([]sim.Warrior, count)
	original := func(i int) fitness.Opponent { return originals[i*len(originals)/count] }
	group, ctx := r.localCores(ctx)
	for i := range mutants {
		group.Go(func() (err error) {
			chance := rand.New(rand.NewPCG(uint64(*r.Config.Search.Seed), uint64(1+i)))
			mutants[i], err = mutateFar(ctx, chance, list, operators, melee.Member(original(i).Warrior))
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var partners []runs.Entrant
	for i, mutant := range mutants {
		if from := original(i); mutant != melee.Member(from.Warrior) {
			partners = append(partners, runs.Entrant{
				Name: from.Name, Source: r.Game.Print(mutant, sim.Header{}), Code: melee.Replace(from.Warrior, mutant).Code(),
				Role: runs.Sparring, Weight: from.Weight, RankWeight: from.RankWeight,
			})
		}
	}
	return partners, nil
}

// localCores is a group that keeps to the cores that the run may use on this machine.
func (r *Run) localCores(ctx context.Context) (*errgroup.Group, context.Context) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(max(r.dispatch.Cores(), 1), runtime.GOMAXPROCS(0)))
	return group, ctx
}

// mutateFar offers a warrior many mutations. It takes those that change how it plays, and
// leave it about as strong as it was.
func mutateFar(
	ctx context.Context, chance *rand.Rand, list *fitness.List, operators []genome.Operator, warrior sim.Warrior,
) (sim.Warrior, error) {
	const mutations, slack, battles = 150, 12, 200
	player, sample := list.NewPlayer(), list.Sample(0, battles)
	known, err := player.Examine(ctx, sample, warrior)
	if err != nil {
		return nil, err
	}
	baseline, terms := list.NewBaseline(known, warrior), fitness.Terms{Bar: known.Rating.Fitness - slack, Opening: 8, TwinAt: 48}
	var race fitness.Race
	for range mutations {
		operator := operators[chance.IntN(len(operators))]
		if operator.Crosses {
			continue
		}
		mutant := operator.Apply(chance, warrior, nil)
		if mutant == nil {
			continue
		}
		terms.Turn = chance.Float64()
		race.Begin(baseline, mutant, terms)
		if err := race.Run(ctx, player, math.MaxInt64, 0); err != nil {
			return nil, err
		}
		if fate, _ := race.Fate(); fate == fitness.Finished && race.Hope() >= terms.Bar {
			warrior, baseline = mutant, list.NewBaseline(race.Evidence(), mutant)
		}
	}
	return warrior, nil
}
