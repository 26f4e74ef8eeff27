package parts

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/evolve/evolve/sim"
)

const (
	usualWeight = 10
	mostWeight  = 1000
	// mostListed bounds a part's slots, its roles, and the roles of each slot.
	mostListed = 100
)

var (
	slotName      = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*$`)
	originComment = regexp.MustCompile(`^(?i:technique|bred by|from): `)
)

// A reader builds a part from its lines.
type reader struct {
	*part
	codec    *codec
	coreSize int
	// open is the FOR blocks that are not yet closed, after one that stands for the part.
	open       []statement
	labels     []string // from lines that hold nothing else
	freezeLine int      // of the ;freeze in force, or 0
	allAsserts []*formula
}

func (c *codec) newReader(source sim.Source) *reader {
	name := strings.TrimSuffix(filepath.Base(source.Name), filepath.Ext(source.Name))
	p := &part{source: source, name: name, weight: usualWeight, names: map[string]int{}}
	return &reader{part: p, codec: c, coreSize: c.rules.CoreSize, open: make([]statement, 1)}
}

func (c *codec) parsePart(source sim.Source) (*part, error) {
	if len(source.Text) > sim.MaxSourceBytes {
		return nil, source.Errorf(0, 0, "the file is over the limit of 1 MiB")
	}
	r := c.newReader(source)
	for _, l := range codeLines(cutLines(source)) {
		if err := r.read(l); err != nil {
			return nil, source.Errorf(l.number, 0, "%v", err)
		}
	}
	if len(r.roles) == 0 {
		return nil, source.Errorf(1, 0, "the part has no ;role line").
			WithFix(`for one that fights alone, add ";role engine", spelt just so`)
	}
	if len(r.open) > 1 {
		return nil, source.Errorf(r.open[len(r.open)-1].line, 0, "this FOR has no ROF")
	}
	if len(r.labels) > 0 {
		return nil, source.Errorf(r.roleLine, 0, "the label %q has no instruction after it", r.labels[0])
	}
	return r.finish()
}

func (r *reader) finish() (*part, error) {
	if r.freezeLine > 0 {
		return nil, r.source.Errorf(r.freezeLine, 0, "this ;freeze has no ;thaw after it")
	}
	r.body = r.open[0].block
	known := map[int]int{}
	for _, assert := range r.allAsserts {
		if gene := r.lastGene(assert, known); gene >= 0 {
			r.constants[gene].asserts = append(r.constants[gene].asserts, assert)
		} else {
			r.asserts = append(r.asserts, assert)
		}
	}
	return r.part, nil
}

// lastGene finds the last gene that a formula reads, through other constants too, or gives -1.
// It keeps the answer for each constant in known.
func (r *reader) lastGene(f *formula, known map[int]int) int {
	last := -1
	for _, name := range f.names {
		index, ok := r.names[name]
		if !ok || index == isLabel {
			continue
		}
		if _, seen := known[index]; !seen {
			known[index] = -1 // which ends a constant that is defined by itself
			if c := &r.constants[index]; c.isGene() {
				known[index] = index
			} else if c.formula != nil {
				known[index] = r.lastGene(c.formula, known)
			}
		}
		last = max(last, known[index])
	}
	return last
}

func (r *reader) read(l line) error {
	if l.restEnd == 0 {
		return r.readDirective(l)
	}
	if strings.Contains(strings.ReplaceAll(l.rest(), "&&", ""), "&") {
		return errors.New("a part cannot join names with &")
	}
	r.jumpsOn = r.jumpsOn || slices.Contains(cutWords(l.rest()), nextName)
	r.labels = append(r.labels, l.labels...)
	switch l.keyword {
	case "":
		if l.rest() != "" || len(l.labels) > 1 {
			return errors.New("the line has no opcode")
		}
		return nil
	case "EQU":
		return r.readConstant(l)
	case "FOR":
		return r.openBlock(l)
	case "ROF":
		return r.closeBlock(l)
	case "ORG", "END":
		if !l.canStartPart() {
			return fmt.Errorf("in a part, %s names a label", l.keyword)
		}
		r.start = cmp.Or(r.start, l.rest())
		return nil
	case "PIN":
		return errors.New("a part cannot have a PIN")
	}
	return r.readInstruction(l)
}

// canStartPart holds for an ORG or END that names nothing, or just a label.
func (l line) canStartPart() bool {
	words := cutWords(l.rest())
	return len(words) == 0 || len(words) == 1 && isName(words[0]) && words[0] != startName
}

func (r *reader) readDirective(l line) error {
	if r.origin == "" && originComment.MatchString(l.comment) {
		r.origin = l.comment
	}
	switch word, rest := l.directive(); word {
	case "name":
		r.name = rest
	case "author":
		r.author = rest
	case "tuned":
		r.tuned = r.tuned || rest == "" // ";tuned by hand" is prose
	case "strategy":
		r.about = append(r.about, rest)
	case "role":
		r.roles, r.roleLine = append(r.roles, cutList(strings.ToLower(rest))...), l.number
		if len(r.roles) > mostListed {
			return fmt.Errorf("the part goes over the limit of %d roles", mostListed)
		}
	case "weight":
		return r.readWeight(l, rest)
	case "use", "insert":
		return r.readSlot(l, cutList(rest), word == "insert")
	case "assert":
		expression, _, _ := strings.Cut(rest, ";")
		assert, err := compile(expression, l.number, r.coreSize)
		if err != nil {
			return err
		}
		r.allAsserts = append(r.allAsserts, assert)
	case "freeze":
		r.freezeLine = cmp.Or(r.freezeLine, l.number)
	case "thaw":
		r.freezeLine = 0
	}
	return nil
}

func (r *reader) readWeight(l line, expression string) error {
	weight, err := compile(expression, l.number, r.coreSize)
	if err != nil {
		return err
	}
	var known bool
	r.weight, known = r.codec.underRules(weight)
	if !known || r.weight < 1 || r.weight > mostWeight {
		return fmt.Errorf("the weight must be from 1 to %d, and may depend only on the rules", mostWeight)
	}
	return nil
}

func cutList(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

func (r *reader) readSlot(l line, words []string, inline bool) error {
	earlier := slices.IndexFunc(r.slots, func(s slot) bool { return len(words) > 0 && s.name == words[0] })
	switch {
	case len(r.open) > 1:
		return errors.New("a FOR block cannot hold another part")
	case inline && len(words) == 1 && earlier >= 0 && !r.slots[earlier].inline:
		r.slots[earlier].inline = true
		return r.add(statement{line: l.number, slot: &earlier})
	case len(words) < 2 || !slotName.MatchString(words[0]):
		return errors.New("expected a name of letters and digits, and then the roles that may fill it")
	case earlier >= 0:
		return fmt.Errorf("%q is defined twice", words[0])
	case len(r.slots) == mostListed || len(words[1:]) > mostListed:
		return fmt.Errorf("the part goes over the limit of %d slots, or of as many roles for one", mostListed)
	}
	s := slot{name: words[0], line: l.number, inline: inline, early: !inline}
	for _, role := range words[1:] {
		s.roles = append(s.roles, strings.ToLower(role))
	}
	s.optional = slices.Contains(s.roles, "none")
	r.slots = append(r.slots, s)
	if !inline {
		return nil
	}
	return r.add(statement{line: l.number, slot: new(len(r.slots) - 1)})
}

func (r *reader) readConstant(l line) error {
	if len(r.labels) != 1 || l.rest() == "" {
		return errors.New("in a part, an EQU has one name and one expression")
	}
	c := constant{name: r.labels[0], line: l.number, words: cutWords(l.rest())}
	r.labels = nil
	if threeDots.MatchString(l.comment) {
		return errors.New("a range has two dots, as in 1..9")
	}
	ranges, prose := cutRange(l.comment)
	c.comment = prose
	var err error
	if c.formula, err = compile(l.rest(), l.number, r.coreSize); err != nil {
		return err
	}
	if ranges != "" {
		if c.written, err = strconv.Atoi(strings.Join(c.words, "")); err != nil {
			return errors.New("an EQU with a range must be a plain number")
		}
		if c.ranges, err = parseRange(ranges, l.number, r.coreSize); err != nil {
			return err
		}
	}
	if _, taken := r.names[c.name]; taken {
		return fmt.Errorf("%q is defined twice", c.name)
	}
	r.names[c.name] = len(r.constants)
	r.constants = append(r.constants, c)
	return nil
}

func (r *reader) openBlock(l line) error {
	if len(r.open) > sim.MaxNesting {
		return fmt.Errorf("FOR nests over the limit of %d deep", sim.MaxNesting)
	}
	count, err := compile(l.rest(), l.number, r.coreSize)
	if err != nil {
		return err
	}
	block := statement{line: l.number, count: count}
	if last := len(r.labels) - 1; last >= 0 {
		block.counter, r.labels = r.labels[last], r.labels[:last]
	}
	err = r.add(statement{line: l.number})
	r.open = append(r.open, block)
	return err
}

func (r *reader) closeBlock(l line) error {
	last := len(r.open) - 1
	if last == 0 {
		return errors.New("this ROF closes no FOR")
	}
	if err := r.add(statement{line: l.number}); err != nil {
		return err
	}
	block := r.open[last]
	r.open = r.open[:last]
	return r.add(block)
}

func (r *reader) readInstruction(l line) error {
	in, ok := cutInstruction(l)
	if !ok {
		return fmt.Errorf("%s needs two operands, with a comma between them", l.keyword)
	}
	s := statement{line: l.number, instruction: &in, comment: l.comment, frozen: r.freezeLine > 0}
	if len(r.open) > 1 {
		r.inBlocks++
		s.inBlock = r.inBlocks
	}
	coreSize := r.coreSize
	s.template = sync.OnceValue(func() *template { return newTemplate(&in, l.number, coreSize) })
	if err := s.readChoices(); err != nil {
		return err
	}
	return r.add(s)
}

// add gives a statement the labels that wait. Two FOR blocks may define one label, if they exclude each other.
func (r *reader) add(s statement) error {
	s.labels, r.labels = r.labels, nil
	for _, label := range s.labels {
		if index, taken := r.names[label]; taken && (index != isLabel || len(r.open) == 1) {
			return fmt.Errorf("%q is defined twice", label)
		}
		r.names[label] = isLabel
	}
	block := &r.open[len(r.open)-1].block
	*block = append(*block, s)
	return nil
}
