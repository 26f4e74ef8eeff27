package parts

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/sim/redcode"
)

// choicesComment matches "modes $ <{" and "modes $ <{ opcodes djn.f jmp", up to any prose.
var choicesComment = regexp.MustCompile(
	`^(?i:modes)\s+([#$@<>*{}]+)[\s,]+([#$@<>*{}]+)(?:[\s,]+(?i:opcodes)\s+([^;]+))?\s*(?:;\s*|$)`)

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
