package script

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/evolve/evolve/internal/plumbing/text"
)

// A code is the count of functions, each one's name, parameters and body, and
// the entry point. Counts are uvarints, and a text is its length and bytes. A
// node is its op, its own field, the count of its kids if that can vary, and the
// kids. A number is one byte if it is small and whole, or else wideNumber and
// its eight bytes.
const wideNumber = 0x80

// kidCount is how many kids an op has, or -1 where that varies.
func (o Op) kidCount() int {
	switch {
	case o <= Variable:
		return 0
	case o == Negate, o == Assign:
		return 1
	case o.IsBinary(), o == Repeat, o == While:
		return 2
	case o == If:
		return 3
	}
	return -1
}

// Encode gives the script's code, which [Decode] reverses.
func (s *Script) Encode() string {
	code := binary.AppendUvarint(make([]byte, 0, 1024), uint64(len(s.Functions)))
	for _, function := range s.Functions {
		code = binary.AppendUvarint(appendText(code, function.Name), uint64(len(function.Parameters)))
		for _, name := range function.Parameters {
			code = appendText(code, name)
		}
		code = appendNode(code, function.Body)
	}
	return string(appendNode(code, s.Entry))
}

func appendText(code []byte, s string) []byte {
	return append(binary.AppendUvarint(code, uint64(len(s))), s...)
}

func appendNode(code []byte, n *Node) []byte {
	code = append(code, byte(n.Op))
	switch n.Op {
	case Number:
		if math.Abs(n.Number) <= math.MaxInt8 && n.Number == math.Trunc(n.Number) {
			code = append(code, byte(int8(n.Number)))
		} else {
			code = binary.LittleEndian.AppendUint64(append(code, wideNumber), math.Float64bits(n.Number))
		}
	case String, Variable, CallFunction, Assign:
		code = appendText(code, n.Text)
	case CallBuiltin:
		code = append(code, byte(n.Builtin))
	}
	if n.Op.kidCount() < 0 {
		code = binary.AppendUvarint(code, uint64(len(n.Kids)))
	}
	for _, kid := range n.Kids {
		code = appendNode(code, kid)
	}
	return code
}

// Decode rebuilds and checks a script from a code that it does not trust.
func Decode(code string) (*Script, error) {
	d := decoder{rest: []byte(code)}
	script := &Script{}
	for range d.count() {
		function := Function{Name: d.name()}
		for range d.count() {
			function.Parameters = append(function.Parameters, d.name())
		}
		function.Body = d.node(Block, Block)
		script.Functions = append(script.Functions, function)
	}
	script.Entry = d.node(Block, Block)
	// One tree has one code, so any other spelling of it is refused too.
	if d.failed || script.Encode() != code {
		return nil, errors.New("this is not the code of a robot script")
	}
	if err := script.Check(); err != nil {
		return nil, err
	}
	return script, nil
}

// A decoder reads zeros once it has failed, which ends every list.
type decoder struct {
	rest   []byte
	nodes  int
	failed bool
}

func (d *decoder) require(holds bool) bool {
	if !holds {
		d.failed, d.rest = true, nil
	}
	return !d.failed
}

func (d *decoder) bytes(count int) []byte {
	if !d.require(count <= len(d.rest)) {
		return make([]byte, count)
	}
	taken := d.rest[:count]
	d.rest = d.rest[count:]
	return taken
}

func (d *decoder) count() int {
	count, width := binary.Uvarint(d.rest)
	if !d.require(width > 0 && count <= uint64(len(d.rest))) {
		return 0
	}
	d.rest = d.rest[width:]
	return int(count)
}

func (d *decoder) name() string {
	name := string(d.bytes(d.count()))
	d.require(isName(name))
	return name
}

func (d *decoder) number() float64 {
	if first := d.bytes(1)[0]; first != wideNumber {
		return float64(int8(first))
	}
	number := math.Float64frombits(binary.LittleEndian.Uint64(d.bytes(8)))
	d.require(math.Abs(number) <= math.MaxFloat64)
	return number
}

// node reads a node whose op must lie in a range.
func (d *decoder) node(first, last Op) *Node {
	n := &Node{Op: Op(d.bytes(1)[0])}
	d.nodes++
	if !d.require(n.Op >= first && n.Op <= last && d.nodes <= MaxNodes) {
		return nil
	}
	switch n.Op {
	case Number:
		n.Number = d.number()
	case String:
		n.Text = string(d.bytes(d.count()))
		d.require(len(n.Text) <= MaxStringBytes && text.Line(n.Text) == n.Text)
	case Variable, CallFunction, Assign:
		n.Text = d.name()
	case CallBuiltin:
		n.Builtin = Builtin(d.bytes(1)[0])
		d.require(n.Builtin < Builtins)
	}
	kids := n.Op.kidCount()
	if kids < 0 {
		kids = d.count()
		d.require(n.Op != Return || kids <= 1)
	}
	for i := 0; i < kids && !d.failed; i++ {
		switch {
		case n.Op == Block:
			n.Kids = append(n.Kids, d.node(CallBuiltin, Return))
		case n.Op >= If && n.Op <= While && i > 0:
			n.Kids = append(n.Kids, d.node(Block, Block))
		default:
			n.Kids = append(n.Kids, d.node(Number, CallFunction))
		}
	}
	return n
}
