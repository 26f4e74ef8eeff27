package improve_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/genome/improve"
	"github.com/evolve/evolve/sim"
)

func TestParseRanges(t *testing.T) {
	got, err := improve.ParseRanges([]string{"step=9:1, 20..40 by 4,50,gap", "step = -3..-9", "far=min(a,b,c)..CORESIZE-1,step"})
	want := map[string]string{"step": "1..9,20..40 by 4,50,-9..-3", "gap": "", "far": "min(a,b,c)..CORESIZE-1"}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
	for _, bad := range []string{"", "step=3", "step=", "step=1..", "step=1...5", "1..5", "step,1..5", "step=1..5,"} {
		if got, err := improve.ParseRanges([]string{bad}); err == nil {
			t.Errorf("%q gave %q", bad, got)
		}
	}
}

const tunable = "step equ %d\r\ngap equ %d ; 1..3\r\n; freeze\r\nfixed equ 7\r\n;thaw\r\n;assert step != 14\r\nadd #step, gap\r\njmp -1, fixed\r\n"

func TestATunerDrawsJustTheValuesThatAreAllowed(t *testing.T) {
	game, _ := openGame(t, "tiny")
	for _, c := range []struct {
		ranges map[string]string
		want   string
	}{
		{map[string]string{"step": "10..18 by 4,CORESIZE-1"}, "10 2, 18 2, 799 2"},
		{map[string]string{"step": "40..41", "gap": ""}, "40 1, 40 2, 40 3, 41 1, 41 2, 41 3"},
	} {
		tuner, err := improve.NewTuner(game, sim.Source{Text: fmt.Sprintf(tunable, 40, 2)}, c.ranges)
		if err != nil {
			t.Fatal(err)
		}
		r, bred := rand.New(rand.NewPCG(1, 2)), []sim.Warrior{tuner.Seed}
		got, want := map[string]bool{}, map[string]bool{}
		for try := range 150 {
			operator := tuner.Operators()[try%len(tuner.Operators())]
			if child := operator.Apply(r, bred[r.IntN(len(bred))], bred[r.IntN(len(bred))]); child != nil {
				bred, got[tuner.Source(child)] = append(bred, child), true
			}
		}
		for values := range strings.SplitSeq(c.want, ", ") {
			var step, gap int
			if _, err := fmt.Sscan(values, &step, &gap); err != nil {
				t.Fatal(err)
			}
			want[fmt.Sprintf(tunable, step, gap)] = true
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q:\n%s", c.ranges, diff)
		}
	}
}

func TestWhatCannotBeTunedIsNamed(t *testing.T) {
	game, _ := openGame(t, "tiny")
	for want, ranges := range map[string]map[string]string{
		"a.red:4: fixed is frozen": {"fixed": ""},
		"did you mean step?":       {"stpe": ""},
		"found no values":          {"step": "14..14"},
		`"SIZE" is not`:            {"step": "1..SIZE"},
		"stride must be":           {"step": "1..9 by 0"},
	} {
		_, err := improve.NewTuner(game, sim.Source{Name: "a.red", Text: fmt.Sprintf(tunable, 40, 2)}, ranges)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", ranges, err)
		}
	}
}

func TestATunerReadsNoBreakSpacesAndKeepsThoseOfComments(t *testing.T) {
	game, _ := openGame(t, "tiny")
	typed := strings.ReplaceAll(" step equ 4 ; 4..8 by 4\n add #step, 1\n", " ", "\u00a0")
	tuner, err := improve.NewTuner(game, sim.Source{Text: typed}, nil)
	if err != nil {
		t.Fatal(err)
	}
	child := tuner.Operators()[0].Apply(rand.New(rand.NewPCG(1, 2)), tuner.Seed, nil)
	if child == nil {
		t.Fatal("the constant was not found")
	}
	if got := tuner.Source(child); got != " step equ 8 ;\u00a04..8\u00a0by\u00a04\n add #step, 1\n" {
		t.Errorf("got %q", got)
	}
}
