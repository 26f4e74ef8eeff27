package referee

import "testing"

// playPeriod has each of two seats reported so many times, and none die.
func playPeriod(r *Referee, first, second uint32) {
	r.Live(0, first, At(r.Deadline(), 0))
	r.Live(1, second, At(r.Deadline(), 1))
	r.CloseCycle(r.Deadline(), func() {})
}

func TestCycleToDie(t *testing.T) {
	for _, test := range []struct {
		short        bool
		lives        uint32
		checks, want int
	}{{false, 21, 2, 1436}, {false, 20, 9, 1536}, {false, 20, 10, 1486}, {true, 20, 30, 1536}, {true, 21, 1, 1486}} {
		r := New(make([]Seat, 2), Limits{Short: test.short})
		for range test.checks {
			playPeriod(&r, test.lives, 0)
		}
		if r.CycleToDie != test.want {
			t.Errorf("%+v: got %d", test, r.CycleToDie)
		}
	}
}

func TestACrowdEarnsNoBetterGrade(t *testing.T) {
	grade := func(lives uint32) int64 {
		r := New(make([]Seat, 2), Limits{})
		playPeriod(&r, lives, 50)
		return r.Grade(0)
	}
	if few, plenty, crowd := grade(100), grade(1536), grade(1_000_000); few <= 0 || plenty <= few || crowd != plenty {
		t.Errorf("got %d, %d and %d", few, plenty, crowd)
	}
}
