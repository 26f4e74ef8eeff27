package vm42codec

import (
	"slices"

	"github.com/evolve/evolve/sim/vm42/isa"
)

// nudge changes a number a little. A wide one may be a piece of code that is to
// be stored elsewhere, so any of its bytes may be the low byte of an address.
func (k *child) nudge() {
	g, n := k.anyArgument(func(g *gene, n int) bool { return g.Kinds[n] != isa.Register && g.Op != isa.Live })
	switch {
	case g == nil:
	case g.Op.Width(g.Kinds[n]) == 4:
		g.Args[n] += int32(k.anyStep()) << (8 * k.r.IntN(4))
	default:
		g.Args[n] += int32(k.anyStep())
		g.links = [3]link{} // nothing moves in this edit
	}
}

// aim points an address somewhere new.
func (k *child) aim() {
	if g, n := k.anyArgument((*gene).isAddress); g != nil {
		g.links[n] = k.anyAddress(g.Op, g.Kinds[n], int(g.at)).link
	}
}

func (k *child) changeRegister() {
	if g, n := k.anyArgument(func(g *gene, n int) bool { return g.Kinds[n] == isa.Register }); g != nil {
		g.Args[n] = k.anyRegister()
	}
}

// sweep shifts a whole run of stores, changes its stride, or gives it another bomb.
func (k *child) sweep() {
	bombs := func(i int) bool {
		return i >= 0 && i < len(k.genes) && k.genes[i].Op == isa.St && k.genes[i].links[1].kind == outside
	}
	begin := k.r.IntN(len(k.genes))
	for begin < len(k.genes) && !bombs(begin) {
		begin++
	}
	for bombs(begin - 1) {
		begin--
	}
	shift, stretch, bomb, change := k.anyStep(), 2*k.r.IntN(2)-1, k.anyRegister(), k.r.IntN(4)
	for i := begin; bombs(i); i++ {
		switch g := &k.genes[i]; change {
		case 0:
			g.Args[0] = bomb
		case 1:
			g.links[1].target += int16(stretch * (i - begin))
		default:
			g.links[1].target += int16(shift)
		}
	}
}

// addDelay inserts an instruction that only takes time. Between two champions
// that both last, a cycle or two decides who lives last.
func (k *child) addDelay() { k.insert(k.anyPlace(), delays()[k.r.IntN(delayKinds)]) }

const delayKinds = 4

func delays() [delayKinds]gene {
	zero := register(zeroRegister)
	return [...]gene{
		newGene(isa.Aff, zero), newGene(isa.St, zero, zero), newGene(isa.Xor, zero, zero, zero), newGene(isa.Live, direct(0)),
	}
}

func (k *child) replace() {
	old := &k.genes[k.r.IntN(len(k.genes))]
	fresh := k.anyGene(int(old.at))
	fresh.source, fresh.at, fresh.span = old.source, old.at, old.span
	*old = fresh
}

func (k *child) insertRandom() {
	place := k.anyPlace()
	k.insert(place, k.anyGene(k.address(place)))
}

func (k *child) deleteBlock() {
	begin, end := k.anyBlock(len(k.genes))
	if k.r.IntN(2) == 0 {
		end = begin + 1
	}
	if end-begin < len(k.genes) {
		k.genes = slices.Delete(k.genes, begin, end)
	}
}

func (k *child) moveBlock() {
	begin, end := k.anyBlock(len(k.genes))
	block := slices.Clone(k.genes[begin:end])
	k.genes = slices.Delete(k.genes, begin, end)
	k.insert(k.anyPlace(), block...)
}

// graft inserts a block of a donor's code.
func (k *child) graft(donor string) {
	if genes := read(donor, donorSource); len(genes) > 0 {
		begin, end := k.anyBlock(len(genes))
		k.insert(k.anyPlace(), genes[begin:end]...)
	}
}

// cross replaces the genes between two addresses with the mate's. Relatives
// have the same parts at the same addresses, so every argument keeps its value.
func (k *child) cross(mate string) {
	genes := read(mate, parentSource)
	from, to := k.address(k.anyPlace()), k.address(k.anyPlace())
	if to <= from {
		to = isa.MaxCode
	}
	place := func(genes []gene, address int) int {
		i, _ := slices.BinarySearchFunc(genes, address, func(g gene, address int) int { return int(g.at) - address })
		return i
	}
	donated := genes[place(genes, from):place(genes, to)]
	k.genes = slices.Replace(k.genes, place(k.genes, from), place(k.genes, to), donated...)
	for i := range k.genes {
		k.genes[i].links = [3]link{}
	}
}
