package robotcodec

import (
	"slices"

	"github.com/evolve/evolve/sim/robots/script"
)

// exchange is subtree crossover: a part of the mate takes the place of one of its sort.
func (b breeder) exchange(t, mate *tree) *script.Script {
	of := pick(b.Rand, statement, statement, statement, block, condition, condition, number)
	at, donated := t.choose(b.Rand, ofSort(of)), b.donate(mate, of)
	if at < 0 || donated == nil {
		return nil
	}
	return withFunctions(t.replace(at, donated), donated, mate)
}

// graft adds one of the mate's statements.
func (b breeder) graft(t, mate *tree) *script.Script {
	at := mate.choose(b.Rand, ofSort(statement))
	if at < 0 {
		return nil
	}
	donated := mate.sites[at].node
	return withFunctions(t.insert(b.Rand, donated), donated, mate)
}

// donate gives the smaller of two subtrees of a sort, so that crossover shrinks
// scripts more often than it grows them.
func (b breeder) donate(mate *tree, of sort) *script.Node {
	first, second := mate.choose(b.Rand, ofSort(of)), mate.choose(b.Rand, ofSort(of))
	if first < 0 {
		return nil
	}
	if mate.sites[second].node.Size() < mate.sites[first].node.Size() {
		first = second
	}
	return mate.sites[first].node
}

// withFunctions adds to a new script the mate's functions that a donated node needs.
// Where it has one of that name already, the node calls that one.
func withFunctions(child *script.Script, donated *script.Node, mate *tree) *script.Script {
	donated.Walk(func(n *script.Node) {
		if n.Op == script.CallFunction && child.Find(n.Text) < 0 {
			from := mate.warrior.Script()
			function := from.Functions[from.Find(n.Text)]
			child.Functions = append(slices.Clip(child.Functions), function)
			withFunctions(child, function.Body, mate)
		}
	})
	return child
}
