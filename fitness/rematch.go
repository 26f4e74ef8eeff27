package fitness

import (
	"cmp"
	"context"
	"slices"

	"github.com/evolve/evolve/sim"
)

const (
	// TellingSample is the fewest battles against each opponent that tell hard ones from unlucky
	// ones. Each score is then good to about ± 25, and those on a large hill spread over 200.
	TellingSample = 100
	// LongHill is the most opponents that are quick to read through. Of more, the hardest are picked out.
	LongHill = 24
)

// A Rematch is a warrior's result against one seat, on further starts than those that picked that seat out.
type Rematch struct {
	Seat int
	Tally
}

// Rematch finds a warrior's ten hardest opponents, where its rating on a long hill is too shallow
// to show them. The lowest scorers play again, then the lowest third of those, until ten are left.
// It gives their last results, the hardest first. That takes about half the rating's battles again.
func (j Judge) Rematch(ctx context.Context, hill *Hill, warrior sim.Warrior, rating *Rating) (rematches []Rematch, err error) {
	const hardest, narrowing = 10, 3
	if rating.Sample >= TellingSample || len(hill.Opponents) <= LongHill {
		return nil, nil
	}
	sizes := []int{hardest}
	for size := hardest * narrowing; 2*size < len(hill.Opponents); size *= narrowing {
		sizes = append(sizes, size)
	}
	seats, pooled := make([]int, len(hill.Opponents)), make([]Tally, len(hill.Opponents))
	for seat := range seats {
		seats[seat], pooled[seat] = seat, rating.Matchups[seat].Tally
	}
	for _, size := range slices.Backward(sizes) {
		slices.SortStableFunc(seats, func(a, b int) int { return cmp.Compare(pooled[a].Score(), pooled[b].Score()) })
		seats = seats[:size]
		more := max(rating.Battles/2/len(sizes)/size, 2*rating.Sample)
		spans, matchups := make([]span, size), make([]Matchup, size)
		for i, seat := range seats {
			opponent, played := hill.Opponents[seat].Warrior, pooled[seat].Battles()
			spans[i] = j.span(warrior, opponent, seat, played+more)
			switch {
			case 3*(played+more) > j.Game.Starts(warrior, opponent): // of so few, the rest would be the lucky ones
				spans[i], pooled[seat] = j.span(warrior, opponent, seat, EveryStart), Tally{}
			case j.Game.Series(warrior, opponent) != nil: // which can only be played from its beginning
				pooled[seat] = Tally{}
			default:
				spans[i].from = played
			}
		}
		if err := j.tally(ctx, spans, matchups); err != nil {
			return nil, err
		}
		rematches = rematches[:0]
		for i, seat := range seats {
			rematches, pooled[seat] = append(rematches, Rematch{seat, matchups[i].Tally}), pooled[seat].plus(matchups[i].Tally)
		}
	}
	slices.SortStableFunc(rematches, func(a, b Rematch) int { return cmp.Compare(a.Score(), b.Score()) })
	return rematches, nil
}

func (t Tally) plus(more Tally) Tally {
	return Tally{t.Wins + more.Wins, t.Losses + more.Losses, t.Ties + more.Ties, t.ByFormula || more.ByFormula, t.Earned + more.Earned}
}
