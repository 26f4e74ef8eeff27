package vm42codec

import "github.com/evolve/evolve/sim/vm42/isa"

// A colony follows from the rules. Only the last live counts, so it pays to have many processes
// living out of step, to keep strangers from writing into their loop, and to break the opponent's code early.

// size is that of the code before it is padded.
func (p *plan) size() int { return len(p.write(map[label]int{}, 0)) }

// assemble gives the code, and fills the labels in.
func (p *plan) assemble(labels map[label]int) []byte {
	padding := 0
	if p.hasOutposts() {
		padding = (isa.MaxCode - p.size()) / liveSize // the further forward the stores are, the further they reach
	}
	// The first pass finds the labels at home, and the second those in the outposts, whose places depend on them.
	p.write(labels, padding)
	p.write(labels, padding)
	return p.write(labels, padding)
}

// write makes one pass. The padding is so many lives.
func (p *plan) write(labels map[label]int, padding int) []byte {
	b := &builder{labels: labels}
	p.addSignings(b)
	if p.hasOutposts() {
		o := p.newOutposts(b)
		// The colony lies between their code, where each part is within reach of the next.
		o.addOpening()
		p.addColony(b)
		for range padding {
			b.live()
		}
		o.addTrips()
		o.addStores()
	} else {
		b.clear(zeroRegister)
		p.addColony(b)
	}
	b.mark("end", 0)
	return b.code
}

// addSignings stores the player's number into the loops' lives, and then wipes the first store.
// So a stranger who runs this code signs nothing again, but takes this number for its own.
func (p *plan) addSignings(b *builder) {
	first := b.at("signed", 0) + 1
	b.store(numberRegister, first)
	b.add(isa.Ld, indirect(first-b.here()), register(numberRegister))
	for i := 1; i < p[loops]*p[lives]; i++ {
		b.store(numberRegister, b.at("signed", i)+1)
	}
	b.store(zeroRegister, 0)
}

// addColony needs the carry set, and nothing in it clears that.
func (p *plan) addColony(b *builder) {
	b.mark("colony", 0)
	for raid := range p[raids] {
		b.fork(isa.Lfork, opponentStart+raid*p[raidAim])
	}
	walls := []trait{backWall, frontWall}
	for _, wall := range walls {
		if p[wall] > 0 {
			b.fork(isa.Fork, b.at("wall", int(wall)))
		}
	}
	// Each level doubles the processes, and leaves the parents a little behind.
	for level := range p[levels] {
		b.fork(isa.Fork, b.at("level", level))
		b.addDelay(p[delay+trait(level)])
		b.mark("level", level)
	}
	for loop := 1; loop < p[loops]; loop++ {
		b.fork(isa.Fork, b.at("signed", loop*p[lives]))
	}
	for loop := range p[loops] {
		for i := range p[lives] {
			b.mark("signed", loop*p[lives]+i)
			b.live()
		}
		b.jump(b.at("signed", loop*p[lives]))
	}
	for _, wall := range walls {
		if p[wall] > 0 {
			p.addWall(b, wall)
		}
	}
}

// addDelay adds one or two instructions that only take time. The choice has a digit for each.
func (b *builder) addDelay(choice int) {
	kinds := delays()
	b.code = kinds[choice%delayKinds].Append(b.code)
	if second := choice / delayKinds; second > 0 {
		b.code = kinds[second-1].Append(b.code)
	}
}

// addWall is a loop that keeps overwriting a stretch outside the code, as far away as it reaches.
func (p *plan) addWall(b *builder, wall trait) {
	b.mark("wall", int(wall))
	b.live()
	gain := p[wallStride] - stSize // in distance, from one store to the next
	spread := (p[wall] - 1) * gain
	for i := range p[wall] {
		target := min(b.here()-reach-min(spread, 0)+i*gain, -wordSize)
		if wall == frontWall {
			target = max(b.here()+reach-max(spread, 0)+i*gain, b.at("end", 0))
		}
		b.store(p.bomb(wallBomb), min(max(target, b.here()-reach), b.here()+reach))
	}
	b.jump(b.at("wall", int(wall)))
}
