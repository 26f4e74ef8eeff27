package redcode_test

import (
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

func TestPMARSLoadsWhatIsMadeLoadable(t *testing.T) {
	t.Parallel()
	game, err := redcode.New(redcode.Presets()["94nop"])
	if err != nil {
		t.Fatal(err)
	}
	pmars, long := newReference(t), strings.Repeat("word ", 60)
	for name, c := range map[string]struct{ source, kept string }{
		"a comment":               {"mov 0, 1 ; " + long + "last\njmp -1", "word last\n"},
		"one word":                {"mov 0, 1 ;" + strings.Repeat("é", 300), "éé"},
		"a directive at the wrap": {"mov 0, 1\n; " + strings.Repeat("x", 195) + " assert 0 ;" + long, "assert 0"},
		"the strategy":            {";strategy " + long + "\r\nmov 0, 1\r\n", "\r\n;strategy word"},
		"an assert":               {";assert 1 ; " + long + "\nmov 0, 1", ";assert 1 ; word"},
		"a range":                 {strings.Repeat("n", 150) + " equ 4 ; 1..9 ; " + long + "\nmov 0, 1", "equ 4 ; 1..9"},
		"spaces":                  {"mov 0," + strings.Repeat(" ", 300) + "1 ; on" + strings.Repeat(" ", 300), "mov 0, 1 ; on"},
		"joined lines":            {"mov 0, \\\n" + strings.Repeat(" ", 200) + "1 ; " + long[:100], "word"},
		"prose round the code":    {long + "\n;redcode\nmov 0, 1\nend\n" + long, "word"},
		"CR alone":                {strings.Repeat("; note\r", 60) + "mov 0, 1\r", "note"},
		"other spaces":            {"\u00a0mov\u00a00, 1 ; a\u00a0b\n\x1a", "a\u00a0b"},
	} {
		source := sim.Source{Text: c.source}
		loadable, err := game.Loadable(source)
		if err != nil || !strings.Contains(loadable, c.kept) {
			t.Fatalf("%s: %v\n%s", name, err, loadable)
		}
		if again, _ := game.Loadable(sim.Source{Text: loadable}); again != loadable {
			t.Errorf("%s: it changes again, to\n%s", name, again)
		}
		output, messages, err := pmars.list(t, game.Rules(), loadable)
		if err != nil || !sameListing(game, testkit.Assemble(t, game, source), output) {
			t.Errorf("%s: %v: %s%s\n%s", name, err, messages, output, loadable)
		}
	}
}

func TestCodePastTheLimitsOfPMARSIsNamed(t *testing.T) {
	t.Parallel()
	game, err := redcode.New(redcode.Presets()["94nop"])
	if err != nil {
		t.Fatal(err)
	}
	half := strings.Repeat("+0", 70)
	for source, want := range map[string]string{
		"jmp 0\nmov 0, 1" + half + half:          "a.red:2: pMARS cannot read",
		"jmp 0\nmov 0, 1" + half + "\\\n" + half: "a.red:2: pMARS cannot read",
		"a\nb\nc\nd\ne\nf\ng\nh jmp a":           "a.red:8: pMARS takes at most 7 labels",
	} {
		if _, err := game.Loadable(sim.Source{Name: "a.red", Text: source}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gave %v", source, err)
		}
		warrior := testkit.Assemble(t, game, sim.Source{Text: source})
		if got := game.PrintSource(source, warrior, sim.Header{}); got != game.PrintLabelled(warrior, sim.Header{}) {
			t.Errorf("%q is printed as %q", source, got)
		}
	}
}
