package script_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/internal/scripttest"
	"github.com/evolve/evolve/sim/robots/script"
)

func parse(t testing.TB, text string) *script.Script {
	t.Helper()
	parsed, _, err := script.Parse(sim.Source{Name: "a.robot", Text: text})
	if err != nil {
		t.Fatalf("%v\nin\n%s", err, text)
	}
	return parsed
}

func sameTree(t testing.TB, want, got *script.Script) {
	t.Helper()
	if want.Encode() != got.Encode() {
		t.Fatal(cmp.Diff(want, got, cmpopts.EquateEmpty()))
	}
}

func TestAliases(t *testing.T) {
	for _, c := range []struct{ source, spellings string }{
		{"%s {}", "my_turn mon_tour mein_zug mi_turno minha_vez"},
		{"%s f {} my_turn {}", "def function definir définir fonction funktion funcion función função"},
		{"my_turn { %s (1) {} }", "if si wenn"},
		{"my_turn { if (1) {} %s { dig() } }", "else sinon sonst sino senão"},
		{"my_turn { %s (1) {} }", "repeat repeter répéter wiederhole repetir"},
		{"my_turn { %s (1) {} }", "while tantque solange mientras enquanto"},
		{"my_turn { %s 1 }", "return retourne retour zurück devuelve retorna"},
		{"my_turn { %s() }", "turn tourner girar"},
		{"my_turn { %s() }", "move_forward avancer avanzar"},
		{"my_turn { %s() }", "move_backward reculer retroceder"},
		{"my_turn { %s() }", "face_north regarder_nord mirar_norte"},
		{"my_turn { %s() }", "face_south regarder_sud mirar_sur"},
		{"my_turn { %s() }", "face_east regarder_est mirar_este"},
		{"my_turn { %s() }", "face_west regarder_ouest mirar_oeste"},
		{"my_turn { %s() }", "dash charger embestir"},
		{"my_turn { %s(1, 2) }", "grenade lancer_grenade lanzar_granada"},
		{"my_turn { %s() }", "heal soigner curar"},
		{"my_turn { %s() }", "dig creuser cavar"},
		{"my_turn { %s(1) }", "say dire decir"},
	} {
		spellings := strings.Fields(c.spellings)
		for _, spelling := range spellings {
			t.Run(spelling, func(t *testing.T) {
				got := parse(t, fmt.Sprintf(c.source, spelling))
				sameTree(t, parse(t, fmt.Sprintf(c.source, spellings[0])), got)
				if !strings.Contains(got.String(), spellings[0]) {
					t.Errorf("printed as %s", got)
				}
			})
		}
	}
}

func TestScriptsAsUsersTypeThem(t *testing.T) {
	want := parse(t, "def f(a) { repeat(a) { dig() } }\nmy_turn {\n if (1 = 1 & 0.5) { f(2) }\n}")
	for name, text := range map[string]string{
		"CRLF":                  "def f(a) { repeat(a) { dig() } }\r\nmy_turn {\r\n if (1 = 1 & 0.5) { f(2) }\r\n}\r\n",
		"CR and comments":       "// mine\rdef f(a) { repeat(a) { dig() } } # digs\r\rmy_turn { if (1 = 1 & 0.5) { f(2) } }",
		"letter case":           "DEF f(a) { RÉPÉTER(a) { Dig() } } My_Turn { If (1 = 1 & 0.5) { f(2) } }",
		"decomposed accents":    "de\u0301finir f(a) { re\u0301pe\u0301ter(a) { dig() } } my_turn { if (1 = 1 & 0.5) { f(2) } }",
		"habits from C":         "def f(a) { repeat(a) { dig(); } }; def my_turn() { if (true == 1 && .5) { f(2); } }",
		"defined after its use": "my_turn\u00a0{\tif 1=1&0.50{f(02)}}def f(a){repeat a{dig()}}",
	} {
		t.Run(name, func(t *testing.T) { sameTree(t, want, parse(t, text)) })
	}
}

func TestPrecedence(t *testing.T) {
	for plain, bracketed := range map[string]string{
		"a | b & c = d + e * -f": "a | (b & (c = (d + (e * (-f)))))",
		"a / b - c < d & e | f":  "((((a / b) - c) < d) & e) | f",
		"a - b - c / d / e":      "(a - b) - ((c / d) / e)",
		"a -1":                   "a - (1)",
	} {
		sameTree(t, parse(t, "my_turn { x = "+bracketed+" }"), parse(t, "my_turn { x = "+plain+" }"))
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range []struct{ source, want, fix string }{
		// The manual's list.
		{"my_turn {}\n mon_tour {}", "2:2: a second entry point: the first is on line 1", "keep one"},
		{"my_turn {\n  move_forwrd()\n}", "2:3: unknown action or function move_forwrd", "did you mean move_forward?"},
		{"my_turn { x = scan_tile(1) }", "1:15: the getter scan_tile takes 2 arguments, not 1", "scan_tile(x, y)"},
		{"my_turn { get_pos_x(1) }", "1:11: the getter get_pos_x takes no arguments, not 1", "get_pos_x()"},
		{"my_turn { get_entity_x() }", "1:11: the getter get_entity_x takes 1 argument, not 0", "get_entity_x(id)"},
		{"my_turn { dire() }", "1:11: say needs a message", `say("message")`},
		{"my_turn { grenade(1) }", "1:11: grenade takes 0 or 2 arguments, not 1", "grenade(x, y)"},
		{"my_turn { bazooka(1, 2) }", "1:11: bazooka is not thrown, so it takes no target coordinates", "bazooka()"},
		{"my_turn { for (i = 0; i < 3; i++) {} }", "1:11: the language has no for loop", "repeat(n)"},
		{"my_turn { for i in [1, 2] {} }", "1:11: the language has no for loop", "repeat(n)"},
		// Others.
		{"", "1:1: the script has no entry point", "my_turn"},
		{"def f {}", "1:1: the script has no entry point", "my_turn"},
		{"myturn {}", "1:1: expected my_turn or def", "did you mean my_turn?"},
		{"mov 0, 1", "1:1: expected my_turn or def", "a robot script"},
		{"my_turn(a) {}", "1:1: the entry point takes no parameters", ""},
		{"my_turn {\n if (1) {\n}", "1:9: this { is never closed", ""},
		{"my_turn {\ndef f {} }", "2:1: def cannot be inside a block", "line 1"},
		{"my_turn { dig }", `1:11: "dig" alone is not a statement`, "dig()"},
		{"my_turn { wihle (1) {} }", `1:11: "wihle" is not a keyword`, "while"},
		{"my_turn { é = é + }", `1:19: expected a value, but found "}"`, ""},
		{"my_turn { move_forward(2) }", "1:11: move_forward takes no arguments, not 1", ""},
		{"my_turn { turn(1, 2, 3) }", "1:11: turn takes at most 1 argument", ""},
		{"my_turn { say(1, 2) }", "1:11: say takes one message", "+"},
		{"def f(a) {} my_turn { f() }", "1:23: the function f takes 1 argument, not 0", ""},
		{"def f {} def f {} my_turn {}", "1:14: the function f is defined twice", ""},
		{"def f(a, a) {} my_turn {}", "1:5: f has two parameters named a", ""},
		{"def charger {} my_turn {}", "1:5: charger already names the built-in dash", ""},
		{`my_turn { say("a) }`, "1:15: this string has no closing quote", ""},
		{"my_turn { say(“a”) }", "1:15: unexpected “", "straight double quotes"},
		{"d\xe9finir f {}", "1:2: this is not UTF-8 text", "UTF-8"},
		{"my_turn { x = 1.2.3 }", `1:15: "1.2.3" is not a number`, ""},
		{"my_turn { if (!x) {} }", "1:15: there is no ! operator", "= 0"},
		// The limits.
		{"my_turn { x = " + strings.Repeat("9", 400) + " }", "1:15: this number is too large", ""},
		{`my_turn { say("` + strings.Repeat("a", 1001) + `") }`, "1:15: this string is over the limit of 1,000 bytes", ""},
		{"my_turn { x = " + strings.Repeat("(", 500_000), "1:214: brackets are nested over the limit of 200", ""},
		{"my_turn {" + strings.Repeat("if 1 {", 200), "1:1209: brackets are nested over the limit of 200", ""},
		{"my_turn { x = " + strings.Repeat("-", 300) + "x }", "brackets are nested over the limit of 200", ""},
		{"my_turn { x = " + strings.Repeat("-", 500_000), "over the limit of 10,000 nodes", ""},
		{"my_turn {" + strings.Repeat("dig()", 10_000) + "}", "over the limit of 10,000 nodes", ""},
	} {
		_, _, err := script.Parse(sim.Source{Name: "a.robot", Text: c.source})
		if fault, ok := errors.AsType[*sim.Error](err); !ok || !strings.Contains(err.Error(), c.want) || !strings.Contains(fault.Fix, c.fix) {
			t.Errorf("want %q and %q, got %v", c.want, c.fix, err)
		}
	}
}

func TestScriptsAtTheLimitsAreAccepted(t *testing.T) {
	for _, text := range []string{
		"my_turn {" + strings.Repeat("if (1) {", 199) + strings.Repeat("}", 200),
		"my_turn {" + strings.Repeat("dig()", 9999) + "}",
		"my_turn { if (0) {}" + strings.Repeat(" else if (0) {}", 300) + "}",
	} {
		checkRoundTrips(t, parse(t, text))
	}
}

func TestWarnings(t *testing.T) {
	_, warnings, err := script.Parse(sim.Source{Name: "a", Text: "def f(p) { x = p } my_turn { if (x == enemy) { say(enemy) } }"})
	if err != nil || len(warnings) != 2 || !strings.Contains(warnings[0].Message, "== is read as =") ||
		!strings.HasPrefix(warnings[1].Error(), "a:1:39: enemy is never given a value") {
		t.Error(err, warnings)
	}
}

func TestStringsStayText(t *testing.T) {
	got := parse(t, "my_turn { say(\"\x1b[2J \\\" // \\\\\") }").String()
	if want := "my_turn {\n  say(\"\uFFFD[2J \\\" // \\\\\")\n}\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func checkRoundTrips(t testing.TB, tree *script.Script) {
	t.Helper()
	sameTree(t, tree, parse(t, tree.String()))
	decoded, err := script.Decode(tree.Encode())
	if err != nil || decoded.String() != tree.String() {
		t.Fatalf("%v: decoded\n%s\nas\n%s", err, tree, decoded)
	}
}

func TestPrintingThenParsingGivesTheSameTree(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		checkRoundTrips(t, scripttest.Random(r))
	}
}

func TestDecodeRefusesDamage(t *testing.T) {
	r, refused := rand.New(rand.NewPCG(7, 8)), 0
	for range 1000 {
		code := []byte(scripttest.Random(r).Encode())
		if _, err := script.Decode(string(code[:r.IntN(len(code))])); err == nil {
			t.Fatal("a code that was cut short was accepted")
		}
		code[r.IntN(len(code))] = byte(r.IntN(40))
		if tree, err := script.Decode(string(code)); err != nil {
			refused++
		} else {
			checkRoundTrips(t, tree)
		}
	}
	if refused < 500 {
		t.Errorf("only %d damaged codes were refused", refused)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("def f(a, b) { return -a / (b + 0.5) } // c\nmon_tour { si (f(1, 2) >= 1 | x) { dire(\"\\\"\") } sinon si 1 { return } }")
	f.Add("my_turn { repeat(2) { while (scan_tile(1, 0) != \"enemy\") { x = grenade(-(1), 2); } } }")
	f.Fuzz(func(t *testing.T, text string) {
		tree, _, err := script.Parse(sim.Source{Name: "a.robot", Text: text})
		if err == nil {
			checkRoundTrips(t, tree)
		} else if fault, ok := errors.AsType[*sim.Error](err); !ok || fault.Line == 0 || fault.Column == 0 {
			t.Fatalf("a fault without a place: %v", err)
		}
	})
}

func FuzzDecode(f *testing.F) {
	r := rand.New(rand.NewPCG(9, 10))
	for range 4 {
		f.Add(scripttest.Random(r).Encode())
	}
	f.Fuzz(func(t *testing.T, code string) {
		if tree, err := script.Decode(code); err == nil {
			checkRoundTrips(t, tree)
		}
	})
}
