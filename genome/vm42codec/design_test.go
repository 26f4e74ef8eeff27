package vm42codec

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/isa"
)

func newCodec(t testing.TB, length int) *codec {
	t.Helper()
	return New(newGame(t, length), genome.Examples{}).(*codec)
}

func randomDesign(t testing.TB, r *rand.Rand) *design {
	t.Helper()
	c := newCodec(t, isa.MaxCode)
	p := c.randomPlan(r)
	fitted, fits := c.fit(r, p).(*design)
	if !fits {
		t.Fatalf("%v does not fit", p)
	}
	return fitted
}

func TestADesignIsRestoredAndItsSourceAssembles(t *testing.T) {
	c, r := newCodec(t, isa.MaxCode), rand.New(rand.NewPCG(6, 0))
	for range 20 {
		saved := randomDesign(t, r)
		restored, err := c.Restore(saved.Genome())
		if err != nil || restored.(*design).plan != saved.plan || restored.Code() != saved.Code() {
			t.Fatalf("%s gave %v, %v", saved.Genome(), restored, err)
		}
		source := saved.Source(sim.Header{Name: "colony"})
		if testkit.Assemble(t, c.game, sim.Source{Text: source}).Code() != saved.Code() {
			t.Fatalf("%s is not the code of\n%s", saved.Genome(), source)
		}
	}
}

func TestRestoreRefusesABadPlan(t *testing.T) {
	good := randomDesign(t, rand.New(rand.NewPCG(7, 0)))
	changed := func(change func(*plan, trait)) string {
		bad := *good
		for t := range traits {
			change(&bad.plan, t)
		}
		return bad.Genome()
	}
	for want, saved := range map[string]string{
		"reading":        "[",
		`needs "levels"`: strings.Replace(good.Genome(), "levels", "floors", 1),
		`needs "lives"`:  changed(func(p *plan, _ trait) { p[lives] = 1 << 30 }),
		`needs "raids"`:  changed(func(p *plan, _ trait) { p[raids] = -1 }),
		"over the limit": changed(func(p *plan, t trait) { p[t] = traitRanges[t].most }),
	} {
		if _, err := newCodec(t, isa.MaxCode).Restore(saved); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAChangedPlanCanBeRestored(t *testing.T) {
	c, r := newCodec(t, isa.MaxCode), rand.New(rand.NewPCG(8, 0))
	for _, operator := range c.planOperators() {
		parent, children := sim.Warrior(randomDesign(t, r)), 0
		for range 200 {
			if child := operator.Apply(r, parent, randomDesign(t, r)); child != nil {
				restored, err := c.Restore(child.(*design).Genome())
				if err != nil || restored.Code() != child.Code() || child.Code() == parent.Code() {
					t.Fatalf("%s made %v: %v", operator.Name, child.(*design).plan, err)
				}
				parent, children = child, children+1
			}
		}
		if children < 100 {
			t.Errorf("%s made only %d children in 200 tries", operator.Name, children)
		}
	}
}

func TestShortColoniesFitAndHaveNoOutposts(t *testing.T) {
	c, r := newCodec(t, 200), rand.New(rand.NewPCG(9, 0))
	for range 50 {
		if colony, fits := c.fit(r, c.randomPlan(r)).(*design); !fits || colony.plan.hasOutposts() || len(colony.Code()) > c.length {
			t.Fatalf("got %v", colony)
		}
	}
}
