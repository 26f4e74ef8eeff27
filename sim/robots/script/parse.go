package script

import (
	"errors"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
)

// Parse reads and checks a script. A fault is a [*sim.Error].
func Parse(source sim.Source) (script *Script, warnings []*sim.Error, err error) {
	return ParseFor(source, func(Builtin) []string { return nil })
}

// ParseFor is [Parse] for an arena in which answers lists the strings that each
// getter can give, or nil for any. It warns of a comparison with another string.
func ParseFor(
	source sim.Source, answers func(getter Builtin) []string,
) (script *Script, warnings []*sim.Error, err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *sim.Error:
			script, warnings, err = nil, nil, fault
		default:
			panic(fault)
		}
	}()
	p := &parser{lexer: newLexer(source), places: map[*Node]position{}}
	p.advance()
	script = p.script()
	if fault, ok := errors.AsType[*Fault](script.Check()); ok {
		return nil, nil, p.errorAt(p.places[fault.Node], "%s", fault.Message).WithFix("%s", fault.Fix)
	}
	for _, variable := range script.unassigned() {
		p.warnAt(p.places[variable], "%s is never given a value, so it is always 0", variable.Text)
	}
	for _, comparison := range script.futileComparisons(answers) {
		p.warnAt(p.places[comparison.Node], "%s", comparison.Message)
	}
	return script, p.warnings, nil
}

// A parser descends the grammar in the package comment. It panics with a *sim.Error.
type parser struct {
	lexer
	token  token
	open   []token // the brackets not yet closed
	places map[*Node]position
	nodes  int
}

func (p *parser) advance() token {
	passed := p.token
	p.token = p.next()
	return passed
}

func (p *parser) sees(fixed string) bool { return p.token.kind == fixedToken && p.token.text == fixed }

func (p *parser) accept(fixed string) bool {
	seen := p.sees(fixed)
	if seen {
		p.advance()
	}
	return seen
}

func (p *parser) expected(what string) *sim.Error {
	if p.token.kind == endToken && len(p.open) > 0 {
		bracket := p.open[len(p.open)-1]
		return p.errorAt(bracket.position, "this %s is never closed", bracket.text)
	}
	if p.sees("for") {
		return p.errorAt(p.token.position, "the language has no for loop, though the word is reserved").
			WithFix("use repeat(n) { ... } or while (condition) { ... }")
	}
	return p.errorAt(p.token.position, "expected %s, but found %s", what, p.token)
}

func (p *parser) enter(bracket string) {
	if !p.sees(bracket) {
		panic(p.expected(bracket))
	}
	if len(p.open) == sim.MaxNesting {
		panic(p.errorAt(p.token.position, tooDeep))
	}
	p.open = append(p.open, p.advance())
}

func (p *parser) leave(bracket string) {
	if !p.accept(bracket) {
		panic(p.expected(bracket))
	}
	p.open = p.open[:len(p.open)-1]
}

func (p *parser) count(at position) {
	p.nodes++
	if p.nodes > MaxNodes {
		panic(p.errorAt(at, tooLarge))
	}
}

// node is called before the kids are read, so the size limit also bounds recursion.
func (p *parser) node(op Op, at position) *Node {
	p.count(at)
	node := &Node{Op: op}
	p.places[node] = at
	return node
}

func (p *parser) script() *Script {
	script := &Script{}
	for p.token.kind != endToken {
		at := p.token.position
		switch {
		case p.accept(";"):
		case p.accept("def") && !p.sees("my_turn"):
			script.Functions = append(script.Functions, p.function())
		case p.accept("my_turn"):
			if script.Entry != nil {
				panic(p.errorAt(at, "a second entry point: the first is on line %d", p.places[script.Entry].line).
					WithFix("keep one my_turn, and make the other a function with def"))
			}
			if len(p.parameters()) > 0 {
				panic(p.errorAt(at, "the entry point takes no parameters"))
			}
			script.Entry = p.block()
			p.places[script.Entry] = at
		default:
			panic(p.strayAtTop())
		}
	}
	if script.Entry == nil {
		panic(p.errorAt(position{1, 1}, "the script has no entry point").WithFix("add my_turn { ... }"))
	}
	return script
}

func (p *parser) strayAtTop() *sim.Error {
	fault := p.expected("my_turn or def")
	if p.token.kind != nameToken {
		return fault
	}
	if hint := text.DidYouMean(p.token.text, spellingsOf("my_turn", "def")); hint != "" {
		return fault.WithFix("%s", hint)
	}
	return fault.WithFix("a robot script keeps its statements inside my_turn { ... }, and starts comments with //")
}

func (p *parser) name(what string) token {
	if p.token.kind != nameToken {
		panic(p.expected(what))
	}
	return p.advance()
}

func (p *parser) function() Function {
	name := p.name("the function's name")
	function := Function{Name: name.text, Parameters: p.parameters(), Body: p.block()}
	// A fault in the definition is reported on its body, and belongs at its name.
	p.places[function.Body] = name.position
	return function
}

func (p *parser) parameters() (names []string) {
	if p.sees("(") {
		p.list(func() {
			p.count(p.token.position)
			names = append(names, p.name("a parameter's name").text)
		})
	}
	return names
}

// list reads items between parentheses, with commas between them.
func (p *parser) list(item func()) {
	p.enter("(")
	for more := !p.sees(")"); more; more = p.accept(",") {
		item()
	}
	p.leave(")")
}

func (p *parser) block() *Node {
	block := p.node(Block, p.token.position)
	p.enter("{")
	for !p.sees("}") {
		if !p.accept(";") {
			block.Kids = append(block.Kids, p.statement())
		}
	}
	p.leave("}")
	return block
}

func (p *parser) statement() *Node {
	at := p.token.position
	switch {
	case p.accept("if"):
		return p.conditional(at)
	case p.accept("repeat"):
		return p.loop(Repeat, at)
	case p.accept("while"):
		return p.loop(While, at)
	case p.accept("return"):
		node := p.node(Return, at)
		if p.token.line == at.line && !p.sees("}") && !p.sees(";") {
			node.Kids = []*Node{p.expression(ofOr)}
		}
		return node
	case p.sees("def"), p.sees("my_turn"):
		panic(p.errorAt(at, "%s cannot be inside a block", p.token.written).
			WithFix("close the { on line %d first", p.open[len(p.open)-1].line))
	}
	name := p.name("a statement")
	switch {
	case p.accept("="):
		node := p.node(Assign, at)
		node.Text, node.Kids = name.text, []*Node{p.expression(ofOr)}
		return node
	case p.sees("("):
		call := p.call(name)
		if p.sees("{") {
			panic(p.unknownKeyword(name))
		}
		return call
	case p.sees("{"):
		panic(p.unknownKeyword(name))
	}
	panic(p.errorAt(at, "%s alone is not a statement", name).
		WithFix("call it with %[1]s(), or give it a value with %[1]s = ...", name.text))
}

func (p *parser) unknownKeyword(name token) *sim.Error {
	return p.errorAt(name.position, "%s is not a keyword, so no block can follow it", name).
		WithFix("%s", text.DidYouMean(name.text, spellingsOf("if", "else", "repeat", "while")))
}

func (p *parser) conditional(at position) *Node {
	node := p.node(If, at)
	node.Kids = []*Node{p.expression(ofOr), p.block()}
	hasElse := p.accept("else")
	if hasElse && !p.sees("if") {
		node.Kids = append(node.Kids, p.block())
		return node
	}
	otherwise := p.node(Block, p.token.position)
	if hasElse {
		otherwise.Kids = []*Node{p.statement()}
	}
	node.Kids = append(node.Kids, otherwise)
	return node
}

func (p *parser) loop(op Op, at position) *Node {
	node := p.node(op, at)
	node.Kids = []*Node{p.expression(ofOr), p.block()}
	return node
}

func (p *parser) call(name token) *Node {
	node := p.node(CallFunction, name.position)
	if builtin, ok := builtinNamed[strings.ToLower(name.text)]; ok {
		node.Op, node.Builtin = CallBuiltin, builtin
	} else {
		node.Text = name.text
	}
	p.list(func() { node.Kids = append(node.Kids, p.expression(ofOr)) })
	return node
}

// expression reads operands joined by operators of at least this precedence.
func (p *parser) expression(loosest int) *Node {
	left := p.operand()
	for {
		op, ok := p.operator()
		if !ok || op.precedence() < loosest {
			return left
		}
		node := p.node(op, p.advance().position)
		node.Kids = []*Node{left, p.expression(op.precedence() + 1)}
		left = node
	}
}

func (p *parser) operator() (Op, bool) {
	for op := Multiply; op <= Or; op++ {
		if p.sees(op.Symbol()) {
			return op, true
		}
	}
	return 0, false
}

func (p *parser) operand() *Node {
	at := p.token.position
	switch {
	case p.token.kind == numberToken:
		return p.literal(NewNumber(p.advance().number), at)
	case p.token.kind == stringToken:
		return p.literal(NewString(p.advance().text), at)
	case p.accept("true"):
		return p.literal(NewNumber(1), at)
	case p.accept("false"):
		return p.literal(NewNumber(0), at)
	case p.accept("-"):
		if p.token.kind == numberToken {
			return p.literal(NewNumber(-p.advance().number), at)
		}
		node := p.node(Negate, at)
		node.Kids = []*Node{p.operand()}
		return node
	case p.sees("("):
		p.enter("(")
		inner := p.expression(ofOr)
		p.leave(")")
		return inner
	}
	name := p.name("a value")
	if p.sees("(") {
		return p.call(name)
	}
	node := p.node(Variable, at)
	node.Text = name.text
	return node
}

func (p *parser) literal(node *Node, at position) *Node {
	p.count(at)
	p.places[node] = at
	return node
}
