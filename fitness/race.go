package fitness

import (
	"context"
	"math"

	"github.com/evolve/evolve/sim"
)

// A race plays one candidate in stages, each half as long again as the last.
// After each it estimates the candidate's fitness as the guide's plus a gain,
// and gives up when even a lucky estimate is under the bar.
//
// The gain is the mean, over opponents, of how far the candidate's battles fell
// from the guide's mean against that opponent. Much of that is the luck of the
// sample, and a parent had much the same luck on the same starts, so its known
// luck is taken out by regression. A child that resembles its parent is thus
// judged on far fewer battles than its score alone would need.
//
// Products are converted to float64 before they are summed. That forbids fused
// multiply-adds, with which another processor might decide a race otherwise.
type race struct {
	child, parent ledger
	paired        bool
	lanes         []lane
	battles       int
	course        int  // the battles of the whole sample
	differs       bool // from the parent, in some battle

	// Sums over all battles of the child's (x) and the parent's (y) deviations.
	x, xx, xy, yy float64
}

// A lane is a race's state against one opponent.
type lane struct {
	played, length int
	expected       float64 // the guide's mean value
	weight         float64 // fitness for each unit of mean value
	x, y           float64
}

const (
	// A prior of this many battles at this variance steadies the early stages.
	priorBattles  = 4
	priorVariance = 120 * 120
	// A child is its parent's twin once it has matched this many of its battles
	// or a quarter of the course. Fewer will do if their live code is the same.
	twinBattles     = 400
	deadCodeBattles = 48
)

func (r *race) run(ctx context.Context, w *worker, heat *Heat, entry Entry) (Verdict, error) {
	*r = race{child: r.child, parent: r.parent, lanes: r.lanes[:0]}
	r.child.open(w, heat.Hill, entry.Warrior)
	verdict := Verdict{Niche: nicheOf(r.child.record.profile)}
	if entry.ForNiche {
		entry.Bar = heat.NicheBars[verdict.Niche]
	}
	var err error
	switch {
	case entry.Guide == nil:
	case r.child.record.profile.Doomed:
		verdict.Fate = Doomed
	default:
		if verdict.Fate, err = r.contest(ctx, w, heat, entry); err != nil {
			return verdict, err
		}
		verdict.Battles = r.battles
	}
	if verdict.Fate == Finished {
		if verdict.Card, err = r.finish(ctx, w.game, entry.Sample); err != nil {
			return verdict, err
		}
		verdict.Battles = verdict.Card.Played()
	}
	r.child.close()
	if r.paired {
		r.parent.close()
	}
	return verdict, nil
}

// contest plays the stages for as long as they could still drop the candidate.
func (r *race) contest(ctx context.Context, w *worker, heat *Heat, entry Entry) (Fate, error) {
	hill := heat.Hill
	for seat, opponent := range hill.Opponents {
		expected := hill.Objective.Value(entry.Guide.Matchups[seat])
		length := min(entry.Sample, w.game.Starts(entry.Warrior, opponent.Warrior))
		weight := opponent.Weight / hill.weight * hill.slope(expected)
		r.lanes = append(r.lanes, lane{length: length, expected: expected, weight: weight})
		r.course += length
	}
	twinAt := twinBattles
	if r.paired = entry.Parent != nil; r.paired {
		r.parent.open(w, hill, entry.Parent)
		if r.parent.record.profile.Live == r.child.record.profile.Live {
			twinAt = deadCodeBattles
		}
	}
	twinAt = min(twinAt, max(r.course/4, heat.Pace.Opening))

	for stage := float64(heat.Pace.Opening); r.battles < r.course; stage *= 1.5 {
		before := r.battles
		for seat := range r.lanes {
			due := min(float64(stage*heat.Pace.Shares[seat])+heat.Pace.Leads[seat], float64(r.lanes[seat].length))
			if err := r.advance(ctx, hill, seat, int(due)); err != nil {
				return Outrun, err
			}
		}
		switch {
		case r.battles == before:
		case r.paired && !r.differs && r.battles >= twinAt && !heat.KeepTwins:
			return Twin, nil
		case r.battles < r.course && entry.Guide.Fitness+r.hopefulGain(heat.Pace.Caution) < entry.Bar:
			return Outrun, nil
		}
	}
	return Finished, nil
}

// advance plays a lane up to its first due starts.
func (r *race) advance(ctx context.Context, hill *Hill, seat, due int) error {
	lane := &r.lanes[seat]
	if due <= lane.played {
		return nil
	}
	own, err := r.child.first(ctx, seat, due)
	if err != nil {
		return err
	}
	var parents []sim.Result
	if r.paired {
		// In koth a longer parent has fewer starts than its child.
		starts := r.parent.worker.game.Starts(r.parent.warrior, hill.Opponents[seat].Warrior)
		if parents, err = r.parent.first(ctx, seat, min(due, starts)); err != nil {
			return err
		}
	}
	worth := hill.Objective.worth()
	deviation := func(result sim.Result) float64 {
		return worth[result.Outcome] + float64(marginWorth*float64(result.Margin)) - lane.expected
	}
	for i := lane.played; i < due; i++ {
		x, y := deviation(own[i]), 0.0
		if i < len(parents) {
			y = deviation(parents[i])
			r.differs = r.differs || own[i].Outcome != parents[i].Outcome || own[i].Margin != parents[i].Margin
		}
		lane.x += x
		lane.y += y
		r.x += x
		r.xx += float64(x * x)
		r.xy += float64(x * y)
		r.yy += float64(y * y)
	}
	r.battles += due - lane.played
	lane.played = due
	return nil
}

// hopefulGain is the estimated gain over the guide, plus so many standard errors.
func (r *race) hopefulGain(caution float64) float64 {
	n := float64(r.battles)
	likeness := min(max(r.xy/(r.yy+priorVariance), 0), 1)
	unexplained := max(r.xx-r.x*r.x/n-float64(likeness*r.xy), 0)
	variance := (unexplained + priorBattles*priorVariance) / (n + priorBattles)

	var gain, noise, seen, all float64
	for _, lane := range r.lanes {
		all += lane.weight
		if lane.played > 0 {
			share := lane.weight / float64(lane.played)
			gain += float64(share * (lane.x - float64(likeness*lane.y)))
			noise += float64(share * lane.weight)
			seen += lane.weight
		}
	}
	// The doubt shrinks to nothing as the sample runs out.
	doubt := math.Sqrt(variance * noise * (1 - n/float64(r.course)))
	return (gain + float64(caution*doubt)) * all / seen
}

// finish plays whatever the sample still lacks.
func (r *race) finish(ctx context.Context, game sim.Game, sample int) (*Card, error) {
	hill := r.child.hill
	matchups := make([]Matchup, len(hill.Opponents))
	for seat, opponent := range hill.Opponents {
		matchups[seat].Starts = game.Starts(r.child.warrior, opponent.Warrior)
		results, err := r.child.first(ctx, seat, min(sample, matchups[seat].Starts))
		if err != nil {
			return nil, err
		}
		matchups[seat].Add(results)
	}
	return hill.Card(matchups), nil
}
