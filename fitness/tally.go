package fitness

import (
	"cmp"

	"github.com/evolve/evolve/sim"
)

// A Tally counts a warrior's battles against one opponent.
type Tally struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Ties   int `json:"ties"`
	// ByFormula says that the battles were melees with a [sim.Award], whose points add up to Earned.
	ByFormula bool `json:"by_formula,omitempty"`
	Earned    int  `json:"earned,omitempty"`
}

// Battles is how many were played.
func (t Tally) Battles() int { return t.Wins + t.Losses + t.Ties }

// Score is the Core War convention, points in 100 battles: in duels 300 for all wins, 100 for all ties.
func (t Tally) Score() float64 { return float64(t.earned()) * 100 / float64(max(t.Battles(), 1)) }

func (t Tally) earned() int {
	if t.ByFormula {
		return t.Earned
	}
	return 3*t.Wins + t.Ties
}

// Points is the koth rule: 2 for more wins than losses, 1 for as many.
func (t Tally) Points() int {
	switch {
	case t.Wins > t.Losses:
		return 2
	case t.Wins == t.Losses:
		return 1
	}
	return 0
}

// Reversed is the tally as the opponent sees it.
func (t Tally) Reversed() Tally { return Tally{Wins: t.Losses, Losses: t.Wins, Ties: t.Ties} }

// A Matchup is a tally and what else its battles reported.
type Matchup struct {
	Tally
	Starts int   `json:"-"` // how many the pair has
	Cut    int   `json:"-"` // battles that a work budget ended
	Margin int64 `json:"-"` // the sum of the results' margins, or of their awards' grades
	Work   int64 `json:"-"` // the sum of their work
	// WinPoints are those of a win, where they are ByFormula.
	WinPoints int `json:"-"`
}

func (m Matchup) winPoints() int { return cmp.Or(m.WinPoints, 3) }

// Exact says that every start was played to its end.
func (m Matchup) Exact() bool { return m.Battles() == m.Starts && m.Cut == 0 }

// Add counts more battles.
func (m *Matchup) Add(results []sim.Result) {
	for _, result := range results {
		m.add(result)
	}
}

func (m *Matchup) add(result sim.Result) {
	*[...]*int{sim.Loss: &m.Losses, sim.Tie: &m.Ties, sim.Win: &m.Wins}[result.Outcome]++
	if award, given := result.Award(); given {
		m.ByFormula, m.WinPoints = true, award.WinPoints()
		m.Earned += award.Points()
		m.Margin += int64(award.Grade())
	} else {
		m.Margin += int64(result.Margin)
	}
	m.Work += int64(result.Work)
	if result.Cut {
		m.Cut++
	}
}

// Reversed is the matchup as the opponent sees it.
func (m Matchup) Reversed() Matchup {
	m.Tally, m.Margin = m.Tally.Reversed(), -m.Margin
	return m
}
