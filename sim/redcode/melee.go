package redcode

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/evolve/evolve/sim"
)

var (
	_ sim.Melee   = (*Game)(nil)
	_ sim.Awarder = (*Game)(nil)
)

// meleePosition seeds the seatings of a melee: they are the first rounds of
// `pmars -F` with this number, so pMARS can check them.
const meleePosition = 1_234_567

// Players is the number of warriors in a battle under these rules.
func (g *Game) Players() int { return max(2, g.rules.Players) }

// Seatings counts a line-up's seatings. Those of two players are the pair's
// starts. More players get about 500, and each moves first equally often.
func (g *Game) Seatings(_ []sim.Warrior) int { return len(g.seatings()) }

func (g *Game) listSeatings() []seating {
	players := g.Players()
	if players == 2 {
		list := make([]seating, 2*g.rules.places())
		for start := range list {
			g.rules.seatDuel(&list[start], start)
		}
		return list
	}
	list := make([]seating, 2*players*(256/players))
	placer := placer{rules: g.rules, sides: players, seed: meleePosition - g.rules.Distance, next: parkMiller}
	for i := range list {
		placer.seat(&list[i])
	}
	return list
}

// DescribeSeating names a seating for a person: "offsets 2667 and 5120, turn 2 of 3".
func (g *Game) DescribeSeating(_ []sim.Warrior, index int) string {
	players := g.Players()
	if players == 2 {
		return g.DescribeStart(nil, nil, index)
	}
	seats := g.seatings()[index]
	var offsets []string
	for _, offset := range seats.Offsets[1:players] {
		offsets = append(offsets, strconv.Itoa(int(offset)))
	}
	last := len(offsets) - 1
	return fmt.Sprintf("offsets %s and %s, turn %d of %d",
		strings.Join(offsets[:last], ", "), offsets[last], 1+(players-int(seats.First))%players, players)
}

// BestAward is that of a sole survivor, where melees are scored by one of pMARS's formulas.
func (g *Game) BestAward() (sim.Award, bool) { return g.rules.bestAward() }

func (r *Rules) bestAward() (sim.Award, bool) {
	award := sim.Award{Players: r.Players, Survivors: 1, SoleOnly: r.MeleeScore == SoleSurvivor}
	return award, r.Players > 2 && (award.SoleOnly || r.MeleeScore == SharedBySurvivors)
}

// meleeResult adds the award, or else a margin in step with pMARS's usual score,
// (W*W-1)/S for each of S survivors.
func (r *Rules) meleeResult(end ending) sim.Result {
	result := r.result(end)
	if award, given := r.bestAward(); given {
		award.Survivors = 0
		if survived(end, 0) {
			award.Survivors = survivorCount(end)
		}
		result.Margin = award.Margin()
		return result
	}
	result.Margin = -sim.MaxMargin
	if survived(end, 0) {
		result.Margin += int16(2 * sim.MaxMargin / survivorCount(end))
	}
	return result
}

type meleeArena struct {
	game   *Game
	pspace *pspace
	player player
	lineUp []*Warrior
	ending [1]ending
}

// NewMeleeArena sets up the memory for any number of melees on one goroutine.
func (g *Game) NewMeleeArena() sim.MeleeArena {
	memory := newPSpace(g.rules, g.Players())
	return &meleeArena{game: g, pspace: memory, player: newPlayer(g.rules, memory)}
}

func (r *meleeArena) Play(ctx context.Context, lineUp []sim.Warrior, seatings []int, results []sim.Result) error {
	r.game.mustSeat(lineUp)
	r.lineUp = appendWarriors(r.lineUp[:0], lineUp)
	list, usesPSpace := r.game.seatings(), inSeries(r.lineUp...)
	for i, index := range seatings {
		if usesPSpace {
			r.pspace.reset(r.lineUp...)
		}
		if err := r.player.play(ctx, r.lineUp, list[index:index+1], r.ending[:]); err != nil {
			return err
		}
		results[i] = r.game.rules.meleeResult(r.ending[0])
	}
	return nil
}

func (g *Game) mustSeat(lineUp []sim.Warrior) {
	if len(lineUp) != g.Players() {
		panic(fmt.Sprintf("redcode: a line-up of %d under rules for %d players", len(lineUp), g.Players()))
	}
}

func appendWarriors(lineUp []*Warrior, warriors []sim.Warrior) []*Warrior {
	for _, warrior := range warriors {
		lineUp = append(lineUp, warrior.(*Warrior))
	}
	return lineUp
}
