package parts

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// Freedom says what may change in a whole warrior.
type Freedom struct {
	// Ranges gives constants, by name, ranges in the form of an EQU's comment, which they override.
	Ranges map[string]string
	// OnlyRanged fixes each constant that has no range. Otherwise it may take any value.
	OnlyRanged bool
	// Instructions lets the instructions change too.
	Instructions bool
	// Choices adds an operator, "choose", for the modes and opcodes that lines list in their comments.
	Choices bool
}

// ForWarrior makes a codec whose only part is a whole warrior, and gives the design of the file
// as it is. Its genes are the EQUs that are plain numbers. Nothing between ;freeze and ;thaw
// changes. A design's source is the file, with only the changed numbers and words respelt.
func ForWarrior(game *redcode.Game, source sim.Source, freedom Freedom) (genome.Designer, genome.Design, error) {
	if _, _, err := game.Assemble(source, sim.Use{}); err != nil {
		return nil, nil, err
	}
	c := newCodec(game, genome.Examples{})
	var err error
	if c.root, err = c.parseWarrior(source, freedom); err != nil {
		return nil, nil, err
	}
	tree := &node{part: c.root}
	for _, constant := range c.root.constants {
		tree.values = append(tree.values, constant.written)
	}
	c.keepPlainAsserts(tree)
	if c.sample, err = c.finish(nil, tree); err != nil {
		return nil, nil, err
	}
	if freedom.Choices {
		return chooser{c}, c.sample, nil
	}
	return c, c.sample, nil
}

// keepPlainAsserts keeps those that the builder reads as the assembler does, so that it can
// draw values to meet them. The assembler still checks them all.
func (c *codec) keepPlainAsserts(tree *node) {
	p := tree.part
	p.asserts = nil
	for i := range p.constants {
		p.constants[i].asserts = slices.DeleteFunc(p.constants[i].asserts, func(assert *formula) bool {
			in := &instance{builder: &builder{codec: c}, node: tree, drawn: i + 1, uses: make([]use, len(p.constants))}
			return in.evaluate(assert) == 0 || in.fault != nil
		})
	}
}

func (c *codec) parseWarrior(source sim.Source, freedom Freedom) (*part, error) {
	r := c.newReader(source)
	r.lines = cutLines(source)
	numbers := c.game.Constants(source)
	for _, name := range slices.Sorted(maps.Keys(freedom.Ranges)) {
		if !slices.ContainsFunc(numbers, func(number sim.Constant) bool { return number.Name == name }) {
			return nil, source.Errorf(0, 0, "no EQU defines %q as a plain number", name)
		}
	}
	var open []sim.Constant
	for _, l := range codeLines(r.lines) {
		switch word, _ := l.directive(); {
		case word == "assert" || word == "freeze" || word == "thaw" || word == "role":
			_ = r.readDirective(l) // an ;assert that it cannot read is left to the assembler
		case l.keyword == "EQU" && len(l.labels) > 0:
			at := slices.IndexFunc(numbers, func(number sim.Constant) bool { return number.Name == l.labels[0] })
			if r.addWarriorConstant(l) && at >= 0 && r.freezeLine == 0 {
				open = append(open, numbers[at])
			}
		case r.freezeLine == 0:
			if err := r.readWarriorInstruction(l, freedom); err != nil {
				return nil, source.Errorf(l.number, 0, "%v", err)
			}
		}
	}
	if err := r.giveRanges(open, freedom); err != nil {
		return nil, err
	}
	return r.finish()
}

// addWarriorConstant adds an EQU, as yet with no range, unless its name is taken.
func (r *reader) addWarriorConstant(l line) bool {
	c := constant{name: l.labels[0], line: l.number}
	if _, taken := r.names[c.name]; taken {
		return false
	}
	c.formula, _ = compile(l.rest(), l.number, r.coreSize) // an EQU may be any text
	r.names[c.name] = len(r.constants)
	r.constants = append(r.constants, c)
	return true
}

// readWarriorInstruction adds a line to the body, if anything in it may change.
func (r *reader) readWarriorInstruction(l line, freedom Freedom) error {
	s := statement{line: l.number, comment: l.comment, frozen: !freedom.Instructions}
	if isOpcode(l.keyword) {
		if in, ok := cutInstruction(l); ok {
			s.instruction = &in
		}
	}
	if freedom.Choices {
		if err := s.readWarriorChoices(); err != nil {
			return err
		}
	}
	if s.modes != nil {
		listed := strings.TrimRight(strings.TrimSuffix(l.comment, s.comment), "; ")
		r.searched = append(r.searched, Searched{Name: fmt.Sprintf("line %d", l.number), Values: listed})
	}
	if s.instruction != nil && (s.modes != nil || freedom.Instructions) {
		r.open[0].block = append(r.open[0].block, s)
	}
	return nil
}

// rewrite gives a whole warrior's file with the node's values and edits.
func rewrite(n *node) string {
	lines := n.part.lines
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.typed
	}
	for i, c := range n.part.constants {
		if l := lines[c.line-1]; c.isGene() && n.values[i] != c.written {
			texts[c.line-1] = l.typed[:l.restEnd-len(l.rest())] + strconv.Itoa(n.values[i]) + l.typed[l.restEnd:]
		}
	}
	for _, s := range n.part.body {
		at := n.editIndex(spot{line: s.line})
		if at < 0 {
			continue
		}
		if l, edited := lines[s.line-1], n.edits[at].apply(*s.instruction).String(); edited != s.instruction.String() {
			texts[s.line-1] = l.typed[:l.keywordAt] + edited + l.typed[l.restEnd:]
		}
	}
	return strings.Join(texts, "")
}

// String spells the instruction with the spaces that it was typed with.
func (in instruction) String() string {
	text := in.opcode
	if in.modifier != "" {
		text += "." + in.modifier
	}
	a, b := in.operands[0], in.operands[1]
	return text + a.separator + a.mode + a.space + a.text + b.separator + b.mode + b.space + b.text
}
