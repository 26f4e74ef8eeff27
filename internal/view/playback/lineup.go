package playback

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
)

// A LineUp is the warriors of a battle, be they one, a pair or a melee. Its starts
// are a pair's, a melee's seatings, or the one way to run alone.
type LineUp struct {
	game     sim.Game
	warriors []sim.Warrior
	// Starts counts its starts, Describe names one, and Replay sets one up.
	Starts   int
	Describe func(start int) string
	Replay   func(start int) sim.Replay
}

// NewLineUp checks that the game can seat that many warriors. The second of two may
// stand for all the others of a melee, as package melee has it.
func NewLineUp(game sim.Game, warriors []sim.Warrior) (LineUp, error) {
	if slices.Equal(warriors, melee.Members(warriors)) {
		game = melee.Unwrap(game)
	}
	l := LineUp{game: game, warriors: warriors}
	soloist, playsAlone := game.(sim.Soloist)
	seater, playsMelees := game.(sim.Melee)
	switch count := len(warriors); {
	case count == 2:
		l.Starts = game.Starts(warriors[0], warriors[1])
		l.Describe = func(start int) string { return game.DescribeStart(warriors[0], warriors[1], start) }
		l.Replay = func(start int) sim.Replay { return game.Replay(warriors[0], warriors[1], start) }
	case count == 1 && playsAlone:
		l.Starts = 1
		l.Describe = func(int) string { return "alone" }
		l.Replay = func(int) sim.Replay { return soloist.ReplayAlone(warriors[0]) }
	case count == 1:
		return l, errors.New("a warrior of this game cannot run alone: name an opponent too")
	case playsMelees && count == seater.Players():
		l.Starts = seater.Seatings(warriors)
		l.Describe = func(seating int) string { return seater.DescribeSeating(warriors, seating) }
		l.Replay = func(seating int) sim.Replay { return seater.ReplayMelee(warriors, seating) }
	case playsMelees:
		return l, fmt.Errorf("these rules seat %d warriors, not %d", seater.Players(), count)
	default:
		return l, fmt.Errorf("a battle of this game has two warriors, not %d", count)
	}
	return l, nil
}

// Sides gives the warrior on each side of a start's replay.
func (l LineUp) Sides(start int) []sim.Warrior {
	if len(l.warriors) == 2 {
		return melee.LineUp(l.game, l.warriors[0], l.warriors[1], start)
	}
	return l.warriors
}

// Check refuses a start that there is not.
func (l LineUp) Check(start int) error {
	if start >= l.Starts {
		return fmt.Errorf("the starts run from 0 to %d", l.Starts-1)
	}
	return nil
}

// HasOffsets reports whether it is a pair whose places are offsets in a core.
func (l LineUp) HasOffsets() bool {
	_, places := l.game.(sim.Placer)
	return places && len(l.warriors) == 2
}

// StartAt is the start at an offset, for a line-up that has them.
func (l LineUp) StartAt(offset int) (int, error) {
	return l.game.(sim.Placer).StartAt(l.warriors[0], l.warriors[1], offset)
}

// A Placement names a battle by what it means, in a line-up that has offsets. A start's
// number may not do: in koth it counts from the end of the first warrior, which an edit moves.
type Placement struct {
	Offset int
	// Second says that the first warrior moves second.
	Second bool
}

// Placement is that of a start.
func (l LineUp) Placement(start int) Placement {
	return Placement{l.game.(sim.Placer).Offset(l.warriors[0], l.warriors[1], start), start%2 == 1}
}

// Offsets gives the lowest and the highest, with the first warrior moving first or second.
func (l LineUp) Offsets(second bool) (lowest, highest int) {
	lowest = l.Placement(moverOf(second)).Offset
	return lowest, lowest + l.Starts/2 - 1
}

// Nearest is the start of a placement. If the warriors do not fit there, it is that of the
// nearest offset where they do, and the error says so.
func (l LineUp) Nearest(p Placement) (start int, moved error) {
	lowest, highest := l.Offsets(p.Second)
	offset := min(max(p.Offset, lowest), highest)
	if offset != p.Offset {
		moved = fmt.Errorf("offset %d is out of range: these warriors allow %d to %d", p.Offset, lowest, highest)
	}
	return 2*(offset-lowest) + moverOf(p.Second), moved
}

func moverOf(second bool) int {
	if second {
		return 1
	}
	return 0
}

// Series is a pair's [sim.Game.Series], and nil for any other line-up.
func (l LineUp) Series() []int {
	if len(l.warriors) != 2 {
		return nil
	}
	return l.game.Series(l.warriors[0], l.warriors[1])
}

// ReplayAfresh sets up a start as if it were the first round of its series.
func (l LineUp) ReplayAfresh(start int) sim.Replay {
	if series, ok := l.game.(sim.SeriesReplayer); ok && l.Series() != nil {
		all := func(int) bool { return true }
		for _, replay := range series.ReplaySeries(context.Background(), l.warriors[0], l.warriors[1], []int{start}, all) {
			return replay
		}
	}
	return l.Replay(start)
}

// Replays sets up each of some starts, which must be sorted, in any order.
func (l LineUp) Replays(ctx context.Context, starts []int) iter.Seq2[int, sim.Replay] {
	if series, ok := l.game.(sim.SeriesReplayer); ok && l.Series() != nil {
		return series.ReplaySeries(ctx, l.warriors[0], l.warriors[1], l.Series(), func(start int) bool {
			_, wanted := slices.BinarySearch(starts, start)
			return wanted
		})
	}
	return func(yield func(int, sim.Replay) bool) {
		for _, start := range starts {
			if !yield(start, l.Replay(start)) {
				return
			}
		}
	}
}
