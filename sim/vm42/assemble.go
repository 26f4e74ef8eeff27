package vm42

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/internal/text"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/isa"
)

// Assemble builds a champion from source or from a .cor file. Like the school's
// assembler, it lets source that is only being checked run over the size limit.
func (g *Game) Assemble(source sim.Source, use sim.Use) (sim.Warrior, []*sim.Error, error) {
	if len(source.Text) > sim.MaxSourceBytes {
		return nil, nil, &sim.Error{File: source.Name, Message: "the file is over the limit of 1 MiB"}
	}
	if isLinked(source) {
		warrior, err := g.load(source)
		if err != nil {
			return nil, nil, err
		}
		return warrior, nil, nil
	}
	if len(source.Lines()) > sim.MaxLines+1 { // the last line end begins no line
		return nil, nil, source.Errorf(0, 0, "the file is over the limit of 100,000 lines")
	}
	a := assembler{lexer: newLexer(source), labels: map[string]int{}}
	if err := a.assemble(); err != nil {
		return nil, nil, err
	}
	if err := g.checkLength(len(a.code)); err != nil {
		tooLong := source.Errorf(0, 0, "%v", err)
		if !use.Alone {
			return nil, nil, tooLong
		}
		a.warnings = append(a.warnings, tooLong.WithFix("it assembles, but no machine will load it"))
	}
	return &Warrior{string(a.code), a.header}, a.warnings, nil
}

type assembler struct {
	lexer
	header     sim.Header
	code       []byte
	labels     map[string]int
	references []reference
	warnings   []*sim.Error
	usedBytes  bool
}

// A reference is a field that waits for the address of a label.
type reference struct {
	label              token
	from, field, width int
}

func (a *assembler) assemble() *sim.Error {
	if err := a.readHeader(); err != nil {
		return err
	}
	if a.skipEmptyLines(); a.token.kind == fileEnd {
		return a.source.Errorf(0, 0, "there is no code after .name and .comment")
	}
	for ; a.token.kind != fileEnd; a.skipEmptyLines() {
		if err := a.readLine(); err != nil {
			return err
		}
	}
	return a.resolve()
}

func (a *assembler) skipEmptyLines() {
	for a.token.kind == lineEnd {
		a.advance()
	}
}

// warn keeps the first few warnings, since each costs a pass over the source.
func (a *assembler) warn(t token, format string, args ...any) {
	const most = 20
	if len(a.warnings) < most {
		a.warnings = append(a.warnings, a.errorAt(t, format, args...))
	}
}

func (a *assembler) readHeader() *sim.Error {
	type field struct {
		value *string
		size  int
	}
	missing := map[string]field{".name": {&a.header.Name, nameSize}, ".comment": {&a.header.Comment, commentSize}}
	for len(missing) > 0 {
		a.skipEmptyLines()
		name := a.token.text
		wanted, ok := missing[name]
		if !ok {
			return a.unexpected(strings.Join(slices.Sorted(maps.Keys(missing)), " or ")).
				WithFix(`a champion of the 42 machine begins with the two lines .name "..." and .comment "..."`)
		}
		delete(missing, name)
		if a.advance(); a.token.kind != quoted {
			return a.unexpected("a string in double quotes")
		}
		if *wanted.value = strings.Trim(a.token.text, `"`); len(*wanted.value) > wanted.size {
			return a.errorAt(a.token, "the %s takes %d bytes, over the limit of %d", name[1:], len(*wanted.value), wanted.size)
		}
		if a.advance(); a.token.kind != lineEnd {
			return a.unexpected("the end of the line")
		}
	}
	return nil
}

func (a *assembler) readLine() *sim.Error {
	if a.token.kind == labelDefinition {
		label := a.advance()
		name := strings.TrimSuffix(label.text, ":")
		if _, defined := a.labels[name]; defined {
			a.warn(label, "the label %s is already defined, and the first one counts", name)
		} else {
			a.labels[name] = len(a.code)
		}
	}
	switch t := a.token; {
	case t.kind == lineEnd:
		return nil
	case t.kind == word:
		return a.readInstruction()
	case t.kind == labelDefinition:
		return a.errorAt(t, "a line may have only one label")
	case t.text == ".byte":
		return a.readByte()
	case t.text == ".name", t.text == ".comment":
		return a.errorAt(t, "the champion already has its %s", t.text)
	case t.kind == directive:
		return a.errorAt(t, "%s is not a directive", t.text).WithFix("the school's assembler has only .name and .comment")
	}
	return a.unexpected("a label or an instruction")
}

func (a *assembler) readByte() *sim.Error {
	if !a.usedBytes {
		a.warn(a.token, "the school's assembler does not take .byte")
		a.usedBytes = true
	}
	a.advance()
	value, err := strconv.ParseUint(a.token.text, 10, 8)
	if err != nil {
		return a.unexpected("a number from 0 to 255")
	}
	a.code = append(a.code, byte(value))
	if a.advance(); a.token.kind != lineEnd {
		return a.unexpected("the end of the line")
	}
	return nil
}

func (a *assembler) readInstruction() *sim.Error {
	mnemonic := a.advance()
	var in isa.Instruction
	var names []string
	for op := isa.Live; op.Known() && in.Op == 0; op++ {
		if names = append(names, op.String()); op.String() == mnemonic.text {
			in.Op = op
		}
	}
	if in.Op == 0 {
		return a.errorAt(mnemonic, "%s is not an instruction", mnemonic.text).WithFix("did you mean %s?", text.Nearest(mnemonic.text, names))
	}
	for n := 0; ; n++ {
		if err := a.readArgument(&in, n); err != nil {
			return err
		}
		switch last := n+1 == in.Op.Arity(); {
		case last && a.token.kind == lineEnd:
			a.code = in.Append(a.code)
			return nil
		case last && a.token.kind == comma, a.token.kind == lineEnd:
			return a.errorAt(a.token, "%s takes %s", in.Op, [...]string{1: "one argument", "two arguments", "three arguments"}[in.Op.Arity()])
		case last:
			return a.unexpected("the end of the line")
		case a.token.kind != comma:
			return a.unexpected("a comma")
		}
		a.advance()
	}
}

var registerPattern = regexp.MustCompile(`^r[0-9]{1,2}$`)

func (a *assembler) readArgument(in *isa.Instruction, n int) *sim.Error {
	t := a.token
	switch {
	case registerPattern.MatchString(t.text):
		in.Kinds[n] = isa.Register
	case t.kind != number && t.kind != labelUse:
		return a.unexpected("an argument such as r1, %12, %:label, 12 or :label")
	case t.text[0] == '%':
		in.Kinds[n] = isa.Direct
	default:
		in.Kinds[n] = isa.Indirect
	}
	if !in.Op.Allows(n, in.Kinds[n]) {
		var allowed []string
		for kind := isa.Register; kind <= isa.Indirect; kind++ {
			if in.Op.Allows(n, kind) {
				allowed = append(allowed, kind.String())
			}
		}
		return a.errorAt(t, "argument %d of %s must be %s, not %s", n+1, in.Op, strings.Join(allowed, " or "), in.Kinds[n])
	}
	if t.kind == labelUse {
		a.references = append(a.references, reference{t, len(a.code), len(a.code) + in.Offset(n), in.Op.Width(in.Kinds[n])})
	} else {
		// Out of range, ParseInt gives the nearest 64-bit number, as the school's assembler does.
		value, _ := strconv.ParseInt(strings.TrimLeft(t.text, "r%"), 10, 64)
		in.Args[n] = int32(value)
	}
	if in.Kinds[n] == isa.Register && (in.Args[n] < 1 || in.Args[n] > isa.Registers) {
		a.warn(t, "the machine has only r1 to r16, so this instruction does nothing")
	}
	a.advance()
	return nil
}

func (a *assembler) resolve() *sim.Error {
	for _, use := range a.references {
		name := strings.TrimLeft(use.label.text, "%:")
		address, defined := a.labels[name]
		if !defined {
			fault := a.errorAt(use.label, "the label %s is not defined", name)
			if len(a.labels) > 0 {
				return fault.WithFix("did you mean %s?", text.Nearest(name, slices.Sorted(maps.Keys(a.labels))))
			}
			return fault
		}
		for i := range use.width {
			a.code[use.field+i] = byte((address - use.from) >> (8 * (use.width - 1 - i)))
		}
	}
	return nil
}
