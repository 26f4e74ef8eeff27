package redcode

import (
	"slices"
	"strings"

	"github.com/evolve/evolve/sim/redcode/internal/lex"
)

// spelt finds the opcode or modifier, below count, that a word spells.
func spelt[T interface {
	~uint8
	String() string
}](word lex.Token, count T) (T, bool) {
	for value := range uint8(count) {
		if word.Is(T(value).String()) {
			return T(value), true
		}
	}
	return 0, false
}

// instruction reads what follows an opcode: [.modifier] operand [, operand].
func (a *assembler) instruction(op Opcode, at lex.Place, tokens []lex.Token) (Instruction, error) {
	in := Instruction{Op: op}
	hasModifier := lex.Starts(tokens, ".")
	if hasModifier {
		dot, known := tokens[0].Place, false
		if len(tokens) > 1 {
			in.Modifier, known = spelt(tokens[1], Modifiers)
		}
		if !known {
			return in, a.report.Errorf(dot, "expected a modifier after the dot").
				WithFix("the modifiers are A, B, AB, BA, F, X and I")
		}
		if a.game.rules.ICWS88 {
			return in, a.report.Errorf(dot, "'88 Redcode has no modifiers").WithFix("a '94 warrior needs the rules 94 or 94nop")
		}
		tokens = tokens[2:]
	}
	if err := a.operands(&in, at, tokens); err != nil {
		return in, err
	}
	if !hasModifier {
		in.Modifier = in.DefaultModifier()
	}
	if a.game.rules.ICWS88 && !in.legal88() {
		return in, a.report.Errorf(at, "'88 Redcode has no %s", beyond88(in))
	}
	return in, nil
}

func (a *assembler) operands(in *Instruction, at lex.Place, tokens []lex.Token) (err error) {
	isComma := func(token lex.Token) bool { return token.Text == "," }
	comma := slices.IndexFunc(tokens, isComma)
	switch {
	case len(tokens) == 0 || comma == 0:
		return a.report.Errorf(at, "%v lacks its first operand", in.Op)
	case comma == len(tokens)-1:
		return a.report.Errorf(tokens[comma].Place, "expected an operand after the comma")
	case comma < 0:
		return a.soleOperand(in, at, tokens)
	}
	first, second := tokens[:comma], tokens[comma+1:]
	if extra := slices.IndexFunc(second, isComma); extra >= 0 {
		return a.report.Errorf(second[extra].Place, "an instruction has no more than two operands")
	}
	// pMARS reads a mode with nothing after it as 0, but only before a comma.
	if _, isMode := modeOf(first[0]); isMode && len(first) == 1 {
		first = lex.AppendValue(slices.Clip(first), 0, at)
	}
	if in.AMode, in.A, err = a.operand(first); err != nil {
		return err
	}
	in.BMode, in.B, err = a.operand(second)
	return err
}

func (a *assembler) soleOperand(in *Instruction, at lex.Place, tokens []lex.Token) (err error) {
	switch in.Op {
	case DAT:
		in.AMode = Immediate
		in.BMode, in.B, err = a.operand(tokens)
	case JMP, SPL, NOP:
		in.AMode, in.A, err = a.operand(tokens)
	default:
		err = a.report.Errorf(at, "%v needs two operands", in.Op).WithFix("put a comma between them")
	}
	return err
}

func (a *assembler) operand(tokens []lex.Token) (Mode, uint16, error) {
	at := tokens[0].Place
	mode, isMode := modeOf(tokens[0])
	if isMode {
		tokens = tokens[1:]
	}
	value, err := a.program.Evaluate(tokens, at, a.reduce)
	return mode, uint16(value), err
}

// modeOf gives the mode that a token spells, or else the default.
func modeOf(token lex.Token) (Mode, bool) {
	if index := strings.Index(modeSigns, token.Text); index >= 0 {
		return Mode(index), true
	}
	return Direct, false
}

// beyond88 names what makes an instruction illegal in '88.
func beyond88(in Instruction) string {
	if mode := max(in.AMode, in.BMode); mode > PredecrementB {
		return mode.String() + " mode"
	}
	switch in.Op {
	case DAT:
		return "DAT with modes other than # and <"
	case MOV, ADD, SUB, CMP:
		return in.Op.String() + " with an immediate B-operand"
	case JMP, JMZ, JMN, DJN, SPL:
		return in.Op.String() + " with an immediate A-operand"
	}
	return in.Op.String()
}
