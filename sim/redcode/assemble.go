package redcode

import (
	"cmp"
	"slices"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
	"github.com/evolve/evolve/sim/redcode/internal/macro"
)

// Assemble builds the warrior that pMARS builds from the source. A source with
// no instructions can be listed, as there, but is refused for a battle.
func (g *Game) Assemble(source sim.Source, use sim.Use) (sim.Warrior, []*sim.Error, error) {
	warrior, warnings, err := g.AssembleFor(source, g.commandLine(use))
	switch {
	case err != nil:
		return nil, warnings, err
	case len(warrior.instructions) == 0 && !use.Alone:
		return nil, warnings[:len(warnings)-1], warnings[len(warnings)-1]
	}
	return warrior, warnings, nil
}

// A CommandLine is what pMARS knows of its arguments when it reads a source.
type CommandLine struct {
	Warriors, Rounds int // the values of WARRIORS and ROUNDS
	Loaded           int // how many warriors it has read before
}

// commandLine is the one that would play a use.
func (g *Game) commandLine(use sim.Use) CommandLine {
	if use.Alone {
		return CommandLine{Warriors: 1, Rounds: use.Rounds}
	}
	rounds := 2 * g.rules.places()
	if g.Players() > 2 {
		rounds = len(g.seatings())
	}
	return CommandLine{Warriors: g.Players(), Rounds: cmp.Or(use.Rounds, rounds)}
}

// AssembleFor is [Game.Assemble] for one warrior of a command line. A source with no
// instructions gives an empty warrior, and its last warning says so.
func (g *Game) AssembleFor(source sim.Source, command CommandLine) (*Warrior, []*sim.Error, error) {
	if len(source.Text) > sim.MaxSourceBytes {
		return nil, nil, source.Errorf(0, 0, "the file is over the limit of 1 MiB")
	}
	file := lex.Read(source, g.rules.version())
	report := &lex.Report{Source: source}
	program, err := macro.Expand(file.Lines, g.language(command), report)
	a := assembler{game: g, program: program, report: report}
	a.warnOfBackslashes(file.Backslashes)
	if err != nil {
		return nil, report.Warnings, err
	}
	if program.Length == 0 {
		report.Warnings = append(report.Warnings, source.Errorf(0, 0, "the warrior has no instructions"))
		empty := &Warrior{header: file.Header, code: string(make([]byte, startBytes)), coreSize: g.rules.CoreSize}
		return empty, report.Warnings, nil
	}
	warrior, err := a.warrior()
	if err != nil {
		return nil, report.Warnings, err
	}
	return warrior.withHeader(file.Header), report.Warnings, nil
}

// language gives the opcodes, and the constants as pMARS sets them.
func (g *Game) language(command CommandLine) macro.Language {
	rules, version := g.rules.battleSettings(), g.rules.version()
	language := macro.Language{Version: version, Predefined: map[string]int{
		"CORESIZE":     rules.CoreSize,
		"MAXPROCESSES": rules.Processes,
		"MAXCYCLES":    rules.Cycles,
		"MAXLENGTH":    rules.Length,
		"MINDISTANCE":  rules.Distance,
		"PSPACESIZE":   rules.PSpaceSize,
		"VERSION":      int(version),
		"WARRIORS":     command.Warriors,
		"ROUNDS":       command.Rounds,
	}}
	if version == lex.Current {
		language.Predefined["READLIMIT"], language.Predefined["WRITELIMIT"] = rules.ReadLimit, rules.WriteLimit
	}
	// pMARS has just tried its score formula, which leaves these two set for the
	// first warrior that it loads.
	if command.Loaded == 0 {
		language.Registers.Preset("W", command.Warriors)
		language.Registers.Preset("S", command.Warriors)
	}
	for op := range Opcodes {
		language.Opcodes = append(language.Opcodes, op.String())
	}
	return language
}

// firstPass expands a source's macros, and drops any warnings.
func (g *Game) firstPass(source sim.Source, use sim.Use) (*macro.Program, error) {
	file := lex.Read(source, g.rules.version())
	return macro.Expand(file.Lines, g.language(g.commandLine(use)), &lex.Report{Source: source})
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
	usesPSpace   bool
}

// warnOfBackslashes warns of those above the END. If the first pass failed, any
// of them may be the cause.
func (a *assembler) warnOfBackslashes(places []lex.Place) {
	if a.program != nil && len(a.program.Statements) > 0 {
		if last := a.program.Statements[len(a.program.Statements)-1].Opcode; last.Is("END") {
			places = slices.DeleteFunc(places, func(at lex.Place) bool { return at.Line >= last.Line })
		}
	}
	for _, at := range places {
		a.report.Warnf(at, "remove the backslash, or put a space after it",
			"pMARS %v takes the next line as more of this comment, and %v does not; %v is followed",
			lex.Old, lex.Current, a.game.rules.version())
	}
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
		return a.report.Errorf(statement.Opcode.Place,
			"the warrior is too long: it has %d instructions, over the limit of %d", a.program.Length, limit)
	}
	if op == LDP || op == STP {
		a.warnOfPSpace(statement.Opcode.Place)
	}
	instruction, err := a.instruction(op, statement.Opcode.Place, operands)
	a.instructions = append(a.instructions, instruction)
	return err
}

// warnOfPSpace warns, once, if the hill would refuse an LDP or STP.
func (a *assembler) warnOfPSpace(at lex.Place) {
	if a.usesPSpace {
		return
	}
	a.usesPSpace = true
	if hill := a.game.rules.hill(); forbidsPSpace(hill) {
		a.report.Warnf(at, "the rules 94 allow them", "the %s hill forbids LDP and STP", hill)
	}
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
