package improve_test

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/improve"
	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

func openGame(t *testing.T, rules string) (sim.Game, genome.Codec) {
	t.Helper()
	preset, err := games.Find(rules)
	if err != nil {
		t.Fatal(err)
	}
	game, err := preset.New(preset.Machine(), sim.ReadSource)
	if err != nil {
		t.Fatal(err)
	}
	return game, preset.Codec(game, genome.Examples{})
}

// aiming is a codec whose one operator gives a target.
type aiming struct {
	genome.Codec
	target sim.Warrior
}

func (a aiming) Operators() []genome.Operator {
	return []genome.Operator{{Name: "aim", Weight: 1, Apply: func(*rand.Rand, sim.Warrior, sim.Warrior) sim.Warrior { return a.target }}}
}

func TestAChangeKeepsAllThatItCanOfTheText(t *testing.T) {
	const header = ".name \"n\"\n.comment \"c\"\n"
	for _, c := range []struct{ name, rules, source, target, want string }{
		{
			"a mode", "tiny",
			"step equ 4\r\ntop: ADD  #step, 1 ; on\r\n MOV 2, @top\r\n jmp top\r\n",
			"add.ab #4, 1\nmov.i 2, <-1\njmp -2",
			"step equ 4\r\ntop: ADD  #step, 1 ; on\r\n MOV 2, <top  ; evolve: changed from MOV 2, @top\r\n jmp top\r\n",
		},
		{
			"no-break spaces", "tiny", ";freeze\u00a0this\nspl\u00a00\n;thaw\u00a0\nmov\u00a02,\u00a0@3\n", "spl 0\nmov 2, <3",
			";freeze\u00a0this\nspl 0\n;thaw\u00a0\nmov 2, <3  ; evolve: changed from mov 2, @3\n",
		},
		{
			"prose above ;redcode", "tiny", "One for you\nthe end is\n;redcode\na spl 1\nb mov 0, 1\nend a\n", "org 1\nspl 1\nmov 0, 2",
			"One for you\nthe end is\n;redcode\na spl 1\nb mov 0, 2  ; evolve: changed from b mov 0, 1\nend b  ; evolve: changed from end a\n",
		},
		{
			"a mode that would change the modifier", "tiny", "mov 2, 3\njmp -1", "mov.i #2, 3\njmp -1",
			"mov.i #2, 3  ; evolve: changed from mov 2, 3\njmp -1",
		},
		{
			"a new line, round which labels move", "tiny",
			"top add #4, bomb\n; throw\n    mov bomb, @bomb\n    jmp -2\nbomb dat 7\n",
			"add #4, 4\nmov 3, <3\nmov 2, @2\njmp -3\ndat 7",
			"top add #4, bomb\n    mov.i bomb, <bomb  ; evolve: added\n; throw\n    mov bomb, @bomb\n    jmp top  ; evolve: changed from jmp -2\nbomb dat 7\n",
		},
		{
			"a dropped line leaves its label", "tiny", "top nop 0 ; wait\n    mov 5, <9\n    jmp top\n", "mov 5, <9\njmp -1",
			"; evolve: removed top nop 0 ; wait\ntop mov 5, <9  ; evolve: changed from mov 5, <9\n    jmp top\n",
		},
		{
			"the start", "tiny", "a spl 1\nb mov 0, 1\n end a ; go\n", "org 1\nspl 1\nmov 0, 1",
			"a spl 1\nb mov 0, 1\n end b ; go  ; evolve: changed from end a\n",
		},
		{
			"a new line below a freeze", "tiny", "; Freeze\n spl 0\n;thaw\n mov 0, 1\n", "spl 0\nnop 5, 5\nmov 0, 1",
			"; Freeze\n spl 0\n;thaw\n nop.f 5, 5  ; evolve: added\n mov 0, 1\n",
		},
		{
			"earlier marks go", "tiny", "spl 0 ; go  ; evolve: added\n; evolve: removed nop 0\nmov 0, 1\n", "spl 0\nmov 0, 2",
			"spl 0 ; go\nmov 0, 2  ; evolve: changed from mov 0, 1\n",
		},
		{
			"no comment for the controller", "koth", "copy MOV bomb #-1\n JUMP copy 0\nbomb DAT 0 0\n", "mov 2 #-9\njmp -1 0\ndat 0 0",
			"copy MOV bomb #-9\n JUMP copy 0\nbomb DAT 0 0\n",
		},
		{
			"a longer instruction", "vm42",
			header + "top:\tld 0, r2 # zero\n\tzjmp %:top\n", header + "top: ld %0, r2\nzjmp %:top\n",
			header + "top:\tld %0, r2 # zero  # evolve: changed from top: ld 0, r2\n\tzjmp %:top\n",
		},
		{
			"French, in its own layout", "robots",
			"// Moi\nmon_tour\n{\n\tsi libre() { avancer(); } // va\n\ttourner(1)\n}\ndef libre() { retourne is_tile_empty(1, 0) }\n",
			"def libre { return is_tile_empty(2, 0) }\nmy_turn { if (libre()) { move_forward() } repeat(2) { turn(1) } }",
			"// Moi\nmon_tour\n{\n\tsi libre() { avancer(); } // va\n\trepeat(2) {  // evolve: added\n\t\ttourner(1)\n\t}  // evolve: added\n}\n" +
				"def libre() { return is_tile_empty(2, 0) }  // evolve: changed from def libre() { retourne is_tile_empty(1, 0) }\n",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			game, plain := openGame(t, c.rules)
			target := testkit.Assemble(t, game, sim.Source{Text: c.target})
			codec, err := improve.New(game, aiming{plain, target}, sim.Source{Text: c.source})
			if err != nil {
				t.Fatal(err)
			}
			child, _ := codec.Operators()[0].Apply(nil, codec.Original(), nil).(genome.Design)
			if child == nil {
				t.Fatal("there is no child")
			}
			if got := child.Source(sim.Header{}); got != c.want || child.Code() != target.Code() {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

// Each has a comment NOTE on a line of its own, and frozen lines.
var samples = map[string]string{
	"tiny": `;redcode-tiny
;name Sample
;author Someone
; NOTE
step  equ 44 ; 4..396 by 8
      spl    0
;freeze
top   add.ab #step, aim
aim   mov    bomb, 2*step
;thaw
      djn.f  top, <-50
i     for 2
      dat    i, i
      rof
bomb  dat    <1
      end    top
`,
	"88":   ";name Sample\n; NOTE\ntop add #4, bomb\n;freeze\n mov bomb, @bomb\n;thaw\n jmp top\nbomb dat #0\n end top\n",
	"koth": "// NOTE\ntop mov bomb #-1\n; freeze\n    add step top\n; thaw\n    jmp top 0\nbomb dat 0 0\nstep dat 0 -3\n",
	"vm42": `.name "Sample"
.comment "by # Someone"
# NOTE
	sti r1, %:alive, %1
#freeze
	ld %0, r2
#thaw
alive:
	live %1	# again
	st r2, 200
	zjmp %:alive
`,
	"robots": `// NOTE
my_turn {
    #freeze
    face_east()
    #thaw
    if (near()) { sword_swing() }
    else {
        if is_tile_empty(1, 0) {
            move_forward() // on
        }
    }
    turn("left")
}

def near() { return scan_tile(1, 0) = "enemy" }
`,
}

var frozenBlock = regexp.MustCompile(`(?s)\n[^\n]*freeze\n.*thaw\n`)

func TestDescendantsKeepTheirCreditAndFrozenLines(t *testing.T) {
	for rules, text := range samples {
		t.Run(rules, func(t *testing.T) {
			game, plain := openGame(t, rules)
			codec, err := improve.New(game, plain, sim.Source{Text: text})
			if err != nil {
				t.Fatal(err)
			}
			if got := codec.Original().Source(sim.Header{Name: "Other"}); got != text {
				t.Fatalf("the file came back as\n%s", got)
			}
			const tries = 150
			r, bred := rand.New(rand.NewPCG(1, 2)), []sim.Warrior{codec.Original()}
			for try := range tries {
				operator := codec.Operators()[try%len(codec.Operators())]
				parent, mate := bred[r.IntN(len(bred))], bred[r.IntN(len(bred))]
				child, _ := operator.Apply(r, parent, mate).(genome.Design)
				if child == nil {
					continue
				}
				bred = append(bred, child)
				source := child.Source(sim.Header{})
				again, warnings, err := game.Assemble(sim.Source{Text: source}, sim.Use{})
				if err != nil || len(warnings) > 0 || again.Code() != child.Code() || again.Header().Name != codec.Original().Header().Name {
					t.Fatalf("%s: %v %v\n%s", operator.Name, err, warnings, source)
				}
				if frozenBlock.FindString(source) != frozenBlock.FindString(text) || !strings.Contains(source, " NOTE\n") {
					t.Fatalf("%s changed what must stay:\n%s", operator.Name, source)
				}
				if restored, err := codec.Restore(child.Genome()); err != nil || restored.Source(sim.Header{}) != source {
					t.Fatalf("%v: this was not restored:\n%s", err, source)
				}
			}
			if len(bred) < tries/2 {
				t.Errorf("only %d of %d tries gave a child", len(bred), tries)
			}
			for _, damaged := range []string{"", "x", "9999", "-1", "+" + game.Print(codec.Original().Program(), sim.Header{})} {
				if _, err := codec.Restore(damaged); err == nil {
					t.Errorf("the genome %q was restored", damaged)
				}
			}
		})
	}
}

func TestAFreezeThatWouldNotHoldIsNamedWithItsLine(t *testing.T) {
	for _, c := range []struct {
		rules, source, message string
		line                   int
	}{
		{"tiny", "spl 0\n; FREEZE\nmov 0, 1", "no ;thaw after it", 2},
		{"tiny", ";freeze\nspl 0\n;freeze\nmov 0, 1\n;thaw", "before the next one, on line 3", 1},
		{"tiny", ";frezee\nspl 0\n;thaw", "no ;freeze before it", 3},
		{"tiny", "spl 0 ;freeze\nmov 0, 1\n;thaw", "a line of its own", 1},
		{"koth", "jmp 0 0\r\n//freeze\r\n", "no ;thaw after it", 2},
		{"vm42", ".name \"a\"\n.comment \"\"\n#freeze the loop\nlive %1\n", "no #thaw after it", 3},
		{"robots", "my_turn {\n  // freeze\n}", "no //thaw after it", 2},
	} {
		game, plain := openGame(t, c.rules)
		_, err := improve.New(game, plain, sim.Source{Text: c.source})
		if fault, ok := errors.AsType[*sim.Error](err); !ok || fault.Line != c.line || !strings.Contains(fault.Message, c.message) {
			t.Errorf("%q gave %v", c.source, err)
		}
	}
	game, plain := openGame(t, "tiny")
	if _, err := improve.New(game, plain, sim.Source{Text: "spl 0 ; freeze the enemy\nmov 0, 1"}); err != nil {
		t.Errorf("prose gave %v", err)
	}
}
