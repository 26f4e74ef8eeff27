package playback

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/evolve/evolve/sim"
)

var never = time.Now().Add(time.Hour)

// stateOf is all that a view can see of a replay.
func stateOf(replay sim.Replay) []any {
	frame, lister := replay.Frame(), replay.(sim.ProcessLister)
	processes := slices.Collect(lister.Processes())
	state := []any{frame, processes, replay.(sim.Explainer).Deaths()}
	for _, process := range processes[:min(len(processes), 5)] {
		state = append(state, lister.DescribeProcess(process.ID), replay.Inspect(process.Cell))
		if tracer, ok := replay.(sim.Tracer); ok {
			state = append(state, tracer.Origin(process.Cell))
		}
	}
	return state
}

func TestSeekingShowsWhatSteppingDoes(t *testing.T) {
	for rules, longest := range map[string]int{"koth": 3000, "nano": 900, "vm42": 4000, "vm42-short": 4000, "robots": 60} {
		t.Run(rules, func(t *testing.T) {
			game, chance := openGame(t, rules), rand.New(rand.NewPCG(1, 2))
			hill := builtinHill(t, rules, game)
			for range 4 {
				a, b := hill[chance.IntN(len(hill))], hill[chance.IntN(len(hill))]
				start, opened := chance.IntN(game.Starts(a, b)), 0
				timeline := NewTimeline(func() sim.Replay { opened++; return game.Replay(a, b, start) })
				timeline.spacing, timeline.mostBytes = 100*time.Microsecond, 8*timeline.bytes()
				for range 8 {
					tick, plain := chance.IntN(longest), game.Replay(a, b, start)
					for range tick {
						plain.Step()
					}
					timeline.FindEnd(time.Now().Add(time.Millisecond))
					for !timeline.Seek(tick, time.Now()) {
					}
					if !reflect.DeepEqual(stateOf(plain), stateOf(timeline.Replay())) {
						t.Fatalf("start %d differs at tick %d", start, tick)
					}
				}
				if opened != 1 || len(timeline.snapshots) > 3 && timeline.bytes() > timeline.mostBytes {
					t.Errorf("opened %d times, and holds %d bytes of %d", opened, timeline.bytes(), timeline.mostBytes)
				}
			}
		})
	}
}

func TestFindingTheEndLeavesTheTickAlone(t *testing.T) {
	lineUp, _ := lineUpOf(t, openGame(t, "koth"), "jmp 1 0|jmp 1 0|dat 0 0", "jmp 0 0")
	timeline := NewTimeline(func() sim.Replay { return lineUp.Replay(0) })
	timeline.Seek(1, never)
	timeline.FindEnd(never)
	if end := timeline.End(); timeline.Tick() != 1 || end.Tick != 3 || end.Result.Outcome != sim.Loss || len(end.Deaths) != 1 {
		t.Errorf("at tick %d, with the end %+v", timeline.Tick(), end)
	}
}

func TestSnapshotsStayCloseBehindTheWatcher(t *testing.T) {
	lineUp, _ := lineUpOf(t, openGame(t, "vm42"), vm42Header+"ld %0, r2|zjmp %0")
	timeline := NewTimeline(func() sim.Replay { return lineUp.Replay(0) })
	timeline.spacing, timeline.mostBytes = 0, 20*timeline.bytes()
	for tick := range 501 { // as in playing, so that no save is put off
		timeline.Seek(tick, never)
	}
	for back := 1; back < 500; back *= 3 {
		if from := timeline.snapshots[timeline.after(500-back)-1].tick; 500-from > 3*back {
			t.Errorf("going back by %d replays from tick %d", back, from)
		}
	}
}

func TestBreakpoints(t *testing.T) {
	// It copies its loop to 100, and runs it there.
	const booter = "mov loop #100|mov back #101|jmp #100 0|loop add #0 #200|back jmp -1 0"
	lineUp, narrator := lineUpOf(t, openGame(t, "koth"), booter)
	for _, c := range []struct {
		place string
		on    Event
		tick  int
		want  string
	}{
		{"LOOP", OnRun, 4, "a ran ADD #0 #200 at 100 (line 4, loop)"},
		{"1:back", OnRun, 5, "a ran JMP -1 0 at 101 (line 5, back)"},
		{"1:5", OnRun, 5, "a ran JMP -1 0 at 101 (line 5, back)"},
		{"0x2", OnRun, 3, "a ran JMP #100 0 at 2 (line 3)"},
		{" 200 ", OnWrite, 4, "a wrote to 200, with ADD #0 #200 at 100 (line 4, loop)"},
		{"-1", OnWrite, 20, ""},
	} {
		breakpoint := narrator.Breakpoint(Condition{c.on, c.place})
		check(t, breakpoint.Fault)
		timeline, got := NewTimeline(func() sim.Replay { return lineUp.Replay(0) }), ""
		if hit := timeline.Run(20, never, []Breakpoint{breakpoint}); hit != nil {
			got = narrator.DescribeHit(*hit)
		}
		if got != c.want || timeline.Tick() != c.tick {
			t.Errorf("%q stops at tick %d with %q", c.place, timeline.Tick(), got)
		}
	}
	for place, want := range map[string]string{
		"lop": `"lop" is neither an address nor a label: did you mean loop?`, "2:loop": `"2:loop" is neither an address nor a label: did you mean loop?`,
		"a:6":  "a line 6 has no instruction",
		"8192": "the core's addresses run from 0 to 8191", "99999999999999999999": "the core's addresses run from 0 to 8191",
	} {
		if _, err := narrator.Find(place); err == nil || err.Error() != want {
			t.Errorf("%s: %v", place, err)
		}
	}
}
