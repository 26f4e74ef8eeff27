package fitness

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func winning(wins, battles, starts int) Matchup {
	return Matchup{Tally: Tally{Wins: wins, Losses: battles - wins}, Starts: starts}
}

func TestAWinAlwaysEarnsSteadyCredit(t *testing.T) {
	for _, battles := range []int{1, 2, 3, 4, 8, 32, 142} {
		for wins := range battles {
			if steadyCredit(winning(wins+1, battles, 142)) <= steadyCredit(winning(wins, battles, 142)) {
				t.Errorf("win %d of %d earns nothing", wins+1, battles)
			}
		}
	}
}

func TestSteadyCreditPrefersAnEvenRecord(t *testing.T) {
	even, uneven := steadyCredit(winning(50, 100, 100)), (steadyCredit(winning(35, 100, 100))+steadyCredit(winning(65, 100, 100)))/2
	if math.Abs(even-150) > 1e-9 || math.Abs(uneven-133.8) > 1e-9 {
		t.Errorf("an even record earns %v, and an uneven one %v", even, uneven)
	}
}

func TestSteadyCreditDoesNotChargeForLuck(t *testing.T) {
	const battles, starts = 16, 1_000_000 // without the refund, that sample costs up to 11 points
	for _, chance := range []float64{0.2, 0.4, 0.5, 0.7} {
		expected := 0.0
		for wins := range battles + 1 {
			expected += distuv.Binomial{N: battles, P: chance}.Prob(float64(wins)) * steadyCredit(winning(wins, battles, starts))
		}
		if exact := steadyCredit(winning(int(chance*starts), starts, starts)); math.Abs(expected-exact) > 2.5 {
			t.Errorf("winning %v of all battles earns %.1f, but %.1f on a sample", chance, exact, expected)
		}
	}
}
