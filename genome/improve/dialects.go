package improve

import (
	"regexp"
	"strings"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/koth"
	"github.com/evolve/evolve/sim/redcode"
	"github.com/evolve/evolve/sim/vm42"
	"github.com/evolve/evolve/sim/vm42/isa"
)

// A dialect is how one game's assembly language spells its instructions.
type dialect struct {
	mapper sim.SourceMapper
	list   func(program sim.Warrior) []instruction
	// opcode finds a line's opcode, as its first group, and operand each operand after that.
	opcode, operand *regexp.Regexp
	// modes has the signs that may begin an operand.
	modes string
	// separator goes between operands, and labelSign before a label that is used.
	separator, labelSign string
	// loneLabels says that the game's own tools take a label on a line of its own.
	loneLabels bool
	// macros says that it has FOR, EQU and ORG.
	macros bool
}

// An instruction is one of a program, in the words of its source.
type instruction struct {
	opcode   string // in lower case, with any modifier
	operands []operand
	// address and size count the program's cells.
	address, size int
}

type operand struct {
	mode  string
	value int
	// relative says that the value is a distance, for which a label may stand.
	relative bool
}

func redcodeDialect(game *redcode.Game) *dialect {
	var opcodes []string
	for opcode := range redcode.Opcodes {
		opcodes = append(opcodes, opcode.String())
	}
	rules := game.Rules()
	list := func(program sim.Warrior) (all []instruction) {
		for address, in := range program.(*redcode.Warrior).Instructions() {
			opcode := in.Op.String()
			if !rules.ICWS88 {
				opcode += "." + in.Modifier.String()
			}
			operandOf := func(mode redcode.Mode, field uint16) operand {
				sign := strings.TrimPrefix(mode.String(), redcode.Direct.String())
				return operand{sign, redcode.Signed(field, rules.CoreSize), mode != redcode.Immediate && in.Op != redcode.DAT}
			}
			operands := []operand{operandOf(in.AMode, in.A), operandOf(in.BMode, in.B)}
			all = append(all, instruction{strings.ToLower(opcode), operands, address, 1})
		}
		return all
	}
	return &dialect{
		mapper: game, list: list, modes: "$#@<>*{}", separator: ", ", loneLabels: true, macros: true,
		opcode:  regexp.MustCompile(`(?i)\b((?:` + strings.Join(opcodes, "|") + `)\b(?:\s*\.\s*[a-z]+)?)`),
		operand: regexp.MustCompile(`[^,\s](?:[^,]*[^,\s])?`),
	}
}

func kothDialect(game *koth.Game) *dialect {
	list := func(program sim.Warrior) (all []instruction) {
		for address, in := range program.(*koth.Warrior).Instructions() {
			operandOf := func(mode koth.Mode, field int32) operand {
				return operand{mode.String(), int(field), mode != koth.Immediate && in.Op != koth.DAT}
			}
			operands := []operand{operandOf(in.AMode, in.A), operandOf(in.BMode, in.B)}
			all = append(all, instruction{strings.ToLower(in.Op.String()), operands, address, 1})
		}
		return all
	}
	// A label may be spelt like an opcode, which is the third word from the end.
	const word = `(?:[#@]\s*)?[^\s,#@]+`
	return &dialect{
		mapper: game, list: list, modes: "#@", separator: " ",
		opcode: regexp.MustCompile(`(?i)\b([a-z]+)(?:[\s,]+` + word + `){2}[\s,]*$`), operand: regexp.MustCompile(word),
	}
}

func vm42Dialect(game *vm42.Game) *dialect {
	modes := [...]string{isa.Register: "r", isa.Direct: "%", isa.Indirect: ""}
	list := func(program sim.Warrior) (all []instruction) {
		for code, address := program.Code(), 0; address < len(code); address += all[len(all)-1].size {
			in, ok := isa.Parse(code[address:])
			if !ok {
				all = append(all, instruction{".byte", []operand{{value: int(code[address])}}, address, 1})
				continue
			}
			operands := make([]operand, in.Op.Arity())
			pointer, points := in.Address()
			for n := range operands {
				operands[n] = operand{modes[in.Kinds[n]], int(in.Args[n]), points && n == pointer}
			}
			all = append(all, instruction{in.Op.String(), operands, address, in.Size()})
		}
		return all
	}
	return &dialect{
		mapper: game, list: list, modes: "r%", separator: ", ", labelSign: ":", loneLabels: true,
		opcode: regexp.MustCompile(`^\s*(?:\w+:\s*)?(\.?[a-z]+)`), operand: regexp.MustCompile(`[^,\s]+`),
	}
}
