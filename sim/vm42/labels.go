package vm42

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/isa"
)

// A role is what a statement is for, going by another that points at it. Of
// several, the highest names it.
type role int

const (
	dataRole role = iota + 1
	patchedRole
	signedRole
	skipRole
	loopRole
	childRole
	startRole
	endRole
)

var roleNames = [...]string{
	dataRole: "data", patchedRole: "patched", signedRole: "signed", skipRole: "skip",
	loopRole: "loop", childRole: "child", startRole: "start", endRole: "end",
}

// PrintLabelled is like [Game.Print], but its labels say what each line is for:
// loop, child, signed. An address that no label can spell gets a comment, and so
// does a number that is really code.
func (g *Game) PrintLabelled(warrior sim.Warrior, header sim.Header) string {
	code := warrior.Code()
	statements := disassemble(code)
	labels, targets := explain(code, statements, nil)
	return spellSource(code, header, statements, labels, targets)
}

// explain gives the statements their remarks. It returns the label of each address, which
// is its own if it has one, and of each statement's arguments.
func explain(code string, statements []statement, own map[int]string) (labels map[int]string, targets [][3]string) {
	remarkOnConstants(code, statements)
	pointers := findPointers(statements, len(code))
	labels, targets = nameTargets(pointers, len(code), own), make([][3]string, len(statements))
	for _, p := range pointers {
		s := &statements[p.from]
		if p.offset == 0 {
			targets[p.from][p.argument] = labels[p.target]
		} else {
			s.remark = fmt.Sprintf("%s %s + %d", verbOf(s, p.argument), labels[p.target], p.offset)
		}
	}
	return labels, targets
}

// A pointer is an argument of the statement with the index from. It points offset
// bytes into the statement at the address target.
type pointer struct {
	from, argument int
	target, offset int
	role           role
}

func findPointers(statements []statement, size int) (pointers []pointer) {
	withEnd := append(slices.Clip(statements), statement{address: size, raw: true})
	for i := range statements {
		s := &statements[i]
		if s.raw {
			continue
		}
		n, ok := s.Address()
		address := s.address + int(s.Args[n])
		if !ok || address < 0 || address > size || isIndexOffset(s, n) {
			continue
		}
		byAddress := func(t statement, address int) int { return t.address - address }
		k, exact := slices.BinarySearchFunc(withEnd, address, byAddress)
		if !exact {
			k--
		}
		to := &withEnd[k]
		pointers = append(pointers, pointer{i, n, to.address, address - to.address, roleOf(s, n, to, exact)})
	}
	return pointers
}

// isIndexOffset holds for the second of the two addends of a sti, ldi or lldi,
// which is more likely a step than a place.
func isIndexOffset(s *statement, argument int) bool {
	return s.Kinds[argument] == isa.Direct && (argument == 2 || argument == 1 && s.Op != isa.Sti)
}

func writes(s *statement, argument int) bool {
	return s.Op == isa.St || s.Op == isa.Sti && s.Kinds[argument] == isa.Direct
}

func verbOf(s *statement, argument int) string {
	switch {
	case s.Op == isa.Zjmp, s.Op == isa.Fork, s.Op == isa.Lfork:
		return "goes to"
	case writes(s, argument):
		return "writes into"
	}
	return "reads"
}

func roleOf(from *statement, argument int, to *statement, exact bool) role {
	switch {
	case from.Op == isa.Fork, from.Op == isa.Lfork:
		return childRole
	case from.Op == isa.Zjmp && to.address <= from.address:
		return loopRole
	case from.Op == isa.Zjmp:
		return skipRole
	case !writes(from, argument):
		return dataRole
	case !to.raw && to.Op == isa.Live && from.Args[0] == 1 && (!exact || from.Op == isa.Sti):
		return signedRole
	}
	return patchedRole
}

// nameTargets gives the label of each address that is pointed at, or that has its own.
func nameTargets(pointers []pointer, size int, own map[int]string) map[int]string {
	roles := make([]role, size+1)
	for _, p := range pointers {
		switch p.target {
		case 0:
			roles[0] = startRole
		case size:
			roles[size] = endRole
		default:
			roles[p.target] = max(roles[p.target], p.role)
		}
	}
	labels, counts := map[int]string{}, map[role]int{}
	maps.Copy(labels, own)
	taken := slices.Collect(maps.Values(own))
	for address, role := range roles {
		for role != 0 && labels[address] == "" {
			counts[role]++
			label := roleNames[role]
			if counts[role] > 1 {
				label += strconv.Itoa(counts[role])
			}
			if !slices.Contains(taken, label) {
				labels[address] = label
			}
		}
	}
	return labels
}
