package fitness

import (
	"context"
	"errors"
	"math"

	"github.com/evolve/evolve/sim"
)

// A Leg is a stretch of a race, for one core to play. It goes on from where the race stood when
// it was cut, as if no other leg came between, and gives up where the race would.
type Leg struct {
	_        struct{} `cbor:",toarray"`
	Terms    Terms
	Earlier  Gains
	From, To int
}

// Legs cuts about so many of the race's next battles into legs of about that length.
func (r *Race) Legs(battles, length int) []Leg {
	blocks := (min(battles, r.Left()) + r.block - 1) / r.block
	legs := make([]Leg, min(max((blocks*r.block+length/2)/length, 1), blocks))
	bound := func(i int) int { return min(r.Played()+int(int64(blocks)*int64(i)/int64(len(legs)))*r.block, r.size) }
	for i := range legs {
		legs[i] = Leg{Terms: r.Terms, Earlier: r.Gains, From: bound(i), To: bound(i + 1)}
		if i > 0 {
			legs[i].Terms.TwinAt = math.MaxInt32
		}
	}
	return legs
}

// Play plays the leg of a warrior's race.
func (leg Leg) Play(ctx context.Context, player *Player, baseline *Baseline, warrior sim.Warrior) (*Progress, error) {
	var race Race
	race.Begin(baseline, warrior, leg.Terms)
	if leg.From < 0 || leg.To > race.size {
		return nil, errors.New("a leg lies outside its race")
	}
	race.from, race.earlier = leg.From, leg.Earlier
	for !race.over && race.from+race.Played() < leg.To {
		if err := race.playNext(ctx, player); err != nil {
			return nil, err
		}
	}
	return &race.Progress, nil
}

var errImpossibleProgress = errors.New("a race has impossible results")

// Join takes in what the legs have shown. The race is over if any of them gave up.
func (r *Race) Join(legs []Leg, shown []Progress) error {
	gaveUp := false
	for i, leg := range legs {
		if !shown[i].isPossible() || len(shown[i].Outcomes) > leg.To-leg.From {
			return errImpossibleProgress
		}
		r.extend(&shown[i])
		gaveUp = gaveUp || len(shown[i].Outcomes) < leg.To-leg.From
	}
	if r.Review(); gaveUp && !r.over {
		r.fate, r.over = Outrun, true
	}
	return nil
}

// Resume takes in the progress of a race that began elsewhere. It is due right after Begin.
func (r *Race) Resume(progress Progress) error {
	if !progress.isPossible() || len(progress.Outcomes) >= r.size {
		return errImpossibleProgress
	}
	r.extend(&progress)
	return nil
}
