package parts

import (
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
)

// A writer writes a built design as source.
type writer struct {
	*builder
	out         []byte
	origins     []fault // of each line, in source for reading
	labelWidth  int
	engineStart string // if an opening jumps to it
}

// write gives the design's source, without a header.
func (b *builder) write(forReading bool) *writer {
	b.forReading = forReading
	w := &writer{builder: b}
	blocks := b.layOut()
	b.spellLabels()
	if slices.ContainsFunc(blocks, func(x block) bool { return x.jumpsToEngine }) {
		w.engineStart = b.root.held[engineSlot].spellOwn(startName)
	}
	start := b.starter().spellOwn(startName)
	for _, block := range blocks {
		for _, r := range block.rows {
			r.spell()
		}
	}
	if b.fault != nil {
		return w
	}
	w.out = make([]byte, 0, 48*b.length)
	if forReading {
		w.labelWidth = widestLabel(blocks)
		for _, in := range b.instances {
			w.constants(in)
		}
	}
	for _, block := range blocks {
		w.block(block)
	}
	w.blankLine()
	w.line("", "end", start, "")
	return w
}

func (r *row) spell() {
	in := r.owner
	in.at = fault{part: in.part, line: r.line}
	r.spelt = new(*r.instruction)
	if at := in.editIndex(r.spot()); at >= 0 {
		*r.spelt = in.edits[at].apply(*r.spelt)
	}
	for side, o := range r.spelt.operands {
		r.spelt.operands[side].text = strings.TrimPrefix(o.mode, "$") + in.spell(o.words, r.counter)
	}
}

func widestLabel(blocks []block) int {
	widest := 0
	for _, block := range blocks {
		for _, r := range block.rows {
			for _, label := range r.labels {
				widest = max(widest, len(label))
			}
		}
	}
	return widest
}

func (w *writer) constants(in *instance) {
	widest, labelWidth := 0, w.labelWidth
	for i, u := range in.uses {
		if u.spelt {
			widest = max(widest, len(in.prefix()+in.part.constants[i].name))
		}
	}
	if widest == 0 {
		return
	}
	w.blankLine()
	w.comment(in.part.name)
	w.labelWidth = widest
	for i, u := range in.uses {
		if c := &in.part.constants[i]; u.spelt {
			w.at = fault{part: in.part, line: c.line}
			w.line(in.prefix()+c.name, "equ", u.text, c.comment)
		}
	}
	w.labelWidth = labelWidth
}

func (w *writer) block(b block) {
	if b.gap > 0 {
		w.blankLine()
		empty := "0, 0"
		if w.codec.rules.ICWS88 {
			empty = "#0, #0"
		}
		w.repeat(b.gap, "dat", empty, "")
	}
	w.blankLine()
	w.introduce(b.instance)
	for i := 0; i < len(b.rows); {
		r, count := b.rows[i], 1
		for len(r.labels) == 0 && i+count < len(b.rows) && r.isRepeatedBy(b.rows[i+count]) {
			count++
		}
		w.introduceInline(r.owner, r)
		w.row(r, count)
		i += count
	}
	if b.jumpsToEngine {
		w.line("", "jmp", w.engineStart, "")
	}
}

func (r *row) isRepeatedBy(next *row) bool {
	x, y := r.spelt, next.spelt
	return len(next.labels) == 0 && r.statement == next.statement && x.opcode == y.opcode && x.modifier == y.modifier &&
		x.operands[0].text == y.operands[0].text && x.operands[1].text == y.operands[1].text
}

func (w *writer) row(r *row, count int) {
	w.at = fault{part: r.owner.part, line: r.line}
	opcode, operands := r.spelt.opcode, r.spelt.operands[0].text+", "+r.spelt.operands[1].text
	if strings.EqualFold(opcode, "jmp") || strings.EqualFold(opcode, "spl") && operands[0] != '#' {
		operands = strings.TrimSuffix(operands, ", 0")
	}
	if r.spelt.modifier != "" {
		opcode += "." + r.spelt.modifier
	}
	comment := r.comment
	if r.added != 0 {
		comment = "added by evolution"
	} else if w.forReading && r.modes == nil && r.isEdited() {
		comment = "changed by evolution"
	}
	if len(r.labels) == 0 {
		w.repeat(count, opcode, operands, comment)
		return
	}
	last := len(r.labels) - 1
	for _, label := range r.labels[:last] {
		w.out = append(w.out, label...)
		w.endLine()
	}
	w.line(r.labels[last], opcode, operands, comment)
}

func (r *row) isEdited() bool {
	at := r.owner.editIndex(r.spot())
	return at >= 0 && r.owner.edits[at] != edit{spot: r.spot()}
}

func (w *writer) repeat(count int, opcode, operands, comment string) {
	if count > 2 {
		w.line("", "for", strconv.Itoa(count), "")
		w.line("", opcode, operands, comment)
		w.line("", "rof", "", "")
		return
	}
	for range count {
		w.line("", opcode, operands, comment)
	}
}

func (w *writer) line(label, opcode, operands, comment string) {
	const opcodeWidth, operandsWidth = 6, 26
	w.column(label, w.labelWidth)
	w.column(opcode, opcodeWidth)
	if w.forReading && comment != "" {
		w.column(operands, operandsWidth)
		w.comment(comment)
		return
	}
	w.out = append(w.out, operands...)
	w.endLine()
}

func (w *writer) column(word string, width int) {
	w.out = append(append(w.out, word...), ' ')
	if w.forReading {
		w.out = append(w.out, strings.Repeat(" ", max(0, width-len(word)))...)
	}
}

func (w *writer) introduce(in *instance) {
	w.comment(in.part.title())
	for _, about := range in.part.about {
		w.comment(about)
	}
}

// introduceInline introduces the inline parts that begin at a row, the outermost first.
func (w *writer) introduceInline(in *instance, r *row) {
	if in.slot.inline && in.rows[0] == r {
		w.introduceInline(in.holder, r)
		w.introduce(in)
	}
}

// pmarsDirectives are the words that pMARS obeys at the start of a comment.
var pmarsDirectives = []string{"redcode", "name", "author", "date", "version", "assert", "debug", "trace", "break"}

// comment keeps a user's text a comment: short enough for pMARS to read with its line,
// with no backslash to swallow the next, and set off so that it is no directive.
func (w *writer) comment(comment string) {
	const longest = 120
	if !w.forReading {
		return
	}
	comment = text.Line(comment)
	comment = strings.TrimRight(strings.ToValidUTF8(comment[:min(len(comment), longest)], ""), `\ `)
	for _, directive := range pmarsDirectives {
		if strings.HasPrefix(strings.ToLower(strings.TrimSpace(comment)), directive) {
			comment = "- " + comment
		}
	}
	w.out = append(append(w.out, "; "...), comment...)
	w.endLine()
}

func (w *writer) blankLine() {
	if w.forReading {
		w.endLine()
	}
}

func (w *writer) endLine() {
	for len(w.out) > 0 && w.out[len(w.out)-1] == ' ' {
		w.out = w.out[:len(w.out)-1]
	}
	w.out = append(w.out, '\n')
	if w.forReading {
		w.origins = append(w.origins, w.at)
	}
}

// describe names the design: "Table quickscan, then Shared boot (Silk paper, Dwarf)".
func (b *builder) describe() string {
	engine := b.root.held[engineSlot].describe()
	if opening := b.root.held[openingSlot]; opening != nil {
		return opening.describe() + ", then " + engine
	}
	return engine
}

func (in *instance) describe() string {
	var held []string
	for _, other := range in.held {
		// An inserted part that has no rival says nothing about the design.
		if other != nil && (other.slot.early || len(other.slot.candidates) > 1) {
			held = append(held, other.describe())
		}
	}
	if held == nil {
		return in.part.name
	}
	return in.part.name + " (" + strings.Join(held, ", ") + ")"
}
