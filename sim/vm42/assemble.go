package vm42

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
)

// Assemble builds a champion from source or from a .cor file. Like the school's
// assembler, it lets source that is only being checked run over the size limit.
// An error joins all the faults of the source, in the order of their lines.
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
	a.assemble()
	if len(a.faults) > 0 {
		return nil, nil, a.joinFaults()
	}
	a.checkLineEnds()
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
	faults     []*sim.Error
	warnings   []*sim.Error
	lastLine   int // of the last statement or label
	usedBytes  bool
}

// A reference is a field that waits for the address of a label.
type reference struct {
	label              token
	from, field, width int
}

// mostMessages bounds the faults and the warnings, since each costs a pass over the source.
const mostMessages = 20

func (a *assembler) assemble() {
	if fault := a.readHeader(); fault != nil {
		a.faults = append(a.faults, fault)
		return
	}
	a.skipEmptyLines()
	if a.token.kind == fileEnd && len(a.faults) == 0 {
		a.faults = append(a.faults, a.source.Errorf(0, 0, "there is no code after .name and .comment"))
	}
	for ; a.token.kind != fileEnd; a.skipEmptyLines() {
		if len(a.faults) > mostMessages {
			return // before the labels are all known
		}
		a.lastLine = a.token.line
		a.noteFault(a.readLine())
	}
	a.resolve()
}

// noteFault keeps a line's fault, if it has one, and goes on to its end.
func (a *assembler) noteFault(fault *sim.Error) {
	if fault != nil {
		a.faults = append(a.faults, fault)
		a.skipLine()
	}
}

// skipLine passes the rest of a faulty line. Its labels count as defined, so
// that their uses are not blamed too.
func (a *assembler) skipLine() {
	for a.token.kind != lineEnd && a.token.kind != fileEnd {
		if t := a.advance(); t.kind == labelDefinition {
			a.labels[strings.TrimSuffix(t.text, ":")] = len(a.code)
		}
	}
}

func (a *assembler) joinFaults() error {
	if len(a.faults) == 1 {
		return a.faults[0]
	}
	slices.SortStableFunc(a.faults, func(x, y *sim.Error) int { return cmp.Compare(x.Line, y.Line) })
	var all []error
	for _, fault := range a.faults[:min(len(a.faults), mostMessages)] {
		all = append(all, fault)
	}
	if len(a.faults) > mostMessages {
		all = append(all, a.source.Errorf(0, 0, "there are more errors than these %d", mostMessages))
	}
	return errors.Join(all...)
}

var returnOutsideComment = regexp.MustCompile(`(?m)^[^#;\n]*\r`)

// checkLineEnds warns of what editors save and the school's assembler refuses.
func (a *assembler) checkLineEnds() {
	if a.lastLine == len(a.source.Lines()) {
		warning := a.source.Errorf(a.lastLine, 0, "the last line has no newline, so the school's assembler refuses this file")
		a.warnings = append(a.warnings, warning.WithFix("press Enter at the end of the line"))
	}
	if returnOutsideComment.MatchString(a.source.Text) {
		warning := a.source.Errorf(0, 0, "lines end in carriage returns, so the school's assembler refuses this file")
		a.warnings = append(a.warnings, warning.WithFix("save it with Unix (LF) line ends"))
	}
}

func (a *assembler) skipEmptyLines() {
	for a.token.kind == lineEnd {
		a.advance()
	}
}

func (a *assembler) warn(t token, format string, args ...any) {
	if len(a.warnings) < mostMessages {
		a.warnings = append(a.warnings, a.errorAt(t, format, args...))
	}
}

// readHeader gives an error only where the source may be no champion at all.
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
			fault := a.unexpected(strings.Join(slices.Sorted(maps.Keys(missing)), " or ")).
				WithFix(`a champion of the 42 machine begins with the two lines .name "..." and .comment "..."`)
			if len(missing) == 2 {
				return fault
			}
			a.faults = append(a.faults, fault)
			if a.token.kind != word && a.token.kind != labelDefinition { // which begin the code
				a.skipLine()
			}
			return nil
		}
		delete(missing, name)
		a.noteFault(a.readString(wanted.value, wanted.size))
	}
	return nil
}

func (a *assembler) readString(value *string, size int) *sim.Error {
	name := a.advance().text[1:]
	if a.token.kind != quoted {
		return a.unexpected("a string in double quotes")
	}
	*value = strings.Trim(a.token.text, `"`)
	if len(*value) > size {
		return a.errorAt(a.token, "the %s takes %d bytes, over the limit of %d", name, len(*value), size)
	}
	a.advance()
	if a.token.kind != lineEnd {
		return a.unexpected("the end of the line")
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
	a.advance()
	if a.token.kind != lineEnd {
		return a.unexpected("the end of the line")
	}
	return nil
}

// resolve blames each undefined label once.
func (a *assembler) resolve() {
	known := slices.Sorted(maps.Keys(a.labels))
	for _, use := range a.references {
		name := strings.TrimLeft(use.label.text, "%:")
		address, defined := a.labels[name]
		switch {
		case len(a.faults) > mostMessages:
			return
		case !defined:
			fault := a.errorAt(use.label, "the label %s is not defined", name).WithFix("%s", text.DidYouMean(name, known))
			a.faults, a.labels[name] = append(a.faults, fault), 0
		case len(a.faults) == 0: // or the field may be missing
			for i := range use.width {
				a.code[use.field+i] = byte((address - use.from) >> (8 * (use.width - 1 - i)))
			}
		}
	}
}
