package parts

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/sim"
)

// A builder turns a tree into rows. With a stream, it draws what the tree leaves open, and
// redraws any constant that no longer meets its constraints. Without one, it only checks.
type builder struct {
	codec  *codec
	stream *rand.Rand

	root      *instance
	instances []*instance // in the order of node.all
	length    int         // the rows so far
	turns     int         // of all FOR blocks
	nesting   int         // of the constants being worked out
	work      int         // so far; see work.go
	// evaluation numbers the formulas that are worked out. During one, no constant changes.
	evaluation int

	// forReading asks for source with EQUs, comments and columns. The code is the same without.
	forReading bool

	at    fault // the line being worked on
	fault *fault

	memory    memory
	assembler assembler
}

// An instance is a node while it is built.
type instance struct {
	*builder
	*node
	holder *instance
	slot   *slot
	held   []*instance // for each slot
	// namesakes counts the earlier parts whose slots have the same initial.
	namesakes int

	room    int
	drawn   int // how many constants have their values
	uses    []use
	counter *counter
	labels  []label
	rows    []*row // with those of inline parts
	// turnsOf counts how often FOR blocks have come to each of their instructions.
	turnsOf  []int
	finished bool
}

// A use is what the design makes of a constant.
type use struct {
	domain domain
	// read says that a range, a FOR or an assembled operand depends on it.
	read bool
	// spelt says that an operand names it, and text is then that of its EQU.
	spelt bool
	text  string
	// value is that of a constant that is no gene, until the builder's evaluation reaches staleAt.
	value, staleAt int
}

// A row is one instruction of the design.
type row struct {
	owner *instance
	*statement
	turn, added int // as in a spot
	address     int
	counter     *counter
	// The writer sets these.
	labels []string
	spelt  *instruction
}

func (b *builder) fail(message string) {
	if b.fault == nil {
		b.fault = &fault{b.at.part, b.at.line, message, b.work}
	}
}

func (in *instance) failAt(line int, message string) {
	in.at = fault{part: in.part, line: line}
	in.fail(message)
}

func (c *codec) build(r *rand.Rand, tree *node) *builder {
	b := builders.Get().(*builder)
	b.codec, b.stream = c, r
	b.root = b.instantiate(tree, nil, nil)
	if b.fault == nil {
		b.instances = b.root.appendAll(b.instances[:0])
	}
	return b
}

func (in *instance) appendAll(list []*instance) []*instance {
	list = append(list, in)
	for _, held := range in.held {
		if held != nil {
			list = held.appendAll(list)
		}
	}
	return list
}

// instantiate works through the parts that a node uses, then its constants, and then its lines.
func (b *builder) instantiate(n *node, holder *instance, s *slot) *instance {
	const usualRows, usualLabels = 24, 12
	p, in := n.part, &b.memory.instances.take(1)[0]
	in.builder, in.node, in.holder, in.slot, in.namesakes = b, n, holder, s, b.countNamesakes(s)
	in.held, in.uses = b.memory.held.take(len(p.slots)), b.memory.uses.take(len(p.constants))
	in.rows, in.labels = b.memory.rowLists.room(usualRows), b.memory.labels.room(usualLabels)
	in.turnsOf = b.memory.numbers.take(p.inBlocks)
	b.instances = append(b.instances, in)
	b.at = fault{part: p, line: p.roleLine}
	b.spend(partWork + len(b.instances) + lineWork*len(p.constants))
	if n.fresh {
		// Blocks are safest far apart, so the ends are drawn as often as the rest.
		n.place = draw.OneOf(b.stream, 0, lastPlace, b.stream.IntN(lastPlace))
		n.takeWrittenValues(b.stream)
	}
	for i := range p.slots {
		if p.slots[i].early {
			in.fill(i)
		}
	}
	in.room = b.codec.rules.Length - b.length
	if assert := in.unmet(p.asserts); assert != nil {
		in.failAt(assert.line, "the ;assert fails")
	}
	for i := range p.constants {
		in.drawn = i
		if p.constants[i].isGene() && b.fault == nil {
			in.chooseValue(i)
		}
	}
	in.drawn = len(p.constants)
	if !p.isWholeWarrior() {
		in.expand(p.body)
	}
	in.finished, n.fresh = true, false
	return in
}

func (b *builder) countNamesakes(s *slot) (count int) {
	for _, other := range b.instances {
		count += truth(other.slot != nil && other.slot.name[0] == s.name[0])
	}
	return count
}

// prefix begins the part's names in the source: its slot's initial, with a number if another part has that already.
func (in *instance) prefix() string {
	if in.namesakes == 0 {
		return in.slot.name[:1] + "_"
	}
	return in.slot.name[:1] + strconv.Itoa(in.namesakes+1) + "_"
}

// fill builds the part in a slot, after drawing one if that is still open.
func (in *instance) fill(index int) {
	s := &in.part.slots[index]
	if in.fault != nil || in.children[index] == nil {
		return
	}
	if in.children[index].part == nil {
		isFull := s.optional && in.length == in.codec.rules.Length
		in.children[index] = drawNode(in.stream, s, func(p *part) bool { return isFull || in.isWithin(p) })
	}
	switch child := in.children[index]; {
	case child == nil && !s.optional:
		in.failAt(s.line, "no part that fits the rules has this role")
	case child != nil && (in.isWithin(child.part) || in.depth() == deepest):
		in.failAt(s.line, "parts nest too deep here")
	case child != nil:
		in.held[index] = in.instantiate(child, in, s)
	}
}

func (in *instance) isWithin(p *part) bool {
	return in != nil && (in.part == p || in.holder.isWithin(p))
}

func (in *instance) depth() int {
	if in.holder == nil {
		return 0
	}
	return 1 + in.holder.depth()
}

// drawNode draws a part for a slot by weight. It gives nil to leave the slot empty.
func drawNode(r *rand.Rand, s *slot, barred func(*part) bool) *node {
	const emptyWeight = 2
	odds := make(draw.Weights, len(s.candidates), len(s.candidates)+1)
	for i, candidate := range s.candidates {
		if !barred(candidate) {
			odds[i] = float64(candidate.weight)
		}
	}
	if s.optional || odds.Total() == 0 {
		odds = append(odds, emptyWeight)
	}
	if picked := odds.Pick(r); picked < len(s.candidates) {
		return newNode(s.candidates[picked])
	}
	return nil
}

func (in *instance) unmet(asserts []*formula) *formula {
	for _, assert := range asserts {
		if in.fault != nil || in.evaluate(assert) == 0 {
			return assert
		}
	}
	return nil
}

// chooseValue keeps a gene's value if it meets its constraints, and otherwise finds one that does.
func (in *instance) chooseValue(index int) {
	// After the draws it walks the range, which finds even the one answer to an equation.
	const draws, longestWalk = 64, 1 << 16
	c := &in.part.constants[index]
	in.at = fault{part: in.part, line: c.line}
	in.evaluation++
	d := in.newDomain(c.ranges)
	in.uses[index].domain, in.drawn = d, index+1
	line := c.line
	meets := func(value int) bool {
		in.values[index] = value
		in.spend(len(d))
		assert := in.unmet(c.asserts)
		if assert != nil {
			line = assert.line
		}
		return assert == nil
	}
	value := in.values[index]
	allowed := value != undrawn && d.index(value) >= 0 || in.part.isWholeWarrior() && value == c.written
	if allowed && meets(value) {
		return
	}
	if size := d.size(); in.stream != nil && size > 0 {
		for range min(draws, size) {
			if meets(d.at(in.stream.IntN(size))) {
				return
			}
		}
		from := in.stream.IntN(size)
		for step := 0; step < min(size, longestWalk) && in.fault == nil; step++ {
			if meets(d.at(from + step)) {
				return
			}
		}
	}
	in.failAt(line, "no value of "+c.name+" meets this")
}

// expand adds the rows of some statements, with every FOR block unrolled.
func (in *instance) expand(statements []statement) {
	for i := 0; i < len(statements) && in.fault == nil; i++ {
		s := &statements[i]
		in.at = fault{part: in.part, line: s.line}
		in.spend(lineWork * (1 + len(s.labels)))
		for _, name := range s.labels {
			in.labels = append(in.labels, label{name: name})
		}
		switch {
		case s.instruction != nil:
			in.addRows(s)
		case s.count != nil:
			in.expandBlock(s)
		case s.slot != nil:
			in.insert(*s.slot)
		}
	}
}

func (in *instance) insert(index int) {
	if !in.part.slots[index].early {
		in.fill(index)
	}
	if held := in.held[index]; held != nil && len(held.rows) > 0 {
		in.bindLabels(held.rows[0])
		in.rows = append(in.rows, held.rows...)
	}
}

func (in *instance) expandBlock(s *statement) {
	outer, count := in.counter, in.evaluate(s.count)
	for turn := 1; turn <= count && in.fault == nil; turn++ {
		in.turns++
		in.spend(lineWork)
		if in.turns > sim.MaxLines {
			in.failAt(s.line, "the FOR blocks go over the limit of 100,000 turns")
		}
		if s.counter != "" {
			in.counter = &counter{s.counter, turn, outer}
		}
		in.expand(s.block)
	}
	in.counter = outer
}

// addRows adds a statement's instruction, unless evolution has dropped it, between the lines
// that evolution has added.
func (in *instance) addRows(s *statement) {
	own := spot{line: s.line}
	if s.inBlock > 0 {
		own.turn = in.turnsOf[s.inBlock-1]
		in.turnsOf[s.inBlock-1]++
	}
	if s.modes != nil && in.fresh {
		in.editAt(own).drawChoices(in.stream, s)
	}
	rows := make([]int, 1, 1+2*mostAdded)
	for i := range in.edits {
		switch e := &in.edits[i]; {
		case e.line != own.line || e.turn != own.turn:
		case e.added != 0:
			rows = append(rows, e.added)
		case e.dropped != 0:
			rows = slices.DeleteFunc(rows, func(added int) bool { return added == 0 })
		}
	}
	slices.Sort(rows)
	for _, added := range rows {
		if in.length++; in.length > in.codec.rules.Length {
			in.failAt(s.line, in.codec.tooLong)
		}
		r := &in.memory.rows.take(1)[0]
		r.owner, r.statement, r.turn, r.added, r.counter = in, s, own.turn, added, in.counter
		in.rows = append(in.rows, r)
		in.bindLabels(r)
	}
}

func (r *row) spot() spot { return spot{r.line, r.turn, r.added} }
