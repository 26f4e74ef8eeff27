package engine

import (
	"context"
	"math/rand/v2"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

const (
	// A hill of so many warriors is varied enough, so partners fill it no further.
	fullRing = 280
	// A partner is offered so many mutations. It takes those that change how it
	// plays, and leave it within the slack of its original's fitness on about so
	// many battles. That is about one in fifteen.
	driftSteps, driftSlack, driftBattles = 150, 12, 200
)

// A drifter is a mutant of an opponent, on its way to being a sparring partner.
type drifter struct {
	original fitness.Opponent
	bar      float64
	warrior  sim.Warrior
	card     *fitness.Card
}

// recruit makes and seats the sparring partners, and counts the battles that it
// took. A search learns the very constants of a small hill. Against mutants that
// are about as strong, only what beats their kind pays.
func (r *Run) recruit(ctx context.Context) (entrants []runs.Entrant, battles int, err error) {
	count := min(r.Config.Hill.Sparring*r.fixedSeats, fullRing-r.fixedSeats)
	if count <= 0 {
		return nil, 0, nil
	}
	drifters, battles, err := r.drift(ctx, count)
	if err != nil {
		return nil, 0, err
	}
	for _, d := range drifters {
		if code := d.warrior.Code(); code != d.original.Warrior.Code() {
			entrants = append(entrants, runs.Entrant{
				Name: d.original.Name, Source: r.Game.Print(d.warrior, sim.Header{}), Code: code, Role: runs.Sparring, Weight: d.original.Weight,
			})
		}
	}
	partners, err := r.decode(entrants, runs.Sparring)
	r.seat(r.hill, partners)
	return entrants, battles, err
}

// drift takes so many copies of the opponents, dealt evenly, on a random walk.
func (r *Run) drift(ctx context.Context, count int) (drifters []drifter, battles int, err error) {
	originals := r.hill.Opponents
	sample := max(driftBattles/len(originals), 2)
	requests := make([]fitness.Request, len(originals))
	for i, original := range originals {
		requests[i] = fitness.Request{Warrior: original.Warrior, Sample: sample}
	}
	cards, err := r.judge.Cards(ctx, r.hill, requests)
	if err != nil {
		return nil, 0, err
	}
	for _, card := range cards {
		battles += card.Battles
	}
	for i := range count {
		seat := i * len(originals) / count
		drifters = append(drifters, drifter{originals[seat], cards[seat].Fitness - driftSlack, originals[seat].Warrior, cards[seat]})
	}

	operators := r.Preset.Codec(r.Game, genome.Lore{Priors: warriorsOf(originals)}).Operators()
	chance := rand.New(rand.NewPCG(uint64(*r.Config.Search.Seed), 1))
	// Any mutation will do, so none is given the benefit of the doubt.
	heat := fitness.Heat{Hill: r.hill, Pace: r.hill.Pace(cards, r.Config.Fitness.Opening, 0)}
	for range driftSteps {
		heat.Entries = nil
		for _, d := range drifters {
			mutant := vary(chance, operators, d.warrior, drifters[chance.IntN(count)].warrior)
			heat.Entries = append(heat.Entries, fitness.Entry{Warrior: mutant, Sample: sample, Guide: d.card, Parent: d.warrior, Bar: d.bar})
		}
		verdicts, err := r.judge.Runner.Race(ctx, heat)
		if err != nil {
			return nil, 0, err
		}
		for i, verdict := range verdicts {
			battles += verdict.Battles
			if d := &drifters[i]; verdict.Card != nil && verdict.Card.Fitness >= d.bar {
				d.warrior, d.card = heat.Entries[i].Warrior, verdict.Card
			}
		}
	}
	return drifters, battles, nil
}

// vary applies any one operator, and gives the parent back if that one cannot.
func vary(chance *rand.Rand, operators []genome.Operator, parent, mate sim.Warrior) sim.Warrior {
	operator := operators[chance.IntN(len(operators))]
	if !operator.Crosses {
		mate = nil
	}
	if child := operator.Apply(chance, parent, mate); child != nil {
		return child
	}
	return parent
}
