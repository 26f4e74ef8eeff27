package redcode

import (
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
	"github.com/evolve/evolve/sim/redcode/internal/macro"
)

// pmarsVersion is the VERSION of pMARS 0.9.2.
const pmarsVersion = 92

// Assemble builds the warrior that pMARS builds from the source. A source with
// no instructions can be listed, as there, but is refused for a battle.
func (g *Game) Assemble(source sim.Source, use sim.Use) (sim.Warrior, []*sim.Error, error) {
	if len(source.Text) > sim.MaxSourceBytes {
		return nil, nil, source.Errorf(0, 0, "the file is over the limit of 1 MiB")
	}
	file := lex.Read(source)
	report := &lex.Report{Source: source}
	program, err := macro.Expand(file.Lines, g.language(use), report)
	if err != nil {
		return nil, report.Warnings, err
	}
	if program.Length == 0 {
		const empty = "the warrior has no instructions"
		if !use.Alone {
			return nil, report.Warnings, source.Errorf(0, 0, empty)
		}
		report.Warnf(lex.Place{}, "", empty)
		return &Warrior{header: file.Header}, report.Warnings, nil
	}
	warrior, err := (&assembler{game: g, program: program, report: report}).warrior()
	if err != nil {
		return nil, report.Warnings, err
	}
	return warrior.withHeader(file.Header), report.Warnings, nil
}

// language gives the opcodes, and the constants as pMARS sets them for a use.
func (g *Game) language(use sim.Use) macro.Language {
	warriors, rounds := 2, use.Rounds
	if use.Alone {
		warriors = 1
	} else if rounds == 0 {
		rounds = 2 * (g.rules.CoreSize - 2*g.rules.Distance + 1)
	}
	language := macro.Language{Predefined: map[string]int{
		"CORESIZE":     g.rules.CoreSize,
		"MAXPROCESSES": g.rules.Processes,
		"MAXCYCLES":    g.rules.Cycles,
		"MAXLENGTH":    g.rules.Length,
		"MINDISTANCE":  g.rules.Distance,
		"PSPACESIZE":   g.rules.PSpaceSize,
		"VERSION":      pmarsVersion,
		"WARRIORS":     warriors,
		"ROUNDS":       rounds,
	}}
	// pMARS has just tried its score formula, which leaves these two set for the
	// first warrior that it loads.
	language.Registers.Preset("W", warriors)
	language.Registers.Preset("S", warriors)
	for op := range Opcodes {
		language.Opcodes = append(language.Opcodes, op.String())
	}
	return language
}

// An assembler is the second pass, which turns statements into a warrior.
type assembler struct {
	game    *Game
	program *macro.Program
	report  *lex.Report

	instructions []Instruction
	start        int
	startAt      lex.Place // of the ORG or END that set the start
	pin          int64
	hasPIN       bool
}

func (a *assembler) warrior() (*Warrior, error) {
	for _, statement := range a.program.Statements {
		if err := a.statement(statement); err != nil {
			return nil, err
		}
	}
	if a.start >= len(a.instructions) {
		a.report.Warnf(a.startAt, "", "the warrior starts at %d, outside its code", a.start)
	}
	warrior, err := a.game.NewWarrior(a.instructions, a.start)
	if err != nil {
		return nil, a.report.Errorf(lex.Place{}, "%v", err)
	}
	if a.hasPIN {
		warrior = warrior.withPIN(a.pin)
	}
	return warrior, nil
}

func (a *assembler) statement(statement macro.Statement) error {
	operands, err := a.program.Resolve(statement)
	if err != nil {
		return err
	}
	op, isInstruction := spelt(statement.Opcode, Opcodes)
	if !isInstruction {
		return a.directive(statement.Opcode, operands)
	}
	if limit := a.game.rules.Length; len(a.instructions) == limit {
		return a.report.Errorf(statement.Opcode.Place, "the warrior is too long: it has %d instructions, over the limit of %d",
			a.program.Length, limit)
	}
	instruction, err := a.instruction(op, statement.Opcode.Place, operands)
	a.instructions = append(a.instructions, instruction)
	return err
}

// directive obeys an ORG, END or PIN.
func (a *assembler) directive(keyword lex.Token, operand []lex.Token) error {
	if a.game.rules.ICWS88 && keyword.Is("ORG") {
		return a.report.Errorf(keyword.Place, "'88 Redcode has no ORG").WithFix("name the start after END")
	}
	if a.game.rules.ICWS88 && keyword.Is("PIN") {
		return a.report.Errorf(keyword.Place, "'88 Redcode has no PIN")
	}
	var value int64
	if len(operand) > 0 {
		var err error
		if value, err = a.program.Evaluate(operand, keyword.Place, func(whole int64) int64 { return whole }); err != nil {
			return err
		}
	}
	// An END that names 0 names nothing, and only an ORG that names 0 yields to an END.
	switch start := int(a.reduce(value)); {
	case keyword.Is("PIN"):
		a.pin, a.hasPIN = value, true
	case keyword.Is("ORG"), a.start == 0 && value != 0:
		a.start, a.startAt = start, keyword.Place
	case value != 0 && start != a.start:
		a.report.Warnf(keyword.Place, "", "END names another start than the ORG on line %d, and is ignored", a.startAt.Line)
	}
	return nil
}

func (a *assembler) reduce(value int64) int64 {
	coreSize := a.game.rules.CoreSize
	return int64(Reduce(int(value%int64(coreSize)), coreSize))
}
