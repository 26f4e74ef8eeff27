package vm42codec

import (
	"encoding/binary"
	"math/rand/v2"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/isa"
)

func (c *codec) Random(r *rand.Rand) sim.Warrior {
	if r.IntN(4) != 0 {
		if colony, err := c.game.Decode(randomColony(r)); err == nil {
			return colony
		}
	}
	// The loop is "live; ld %0, r16; zjmp", with a store before it that signs it.
	const signedLoop, signedLive = "\x03\x70\x01\x00\x06\x01\x00\x00\x00\x00\x02\x90\x00\x00\x00\x00\x10\x09\xff\xf4", 10
	warrior, err := c.game.Decode(signedLoop)
	if err != nil {
		warrior, _ = c.game.Decode(signedLoop[:signedLive])
	}
	return c.withIdioms(r, warrior, 2+r.IntN(12))
}

func (c *codec) withIdioms(r *rand.Rand, warrior sim.Warrior, count int) sim.Warrior {
	edits := append(idioms(), namedEdit{edit: (*child).insertRandom})
	for range count {
		if longer := c.breed(r, warrior.Code(), pick(r, edits).edit); longer != nil {
			warrior = longer
		}
	}
	return warrior
}

// A builder writes code from its first byte to its last. Addresses count from the champion's start.
type builder struct {
	r      *rand.Rand
	origin int
	code   []byte
}

// add appends an instruction, and gives its address.
func (b *builder) add(op isa.Opcode, args ...argument) int {
	at, g := b.origin+len(b.code), newGene(op, args...)
	b.code = g.Append(b.code)
	return at
}

// aim points the last argument of the st, fork or jump at an address.
func (b *builder) aim(at, target int) {
	line, field := b.code[at-b.origin:], 1
	if isa.Opcode(line[0]) == isa.St {
		field = 3
	}
	binary.BigEndian.PutUint16(line[field:], uint16(target-at))
}

func (b *builder) addJump(target int) (at int) {
	at = b.add(isa.Zjmp, direct(0))
	b.aim(at, target)
	return at
}

func indirect(n int) argument { return argument{kind: isa.Indirect, value: int32(n)} }

// randomColony follows from the rules. Only the last live counts, so it pays
// to have many processes living out of step, and
// to keep strangers from writing into their loop.
func randomColony(r *rand.Rand) string {
	b := builder{r: r}
	signings := make([]int, 1+r.IntN(6))
	for i := range signings {
		signings[i] = b.add(isa.St, register(numberRegister), indirect(0))
	}
	if r.IntN(4) != 0 {
		// Otherwise a stranger who runs this code signs its lives again.
		for _, signing := range signings {
			b.aim(b.add(isa.St, register(zeroRegister), indirect(0)), signing)
		}
	}
	b.add(isa.Ld, direct(0), register(zeroRegister)) // nothing below clears the carry
	room, bombs, departure := isa.MaxCode, 0, 0
	if r.IntN(2) == 0 {
		bombs, departure = mostBombs-r.IntN(mostBombs/2), b.addJump(0)
		_, _, _, size := strikeSizes(bombs)
		room -= size + leeway
	}
	for range r.IntN(3) {
		b.addRaid()
	}
	wallForks := make([]int, r.IntN(3))
	for i := range wallForks {
		b.add(isa.Live, direct(0))
		wallForks[i] = b.add(isa.Fork, direct(0))
	}
	for range 4 + r.IntN(4) {
		b.addTreeLevel()
	}
	loop := len(b.code)
	for _, signing := range signings {
		b.aim(signing, b.add(isa.Live, direct(0))+1)
	}
	b.addJump(loop)
	behind := r.IntN(3) != 0 // strangers mostly travel forwards
	for i, fork := range wallForks {
		b.aim(fork, len(b.code))
		b.addWall(behind, room-(len(wallForks)-1-i)*(liveSize+jumpSize))
		behind = !behind
	}
	if bombs > 0 {
		b.addStrike(departure, bombs)
	}
	return string(b.code)
}

// addRaid forks into the opponent's code, mostly at its start.
func (b *builder) addRaid() {
	b.add(isa.Live, direct(0))
	b.aim(b.add(isa.Lfork, direct(0)), isa.MemorySize/2+b.r.IntN(2)*b.r.IntN(1<<b.r.IntN(9)))
}

// addTreeLevel doubles the processes, and leaves the parents a little behind.
func (b *builder) addTreeLevel() {
	b.add(isa.Live, direct(0))
	fork := b.add(isa.Fork, direct(0))
	for range 1 + b.r.IntN(2) {
		delay := anyDelay(b.r)
		b.code = delay.Append(b.code)
	}
	b.aim(fork, len(b.code))
}

// addWall is a loop that keeps overwriting a stretch outside the code. It stays within room.
func (b *builder) addWall(behind bool, room int) {
	top, bomb := b.add(isa.Live, direct(0)), register(pick(b.r, []int32{zeroRegister, numberRegister}))
	stores, distance := min(4+b.r.IntN(40), (room-jumpSize-len(b.code))/stSize), reach
	if behind {
		stores = min(stores, (reach-len(b.code))/stSize)
		distance = stores - reach
	}
	for i := range stores {
		b.add(isa.St, bomb, indirect(distance-i)) // the words touch
	}
	b.addJump(top)
}
