package macro

import (
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
)

// checkSize refuses operands whose EQUs would pass the limit on text, before any is expanded. It
// measures each EQU once, so 60 that each name the next twice take 60 steps.
func (p *Program) checkSize(tokens []lex.Token) error {
	p.sizeChecks++ // a name may have been defined since the last
	if p.bytesRead+p.sizeOfEQUs(tokens, 0) > maxExpandedBytes {
		return p.tooMuchText(tokens[0].Place)
	}
	return nil
}

// checkLateSize is checkSize for all that [Program.Resolve] will expand.
func (p *Program) checkLateSize() error {
	p.sizeChecks++
	size := p.bytesRead
	for _, statement := range p.Statements {
		if size += p.sizeOfEQUs(statement.Operands, 0); size > maxExpandedBytes {
			return p.tooMuchText(statement.Opcode.Place)
		}
	}
	return nil
}

// dryRunIfLarge goes through a source that has outgrown any real warrior once more, and keeps no
// statement. That finds a broken limit without the time and memory that building up to it takes.
func (p *Program) dryRunIfLarge() error {
	const manyLines, manyBytes = 5000, 64 << 10
	if p.isDryRun || p.hadDryRun || p.linesRead < manyLines && p.bytesRead < manyBytes {
		return nil
	}
	dry := newProgram(p.source, p.language, &lex.Report{Source: p.report.Source})
	dry.isDryRun, p.hadDryRun = true, true
	return dry.expand()
}

// operands is substitute for a statement. A dry run only pays for it.
func (p *Program) operands(out, tokens []lex.Token, origin int) ([]lex.Token, error) {
	if !p.isDryRun {
		return p.substitute(out, tokens, origin)
	}
	err := p.checkSize(tokens)
	p.bytesRead += p.sizeOfEQUs(tokens, 0)
	return nil, err
}

// sizeOfEQUs is what expanding the tokens would be charged, up to just over the limit.
// It counts nothing for what expansion has another error for.
func (p *Program) sizeOfEQUs(tokens []lex.Token, depth int) (size int) {
	for len(tokens) > 0 && depth < sim.MaxNesting && size <= maxExpandedBytes {
		if tokens[0].Text == "." { // a modifier follows, whatever else has its name
			tokens = tokens[min(2, len(tokens)):]
			continue
		} else if tokens[0].Kind != lex.Word {
			tokens = tokens[1:]
			continue
		}
		name, rest, err := p.paste(tokens)
		if err != nil {
			break
		}
		if known := p.symbols[name.Text]; known.kind == equ {
			size += p.sizeOf(known.definition, depth)
		}
		tokens = rest
	}
	return min(size, maxExpandedBytes+1)
}

func (p *Program) sizeOf(definition *Definition, depth int) int {
	if definition.sizedIn != p.sizeChecks {
		definition.size, definition.sizedIn = 0, p.sizeChecks // which ends a recursion
		body := definition.Body[0].Tokens
		size := p.sizeOfEQUs(body, depth+1)
		for _, token := range body {
			size += len(token.Text)
		}
		definition.size = size
	}
	return definition.size
}
