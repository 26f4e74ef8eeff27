package robotcodec

import (
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots"
	"github.com/evolve/evolve/sim/robots/script"
)

// A sort is the type of a place in a tree.
type sort uint8

const (
	block sort = iota
	statement
	condition
	number
	id
	word // any other string, or a value that may be one
)

// A tree is a warrior with a list of its nodes, parents first, but for those of helpers.
type tree struct {
	warrior *robots.Warrior
	sites   []site
}

type site struct {
	node *script.Node
	// parent is an index in sites, and index is among its kids. For the body of
	// a function, parent is -1 and index is among the script's routines.
	parent, index int32
	sort          sort
}

func survey(warrior sim.Warrior) *tree {
	t := &tree{warrior: warrior.(*robots.Warrior)}
	t.sites = make([]site, 0, t.warrior.Script().Size())
	for i, routine := range t.warrior.Script().Routines() {
		if !isHelper(routine) {
			t.add(site{routine.Body, -1, int32(i), block})
		}
	}
	return t
}

func (t *tree) add(s site) {
	at := len(t.sites)
	t.sites = append(t.sites, s)
	for i, kid := range s.node.Kids {
		t.add(site{kid, int32(at), int32(i), sortOf(s.node, kid)})
	}
}

func sortOf(parent, kid *script.Node) sort {
	switch op := parent.Op; {
	case kid.Op == script.Block:
		return block
	case op == script.Block:
		return statement
	case op == script.If, op == script.While, op == script.And, op == script.Or:
		return condition
	case op == script.CallBuiltin && parent.Builtin.ReadsEntity():
		return id
	case kid.Op == script.String, kid.Op == script.CallBuiltin && kid.Builtin.GivesString():
		return word
	}
	return number
}

// choose draws evenly from the sites that fit, and gives -1 if none does.
func (t *tree) choose(r *rand.Rand, fits func(site) bool) int {
	count := 0
	for _, s := range t.sites {
		if fits(s) {
			count++
		}
	}
	if count == 0 {
		return -1
	}
	skip := r.IntN(count)
	return slices.IndexFunc(t.sites, func(s site) bool {
		if fits(s) {
			skip--
		}
		return skip < 0
	})
}

func ofSort(sorts ...sort) func(site) bool {
	return func(s site) bool { return slices.Contains(sorts, s.sort) }
}

// replace gives the script with another node at a site.
func (t *tree) replace(at int, node *script.Node) *script.Script {
	if s := t.sites[at]; s.parent < 0 {
		routines := t.warrior.Script().Routines()
		routines[s.index].Body = node
		return script.FromRoutines(routines)
	}
	return t.splice(at, node)
}

// splice gives the script with any number of statements in place of one.
func (t *tree) splice(at int, nodes ...*script.Node) *script.Script {
	s := t.sites[at]
	return t.edit(int(s.parent), int(s.index), int(s.index)+1, nodes...)
}

// edit gives the script with other nodes in place of a range of a site's kids.
func (t *tree) edit(at, from, to int, nodes ...*script.Node) *script.Script {
	parent := t.sites[at].node
	return t.replace(at, parent.With(slices.Concat(parent.Kids[:from], nodes, parent.Kids[to:])...))
}

// insert gives the script with a statement before another, or at the end of a block.
func (t *tree) insert(r *rand.Rand, node *script.Node) *script.Script {
	at := t.choose(r, ofSort(block, statement))
	s := t.sites[at]
	if s.sort == block {
		return t.edit(at, len(s.node.Kids), len(s.node.Kids), node)
	}
	return t.splice(at, node, s.node)
}
