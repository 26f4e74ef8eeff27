package terminal

import (
	"strings"
	"testing"

	"github.com/evolve/evolve/runs"
)

func TestLineageKeepsSourceAsText(t *testing.T) {
	parent := runs.Warrior{ID: 1, Source: "<b>say(\"\\\"];\x1b[2J &lt;)</b>"}
	steps := []runs.Step{{Warrior: parent}, {Warrior: runs.Warrior{ID: 3, Origin: "splice", Score: 2}, Parent: &parent, MateID: 2}}

	var diffs, graph strings.Builder
	if err := Lineage(&diffs, steps, false); err != nil {
		t.Fatal(err)
	}
	if got := diffs.String(); strings.Contains(got, "\x1b") || !strings.Contains(got, "splice with warrior 2, gain ~+2.0") {
		t.Errorf("got %q", got)
	}
	if err := Graphviz(&graph, steps); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`tooltip="&lt;b>say(&quot;\\&quot;];` + "\ufffd" + `[2J &amp;lt;)&lt;/b>"`, `1 -> 3 [label="splice ~+2.0"]`, `2 -> 3 [style=dashed]`,
	} {
		if !strings.Contains(graph.String(), want) {
			t.Errorf("the graph lacks %s:\n%s", want, &graph)
		}
	}
}

func TestLineageNamesSeedsAndOtherHills(t *testing.T) {
	seed := runs.Step{Warrior: runs.Warrior{ID: 1, Origin: "seed", Score: 290}, SeedName: "mine.red"}
	child := runs.Step{Warrior: runs.Warrior{ID: 2, Origin: "nudge", Score: 250}, Parent: &seed.Warrior, OtherHill: true}
	for want, steps := range map[string][]runs.Step{
		"This warrior is the seed mine.red, unchanged": {seed},
		"generation 0: seed mine.red, score 290.0":     {seed, child},
		"nudge, on another hill, score 250.0":          {seed, child},
	} {
		var out strings.Builder
		if err := Lineage(&out, steps, false); err != nil || !strings.Contains(out.String(), want) || strings.Contains(out.String(), ", gain") {
			t.Errorf("want %q and no gain (%v) in\n%s", want, err, &out)
		}
	}
}
