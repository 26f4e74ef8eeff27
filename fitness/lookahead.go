package fitness

import (
	"context"

	"github.com/evolve/evolve/sim"
)

// Examine has warriors play the whole of a sample.
func (l *List) Examine(ctx context.Context, runner Runner, s Sample, warriors ...sim.Warrior) ([]*Evidence, error) {
	races := make([]*Race, len(warriors))
	for i, warrior := range warriors {
		races[i] = new(Race)
		races[i].Begin(l.Blank(s), warrior, ToTheEnd)
	}
	if err := l.Finish(ctx, runner, races...); err != nil {
		return nil, err
	}
	evidence := make([]*Evidence, len(races))
	for i, race := range races {
		evidence[i] = race.Evidence()
	}
	return evidence, nil
}

// Finish plays races as a [Player] would, but ahead, on all of a runner's cores. Each step is as
// long as all before it, and a race ignores the battles that follow its end.
func (l *List) Finish(ctx context.Context, runner Runner, races ...*Race) error {
	for {
		var ahead lookahead
		for _, race := range races {
			if !race.over {
				ahead.plan(race, min(max(race.Played(), race.Opening), race.Left()))
			}
		}
		if len(ahead.battles) == 0 {
			return nil
		}
		played, err := runner.Play(ctx, ahead.matches)
		if err != nil {
			return err
		}
		for _, b := range ahead.battles {
			if !b.race.over {
				b.race.add(b.entry, played[b.match][b.at])
			}
		}
	}
}

// A lookahead is the next battles of some races, and the matches that have them.
type lookahead struct {
	matches []Match
	battles []plannedBattle
}

type plannedBattle struct {
	race             *Race
	entry, match, at int
}

func (a *lookahead) plan(race *Race, count int) {
	const longestMatch = 64 // so that cores can share even one pair
	l, y := race.baseline.list, race.baseline.layout
	series, latest := map[battle]int{}, map[int32]int{} // the matches of each series, and of other meetings
	var starts []int
	for number := range count {
		entry := race.entry(race.Played() + number)
		b := y.battle(entry)
		if m, begun := series[y.seriesOf(b)]; begun {
			a.battles = append(a.battles, plannedBattle{race, entry, m, int(b.round-y.seriesOf(b).round) % len(a.matches[m].Starts)})
			continue
		}
		match, at := l.match(y, race.warrior, b, starts)
		m, met := latest[b.meeting]
		switch starts = match.Starts; {
		case l.game.Series(match.A, match.B) != nil:
			m, series[y.seriesOf(b)] = len(a.matches), len(a.matches)
		case !met || len(a.matches[m].Starts) == longestMatch:
			m, latest[b.meeting] = len(a.matches), len(a.matches)
		}
		if m == len(a.matches) {
			a.matches = append(a.matches, Match{A: match.A, B: match.B})
		}
		a.battles = append(a.battles, plannedBattle{race, entry, m, len(a.matches[m].Starts) + at})
		a.matches[m].Starts = append(a.matches[m].Starts, starts...)
	}
}
