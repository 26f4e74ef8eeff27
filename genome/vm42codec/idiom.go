package vm42codec

import "github.com/evolve/evolve/sim/vm42/isa"

// addSignedLive inserts a live, and before it a store that writes the player's
// number into its argument: next to it, or once and for all at the start.
func (k *child) addSignedLive() {
	live := newGene(isa.Live, direct(0))
	live.span = int16(live.size())
	place := k.anyPlace()
	signing := place
	if k.address(place) < isa.IndexMod-isa.MaxSize && k.r.IntN(4) != 0 {
		signing = 0
	}
	k.insert(place, live)
	k.insert(signing, newGene(isa.St, register(numberRegister), argument{isa.Indirect, 0, link{inside, donorSource, 1}}))
}

// addLoop inserts a jump that is always taken.
func (k *child) addLoop() {
	place := k.anyPlace()
	jump := newGene(isa.Zjmp, k.anyEntry(isa.Direct, k.address(place)))
	k.insert(place, newGene(isa.Ld, direct(0), register(zeroRegister)), jump)
}

// addBranch inserts a fork, after a live that lets both processes outlast the
// wait. The child goes elsewhere, or else follows just ahead of its parent: a
// level of a fork tree, which doubles the processes and spreads their timing.
func (k *child) addBranch() {
	place := k.anyPlace()
	live := newGene(isa.Live, direct(0))
	if k.r.IntN(2) == 0 {
		to := k.anyEntry(isa.Direct, k.address(place))
		// A fork back into its own path would run away, and a runaway cannot win.
		if to.value > 0 {
			k.insert(place, live, newGene(isa.Fork, to))
			return
		}
	}
	fork, delay := newGene(isa.Fork, direct(0)), newGene(isa.Aff, register(zeroRegister))
	fork.Args[0] = int32(fork.size() + delay.size())
	k.insert(place, live, fork, delay)
}

// addBombs inserts a row of evenly spaced stores: of the player's number, of zero,
// or of a bomb that it loads first.
func (k *child) addBombs() {
	place := k.anyPlace()
	bomb, first := register(k.anyRegister()), k.anyTarget(isa.Indirect, k.address(place))
	var row []gene
	if bomb.value != numberRegister && bomb.value != zeroRegister {
		row = append(row, newGene(isa.Ld, direct(k.anyWord()), bomb))
	}
	stride := int16(4 + k.r.IntN(12))
	if first.value > 0 {
		stride = -stride // towards home, where the reach allows
	}
	for range 1 + k.r.IntN(1<<k.r.IntN(5)) {
		row = append(row, newGene(isa.St, bomb, first))
		first.link = linkTo(parentSource, int(first.link.target+stride), len(k.parent))
	}
	k.insert(place, row...)
}

// addRaid sends a process into the opponent's code, where its r1 signs their lives.
func (k *child) addRaid() {
	place := k.anyPlace()
	fork := newGene(isa.Lfork, k.anyAddress(isa.Lfork, isa.Direct, k.address(place)))
	k.insert(place, newGene(isa.Live, direct(0)), fork)
}
