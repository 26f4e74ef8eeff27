package vm42

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/align"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/isa"
)

// PrintLikeSeed is [Game.PrintLabelled], with the labels and comments of the seed that the champion is
// most like. They must share half the instructions of each. The lines that differ are marked.
func (g *Game) PrintLikeSeed(warrior sim.Warrior, header sim.Header, seeds []sim.Source) string {
	code := warrior.Code()
	statements := disassemble(code)
	var nearest *seed
	for _, source := range seeds {
		s := g.alignSeed(source, statements)
		if s != nil && 2*s.shared >= max(len(statements), len(s.statements)) && (nearest == nil || s.cost < nearest.cost) {
			nearest = s
		}
	}
	if nearest == nil {
		return g.PrintLabelled(warrior, header)
	}
	nearest.readNotes(g)
	labels, targets := explain(code, statements, nearest.labelsFor(statements))
	nearest.lendComments(statements)
	return spellSource(code, header, statements, labels, targets)
}

// A seed is a source that a champion may descend from, set beside that champion.
type seed struct {
	source     sim.Source
	code       string
	statements []statement
	// pairs has the seed's statements as the old, and the champion's as the new.
	pairs []align.Pair
	// shared counts the pairs that are alike but for an address, and cost how much all of them differ.
	shared, cost int

	labels map[int]string // by address
	notes  []note         // for each statement, and last for the end of the file
}

// A note is the comments of one statement.
type note struct {
	above  []string // whole lines, with the empty ones
	beside string
}

// gapCost is that of an instruction that only one side has.
const gapCost = 3

// alignSeed gives nil for a source that does not assemble, or whose length alone rules it out.
func (g *Game) alignSeed(source sim.Source, champion []statement) *seed {
	warrior, _, err := g.Assemble(source, sim.Use{})
	if err != nil {
		return nil
	}
	s := &seed{source: source, code: warrior.Code(), statements: disassemble(warrior.Code())}
	if len(champion) == 0 || 2*min(len(champion), len(s.statements)) < max(len(champion), len(s.statements)) {
		return nil
	}
	cost := func(old, new int) int { return difference(&s.statements[old], &champion[new]) }
	s.pairs = align.Lists(len(s.statements), len(champion), gapCost, cost)
	for _, p := range s.pairs {
		if p.Old == align.None || p.New == align.None {
			s.cost += gapCost
		} else if s.cost += cost(p.Old, p.New); cost(p.Old, p.New) <= otherAddress {
			s.shared++
		}
	}
	return s
}

// How much two statements differ.
const (
	otherAddress   = 1
	otherArguments = 4
	otherOpcode    = 2*gapCost + 1 // so that they are never a pair
)

func difference(a, b *statement) int {
	if a.raw != b.raw || a.Op != b.Op {
		return otherOpcode
	}
	moved := a.Instruction
	if n, points := a.pointer(); points {
		moved.Args[n] = b.Args[n]
	}
	switch {
	case a.Instruction == b.Instruction:
		return 0
	case moved == b.Instruction:
		return otherAddress
	}
	return otherArguments
}

func (s *statement) pointer() (argument int, ok bool) {
	if s.raw {
		return 0, false
	}
	return s.Address()
}

// readNotes reads the labels and comments. It leaves out those that a disassembly or an
// export has written, which may no longer be true.
func (s *seed) readNotes(g *Game) {
	cells, lines := g.MapSource(s.source, sim.Use{}), s.source.Lines()
	s.labels, s.notes = map[int]string{}, make([]note, len(s.statements)+1)
	if cells == nil { // a .cor
		return
	}
	for _, statement := range s.statements {
		if label := cells[statement.address].Label; label != "" && label != labelAt(statement.address) {
			s.labels[statement.address] = label
		}
	}
	explain(s.code, s.statements, s.labels)
	header := assembler{lexer: newLexer(s.source)}
	_ = header.readHeader() // it has assembled
	next := 0
	for i, line := range lines {
		for next < len(s.statements) && cells[s.statements[next].address].Line <= i {
			next++
		}
		code, comment := cutComment(line)
		switch n := &s.notes[next]; {
		case i < header.token.line && (code != "" || comment == ""), strings.HasPrefix(comment, seedLine):
		case next < len(s.statements) && cells[s.statements[next].address].Line == i+1:
			n.beside = ownWords(comment, s.statements[next].remark)
		case comment != "" || code == "":
			n.above = append(n.above, comment)
		}
	}
}

// cutComment gives a line's code and its comment, which begins with a # and is safe to print.
func cutComment(line string) (code, comment string) {
	line = strings.TrimPrefix(line, "\ufeff")
	at := strings.IndexAny(line, "#;")
	if at < 0 {
		return strings.TrimSpace(line), ""
	}
	return strings.TrimSpace(line[:at]), strings.TrimSpace("#" + printable(line[at+1:]))
}

// What an export writes into a source.
const (
	seedLine    = "# Labels and comments are those of the seed "
	changedMark = "changed by evolution"
	addedMark   = "added by evolution"
	separator   = "; "
)

// ownWords is a comment without the marks and the remark that an export gives its line.
func ownWords(comment, remark string) string {
	words := strings.Split(strings.TrimSpace(strings.TrimPrefix(comment, "#")), separator)
	return strings.Join(slices.DeleteFunc(words, func(word string) bool {
		return word == changedMark || word == addedMark || word == remark || strings.HasSuffix(remark, " "+word)
	}), separator)
}

// labelsFor gives the seed's labels by the champion's addresses. That of a deleted line goes to the next.
func (s *seed) labelsFor(champion []statement) map[int]string {
	labels, waiting := map[int]string{}, ""
	for _, p := range s.pairs {
		if p.Old != align.None {
			waiting = cmp.Or(s.labels[s.statements[p.Old].address], waiting)
		}
		if p.New != align.None && waiting != "" {
			labels[champion[p.New].address], waiting = waiting, ""
		}
	}
	return labels
}

// lendComments gives the champion the seed's comments. A line that has changed loses the one beside it.
func (s *seed) lendComments(champion []statement) {
	introduction := fmt.Sprintf("%s%s.", seedLine, text.Line(s.source.Name))
	if s.cost > 0 {
		introduction = strings.TrimSuffix(introduction, ".") + ", and may not allow for the changes."
	}
	above := []string{introduction}
	for _, p := range s.pairs {
		if p.Old != align.None {
			above = append(above, s.notes[p.Old].above...)
		}
		if p.New == align.None {
			continue
		}
		line, words := &champion[p.New], addedMark
		if p.Old != align.None {
			if words = changedMark; s.means(&s.statements[p.Old], line, champion) {
				words = s.notes[p.Old].beside
			}
		}
		line.above, above = above, nil
		line.remark = strings.Join(slices.DeleteFunc([]string{line.remark, words}, func(s string) bool { return s == "" }), separator)
	}
	last := &champion[len(champion)-1]
	last.below = slices.DeleteFunc(append(above, s.notes[len(s.statements)].above...), func(line string) bool { return line == "" })
}

// means reports whether two statements differ at most in the distance to one and the same thing.
func (s *seed) means(old, new *statement, champion []statement) bool {
	if cost := difference(old, new); cost != otherAddress {
		return cost == 0
	}
	n, _ := old.pointer()
	was, is := old.address+int(old.Args[n]), new.address+int(new.Args[n])
	if was < 0 || was >= len(s.code) {
		return (was-is)%isa.MemorySize == 0
	}
	return slices.ContainsFunc(s.pairs, func(p align.Pair) bool {
		if p.Old == align.None || p.New == align.None {
			return false
		}
		target := &s.statements[p.Old]
		offset := was - target.address
		return offset >= 0 && offset < target.size() && is == champion[p.New].address+offset
	})
}
