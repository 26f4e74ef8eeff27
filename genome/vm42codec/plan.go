package vm42codec

import (
	"math/rand/v2"

	"github.com/evolve/evolve/sim/vm42/isa"
)

// A plan says which parts a colony has, and gives their sizes, delays and aims.
type plan [traits]int

// A trait is one number of a plan.
type trait int

const (
	loops  trait = iota
	lives        // in each loop
	levels       // of the fork tree
	raids
	raidAim
	backWall // its stores
	frontWall
	wallBomb
	wallStride
	strikes
	bombs
	strikeBomb
	strikeAim
	strikeStride
	diggers
	fronts // the stores in a lap of the dig
	frontGap
	digBomb
	digPlace // where the digging loop is put
	digAim
	digStride // of the first digger, and then of the second
	_
	delay  // of the first level, and then of the others
	traits = delay + mostLevels
)

const (
	mostLevels = 7
	mostDelay  = delayKinds*(delayKinds+1) - 1 // see [builder.addDelay]
)

// traitRanges gives aims and places in bytes from the opponent's start, and bombs as indexes of [bombRegisters].
var traitRanges = [traits]struct {
	name        string
	least, most int
}{
	loops:        {"loops", 1, 2},
	lives:        {"lives", 1, 4},
	levels:       {"levels", 3, mostLevels},
	raids:        {"raids", 0, 2},
	raidAim:      {"raid_aim", 0, 255},
	backWall:     {"back_wall", 0, 40},
	frontWall:    {"front_wall", 0, 40},
	wallBomb:     {"wall_bomb", 0, 1},
	wallStride:   {"wall_stride", wordSize, 3 * wordSize},
	strikes:      {"strikes", 0, 1},
	bombs:        {"bombs", fewestBombs, mostBombs},
	strikeBomb:   {"strike_bomb", 0, 1},
	strikeAim:    {"strike_aim", 0, 24},
	strikeStride: {"strike_stride", wordSize, 3 * wordSize},
	diggers:      {"diggers", 0, 2},
	fronts:       {"fronts", 1, mostFronts},
	frontGap:     {"front_gap", 32, isa.IndexMod / mostFronts},
	digBomb:      {"dig_bomb", 0, 1},
	digPlace:     {"dig_place", -digSize, 64},
	digAim:       {"dig_aim", 0, 64},
	digStride:    {"dig_stride", wordSize, 32}, {"dig_stride2", wordSize, 32},
	delay: {"delay", 0, mostDelay}, {"delay2", 0, mostDelay}, {"delay3", 0, mostDelay}, {"delay4", 0, mostDelay},
	{"delay5", 0, mostDelay}, {"delay6", 0, mostDelay}, {"delay7", 0, mostDelay},
}

var bombRegisters = [...]int32{numberRegister, zeroRegister}

func (p *plan) bomb(t trait) int32 { return bombRegisters[p[t]] }

func (p *plan) hasOutposts() bool { return p[strikes] > 0 || p[diggers] > 0 }

func (p *plan) redraw(r *rand.Rand, t trait) {
	p[t] = traitRanges[t].least + r.IntN(traitRanges[t].most-traitRanges[t].least+1)
}

// shift changes a trait a little, within its range.
func (p *plan) shift(r *rand.Rand, t trait) {
	least, most := traitRanges[t].least, traitRanges[t].most
	step := (1 + r.IntN(1+(most-least)/8)) * (2*r.IntN(2) - 1)
	if p[t]+step < least || p[t]+step > most {
		step = -step
	}
	p[t] += step
}

// shrink takes one from a size, and from a large one more often. It fails if all are at their least.
// It never takes the strike or the last digger.
func (p *plan) shrink(r *rand.Rand) bool {
	var spare []trait
	for _, t := range []trait{loops, lives, levels, raids, backWall, frontWall, bombs, diggers, fronts} {
		least := traitRanges[t].least
		if t == diggers {
			least = 1
		}
		for range p[t] - least {
			spare = append(spare, t)
		}
	}
	if len(spare) == 0 {
		return false
	}
	p[pick(r, spare)]--
	return true
}
