package loop

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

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
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(max(r.dispatch.Cores(), 1), runtime.GOMAXPROCS(0)))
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

// ownPartner makes a sparring partner of the best warrior that is none yet, if the champion beats
// the hill and the partners so far. There would be nothing left to learn otherwise.
func (r *Run) ownPartner() []runs.Entrant {
	const beaten = 0.95 // of the highest score
	hall := r.evolution.Hall()
	score, met := 0.0, 0
	for _, matchup := range hall[0].Rating.Matchups {
		score, met = score+matchup.Score(), met+min(matchup.Battles(), 1)
	}
	partners := slices.DeleteFunc(slices.Clone(r.inputs.Seeds), func(e runs.Entrant) bool { return e.Role != runs.Sparring })
	if !r.Config.Hill.SparWhenBeaten || score <= beaten*hall[0].Rating.TopScore()*float64(met) || len(partners) >= mostSeats {
		return nil
	}
	partner := runs.Entrant{Name: fmt.Sprintf("champion-%d%s", r.evolution.Next(), r.Preset.Endings[0]), Role: runs.Sparring}
	for _, opponent := range r.hill.Opponents {
		partner.Weight += opponent.Weight / float64(r.HillSize())
		partner.RankWeight += opponent.RankWeight / float64(r.HillSize())
	}
	for _, famous := range hall {
		program := genome.Program(famous.Warrior)
		partner.Source, partner.Code = r.Game.Print(program, sim.Header{}), melee.Replace(r.hill.Opponents[0].Warrior, program).Code()
		if !slices.ContainsFunc(partners, func(e runs.Entrant) bool { return e.Code == partner.Code }) {
			return []runs.Entrant{partner}
		}
	}
	return nil
}
