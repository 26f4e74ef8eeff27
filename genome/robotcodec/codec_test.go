package robotcodec

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots"
	"github.com/evolve/evolve/sim/robots/script"
)

func newGame(t testing.TB, length int) *robots.Game {
	t.Helper()
	rules := robots.Presets()["robots"]
	rules.Length, rules.Cycles = length, 5
	game, err := robots.New(rules, nil)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func assemble(t testing.TB, game sim.Game, text string) sim.Warrior {
	t.Helper()
	return testkit.Assemble(t, game, sim.Source{Text: text})
}

func hill(t testing.TB, game sim.Game) (warriors []sim.Warrior) {
	t.Helper()
	for _, name := range []string{"sentry", "gunner", "duelist"} {
		warriors = append(warriors, testkit.Assemble(t, game, testkit.Source(t, filepath.Join(testkit.Root(), "configs/hills/robots", name+".robot"))))
	}
	return warriors
}

func size(warrior sim.Warrior) int { return warrior.(*robots.Warrior).Script().Size() }

// drift breeds with no selection, and checks that every operator makes children.
func drift(t *testing.T, codec genome.Codec, population []sim.Warrior, births int, check func(parent, child sim.Warrior)) {
	t.Helper()
	r, operators, made := rand.New(rand.NewPCG(1, 2)), codec.Operators(), map[string]int{}
	for len(population) < 12 {
		population = append(population, codec.Random(r))
	}
	for birth := range births {
		operator, parent := operators[birth%len(operators)], pick(r, population...)
		var mate sim.Warrior
		if operator.Crosses {
			mate = pick(r, population...)
		}
		seed := r.Uint64()
		child, twin := operator.Apply(rand.New(rand.NewPCG(seed, 0)), parent, mate), operator.Apply(rand.New(rand.NewPCG(seed, 0)), parent, mate)
		if parent.(*robots.Warrior).Script().Encode() != parent.Code() {
			t.Fatalf("%s changed its parent", operator.Name)
		}
		if child == nil {
			continue
		}
		if child.Code() != twin.Code() || child.Code() == parent.Code() {
			t.Fatalf("%s is not repeatable, or gave its parent back", operator.Name)
		}
		made[operator.Name]++
		check(parent, child)
		population[3+r.IntN(len(population)-3)] = child // the first three stay, so that it never dwindles away
	}
	for _, operator := range operators {
		if made[operator.Name] < births/len(operators)/5 {
			t.Errorf("%s made only %d children", operator.Name, made[operator.Name])
		}
	}
}

func TestChildrenOfRandomScriptsAreWellTypedAndWithinTheLength(t *testing.T) {
	game := newGame(t, 300)
	drift(t, New(game, genome.Examples{}), nil, 600, func(parent, child sim.Warrior) {
		replay := game.Replay(child, parent, 0)
		sim.Finish(replay)
		failed := slices.ContainsFunc(replay.Frame().Log, func(e sim.Event) bool { return strings.Contains(e.Text, "type error") })
		if failed || size(child) > 300 {
			t.Fatalf("size %d, type error %v:\n%s", size(child), failed, game.Print(child, sim.Header{}))
		}
	})
}

func TestChildrenOfWrittenScriptsPrintAndDecode(t *testing.T) {
	game := newGame(t, 600)
	written := hill(t, game)
	drift(t, New(game, genome.Examples{Priors: written, Fragments: written}), slices.Clone(written), 800, func(_, child sim.Warrior) {
		if _, err := game.Decode(child.Code()); err != nil {
			t.Fatal(err)
		}
		if source := game.Print(child, sim.Header{}); assemble(t, game, source).Code() != child.Code() {
			t.Fatalf("this comes back changed:\n%s", source)
		}
	})
}

func TestPruningChangesNoResultOfBredScripts(t *testing.T) {
	game := newGame(t, 500)
	arena, starts := game.NewArena(), sim.Spread(game.Starts(nil, nil))[:8]
	play := func(a, b sim.Warrior) (results [8]sim.Result) {
		if err := arena.Play(t.Context(), a, b, starts, results[:]); err != nil {
			t.Fatal(err)
		}
		for i := range results {
			results[i].Work = 0 // which less code may lower
		}
		return results
	}
	drift(t, New(game, genome.Examples{}), nil, 600, func(parent, child sim.Warrior) {
		if play(child, parent) != play(game.Simplify(child), parent) {
			t.Fatalf("pruning changes\n%s", game.Print(child, sim.Header{}))
		}
	})
}

func TestOperatorsTakeAnEmptyScript(t *testing.T) {
	game := newGame(t, 10)
	empty, r, made := assemble(t, game, "my_turn {}"), rand.New(rand.NewPCG(3, 4)), 0
	for _, operator := range slices.Repeat(New(game, genome.Examples{}).Operators(), 20) {
		if operator.Apply(r, empty, empty) != nil {
			made++
		}
	}
	if made == 0 {
		t.Error("nothing grows from it")
	}
}

func TestGraftBringsTheFunctionsThatItNeeds(t *testing.T) {
	game := newGame(t, 100)
	parent := survey(assemble(t, game, "my_turn {}"))
	mate := survey(assemble(t, game, "def f { g() } def g { f() } def h {} my_turn { f() }"))
	child := breeder{Rand: rand.New(rand.NewPCG(5, 6))}.graft(parent, mate)
	if err := child.Check(); err != nil || len(child.Functions) != 2 {
		t.Errorf("%v:\n%s", err, child)
	}
}

func TestLinkKeepsJustTheHelpersInUse(t *testing.T) {
	own := assemble(t, newGame(t, 100), "def abs(n) { return 1 } def gap_y { return 7 } def mine {} my_turn {}").(*robots.Warrior).Script()
	linked := link(&script.Script{Functions: own.Functions, Entry: script.New(script.Block, call("face_along_y"))})
	var names []string
	for _, function := range linked.Functions {
		names = append(names, function.Name)
	}
	if !slices.Equal(names, []string{"gap_y", "face_along_y", "mine"}) || !strings.Contains(linked.String(), "return 7") {
		t.Errorf("got\n%s", linked)
	}
}

func TestFaceEnemyPaysOnlyToTurn(t *testing.T) {
	game := newGame(t, 200)
	warrior, err := robots.NewWarrior(link(&script.Script{Entry: script.New(script.Block,
		script.NewCall(script.FaceNorth), call("face_enemy"), call("face_enemy"))}))
	if err != nil {
		t.Fatal(err)
	}
	replay := game.Replay(warrior, warrior, 0)
	replay.Step()
	actions := slices.DeleteFunc(replay.Frame().Log, func(e sim.Event) bool { return e.Kind != sim.Action })
	if len(actions) != 2 || !strings.Contains(actions[1].Text, "face_east") {
		t.Error(actions)
	}
}

func TestMirror(t *testing.T) {
	game := newGame(t, 100)
	entry := func(body string) *script.Node {
		return assemble(t, game, "my_turn {"+body+"}").(*robots.Warrior).Script().Entry
	}
	got := xToY.of(entry(`if (get_pos_x() < 3 & scan_tile(1, 2) = "enemy") { face_east() turn("left") }`))
	if want := entry(`if (get_pos_y() < 3 & scan_tile(1, -2) = "enemy") { face_south() turn("right") }`); got.String() != want.String() {
		t.Errorf("got %s", got)
	}
}

func TestPriorsShapeTheDraws(t *testing.T) {
	share := func(priors ...sim.Warrior) float64 {
		draws := actionDraws(priors)
		all := len(draws)
		return float64(len(slices.DeleteFunc(draws, func(b script.Builtin) bool { return b != script.Kick }))) / float64(all)
	}
	kicker := assemble(t, newGame(t, 100), "my_turn {"+strings.Repeat("kick()", 500)+"}")
	if without, with := share(), share(kicker); without > 0.05 || with < 0.5 || with > 0.6 {
		t.Errorf("kick has a share of %v, and %v with the prior", without, with)
	}
}

func TestDistance(t *testing.T) {
	game := newGame(t, 100)
	codec, written := New(game, genome.Examples{}), hill(t, game)
	tweaked := assemble(t, game, strings.Replace(game.Print(written[0], sim.Header{}), "bazooka", "kick", 1))
	same, near, far := codec.Distance(written[0], written[0]), codec.Distance(written[0], tweaked), codec.Distance(written[0], written[1])
	apart := codec.Distance(assemble(t, game, "my_turn { dig() }"), assemble(t, game, "my_turn { x = 1 return }"))
	if same != 0 || near <= 0 || near > 0.1 || far < 0.5 || apart != 1 || far != codec.Distance(written[1], written[0]) {
		t.Error(same, near, far, apart)
	}
}

func TestRemovals(t *testing.T) {
	game := newGame(t, 100)
	var got []string
	for _, shorter := range New(game, genome.Examples{}).Removals(assemble(t, game, "my_turn { dig() repeat(2) { kick() } }")) {
		got = append(got, strings.Join(strings.Fields(game.Print(shorter, sim.Header{})), " "))
	}
	if !slices.Equal(got, []string{
		"my_turn { repeat(2) { kick() } }", "my_turn { dig() }", "my_turn { dig() kick() }", "my_turn { dig() repeat(2) { } }",
	}) {
		t.Errorf("%q", got)
	}
}

func BenchmarkBreed(b *testing.B) {
	codec, r := New(newGame(b, 500), genome.Examples{}), rand.New(rand.NewPCG(7, 8))
	operators, parent, mate := codec.Operators(), codec.Random(r), codec.Random(r)
	for size(parent) < 250 {
		parent = codec.Random(r)
	}
	for i := 0; b.Loop(); i++ {
		operators[i%len(operators)].Apply(r, parent, mate)
	}
}

func Example() {
	game, _ := robots.New(robots.Presets()["robots"], nil)
	warrior, _, _ := game.Assemble(sim.Source{Text: "my_turn { dash() kick() }"}, sim.Use{})
	fmt.Print(game.Print(New(game, genome.Examples{}).Removals(warrior)[0], sim.Header{}))
	// Output:
	// my_turn {
	//   kick()
	// }
}
