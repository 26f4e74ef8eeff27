package redcode

import "slices"

// A placer draws the seatings of pMARS's rounds, one after another.
type placer struct {
	rules Rules
	sides int
	round int
	// seed is the generator's last number, and next gives the one after it.
	seed int
	next func(seed int) int
	// permute plays every start of a pair once before any comes again, and
	// unplayed holds those still to come.
	permute  bool
	unplayed []int32
}

// parkMiller is pMARS's usual generator, the "minimal standard".
func parkMiller(seed int) int {
	const multiplier, modulus = 16807, 1<<31 - 1
	return int((int64(seed)*multiplier%modulus + modulus) % modulus)
}

// seat draws the next round. The sides take turns to move first.
func (p *placer) seat(seats *seating) {
	if p.sides == 2 {
		p.rules.seatDuel(seats, p.nextStart())
		return
	}
	seats.First = uint16(p.round % p.sides)
	p.round++
	if offsets := seats.Offsets[:p.sides]; !p.placeByTrial(offsets) {
		p.placeByGaps(offsets)
	}
}

// nextStart uses the seed before it draws another, so that a seed can name the
// offset of a pair's first round.
func (p *placer) nextStart() int {
	start := 2*(p.seed%p.rules.places()) + p.round%2
	if p.permute {
		if len(p.unplayed) == 0 {
			for start := range 2 * p.rules.places() {
				p.unplayed = append(p.unplayed, int32(start))
			}
		}
		chosen, last := p.seed%len(p.unplayed), len(p.unplayed)-1
		start = int(p.unplayed[chosen])
		p.unplayed[chosen] = p.unplayed[last]
		p.unplayed = p.unplayed[:last]
	}
	p.round++
	p.seed = p.next(p.seed)
	return start
}

// draw gives a number below the limit.
func (p *placer) draw(limit int) int {
	p.seed = p.next(p.seed)
	return p.seed % limit
}

// placeByTrial draws each offset until it is clear of the earlier ones. After
// too many clashes it goes back to the side that was in the way, and after doing
// that too often it gives up.
func (p *placer) placeByTrial(offsets []uint16) bool {
	const clashesPerRetreat, mostRetreats = 21, 4
	for side, clashes := 1, 0; side < len(offsets); {
		offset := p.rules.Distance + p.draw(p.rules.places())
		inTheWay := slices.IndexFunc(offsets[:side], func(other uint16) bool {
			return max(offset-int(other), int(other)-offset) < p.rules.Distance
		})
		if inTheWay < 0 {
			offsets[side] = uint16(offset)
			side++
			continue
		}
		clashes++
		if clashes > mostRetreats*clashesPerRetreat {
			return false
		}
		if clashes%clashesPerRetreat == 0 {
			side = inTheWay
		}
	}
	return true
}

// placeByGaps cuts the spare cells into gaps, and deals the places between them
// to the sides. It cannot fail.
func (p *placer) placeByGaps(offsets []uint16) {
	others := offsets[1:]
	for i := range others {
		others[i] = uint16(p.draw(p.rules.CoreSize - len(offsets)*p.rules.Distance + 1))
	}
	slices.Sort(others)
	for i := range others {
		others[i] += uint16((i + 1) * p.rules.Distance)
	}
	for i := range others {
		other := i + p.draw(len(others)-i)
		others[i], others[other] = others[other], others[i]
	}
}
