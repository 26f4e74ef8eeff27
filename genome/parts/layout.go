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
	// jumpsTo is the engine's start, where an opening needs a JMP to reach it.
	jumpsTo string
}

// layOut orders the blocks, and shares out the spare lines between them.
func (b *builder) layOut() []block {
	engine, opening := b.root.held[engineSlot], b.root.held[openingSlot]
	runsOn := opening != nil && !opening.part.jumpsOn
	var blocks []block
	for _, in := range b.instances[1:] {
		if !in.slot.inline && (in != opening || !runsOn) {
			blocks = append(blocks, block{instance: in})
		}
	}
	slices.SortStableFunc(blocks, func(x, y block) int { return cmp.Compare(x.place, y.place) })
	lead := block{instance: opening}
	spare := b.codec.rules.Length - b.length
	if runsOn && !engine.startsAtTop() {
		lead.jumpsTo = engine.spellOwn(startName)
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
	return blocks
}

func (in *instance) startsAtTop() bool {
	return in.part.start == "" || len(in.rows) > 0 && slices.Contains(in.rows[0].labels, in.spellStart())
}
