// Package expr evaluates Redcode expressions to the values that pMARS gives.
//
// An expression is a chain of terms and binary operators. A term is a number, a
// chain in parentheses, a term after -, + or !, a register (one letter, in
// either case), or a register, = and the rest of the chain, which it then
// holds. Numbers have 64 bits and wrap. Every term is evaluated, from left to
// right: && and || cut nothing short.
//
// The two versions of pMARS group a chain differently, and neither quite by
// precedence. [Evaluate] works out both values side by side, so that a user can
// be told where they differ. group.go has both rules.
package expr

import (
	"fmt"
	"strconv"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
)

// A Value is the worth of an expression in the version of pMARS that is followed,
// and in the other.
type Value struct {
	Used, Other int64
}

// Registers are the variables a to z, which keep their values through a file.
type Registers struct {
	values   [26]int64
	assigned [26]bool
}

// Preset gives a register, named by its letter, a value that no source assigned.
func (r *Registers) Preset(letter string, value int) {
	r.values[register(lex.Token{Text: letter})] = int64(value)
}

// A Fault is why an expression has no value.
type Fault struct {
	At           lex.Place
	Message, Fix string
}

// A Result is the value of an expression, and what is doubtful about it.
type Result struct {
	Value
	// OtherRefuses says that the other version gives it no value.
	OtherRefuses bool
	// Unset is a register that was read though nothing assigns it, if any.
	Unset *lex.Token
}

// Evaluate works out an expression whose names have been replaced. An empty one
// is at fault at the place given.
func Evaluate(tokens []lex.Token, at lex.Place, registers *Registers, version lex.Version) (Result, *Fault) {
	p := parser{rest: tokens, last: at, registers: registers, version: version}
	value := p.chain()
	if len(p.rest) > 0 {
		p.fail(p.rest[0].Place, "", `this ")" closes nothing`)
	}
	if p.unset != nil && registers.assigned[register(*p.unset)] {
		p.unset = nil
	}
	return Result{value, p.otherRefuses, p.unset}, p.fault
}

// A parser keeps its first fault, after which it has no tokens left.
type parser struct {
	rest      []lex.Token
	last      lex.Place // of the token before rest
	depth     int
	registers *Registers
	unset     *lex.Token
	fault     *Fault

	version      lex.Version
	otherRefuses bool
}

func (p *parser) fail(at lex.Place, fix, format string, args ...any) {
	if p.fault == nil {
		p.fault = &Fault{at, fmt.Sprintf(format, args...), fix}
	}
	p.rest = nil
}

func (p *parser) take() *lex.Token {
	token := &p.rest[0]
	p.rest, p.last = p.rest[1:], token.Place
	return token
}

func (p *parser) accept(sign string) bool {
	found := lex.Starts(p.rest, sign)
	if found {
		p.take()
	}
	return found
}

// chain reads up to a closing parenthesis or the end.
func (p *parser) chain() Value {
	first := p.term()
	var links []link
	for len(p.rest) > 0 && !lex.Starts(p.rest, ")") {
		at := p.rest[0].Place
		links = append(links, link{at, p.operator(), p.term()})
	}
	if p.fault != nil {
		return Value{}
	}
	used, fault := group(p.version, first, links, func(term Value) int64 { return term.Used })
	if fault != nil {
		p.fail(fault.At, fault.Fix, "%s", fault.Message)
	}
	other, fault := group(p.version.Other(), first, links, func(term Value) int64 { return term.Other })
	p.otherRefuses = p.otherRefuses || fault != nil
	return Value{used, other}
}

func (p *parser) operator() operator {
	token := p.take()
	if len(p.rest) > 0 && token.Kind == lex.Sign {
		if pair := operator(token.Text + p.rest[0].Text); pair.precedence() > 0 {
			p.take()
			return pair
		}
	}
	single := operator(token.Text)
	switch {
	case single == "=", single == "&", single == "|":
		p.fail(token.Place, "write "+token.Text+token.Text, "%q alone is not an operator", token.Text)
	case single == "!":
		p.fail(token.Place, "write !=", `"!" alone is not an operator between two terms`)
	case single.precedence() == 0:
		p.fail(token.Place, "", "expected an operator before %q", token.Text)
	}
	return single
}

func (p *parser) term() Value {
	if len(p.rest) == 0 {
		p.fail(p.last, "", "the expression ends where a number is expected")
		return Value{}
	}
	token := p.take()
	p.depth++
	if p.depth > sim.MaxNesting+1 {
		p.fail(token.Place, "", "the expression nests over the limit of %d deep", sim.MaxNesting)
		return Value{}
	}
	defer func() { p.depth-- }()
	switch {
	case token.Constant == "VERSION":
		return Value{int64(p.version), int64(p.version.Other())}
	case token.Kind == lex.Number:
		// Like pMARS, ParseInt gives the largest number for one that is too large.
		number, _ := strconv.ParseInt(token.Text, 10, 64)
		return Value{number, number}
	case IsRegister(*token):
		return p.registerTerm(token)
	case token.Kind == lex.Word:
		p.fail(token.Place, "", "%q is not defined above this line", token.Text)
	case token.Text == "(":
		value := p.chain()
		if !p.accept(")") {
			p.fail(token.Place, "", `this "(" is never closed`)
		}
		return value
	case token.Text == "+":
		return p.term()
	case token.Text == "-":
		value := p.term()
		return Value{-value.Used, -value.Other}
	case token.Text == "!":
		value := p.term()
		return Value{truth(value.Used == 0), truth(value.Other == 0)}
	default:
		p.fail(token.Place, "", "expected a number or a label, not %q", token.Text)
	}
	return Value{}
}

func (p *parser) registerTerm(token *lex.Token) Value {
	index := register(*token)
	if lex.Starts(p.rest, "=") && !lex.Starts(p.rest[1:], "=") {
		p.take()
		value := p.chain()
		p.registers.values[index], p.registers.assigned[index] = value.Used, true
		return value
	}
	if p.unset == nil && !p.registers.assigned[index] {
		p.unset = token
	}
	return Value{p.registers.values[index], p.registers.values[index]}
}

// IsRegister reports whether the token, if it names nothing else, is a register.
func IsRegister(token lex.Token) bool {
	return token.Kind == lex.Word && len(token.Text) == 1 && token.Text != "_"
}

func register(token lex.Token) int {
	const lowerCase = 'a' - 'A'
	return int(token.Text[0]|lowerCase) - 'a'
}
