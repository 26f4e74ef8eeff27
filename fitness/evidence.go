package fitness

import "github.com/evolve/evolve/sim"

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
	e.Rating = *y.hill.Rating(l.tally(y, e, warrior))
	e.Rating.Matchups = nil
	// Only a whole sample plays a series to its end, and each opponent with its own weight.
	if !e.Sample.Whole() || len(y.met) < len(l.hill.Opponents) {
		e.Rating.Exact = false
	}
}

// tally gives a matchup for each of a layout's meetings.
func (l *List) tally(y *layout, e *Evidence, warrior sim.Warrior) []Matchup {
	matchups := make([]Matchup, len(y.met))
	for i := range matchups {
		matchups[i].Starts = l.game.Starts(warrior, y.hill.Opponents[i].Warrior)
	}
	for entry := range e.Outcomes {
		if b := y.battle(entry); int(b.round) < matchups[b.meeting].Starts {
			matchups[b.meeting].add(e.result(entry))
		}
	}
	return matchups
}

// Matchups gives a matchup for each seat of the hill. That of an opponent that the
// sample did not meet is empty.
func (l *List) Matchups(e *Evidence, warrior sim.Warrior) []Matchup {
	y, matchups := l.layout(e.Sample), make([]Matchup, len(l.hill.Opponents))
	for i, matchup := range l.tally(y, e, warrior) {
		matchups[y.met[i].seat] = matchup
	}
	return matchups
}
