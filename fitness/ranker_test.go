package fitness

import (
	"context"
	"maps"
	"math"
	"reflect"
	"testing"

	"github.com/evolve/evolve/internal/testkit/toy"
)

type memoryCache map[PairKey][]byte

func (c memoryCache) Load(context.Context, []int64, []int64) map[PairKey][]byte { return maps.Clone(c) }

func (c memoryCache) Store(_ context.Context, results map[PairKey][]byte) { maps.Copy(c, results) }

// toyField has warriors of rising strength, of which every tenth plays series.
func toyField(warriors int) (opponents []Opponent) {
	for i := range warriors {
		warrior := toy.New(byte(i), byte(2*i+10), byte(2*i+10), byte(2*i+10))
		if i%10 == 5 {
			warrior = toy.New(toy.SeriesByte, byte(i), byte(i), byte(i))
		}
		opponents = append(opponents, Opponent{Warrior: warrior, Weight: 1})
	}
	return opponents
}

// rankToys allows about so many battles, and counts those that were really played.
func rankToys(t *testing.T, opponents []Opponent, objective Objective, battles, cores int, cache Cache) (*Ranking, int) {
	t.Helper()
	judge, game := toyJudge(cores)
	const price = 101 // a toy's work, and the least for setting it up
	ranker := Ranker{Judge: judge, System: System{objective, 10}, WorkPerSecond: price, Cache: cache}
	ranking, err := ranker.Rank(t.Context(), opponents, float64(battles))
	if err != nil {
		t.Fatal(err)
	}
	return ranking, int(game.Played.Load())
}

func TestARankingIsTheSameWhateverTheCacheHolds(t *testing.T) {
	t.Parallel()
	field := toyField(40)
	for _, objective := range []Objective{Points, Top} {
		want, _ := rankToys(t, field, objective, 6000, 1, nil)
		for _, earlier := range []int{300, 6000, 30_000} {
			cache := memoryCache{}
			rankToys(t, field[3:], Score, earlier, 2, cache)
			for range 2 {
				if got, _ := rankToys(t, field, objective, 6000, 3, cache); !reflect.DeepEqual(got, want) {
					t.Errorf("%s: the ranking changed after one of %d battles", objective, earlier)
				}
			}
			if _, played := rankToys(t, field, objective, 6000, 1, cache); played != 0 {
				t.Errorf("%s: a second ranking played %d battles", objective, played)
			}
		}
	}
}

func TestNewWarriorsPayLittleMoreThanTheirOwnPairs(t *testing.T) {
	t.Parallel()
	var field []Opponent
	for i, opponent := range toyField(110) {
		if i%10 != 5 { // a series that deepens is played again from its first round
			field = append(field, opponent)
		}
	}
	cache := memoryCache{}
	_, first := rankToys(t, field[3:], Recursive, 96*1000, 2, cache)
	if _, second := rankToys(t, field, Recursive, 99*1000, 2, cache); second == 0 || second > first/6 {
		t.Errorf("96 warriors took %d battles, and three more took %d", first, second)
	}

	clear(cache)
	rankToys(t, field[:10], Recursive, 1e6, 2, cache)
	if _, played := rankToys(t, field[:13], Recursive, 1e6, 2, cache); played != (10+11+12)*toy.Starts {
		t.Errorf("three more warriors on an exact hill took %d battles", played)
	}
}

func TestASampledRankingKeepsItsBudgetAndItsIntervalsHold(t *testing.T) {
	t.Parallel()
	field := toyField(60)
	exact, _ := rankToys(t, field, Score, 1e6, 2, nil)
	if placing := exact.Placing(0); placing.PlaceRange != nil {
		t.Fatalf("an exact place has a range: %+v", placing)
	}
	for _, budget := range []int{600, 20_000} { // the first leaves most pairs unplayed
		ranking, _ := rankToys(t, field, Score, budget, 2, nil)
		battles, total, misses := make([]int, len(field)), 0, 0
		for _, p := range ranking.Pairings {
			battles[p.A], battles[p.B], total = battles[p.A]+p.Battles(), battles[p.B]+p.Battles(), total+p.Battles()
		}
		for i, s := range ranking.Standings {
			truth := exact.Hill.Opponents[s.Warrior].Standing
			if math.Abs(s.Rank-truth.Rank) > s.RankReach {
				misses++
			}
			if open := ranking.Placing(i).PlaceRange; open == nil || open[0] > i+1 || open[1] < i+1 {
				t.Errorf("place %d has the range %v", i+1, open)
			}
		}
		if total < budget*9/10 || total > budget*11/10 || misses > len(field)/8 {
			t.Errorf("a budget of %d: %d battles, and %d intervals miss the exact score", budget, total, misses)
		}
		best, worst := exact.Standings[0].Warrior, exact.Standings[len(field)-1].Warrior
		if budget > 10_000 && battles[best] < battles[worst]*3/2 {
			t.Errorf("the best played %d battles, and the worst %d", battles[best], battles[worst])
		}
	}
}
