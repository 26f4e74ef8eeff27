package vm42

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/internal/referee"
	"github.com/evolve/evolve/sim/vm42/isa"
)

var _ sim.Melee = (*Game)(nil)

// An order has, for each seat, the index in the line-up of the warrior who sits there.
type order [isa.MaxPlayers]int

func givenOrder() order { return order{0, 1, 2, 3} }

func (o *order) seatOfFirst() int { return slices.Index(o[:], 0) }

// A seating is one way for a line-up's battle to begin.
type seating struct {
	order
	seats [isa.MaxPlayers]referee.Seat
}

// countOrders is the factorial.
func countOrders(players int) int { return [...]int{1, 1, 2, 6, 24}[players] }

// orderOf numbers the orders so that the first warrior changes seat with every
// number. It begins in the last seat, which moves first.
func orderOf(players, number int) order {
	o := givenOrder()
	seats := givenOrder()
	free := seats[:players]
	for warrior := range players {
		// Each digit of the number, in a falling base, picks one of the free seats.
		pick := len(free) - 1 - number%len(free)
		number /= len(free)
		o[free[pick]] = warrior
		free = slices.Delete(free, pick, pick+1)
	}
	return o
}

// seat gives a line-up's seating of that number: every order at one placement,
// and then at the next.
func (g *Game) seat(lineUp []sim.Warrior, number int) seating {
	players := len(lineUp)
	s := seating{order: orderOf(players, number)}
	origins := g.origins(players, number/countOrders(players), s.seatOfFirst())
	for seat, warrior := range s.order[:players] {
		s.seats[seat] = referee.Seat{Number: int32(1 + seat), Origin: origins[seat], Code: lineUp[warrior].Code()}
	}
	return s
}

// origins are where the seats load. The school's even spacing is the middle
// placement, which [sim.Spread] puts first.
func (g *Game) origins(players, placement, seatOfFirst int) (origins [isa.MaxPlayers]int) {
	if players == 2 {
		origins[1] = g.offset(placement)
		if seatOfFirst == 1 {
			origins[1] = isa.MemorySize - origins[1]
		}
		return origins
	}
	// Each seat moves through its free room by an irrational step of its own:
	// the fractions of the square roots of 2, 3 and 5.
	steps := [isa.MaxPlayers]uint32{0, 0x6A09E667, 0xBB67AE85, 0x3C6EF372}
	spacing := isa.MemorySize / players
	room := uint64(spacing - isa.MaxCode + 1)
	for seat := range players {
		fraction := uint32(placement-g.rules.Placements/2) * steps[seat]
		origins[seat] = seat*spacing + int(uint64(fraction)*room>>32)
	}
	return origins
}

// offset is how far the second of a pair lies after the first.
func (g *Game) offset(placement int) int {
	step := (isa.MemorySize - 2*isa.MaxCode) / g.rules.Placements
	return isa.MemorySize/2 + (placement-g.rules.Placements/2)*step
}

// Players is the number of champions in a scored battle.
func (g *Game) Players() int { return cmp.Or(g.rules.Players, 2) }

// Seatings counts every order of seats at each placement, for two to four champions.
func (g *Game) Seatings(lineUp []sim.Warrior) int {
	return countOrders(len(lineUp)) * g.rules.Placements
}

// DescribeSeating reads "players 4, 1, 3, 2": each champion's number, in the
// order of the line-up. With several placements, it also gives their addresses.
func (g *Game) DescribeSeating(lineUp []sim.Warrior, number int) string {
	s, players := g.seat(lineUp, number), make([]string, len(lineUp))
	for seat, warrior := range s.order[:len(lineUp)] {
		players[warrior] = strconv.Itoa(1 + seat)
		if g.rules.Placements > 1 {
			players[warrior] += fmt.Sprintf(" at %d", s.seats[seat].Origin)
		}
	}
	return "players " + strings.Join(players, ", ")
}

// Starts counts both seatings at each placement.
func (g *Game) Starts(_, _ sim.Warrior) int { return 2 * g.rules.Placements }

// Series is nil: no battle affects another.
func (g *Game) Series(_, _ sim.Warrior) []int { return nil }

// DescribeStart gives a's seat, and b's offset if there is more than one.
func (g *Game) DescribeStart(_, _ sim.Warrior, start int) string {
	seat := [...]string{"player 2, moving first", "player 1, moving second"}[start%2]
	if g.rules.Placements == 1 {
		return seat
	}
	return fmt.Sprintf("offset %d, %s", g.offset(start/2), seat)
}
