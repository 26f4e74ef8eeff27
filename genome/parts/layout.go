package parts

import (
	"cmp"
	"slices"
)

// The slots of the root, which holds every design.
const (
	engineSlot = iota
	openingSlot
)

func newRoot() *part {
	return &part{slots: []slot{
		engineSlot:  {name: "engine", roles: []string{"engine"}, early: true},
		openingSlot: {name: "opening", roles: []string{"opening"}, early: true, optional: true},
	}}
}

// A block is the rows of a part that the layout places, and the empty lines above them.
type block struct {
	*instance
	gap int
	// jumpsToEngine says that an opening needs a JMP after it.
	jumpsToEngine bool
}

// layOut orders the blocks, shares out the spare lines between them, and gives each row its address.
func (b *builder) layOut() []block {
	engine, opening := b.root.held[engineSlot], b.root.held[openingSlot]
	runsOn := opening != nil && !opening.part.jumpsOn
	blocks := b.memory.blocks.room(len(b.instances))
	for _, in := range b.instances[1:] {
		if !in.slot.inline && (in != opening || !runsOn) {
			blocks = append(blocks, block{instance: in})
		}
	}
	slices.SortStableFunc(blocks, func(x, y block) int { return cmp.Compare(x.place, y.place) })
	lead := block{instance: opening}
	spare := b.codec.rules.Length - b.length
	if runsOn && !engine.startsAtTop() {
		lead.jumpsToEngine = true
		spare--
		if spare < 0 {
			opening.failAt(opening.part.roleLine, b.codec.tooLong)
		}
	}
	for i := 1; i < len(blocks); i++ {
		blocks[i].gap = spare*blocks[i].place/lastPlace - spare*blocks[i-1].place/lastPlace
	}
	if runsOn {
		at := slices.IndexFunc(blocks, func(x block) bool { return x.instance == engine })
		lead.gap, blocks[at].gap = blocks[at].gap, 0
		blocks = slices.Insert(blocks, at, lead)
	}
	address := 0
	for _, block := range blocks {
		address += block.gap
		for _, r := range block.rows {
			r.address, address = address, address+1
		}
		address += truth(block.jumpsToEngine)
	}
	return blocks
}

// starter is the part that runs first.
func (b *builder) starter() *instance {
	return cmp.Or(b.root.held[openingSlot], b.root.held[engineSlot])
}

func (in *instance) startsAtTop() bool {
	return in.part.start == "" || len(in.rows) > 0 && in.rowOf(startName) == in.rows[0]
}
