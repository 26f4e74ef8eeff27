package redcode

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
)

// maxCommentBytes keeps a comment within the 255 bytes of a line that pMARS can
// read. 0.9.2 would take the remainder for code, and 0.9.5 would hang.
const maxCommentBytes = 200

// Print gives source that pMARS loads as the same warrior. With a header, it is
// a whole entry for a hill.
func (g *Game) Print(warrior sim.Warrior, header sim.Header) string {
	w := warrior.(*Warrior)
	const lineBytes = len("MOV.AB #-1234, #-1234\n")
	out := make([]byte, 0, lineBytes*(len(w.instructions)+2))
	mailed := header != sim.Header{}
	if mailed {
		out = g.appendHeader(out, header)
	}
	if len(w.instructions) == 0 {
		return string(out)
	}
	if !g.rules.ICWS88 {
		out = appendDirective(out, "ORG ", int64(w.start))
		if w.hasPIN {
			out = appendDirective(out, "PIN ", w.pin)
		}
	}
	for _, in := range w.instructions {
		out = g.appendInstruction(out, in)
	}
	if g.rules.ICWS88 {
		out = appendDirective(out, "END ", int64(w.start))
	} else if mailed {
		out = append(out, "END\n"...) // a mail's signature is then not code
	}
	return string(out)
}

func appendDirective(out []byte, keyword string, value int64) []byte {
	out = append(out, keyword...)
	if value == math.MinInt64 { // its digits alone are not a 64-bit number
		return fmt.Appendf(out, "%d-1\n", value+1)
	}
	return append(strconv.AppendInt(out, value, 10), '\n')
}

func (g *Game) appendInstruction(out []byte, in Instruction) []byte {
	out = append(out, in.Op.String()...)
	if !g.rules.ICWS88 {
		out = append(append(out, '.'), in.Modifier.String()...)
	}
	out = append(out, ' ', modeSigns[in.AMode])
	out = strconv.AppendInt(out, int64(Signed(in.A, g.rules.CoreSize)), 10)
	out = append(out, ',', ' ', modeSigns[in.BMode])
	out = strconv.AppendInt(out, int64(Signed(in.B, g.rules.CoreSize)), 10)
	return append(out, '\n')
}

func (g *Game) appendHeader(out []byte, header sim.Header) []byte {
	out = append(out, g.rules.hillLines()...)
	for _, credit := range [][2]string{{"name", header.Name}, {"author", header.Author}} {
		if lines := commentLines(credit[1]); len(lines) > 0 {
			out = fmt.Appendf(out, ";%s %s\n", credit[0], lines[0])
		}
	}
	for _, paragraph := range (sim.Source{Text: header.Comment}).Lines() {
		for _, line := range commentLines(paragraph) {
			out = fmt.Appendf(out, ";strategy %s\n", line)
		}
	}
	return fmt.Appendf(out, ";assert CORESIZE == %d\n", g.rules.CoreSize)
}

// commentLines makes a user's text safe to follow a semicolon: in pieces that
// pMARS reads whole, and with no final backslash to swallow the next line.
func commentLines(comment string) []string {
	var lines []string
	for rest := strings.TrimSpace(printable(comment)); rest != ""; {
		line := rest
		if len(line) > maxCommentBytes {
			end := maxCommentBytes
			for end > maxCommentBytes-utf8.UTFMax && !utf8.RuneStart(line[end]) {
				end--
			}
			line = line[:end]
			if space := strings.LastIndexByte(line, ' '); space > 0 {
				line = line[:space]
			}
		}
		rest = strings.TrimSpace(rest[len(line):])
		if strings.HasSuffix(line, `\`) {
			line += " ;"
		}
		lines = append(lines, line)
	}
	return lines
}

// printable is [text.Line], but keeps the bytes that are not UTF-8. They are
// letters in the 8-bit encoding of an old file, which pMARS passes on.
func printable(comment string) string {
	var out strings.Builder
	for comment != "" {
		_, size := utf8.DecodeRuneInString(comment)
		character := comment[:size]
		if utf8.ValidString(character) {
			character = text.Line(character)
		}
		out.WriteString(character)
		comment = comment[size:]
	}
	return out.String()
}
