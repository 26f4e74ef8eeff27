// Package script is the LiteralScraps language without its arena: the syntax
// tree, and the ways into and out of it.
//
//	script     = { function } entry { function }
//	entry      = "my_turn" block
//	function   = "def" name [ "(" [ name { "," name } ] ")" ] block
//	block      = "{" { statement } "}"
//	statement  = name "=" expression | call | "return" [ expression ]
//	           | "if" expression block [ "else" ( block | if ) ]
//	           | "repeat" expression block | "while" expression block
//	expression = operands joined by, from loosest to tightest:
//	             |    &    = != < <= > >=    + -    * /
//	operand    = number | string | name | call | "-" operand | "(" expression ")"
//	call       = name "(" [ expression { "," expression } ] ")"
//
// [Parse] reads source, in any of the manual's languages, and [Script.Check]
// finds what the grammar cannot: unknown names and wrong argument counts.
// [Script.String] prints English source and [Script.Encode] a compact code.
// Reading either back gives the same tree.
package script

import "slices"

// The limits of a script, beside those of package sim.
const (
	MaxNodes       = 10_000
	MaxStringBytes = 1000
)

// A Script is a robot's program. Once built it is never changed, so scripts may
// share nodes.
type Script struct {
	Functions []Function
	Entry     *Node // a Block
}

// A Function is one that the script defines.
type Function struct {
	Name       string
	Parameters []string
	Body       *Node // a Block
}

// A Node is a statement or an expression. Its [Op] says which fields it uses.
type Node struct {
	Op      Op
	Builtin Builtin
	Number  float64
	Text    string
	Kids    []*Node
}

// Op is the kind of a [Node].
type Op uint8

// The kinds of node. The two calls serve as expressions and as statements.
const (
	Number   Op = iota // Number, which is finite
	String             // Text
	Variable           // Text is the name
	Negate             // one operand
	Multiply           // two operands, from here to Or
	Divide
	Add
	Subtract
	Equal
	NotEqual
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	And
	Or
	CallBuiltin  // Builtin, and the arguments
	CallFunction // Text is the name; the arguments
	Assign       // Text is the name; the value
	If           // the condition, and two blocks, of which the second may be empty
	Repeat       // the count, and a block
	While        // the condition, and a block
	Return       // the value, if any
	Block        // the statements
)

// IsBinary reports whether o is an operator with two operands.
func (o Op) IsBinary() bool { return o >= Multiply && o <= Or }

// IsComparison reports whether o is one of = != < <= > >=.
func (o Op) IsComparison() bool { return o >= Equal && o <= GreaterOrEqual }

// Symbol is how a binary operator is written.
func (o Op) Symbol() string {
	return [...]string{"*", "/", "+", "-", "=", "!=", "<", "<=", ">", ">=", "&", "|"}[o-Multiply]
}

// The precedences, from loosest to tightest.
const (
	ofOr = iota
	ofAnd
	ofComparison
	ofSum
	ofProduct
	ofOperand
)

func (o Op) precedence() int {
	switch {
	case o == Or:
		return ofOr
	case o == And:
		return ofAnd
	case o.IsComparison():
		return ofComparison
	case o == Add, o == Subtract:
		return ofSum
	case o == Multiply, o == Divide:
		return ofProduct
	}
	return ofOperand
}

// New makes a node that has only kids.
func New(op Op, kids ...*Node) *Node { return &Node{Op: op, Kids: kids} }

// NewNumber makes a number. The language has no negative zero.
func NewNumber(value float64) *Node { return &Node{Op: Number, Number: value + 0} }

// NewString makes a string.
func NewString(text string) *Node { return &Node{Op: String, Text: text} }

// NewCall makes a call of an action or a getter.
func NewCall(builtin Builtin, arguments ...*Node) *Node {
	return &Node{Op: CallBuiltin, Builtin: builtin, Kids: arguments}
}

// With is a copy of n that has other kids.
func (n *Node) With(kids ...*Node) *Node {
	changed := *n
	changed.Kids = kids
	return &changed
}

// Walk visits n and all below it, parents first.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, kid := range n.Kids {
		kid.Walk(visit)
	}
}

// Has reports whether n or any node below it is of one of these kinds.
func (n *Node) Has(ops ...Op) bool {
	if slices.Contains(ops, n.Op) {
		return true
	}
	for _, kid := range n.Kids {
		if kid.Has(ops...) {
			return true
		}
	}
	return false
}

// Size counts n and all below it.
func (n *Node) Size() int {
	size := 1
	for _, kid := range n.Kids {
		size += kid.Size()
	}
	return size
}

// Size counts the nodes of a script. A parameter counts as one.
func (s *Script) Size() int {
	size := s.Entry.Size()
	for _, function := range s.Functions {
		size += len(function.Parameters) + function.Body.Size()
	}
	return size
}

// Routines lists the functions, and then the entry point as one without a name.
func (s *Script) Routines() []Function {
	return append(slices.Clip(s.Functions), Function{Body: s.Entry})
}

// FromRoutines reverses [Script.Routines].
func FromRoutines(routines []Function) *Script {
	last := len(routines) - 1
	script := &Script{Entry: routines[last].Body}
	if last > 0 {
		script.Functions = routines[:last]
	}
	return script
}

// Find gives the index of a function, or -1.
func (s *Script) Find(name string) int {
	return slices.IndexFunc(s.Functions, func(f Function) bool { return f.Name == name })
}
