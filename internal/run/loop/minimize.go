package loop

import (
	"context"
	"math"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/sim"
)

// A Minimized is a warrior that has lost some lines.
type Minimized struct {
	Warrior sim.Warrior
	Removed int
	// Before and After rest on the same battles. They are nil if no line was removed.
	Before, After *fitness.Rating
}

// Minimize removes the lines whose removal costs nothing. Removals are raced on one sample, and
// then confirmed as a closing score is played: on every start, or on another sample if that would
// take long. If the first sample misled, it falls back on fewer of them.
func Minimize(
	ctx context.Context, r *setup.Rules, judge fitness.Judge, hill *fitness.Hill,
	warrior sim.Warrior, removals setup.Removals, onProgress func(report.Scoring),
) (Minimized, error) {
	whole := Minimized{Warrior: warrior}
	s := shortener{runner: judge.Runner, list: fitness.NewList(r.Game, hill), removals: removals}
	price, err := s.price(ctx, warrior, r.Preset.WorkPerSecond())
	if err != nil {
		return whole, err
	}
	job := scoringJob{genome.Program(warrior), hill}
	f := newFinisher(r, judge, price, 0, onProgress, job, job)
	const raceSeconds, fewestBattles, mostBattles = 2, 200, 8000
	battles := max(min(raceSeconds*f.perSecond, mostBattles), fewestBattles, len(hill.Opponents))
	steps, err := s.shorten(ctx, warrior, battles)
	if err != nil || len(steps) == 0 {
		return whole, err
	}
	allowance := f.allowance(r.Config.Fitness.Finish, scoreSeconds)
	before, err := f.score(ctx, allowance, job)
	if err != nil {
		return whole, err
	}
	for kept := len(steps); kept > 0; kept /= 2 {
		step := steps[kept-1]
		after, err := f.score(ctx, allowance, scoringJob{genome.Program(step.Warrior), hill})
		if err != nil {
			return whole, err
		}
		if step.Before, step.After = before[0].Rating, after[0].Rating; costsNothing(step.After, step.Before) {
			return step, nil
		}
	}
	return whole, nil
}

// costsNothing holds the score too, where the objective is points.
func costsNothing(after, before *fitness.Rating) bool {
	return after.Rank >= before.Rank && after.Score >= before.Score
}

// A shortener races a warrior against its shorter versions.
type shortener struct {
	runner   fitness.Runner
	list     *fitness.List
	removals setup.Removals
}

// openingBattles are played before a race may end.
const openingBattles = 64

// price is the mean work of one of a warrior's battles.
func (s shortener) price(ctx context.Context, warrior sim.Warrior, workPerSecond int64) (int64, error) {
	const setUpsPerSecond = 1_000_000 // a battle costs that much, however short it is
	evidence, err := s.list.Examine(ctx, s.runner, s.list.Sample(0, openingBattles), genome.Program(warrior))
	if err != nil {
		return 0, err
	}
	work := evidence[0].Work
	return (work[0]+work[1]+work[2])/int64(len(evidence[0].Outcomes)) + workPerSecond/setUpsPerSecond + 1, nil
}

// shorten goes down the lines, again and again, and removes each that a sample of so many battles
// does not miss. It gives the warrior after each removal. After a success it tries twice as many
// lines at once, so that a long decoy takes few races.
func (s shortener) shorten(ctx context.Context, warrior sim.Warrior, battles int) (steps []Minimized, err error) {
	const firstBattle = 1 << 16 // past those of a sampled closing score
	evidence, err := s.list.Examine(ctx, s.runner, s.list.Sample(firstBattle, battles), genome.Program(warrior))
	if err != nil {
		return nil, err
	}
	current, known, tried := Minimized{Warrior: warrior}, evidence[0], map[string]bool{}
	for earlier := -1; len(steps) > earlier; {
		earlier = len(steps)
		options := s.removals(current.Warrior)
		for at, count := 0, 1; at < len(options); {
			shorter, removed := s.removeRun(options[at], at, count)
			var free *fitness.Evidence
			if !tried[shorter.Code()] {
				tried[shorter.Code()] = true
				if free, err = s.race(ctx, current.Warrior, known, shorter); err != nil {
					return nil, err
				}
			}
			switch {
			case free != nil:
				current, known = Minimized{Warrior: shorter, Removed: current.Removed + removed}, free
				steps, options, count = append(steps, current), s.removals(shorter), 2*count
			case count > 1:
				count = 1
			default:
				at++
			}
		}
	}
	return steps, nil
}

// removeRun takes a warrior that has lost one line, and removes those that followed, up to count in all.
func (s shortener) removeRun(shorter sim.Warrior, at, count int) (_ sim.Warrior, removed int) {
	for removed = 1; removed < count; removed++ {
		options := s.removals(shorter)
		if at >= len(options) {
			break
		}
		shorter = options[at]
	}
	return shorter, removed
}

// race gives the shorter warrior's evidence if it does no worse, and otherwise nil.
func (s shortener) race(
	ctx context.Context, warrior sim.Warrior, known *fitness.Evidence, shorter sim.Warrior,
) (*fitness.Evidence, error) {
	const caution = 2
	var race fitness.Race
	race.Begin(s.list.NewBaseline(known, genome.Program(warrior)), genome.Program(shorter),
		fitness.Terms{Bar: known.Rating.Fitness, Opening: openingBattles, Caution: caution, TwinAt: math.MaxInt32})
	if err := s.list.Finish(ctx, s.runner, &race); err != nil {
		return nil, err
	}
	if fate, _ := race.Fate(); fate == fitness.Finished && costsNothing(&race.Evidence().Rating, &known.Rating) {
		return race.Evidence(), nil
	}
	return nil, nil
}
