package parts

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// A formula is an expression that is worked out while a design is built: the
// bound of a range, an ;assert, the count of a FOR, or an operand.
type formula struct {
	line  int
	names []string // the constants that it reads
	value func(scope) int
	// isRedcode says that both versions of pMARS read it as Go does.
	isRedcode bool
}

// A scope gives the value of a name. It keeps the first fault, so that formulas need return none.
type scope interface {
	valueOf(name string) int
	fail(message string)
	// spend counts work, and fails once there has been too much.
	spend(work int)
}

// compile reads an expression. Redcode's operators are Go's, so Go's parser serves.
func compile(expression string, line, coreSize int) (*formula, error) {
	words := cutWords(expression)
	for i, word := range words {
		if isName(word) {
			words[i] = "_" + word // which is no keyword of Go
		} else if number, err := strconv.Atoi(word); err == nil {
			words[i] = strconv.Itoa(number) // 010 is not octal
		}
	}
	tree, err := parser.ParseExpr(strings.Join(words, " "))
	c := compiler{coreSize: coreSize}
	value := c.expression(tree)
	switch {
	case c.fault != nil:
		return nil, c.fault
	case err != nil || c.unreadable:
		return nil, fmt.Errorf("%q is not an expression", strings.TrimSpace(expression))
	}
	counted := func(s scope) int {
		s.spend(len(expression))
		return value(s)
	}
	return &formula{line, c.names, counted, readsAlike(tree, mostNested)}, nil
}

// readsAlike says that pMARS groups an expression by precedence, and that it nests no deeper than room.
func readsAlike(tree ast.Expr, room int) bool {
	switch e := tree.(type) {
	case *ast.BasicLit, *ast.Ident:
		return true
	case *ast.ParenExpr:
		return room > 0 && readsAlike(e.X, room-1)
	case *ast.UnaryExpr:
		return room > 0 && readsAlike(e.X, room-1)
	case *ast.BinaryExpr:
		if left, isChain := e.X.(*ast.BinaryExpr); isChain && left.Op == token.SUB && isBinary(left.Y) {
			return false // 0.9.2 reads a-b*c+d as a-(b*c+d)
		}
		isArithmetic := e.Op.Precedence() >= token.ADD.Precedence()
		return (isArithmetic || !isBinary(e.X) && !isBinary(e.Y)) && readsAlike(e.X, room) && readsAlike(e.Y, room)
	}
	return false
}

func isBinary(tree ast.Expr) bool {
	_, ok := tree.(*ast.BinaryExpr)
	return ok
}

type compiler struct {
	coreSize   int
	names      []string
	unreadable bool
	fault      error
}

func (c *compiler) expression(tree ast.Expr) func(scope) int {
	switch e := tree.(type) {
	case *ast.ParenExpr:
		return c.expression(e.X)
	case *ast.BasicLit:
		if number, err := strconv.Atoi(e.Value); err == nil {
			return func(scope) int { return number }
		}
	case *ast.Ident:
		name := e.Name[1:]
		c.names = append(c.names, name)
		return func(s scope) int { return s.valueOf(name) }
	case *ast.UnaryExpr:
		zero := &ast.BasicLit{Value: "0"}
		if e.Op == token.NOT {
			return c.binary(token.EQL, zero, e.X)
		}
		if e.Op == token.ADD || e.Op == token.SUB {
			return c.binary(e.Op, zero, e.X)
		}
	case *ast.BinaryExpr:
		return c.binary(e.Op, e.X, e.Y)
	case *ast.CallExpr:
		if name, ok := e.Fun.(*ast.Ident); ok {
			return c.call(name.Name[1:], e.Args)
		}
	}
	c.unreadable = true
	return nil
}

var operations = map[token.Token]func(a, b int) int{
	token.ADD:  func(a, b int) int { return a + b },
	token.SUB:  func(a, b int) int { return a - b },
	token.MUL:  func(a, b int) int { return a * b },
	token.QUO:  func(a, b int) int { return a / b },
	token.REM:  func(a, b int) int { return a % b },
	token.EQL:  func(a, b int) int { return truth(a == b) },
	token.NEQ:  func(a, b int) int { return truth(a != b) },
	token.LSS:  func(a, b int) int { return truth(a < b) },
	token.LEQ:  func(a, b int) int { return truth(a <= b) },
	token.GTR:  func(a, b int) int { return truth(a > b) },
	token.GEQ:  func(a, b int) int { return truth(a >= b) },
	token.LAND: func(a, b int) int { return truth(a != 0 && b != 0) },
	token.LOR:  func(a, b int) int { return truth(a != 0 || b != 0) },
}

func (c *compiler) binary(op token.Token, x, y ast.Expr) func(scope) int {
	left, right, operation := c.expression(x), c.expression(y), operations[op]
	c.unreadable = c.unreadable || operation == nil
	divides := op == token.QUO || op == token.REM
	return func(s scope) int {
		a, b := left(s), right(s)
		if divides && b == 0 {
			s.fail("this divides by zero")
			return 0
		}
		return operation(a, b)
	}
}

func (c *compiler) call(name string, trees []ast.Expr) func(scope) int {
	f, known := functions[name]
	if !known {
		c.fault = fmt.Errorf("there is no function %q", name)
	} else if len(trees) < f.arguments || len(trees) > f.arguments && !f.orMore {
		c.fault = fmt.Errorf("%s is given %d numbers, and takes %d", name, len(trees), f.arguments)
	}
	arguments := make([]func(scope) int, len(trees))
	for i, tree := range trees {
		arguments[i] = c.expression(tree)
	}
	coreSize := c.coreSize
	return func(s scope) int {
		s.spend(callWork)
		values := make([]int, len(arguments))
		for i, argument := range arguments {
			values[i] = argument(s)
		}
		return f.apply(coreSize, values)
	}
}

func truth(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// functions are what techniques need and Redcode cannot say.
var functions = map[string]struct {
	arguments int
	orMore    bool
	apply     func(coreSize int, x []int) int
}{
	"min":     {2, true, func(_ int, x []int) int { return slices.Min(x) }},
	"max":     {2, true, func(_ int, x []int) int { return slices.Max(x) }},
	"gcd":     {2, false, func(_ int, x []int) int { return gcd(x[0], x[1]) }},
	"inverse": {1, false, func(coreSize int, x []int) int { return inverse(x[0], coreSize) }},
	"nearest": {1, true, nearest},
	"apart":   {2, true, apart},
	"steps":   {3, false, func(coreSize int, x []int) int { return stepsInto(x[0], x[1], x[2], coreSize) }},
}
