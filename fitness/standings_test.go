package fitness

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/evolve/evolve/internal/testkit/toy"
)

// randomPairings gives every pair an exact tally, and the table of their scores.
func randomPairings(r *rand.Rand, warriors int) (pairings []Pairing, scores [][]float64) {
	const starts = 1_000_000 // so many that no two warriors tie
	for range warriors {
		scores = append(scores, make([]float64, warriors))
	}
	for a := range warriors {
		for b := range a {
			wins := r.IntN(starts)
			losses := r.IntN(starts - wins)
			m := Matchup{Tally: Tally{Wins: wins, Losses: losses, Ties: starts - wins - losses}, Starts: starts}
			pairings = append(pairings, Pairing{A: a, B: b, Matchup: m})
			scores[a][b], scores[b][a] = m.Score(), m.Reversed().Score()
		}
	}
	return pairings, scores
}

// plainRanking follows the definitions word for word. The last row of scores is an outsider's.
func plainRanking(system System, scores [][]float64) (order []int, objective []float64) {
	n := len(scores) - 1
	means := func(opponents []int) []float64 {
		means := make([]float64, n+1)
		for a := range means {
			others := slices.DeleteFunc(slices.Clone(opponents), func(b int) bool { return a == b })
			for _, b := range others {
				means[a] += scores[a][b] / float64(len(others))
			}
		}
		return means
	}
	rank := func() { slices.SortFunc(order, func(a, b int) int { return cmp.Compare(objective[b], objective[a]) }) }
	for i := range n {
		order = append(order, i)
	}
	objective = means(order)
	rank()
	for system.Objective == Top && len(order) > system.Top {
		order = order[:len(order)-1]
		objective = means(order)
		rank()
	}
	weights := 1.0
	for k := 2.0; system.Objective == Recursive && float64(n)/k > 50; k++ {
		for a, mean := range means(order[:int(math.Ceil(float64(n)/k))]) {
			objective[a] += mean / k
		}
		weights += 1 / k
		rank()
	}
	for a := range objective {
		objective[a] /= weights
	}
	return order, objective
}

func TestRankingsAndPlacesFollowTheirDefinitions(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(1, 1))
	for _, n := range []int{2, 7, 100, 101, 160} {
		pairings, scores := randomPairings(r, n+1)
		among, outsiders := pairings[:len(pairings)-n], pairings[len(pairings)-n:]
		for _, system := range []System{{Objective: Score}, {Objective: Recursive}, {Top, 2}, {Top, 20}} {
			order, objective := plainRanking(system, scores)
			standings := system.Standings(slices.Repeat([]float64{1}, n), among)
			opponents, matchups, place := make([]Opponent, n), make([]Matchup, n), 1
			for i, s := range standings {
				if i < len(order) && s.Warrior != order[i] || math.Abs(s.ObjectiveScore-objective[s.Warrior]) > 1e-9 {
					t.Fatalf("%v of %d: place %d is %+v, and should score %v", system, n, i+1, s, objective[s.Warrior])
				}
				if i < len(order) && objective[s.Warrior] > objective[n] {
					place++
				}
				opponents[s.Warrior] = Opponent{Weight: 1, RankWeight: s.RankWeight, Standing: &standings[i]}
				matchups[i] = outsiders[i].Matchup
			}
			hill := NewHill(opponents, system.Objective)
			rating := hill.Rating(matchups)
			got := hill.Place(rating)
			if got.Place != place || got.Of != len(order)+1 || got.PlaceRange != nil ||
				math.Abs(got.ObjectiveScore-objective[n]) > 1e-9 || math.Abs(rating.Rank-objective[n]) > 1e-9 {
				t.Errorf("%v of %d: the outsider has %+v, and should be %d with %v", system, n, got, place, objective[n])
			}
		}
	}
}

func TestAPlaceByPointsIsThatOfATournament(t *testing.T) {
	t.Parallel()
	const n = 9
	for seed := range uint64(30) {
		pairings, _ := randomPairings(rand.New(rand.NewPCG(seed, 2)), n+1)
		want := 1 + slices.IndexFunc(Standings(n+1, pairings, Points), func(s Standing) bool { return s.Warrior == n })
		opponents, matchups := make([]Opponent, n), make([]Matchup, n)
		for i, s := range Standings(n, pairings[:len(pairings)-n], Points) {
			opponents[s.Warrior] = Opponent{Warrior: toy.New(1), Weight: 1, RankWeight: s.RankWeight, Standing: &s}
			matchups[i] = pairings[len(pairings)-n+i].Matchup
		}
		hill := NewHill(opponents, Points)
		if got := hill.Place(hill.Rating(matchups)); got.Place != want || got.Of != n+1 {
			t.Errorf("seed %d: %+v, but the tournament gives place %d", seed, got, want)
		}
	}
}
