package parts

import (
	"slices"
	"strings"

	"github.com/evolve/evolve/sim"
)

// A part is a parsed file. It never changes once its codec is made.
type part struct {
	source sim.Source
	index  int // among the codec's sources
	name   string
	author string
	origin string // as its "; technique:", "; bred by:" or "; from:" line says
	about  []string
	roles  []string
	weight int
	// tuned says that new designs begin from the numbers in its file.
	tuned    bool
	required bool
	// roleLine is where a fault of the whole part is reported.
	roleLine int

	constants []constant
	// names gives the index of each constant, and isLabel for each label.
	names map[string]int
	// asserts are those that none of its own constants can help to meet.
	asserts  []*formula
	slots    []slot
	body     []statement
	inBlocks int    // how many of its instructions are within FOR blocks
	start    string // the label that ORG or END names, if any
	// jumpsOn says that it names NEXT, and so need not lie just above the loop.
	jumpsOn bool

	// lines is set only for a whole warrior, which is printed back from them. So is searched.
	lines    []line
	searched []Searched
}

const isLabel = -1

// A constant is an EQU. One with a range is a gene.
type constant struct {
	name, comment string
	line          int
	words         []string
	formula       *formula // nil where only the assembler can read it
	written       int      // the number in the file, for a gene
	ranges        []span
	// asserts are those in which this is the last gene.
	asserts []*formula
}

func (c *constant) isGene() bool { return c.ranges != nil }

// A slot is a place for another part.
type slot struct {
	name     string
	line     int
	roles    []string
	optional bool
	// inline says that its lines go where the slot is, and not where the layout puts them.
	inline bool
	// early says that it is filled before the holder's constants are drawn, as ;use asks.
	early bool
	// candidates are the parts that have one of the roles and fit the rules.
	candidates []*part
}

func (s *slot) accepts(p *part) bool {
	return slices.ContainsFunc(p.roles, func(role string) bool { return slices.Contains(s.roles, role) })
}

// A statement is an instruction, a FOR block, an inline slot, or only labels.
type statement struct {
	line   int
	labels []string

	instruction *instruction
	// template compiles the instruction when a design first has it. A whole warrior has none.
	template func() *template
	// inBlock counts the part's instructions within FOR blocks, up to this one. It is 0 outside them.
	inBlock int
	comment string
	frozen  bool
	// modes lists the modes to draw from for each operand, where the line's comment gives them.
	modes []string
	// operations lists the opcodes to draw from, where that comment gives them too.
	operations []operation

	count   *formula
	counter string
	block   []statement

	slot *int
}

func (p *part) isBuiltin() bool { return strings.HasPrefix(p.source.Name, builtinFolder) }

// isSpare holds for a part that is left out without a word, where it does not fit.
func (p *part) isSpare() bool { return p.isBuiltin() && !p.required }

// title is the part's name, and its author if it has one.
func (p *part) title() string {
	if p.author == "" {
		return p.name
	}
	return p.name + " by " + p.author
}

func (p *part) isWholeWarrior() bool { return p.lines != nil }

// A fault is why a design cannot be built. It is cheap to make, since breeding meets many.
type fault struct {
	part    *part
	line    int
	message string
	work    int // that was spent before it was found
}

func (f *fault) Error() string { return f.located().Error() }

func (f *fault) located() *sim.Error { return f.part.source.Errorf(f.line, 0, "%s", f.message) }
