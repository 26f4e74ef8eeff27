// Package referee keeps the score of a battle on the 42 machine: who was
// reported alive and when, when the next check falls, and whether the battle is
// over. The plain and the tuned machine each have one.
package referee

import (
	"math"

	"github.com/evolve/evolve/sim/vm42/isa"
)

// The school's constants.
const (
	firstCycleToDie = 1536
	cycleDelta      = 50
	enoughLives     = 21
	maxChecks       = 10
)

// Nobody is the seat that a live reports when it names no player.
const Nobody = isa.MaxPlayers

// A Seat is a player as a machine loads it.
type Seat struct {
	Number int32 // its r1 is the negative of this
	Origin int
	Code   string
}

// Limits are the rules of one battle. A number that is 0 sets no limit.
type Limits struct {
	Short        bool // follow the short specification
	MaxCycles    int
	MaxProcesses int64
	// MaxWork is the tuned machine's budget. The plain one cannot count that work,
	// so it is told in CutAt the cycle in which the budget ran out.
	MaxWork int64
	CutAt   int
}

// An Ending is why a battle stopped.
type Ending uint8

// The endings.
const (
	Running    Ending = iota
	Finished          // by the rules
	OverBudget        // over the work budget
	Crowded           // over the limit on processes
)

// A Score is the state of a battle, apart from memory and the processes' own.
type Score struct {
	Ending     Ending
	Cycle      int // the last one closed
	CycleToDie int
	Peak       int64 // the most processes at once
	// These have an entry for each seat. A process belongs to the player that it
	// descends from, and a live to the player that it names.
	Processes [isa.MaxPlayers]int64
	Lives     [Nobody + 1]int64
	// lead sums, over the checks, a seat's lead over the best other in that period's lives.
	lead       [isa.MaxPlayers]int64
	leadWeight int64
}

// A Moment orders turns: by cycle, then from the newest process to the oldest.
type Moment uint64

// At is the moment of a process's turn. Rank rises with the order of birth.
func At(cycle int, rank uint32) Moment { return Moment(cycle)<<32 | Moment(^rank) }

// A Referee follows one battle.
type Referee struct {
	Score
	Limits
	Seats []Seat
	Work  int64 // that the tuned machine has spent

	lastLive     [Nobody + 1]Moment
	nextCheck    int
	periods      int64
	idleChecks   int // since cycle-to-die last fell
	livesAtCheck [Nobody + 1]int64
	born         [isa.MaxPlayers]int64 // in the cycle being played
}

// New starts a battle, with one process for each seat.
func New(seats []Seat, limits Limits) Referee {
	r := Referee{Seats: seats, Limits: limits, nextCheck: firstCycleToDie}
	r.CycleToDie, r.Peak = firstCycleToDie, int64(len(seats))
	for seat := range seats {
		r.Processes[seat] = 1
	}
	return r
}

// Named is the seat that a live with this argument reports, or [Nobody].
func (r *Referee) Named(argument int32) int {
	for seat := range r.Seats {
		if argument == -r.Seats[seat].Number {
			return seat
		}
	}
	return Nobody
}

// Live counts the lives of some processes. Calls may come in any order.
func (r *Referee) Live(seat int, processes uint32, when Moment) {
	r.Lives[seat] += int64(processes)
	r.lastLive[seat] = max(r.lastLive[seat], when)
}

// Born counts new processes. The cycle of their birth must be closed.
func (r *Referee) Born(seat uint8, processes uint32) { r.born[seat] += int64(processes) }

// Died counts processes that a check removed.
func (r *Referee) Died(seat uint8, processes uint32) { r.Processes[seat] -= int64(processes) }

// Deadline is the next cycle that must be closed even if nothing is born in it.
func (r *Referee) Deadline() int {
	if r.MaxCycles > 0 {
		return min(r.nextCheck, r.MaxCycles)
	}
	return r.nextCheck
}

// CloseCycle closes every cycle up to this one. If a check falls on it, CloseCycle
// calls cull, which must remove the processes that have not lived.
func (r *Referee) CloseCycle(cycle int, cull func()) {
	for seat := range r.Seats {
		r.Processes[seat] += r.born[seat]
	}
	clear(r.born[:])
	r.Cycle, r.Peak = cycle, max(r.Peak, r.TotalProcesses())
	checked := cycle == r.nextCheck
	if checked {
		cull()
		r.closePeriod()
	}
	switch processes := r.TotalProcesses(); {
	case processes == 0, cycle == r.MaxCycles, checked && r.Short && r.playersLeft() == 1:
		r.Ending = Finished
	case r.MaxProcesses > 0 && processes > r.MaxProcesses:
		r.Ending = Crowded
	case cycle == r.CutAt:
		r.Ending = OverBudget
	}
}

func (r *Referee) closePeriod() {
	var lives [Nobody + 1]int64
	for seat := range lives {
		lives[seat] = r.Lives[seat] - r.livesAtCheck[seat]
	}
	r.livesAtCheck = r.Lives

	// Later periods weigh more, since only the last live wins.
	r.periods++
	r.leadWeight += r.periods
	// More than a live a cycle wins nothing. Rewarding it would breed slow crowds.
	plenty := int64(max(r.CycleToDie, 1))
	for seat := range r.Seats {
		own, rival := min(lives[seat], plenty), min(bestOther(lives[:Nobody], seat), plenty)
		if own+rival > 0 {
			r.lead[seat] += r.periods * (Whole * (own - rival) / (own + rival))
		}
	}

	r.idleChecks++
	if sum(lives[:]) >= enoughLives || r.idleChecks == maxChecks && !r.Short {
		r.CycleToDie -= cycleDelta
		r.idleChecks = 0
	}
	r.nextCheck += max(r.CycleToDie, 1)
}

func (r *Referee) playersLeft() (players int) {
	for _, processes := range r.Processes {
		if processes > 0 {
			players++
		}
	}
	return players
}

// Winner is the seat reported last, or the last seat if none was.
func (r *Referee) Winner() int {
	winner := len(r.Seats) - 1
	for seat := range r.Seats {
		if r.lastLive[seat] > r.lastLive[winner] {
			winner = seat
		}
	}
	return winner
}

// LastLive is the cycle in which a seat was last reported, or 0.
func (r *Referee) LastLive(seat int) int { return int(r.lastLive[seat] >> 32) }

// TotalProcesses counts the processes of all seats.
func (s *Score) TotalProcesses() int64 { return sum(s.Processes[:]) }

// Whole is 1 in the fixed-point fractions that keep grades equal on all processors.
const Whole = math.MaxInt16

// Grade says how far a seat outdid the best of the others, from -[Whole] to Whole:
// half for its lead in lives, and half for how much longer it was reported.
func (r *Referee) Grade(seat int) int64 {
	var lastLives [isa.MaxPlayers]int64
	for other := range lastLives {
		lastLives[other] = int64(r.LastLive(other))
	}
	survival := Whole * (lastLives[seat] - bestOther(lastLives[:], seat)) / int64(max(r.Cycle, 1))
	return (r.lead[seat]/max(r.leadWeight, 1) + survival) / 2
}

func bestOther(counts []int64, seat int) (best int64) {
	for other, count := range counts {
		if other != seat {
			best = max(best, count)
		}
	}
	return best
}

func sum(counts []int64) (total int64) {
	for _, count := range counts {
		total += count
	}
	return total
}
