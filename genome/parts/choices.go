package parts

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/sim/redcode"
)

// choicesComment matches "modes $ <{" and "modes $ <{ opcodes djn.f jmp", up to any prose.
var choicesComment = regexp.MustCompile(
	`^(?i:modes)\s+([#$@<>*{}]+)[\s,]+([#$@<>*{}]+)(?:[\s,]+(?i:opcodes)\s+([^;]+))?\s*(?:;\s*|$)`)

// meantChoices matches a comment that was surely meant to list choices, even if it is mistyped.
var meantChoices = regexp.MustCompile(`(?:^|;)\s*(?i:modes?:?\s*[#$@<>*{}]+(?:[\s,;]|$)` +
	`|modifiers?:?\s+\.?(?:ab|ba|[abfxi])[\s,]+\.?(?:ab|ba|[abfxi])\b` +
	`|opcodes:?\s+(?:dat|mov|add|sub|mul|div|mod|jm[pzn]|djn|spl|slt|cmp|seq|sne|nop|ldp|stp)\b)`)

// An operation is an opcode and a modifier, numbered as in an [edit].
type operation struct{ opcode, modifier int }

// readChoices takes the modes and opcodes to draw from off the front of the statement's comment.
func (s *statement) readChoices() error {
	match := choicesComment.FindStringSubmatch(s.comment)
	if match == nil {
		return nil
	}
	s.modes, s.comment = match[1:3], s.comment[len(match[0]):]
	for _, word := range cutList(match[3]) {
		opcode, modifier, hasModifier := strings.Cut(word, ".")
		o := operation{numberOf(opcode, redcode.Opcodes), numberOf(modifier, redcode.Modifiers)}
		if o.opcode == 0 || hasModifier && o.modifier == 0 {
			return fmt.Errorf("%q is no opcode, such as jmp or djn.f", word)
		}
		s.operations = append(s.operations, o)
	}
	return nil
}

// readWarriorChoices is readChoices for a line of a whole warrior, where a mistyped list is named.
func (s *statement) readWarriorChoices() error {
	if !meantChoices.MatchString(s.comment) || s.instruction == nil && !choicesComment.MatchString(s.comment) {
		return nil
	} else if s.instruction == nil {
		return errors.New("modes and opcodes go in the comment of a line that spells its own opcode and operands")
	}
	if strings.HasPrefix(strings.ToLower(s.comment), "opcodes ") {
		s.comment = fmt.Sprintf("modes %s %s %s", s.instruction.mode(0), s.instruction.mode(1), s.comment)
	}
	if err := s.readChoices(); err != nil || s.modes != nil {
		return err
	}
	return errors.New(`choices begin the comment, and prose follows another semicolon: "; modes $ <{ opcodes djn.f djn.b ; prose"`)
}

// mode gives an operand's mode as a sign, even where none is written.
func (in *instruction) mode(side int) string { return cmp.Or(in.operands[side].mode, "$") }

// numberOf gives one more than the value below count that has this name, or 0.
func numberOf[T interface {
	~uint8
	fmt.Stringer
}](name string, count T) int {
	for value := range count {
		if strings.EqualFold(value.String(), name) {
			return int(value) + 1
		}
	}
	return 0
}

// drawChoices draws all that the statement's comment leaves open.
func (e *edit) drawChoices(r *rand.Rand, s *statement) {
	for side, choices := range s.modes {
		e.drawMode(r, side, choices)
	}
	if s.operations != nil {
		o := draw.OneOf(r, s.operations...)
		e.opcode, e.modifier = o.opcode, o.modifier
	}
}

// A chooser is a whole warrior's codec that also draws from its lines' choices.
type chooser struct{ *codec }

func (c chooser) Operators() []genome.Operator {
	const weight = 30
	return append(c.codec.Operators(), c.operator("choose", weight, false, redrawChoices))
}

// redrawChoices draws one line's choices again: mostly one mode or the opcode, and now and then all.
func redrawChoices(r *rand.Rand, nodes []*node, _, _ *design) bool {
	n := nodes[0]
	open := slices.DeleteFunc(slices.Clone(n.part.body), func(s statement) bool { return s.modes == nil })
	if len(open) == 0 {
		return false
	}
	s := draw.OneOf(r, open...)
	e := n.editAt(spot{line: s.line})
	drawn := *e
	drawn.drawChoices(r, &s)
	switch which := r.IntN(4); {
	case which < 2 && len(s.modes[which]) > 1:
		e.modes[which] = drawn.modes[which]
	case which == 2 && s.operations != nil:
		e.opcode, e.modifier = drawn.opcode, drawn.modifier
	default:
		*e = drawn
	}
	for side, mode := range e.modes {
		if mode > 0 && allModes[mode-1:mode] == s.instruction.mode(side) {
			e.modes[side] = 0 // so that no $ appears where the user wrote none
		}
	}
	return true
}
