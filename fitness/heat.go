package fitness

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/evolve/evolve/sim"
)

// A Heat is a batch of candidates to race, for the calls of search.Search. Each
// race stands alone, so any part of Entries is a heat too. A run has no heats: it
// races children inside its islands' tasks.
type Heat struct {
	Hill *Hill
	Pace Pace
	// NicheBars is the fitness to beat in each niche, for entries that ask for it.
	NicheBars []float64
	// KeepTwins lets a child that plays just as its parent does finish.
	KeepTwins bool
	Entries   []Entry
}

// An Entry is one candidate of a [Heat].
type Entry struct {
	Warrior sim.Warrior
	// Sample is how many starts it must play against each opponent to finish.
	Sample int
	// Guide is the card that it is expected to resemble. Without one it is not
	// raced, and finishes whatever it scores.
	Guide *Card
	// Parent is the warrior that earned Guide, if the candidate is its child.
	Parent sim.Warrior
	// Bar is the fitness that it must beat. With ForNiche, the bar is its niche's.
	Bar      float64
	ForNiche bool
}

// A Verdict is how a race ended.
type Verdict struct {
	Fate    Fate
	Battles int
	Niche   int
	// Card is set for a candidate that finished, above its bar or not.
	Card *Card
}

// A Pace says how soon a race gives up.
type Pace struct {
	// Shares and Leads have an entry for each seat, which races no longer read.
	Shares, Leads []float64
	// Opening is the number of battles before the first check.
	Opening int
	// Caution is how many standard errors a candidate may lie below its bar.
	Caution float64
}

// Pace gives a pace in which every opponent has the share of its weight.
func (h *Hill) Pace(_ []*Card, opening int, caution float64) Pace {
	pace := Pace{Leads: make([]float64, len(h.Opponents)), Opening: opening, Caution: caution}
	for _, opponent := range h.Opponents {
		pace.Shares = append(pace.Shares, opponent.Weight/h.weight)
	}
	return pace
}

// Race implements [Runner].
func (p *Pool) Race(ctx context.Context, heat Heat) ([]Verdict, error) {
	if err := heat.Hill.Check(); err != nil {
		return nil, err
	}
	verdicts := make([]Verdict, len(heat.Entries))
	return verdicts, p.share(ctx, len(verdicts), func(w *worker, i int) (err error) {
		verdicts[i], err = heat.race(ctx, w, heat.Entries[i])
		return err
	})
}

// race doubles a candidate's sample until it is whole, or the bar is out of reach.
func (h *Heat) race(ctx context.Context, w *worker, entry Entry) (Verdict, error) {
	profile := w.arena.Profile(entry.Warrior)
	verdict := Verdict{Niche: NicheOf(profile)}
	switch {
	case entry.Sample < 1:
		return verdict, fmt.Errorf("an entry's sample is %d, and must be at least 1", entry.Sample)
	case entry.ForNiche && verdict.Niche < len(h.NicheBars):
		entry.Bar = h.NicheBars[verdict.Niche]
	case entry.ForNiche:
		entry.Bar = math.Inf(-1)
	}
	sample := entry.Sample
	if entry.Guide != nil {
		sample = min(sample, 1+h.Pace.Opening/len(h.Hill.Opponents))
		if profile.Doomed {
			verdict.Fate = Doomed
			return verdict, nil
		}
	}
	for card := (*Card)(nil); ; sample = min(Deeper(sample), entry.Sample) {
		var err error
		if card, err = w.card(ctx, h.Hill, Request{Warrior: entry.Warrior, Sample: sample, Known: card}); err != nil {
			return verdict, err
		}
		verdict.Battles = card.Played()
		if card.Sample >= entry.Sample {
			verdict.Card = card
			hasParent := entry.Parent != nil && entry.Guide != nil
			if !h.KeepTwins && hasParent && slices.Equal(card.Matchups, entry.Guide.Matchups) {
				verdict.Fate, verdict.Card = Twin, nil
			}
			return verdict, nil
		}
		// The interval is of scores, two standard errors wide, and leaves out sparring.
		if h.Hill.optimisticFitness(entry.Guide, card, h.Pace.Caution*h.Hill.Interval(card)/2) < entry.Bar {
			verdict.Fate = Outrun
			return verdict, nil
		}
	}
}

// optimisticFitness estimates a fitness from a guide's, if every matchup's value were higher by luck.
func (h *Hill) optimisticFitness(guide, card *Card, luck float64) float64 {
	fitness := guide.Fitness
	for seat, known := range guide.Matchups {
		gain := h.Objective.Value(card.Matchups[seat]) + luck - h.Objective.Value(known)
		fitness += float64(h.Opponents[seat].Weight / h.weight * h.Objective.Slope(known) * gain)
	}
	return fitness
}

// card answers a request on this worker alone.
func (w *worker) card(ctx context.Context, hill *Hill, request Request) (*Card, error) {
	judge, matchups := Judge{Game: w.game}, make([]Matchup, len(hill.Opponents))
	for seat, opponent := range hill.Opponents {
		var bout Bout
		bout, matchups[seat] = judge.remainder(request, opponent.Warrior, seat)
		results := make([]sim.Result, bout.To-bout.From)
		if err := w.play(ctx, bout, results); err != nil {
			return nil, err
		}
		matchups[seat].Add(results)
	}
	return hill.Card(matchups), nil
}
