package fitness

import (
	"context"
	"fmt"
	"slices"
)

// MaxRanked is the limit on the warriors of a ranking, whose table of pairs is quadratic.
const MaxRanked = 2000

// A Ranker plays the warriors of a hill against each other. A ranking depends on the warriors
// and on the work allowed, and never on what the cache holds or on who plays.
type Ranker struct {
	Judge
	System
	// WorkPerSecond turns seconds into the game's work.
	WorkPerSecond int64
	// Cache and OnProgress may be nil. The latter is told the share of the work that is done,
	// but only while battles are really being played.
	Cache      Cache
	OnProgress func(share float64)
}

// A Ranking is the order of a hill's own warriors.
type Ranking struct {
	// Standings are best first.
	Standings []Standing
	// Pairings has every pair, even those that have played nothing.
	Pairings []Pairing
	// Hill is the opponents again, each with its standing and its rank weight.
	Hill *Hill
}

// FullSeconds is the work of a full ranking of so many warriors, in seconds of one core.
func FullSeconds(warriors int) float64 {
	const least, perWarrior = 20, 0.4
	return max(least, perWarrior*float64(warriors))
}

// Rank spends about so many seconds of one core, or less if that plays every start. It goes
// in stages, each four times the work of the one before, and each gives most of its battles
// to the warriors that may be among the leaders and whose order is still in doubt.
func (r Ranker) Rank(ctx context.Context, opponents []Opponent, seconds float64) (*Ranking, error) {
	const firstBattles, growth = 16, 4
	robin, err := r.begin(ctx, opponents)
	if err != nil {
		return nil, err
	}
	budget := seconds * float64(r.WorkPerSecond)
	robin.budget = budget
	depths, price := make([]float64, len(robin.pairings)), 0.0
	for battles, last := float64(firstBattles), false; robin.left > 0; {
		spent, left := robin.spent, robin.left
		robin.deepen(depths, battles)
		if err := robin.play(ctx, func(pair int) int { return int(depths[pair] + robin.chance(pair)) }); err != nil {
			return nil, err
		}
		if robin.left < left {
			price = (robin.spent - spent) / float64(left-robin.left)
		}
		if last || robin.spent >= budget {
			break
		} else if price == 0 {
			continue
		}
		stage := budget
		for stage/growth > 2*robin.spent {
			stage /= growth
		}
		battles, last = (stage-robin.spent)/price, stage == budget
		// Play all that is left if it fits, once enough has been played to trust the price.
		if whole := robin.spent + float64(float64(robin.left)*price); whole <= budget && robin.spent >= whole/100 {
			robin.budget = whole
			return robin.finish(ctx, EveryStart)
		}
	}
	return robin.ranking(), nil
}

// RankEvenly plays so many starts of every pair, whatever they cost.
func (r Ranker) RankEvenly(ctx context.Context, opponents []Opponent, sample int) (*Ranking, error) {
	robin, err := r.begin(ctx, opponents)
	if err != nil {
		return nil, err
	}
	return robin.finish(ctx, sample)
}

func (r Ranker) begin(ctx context.Context, opponents []Opponent) (*roundRobin, error) {
	if len(opponents) > MaxRanked {
		return nil, fmt.Errorf("%d warriors are over a ranking's limit of %d", len(opponents), MaxRanked)
	}
	if err := NewHill(opponents, r.Objective).Check(); err != nil {
		return nil, err
	}
	return newRoundRobin(ctx, r, opponents), nil
}

func (r *roundRobin) finish(ctx context.Context, sample int) (*Ranking, error) {
	if err := r.play(ctx, func(int) int { return sample }); err != nil {
		return nil, err
	}
	return r.ranking(), nil
}

func (r *roundRobin) ranking() *Ranking {
	standings, opponents := r.Standings(r.weights, r.pairings), slices.Clone(r.opponents)
	for i, standing := range standings {
		opponents[standing.Warrior].Standing, opponents[standing.Warrior].RankWeight = &standings[i], standing.RankWeight
	}
	return &Ranking{Standings: standings, Pairings: r.pairings, Hill: NewHill(opponents, r.Objective)}
}

// deepen shares so many more battles among the pairs. A pair's share follows how much each of
// its warriors needs a better score, times how much the other counts in that score.
func (r *roundRobin) deepen(depths []float64, battles float64) {
	needs, counts := r.needs()
	share := func(p *Pairing) (share float64) {
		if p.Battles() == p.Starts {
			return 0
		} else if !p.OneWay {
			share = float64(needs[p.B] * counts[p.A])
		}
		return share + float64(needs[p.A]*counts[p.B])
	}
	total := 0.0
	for i := range r.pairings {
		total += share(&r.pairings[i])
	}
	for i := range r.pairings {
		depths[i] = min(depths[i]+battles*share(&r.pairings[i])/total, EveryStart-1)
	}
}

// needs gives, for each warrior, how much it needs more battles and how much it counts as an opponent.
func (r *roundRobin) needs() (needs, counts []float64) {
	const (
		leaders = 10  // places that matter about equally
		settled = 0.1 // the need of a warrior that is clear of all others
	)
	n := len(r.opponents)
	needs, counts = make([]float64, n), make([]float64, n)
	standings := r.Standings(r.weights, r.pairings)
	for _, s := range standings {
		surelyAhead, near := 0, 0
		for i := range standings {
			if gap := standings[i].Rank - s.Rank; gap > s.RankReach {
				surelyAhead++
			} else if -gap <= s.RankReach+standings[i].RankReach {
				near++
			}
		}
		needs[s.Warrior] = 1 / float64(surelyAhead+leaders)
		if near == 1 { // only itself
			needs[s.Warrior] *= settled
		}
		// Even one with no rank weight helps to decide who the leaders are.
		counts[s.Warrior] = s.RankWeight + 1/float64(n)
	}
	return needs, counts
}
