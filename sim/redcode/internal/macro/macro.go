// Package macro is the assembler's first pass. It turns lines into statements,
// which is to say that it repeats FOR blocks, replaces the names defined so far,
// gives labels their addresses and checks each ;assert.
//
// An EQU is text, not a value: its tokens are read afresh at each use, where
// they may be labels, an opcode, operands or whole lines. A name that is used
// above its definition stays in its statement until [Program.Resolve]. Such a
// late name cannot count a FOR or stand for an opcode.
//
// Labels wait for the next opcode, EQU or FOR, even across lines. All of them
// name an EQU. The last before a FOR is its counter, which & pastes onto a name
// as two digits or more.
//
// All work is charged to a budget, so that any source is soon done with. Text is
// measured before it is expanded, so that too much is refused at once.
package macro

import (
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode/internal/expr"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
)

// maxExpandedBytes bounds the text that expansion reads, as [sim.MaxLines] bounds
// its lines: EQUs that each name the next twice can make a single line endless.
const maxExpandedBytes = 2 * sim.MaxSourceBytes

// A Language is what the expander must know of the machine.
type Language struct {
	// Opcodes are the words, in upper case, that begin an instruction.
	Opcodes []string
	// Predefined are the constants, such as CORESIZE.
	Predefined map[string]int
	// Registers are the registers as a source finds them.
	Registers expr.Registers
	// Version is the pMARS that is followed.
	Version lex.Version
}

// A Statement is an instruction, or an ORG, END or PIN.
type Statement struct {
	Opcode   lex.Token
	Operands []lex.Token // all that follows the opcode
	// Origin is the address that its labels count from: its own for an
	// instruction, and 0 for the others.
	Origin int
}

// A Definition is an EQU.
type Definition struct {
	Name string
	Body []lex.Line

	expanding bool
	// size is the bytes that it expands to in an operand, as of the size check with the number sizedIn.
	size, sizedIn int
}

// A Program is a source after the first pass.
type Program struct {
	Statements  []Statement
	Definitions []*Definition
	Length      int // in instructions

	source    []lex.Line
	language  Language
	report    *lex.Report
	symbols   map[string]symbol
	registers expr.Registers

	waiting  []lex.Token // labels with no address yet
	loops    []lex.Place // the open FORs, outermost first
	skipping int         // how many ROFs away the end of a FOR 0 is
	skipped  lex.Place   // where that FOR is
	ended    bool

	isDryRun, hadDryRun bool

	depth, linesRead, bytesRead, sizeChecks int
}

type symbolKind uint8

const (
	label symbolKind = iota
	counter
	constant
	equ
)

type symbol struct {
	kind       symbolKind
	value      int
	definition *Definition // of an equ
}

func newProgram(lines []lex.Line, language Language, report *lex.Report) *Program {
	p := &Program{source: lines, language: language, report: report, symbols: map[string]symbol{}, registers: language.Registers}
	for name, value := range language.Predefined {
		p.symbols[name] = symbol{kind: constant, value: value}
	}
	return p
}

// Expand runs the first pass.
func Expand(lines []lex.Line, language Language, report *lex.Report) (*Program, error) {
	p := newProgram(lines, language, report)
	if err := p.expand(); err != nil {
		return nil, err
	}
	if p.skipping > 0 {
		report.Warnf(p.skipped, `even in prose, the word "for" opens a block that needs its own ROF`,
			"this FOR is never closed, and hides the rest of the file")
	}
	if len(p.waiting) > 0 {
		report.Warnf(p.waiting[0].Place, "", "%q is taken as a label, but nothing follows it", p.waiting[0].Text)
	}
	return p, nil
}

func (p *Program) expand() error {
	source := &cursor{lines: p.source}
	closed, err := p.block(source)
	if err != nil {
		return err
	} else if closed {
		return p.report.Errorf(p.source[source.next-1].Place, "this ROF has no FOR")
	}
	return p.checkLateSize()
}

// charge pays for reading tokens.
func (p *Program) charge(tokens []lex.Token) error {
	for _, token := range tokens {
		p.bytesRead += len(token.Text)
		if p.bytesRead > maxExpandedBytes {
			return p.tooMuchText(token.Place)
		}
	}
	return nil
}

func (p *Program) tooMuchText(at lex.Place) error {
	return p.report.Errorf(p.blame(at), "EQU and FOR expand the source to over the limit of 2 MiB")
}

func (p *Program) tooManyLines(at lex.Place) error {
	return p.report.Errorf(p.blame(at), "FOR and EQU expand the source to over the limit of 100,000 lines")
}

// blame is the likely cause of too much expansion: the outermost FOR, if any.
func (p *Program) blame(at lex.Place) lex.Place {
	if len(p.loops) > 0 {
		return p.loops[0]
	}
	return at
}

// nested does work one level deeper.
func (p *Program) nested(at lex.Place, work func() error) error {
	if p.depth == sim.MaxNesting {
		return p.report.Errorf(at, "EQU and FOR nest over the limit of %d deep", sim.MaxNesting)
	}
	p.depth++
	defer func() { p.depth-- }()
	return work()
}

// within does the work of expanding the EQU that name refers to.
func (p *Program) within(name lex.Token, definition *Definition, work func() error) error {
	if definition.expanding {
		return p.report.Errorf(name.Place, "endless recursion: the EQU %q refers to itself", name.Text)
	}
	definition.expanding = true
	defer func() { definition.expanding = false }()
	return p.nested(name.Place, work)
}
