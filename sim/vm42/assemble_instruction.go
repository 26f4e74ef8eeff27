package vm42

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/isa"
)

func (a *assembler) readInstruction() *sim.Error {
	mnemonic := a.advance()
	var in isa.Instruction
	var names []string
	for op := isa.Live; op.Known() && in.Op == 0; op++ {
		names = append(names, op.String())
		if op.String() == mnemonic.text {
			in.Op = op
		}
	}
	if in.Op == 0 {
		return a.errorAt(mnemonic, "%s is not an instruction", mnemonic.text).
			WithFix("%s", text.DidYouMean(mnemonic.text, names))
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
			counts := [...]string{1: "one argument", "two arguments", "three arguments"}
			return a.errorAt(a.token, "%s takes %s", in.Op, counts[in.Op.Arity()])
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
