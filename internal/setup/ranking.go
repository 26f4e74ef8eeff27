package setup

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/build"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/runs/battlecache"
	"github.com/evolve/evolve/sim"
)

// Ranker ranks by the config's objective, with the user's cache. onProgress may be nil.
func (r *Rules) Ranker(judge fitness.Judge, onProgress func(share float64)) fitness.Ranker {
	ranker := fitness.Ranker{
		Judge: judge, System: fitness.System{Objective: r.Config.Fitness.Objective, Top: r.Config.Fitness.Top},
		WorkPerSecond: r.Preset.WorkPerSecond(), OnProgress: onProgress,
	}
	if folder := battlecache.Folder(); folder != "" {
		if rules, err := r.digest(); err == nil {
			ranker.Cache = &battlecache.Cache{Folder: folder, Rules: rules}
		}
	}
	return ranker
}

// digest covers all that decides a battle, beside its warriors and its start.
func (r *Rules) digest() (int64, error) {
	simulators, err := build.SimulatorID()
	if err != nil {
		return 0, err
	}
	machine, err := toml.Marshal(r.Config.Machine)
	files := map[string][]byte{}
	for path, content := range r.files {
		if runs.IsGameFile(path) {
			files[path] = content
		}
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s %q %q", simulators, r.Preset.Game, machine, files))
	return int64(binary.BigEndian.Uint64(sum[:])), err
}

// RankForObjective gives the hill with its rank weights, if the objective needs them.
func (r *Rules) RankForObjective(ctx context.Context, ranker fitness.Ranker, hill *fitness.Hill) (*fitness.Hill, error) {
	if !hill.Objective.Ranked() {
		return hill, nil
	}
	if count := len(hill.Opponents); count > fitness.MaxRanked {
		return nil, r.Config.Errorf("fitness.objective", "%q ranks the hill, and its %s warriors are over a ranking's limit of %s",
			hill.Objective, text.Count(count), text.Count(fitness.MaxRanked))
	}
	return rankedHill(ranker.Rank(ctx, hill.Opponents, fitness.FullSeconds(len(hill.Opponents))))
}

// RankForPlaces gives the hill with the standings that [fitness.Hill.Place] needs, unless it has
// them or is too large. Unless the config asks for a full ranking, it spends no more than so much
// of the game's work, or half a second. cutShort says that a full one would be surer.
func (r *Rules) RankForPlaces(
	ctx context.Context, ranker fitness.Ranker, hill *fitness.Hill, work int64,
) (ranked *fitness.Hill, cutShort bool, err error) {
	const leastSeconds = 0.5
	if hill.Opponents[0].Standing != nil || len(hill.Opponents) > fitness.MaxRanked {
		return hill, false, nil
	}
	full := fitness.FullSeconds(len(hill.Opponents))
	seconds := min(max(float64(work)/float64(ranker.WorkPerSecond), leastSeconds), full)
	if r.Config.Fitness.Ranking == configs.FullRanking {
		seconds = full
	}
	if ranked, err = rankedHill(ranker.Rank(ctx, hill.Opponents, seconds)); err != nil {
		return nil, false, err
	}
	sampled := func(opponent fitness.Opponent) bool { return opponent.Standing.RankReach > 0 }
	return ranked, seconds < full && slices.ContainsFunc(ranked.Opponents, sampled), nil
}

func rankedHill(ranking *fitness.Ranking, err error) (*fitness.Hill, error) {
	if err != nil {
		return nil, err
	}
	return ranking.Hill, nil
}

// RankEntrants gives a run's opponents their rank weights, if the objective needs them. The hill
// and the validation set are each ranked alone.
func (r *Rules) RankEntrants(ctx context.Context, ranker fitness.Ranker, entrants []runs.Entrant) error {
	objective := r.Config.Fitness.Objective
	if !objective.Ranked() {
		return nil
	}
	if r.Config.Hill.JoinEvery > 0 {
		return r.Config.Errorf("fitness.objective", "%q needs a hill that stands still, since it weighs each opponent by its place: "+
			"name the opponents, and set hill.join_every to 0", objective)
	}
	for _, role := range []runs.Role{runs.OnHill, runs.Validation} {
		hill, err := r.Hill(entrants, role)
		if hill != nil {
			hill, err = r.RankForObjective(ctx, ranker, hill)
		}
		if err != nil {
			return err
		}
		seat := 0
		for i := range entrants {
			if entrant := &entrants[i]; entrant.Role == role && !entrant.Retired {
				standing := hill.Opponents[seat].Standing
				entrant.RankWeight, entrant.RankScore, entrant.RankReach = standing.RankWeight, standing.Rank, standing.RankReach
				seat++
			}
		}
	}
	return nil
}

// A Scored is some warriors' results against the config's hill.
type Scored struct {
	// Hill is ranked, unless it is too large.
	Hill    *fitness.Hill
	Ratings []*fitness.Rating
	// RankingCutShort says that a full ranking would give narrower places.
	RankingCutShort bool
}

// Score plays warriors against the config's hill, on so many starts against each opponent. For
// their places it spends about half as much again, unless the config asks for more.
func (r *Rules) Score(ctx context.Context, ranker fitness.Ranker, warriors []sim.Warrior, sample int, notice Notice) (Scored, error) {
	hill, err := r.LoadHill(notice)
	if err == nil {
		hill, err = r.RankForObjective(ctx, ranker, hill)
	}
	if err != nil {
		return Scored{}, err
	}
	requests := make([]fitness.Request, len(warriors))
	for i, warrior := range warriors {
		requests[i] = fitness.Request{Warrior: warrior, Sample: sample}
	}
	var scored Scored
	if scored.Ratings, err = ranker.Rate(ctx, hill, requests); err != nil {
		return Scored{}, err
	}
	var work int64
	for _, rating := range scored.Ratings {
		for _, matchup := range rating.Matchups {
			work += matchup.Work
		}
	}
	scored.Hill, scored.RankingCutShort, err = r.RankForPlaces(ctx, ranker, hill, work/2)
	return scored, err
}
