package macro

import (
	"fmt"
	"strings"
	"testing"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
)

// doubling defines e01 to stand for 2 to the power n ones. Each body is a format of the next number.
func doubling(n int, body string) (source string) {
	for i := 1; i <= n; i++ {
		source += fmt.Sprintf("e%02d equ "+body+"\n", i, i+1)
	}
	return source + fmt.Sprintf("e%02d equ 1\n", n+1)
}

// bothPasses gives the bytes that they were charged.
func bothPasses(text string) (int, error) {
	source := sim.Source{Text: text}
	p := newProgram(lex.Read(source, lex.Current).Lines, Language{Opcodes: []string{"DAT"}, Version: lex.Current}, &lex.Report{Source: source})
	err := p.expand()
	for i := 0; err == nil && i < len(p.Statements); i++ {
		_, err = p.Resolve(p.Statements[i])
	}
	return p.bytesRead, err
}

func TestDoublingIsRefusedBeforeItIsExpanded(t *testing.T) {
	t.Parallel()
	const sum = "e%02d+e%02[2]d"
	chain := doubling(59, sum)
	for name, source := range map[string]string{
		"operand": chain + "dat e01", "late": "dat e01\n" + chain, "assert": chain + "dat 0\n;assert e01", "count": chain + "for e01\nrof",
		"start": chain + "dat 0\nend e01", "after an opcode's EQU": chain + "op equ dat\nop e01", "pasted": chain + "i for 1\ndat e&i\nrof",
		"whole line": chain + "line equ dat e01\nline", "each under the limit": doubling(17, sum) + "dat e01+e01, e01",
		"tenfold": doubling(9, "e%02d"+strings.Repeat(" e%02[2]d", 9)) + "dat e01",
	} {
		if read, err := bothPasses(source); err == nil || !strings.Contains(err.Error(), "2 MiB") || read > 2*len(source) {
			t.Errorf("%s: after %d bytes: %v", name, read, err)
		}
	}
	small := doubling(8, sum)
	for name, source := range map[string]string{
		"in a FOR": small + "for 9999\ndat e01\nrof", "late, in a FOR": "for 2000\ndat e01\nrof\n" + small,
		"lines": strings.Replace(doubling(59, "e%02d\nequ e%02[2]d"), "equ 1", "equ dat 1", 1) + "e01",
	} {
		if read, err := bothPasses(source); err == nil || !strings.Contains(err.Error(), "over the limit") || read > maxExpandedBytes/20 {
			t.Errorf("%s: after %d bytes: %v", name, read, err)
		}
	}
	for _, source := range []string{chain + "dat e50", small + "op equ dat\nfor 50\nop e01\nrof", chain + "dat.e01 0", chain + "e equ e01\ni for 1\ndat e&i&i\nrof\ne0101 equ 1"} {
		if _, err := bothPasses(source); err != nil {
			t.Error(err)
		}
	}
}
