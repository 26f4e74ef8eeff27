package redcodec

import (
	"fmt"
	"slices"
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/internal/codectest"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

func newGame(t testing.TB, rules redcode.Rules) *redcode.Game {
	t.Helper()
	game, err := redcode.New(rules)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func usesPSpace(warrior sim.Warrior) bool {
	return slices.ContainsFunc(warrior.(*redcode.Warrior).Instructions(), func(in redcode.Instruction) bool {
		return in.Op == redcode.LDP || in.Op == redcode.STP
	})
}

func TestChildrenAreLegalUnderAnyRules(t *testing.T) {
	all := redcode.Presets()
	all["least"] = redcode.Rules{CoreSize: 2, Cycles: 1, Processes: 1, Length: 1, Distance: 1}
	all["two lines"] = redcode.Rules{CoreSize: 7, Cycles: 9, Processes: 2, Length: 2, Distance: 2, ICWS88: true, EvolvePSpace: true}
	all["most"] = redcode.Rules{CoreSize: redcode.MaxCoreSize, Cycles: 9, Processes: 9, Length: 1000, Distance: 1000}
	for name, rules := range all {
		t.Run(name, func(t *testing.T) {
			game := newGame(t, rules)
			codec, want := New(game, genome.Examples{}), rules.EvolvePSpace && !rules.ICWS88
			got := slices.ContainsFunc(codectest.Breed(t, game, codec), usesPSpace)
			for r, draws := codectest.Stream(2), 0; want && !got && draws < 100_000; draws++ {
				got = usesPSpace(codec.Random(r)) // it is rare
			}
			if got != want {
				t.Errorf("P-space used: %v, want %v", got, want)
			}
		})
	}
}

func assemble(t testing.TB, game *redcode.Game, text string) sim.Warrior {
	t.Helper()
	return testkit.Assemble(t, game, sim.Source{Name: "test.red", Text: text})
}

func TestEveryOperatorBreedsFromAFullSeed(t *testing.T) {
	for _, preset := range []string{"nano", "lp"} {
		game := newGame(t, redcode.Presets()[preset])
		seed := assemble(t, game, "i for MAXLENGTH\n mov.i #i, >CORESIZE/2-i\n rof")
		codec, r := New(game, genome.Examples{Fragments: []sim.Warrior{seed}}), codectest.Stream(1)
		for _, operator := range codec.Operators() {
			children := 0
			for range 20 {
				if operator.Apply(r, seed, codec.Random(r)) != nil {
					children++
				}
			}
			if children < 10 && operator.Name != "join" {
				t.Errorf("%s: %s made %d children in 20 tries", preset, operator.Name, children)
			}
		}
	}
}

func TestSeedsThatTheCodecWouldNotMakeStillBreed(t *testing.T) {
	game := newGame(t, redcode.Presets()["94nop"])
	startsOutside, err := game.NewWarrior(make([]redcode.Instruction, 2), 4000)
	if err != nil {
		t.Fatal(err)
	}
	seeds := []sim.Warrior{startsOutside, assemble(t, game, "ldp #0, 1\n stp #1, #2")}
	for _, child := range codectest.Breed(t, game, New(game, genome.Examples{Priors: seeds, Fragments: seeds}), seeds...) {
		if usesPSpace(child) {
			t.Fatalf("a child uses P-space:\n%s", game.Print(child, sim.Header{}))
		}
	}
}

func TestRemovalKeepsReferencesAndTheStart(t *testing.T) {
	const source = `
		org go
gate	dat 0, bomb+1
		%s
go		spl 1
		%s
loop	mov bomb, >gate
		%s
		djn.f loop, <-3000
bomb	dat 2, #1`
	game := newGame(t, redcode.Presets()["94nop"])
	want := assemble(t, game, fmt.Sprintf(source, "", "", ""))
	for i := range 3 {
		gaps := []any{"", "", ""}
		gaps[i] = "nop 0"
		got := New(game, genome.Examples{}).Removals(assemble(t, game, fmt.Sprintf(source, gaps...)))[i+1]
		if got.Code() != want.Code() {
			t.Errorf("without gap %d:\n%s", i, game.Print(got, sim.Header{}))
		}
	}
}

func TestLoreShapesPriorsButIsNotCopied(t *testing.T) {
	game := newGame(t, redcode.Presets()["94nop"])
	teacher := assemble(t, game, "div.x }1234, *1234")
	// The decoy outnumbers the code, yet counts for one line.
	decoy := assemble(t, game, "for 100\n mod.x }1, *1\n rof")
	count := func(examples genome.Examples) (divs, mods, constants int) {
		codec, r := New(game, examples), codectest.Stream(1)
		for range 2000 {
			for _, in := range codec.Random(r).(*redcode.Warrior).Instructions() {
				switch {
				case in.A == 1234 || in.B == 1234:
					constants++
				case in.Op == redcode.DIV:
					divs++
				case in.Op == redcode.MOD:
					mods++
				}
			}
		}
		return divs, mods, constants
	}
	untaught, _, _ := count(genome.Examples{})
	divs, mods, constants := count(genome.Examples{Priors: append(slices.Repeat([]sim.Warrior{teacher}, 30), decoy)})
	if divs < 10*untaught || mods > divs/5 || constants > 10 {
		t.Errorf("%d DIVs (%d untaught), %d MODs, and the examples' constant %d times", divs, untaught, mods, constants)
	}
}

func TestFragmentsAreCopied(t *testing.T) {
	game := newGame(t, redcode.Presets()["94nop"])
	isFragment := func(operator genome.Operator) bool { return operator.Name == "fragment" }
	if slices.ContainsFunc(New(game, genome.Examples{}).Operators(), isFragment) {
		t.Error("the operator is listed without fragments")
	}
	donor := assemble(t, game, "div.x }1234, *1234")
	operators := New(game, genome.Examples{Fragments: []sim.Warrior{donor}}).Operators()
	child := operators[slices.IndexFunc(operators, isFragment)].Apply(codectest.Stream(1), assemble(t, game, "spl 0\n mov 0, 1\n jmp -1"), nil)
	if !slices.Contains(child.(*redcode.Warrior).Instructions(), donor.(*redcode.Warrior).Instructions()[0]) {
		t.Errorf("the fragment is missing from:\n%s", game.Print(child, sim.Header{}))
	}
}

func TestJoinRunsBothParents(t *testing.T) {
	game := newGame(t, redcode.Presets()["94nop"])
	const first, second = "one mov 0, 1\n", "ptr dat 0, 99\n %s\ntwo mov 2, >ptr\n jmp two\n"
	parent, mate := assemble(t, game, first), assemble(t, game, fmt.Sprintf(second, "org two"))
	want := assemble(t, game, first+fmt.Sprintf(second, "org go\ngo spl one"))
	operators, r := New(game, genome.Examples{}).Operators(), codectest.Stream(1)
	join := operators[slices.IndexFunc(operators, func(operator genome.Operator) bool { return operator.Name == "join" })]
	for range 50 {
		if join.Apply(r, parent, mate).Code() == want.Code() {
			return
		}
	}
	t.Errorf("no child was:\n%s", game.Print(want, sim.Header{}))
}

func TestMostRandomWarriorsLiveAlone(t *testing.T) {
	for name, rules := range redcode.Presets() {
		game := newGame(t, rules)
		if share := codectest.LivingShare(game, New(game, genome.Examples{})); share < 0.5 {
			t.Errorf("%s: only %.2f live", name, share)
		}
	}
}

func BenchmarkCodec(b *testing.B) {
	codectest.Benchmark(b, New(newGame(b, redcode.Presets()["94nop"]), genome.Examples{}))
}
