package vm42codec

import (
	"encoding/binary"
	"slices"

	"github.com/evolve/evolve/sim/vm42/isa"
)

// A strike bombs the opponent's first bytes before its first fork is over. A store reaches only a
// quarter of the way, so the champion writes an outpost ahead of itself and jumps there. That
// writes a second outpost, which drops the bombs. Both lead the process home again.

const (
	reach                    = isa.IndexMod - 1
	ldSize, stSize, jumpSize = 7, 5, 3
	liveSize, wordSize       = 5, 4
	// The registers between the player's number and zero carry the outposts.
	firstCarrier, carriers = numberRegister + 1, zeroRegister - numberRegister - 1
	mostBombs              = (carriers*wordSize - jumpSize) / stSize
	// The outposts are numbers, which no operator keeps in step with the code. So the way home
	// lands amid some lives, and the code may move this far without harm.
	landing, leeway = 3, liveSize
)

func wordsIn(bytes int) int { return (bytes + wordSize - 1) / wordSize }

// strikeSizes gives the words of a strike's outposts, and the bytes of its stores and of all its code at home.
func strikeSizes(bombs int) (near, far, stores, all int) {
	far = wordsIn(bombs*stSize + jumpSize)
	near = wordsIn(far*stSize + 2*jumpSize)
	turns := (near + carriers - 1) / carriers
	stores = near*stSize + (turns+1)*jumpSize + landing*liveSize
	return near, far, stores, jumpSize + (near+far)*ldSize + (turns+1)*(ldSize+jumpSize) + stores
}

// addStrike fills the champion up with a strike. The jump at departure leads there, and the
// process comes back to the line after it.
func (b *builder) addStrike(departure, bombs int) {
	nearWords, farWords, stores, size := strikeSizes(bombs)
	for len(b.code)+liveSize+size+leeway <= isa.MaxCode {
		b.add(isa.Live, direct(0)) // the further forward the stores are, the further they reach
	}
	end := len(b.code) + size
	nearAt := end - stores - jumpSize + reach - leeway
	farAt := nearAt + reach

	far, bomb := builder{origin: farAt}, register(pick(b.r, []int32{numberRegister, zeroRegister}))
	first, stride := isa.MemorySize/2+b.r.IntN(24), wordSize+b.r.IntN(8)
	for i := range bombs {
		at := far.add(isa.St, bomb, indirect(0))
		far.aim(at, min(first+i*stride, at+reach))
	}
	near := builder{origin: nearAt}
	near.addStores(farAt, farWords)
	near.addJump(farAt)
	far.addJump(near.addJump(end - jumpSize - 2*liveSize))

	hop := b.addJump(departure + jumpSize) // home is out of the last line's reach
	b.aim(departure, len(b.code))
	// There are too few registers for the near outpost, so it is written in turns.
	turns := slices.Collect(slices.Chunk(near.words(nearWords), carriers))
	var jumps []int
	for _, words := range append(turns, far.words(farWords)) {
		for i, word := range words {
			b.add(isa.Ld, direct(word), register(int32(firstCarrier+i)))
		}
		b.add(isa.Ld, direct(0), register(zeroRegister))
		jumps = append(jumps, b.addJump(nearAt))
	}
	for turn, words := range turns {
		b.aim(jumps[turn], len(b.code))
		b.addStores(nearAt+turn*carriers*wordSize, len(words))
		b.addJump(jumps[turn] + jumpSize)
	}
	for range landing {
		b.add(isa.Live, direct(0))
	}
	b.addJump(hop)
}

// addStores writes so many carriers out, end to end.
func (b *builder) addStores(target, count int) {
	for i := range count {
		b.aim(b.add(isa.St, register(int32(firstCarrier+i)), indirect(0)), target+i*wordSize)
	}
}

// words cuts the code into so many, as registers hold them.
func (b *builder) words(count int) (words []int32) {
	padded := make([]byte, count*wordSize)
	copy(padded, b.code)
	for word := range slices.Chunk(padded, wordSize) {
		words = append(words, int32(binary.BigEndian.Uint32(word)))
	}
	return words
}
