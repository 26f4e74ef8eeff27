package macro

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim/redcode/internal/expr"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
)

const currentLine = "CURLINE"

// maxDigits is more than a 64-bit number has.
const maxDigits = 64

// substitute appends tokens to out with the names defined so far replaced.
// Labels become their distance from origin.
func (p *Program) substitute(out, tokens []lex.Token, origin int) ([]lex.Token, error) {
	if err := p.checkSize(tokens); err != nil {
		return out, err
	}
	s := substitution{Program: p, out: out, origin: origin}
	err := s.expand(tokens)
	return s.out, err
}

type substitution struct {
	*Program
	out    []lex.Token
	origin int
	// joins says that out ends in digits from the source. pMARS drops the space
	// after those, so further digits lengthen the number: "1 2" is twelve.
	joins bool
}

func (s *substitution) expand(tokens []lex.Token) (err error) {
	for len(tokens) > 0 && err == nil {
		token := tokens[0]
		if token.Kind != lex.Word {
			s.emit(token)
			s.joins, tokens = token.Kind == lex.Number, tokens[1:]
			continue
		}
		if s.isKeyword(token) {
			return s.report.Errorf(token.Place, "%q is a keyword, and cannot be part of an operand", token.Text)
		}
		token, tokens, err = s.paste(tokens)
		if err == nil {
			err = s.replace(token)
		}
		s.joins = false
	}
	return err
}

func (s *substitution) replace(name lex.Token) error {
	switch known, defined := s.symbols[name.Text]; {
	case name.Text == currentLine:
		s.emit(lex.AppendValue(nil, s.Length, name.Place)...)
	case !defined:
		s.emit(name)
	case known.kind == label:
		s.emit(lex.AppendValue(nil, known.value-s.origin, name.Place)...)
	case known.kind == constant:
		s.emit(known.number(name))
	case known.kind == counter:
		s.emit(lex.Token{Text: known.digits(), Place: name.Place, Kind: lex.Number})
	case len(known.definition.Body) > 1:
		return s.report.Errorf(name.Place, "the EQU %q has several lines, and cannot be part of an operand", name.Text)
	default:
		return s.readBody(name, known.definition, s.expand)
	}
	return nil
}

func (s *substitution) emit(tokens ...lex.Token) {
	if last := len(s.out) - 1; s.joins && tokens[0].Kind == lex.Number && len(s.out[last].Text) < maxDigits {
		s.out[last].Text += tokens[0].Text
		return
	}
	s.out = append(s.out, tokens...)
}

// readBody hands the first line of an EQU to read.
func (p *Program) readBody(name lex.Token, definition *Definition, read func([]lex.Token) error) error {
	body := definition.Body[0].Tokens
	if err := p.charge(body); err != nil {
		return err
	}
	return p.within(name, definition, func() error { return read(body) })
}

// number is the token that replaces the name of a predefined constant.
func (s symbol) number(name lex.Token) lex.Token {
	return lex.Token{Text: strconv.Itoa(s.value), Place: name.Place, Kind: lex.Number, Constant: name.Text}
}

func (s symbol) digits() string { return fmt.Sprintf("%02d", s.value) }

// paste takes the word that tokens begin with, and each &counter attached to it.
func (p *Program) paste(tokens []lex.Token) (name lex.Token, rest []lex.Token, err error) {
	name, rest = tokens[0], tokens[1:]
	var suffix strings.Builder
	for len(rest) > 1 && rest[0].Text == "&" && rest[0].Attached && rest[1].Kind == lex.Word && rest[1].Attached {
		known := p.symbols[rest[1].Text]
		if known.kind != counter {
			return name, nil, p.report.Errorf(rest[1].Place, "%q follows & but is not the counter of a FOR", rest[1].Text)
		}
		suffix.WriteString(known.digits())
		rest = rest[2:]
	}
	name.Text += suffix.String()
	return name, rest, nil
}

// Resolve gives a statement's operands with the names that were defined after
// it replaced too. The only words left are registers and the modifier.
func (p *Program) Resolve(statement Statement) ([]lex.Token, error) {
	var out []lex.Token
	var resolve func([]lex.Token) error
	resolve = func(tokens []lex.Token) error {
		for _, token := range tokens {
			known, defined := p.symbols[token.Text]
			switch isModifier := len(out) == 1 && out[0].Text == "."; {
			case token.Kind != lex.Word, isModifier, !defined && expr.IsRegister(token):
				out = append(out, token)
			case !defined:
				return p.undefined(token)
			case known.kind == label:
				out = lex.AppendValue(out, known.value-statement.Origin, token.Place)
			case known.kind == constant:
				out = append(out, known.number(token))
			default:
				if err := p.readBody(token, known.definition, resolve); err != nil {
					return err
				}
			}
		}
		return nil
	}
	err := resolve(statement.Operands)
	return out, err
}

func (p *Program) undefined(name lex.Token) error {
	if name.Text == currentLine {
		return p.report.Errorf(name.Place, "pMARS does not know CURLINE here").
			WithFix("define an EQU that holds it above its first use, and leave a space after the opcode")
	}
	// The search for a near name costs the product of the lengths.
	const mostNames, longestName = 2000, 64
	fault := p.report.Errorf(name.Place, "%q is not defined", name.Text)
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(p.symbols)), func(known string) bool {
		return len(known) > longestName || !strings.EqualFold(known[:1], name.Text[:1])
	})
	if len(names) > mostNames {
		return fault
	}
	if closest := text.Closest(name.Text, names); closest != "" {
		return fault.WithFix("the nearest name is %q, and letter case counts", closest)
	}
	return fault
}
