package playback

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots"
)

func tell(t *testing.T, narrator *Narrator, replay sim.Replay) string {
	t.Helper()
	end, err := Finish(t.Context(), replay)
	check(t, err)
	story := []string{narrator.Verdict(end)}
	for _, death := range end.Deaths {
		for _, sentence := range narrator.Explain(death) {
			story = append(story, sentence.Text)
		}
	}
	return strings.Join(story, "\n")
}

func TestADeathIsTold(t *testing.T) {
	for _, c := range []struct {
		rules    string
		warriors []string
		want     string
	}{
		{"koth", []string{"; idle|wait jmp wait 0", "fire mov bomb #-1|jmp 0 0|bomb dat 7 7"}, `b wins in cycle 2
In cycle 2, a died on DAT 7 7 at 0 (b line 3, bomb), where its own code had been (line 2, wait).
b wrote that cell in cycle 1, with MOV 2 #-1 at 1 (line 1, fire).
In cycle 1, a came there from JMP 0 0 at 0 (line 2, wait).`},
		{"koth", []string{"jmp 9 0"}, `a dies in cycle 2
In cycle 2, a died on DAT #0 #0 at 9. Nobody had written to that cell.
In cycle 1, a came there from JMP 9 0 at 0 (line 1).`},
		// Its loop is known by its label after it has been copied.
		{"nano", []string{"mov loop, 20|jmp 19|loop jmp 0", "nop 0|nop 0|fire mov bomb, 13|jmp 0|bomb dat 7, 7"}, `b wins in cycle 4
In cycle 4, a died on DAT.F $7, $7 at 20 (b line 5, bomb), where its own code had been (line 3, loop).
b wrote that cell in cycle 3, with MOV.I $2, $13 at 7 (line 3, fire).
In cycle 3, a came there from JMP.B $0, $0 at 20 (line 3, loop).
a wrote that cell in cycle 1, with MOV.I $2, $20 at 0 (line 1).`},
		{"nano", []string{"spl 1|top div #0, 1"}, `a dies in cycle 3
In cycle 3, a divided by zero, and died, on DIV.AB #0, $1 at 1 (line 2, top). Nobody had written to that cell.
In cycle 1, a came there from SPL.B $1, $0 at 0 (line 1).`},
		{"koth", []string{"top jmp 0 0", "mov trap #-1|jmp 0 0|trap jmp 50 0"}, `b wins in cycle 3
In cycle 3, a died on DAT #0 #0 at 50. Nobody had written to that cell.
In cycle 2, a came there from JMP 50 0 at 0 (b line 3, trap), having left its own code (line 1, top).
b wrote that cell in cycle 1, with MOV 2 #-1 at 1 (line 1).`},
		{"koth", []string{"jmp 0 0", "jmp 0 0"}, "A tie in cycle 32,768"},
		{"vm42", []string{vm42Header + "alive: live %-1|spoil: st r2, :alive|ld %0, r2|wait: zjmp %:wait"}, `a dies in cycle 3,072
In cycle 3,072, a lost its last process at a check, on zjmp %0 at 0x0011 (line 6, wait). Nobody had written to that cell.
In cycle 10, a was last reported alive by live %-1 at 0x0000 (line 3, alive).
a wrote that cell in cycle 15, with st r2, -5 at 0x0005 (line 4, spoil).`},
	} {
		lineUp, narrator := lineUpOf(t, openGame(t, c.rules), c.warriors...)
		if diff := cmp.Diff(c.want, tell(t, narrator, lineUp.Replay(0))); diff != "" {
			t.Errorf("%q: %s", c.warriors, diff)
		}
	}
}

func TestVM42NamesItsWinner(t *testing.T) {
	const survivor = vm42Header + "sti r1, %:alive, %1|ld %0, r2|alive: live %0|zjmp %:alive"
	lineUp, narrator := lineUpOf(t, openGame(t, "vm42"), vm42Header+"ld %0, r2|zjmp %0", survivor)
	for start := range lineUp.Starts {
		if got := tell(t, narrator, lineUp.Replay(start)); !strings.HasPrefix(got, "b wins") || !strings.Contains(got, "In cycle 1,536, a lost its last process") {
			t.Errorf("start %d: %s", start, got)
		}
	}
}

func TestARobotsDeathIsTold(t *testing.T) {
	const idle, walker = "my_turn {}", "my_turn { move_forward() }"
	for _, c := range []struct{ grid, a, b, want string }{
		{"A1 B1", idle, "my_turn { kick() }", "In turn 2, a lost its last robot, A1, to kick at (0, 0).\nb caused that in turn 2, with kick at (1, 0)."},
		{"A1 FL FL B1", walker, "my_turn { place_trap() }", "In turn 3, a lost its last robot, A1, to trap at (2, 0).\nb caused that in turn 2, with place_trap at (3, 0)."},
		{"A1 LV B1", walker, idle, "In turn 1, a lost its last robot, A1, to lava at (1, 0).\na caused that in turn 1, with move_forward at (0, 0)."},
		{"A1 B1", idle, "my_turn { lighter() }", "In turn 3, a lost its last robot, A1, to overheat at (0, 0).\nb caused that in turn 2, with lighter at (1, 0)."},
	} {
		files := map[string]string{"m.map": c.grid, "r.toml": "health = 1\n[actions.lighter]\ndamage = 0\n"}
		game, err := robots.New(robots.Rules{Ruleset: "r.toml", Maps: []string{"m.map"}, Cycles: 9, Length: 99}, func(path string) (sim.Source, error) {
			return sim.Source{Name: path, Text: files[path]}, nil
		})
		check(t, err)
		lineUp, narrator := lineUpOf(t, game, c.a, c.b)
		if _, got, _ := strings.Cut(tell(t, narrator, lineUp.Replay(0)), "\n"); got != c.want {
			t.Errorf("%s against %s: %s", c.a, c.b, got)
		}
	}
}

func TestCausesAreSummedUpByLine(t *testing.T) {
	// Each of its two shots hits each of a's lines at one offset.
	lineUp, narrator := lineUpOf(t, openGame(t, "koth"), "one  jmp two 0|two  jmp one 0", "mov 9 #-10|mov 9 #-20|jmp 0 0")
	var lost []int
	for start := range 60 {
		if sim.Finish(lineUp.Replay(start)).Outcome == sim.Loss {
			lost = append(lost, start)
		}
	}
	got, err := narrator.SumUp(t.Context(), lineUp.Replays(t.Context(), lost), 2)
	check(t, err)
	want := Causes{
		Where: []Cause{{"a:1", "one jmp two 0", 4, 15}, {"a:2", "two jmp one 0", 4, 17}},
		By:    []Cause{{"b:1", "mov 9 #-10", 4, 15}, {"b:2", "mov 9 #-20", 4, 35}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestFollowingGoesRound(t *testing.T) {
	lineUp, narrator := lineUpOf(t, openGame(t, "vm42"), vm42Header+"fork %3|ld %0, r2|zjmp %0", vm42Header+"ld %0, r2|zjmp %0")
	timeline := NewTimeline(func() sim.Replay { return lineUp.Replay(1) })
	timeline.Seek(900, never)
	got, cell := narrator.Follow(timeline.Replay(), 3, 0)
	if cell != 10 || got.Next != 1 || got.Previous != 2 || got.Here != 1 || !cmp.Equal(got.Oldest, []int{1, 2}) ||
		!strings.HasPrefix(got.Text, "Process 3 of a, at 0x000a: executes zjmp in cycle 905, carry set, r1 = -1") {
		t.Errorf("%+v", got)
	}
	if got, _ := narrator.Follow(timeline.Replay(), 4, 0); got.Process != nil || got.Here != 0 || got.Text != "Process 4 is not alive in this cycle" {
		t.Errorf("%+v", got)
	}
}
