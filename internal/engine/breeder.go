package engine

import (
	"context"
	"slices"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/search"
	"github.com/evolve/evolve/sim"
)

// A breeder takes a search through its generations, on a hill.
type breeder struct {
	config *configs.Config
	judge  fitness.Judge
	search *search.Search
	// hill scores warriors, and ring selects them: it adds the sparring partners.
	hill, ring *fitness.Hill
	partners   []fitness.Opponent
}

func (b *breeder) seat(hill *fitness.Hill, partners []fitness.Opponent) {
	b.hill, b.partners = hill, partners
	b.ring = fitness.NewHill(slices.Concat(hill.Opponents, partners), hill.Objective)
}

// planOf is the search that a config asks for, on a hill of so many opponents.
// The config must have its seed.
func planOf(config *configs.Config, opponents int, codec genome.Codec, seeds []sim.Warrior) search.Plan {
	const fewestBattles = 12 // on which a warrior is ever judged
	plan := search.Plan{
		Settings: config.Search.Settings, Sampling: config.Fitness.Sampling, Seed: uint64(*config.Search.Seed),
		Codec: codec, Objective: config.Fitness.Objective, Seeds: seeds, KeepRejects: config.Storage.KeepRejects,
	}
	plan.Sample = max(plan.Sample, fewestBattles/max(opponents, 1))
	if !config.Fitness.Racing {
		plan.Sample = fitness.EveryStart
	}
	return plan
}

// race breeds a generation's children, and lets the survivors in.
func (b *breeder) race(ctx context.Context) error {
	var cards []*fitness.Card
	for _, member := range b.search.Population() {
		cards = append(cards, member.Card)
	}
	heat := fitness.Heat{
		Hill: b.ring, Pace: b.ring.Pace(cards, b.config.Fitness.Opening, b.config.Fitness.Caution),
		NicheBars: b.search.NicheBars(), Entries: b.search.Ask(),
	}
	for {
		if !b.config.Fitness.Racing {
			for i := range heat.Entries {
				heat.Entries[i].Guide, heat.Entries[i].Parent = nil, nil
			}
		}
		verdicts, err := b.judge.Runner.Race(ctx, heat)
		if err != nil {
			return err
		}
		if heat.Entries = b.search.Tell(verdicts); len(heat.Entries) == 0 {
			return nil
		}
	}
}

// settle deepens the cards that need it, and ends the generation.
func (b *breeder) settle(ctx context.Context) (search.Generation, error) {
	cards, err := b.judge.Cards(ctx, b.ring, b.search.Doubts())
	if err != nil {
		return search.Generation{}, err
	}
	b.search.Settle(cards)
	return b.search.Close(), nil
}

// Playoff races the hall of fame against each other, and gives the winner.
func (b *breeder) Playoff(ctx context.Context) (*search.Individual, error) {
	hall := b.search.Hall()
	field := make([]fitness.Request, len(hall))
	for i, famous := range hall {
		field[i] = fitness.Request{Warrior: famous.Warrior, Sample: fitness.Deeper(famous.Card.Sample), Known: famous.Card}
	}
	winner, err := b.judge.Playoff(ctx, b.hill, field)
	return hall[winner], err
}
