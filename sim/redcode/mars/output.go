package mars

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/evolve/evolve/sim/redcode"
)

// listings are what pMARS prints of each warrior, or with -A its load files.
func listings(entrants []entrant, rules redcode.Rules, loadFiles bool) (out []byte) {
	for _, entrant := range entrants {
		if loadFiles {
			out = appendLoadFile(out, entrant.warrior, rules)
		} else {
			out = appendListing(out, entrant, rules)
		}
	}
	return out
}

const endAtStart = "       END      START\n"

func startsInCode(w *redcode.Warrior) bool { return w.Start() < len(w.Instructions()) }

func appendListing(out []byte, e entrant, rules redcode.Rules) []byte {
	w := e.warrior
	out = fmt.Appendf(out, "Program \"%s\" (length %d) by \"%s\"\n\n", e.name, len(w.Instructions()), e.author)
	if startsInCode(w) && !rules.ICWS88 {
		out = append(out, "       ORG      START\n"...)
	}
	for address, in := range w.Instructions() {
		label := ""
		if address == w.Start() {
			label = "START"
		}
		out = appendInstruction(out, label, in, rules)
	}
	if startsInCode(w) && rules.ICWS88 {
		out = append(out, endAtStart...)
	}
	return append(out, '\n')
}

func appendLoadFile(out []byte, w *redcode.Warrior, rules redcode.Rules) []byte {
	out = fmt.Appendf(out, "       ORG     %6d\n", w.Start())
	for _, in := range w.Instructions() {
		out = appendInstruction(out, "", in, rules)
	}
	if startsInCode(w) && rules.ICWS88 {
		out = append(out, endAtStart...)
	}
	if pin, ok := w.PIN(); ok {
		out = fmt.Appendf(out, "       PIN     %6d\n", pin)
	}
	return append(out, "       END\n"...)
}

func appendInstruction(out []byte, label string, in redcode.Instruction, rules redcode.Rules) []byte {
	opcode := in.Op.String()
	if !rules.ICWS88 {
		opcode += "." + in.Modifier.String()
	}
	return fmt.Appendf(out, "%-6s %-6s %v%6d, %v%6d     \n",
		label, opcode, in.AMode, redcode.Signed(in.A, rules.CoreSize), in.BMode, redcode.Signed(in.B, rules.CoreSize))
}

// results gives each warrior's score. A pair ends on the first one's wins, losses and ties.
func results(entrants []entrant, standings []redcode.Standing, scoring *formula, sorted bool) (out []byte) {
	order, scores := make([]int, len(standings)), make([]int32, len(standings))
	for i, standing := range standings {
		order[i], scores[i] = i, scoring.score(standing)
	}
	if sorted {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	}
	for _, i := range order {
		out = fmt.Appendf(out, "%s by %s scores %d\n", entrants[i].name, entrants[i].author, scores[i])
		if len(order) > 2 {
			out = appendRounds(append(out, "  Results:"...), standings[i])
		}
	}
	if first := standings[order[0]]; len(order) == 2 {
		out = fmt.Appendf(out, "Results: %d %d %d\n", first.Survived[0], first.Died, first.Survived[1])
	}
	return out
}

// kothResults are those of -k: a pair's wins and ties, or else scores and rounds.
func kothResults(standings []redcode.Standing, scoring *formula) (out []byte) {
	for _, standing := range standings {
		if len(standings) == 2 {
			out = fmt.Appendf(out, "%d %d\n", standing.Survived[0], standing.Survived[1])
		} else {
			out = appendRounds(fmt.Append(out, scoring.score(standing)), standing)
		}
	}
	return out
}

func appendRounds(out []byte, standing redcode.Standing) []byte {
	for _, rounds := range standing.Survived {
		out = fmt.Appendf(out, " %d", rounds)
	}
	return fmt.Appendf(out, " %d\n", standing.Died)
}
