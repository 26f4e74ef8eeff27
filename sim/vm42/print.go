package vm42

import (
	"fmt"
	"strings"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/isa"
)

// A statement is an instruction, or one byte that is none.
type statement struct {
	isa.Instruction
	address int
	raw     bool
	remark  string
	// above and below are lines of comment.
	above, below []string
}

func (s *statement) size() int {
	if s.raw {
		return 1
	}
	return s.Size()
}

// Print disassembles a champion into source that assembles to the same code.
// Where the school's assembler could not have written some byte, a .byte line
// holds it, which only this assembler takes.
func (g *Game) Print(warrior sim.Warrior, header sim.Header) string {
	code := warrior.Code()
	statements := disassemble(code)
	labels, targets := findLabels(statements, len(code))
	return spellSource(code, header, statements, labels, targets)
}

// spellSource takes the label of each address, and of each statement's arguments.
func spellSource(
	code string, header sim.Header, statements []statement, labels map[int]string, targets [][3]string,
) string {
	var source strings.Builder
	// A string has no escapes, so a quotation mark cannot be kept.
	quotable := func(s string) string { return strings.ReplaceAll(printable(s), `"`, "'") }
	header.Name, header.Author = quotable(header.Name), quotable(header.Author)
	header.Comment = quotable(header.Comment)
	name, comment := fitHeader(header)
	fmt.Fprintf(&source, ".name \"%s\"\n.comment \"%s\"\n\n", name, comment)
	for i, s := range statements {
		writeLines(&source, s.above)
		if label := labels[s.address]; label != "" {
			source.WriteString(label + ":")
		}
		if s.raw {
			fmt.Fprintf(&source, "\t.byte %d", code[s.address])
		} else {
			fmt.Fprintf(&source, "\t%s", s.Spell(targets[i]))
		}
		if s.remark != "" {
			source.WriteString("\t# " + s.remark)
		}
		source.WriteString("\n")
		writeLines(&source, s.below)
	}
	if label := labels[len(code)]; label != "" {
		source.WriteString(label + ":\n")
	} else if code == "" {
		source.WriteString("empty:\n") // the school refuses a header alone
	}
	return source.String()
}

// writeLines writes no two empty lines in a row.
func writeLines(source *strings.Builder, lines []string) {
	for _, line := range lines {
		if line != "" || !strings.HasSuffix(source.String(), "\n\n") {
			source.WriteString(line + "\n")
		}
	}
}

func disassemble(code string) (statements []statement) {
	for address := 0; address < len(code); {
		in, ok := isa.Parse(code[address:])
		if !ok {
			in = isa.Instruction{Op: isa.Opcode(code[address])}
		}
		s := statement{Instruction: in, address: address, raw: !ok}
		statements, address = append(statements, s), address+s.size()
	}
	return statements
}

// findLabels names each address that begins a statement and that another points
// at. It also gives the label, if any, for each argument of each statement.
func findLabels(statements []statement, size int) (labels map[int]string, targets [][3]string) {
	begins := map[int]bool{size: true}
	for _, s := range statements {
		begins[s.address] = true
	}
	labels, targets = map[int]string{}, make([][3]string, len(statements))
	for i, s := range statements {
		if s.raw {
			continue
		}
		if n, ok := s.Address(); ok {
			if target := s.address + int(s.Args[n]); begins[target] {
				labels[target] = labelAt(target)
				targets[i][n] = labels[target]
			}
		}
	}
	return labels, targets
}

func labelAt(address int) string { return fmt.Sprintf("at%d", address) }
