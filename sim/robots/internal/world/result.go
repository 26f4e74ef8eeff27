package world

import "github.com/evolve/evolve/sim"

// progress is what a battle keeps of its past. Each part only ever moves one
// way, so none of it changes while a battle goes round in a circle.
type progress struct {
	edits         int    // tiles changed
	wounds        [2]int // damage that each side took, up to its full health
	firstGap, gap int    // the distance between the sides at first, and the least so far
	closed        [2]int // how much of the difference is each side's doing
}

func (w *World) noteApproach() {
	actor, p := w.Actor, &w.progress
	for _, enemy := range w.Teams[1-actor.Side] {
		if distance := actor.Distance(enemy.Point); distance < p.gap && enemy.Health > 0 {
			p.closed[actor.Side] += p.gap - distance
			p.gap = distance
		}
	}
}

func (w *World) fullHealth(side int) int { return w.Rules.Health * len(w.Teams[side]) }

// The shares of the margin, which add up to sim.MaxMargin. The last two give a
// script that cannot win yet something to be better at.
const (
	marginForWinning  = 4000
	marginForHealth   = 3000
	marginForWounding = 2000
	marginForClosing  = 1000
)

// Result is how the battle ended for side 0.
func (w *World) Result() sim.Result {
	outcome := sim.Tie + sim.Outcome(min(w.alive[0], 1)) - sim.Outcome(min(w.alive[1], 1))
	margin := marginForWinning*(int(outcome)-int(sim.Tie)) + w.merit(0) - w.merit(1)
	return sim.Result{Outcome: outcome, Margin: int16(margin)}
}

func (w *World) merit(side int) int {
	health := 0
	for _, r := range w.Teams[side] {
		health += r.Health
	}
	share := func(of, part, whole int) int { return int(int64(of) * int64(part) / int64(whole)) }
	return share(marginForHealth, health, w.fullHealth(side)) +
		share(marginForWounding, w.progress.wounds[1-side], w.fullHealth(1-side)) +
		share(marginForClosing, w.progress.closed[side], w.progress.firstGap)
}

// A Snapshot is the state of a world between rounds.
type Snapshot struct {
	bodies   [2 * MaxTeam]Body
	progress progress
}

// Save takes a snapshot.
func (w *World) Save(to *Snapshot) {
	for i := range w.Robots {
		to.bodies[i] = w.Robots[i].Body
	}
	to.progress = w.progress
}

// Matches reports whether nothing has changed since a snapshot, but the round.
func (w *World) Matches(saved *Snapshot) bool {
	for i := range w.Robots {
		if saved.bodies[i] != w.Robots[i].Body {
			return false
		}
	}
	return saved.progress == w.progress
}

// Skip passes as many whole periods as are left, in a battle that repeats
// itself after that many rounds.
func (w *World) Skip(period int) {
	w.Round += (w.Rounds - w.Round) / period * period
	w.Over = w.Round >= w.Rounds
}
