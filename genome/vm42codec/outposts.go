package vm42codec

import (
	"slices"

	"github.com/evolve/evolve/sim/vm42/isa"
)

// A store reaches only a quarter of the way to the opponent. So the champion writes an outpost ahead of
// itself, a row of stores. On each trip a process brings it other code in the registers, which it writes further on.
//
//	home        near outpost        far outpost                      the opponent
//	  ├─ trip 1 ─── writes ───────→ the strike ─── bombs ──────────→ its first bytes
//	  ├─ trip 2 ─── writes ───────→ the relay
//	  └─ a digger ─ jumps through ─ the relay ──── writes ─────────→ the dig, a loop that bombs the rest
//
// The first process makes both trips, so the strike falls before the opponent's first fork is over.

const (
	opponentStart = isa.MemorySize / 2
	// The registers between the player's number and zero carry code.
	firstCarrier, carriers = numberRegister + 1, zeroRegister - numberRegister - 1
	// The dig is short enough to leave the last two free.
	counterRegister, strideRegister = zeroRegister - 2, zeroRegister - 1
	// These are what the carriers hold of a strike, and what a relay that they hold writes of a dig.
	mostBombs           = (carriers*wordSize - jumpSize) / stSize
	mostFronts, digSize = 3, 36
	// With fewer bombs the near outpost is so short that the opening's jump falls short of the stores.
	fewestBombs = 6
	// signedWord is the number in the dig's live.
	signedWord = 3
)

// The trips, which number the labels on the way back.
const (
	strikeTrip = iota
	relayTrip
)

type outposts struct {
	plan *plan
	// Code that the plan does not have is empty.
	home, near, strike, relay, dig *builder
	// turns are the near outpost's words. There are too many to carry at once.
	turns [][]int32
}

func (p *plan) newOutposts(home *builder) *outposts {
	nearAt := home.at("stores", 0) + reach
	farAt := nearAt + reach
	o := &outposts{
		plan: p, home: home, near: home.elsewhere(nearAt), strike: home.elsewhere(farAt), relay: home.elsewhere(farAt),
		dig: home.elsewhere(min(opponentStart+p[digPlace], farAt+jumpSize+reach)),
	}
	if p[strikes] > 0 {
		o.writeStrike()
	}
	if p[diggers] > 0 {
		o.writeDig()
		o.writeRelay()
	}
	o.writeNear()
	o.turns = slices.Collect(slices.Chunk(o.near.words(), carriers))
	return o
}

func (o *outposts) writeStrike() {
	b, p := o.strike, o.plan
	for i := range p[bombs] {
		b.store(p.bomb(strikeBomb), min(opponentStart+p[strikeAim]+i*p[strikeStride], b.here()+reach))
	}
	b.jump(b.at("return", strikeTrip))
}

// writeDig writes a loop whose stores begin ahead of it, and move on by a stride in each lap.
func (o *outposts) writeDig() {
	b, p, counter := o.dig, o.plan, register(counterRegister)
	b.mark("dig", 0)
	first := max(opponentStart, b.origin+digSize) + p[digAim]
	for front := range p[fronts] {
		b.add(isa.Sti, register(p.bomb(digBomb)), counter, direct(int32(first+front*p[frontGap]-b.here())))
		if front == 0 { // here the live's number is a word of its own
			b.add(isa.Add, counter, register(strideRegister), counter)
			b.live()
		}
	}
	b.clear(zeroRegister)
	b.jump(b.at("dig", 0))
}

// writeRelay begins with the way back, for the process that brings it has no dig in its registers.
func (o *outposts) writeRelay() {
	b := o.relay
	b.jump(b.at("return", relayTrip))
	b.mark("relay", 0)
	b.storeCarriers(o.dig.origin, len(o.dig.words()))
	b.jump(o.dig.origin)
}

func (o *outposts) writeNear() {
	b, farAt := o.near, o.relay.origin
	b.storeCarriers(farAt, max(len(o.strike.words()), len(o.relay.words())))
	b.jump(farAt)
	for _, trip := range o.trips() {
		b.mark("return", trip)
		b.jump(b.at("landing", trip))
	}
	if o.plan[diggers] > 0 {
		b.mark("through", 0)
		b.jump(b.at("relay", 0))
	}
}

func (o *outposts) trips() (trips []int) {
	if o.plan[strikes] > 0 {
		trips = append(trips, strikeTrip)
	}
	if o.plan[diggers] > 0 {
		trips = append(trips, relayTrip)
	}
	return trips
}

// addOpening begins on the near outpost. The process goes on at [outposts.addTrips].
func (o *outposts) addOpening() { o.home.carry(o.turns[0], o.home.at("stores", 0)) }

// addTrips finishes the near outpost, makes the trips, sends the diggers and jumps to the colony.
func (o *outposts) addTrips() {
	b := o.home
	for turn, words := range o.turns {
		if turn > 0 {
			b.carry(words, b.at("stores", turn))
		}
		b.mark("stored", turn)
	}
	cargo := [...]*builder{strikeTrip: o.strike, relayTrip: o.relay}
	for _, trip := range o.trips() {
		b.carry(cargo[trip].words(), b.at("departure", 0))
		b.mark("back", trip)
	}
	for i, word := range o.dig.words() {
		if carrier := int32(firstCarrier + i); i == signedWord {
			b.add(isa.St, register(numberRegister), register(carrier))
		} else {
			b.load(word, carrier)
		}
	}
	for digger := range o.plan[diggers] {
		b.load(int32(o.plan[digStride+trait(digger)]), strideRegister)
		b.clear(counterRegister)
		b.fork(isa.Fork, b.at("digger", 0))
	}
	b.jump(b.at("colony", 0))
}

// addStores ends the champion with all that must reach the near outpost, or be reached from it.
func (o *outposts) addStores() {
	b := o.home
	for turn, words := range o.turns {
		b.mark("stores", turn)
		b.storeCarriers(o.near.origin+turn*carriers*wordSize, len(words))
		b.jump(b.at("stored", turn))
	}
	b.mark("departure", 0)
	b.jump(o.near.origin)
	if o.plan[diggers] > 0 {
		b.mark("digger", 0)
		b.jump(b.at("through", 0))
	}
	for _, trip := range o.trips() {
		b.mark("landing", trip)
		b.jump(b.at("back", trip))
	}
}

// carry loads the carriers and jumps.
func (b *builder) carry(words []int32, target int) {
	for i, word := range words {
		b.load(word, int32(firstCarrier+i))
	}
	b.clear(zeroRegister)
	b.jump(target)
}

// storeCarriers writes so many of them out, end to end.
func (b *builder) storeCarriers(target, count int) {
	for i := range count {
		b.store(int32(firstCarrier+i), target+i*wordSize)
	}
}
