package improve

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/evolve/evolve/internal/plumbing/align"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// A listing is a draft in an assembly language, with the line of each instruction.
type listing struct {
	*dialect
	draft        *draft
	instructions []instruction
	places       []place // for each instruction
	// closed says of each line, and of the place just above it, that nothing there may change.
	closed []bool
}

// A place is where an instruction was typed.
type place struct {
	line  int // from 0
	label string
	typed typedLine
	// fixed says that the line is frozen, or is not this instruction's alone.
	fixed bool
}

var (
	forWord     = regexp.MustCompile(`(?i)\bfor\b`)
	rofWord     = regexp.MustCompile(`(?i)\brof\b`)
	equWord     = regexp.MustCompile(`(?i)\bequ\b`)
	startLine   = regexp.MustCompile(`(?i)^(\s*(?:\w+:?\s+)?(?:org|end)\s+)\S+$`)
	loneLabel   = regexp.MustCompile(`^\s*\w+:?$`)
	redcodeLine = regexp.MustCompile(`(?i)^[\s\pZ]*;redcode\b`)
)

// firstCodeLine is the one after ;redcode, above which there may be prose, or else 0.
func firstCodeLine(lines []string) int { return slices.IndexFunc(lines, redcodeLine.MatchString) + 1 }

func (d *dialect) editor(parent *draft) editor {
	comments := parent.codec.comments
	l := &listing{dialect: d, draft: parent, instructions: d.list(parent.Warrior), closed: comments.frozen(parent.lines)}
	if d.macros {
		l.closeMacros()
	}
	cells := d.mapper.MapSource(parent.codec.sourceOf(parent.lines), sim.Use{})
	uses := map[int]int{}
	for _, cell := range cells {
		uses[cell.Line]++
	}
	for _, in := range l.instructions {
		cell := cells[in.address]
		line := parent.lines[cell.Line-1]
		typed, ok := d.cutLine(line, comments, in)
		inMacro := d.macros && (equWord.MatchString(typed.head) || strings.HasSuffix(line, `\`))
		fixed := !ok || inMacro || l.closed[cell.Line-1] || uses[cell.Line] != in.size
		l.places = append(l.places, place{cell.Line - 1, cell.Label, typed, fixed})
	}
	return l.carry
}

// closeMacros closes FOR blocks, and the lines that go on from a backslash.
func (l *listing) closeMacros() {
	depth := 0
	for i := firstCodeLine(l.draft.lines); i < len(l.draft.lines); i++ {
		line := l.draft.lines[i]
		if code, _ := redcodeComments.cut(line); forWord.MatchString(code) {
			depth++
		} else if rofWord.MatchString(code) {
			depth = max(depth-1, 0)
		}
		l.closed[i+1] = l.closed[i+1] || depth > 0 || strings.HasSuffix(line, `\`)
	}
}

// A row is an instruction of the child, while it is written.
type row struct {
	// was is the parent's instruction, which is zero for a new one.
	was, want instruction
	place
}

// carry works in two steps, so that a label which has moved with its line is not respelt. The
// first changes the lines, opcodes and modes. The second corrects what that text assembles to.
func (l *listing) carry(target sim.Warrior) []string {
	rows, lines := l.arrange(l.list(target))
	if rows == nil {
		return nil
	}
	labels := map[int]string{}
	for _, r := range rows {
		labels[r.want.address] = r.label
	}
	respell := func(r *row, was, want instruction) {
		if !r.fixed && difference(was, want) > 0 {
			r.typed = l.respell(r.typed, was, want, labels)
			lines[r.line] = r.typed.String()
		}
	}
	for i := range rows {
		r := &rows[i]
		keepsMode := func(n int) bool { return r.was.operands[n].mode == r.want.operands[n].mode }
		respell(r, r.was, withValues(r.want, r.was, keepsMode))
	}
	program := l.draft.Warrior
	if !slices.Equal(lines, l.draft.lines) {
		var err error
		if program, _, err = l.draft.codec.assemble(lines); err != nil {
			return nil
		}
	}
	got := l.list(program)
	if len(got) != len(rows) { // a FOR has made up the length
		return lines
	}
	for i := range rows {
		// An operand that the target left alone stays as it was typed, whatever it has come to.
		r := &rows[i]
		unchanged := func(n int) bool { return n < len(r.was.operands) && r.was.operands[n] == r.want.operands[n] }
		respell(r, got[i], withValues(r.want, got[i], unchanged))
	}
	if l.macros {
		if start := target.(*redcode.Warrior).Start(); start != program.(*redcode.Warrior).Start() {
			return l.moveStart(lines, cmp.Or(labels[start], strconv.Itoa(start)))
		}
	}
	return lines
}

// withValues gives an instruction with some of its values taken from another.
func withValues(in, from instruction, takes func(operand int) bool) instruction {
	in.operands = slices.Clone(in.operands)
	for n := range min(len(in.operands), len(from.operands)) {
		if takes(n) {
			in.operands[n].value = from.operands[n].value
		}
	}
	return in
}

// arrange pairs the instructions, drops the lines of those that are gone, and leaves an empty
// line for each new one. It gives nil where that would touch what must stay.
func (l *listing) arrange(wanted []instruction) (rows []row, lines []string) {
	if len(l.places) == 0 {
		return nil, nil
	}
	old, copied := l.draft.lines, 0
	copyTo := func(end int) {
		if end > copied {
			lines, copied = append(lines, old[copied:end]...), end
		}
	}
	cost := func(i, j int) int { return difference(l.instructions[i], wanted[j]) }
	pairs := align.Lists(len(l.instructions), len(wanted), gapCost, cost)
	places, next := slices.Clone(l.places), 0 // next is the first old instruction still to come
	for k, p := range pairs {
		if p.Old == align.None {
			at := l.openPlace(copied)
			if next < len(places) && at > places[next].line {
				return nil, nil
			}
			copyTo(at)
			typed := places[min(next, len(places)-1)].typed.blank()
			rows = append(rows, row{want: wanted[p.New], place: place{line: len(lines), typed: typed}})
			lines = append(lines, "")
			continue
		}
		at := places[p.Old]
		next = p.Old + 1
		copyTo(at.line + 1)
		if p.New != align.None {
			if at.typed.head != l.places[p.Old].typed.head {
				lines[len(lines)-1] = at.typed.head + old[at.line][len(l.places[p.Old].typed.head):]
			}
			at.line = len(lines) - 1
			rows = append(rows, row{l.instructions[p.Old], wanted[p.New], at})
			continue
		}
		if at.fixed {
			return nil, nil
		}
		lines = lines[:len(lines)-1]
		// Its label goes to the next instruction.
		nextIsOld := k+1 < len(pairs) && pairs[k+1].Old != align.None
		nextIsFree := nextIsOld && !places[next].fixed && strings.TrimSpace(places[next].typed.head) == ""
		switch label := strings.TrimRightFunc(at.typed.head, unicode.IsSpace); {
		case label == "":
		case nextIsFree:
			places[next].typed.head, places[next].label = at.typed.head, at.label
		case l.loneLabels:
			lines = append(lines, label)
		default:
			return nil, nil
		}
	}
	copyTo(len(old))
	return rows, lines
}

// openPlace finds the first place for a new line, from a line on. From the top, that is the last
// place above the first instruction and its labels.
func (l *listing) openPlace(from int) int {
	if from > 0 {
		return from + max(slices.Index(l.closed[from:], false), 0)
	}
	at := l.places[0].line
	for ; at > 0; at-- {
		code, _ := l.draft.codec.comments.cut(l.draft.lines[at-1])
		if !l.closed[at] && !loneLabel.MatchString(text.ASCIISpaces(code)) {
			break
		}
	}
	return at
}

// moveStart changes what ORG or END names, or adds an ORG.
func (l *listing) moveStart(lines []string, start string) []string {
	for i := firstCodeLine(lines); i < len(lines); i++ {
		code, comment := redcodeComments.cut(lines[i])
		if match := startLine.FindStringSubmatch(text.ASCIISpaces(code)); match != nil {
			lines[i] = code[:len(match[1])] + start + comment
			return lines
		}
	}
	org := l.respell(l.places[0].typed.blank(), instruction{}, instruction{opcode: "org"}, nil)
	return slices.Insert(lines, min(l.openPlace(0), len(lines)), org.String()+" "+start)
}

// gapCost is that of an instruction that is added or dropped.
const gapCost = 3

// difference is the cost of pairing two instructions.
func difference(a, b instruction) int {
	if len(a.operands) != len(b.operands) {
		return 2*gapCost - 1
	}
	cost := unless(a.opcode == b.opcode, 2)
	for i, o := range a.operands {
		cost += unless(o.mode == b.operands[i].mode, 1) + unless(o.value == b.operands[i].value, 1)
	}
	return cost
}
