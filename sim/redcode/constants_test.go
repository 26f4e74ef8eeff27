package redcode_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/sim"
)

func TestConstantsAreTheEQUsOfPlainNumbers(t *testing.T) {
	const text = `above equ 1
;redcode
; caf` + "\xe9" + `
step  EQU 34 ; a comment
back: equ - 7
wide
      equ +170
later equ \
      9
split equ 1\
2
sum   equ step+1
two   equ 1
      equ 2
for 0
hidden equ 3
rof
i for 2
n&i   equ 5
rof
dat step
end
below equ 4`
	want := []string{`step "34" 34 in 0..79`, `back "- 7" -7 in -79..0`, `wide "+170" 170 in 160..239`, `later "9" 9 in 0..79`, `n01 "5" 5 in 0..79`}
	for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
		source := sim.Source{Text: strings.ReplaceAll(text, "\n", lineEnd)}
		var got []string
		for _, c := range gameOfPreset(t, "nano").Constants(source) {
			got = append(got, fmt.Sprintf("%s %q %d in %d..%d", c.Name, source.Text[c.Begin:c.End], c.Value, c.Min, c.Max))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("with %q (-want +got):\n%s", lineEnd, diff)
		}
	}
}
