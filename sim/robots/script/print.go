package script

import (
	"strconv"
	"strings"
)

// String is the script as indented English source.
func (s *Script) String() string {
	var p printer
	for _, function := range s.Functions {
		p.write("def ", function.Name)
		if len(function.Parameters) > 0 {
			p.write("(", strings.Join(function.Parameters, ", "), ")")
		}
		p.block(function.Body)
		p.write("\n\n")
	}
	p.write("my_turn")
	p.block(s.Entry)
	p.write("\n")
	return p.String()
}

// String is the source of a statement or an expression.
func (n *Node) String() string {
	var p printer
	p.node(n)
	return p.String()
}

// AppendNumber writes a number as the language does: in full, with no exponent.
func AppendNumber(to []byte, number float64) []byte {
	return strconv.AppendFloat(to, number, 'f', -1, 64)
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

type printer struct {
	strings.Builder
	indent int
}

func (p *printer) write(parts ...string) {
	for _, part := range parts {
		p.WriteString(part)
	}
}

func (p *printer) newLine() { p.write("\n", strings.Repeat("  ", p.indent)) }

func (p *printer) block(block *Node) {
	p.write(" {")
	p.indent++
	for _, statement := range block.Kids {
		p.newLine()
		p.node(statement)
	}
	p.indent--
	p.newLine()
	p.write("}")
}

func (p *printer) node(n *Node) {
	switch n.Op {
	case Number:
		p.Write(AppendNumber(nil, n.Number))
	case String:
		p.write(`"`, escapes.Replace(n.Text), `"`)
	case Variable:
		p.write(n.Text)
	case Negate:
		p.kid("-", n, 0)
	case CallBuiltin:
		p.call(n.Builtin.String(), n.Kids)
	case CallFunction:
		p.call(n.Text, n.Kids)
	case Assign:
		p.kid(n.Text+" = ", n, 0)
	case If:
		p.conditional(n)
	case Repeat:
		p.kid("repeat", n, 0)
		p.block(n.Kids[1])
	case While:
		p.kid("while ", n, 0)
		p.block(n.Kids[1])
	case Return:
		p.write("return")
		if len(n.Kids) > 0 {
			p.kid(" ", n, 0)
		}
	case Block:
		p.block(n)
	default:
		p.kid("", n, 0)
		p.kid(" "+n.Op.Symbol()+" ", n, 1)
	}
}

func (p *printer) kid(before string, parent *Node, i int) {
	p.write(before)
	if parent.bracketsKid(i) {
		p.write("(")
		defer p.write(")")
	}
	p.node(parent.Kids[i])
}

func (p *printer) call(name string, arguments []*Node) {
	p.write(name, "(")
	for i, argument := range arguments {
		if i > 0 {
			p.write(", ")
		}
		p.node(argument)
	}
	p.write(")")
}

func (p *printer) conditional(n *Node) {
	p.kid("if ", n, 0)
	p.block(n.Kids[1])
	switch otherwise := n.Kids[2]; {
	case n.hasElseIf():
		p.write(" else ")
		p.conditional(otherwise.Kids[0])
	case len(otherwise.Kids) > 0:
		p.write(" else")
		p.block(otherwise)
	}
}

func (n *Node) hasElseIf() bool {
	return n.Op == If && len(n.Kids[2].Kids) == 1 && n.Kids[2].Kids[0].Op == If
}

// bracketsKid reports whether a kid is printed in parentheses of its own.
func (n *Node) bracketsKid(i int) bool {
	kid := n.Kids[i].Op
	switch {
	case n.Op == If, n.Op == Repeat, n.Op == While:
		return i == 0
	case n.Op == Negate:
		// Without them, -(3) would come back as the number -3.
		return kid.IsBinary() || kid == Number || kid == Negate
	case n.Op.IsBinary():
		// Operators group from the left.
		return kid.precedence() < n.Op.precedence()+i
	}
	return false
}
