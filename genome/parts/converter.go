package parts

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/sim"
)

// A converter rewrites a warrior's lines as those of a part.
type converter struct {
	codec *codec
	lines []line
	// addresses has the first instruction of each line that gives any, and length counts them all.
	addresses map[int]int
	length    int
	// names are all the words in use, and counts those in a FOR's count.
	names, counts map[string]bool
	// constants are the EQUs for the numbers that were in operands.
	constants []string
}

func newConverter(c *codec, source sim.Source, start int) *converter {
	cells := c.game.MapSource(source, sim.Use{})
	v := &converter{
		codec: c, lines: codeLines(cutLines(source)), length: len(cells),
		addresses: map[int]int{}, names: map[string]bool{}, counts: map[string]bool{},
	}
	for address, cell := range slices.Backward(cells) {
		v.addresses[cell.Line] = address
	}
	for _, l := range v.lines {
		for _, word := range cutWords(l.text[:l.restEnd]) {
			v.names[word], v.counts[word] = true, v.counts[word] || l.keyword == "FOR"
		}
	}
	if start < len(cells) {
		v.labelStart(cells[start].Line)
	}
	return v
}

// labelStart gives the first line to run a label, where ORG or END names it by a number or as START.
func (v *converter) labelStart(number int) {
	label := ""
	for i, l := range v.lines {
		if (l.keyword == "ORG" || l.keyword == "END") && !l.canStartPart() {
			label = cmp.Or(label, v.newName("begin"))
			v.lines[i] = cutLine(l.number, l.typed[:l.restAt]+" "+label+l.typed[l.restEnd:])
		}
	}
	if at := slices.IndexFunc(v.lines, func(l line) bool { return l.number == number }); label != "" && at >= 0 {
		v.lines = slices.Insert(v.lines, at, cutLine(0, label))
	}
}

// write freezes all the instructions, unless the file has chosen which to freeze.
func (v *converter) write(header []string) string {
	var body, end []string
	frozen, freezes := false, false
	for _, l := range v.lines {
		typed := strings.TrimRight(l.typed, " \t\r\n\x1a")
		switch word, _ := l.directive(); {
		case l.keyword == "END":
			end = []string{typed}
		case l.keyword == "PIN", slices.Contains(header, typed), strings.HasPrefix(word, "redcode"), slices.Contains(headerWords, word):
		case word == "freeze" || word == "thaw":
			body, frozen, freezes = append(body, typed), word == "freeze", true
		case word == "use" || word == "insert" || word == "weight":
			body = append(body, "; "+l.comment) // prose, which a part would obey
		case l.keyword == "EQU":
			body = append(body, v.constant(l, frozen))
		case isOpcode(l.keyword) && !frozen:
			body = append(body, strings.TrimRight(v.instruction(l), " \t\r\n\x1a"))
		default:
			body = append(body, typed)
		}
	}
	code := strings.Trim(strings.Join(body, "\n"), "\n")
	if !freezes {
		code = ";freeze\n" + code + "\n;thaw"
	}
	paragraphs := []string{strings.Join(header, "\n"), strings.Join(v.constants, "\n"), strings.Join(append([]string{code}, end...), "\n")}
	return strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n") + "\n"
}

// headerWords begin the lines that the part's own header replaces, or that are only for a hill.
var headerWords = []string{"name", "author", "role", "tuned", "kill", "password", "newpasswd"}

// constant gives an EQU that is a plain number a range, unless it has one that holds the number.
func (v *converter) constant(l line, frozen bool) string {
	code := l.text[:l.restEnd]
	value, err := strconv.Atoi(strings.Join(cutWords(l.rest()), ""))
	ranges, _ := cutRange(l.comment)
	switch varies := err == nil && !frozen && len(l.labels) > 0; {
	case varies && v.isRangeOf(ranges, value):
		return code + " ; " + l.comment
	case varies:
		return strings.TrimSuffix(code+" ; "+v.rangeFor(l.labels[0], value)+" ; "+l.comment, " ; ")
	case ranges != "" || threeDots.MatchString(l.comment):
		return code + " ; ; " + l.comment // so that it is not taken for a range
	}
	return strings.TrimSuffix(code+" ; "+l.comment, " ; ")
}

// isRangeOf does not hold for a bare list, which may be the author's note of earlier values.
func (v *converter) isRangeOf(ranges string, value int) bool {
	spans, err := parseRange(ranges, 0, v.codec.rules.CoreSize)
	if err != nil || !slices.ContainsFunc(spans, func(s span) bool { return s.high != nil || s.grid != nil }) {
		return false
	}
	rules := v.codec.rulesScope()
	return rules.newDomain(spans).index(value) >= 0 && rules.fault == nil
}

// rangeFor gives one core's worth of values, or for a FOR's count those that could fit.
func (v *converter) rangeFor(name string, value int) string {
	switch size := v.codec.rules.CoreSize; {
	case v.counts[name] && value >= 0 && value <= v.codec.rules.Length:
		return "0..MAXLENGTH"
	case value > -size/2 && value <= size/2:
		return "1-CORESIZE/2..CORESIZE/2"
	case value > 0 && value < size:
		return "0..CORESIZE-1"
	default:
		return fmt.Sprintf("%d..%d", value-size/2+1, value+size/2)
	}
}

var wholeNumber = regexp.MustCompile(`\b\d+\b`)

// instruction gives a line with constants in place of its numbers. Those that belong to the
// warrior's structure stay: 0, a pointer to its own lines, and a small term beside a label.
func (v *converter) instruction(l line) string {
	const largestTerm = 10
	in, readable := cutInstruction(l)
	address, isCode := v.addresses[l.number]
	if !readable || !isCode {
		return l.typed
	}
	before := len(v.constants)
	for side := range in.operands {
		o := &in.operands[side]
		name := cmp.Or(strings.Join(l.labels, ""), strings.ToLower(l.keyword)) + "AB"[side:side+1]
		if value, err := strconv.Atoi(o.text); err != nil {
			o.text = wholeNumber.ReplaceAllStringFunc(o.text, func(digits string) string {
				if term, _ := strconv.Atoi(digits); term > largestTerm {
					return v.newConstant(name, term)
				}
				return digits
			})
		} else if pointsOut := address+value < 0 || address+value > v.length; value != 0 && (pointsOut || o.mode == "#") {
			o.text = v.newConstant(name, value)
		}
	}
	if len(v.constants) == before {
		return l.typed
	}
	return l.typed[:l.keywordAt] + in.String() + l.typed[l.restEnd:]
}

func (v *converter) newName(stem string) string {
	name := stem
	for number := 2; v.names[name]; number++ {
		name = stem + strconv.Itoa(number)
	}
	v.names[name] = true
	return name
}

func (v *converter) newConstant(stem string, value int) string {
	name := v.newName(stem)
	v.constants = append(v.constants, fmt.Sprintf("%-7s equ %-5d ; %s", name, value, v.rangeFor(name, value)))
	return name
}
