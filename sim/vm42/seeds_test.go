package vm42

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

func TestAConstantSaysWhatItSpells(t *testing.T) {
	t.Parallel()
	game := newGame(t, "vm42")
	// The child stores "st r9, 505" and "zjmp %0" at 100, one half by way of another register, and runs them.
	warrior := champion(t, game, "ld %57673985, r2|ld %-116850688, r3|ld %167770880, r5|fork %:child|ld %0, r16|zjmp %0|"+
		"child: st r3, r4|st r2, 62|st r4, 61|ld %0, r16|zjmp %45")
	source := game.PrintLabelled(warrior, warrior.Header())
	for _, want := range []string{
		`ld %57673985, r2	# spells the start of "st r9, 505", at 100`,
		`ld %-116850688, r3	# spells the end of "st r9, 505" and "zjmp %0", at 100`,
		`ld %167770880, r5	# the bytes 09 ff fb 00, which begin with "zjmp %-5"`,
		"ld %0, r16",
	} {
		if !strings.Contains(source, want+"\n") {
			t.Errorf("no line is %s, in\n%s", want, source)
		}
	}
}

func TestAChampionKeepsTheWordsOfItsSeed(t *testing.T) {
	t.Parallel()
	game := newGame(t, "vm42")
	const seed = "# By a student\n" + header + `
# Sign it.
sign:	st r1, 23	; alive + 1
	aff r1	# a pause
	ld %0, r16	# the carry
	ld %5, r2	# five

# Stay alive.
alive:
	live %0	# signed above
	zjmp %:alive	# for ever
# The end
`
	const want = header + `
# Labels and comments are those of the seed mine.s, and may not allow for the changes.
# By a student

# Sign it.
sign:	st r1, 25	# writes into alive + 1
	ld %0, r16	# the carry
	ld %6, r2	# changed by evolution
	add r2, r2, r2	# added by evolution

# Stay alive.
alive:	live %0	# signed above
	zjmp %:alive	# for ever
# The end
`
	child := champion(t, game, "st r1, 25|ld %0, r16|ld %6, r2|add r2, r2, r2|a: live %0|zjmp %:a")
	other := sim.Source{Name: "other.s", Text: header + "aff r1\naff r2\naff r3\naff r4\n"}
	for _, text := range []string{seed, strings.ReplaceAll(seed, "\n", "\r\n"), "\ufeff" + seed} {
		if got := game.PrintLikeSeed(child, child.Header(), []sim.Source{other, {Name: "mine.s", Text: text}}); got != want {
			t.Errorf("got\n%s", got)
		}
	}
	if got := game.PrintLikeSeed(child, child.Header(), []sim.Source{other}); got != game.PrintLabelled(child, child.Header()) {
		t.Errorf("a seed that it is not like gives\n%s", got)
	}
	// An export that becomes a seed gathers no second set of remarks.
	again := game.PrintLikeSeed(child, child.Header(), []sim.Source{{Name: "export.s", Text: want}})
	if strings.Count(again, "of the seed") != 1 || strings.Count(again, "alive + 1") != 1 || strings.Contains(again, "evolution") {
		t.Errorf("got\n%s", again)
	}
}

func TestMutantsOfTheBuiltInChampionsPrintAsTheirCode(t *testing.T) {
	t.Parallel()
	game, r := newGame(t, "vm42"), rand.New(rand.NewPCG(5, 0))
	paths, _ := filepath.Glob(filepath.Join(testkit.Root(), "configs/hills/vm42/*.s"))
	for _, path := range paths {
		seed := testkit.Source(t, path)
		code := testkit.Assemble(t, game, seed).Code()
		for edits := range 3 {
			source := game.PrintLikeSeed(&Warrior{code: code}, sim.Header{Name: "n"}, []sim.Source{seed})
			again, warnings, err := game.Assemble(sim.Source{Text: source}, sim.Use{})
			if err != nil || again.Code() != code || edits == 0 && len(warnings) > 0 || strings.Contains(fmt.Sprint(warnings), "already defined") {
				t.Fatalf("%x does not come back (%v, %v) from\n%s", code, err, warnings, source)
			}
			for _, line := range seed.Lines() {
				if _, comment := cutComment(line); edits == 0 && !strings.Contains(source, strings.TrimPrefix(comment, "# ")) {
					t.Errorf("the export of %s lacks %q", filepath.Base(path), comment)
				}
			}
			if edits == 0 && strings.Contains(source, "; spells") {
				t.Errorf("%s says of a constant what it does not spell:\n%s", filepath.Base(path), source)
			}
			at := r.IntN(len(code))
			code = code[:at] + code[min(at+r.IntN(12), len(code)):]
		}
	}
}
