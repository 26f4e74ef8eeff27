package parts

import (
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/sim"
)

// The names that parts have beyond Redcode's own.
const (
	nextName   = "NEXT"   // the engine's start
	roomName   = "ROOM"   // the lines that earlier parts have left
	firstName  = "FIRST"  // a part's first line
	startName  = "START"  // the line that its ORG names, or else its first
	lengthName = "LENGTH" // the number of its lines
)

// ruleValue knows the names that pMARS predefines from the rules.
func (c *codec) ruleValue(name string) (value int, known bool) {
	switch name {
	case "CORESIZE":
		return c.rules.CoreSize, true
	case "MAXPROCESSES":
		return c.rules.Processes, true
	case "MAXCYCLES":
		return c.rules.Cycles, true
	case "MAXLENGTH":
		return c.rules.Length, true
	case "MINDISTANCE":
		return c.rules.Distance, true
	case "PSPACESIZE":
		return c.rules.PSpaceSize, true
	}
	return 0, false
}

// rulesScope knows nothing but the rules.
func (c *codec) rulesScope() *instance {
	return &instance{builder: &builder{codec: c}, node: &node{part: &part{}}}
}

// underRules works out a formula, if it reads nothing but the rules.
func (c *codec) underRules(f *formula) (value int, known bool) {
	in := c.rulesScope()
	value = in.evaluate(f)
	return value, in.fault == nil && !slices.Contains(f.names, roomName)
}

// A counter is that of a FOR block, in one of its turns.
type counter struct {
	name  string
	value int
	outer *counter
}

func (c *counter) find(name string) (int, bool) {
	for ; c != nil; c = c.outer {
		if c.name == name {
			return c.value, true
		}
	}
	return 0, false
}

// owner finds the part that defines a name, and what it calls it. A name is the part's own,
// or slot_name for that of a part that it holds, or else that of the part that holds it.
func (in *instance) owner(name string) (*instance, string) {
	for ; in != nil; in = in.holder {
		if in.defines(name) {
			return in, name
		}
		slotName, rest, _ := strings.Cut(name, "_")
		at := slices.IndexFunc(in.part.slots, func(s slot) bool { return s.name == slotName })
		if at >= 0 && in.held[at] != nil && in.held[at].defines(rest) {
			return in.held[at], rest
		}
	}
	return nil, ""
}

func (in *instance) defines(name string) bool {
	_, ok := in.part.names[name]
	return ok || name == firstName || name == startName || name == lengthName
}

// evaluate works out one of the part's formulas.
func (in *instance) evaluate(f *formula) int {
	in.at = fault{part: in.part, line: f.line}
	in.evaluation++
	return f.value(in)
}

func (in *instance) valueOf(name string) int {
	if value, ok := in.counter.find(name); ok {
		return value
	}
	if value, ok := in.codec.ruleValue(name); ok {
		return value
	}
	owner, own := in.owner(name)
	switch {
	case owner != nil:
		return owner.ownValue(own)
	case name == roomName:
		return in.room
	case name == "ICWS88":
		return truth(in.codec.rules.ICWS88)
	case name == "USEPSPACE":
		return truth(in.codec.rules.EvolvePSpace && in.codec.rules.PSpaceSize > 1 && !in.codec.rules.ICWS88)
	}
	in.fail(strconv.Quote(name) + " is not a constant that is known here")
	return 0
}

func (in *instance) ownValue(name string) int {
	index, isOwn := in.part.names[name]
	switch {
	case in.fault != nil:
	case !isOwn && name == lengthName && in.finished:
		return len(in.rows)
	case !isOwn || index == isLabel || in.part.constants[index].formula == nil:
		in.fail(strconv.Quote(name) + " depends on the layout, so a range, an ;assert or a FOR cannot use it")
	case in.part.constants[index].isGene() && index >= in.drawn:
		in.fail(strconv.Quote(name) + " must be defined above the constant whose range uses it")
	case in.part.constants[index].isGene():
		in.uses[index].read = true
		return in.values[index]
	case in.uses[index].staleAt > in.evaluation: // else a chain of EQUs that double would take for ever
		return in.uses[index].value
	case in.nesting > sim.MaxNesting:
		in.fail(strconv.Quote(name) + " is defined by itself, or through over " + strconv.Itoa(sim.MaxNesting) + " others")
	default:
		in.nesting++
		value := in.part.constants[index].formula.value(in)
		in.nesting--
		in.uses[index].value, in.uses[index].staleAt = value, in.evaluation+1
		return value
	}
	return 0
}

// spell writes an expression with the names that the design's source has.
func (in *instance) spell(words []string, counter *counter) string {
	if len(words) == 1 {
		return in.spellWord(words[0], counter)
	}
	var out strings.Builder
	for _, word := range words {
		out.WriteString(in.spellWord(word, counter))
	}
	return out.String()
}

func (in *instance) spellWord(word string, counter *counter) string {
	if !isName(word) {
		return word
	}
	if value, ok := counter.find(word); ok {
		return strconv.Itoa(value)
	}
	if owner, own := in.owner(word); owner != nil {
		return owner.spellOwn(own)
	}
	if word == nextName {
		return in.root.held[engineSlot].spellOwn(startName)
	}
	if _, ok := in.codec.ruleValue(word); !ok && word != "CURLINE" {
		in.fail(strconv.Quote(word) + " is not defined")
	}
	return word
}

func (in *instance) spellOwn(name string) string {
	index, isOwn := in.part.names[name]
	switch {
	case isOwn && index == isLabel:
		return in.prefix() + name
	case isOwn:
		return in.spellConstant(index)
	case name == lengthName:
		return strconv.Itoa(len(in.rows))
	case name == startName && in.part.start != "":
		return in.spellStart()
	case len(in.rows) == 0:
		in.at = fault{part: in.part, line: in.part.roleLine}
		in.fail("the part has no instructions")
		return name
	}
	first := in.rows[0]
	if len(first.labels) == 0 {
		label := "first"
		for in.defines(label) {
			label += "_"
		}
		first.labels = []string{in.prefix() + label}
	}
	return first.labels[0]
}

// spellStart gives the label that ORG names.
func (in *instance) spellStart() string {
	owner, own := in.startOwner()
	if owner == nil {
		label := strconv.Quote(in.part.start)
		in.failAt(in.part.roleLine, "ORG or END names "+label+", which is not one of the part's labels")
		return in.part.start
	}
	return owner.spellOwn(own)
}

// spellConstant gives a constant's name for a reader. Otherwise it gives the text
// that the assembler would put in its place, which saves reading the EQU.
func (in *instance) spellConstant(index int) string {
	c, u := &in.part.constants[index], &in.uses[index]
	if !u.spelt && in.fault == nil {
		u.spelt = true
		in.define(index)
	}
	if u.text == "" {
		in.fail(strconv.Quote(c.name) + " is defined by itself")
	}
	if in.spend(byteWork * len(u.text)); in.forReading || in.fault != nil {
		return in.prefix() + c.name
	}
	return u.text
}

func (in *instance) define(index int) {
	c, u := &in.part.constants[index], &in.uses[index]
	if c.isGene() {
		u.text = strconv.Itoa(in.values[index])
		return
	}
	user := in.at
	in.at = fault{part: in.part, line: c.line}
	u.text = in.spell(c.words, nil)
	if len(c.words) > 1 {
		u.text = "(" + u.text + ")" // an EQU is text, and must stay one term
	}
	in.at = user
}
