package web

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
)

// A yardstick shows progress on a moving hill, where the stored scores cannot: it
// plays the leaders of past generations against the hill as it is now.
type yardstick struct {
	Chart chart
	// Points end on the closing score, in a run that has one.
	Points []runs.Measurement
	// Sampling says that a later page may rest on more battles.
	Sampling bool
}

// First and Last are the scores at its ends.
func (y yardstick) First() runs.Score { return y.Points[0].Score }
func (y yardstick) Last() runs.Score  { return y.Points[len(y.Points)-1].Score }

func measureYardstick(ctx context.Context, store *runs.Store, account report.Account, rater *rater) (y yardstick, err error) {
	const points, battlesEach = 16, 2400
	leaders, err := store.PastChampions(ctx, account.ID, account.Generation, points)
	if len(leaders) == 0 {
		return y, err
	}
	closing := account.Latest.Hill
	if closing != nil && closing.Closing {
		leaders = leaders[:len(leaders)-1]
	}
	warriors := make([]sim.Warrior, len(leaders))
	for i, leader := range leaders {
		if warriors[i], err = account.Game.Decode(leader.Code); err != nil {
			return y, fmt.Errorf("warrior %d: %w", leader.ID, err)
		}
	}
	sample := max(battlesEach/len(account.Hill.Opponents), 1)
	if closing != nil && closing.Closing && !closing.Exact { // no deeper than that score, and so on the very same battles
		sample = min(sample, max(closing.Battles/len(account.Hill.Opponents), 1))
	}
	var ratings []*fitness.Rating
	ratings, y.Sampling = rater.rate(ctx, account, warriors, sample)
	for i, rating := range ratings {
		if rating != nil {
			point := runs.Measurement{Generation: leaders[i].At, Score: runs.NewScore(runs.OnHill, account.Hill, rating)}
			if closing != nil && closing.Closing && leaders[i].ID == closing.WarriorID {
				point.Score = closing.Score // one warrior has one score
			}
			y.Points = append(y.Points, point)
		}
	}
	if closing != nil && closing.Closing {
		y.Points = append(y.Points, *closing)
	}
	if y.Points != nil {
		y.Chart = scoreChart(map[string][]runs.Measurement{"yardstick": y.Points}, nil, account.Generation, melee.TopScore(account.Game))
	}
	return y, ctx.Err()
}

// A rater plays warriors against a run's hill on one core, on the first rounds of a closing score's
// battles. It remembers how far it got, so each page goes on from the last.
type rater struct {
	// budget is the time after which a page begins no more battles.
	budget time.Duration

	mutex sync.Mutex
	// contest is the config and the hill that all else is about.
	contest string
	known   map[string]*fitness.Rating // by code
	// deepest is lowered where a sample takes too long.
	deepest int
}

// rate gives each warrior's rating, or nil for one that has yet to play. It reports whether the
// budget left some short of the sample.
func (r *rater) rate(ctx context.Context, run report.Account, warriors []sim.Warrior, sample int) ([]*fitness.Rating, bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	var contest strings.Builder
	fmt.Fprintln(&contest, run.ID, run.Config)
	for _, opponent := range run.Hill.Opponents {
		fmt.Fprintf(&contest, "%g %q", opponent.Weight, opponent.Warrior.Code())
	}
	if contest.String() != r.contest {
		r.contest, r.known, r.deepest = contest.String(), map[string]*fitness.Rating{}, fitness.EveryStart
	}
	judge := fitness.Judge{Game: run.Game, Runner: fitness.NewPool(run.Game, 1)}
	next := r.furthestBehind(warriors, sample)
	for began := time.Now(); next != nil && ctx.Err() == nil && time.Since(began) < r.budget; {
		r.deepen(ctx, judge, run.Hill, next, sample)
		next = r.furthestBehind(warriors, sample)
	}
	ratings := make([]*fitness.Rating, len(warriors))
	for i, warrior := range warriors {
		ratings[i] = r.known[warrior.Code()]
	}
	return ratings, next != nil
}

func (r *rater) depth(warrior sim.Warrior) int {
	if rating := r.known[warrior.Code()]; rating != nil {
		return rating.Sample
	}
	return 0
}

// furthestBehind is nil once all have the sample.
func (r *rater) furthestBehind(warriors []sim.Warrior, sample int) sim.Warrior {
	if len(warriors) == 0 {
		return nil
	}
	behind := slices.MinFunc(warriors, func(a, b sim.Warrior) int { return r.depth(a) - r.depth(b) })
	if r.depth(behind) >= min(sample, r.deepest) {
		return nil
	}
	return behind
}

func (r *rater) deepen(ctx context.Context, judge fitness.Judge, hill *fitness.Hill, warrior sim.Warrior, sample int) {
	bounded, cancel := context.WithTimeout(ctx, r.budget+time.Second)
	defer cancel()
	request := fitness.Request{Warrior: warrior, Sample: min(2*r.depth(warrior)+1, sample, r.deepest), Known: r.known[warrior.Code()]}
	if ratings, err := judge.Rate(bounded, hill, []fitness.Request{request}); err == nil {
		r.known[warrior.Code()] = ratings[0]
	} else if ctx.Err() == nil {
		r.deepest = r.depth(warrior)
	}
}

func isOffHill(opponent runs.Entrant) bool {
	return opponent.Retired || opponent.Role == runs.Validation
}
