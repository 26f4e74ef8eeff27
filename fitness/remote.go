package fitness

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/fxamacker/cbor/v2"

	"github.com/evolve/evolve/sim"
)

// A Remote is the [Runner] that packs battles into tasks, for [Worker]s of the same hill.
type Remote struct {
	dispatch Dispatch
	seats    map[sim.Warrior]int
	// workPerSecond and price, the mean work of the latest battles, size the tasks.
	workPerSecond int64
	price         atomic.Int64
}

// NewRemote makes a runner whose tasks name the hill's opponents by their seats. Other
// warriors travel as codes. A core does about so much [sim.Result] Work in a second.
func NewRemote(dispatch Dispatch, hill *Hill, workPerSecond int64) *Remote {
	r := &Remote{dispatch: dispatch, seats: map[sim.Warrior]int{}, workPerSecond: workPerSecond}
	for seat, opponent := range hill.Opponents {
		r.seats[opponent.Warrior] = seat
	}
	return r
}

// A battleTask is some matches. A warrior in it is a seat, or ^i for the i-th of its Codes.
type battleTask struct {
	Codes   [][]byte
	Matches []packedMatch
}

type packedMatch struct {
	_      struct{} `cbor:",toarray"`
	A, B   int
	Starts []int
}

// Play implements [Runner].
func (r *Remote) Play(ctx context.Context, matches []Match) ([][]sim.Result, error) {
	if len(matches) == 0 {
		return nil, nil
	}
	groups := r.group(matches)
	tasks := make([]Task, len(groups))
	for i, group := range groups {
		tasks[i].Data = r.encode(group)
	}
	answers, err := r.dispatch.Send(ctx, tasks)()
	if err != nil {
		return nil, err
	}
	all, work := make([][]sim.Result, 0, len(matches)), int64(0)
	for i, group := range groups {
		results, err := unpackResults(answers[i])
		if err == nil && len(results) != countBattles(group) {
			err = errors.New("it has the wrong number of results")
		}
		if err != nil {
			return nil, fmt.Errorf("a task's answer is damaged: %w", err)
		}
		work += Work(results...)
		for _, match := range group {
			count := len(match.Starts)
			all, results = append(all, results[:count:count]), results[count:]
		}
	}
	r.price.Store(work / int64(max(countBattles(matches), 1)))
	return all, nil
}

// group cuts matches into tasks. Each is a fixed share of the battles that are left, so early
// tasks are large and few, and late ones small enough for all cores to end together.
func (r *Remote) group(matches []Match) (groups [][]Match) {
	const tasksPerCore, mostBattles = 4, 1 << 15
	left := countBattles(matches)
	least, most := 1, left/64
	if price := r.price.Load(); price > 0 {
		most = int(r.workPerSecond / price / 2) // half a second, which is little to lose with a worker
		least = most / 250
	}
	portions := tasksPerCore * max(r.dispatch.Cores(), 1)
	for len(matches) > 0 {
		size, count, taken := min(max(left/portions, least), most, mostBattles), 1, len(matches[0].Starts)
		for ; count < len(matches) && taken < size; count++ {
			taken += len(matches[count].Starts)
		}
		groups, matches, left = append(groups, matches[:count]), matches[count:], left-taken
	}
	return groups
}

func (r *Remote) encode(matches []Match) []byte {
	var task battleTask
	sent := map[sim.Warrior]int{}
	number := func(warrior sim.Warrior) int {
		if seat, seated := r.seats[warrior]; seated {
			return seat
		}
		if _, known := sent[warrior]; !known {
			sent[warrior], task.Codes = ^len(task.Codes), append(task.Codes, []byte(warrior.Code()))
		}
		return sent[warrior]
	}
	for _, match := range matches {
		task.Matches = append(task.Matches, packedMatch{A: number(match.A), B: number(match.B), Starts: match.Starts})
	}
	encoded, _ := cbor.Marshal(task) // this type cannot fail
	return encoded
}

func countBattles(matches []Match) (count int) {
	for _, match := range matches {
		count += len(match.Starts)
	}
	return count
}
