package fitness

import (
	"cmp"
	"math"
	"slices"

	"github.com/evolve/evolve/sim"
)

// A Heat is a batch of candidates to race. Each race stands alone, so any part
// of Entries is a heat too.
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

// Fate is why a race ended.
type Fate uint8

// The fates.
const (
	Finished Fate = iota // played its whole sample
	Outrun               // could not plausibly reach its bar
	Doomed               // dies alone
	Twin                 // plays just as its parent does
)

func (f Fate) String() string { return [...]string{"finished", "outrun", "doomed", "twin"}[f] }

// NicheSide is the number of steps on each axis of the grid of behaviours, and
// Niches the number of its cells.
const (
	NicheSide = 5
	Niches    = NicheSide * NicheSide * NicheSide
)

// NicheAxes gives a niche's steps in processes spawned, core touched and length.
func NicheAxes(niche int) [3]int {
	return [3]int{niche / (NicheSide * NicheSide), niche / NicheSide % NicheSide, niche % NicheSide}
}

func nicheOf(profile sim.Profile) int {
	niche := 0
	for _, measure := range profile.Behaviour {
		niche = niche*NicheSide + min(max(int(measure*NicheSide), 0), NicheSide-1)
	}
	return niche
}

// A Pace says where a race spends its battles, and how soon it gives up. After
// about n battles, a seat has played n×Shares[seat] + Leads[seat], rounded down.
type Pace struct {
	Shares, Leads []float64
	// Opening is the number of battles before the first check.
	Opening int
	// Caution is how many standard errors a candidate may lie below its bar.
	Caution float64
}

// Pace learns from a population's cards which opponents are worth playing. The
// heavy and the cheap get more battles, and those that best tell the cards apart
// for their cost are played first.
func (h *Hill) Pace(cards []*Card, opening int, caution float64) Pace {
	count := len(h.Opponents)
	pace := Pace{Shares: make([]float64, count), Leads: make([]float64, count), Opening: opening, Caution: caution}
	telling, seats := make([]float64, count), make([]int, count)
	total, n := 0.0, float64(max(len(cards), 1))
	for seat, opponent := range h.Opponents {
		cost, sum, squares := 1.0, 0.0, 0.0
		for _, card := range cards {
			matchup := card.Matchups[seat]
			value := h.Objective.Value(matchup)
			cost += float64(matchup.Work) / float64(matchup.Battles()) / n
			sum += value
			squares += float64(value * value)
		}
		seats[seat] = seat
		pace.Shares[seat] = opponent.Weight / math.Sqrt(cost)
		telling[seat] = pace.Shares[seat] * math.Sqrt(max(squares-sum*sum/n, 0))
		total += pace.Shares[seat]
	}
	slices.SortStableFunc(seats, func(a, b int) int { return cmp.Compare(telling[b], telling[a]) })
	for rank, seat := range seats {
		pace.Shares[seat] /= total
		pace.Leads[seat] = 1 - (float64(rank)+0.5)/float64(count)
	}
	return pace
}
