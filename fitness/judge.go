package fitness

import (
	"context"
	"errors"
	"slices"

	"github.com/evolve/evolve/sim"
)

// A Judge scores warriors in full, sharing even one pair's starts among all of
// a runner's cores.
type Judge struct {
	Game   sim.Game
	Runner Runner
}

// A Request asks for a warrior's card on a sample of starts.
type Request struct {
	Warrior sim.Warrior
	Sample  int
	// Known is an earlier card on the same hill, or nil. Its starts are not
	// played again.
	Known *Card
}

// Cards answers each request.
func (j Judge) Cards(ctx context.Context, hill *Hill, requests []Request) ([]*Card, error) {
	if err := hill.Check(); err != nil {
		return nil, err
	}
	seats := len(hill.Opponents)
	matchups := make([]Matchup, len(requests)*seats)
	bouts := make([]Bout, len(matchups))
	for i := range bouts {
		bouts[i], matchups[i] = j.remainder(requests[i/seats], hill.Opponents[i%seats].Warrior, i%seats)
	}
	if err := j.tally(ctx, bouts, matchups); err != nil {
		return nil, err
	}
	cards := make([]*Card, len(requests))
	for i := range cards {
		cards[i] = hill.Card(slices.Clone(matchups[i*seats : (i+1)*seats]))
	}
	return cards, nil
}

// remainder gives what a request must still play against one seat, and what is known.
func (j Judge) remainder(request Request, opponent sim.Warrior, seat int) (Bout, Matchup) {
	bout := j.bout(request.Warrior, opponent, seat, request.Sample)
	if request.Known != nil {
		known := request.Known.Matchups[seat]
		if known.Battles() >= bout.To || j.Game.Series(bout.A, bout.B) == nil {
			bout.From = min(known.Battles(), bout.To)
			return bout, known
		}
	}
	return bout, Matchup{Starts: j.Game.Starts(bout.A, bout.B)}
}

// Pair plays every start of a pair, and counts for its first warrior.
func (j Judge) Pair(ctx context.Context, a, b sim.Warrior) (Matchup, error) {
	pairs, err := j.RoundRobin(ctx, []sim.Warrior{a, b}, EveryStart)
	if err != nil {
		return Matchup{}, err
	}
	return pairs[0].Matchup, nil
}

// Outcomes plays every start against a hill. Beside the card it gives the
// outcome of each, by seat and then by start.
func (j Judge) Outcomes(ctx context.Context, hill *Hill, warrior sim.Warrior) (*Card, [][]sim.Outcome, error) {
	if err := hill.Check(); err != nil {
		return nil, nil, err
	}
	bouts := make([]Bout, len(hill.Opponents))
	matchups, outcomes := make([]Matchup, len(bouts)), make([][]sim.Outcome, len(bouts))
	for seat, opponent := range hill.Opponents {
		bouts[seat] = j.bout(warrior, opponent.Warrior, seat, EveryStart)
		matchups[seat].Starts = bouts[seat].To
		outcomes[seat] = make([]sim.Outcome, bouts[seat].To)
	}
	var orders spreads
	err := j.play(ctx, bouts, func(seat int, piece Bout, results []sim.Result) {
		matchups[seat].Add(results)
		for i, start := range orders.appendStarts(nil, j.Game, piece) {
			outcomes[seat][start] = results[i].Outcome
		}
	})
	if err != nil {
		return nil, nil, err
	}
	return hill.Card(matchups), outcomes, nil
}

func (j Judge) bout(a, b sim.Warrior, seat, sample int) Bout {
	return Bout{A: a, B: b, Seat: seat, To: min(sample, j.Game.Starts(a, b))}
}

// tally adds each bout's results to its matchup.
func (j Judge) tally(ctx context.Context, bouts []Bout, matchups []Matchup) error {
	for i, bout := range bouts {
		matchups[i].Starts = j.Game.Starts(bout.A, bout.B)
	}
	return j.play(ctx, bouts, func(i int, _ Bout, results []sim.Result) { matchups[i].Add(results) })
}

// play cuts bouts into pieces, and reports each with the index of its bout.
func (j Judge) play(ctx context.Context, bouts []Bout, report func(bout int, piece Bout, results []sim.Result)) error {
	const (
		window       = 1 << 21 // starts in flight, which bounds memory
		piecesWanted = 256     // enough to keep many cores evenly busy
	)
	total := 0
	for _, bout := range bouts {
		total += bout.To - bout.From
	}
	size := min(total, window)/piecesWanted + 1

	var pieces []Bout
	var owners []int
	queued := 0
	for i, bout := range bouts {
		step := size
		if j.Game.Series(bout.A, bout.B) != nil {
			step = bout.To
		}
		for from := bout.From; from < bout.To; from += step {
			piece := bout
			piece.From, piece.To = from, min(from+step, bout.To)
			pieces, owners = append(pieces, piece), append(owners, i)
		}
		queued += bout.To - bout.From
		if queued == 0 || queued < window && i < len(bouts)-1 {
			continue
		}
		results, err := j.Runner.Play(ctx, pieces)
		if err != nil {
			return err
		}
		for k, piece := range pieces {
			report(owners[k], piece, results[k])
		}
		pieces, owners, queued = nil, nil, 0
	}
	return nil
}

// Playoff finds the best of a few warriors, and gives its index. The better half
// goes on to twice the sample until one is left, or every start has been played.
func (j Judge) Playoff(ctx context.Context, hill *Hill, field []Request) (int, error) {
	if len(field) == 0 {
		return 0, errors.New("a playoff needs a warrior")
	}
	field = slices.Clone(field)
	alive := make([]int, len(field))
	for i := range alive {
		alive[i] = i
	}
	for len(alive) > 1 {
		requests := make([]Request, len(alive))
		for k, i := range alive {
			requests[k] = field[i]
			field[i].Sample = Deeper(field[i].Sample)
		}
		cards, err := j.Cards(ctx, hill, requests)
		if err != nil {
			return 0, err
		}
		for k, i := range alive {
			field[i].Known = cards[k]
		}
		slices.SortStableFunc(alive, func(a, b int) int { return Compare(field[a].Known, field[b].Known) })
		alive = alive[:(len(alive)+1)/2]
	}
	return alive[0], nil
}

// Deeper is the sample that follows another.
func Deeper(sample int) int { return int(min(2*int64(sample), EveryStart)) }
