package fitness

import (
	"context"
	"slices"

	"github.com/evolve/evolve/sim"
)

// A Trial is some entries of a sample, for one warrior to play.
type Trial struct {
	Warrior sim.Warrior
	Sample  Sample
	Entries []int32
}

// Play gives each trial's results, in the order of its entries. It is [Player.Play] on all of
// a runner's cores.
func (l *List) Play(ctx context.Context, runner Runner, trials []Trial) ([][]sim.Result, error) {
	const longestMatch = 64 // so that cores can share even one pair
	type address struct{ match, battle int }
	var matches []Match
	addresses := make([][]address, len(trials))
	for t, trial := range trials {
		latest := map[int]int{} // the match of each opponent of the sample
		for _, entry := range trial.Entries {
			index := int(entry) % trial.Sample.Opponents
			opponent := l.opponent(trial.Sample, index)
			series := l.game.Series(trial.Warrior, opponent)
			m, met := latest[index]
			if !met || series == nil && len(matches[m].Starts) == longestMatch {
				m, latest[index] = len(matches), len(matches)
				matches = append(matches, Match{A: trial.Warrior, B: opponent})
			}
			match := &matches[m]
			battle := len(match.Starts)
			if series == nil {
				order := l.orders.of(l.game.Starts(trial.Warrior, opponent))
				match.Starts = append(match.Starts, l.start(trial.Sample, int(entry), order))
			} else {
				battle = int(entry) / trial.Sample.Opponents % len(series)
				match.Starts = series[:max(battle+1, len(match.Starts))]
			}
			addresses[t] = append(addresses[t], address{m, battle})
		}
	}
	played, err := runner.Play(ctx, matches)
	if err != nil {
		return nil, err
	}
	results := make([][]sim.Result, len(trials))
	for t := range trials {
		for _, at := range addresses[t] {
			results[t] = append(results[t], played[at.match][at.battle])
		}
	}
	return results, nil
}

// Examine has warriors play the whole of a sample.
func (l *List) Examine(ctx context.Context, runner Runner, s Sample, warriors ...sim.Warrior) ([]*Evidence, error) {
	trials := make([]Trial, len(warriors))
	for i, warrior := range warriors {
		trials[i] = Trial{warrior, s, l.Entries(s, warrior)}
	}
	results, err := l.Play(ctx, runner, trials)
	evidence := make([]*Evidence, len(results))
	for i := range results {
		evidence[i] = l.Collect(s, warriors[i], trials[i].Entries, results[i])
	}
	return evidence, err
}

// Advance plays as many battles again of each race as it has played, and gives them. A race
// ignores those that follow its end.
func (l *List) Advance(ctx context.Context, runner Runner, races []*Race) ([][]sim.Result, error) {
	trials := make([]Trial, len(races))
	for i, race := range races {
		trials[i] = Trial{race.warrior, race.baseline.evidence.Sample, race.Next(max(len(race.results), race.Opening))}
	}
	results, err := l.Play(ctx, runner, trials)
	for i := range results {
		for _, result := range results[i] {
			races[i].Add(result)
		}
	}
	return results, err
}

// Finish plays races until all are over.
func (l *List) Finish(ctx context.Context, runner Runner, races []*Race) error {
	for open := slices.Clone(races); len(open) > 0; open = slices.DeleteFunc(open, func(r *Race) bool { return r.over }) {
		if _, err := l.Advance(ctx, runner, open); err != nil {
			return err
		}
	}
	return nil
}
