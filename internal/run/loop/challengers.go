package loop

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
)

// harderPartners gives more sparring partners, if the champion beats the hill and the partners
// so far. There would be nothing left to learn otherwise.
func (r *Run) harderPartners(ctx context.Context) ([]runs.Entrant, error) {
	known := slices.DeleteFunc(slices.Clone(r.inputs.Seeds), func(e runs.Entrant) bool { return e.Role != runs.Sparring })
	champion, generation := r.evolution.Hall()[0], r.evolution.Next()
	if !r.Config.Hill.SparWhenBeaten || !beatsAll(champion.Rating) || len(known) >= mostSeats {
		return nil, nil
	}
	program := genome.Program(champion.Warrior)
	challengers, err := r.breedChallengers(ctx, program)
	if err != nil {
		return nil, err
	}
	var partners []runs.Entrant
	add := func(name string, opponent sim.Warrior) {
		if opponent != nil && !slices.ContainsFunc(known, func(e runs.Entrant) bool { return e.Code == opponent.Code() }) {
			partner := r.averagePartner(name, opponent)
			known, partners = append(known, partner), append(partners, partner)
		}
	}
	for i, challenger := range challengers {
		add(fmt.Sprintf("challenger-%d-%d", generation, i+1), challenger)
	}
	// More of its own champions would breed a warrior that beats only their kind.
	if bits.OnesCount(uint(generation)) == 1 {
		add(fmt.Sprintf("champion-%d", generation), melee.Replace(r.hill.Opponents[0].Warrior, program))
	}
	return partners, nil
}

func beatsAll(rating *fitness.Rating) bool {
	const share = 0.95 // of the highest score
	score, met := 0.0, 0
	for _, matchup := range rating.Matchups {
		score, met = score+matchup.Score(), met+min(matchup.Battles(), 1)
	}
	return score > share*rating.TopScore()*float64(met)
}

// averagePartner weighs as much as the hill's average opponent.
func (r *Run) averagePartner(name string, opponent sim.Warrior) runs.Entrant {
	partner := runs.Entrant{
		Name: name + r.Preset.Endings[0], Source: r.Game.Print(opponent, sim.Header{}), Code: opponent.Code(), Role: runs.Sparring,
	}
	for _, other := range r.hill.Opponents {
		partner.Weight += other.Weight / float64(r.HillSize())
		partner.RankWeight += other.RankWeight / float64(r.HillSize())
	}
	return partner
}

// breedChallengers tries a few of the hill's opponents, and gives nil for each that comes to nothing.
func (r *Run) breedChallengers(ctx context.Context, champion sim.Warrior) ([]sim.Warrior, error) {
	const tries = 4
	operators := slices.Clone(r.Preset.Codec(r.Game, genome.Examples{}).Operators())
	operators = slices.DeleteFunc(operators, func(o genome.Operator) bool { return o.Crosses })
	challengers := make([]sim.Warrior, tries)
	group, ctx := r.localCores(ctx)
	for i := range challengers {
		// The first partners have the streams up to mostSeats.
		chance := rand.New(rand.NewPCG(uint64(*r.Config.Search.Seed), uint64(mostSeats+tries*r.evolution.Next()+i)))
		opponent := r.hill.Opponents[chance.IntN(r.HillSize())].Warrior
		group.Go(func() (err error) {
			challengers[i], err = breedChallenger(ctx, chance, r.Game, operators, opponent, champion)
			return err
		})
	}
	return challengers, group.Wait()
}

// breedChallenger mutates an opponent against the champion, until it keeps that to half the highest score.
// It gives nil if that does not come soon. Such a mutant shows where the champion wins only by luck.
func breedChallenger(
	ctx context.Context, chance *rand.Rand, game sim.Game, operators []genome.Operator, opponent, champion sim.Warrior,
) (sim.Warrior, error) {
	const mutations, battles = 32, 16
	hardest := math.Inf(1)
	for range mutations {
		mutant := operators[chance.IntN(len(operators))].Apply(chance, melee.Member(opponent), nil)
		if mutant == nil {
			continue
		}
		mutant = melee.Replace(opponent, mutant)
		hill := fitness.NewHill([]fitness.Opponent{{Warrior: mutant, Weight: 1}}, fitness.Score)
		list := fitness.NewList(game, hill)
		played, err := list.NewPlayer().Examine(ctx, list.Sample(0, battles), champion)
		if err != nil {
			return nil, err
		}
		switch rating := hill.Rating(list.Matchups(played, champion)); {
		case rating.Matchups[0].Cut > 0: // it would only slow the search down
		case rating.Score <= rating.TopScore()/2:
			return mutant, nil
		case rating.Fitness <= hardest:
			opponent, hardest = mutant, rating.Fitness
		}
	}
	return nil, nil
}
