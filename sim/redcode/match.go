package redcode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/evolve/evolve/sim"
)

// A Match is a series of rounds as pMARS plays it. The letters are its options.
type Match struct {
	// Rounds is how many battles are played (-r).
	Rounds int
	// Position seeds the placements (-F). A number is also the second warrior's
	// offset in a pair's first round. Any other text is the key of a cipher.
	Position string
	// Fixed seeds them from the warriors' code, if there is no Position (-f).
	Fixed bool
	// Clock seeds them otherwise. pMARS takes the time in seconds.
	Clock int64
	// Permute plays each start of a pair once before any comes again (-P).
	Permute bool
	// Workers is the most cores to use, and never changes a result. 0 means as
	// many as the match is long enough for.
	Workers int
}

// A Standing is how one warrior did in a [Match].
type Standing struct {
	// Survived[i] counts the rounds that it ended as one of i+1 survivors.
	Survived []int
	// Died counts the other rounds.
	Died int
}

// PlayMatch plays 1 to 36 warriors together, whatever the rules' Players. It
// uses many cores unless a warrior reads P-space, which makes rounds depend on
// each other.
func (g *Game) PlayMatch(ctx context.Context, warriors []sim.Warrior, match Match) ([]Standing, error) {
	lineUp := appendWarriors(nil, warriors)
	if err := g.checkMatch(len(lineUp), match); err != nil {
		return nil, err
	}
	placer, err := newPlacer(g.rules, lineUp, match)
	if err != nil {
		return nil, err
	}
	if len(lineUp) == 1 {
		// pMARS counts a lone warrior's death as a survival, so there is nothing to play for.
		return []Standing{{Survived: []int{match.Rounds}}}, nil
	}

	workers := max(1, min(cmp.Or(match.Workers, g.usefulWorkers(len(lineUp), match.Rounds)), match.Rounds))
	if inSeries(lineUp...) {
		workers = 1
	}
	rounds := &roundQueue{placer: placer, left: match.Rounds, workers: workers, standings: make([]Standing, len(lineUp))}
	for side := range rounds.standings {
		rounds.standings[side].Survived = make([]int, len(lineUp))
	}
	var helpers sync.WaitGroup
	for range workers - 1 {
		helpers.Go(func() { rounds.play(ctx, lineUp) })
	}
	rounds.play(ctx, lineUp)
	helpers.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return rounds.standings, nil
}

// turnsPerWorker is about a millisecond of play. Starting a thread for less loses time.
const turnsPerWorker = 1 << 18

// usefulWorkers goes by the longest that the match can be.
func (g *Game) usefulWorkers(warriors, rounds int) int {
	turns := float64(rounds) * float64(warriors) * float64(g.rules.Cycles)
	return int(min(1+turns/turnsPerWorker, float64(runtime.GOMAXPROCS(0))))
}

func (g *Game) checkMatch(warriors int, match Match) error {
	switch {
	case warriors < 1 || warriors > MaxPlayers:
		return fmt.Errorf("a match has %d warriors, and must have from 1 to %d", warriors, MaxPlayers)
	case warriors*g.rules.Distance > g.rules.CoreSize:
		return fmt.Errorf("a core of %d cells is too small for %d warriors at a distance of %d",
			g.rules.CoreSize, warriors, g.rules.Distance)
	case match.Permute && warriors != 2:
		return errors.New("only the starts of two warriors can be permuted")
	case match.Rounds < 0:
		return fmt.Errorf("rounds is %d, and must be at least 0", match.Rounds)
	}
	return nil
}

// A roundQueue hands a match's rounds to its workers, and counts how they ended.
type roundQueue struct {
	lock          sync.Mutex
	placer        *placer
	left, workers int
	standings     []Standing
}

// play is one worker. It stops when no round is left or the context has ended.
func (q *roundQueue) play(ctx context.Context, lineUp []*Warrior) {
	memory := newPSpace(q.placer.rules, len(lineUp))
	memory.reset(lineUp...)
	player := newPlayer(q.placer.rules, memory)
	seatings, endings := make([]seating, batchSize), make([]ending, batchSize)
	for count := q.take(seatings); count > 0; count = q.take(seatings) {
		if player.play(ctx, lineUp, seatings[:count], endings[:count]) != nil {
			return
		}
		q.record(endings[:count])
	}
}

// take seats some rounds, and counts them. Batches shrink, so that the workers finish together.
func (q *roundQueue) take(seatings []seating) int {
	q.lock.Lock()
	defer q.lock.Unlock()
	count := min(q.left, len(seatings))
	if q.workers > 1 {
		count = min(count, 1+q.left/(4*q.workers))
	}
	q.left -= count
	for i := range count {
		q.placer.seat(&seatings[i])
	}
	return count
}

func (q *roundQueue) record(endings []ending) {
	q.lock.Lock()
	defer q.lock.Unlock()
	for _, end := range endings {
		for side := range q.standings {
			if survived(end, side) {
				q.standings[side].Survived[survivorCount(end)-1]++
			} else {
				q.standings[side].Died++
			}
		}
	}
}
