package parts

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
)

// A node is one part of a design, with all that was chosen for it. The nodes of
// a finished design never change: an operator changes a clone.
type node struct {
	part *part // nil asks the builder to draw one
	// place, from 0 to lastPlace, orders the blocks and shares out the spare lines between them.
	place  int
	values []int // for each constant; only those of genes count
	edits  []edit
	// children has an entry for each slot, which is nil where the slot is empty.
	children []*node
	// fresh asks the builder to draw the place and the free modes.
	fresh bool
}

const (
	lastPlace = 60
	// undrawn asks the builder to draw a value.
	undrawn = math.MinInt
	// deepest bounds how deep parts nest.
	deepest = 8
)

// newNode leaves every choice to the builder.
func newNode(p *part) *node {
	n := &node{part: p, values: slices.Repeat([]int{undrawn}, len(p.constants)), fresh: true}
	for range p.slots {
		n.children = append(n.children, &node{})
	}
	return n
}

// takeWrittenValues gives a tuned part's genes the numbers in its file. On average it leaves
// one to be drawn, so that new designs differ.
func (n *node) takeWrittenValues(r *rand.Rand) {
	if !n.part.tuned {
		return
	}
	for i := range n.part.constants {
		if c := &n.part.constants[i]; c.isGene() && r.IntN(len(n.values)+1) > 0 {
			n.values[i] = c.written
		}
	}
}

func (n *node) clone() *node {
	if n == nil {
		return nil
	}
	copied := *n
	copied.values, copied.edits, copied.children = slices.Clone(n.values), slices.Clone(n.edits), slices.Clone(n.children)
	for i, child := range n.children {
		copied.children[i] = child.clone()
	}
	return &copied
}

// all lists the node and those below it, each before its children.
func (n *node) all() []*node { return n.appendAll(make([]*node, 0, 4)) }

func (n *node) appendAll(nodes []*node) []*node {
	if n == nil {
		return nodes
	}
	nodes = append(nodes, n)
	for _, child := range n.children {
		nodes = child.appendAll(nodes)
	}
	return nodes
}

// A genome is signed varints in base 64. A node is its place, the values of its genes, the
// complement of the number of its edits, those edits,
// and then for each slot -1 or a part's index and its node.
func (n *node) genome() string { return base64.RawStdEncoding.EncodeToString(n.appendTo(nil)) }

func (n *node) appendTo(out []byte) []byte {
	put := func(number int) { out = binary.AppendVarint(out, int64(number)) }
	put(n.place)
	for i, value := range n.values {
		if n.part.constants[i].isGene() {
			put(value)
		}
	}
	put(^len(n.edits))
	for i := range n.edits {
		for _, field := range n.edits[i].fields() {
			put(*field)
		}
	}
	for _, child := range n.children {
		if child == nil {
			put(-1)
			continue
		}
		put(child.part.index)
		out = child.appendTo(out)
	}
	return out
}

var errGenome = errors.New("the genome is damaged, or is not made of these parts")

func parseGenome(genome string, root *part, parts []*part) (*node, error) {
	bytes, err := base64.RawStdEncoding.DecodeString(genome)
	d := decoder{parts: parts, rest: bytes, damaged: err != nil}
	n := d.node(root, 0)
	if d.damaged || len(d.rest) > 0 {
		return nil, errGenome
	}
	return n, nil
}

type decoder struct {
	parts   []*part
	rest    []byte
	damaged bool
}

func (d *decoder) number(low, high int) int {
	number, size := binary.Varint(d.rest)
	d.damaged = d.damaged || size <= 0 || number < int64(low) || number > int64(high)
	if d.damaged {
		return low
	}
	d.rest = d.rest[size:]
	return int(number)
}

func (d *decoder) node(p *part, depth int) *node {
	n := &node{part: p, place: d.number(0, lastPlace), values: make([]int, len(p.constants))}
	for i := range n.values {
		if p.constants[i].isGene() {
			n.values[i] = d.number(-largestValue, largestValue)
		}
	}
	count, fields := d.number(^len(d.rest), len(d.rest)), shortEdit
	if count < 0 {
		count, fields = ^count, len(new(edit).fields())
	}
	n.edits = make([]edit, count)
	for i := range n.edits {
		for _, field := range n.edits[i].fields()[:fields] {
			*field = d.number(-largestValue, largestValue)
		}
		d.damaged = d.damaged || !n.edits[i].isValid()
	}
	n.children = make([]*node, len(p.slots))
	for i, s := range p.slots {
		index := d.number(-1, len(d.parts)-1)
		if index >= 0 && s.accepts(d.parts[index]) && depth < deepest {
			n.children[i] = d.node(d.parts[index], depth+1)
		} else if index >= 0 || !s.optional {
			d.damaged = true
		}
	}
	return n
}
