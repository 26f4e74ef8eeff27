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

// Play gives each trial's results, in the order of its entries. It plays what a [Player] would,
// on all of a runner's cores.
func (l *List) Play(ctx context.Context, runner Runner, trials []Trial) ([][]sim.Result, error) {
	const longestMatch = 64 // so that cores can share even one pair
	type address struct{ match, battle int }
	var matches []Match
	addresses := make([][]address, len(trials))
	for t, trial := range trials {
		y := l.layout(trial.Sample)
		series, latest := map[battle]int{}, map[int32]int{} // the matches of each series, and of other meetings
		var starts []int
		for _, entry := range trial.Entries {
			b := y.battle(int(entry))
			if m, begun := series[y.seriesOf(b)]; begun {
				addresses[t] = append(addresses[t], address{m, int(b.round-y.seriesOf(b).round) % len(matches[m].Starts)})
				continue
			}
			match, at := l.match(y, trial.Warrior, b, starts)
			m, met := latest[b.meeting]
			switch starts = match.Starts; {
			case l.game.Series(match.A, match.B) != nil:
				m, series[y.seriesOf(b)] = len(matches), len(matches)
			case !met || len(matches[m].Starts) == longestMatch:
				m, latest[b.meeting] = len(matches), len(matches)
			}
			if m == len(matches) {
				matches = append(matches, Match{A: match.A, B: match.B})
			}
			addresses[t] = append(addresses[t], address{m, len(matches[m].Starts) + at})
			matches[m].Starts = append(matches[m].Starts, starts...)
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
