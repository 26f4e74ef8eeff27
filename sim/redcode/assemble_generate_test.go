package redcode_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// A sourceWriter makes up source that leans on the assembler's corners. About
// half of what it writes is good.
type sourceWriter struct {
	*rand.Rand
	icws88   bool
	counters []string
}

func (w *sourceWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }
func (w *sourceWriter) oneIn(n int) bool              { return w.IntN(n) == 0 }
func (w *sourceWriter) space() string                 { return w.pick("", "", "", " ", "\t") }

func (w *sourceWriter) term(depth int) string {
	switch n := w.IntN(20); {
	case n < 7:
		return fmt.Sprint(1 + w.IntN(12))
	case n < 11:
		return w.pick("top", "Top", "x", "_mid1", "step", "sum", "late")
	case n < 13 && len(w.counters) > 0:
		return w.pick(w.counters...)
	case n < 14:
		return w.pick("CURLINE", "CORESIZE", "MAXLENGTH", "ROUNDS", "WARRIORS",
			w.pick("VERSION", "READLIMIT", "WRITELIMIT", "PSPACESIZE"), "0", "007", "1 2", "r", "R", "s", "W")
	case n < 16:
		return w.pick("-", "-", "+", "!") + w.space() + w.term(depth)
	case depth == 0:
		return fmt.Sprint(w.IntN(9000))
	case n < 19:
		return "(" + w.expression(depth-1) + ")"
	}
	return "(" + w.pick("r", "S") + w.space() + "=" + w.expression(depth-1) + ")"
}

func (w *sourceWriter) expression(depth int) string {
	text := w.term(depth)
	for range w.IntN(1 + w.IntN(5)) {
		operator := w.pick("+", "-", "+", "-", "*", "*", "/", "%")
		if w.oneIn(6) {
			operator = w.pick("<", ">", "<=", ">=", "==", "!=", "&&", "||")
		}
		text += w.space() + operator + w.space() + w.term(depth)
	}
	return text
}

// chain is a long expression of small numbers, which tries the grouping alone.
func (w *sourceWriter) chain() string {
	text := fmt.Sprint(1 + w.IntN(9))
	for range 2 + w.IntN(7) {
		text += w.pick("+", "-", "-", "*", "*", "/", "%", "<", ">=", "==", "!=", "&&", "||") + fmt.Sprint(1+w.IntN(9))
	}
	return text
}

func (w *sourceWriter) operand() string {
	mode := w.pick("", "", "$", "#", "@", "<", ">", "*", "{", "}")
	if w.icws88 && !w.oneIn(20) {
		mode = w.pick("", "#", "<", "<", "<", "<", "@")
	}
	return mode + w.space() + w.expression(1)
}

func (w *sourceWriter) instruction() string {
	opcode := w.pick("mov", "MOV", "Add", "sub", "jmp", "jmz", "jmn", "djn", "spl", "slt", "cmp", "dat")
	if !w.icws88 || w.oneIn(30) {
		opcode = w.pick(opcode, opcode, w.pick("mul", "div", "mod", "seq", "sne", "nop", "ldp", "stp"))
		if w.oneIn(2) {
			opcode += w.pick(".", ".", ".", ".", ".", ". ", " .") + w.pick("a", "B", "ab", "BA", "f", "X", "i")
		}
	}
	if w.oneIn(6) {
		return w.pick("dat", "jmp", "spl") + " " + w.operand()
	}
	return opcode + " " + w.operand() + w.space() + "," + w.pick(" ", " ", "", "\\\n") + w.operand()
}

func (w *sourceWriter) lines(count, depth int) []string {
	var lines []string
	for range count {
		switch n := w.IntN(30); {
		case n < 3 && depth > 0:
			lines = append(lines, w.loop(depth)...)
		case n < 5:
			lines = append(lines, w.pick("pair", "one: pair", "half top", "half 1+CURLINE", "twice", "op.i 1, top", "nothing dat 1"))
		case n < 7:
			lines = append(lines, w.pick("org ", "ORG ", "pin ", ";assert 1+", "; Assert 1||")+w.expression(0))
		case n < 9:
			lines = append(lines, w.pick("", "; a comment", ";redcod", "; redcode", ";more \\", "top", "spare", "spare2:"))
		case n < 12 && len(w.counters) > 0:
			name := "cell&" + strings.Join(w.counters, "&")
			lines = append(lines, name+w.pick(" ", ": ", "\n")+w.pick("dat "+name, "equ "+w.expression(0)+"\ndat "+name, w.instruction()))
		default:
			lines = append(lines, w.pick("", "", "", "", "\t", "top ", "again: ")+w.instruction()+w.pick("", "", "", " ;note", " ;\\"))
		}
	}
	return lines
}

func (w *sourceWriter) loop(depth int) []string {
	if w.oneIn(4) {
		return []string{"for " + w.pick("0", "-1", "step<0"), w.pick("Prose, for all.", "not for you\nrof", "at: rof", "a b rof\nfor 0", "dat for"), "ROF"}
	}
	counter := []string{"j", "i"}[depth-1]
	lines := []string{w.pick("", "", "loop ", "loop\n") + counter + " for " + w.pick("1", "2", "3", "step-2", "CURLINE%3", "(r=2)")}
	w.counters = append(w.counters, counter)
	lines = append(lines, w.lines(1+w.IntN(2), depth-1)...)
	w.counters = w.counters[:len(w.counters)-1]
	return append(lines, w.pick("rof", "rof", "ROF junk, here", "tail rof"))
}

func (w *sourceWriter) source() string {
	if w.oneIn(3) {
		return "dat <" + w.chain() + ", <0\n"
	}
	lines := []string{
		w.pick("", "From: someone\n;redcode", ";REDCODE-94 verbose"),
		"step equ 4", "sum: EQU step+top", "nothing equ", "half equ mov 1,", "op equ mov",
		"pair equ dat <1, <CURLINE\n equ jmp top",
		"twice equ k for 2\n equ dat <k, <step\n equ rof",
	}
	body := w.lines(1+w.IntN(4), 2)
	for _, label := range []string{"top", "Top", "x", "_mid1"} {
		if at := w.IntN(2) * len(body); w.oneIn(2) {
			body = slices.Insert(body, at, label+" jmp 0")
		} else {
			body = slices.Insert(body, at, label+":", "spl 0")
		}
	}
	lines = append(append(lines, body...), "late equ "+w.pick("3", "step*2-1", "x-Top", "(top)"))
	lines = append(lines, w.pick("", "end", "END top", "last end last-1\nnot code, this", ";redcode\ndat 9"), "")
	return strings.ReplaceAll(strings.Join(lines, "\n"), "\n", w.pick("\n", "\n", "\r\n"))
}

var sourcePiece = regexp.MustCompile(`;.*|\w+|[ \t]+|(?s:.)`)

// mutate makes a few slips in a source: it drops, repeats or changes pieces.
func (w *sourceWriter) mutate(source string) string {
	// In the middle of a line, pMARS takes neither of these as we do.
	pieces := sourcePiece.FindAllString(strings.NewReplacer("\r", "", "\x1a", "").Replace(source), -1)
	for range 1 + w.IntN(3) {
		at := w.IntN(len(pieces))
		switch w.IntN(4) {
		case 0:
			pieces[at] = ""
		case 1:
			pieces[at] = pieces[w.IntN(len(pieces))]
		case 2:
			pieces[at] += " " + pieces[w.IntN(len(pieces))]
		default:
			pieces[at] += w.pick(" ", "\n", ":", "-", "*", ",", ".", "&", "\\\n", " for ", " rof ", " equ ", " end ", "\nfor 2\n", "\nrof\n")
		}
	}
	return strings.Join(pieces, "") + "\n\n"
}
