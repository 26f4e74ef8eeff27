package vm42codec

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42"
	"github.com/evolve/evolve/sim/vm42/isa"
)

func newGame(t testing.TB, length int) *vm42.Game {
	t.Helper()
	rules := vm42.Presets()["vm42"]
	rules.Length = length
	game, err := vm42.New(rules)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// champion assembles lines that "|" separates.
func champion(t testing.TB, lines string) sim.Warrior {
	t.Helper()
	return testkit.Assemble(t, newGame(t, isa.MaxCode), sim.Source{Text: ".name \"\"\n.comment \"\"\n" + strings.ReplaceAll(lines, "|", "\n")})
}

func champions(t testing.TB, pattern string) (all []sim.Warrior) {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		all = append(all, testkit.Assemble(t, newGame(t, isa.MaxCode), testkit.Source(t, path)))
	}
	if len(all) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	return all
}

func builtIn(t testing.TB) []sim.Warrior {
	return champions(t, filepath.Join(testkit.Root(), "configs/hills/vm42/*.s"))
}

func TestAnyChampionIsReadAndWrittenUnchanged(t *testing.T) {
	for _, warrior := range champions(t, filepath.Join(testkit.Shared(t, "games/vm42"), "[ce]*/*.cor")) {
		if code := warrior.Code(); write(read(code, parentSource), len(code)) != code {
			t.Errorf("%s changed", warrior.Header().Name)
		}
	}
}

func TestLinksSurviveInsertionAndDeletion(t *testing.T) {
	// "*" stands where a line comes and goes. The stores of r2 stay at -100 and 500.
	for _, test := range []struct{ without, with string }{
		{"sti r1,%:l,%1|l: live %0|zjmp %:l", "sti r1,%:l,%1|*|l: live %0|zjmp %:l"},
		{"l: live %0|fork %:l|and :l,:m,r2|m: lfork %:l", "l: live %0|*|fork %:l|and :l,:m,r2|m: lfork %:l"},
		{"st r1,6|live %0", "st r1,9|*|live %0"},
		{"st r2,-100|st r2,495", "*|st r2,-103|st r2,492"},
		{"sti r1,r2,%:l|l: lfork %2042", "sti r1,r2,%:l|*|l: lfork %2039"},
		{"st r2,-511", "*|st r2,-511"}, // its place would be out of reach
	} {
		without, with := champion(t, test.without).Code(), champion(t, strings.Replace(test.with, "*", "aff r1", 1)).Code()
		place := slices.Index(strings.Split(test.with, "|"), "*")
		if got := write(slices.Insert(read(without, parentSource), place, newGene(isa.Aff, register(1))), len(without)); got != with {
			t.Errorf("inserting into %s: got %x, want %x", test.without, got, with)
		}
		if got := write(slices.Delete(read(with, parentSource), place, place+1), len(with)); got != without && test.without != "st r2,-511" {
			t.Errorf("deleting from %s: got %x, want %x", test.with, got, without)
		}
	}
}

func TestRemovalsSendJumpsToTheNextLine(t *testing.T) {
	removals := New(newGame(t, isa.MaxCode), genome.Examples{}).Removals(champion(t, "l: aff r1|live %0|zjmp %:l"))
	if len(removals) != 3 || removals[0].Code() != champion(t, "l: live %0|zjmp %:l").Code() {
		t.Errorf("got %q", removals)
	}
}

func TestChildrenAreLegalAndRepeatable(t *testing.T) {
	for _, length := range []int{isa.MaxSize, 100, isa.MaxCode} {
		game := newGame(t, length)
		empty, _ := game.Decode("")
		pool := []sim.Warrior{empty}
		if length == isa.MaxCode {
			pool = append(pool, builtIn(t)...)
		}
		codec, r := New(game, genome.Examples{Priors: pool, Fragments: builtIn(t)}), rand.New(rand.NewPCG(1, 0))
		for range 20 {
			pool = append(pool, codec.Random(r))
		}
		made := map[string]int{}
		for round := range 3600 {
			operator, parent, mate := pick(r, codec.Operators()), pick(r, pool), pick(r, pool)
			child := operator.Apply(rand.New(rand.NewPCG(2, uint64(round))), parent, mate)
			if child == nil {
				continue
			}
			made[operator.Name]++
			again := operator.Apply(rand.New(rand.NewPCG(2, uint64(round))), parent, mate)
			unspellable := slices.ContainsFunc(read(child.Code(), parentSource), func(g gene) bool { return g.raw || !g.Valid() })
			if len(child.Code()) > length || unspellable || child.Code() == parent.Code() || again.Code() != child.Code() {
				t.Fatalf("%s made %x of %x", operator.Name, child.Code(), parent.Code())
			}
			pool[1+r.IntN(len(pool)-1)] = child
		}
		for _, operator := range codec.Operators() {
			// Edits soon leave no design in the pool, so the operators of plans have a test of their own.
			takesCode := !slices.Contains([]string{"adjust", "redraw", "mix"}, operator.Name)
			if length > isa.MaxSize && takesCode && made[operator.Name] < 20 {
				t.Errorf("at length %d, %s made only %d children", length, operator.Name, made[operator.Name])
			}
		}
	}
}

func TestMostRandomChampionsReportThemselves(t *testing.T) {
	game, r := newGame(t, isa.MaxCode), rand.New(rand.NewPCG(3, 0))
	codec, idle := New(game, genome.Examples{}), champion(t, "ld %0,r2|zjmp %0")
	wins := 0
	for range 100 {
		match, err := game.NewMatch([]vm42.Player{{Number: 1, Warrior: codec.Random(r)}, {Number: 2, Warrior: idle}})
		if err != nil {
			t.Fatal(err)
		}
		if report, _ := match.Run(t.Context(), 12_000); report.Winner.Number == 1 {
			wins++
		}
	}
	if wins < 70 {
		t.Errorf("%d of 100 beat a champion that never lives", wins)
	}
}

func TestColoniesOutlastALoneSurvivorWithoutRunningAway(t *testing.T) {
	game, r := newGame(t, isa.MaxCode), rand.New(rand.NewPCG(5, 0))
	arena, lone, results := game.NewArena(), champion(t, "st r1,13|ld %0,r2|l: live %0|zjmp %:l"), make([]sim.Result, 1)
	wins := 0
	for i := range 100 {
		colony := randomDesign(t, r).Program()
		if err := arena.Play(t.Context(), colony, lone, []int{i % 2}, results); err != nil || results[0].Cut {
			t.Fatalf("%+v (%v) for\n%s", results[0], err, game.Print(colony, sim.Header{}))
		}
		if results[0].Outcome == sim.Win {
			wins++
		}
	}
	if wins < 90 {
		t.Errorf("only %d of 100 win", wins)
	}
}

func TestDistance(t *testing.T) {
	codec := New(newGame(t, isa.MaxCode), genome.Examples{})
	a := champion(t, "st r1,6|l: live %0|ld %0,r2|zjmp %:l")
	near, far := champion(t, "st r1,6|l: live %0|ld %0,r3|zjmp %:l"), champion(t, "add r4,r5,r6|sub r7,r8,r9")
	if same, little, apart := codec.Distance(a, a), codec.Distance(a, near), codec.Distance(a, far); same != 0 || little <= 0 || little > 0.5 || apart != 1 {
		t.Errorf("got %v, %v and %v", same, little, apart)
	}
}

func BenchmarkOperators(b *testing.B) {
	pool, r := builtIn(b), rand.New(rand.NewPCG(4, 0))
	operators := New(newGame(b, isa.MaxCode), genome.Examples{}).Operators()
	for b.Loop() {
		pick(r, operators).Apply(r, pick(r, pool), pick(r, pool))
	}
}
