package fitness

import (
	"sync"

	"github.com/evolve/evolve/sim"
)

// Evidence is a warrior's results on a sample, at about a byte each. It never changes.
type Evidence struct {
	Sample Sample
	// Rating sums it up. It has no matchups: [List.Matchups] gives those.
	Rating Rating
	// Outcomes has each entry's outcome, plus cutFlag if a work budget ended it.
	Outcomes []byte
	// Margins is empty in a game that has none.
	Margins []int16
	// Work is what the losses, the ties and the wins cost.
	Work [3]int64
}

const cutFlag = 0x80

func (e *Evidence) result(entry int) sim.Result {
	result := sim.Result{Outcome: sim.Outcome(e.Outcomes[entry] &^ cutFlag), Cut: e.Outcomes[entry]&cutFlag != 0}
	if len(e.Margins) > 0 {
		result.Margin = e.Margins[entry]
	}
	return result
}

// rate sums up evidence that has all else.
func (l *List) rate(y *layout, e *Evidence, warrior sim.Warrior) {
	l.tally(y, e, warrior, func(matchups []Matchup) { e.Rating = *y.hill.Rating(matchups) })
	e.Rating.Matchups = nil
	// Only a whole sample plays a series to its end, and each opponent with its own weight.
	if !e.Sample.Whole() || len(y.met) < len(l.hill.Opponents) {
		e.Rating.Exact = false
	}
}

// tallies keeps the memory of matchups, which would be a third of all that a nano run allocates.
var tallies = sync.Pool{New: func() any { return new([]Matchup) }}

// tally lends use a matchup for each of a layout's meetings.
func (l *List) tally(y *layout, e *Evidence, warrior sim.Warrior, use func([]Matchup)) {
	memory := tallies.Get().(*[]Matchup)
	defer tallies.Put(memory)
	*memory = append((*memory)[:0], make([]Matchup, len(y.met))...)
	matchups := *memory
	for i := range matchups {
		matchups[i].Starts = l.game.Starts(warrior, y.met[i].opponent)
	}
	for entry := range e.Outcomes {
		if b := y.battle(entry); int(b.round) < matchups[b.meeting].Starts {
			matchups[b.meeting].add(e.result(entry))
		}
	}
	use(matchups)
}

// Matchups gives a matchup for each seat of the hill. That of an opponent that the
// sample did not meet is empty.
func (l *List) Matchups(e *Evidence, warrior sim.Warrior) []Matchup {
	y, matchups := l.layout(e.Sample), make([]Matchup, len(l.hill.Opponents))
	l.tally(y, e, warrior, func(met []Matchup) {
		for i, matchup := range met {
			matchups[y.met[i].seat] = matchup
		}
	})
	return matchups
}
