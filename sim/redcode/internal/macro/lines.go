package macro

import (
	"cmp"
	"slices"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
)

// A cursor walks the lines of the source or of an EQU.
type cursor struct {
	lines []lex.Line
	next  int
}

// An outcome is how a line ended. When it was the last line of an EQU, that says
// what the text after the EQU's name is.
type outcome uint8

const (
	labelsOnly outcome = iota // an opcode may still come
	statement                 // more operands may come
	finished                  // nothing more counts
	closing                   // it was a ROF
)

// block expands lines up to the end, an END, or a ROF, which it reports.
func (p *Program) block(from *cursor) (closed bool, err error) {
	for from.next < len(from.lines) && !p.ended {
		if result, err := p.nextLine(from); err != nil || result == closing {
			return true, err
		}
	}
	return false, nil
}

func (p *Program) nextLine(from *cursor) (outcome, error) {
	line := from.lines[from.next]
	from.next++
	p.linesRead++
	if p.linesRead > sim.MaxLines {
		return finished, p.tooManyLines(line.Place)
	}
	if err := cmp.Or(p.charge(line.Tokens), p.dryRunIfLarge()); err != nil {
		return finished, err
	}
	switch {
	case p.skipping > 0:
		p.skip(line)
		return finished, nil
	case line.Assert:
		return finished, p.assert(line)
	}
	return p.line(line.Tokens, from)
}

// line reads labels up to the keyword that says what the line is.
func (p *Program) line(tokens []lex.Token, from *cursor) (outcome, error) {
	labelsBefore := len(p.waiting)
	for len(tokens) > 0 {
		first, rest := tokens[0], tokens[1:]
		switch {
		case first.Kind != lex.Word:
			return finished, p.noOpcode(first, p.waiting[min(labelsBefore, len(p.waiting)):])
		case first.Is("ROF"):
			return closing, nil
		case first.Is("FOR"):
			return finished, p.loop(first, rest, from)
		case first.Is("EQU"):
			p.define(first, rest, from)
			return finished, nil
		case p.isOpcode(first):
			return statement, p.statement(first, rest)
		}
		name, rest, err := p.paste(tokens)
		if err != nil {
			return finished, err
		}
		switch known, defined := p.symbols[name.Text]; {
		case name.Text == currentLine || known.kind == constant:
			return finished, p.report.Errorf(name.Place, "%s is predefined, and cannot be a label", name.Text)
		case !defined:
			p.waiting = append(p.waiting, name)
			if lex.Starts(rest, ":") && rest[0].Attached {
				rest = rest[1:]
			}
		case known.kind == equ:
			if result, err := p.call(name, known.definition, rest); err != nil || result != labelsOnly {
				return result, err
			}
		default:
			p.report.Warnf(name.Place, "give it another name",
				"%q is already defined, so pMARS drops this whole line", name.Text)
			return labelsOnly, nil // if the line is an EQU's, the text after its name still counts
		}
		tokens = rest
	}
	return labelsOnly, nil
}

// noOpcode explains a token that stands where only a label or an opcode can.
func (p *Program) noOpcode(found lex.Token, labels []lex.Token) error {
	if len(labels) == 0 || found.Text == ":" {
		return p.report.Errorf(found.Place, "expected a label or an opcode, not %q", found.Text)
	}
	suspect := labels[len(labels)-1]
	fault := p.report.Errorf(suspect.Place, "%q is not an opcode", suspect.Text)
	if closest := text.Closest(suspect.Text, p.language.Opcodes); closest != "" && len(suspect.Text) == len("MOV") {
		return fault.WithFix("the nearest opcode is %s", closest)
	}
	return fault.WithFix("a comment begins with ; and text above a ;redcode line is ignored")
}

// call expands an EQU that stands in place of a label or an opcode. If it ends
// in a statement, the rest of the caller's line goes on with its operands.
func (p *Program) call(name lex.Token, definition *Definition, rest []lex.Token) (outcome, error) {
	var last outcome
	body := &cursor{lines: definition.Body}
	err := p.within(name, definition, func() (err error) {
		for body.next < len(body.lines) && !p.ended && err == nil {
			last, err = p.nextLine(body)
		}
		return err
	})
	if err != nil && len(rest) > 0 && rest[0].Is("EQU") {
		err = p.report.Errorf(name.Place, "%q is already defined, on line %d", name.Text, definition.Body[0].Line)
	}
	if i := slices.IndexFunc(rest, p.isKeyword); err == nil && last == finished && p.skipping == 0 && i >= 0 {
		err = p.report.Errorf(rest[i].Place,
			"%q cannot follow the EQU %q, which stands for whole lines", rest[i].Text, name.Text)
	}
	if err == nil && last == statement {
		// pMARS has counted the instruction by now, so these operands are
		// relative to the next one.
		open := &p.Statements[len(p.Statements)-1]
		open.Operands, err = p.operands(open.Operands, rest, p.Length)
	}
	return last, err
}

// define reads an EQU, and the unlabelled EQU lines that continue it.
func (p *Program) define(keyword lex.Token, first []lex.Token, from *cursor) {
	if len(p.waiting) == 0 {
		p.report.Warnf(keyword.Place, "", "this EQU has no name, and is ignored")
		return
	}
	definition := &Definition{
		Name: p.waiting[len(p.waiting)-1].Text,
		Body: []lex.Line{{Place: keyword.Place, Tokens: first}},
	}
	for ; from.next < len(from.lines); from.next++ {
		line := from.lines[from.next]
		if line.Assert || len(line.Tokens) == 0 || !line.Tokens[0].Is("EQU") {
			break
		}
		definition.Body = append(definition.Body, lex.Line{Place: line.Place, Tokens: line.Tokens[1:]})
		p.linesRead++
	}
	p.Definitions = append(p.Definitions, definition)
	p.bindWaiting(symbol{kind: equ, definition: definition})
}

func (p *Program) statement(opcode lex.Token, rest []lex.Token) error {
	origin := 0
	if !isDirective(opcode) {
		origin = p.Length
	}
	// What touches the opcode is left for the second pass, which keeps the i of
	// MOV.i from being taken for a counter.
	touching := 0
	for touching < len(rest) && rest[touching].Attached {
		touching++
	}
	if touching > 0 && rest[touching-1].Final {
		p.report.Warnf(opcode.Place, "put a space before the operands, or at the end of the line",
			"pMARS may add stray text to a statement with no space in it; here it means what it says")
	}
	operands := append(make([]lex.Token, 0, len(rest)), rest[:touching]...)
	operands, err := p.operands(operands, rest[touching:], origin)
	if err != nil {
		return err
	}
	if p.isDryRun {
		p.Statements = p.Statements[:0] // only the last is ever added to
	}
	p.Statements = append(p.Statements, Statement{opcode, operands, origin})
	p.bindWaiting(symbol{kind: label, value: p.Length})
	if !isDirective(opcode) {
		p.Length++
	}
	p.ended = opcode.Is("END")
	return nil
}

func (p *Program) bindWaiting(meaning symbol) {
	for _, name := range p.waiting {
		p.symbols[name.Text] = meaning
	}
	p.waiting = p.waiting[:0]
}

func isDirective(word lex.Token) bool { return word.Is("ORG") || word.Is("END") || word.Is("PIN") }

// isOpcode reports whether the word begins a statement.
func (p *Program) isOpcode(word lex.Token) bool {
	return len(word.Text) == len("MOV") &&
		(isDirective(word) || slices.Contains(p.language.Opcodes, strings.ToUpper(word.Text)))
}

func (p *Program) isKeyword(word lex.Token) bool {
	return word.Is("FOR") || word.Is("ROF") || word.Is("EQU") || p.isOpcode(word)
}
