package improve

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/align"
	"github.com/evolve/evolve/sim"
)

// A scriptWriter copies a user's script, and changes clauses on the way.
type scriptWriter struct {
	text   string
	frozen []bool // for each line
	indent string // of one level
	out    []byte
	copied int
}

// dropped stands where a clause was, until it is known whether its line is left empty.
const dropped = "\x00"

var (
	firstIndent = regexp.MustCompile(`(?m)^[ \t]+\b`)
	noMoreCode  = regexp.MustCompile(`^[ \t]*(?://.*|#.*)?(?:\n|$)`)
	droppedLine = regexp.MustCompile(`(?m)^[ \t]*\x00[ \t\x00]*(?:\n|\z)|\x00 ?`)
)

func scriptEditor(parent *draft) editor {
	text := strings.Join(parent.lines, "\n")
	routines, originals := locateRoutines(text, parent.Warrior), printedRoutines(parent.codec.original.Warrior)
	indent := cmp.Or(firstIndent.FindString(text), "  ")
	blank := scriptWriter{text: text, frozen: robotComments.frozen(parent.lines), indent: indent}
	return func(target sim.Warrior) []string {
		w, wanted := blank, printedRoutines(target)
		for _, r := range routines {
			var clauses []clause
			if at := findRoutine(wanted, r.name); at >= 0 {
				clauses = wanted[at].clauses
			} else if findRoutine(originals, r.name) >= 0 {
				continue // the user's own stays, though nothing calls it
			}
			if !w.rewrite(r.clauses, clauses) {
				return nil
			}
		}
		w.copyTo(len(text))
		written := []string{strings.TrimRight(droppedLine.ReplaceAllString(string(w.out), ""), "\n")}
		for _, r := range wanted {
			if findRoutine(routines, r.name) < 0 {
				written = append(written, w.print(r))
			}
		}
		return strings.Split(strings.Join(written, "\n")+text[len(strings.TrimRight(text, "\n")):], "\n")
	}
}

// rewrite gives false where a clause that must change has a comment inside it.
func (w *scriptWriter) rewrite(old, wanted []clause) bool {
	const gap = 2
	cost := func(i, j int) int {
		a, b := old[i], wanted[j]
		if a.text == b.text {
			return unless(a.depth == b.depth, 1)
		}
		return 2*gap - 1 + unless(a.text[len(a.text)-1] == b.text[len(b.text)-1], 2)
	}
	for _, p := range align.Lists(len(old), len(wanted), gap, cost) {
		if p.Old == align.None {
			w.insert(wanted[p.New])
			continue
		}
		was, want := old[p.Old], clause{text: dropped, depth: old[p.Old].depth}
		if p.New != align.None {
			want = wanted[p.New]
		}
		w.copyTo(was.begin)
		if line := strings.TrimRight(string(w.out), " \t"); was.depth != want.depth && strings.HasSuffix(line, "\n") {
			w.out = append(w.out[:len(line)], strings.Repeat(w.indent, want.depth)...)
		}
		if was.text == want.text {
			w.copyTo(was.end)
			continue
		}
		for line := range strings.Lines(w.text[was.begin:was.end]) {
			if _, comment := robotComments.cut(line); comment != "" {
				return false
			}
		}
		w.out, w.copied = append(w.out, want.text...), was.end
	}
	return true
}

func (w *scriptWriter) copyTo(end int) {
	if end > w.copied {
		w.out, w.copied = append(w.out, w.text[w.copied:end]...), end
	}
}

// insert gives a clause a line of its own, unless more code follows on this one.
func (w *scriptWriter) insert(c clause) {
	rest := noMoreCode.FindString(w.text[w.copied:])
	if rest == "" || strings.HasPrefix(c.text, "else") && len(w.out) > 0 && w.out[len(w.out)-1] == '}' {
		w.out = append(w.out, " "+c.text...)
		return
	}
	// It passes the comments below too, as far as the end of a freeze.
	for next := 0; rest != ""; rest = noMoreCode.FindString(w.text[next:]) {
		next = max(next, w.copied) + len(rest)
		w.copyTo(next - len(rest) + len(strings.TrimSuffix(rest, "\n")))
		if !w.frozen[strings.Count(w.text[:w.copied], "\n")+1] {
			break
		}
	}
	w.out = append(w.out, "\n"+strings.Repeat(w.indent, c.depth)+c.text...)
}

// print gives a new function, with a line end before each line.
func (w *scriptWriter) print(r routine) string {
	var text strings.Builder
	for _, c := range r.clauses {
		if strings.HasPrefix(c.text, "else") {
			text.WriteString(" " + c.text)
		} else {
			text.WriteString("\n" + strings.Repeat(w.indent, c.depth) + c.text)
		}
	}
	return text.String()
}

// unless is a cost that is paid unless two things are the same.
func unless(same bool, cost int) int {
	if same {
		return 0
	}
	return cost
}
