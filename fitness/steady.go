package fitness

import "math"

// On a hill with sparring, a point of score is worth more against an opponent that
// a warrior loses to than against one that it routs. A few routs are mostly flaws
// of those very opponents, so an even record holds up better against new ones.
//
// Credit follows the score at an even match. Its slope falls steadily up to a
// rout, and stays above 0 from there, so that a win never costs anything.
const (
	evenMatch, rout = 150.0, 200.0
	routSlope       = 0.2
	bend            = (1 - routSlope) / (rout - evenMatch) / 2
)

func steadyCredit(m Matchup) float64 {
	value, n := Score.Value(m), float64(m.Battles())
	if m.Battles() < min(m.Starts, 8) {
		return value // so few battles cannot tell an uneven record from luck
	}
	shortfall := max(rout-value, 0)
	charge := float64(shortfall*shortfall) - (rout-evenMatch)*(rout-evenMatch)

	// A sample's luck is charged for too, or warriors that tie would seem better
	// than they are. So refund it, by the chance that the match is no rout.
	score, squares := m.Score(), float64(300*300*m.Wins+100*100*m.Ties)/n
	if luck := (squares - float64(score*score)) / max(n-1, 1) * (1 - n/float64(m.Starts)); luck > 0 {
		charge -= float64(luck * min(max(0.5+(rout-value)/math.Sqrt(luck)/4, 0), 1))
	}
	return evenMatch + float64(routSlope*(value-evenMatch)) - float64(bend*charge)
}

func steadySlope(value float64) float64 { return routSlope + float64(2*bend*max(rout-value, 0)) }
