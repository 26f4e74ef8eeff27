package macro

import (
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
)

// loop repeats the lines from a FOR to its ROF.
func (p *Program) loop(keyword lex.Token, operand []lex.Token, from *cursor) error {
	name := "" // no token is spelt so
	if last := len(p.waiting) - 1; last >= 0 {
		name, p.waiting = p.waiting[last].Text, p.waiting[:last]
		p.bindWaiting(symbol{kind: label, value: p.Length})
	}
	tokens, err := p.substitute(nil, operand, p.Length)
	if err != nil {
		return err
	}
	count, err := p.Evaluate(tokens, keyword.Place, func(count int64) int64 { return max(count, 0) })
	if err != nil {
		return err
	}
	if count > sim.MaxLines {
		return p.tooManyLines(keyword.Place)
	}
	if count == 0 {
		p.skipping, p.skipped = 1, keyword.Place
		return nil
	}
	p.loops = append(p.loops, keyword.Place)
	hidden, hides := p.symbols[name]
	err = p.nested(keyword.Place, func() error { return p.repeat(name, int(count), from) })
	delete(p.symbols, name)
	if hides {
		p.symbols[name] = hidden
	}
	p.loops = p.loops[:len(p.loops)-1]
	return err
}

func (p *Program) repeat(name string, count int, from *cursor) error {
	top := from.next
	for round := 1; round <= count && !p.ended; round++ {
		p.symbols[name] = symbol{kind: counter, value: round}
		from.next = top
		closed, err := p.block(from)
		if err != nil {
			return err
		}
		if !closed && !p.ended {
			p.report.Warnf(p.loops[len(p.loops)-1], "", "this FOR has no ROF, so pMARS reads its lines once and stops")
			p.ended = true
		}
	}
	return nil
}

// skip passes over a line of a FOR 0 block, which is often prose. pMARS looks
// for a FOR or a ROF only among the plain words with which the line begins.
func (p *Program) skip(line lex.Line) {
	if line.Assert {
		return
	}
	for _, token := range line.Tokens {
		switch {
		case token.Is("FOR"):
			p.skipping++
		case token.Is("ROF"):
			p.skipping--
		}
		if token.Kind != lex.Word || token.Text == currentLine || p.isKeyword(token) {
			return
		}
	}
}
