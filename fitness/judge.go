package fitness

import (
	"context"
	"slices"

	"github.com/evolve/evolve/sim"
)

// A Judge scores warriors in full, sharing even one pair's starts among all of
// a runner's cores.
type Judge struct {
	Game   sim.Game
	Runner Runner
}

// A Request asks for a warrior's rating on a sample of starts.
type Request struct {
	Warrior sim.Warrior
	Sample  int
	// Known is an earlier rating on the same hill, or nil. Its starts are not
	// played again.
	Known *Rating
}

// Rate answers each request.
func (j Judge) Rate(ctx context.Context, hill *Hill, requests []Request) ([]*Rating, error) {
	if err := hill.Check(); err != nil {
		return nil, err
	}
	seats := len(hill.Opponents)
	matchups := make([]Matchup, len(requests)*seats)
	spans := make([]span, len(matchups))
	for i := range spans {
		spans[i], matchups[i] = j.remainder(requests[i/seats], hill.Opponents[i%seats].Warrior, i%seats)
	}
	if err := j.tally(ctx, spans, matchups); err != nil {
		return nil, err
	}
	ratings := make([]*Rating, len(requests))
	for i := range ratings {
		ratings[i] = hill.Rating(slices.Clone(matchups[i*seats : (i+1)*seats]))
	}
	return ratings, nil
}

// remainder gives what a request must still play against one seat, and what is known.
func (j Judge) remainder(request Request, opponent sim.Warrior, seat int) (span, Matchup) {
	span := j.span(request.Warrior, opponent, seat, request.Sample)
	if request.Known != nil {
		known := request.Known.Matchups[seat]
		if known.Battles() >= span.to || j.Game.Series(span.a, span.b) == nil {
			span.from = min(known.Battles(), span.to)
			return span, known
		}
	}
	return span, Matchup{Starts: j.Game.Starts(span.a, span.b)}
}

// Pair plays every start of a pair, and counts for its first warrior.
func (j Judge) Pair(ctx context.Context, a, b sim.Warrior) (Matchup, error) {
	pairs, err := j.RoundRobin(ctx, []sim.Warrior{a, b}, EveryStart)
	if err != nil {
		return Matchup{}, err
	}
	return pairs[0].Matchup, nil
}

// Outcomes plays every start against a hill. Beside the rating it gives the
// outcome of each, by seat and then by start.
func (j Judge) Outcomes(ctx context.Context, hill *Hill, warrior sim.Warrior) (*Rating, [][]sim.Outcome, error) {
	if err := hill.Check(); err != nil {
		return nil, nil, err
	}
	spans := make([]span, len(hill.Opponents))
	matchups, outcomes := make([]Matchup, len(spans)), make([][]sim.Outcome, len(spans))
	for seat, opponent := range hill.Opponents {
		spans[seat] = j.span(warrior, opponent.Warrior, seat, EveryStart)
		matchups[seat].Starts = spans[seat].to
		outcomes[seat] = make([]sim.Outcome, spans[seat].to)
	}
	err := j.play(ctx, spans, func(seat int, starts []int, results []sim.Result) {
		matchups[seat].Add(results)
		for i, start := range starts {
			outcomes[seat][start] = results[i].Outcome
		}
	})
	if err != nil {
		return nil, nil, err
	}
	return hill.Rating(matchups), outcomes, nil
}

func (j Judge) span(a, b sim.Warrior, seat, sample int) span {
	return span{a: a, b: b, seat: seat, to: min(sample, j.Game.Starts(a, b))}
}

// tally adds each span's results to its matchup.
func (j Judge) tally(ctx context.Context, spans []span, matchups []Matchup) error {
	for i, span := range spans {
		matchups[i].Starts = j.Game.Starts(span.a, span.b)
	}
	return j.play(ctx, spans, func(i int, _ []int, results []sim.Result) { matchups[i].Add(results) })
}

// play cuts spans into matches, and reports each with the index of its span.
func (j Judge) play(ctx context.Context, spans []span, report func(span int, starts []int, results []sim.Result)) error {
	const (
		window        = 1 << 21 // starts in flight, which bounds memory
		matchesWanted = 256     // enough to keep many cores evenly busy
	)
	total := 0
	for _, s := range spans {
		total += s.to - s.from
	}
	size := min(total, window)/matchesWanted + 1

	var orders orders
	var matches []Match
	var owners []int
	queued := 0
	for i, s := range spans {
		whole, step := orders.match(j.Game, s), size
		if j.Game.Series(s.a, s.b) != nil {
			step = max(len(whole.Starts), 1)
		}
		for starts := range slices.Chunk(whole.Starts, step) {
			matches, owners = append(matches, Match{s.a, s.b, starts}), append(owners, i)
		}
		queued += len(whole.Starts)
		if queued == 0 || queued < window && i < len(spans)-1 {
			continue
		}
		results, err := j.Runner.Play(ctx, matches)
		if err != nil {
			return err
		}
		for k, match := range matches {
			report(owners[k], match.Starts, results[k])
		}
		matches, owners, queued = nil, nil, 0
	}
	return nil
}

// Deeper is the sample that follows another.
func Deeper(sample int) int { return int(min(2*int64(sample), EveryStart)) }
