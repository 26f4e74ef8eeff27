package mars

import (
	"regexp"
	"testing"
)

func TestFaultsHaveTheLinesThatScriptsLookFor(t *testing.T) {
	t.Parallel()
	const message = `(        .*\n)+`
	for _, c := range []struct{ source, file, want string }{
		{"jmp 0\n  mov 0\n", "-", `Error in line 2: 'mov 0'\n        standard input:2:3: MOV needs.*\n(` + message + `)?Number of errors: 1\n\n`},
		{"equ 1\njmp far\n", "-", `Warning in line 1: 'equ 1'\n` + message + `Error in line 2: 'jmp far'\n` + message +
			`Number of errors: 1\nNumber of warnings: 1\n\n`},
		{"; no code\n", "-", `Warning:\n` + message + `Number of warnings: 1\n\n`},
		{"", "missing\nError", `Error:\n        open missing.*\n`},
		{"jmp 0\n", "-", ``},
	} {
		if got := runMars(t, c.source, "-bV", c.file); !regexp.MustCompile("^" + c.want + "$").MatchString(got.stderr) {
			t.Errorf("%q gives\n%s", c.source, got.stderr)
		}
	}
}
