package hill

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func quiet(string) {}

// emptyHill makes a hill, and gives its path.
func emptyHill(t *testing.T, rules string, size, sample int) string {
	path := filepath.Join(t.TempDir(), "club.hill")
	plan := Plan{Rules: must(setup.OpenRules(must(configs.Default(rules)))), Size: size, Sample: sample}
	must(New(t.Context(), path, plan, 1, quiet))
	return path
}

func open(t *testing.T, path string, notice setup.Notice) *Hill {
	h := must(Open(t.Context(), path, 1, notice))
	t.Cleanup(func() { h.Close() })
	return h
}

func entrant(h *Hill, name, source string) setup.File {
	file := setup.File{Source: sim.Source{Name: name, Text: source}}
	file.Path = name
	var err error
	if file.Warrior, _, err = h.Rules.Game.Assemble(file.Source, sim.Use{}); err != nil {
		panic(err)
	}
	return file
}

// A watchedRunner calls before, then plays.
type watchedRunner struct {
	fitness.Runner
	before func([]fitness.Match)
}

func (w watchedRunner) Play(ctx context.Context, matches []fitness.Match) ([][]sim.Result, error) {
	w.before(matches)
	return w.Runner.Play(ctx, matches)
}

// checkAgainstTournament plays the warriors that the file stands for afresh.
func checkAgainstTournament(t *testing.T, h *Hill, path string, sample int) {
	t.Helper()
	files := must(h.Rules.Load([]string{path}, sim.Use{}, quiet))
	var opponents []fitness.Opponent
	for _, file := range files {
		opponents = append(opponents, fitness.Opponent{Warrior: file.Warrior, Weight: 1})
	}
	var got, want []string
	ranker := fitness.Ranker{Judge: h.Rules.Judge(1), System: fitness.System{Objective: h.Rules.Config.Fitness.Objective}}
	for i, s := range must(ranker.RankEvenly(t.Context(), opponents, sample)).Standings {
		want = append(want, fmt.Sprint(i+1, files[s.Warrior].Name(), s.Score, s.Points))
	}
	for _, m := range must(h.Read(t.Context())).Members {
		got = append(got, fmt.Sprint(m.Place, m.Name, m.Score, m.Points))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTwentyFiveSubmissionsLeaveTheTournamentOfTwenty(t *testing.T) {
	t.Parallel()
	path := emptyHill(t, "nano", 20, 0)
	h, pushedOff := open(t, path, quiet), 0
	var challenger setup.File
	var battles atomic.Int64
	h.Judge.Runner = watchedRunner{h.Judge.Runner, func(matches []fitness.Match) {
		for _, match := range matches {
			battles.Add(int64(len(match.Starts)))
			if code := challenger.Warrior.Code(); match.A.Code() != code && match.B.Code() != code {
				t.Errorf("the challenge of %s played an old pair", challenger.Name())
			}
		}
	}}
	for i := range 25 {
		source := fmt.Sprintf("add #%d, 3\nmov 2, @2\njmp -2, <%d\n", 3+i, 10+i)
		challenger = entrant(h, fmt.Sprintf("w%02d.red", i*7%25), source)
		pushedOff += len(must(h.Submit(t.Context(), challenger)).Left)
		if got, want := battles.Swap(0), int64(min(i, 20)*142); got != want {
			t.Fatalf("challenge %d played %d battles, want %d", i+1, got, want)
		}
	}
	if stored := must(h.Read(t.Context())); pushedOff != 5 || len(stored.Members) != 20 || len(stored.Pairs) != 190 {
		t.Errorf("%d were pushed off, and %d stay with %d pairs", pushedOff, len(stored.Members), len(stored.Pairs))
	}
	checkAgainstTournament(t, h, path, fitness.EveryStart)
}

func TestEveryGameKeepsAHill(t *testing.T) {
	t.Parallel()
	for _, rules := range []string{"koth", "tiny", "vm42-short", "robots"} {
		t.Run(rules, func(t *testing.T) {
			t.Parallel()
			path := emptyHill(t, rules, 3, 2)
			h := open(t, path, quiet)
			for _, file := range slices.Backward(must(h.Rules.Load([]string{configs.Builtin}, sim.Use{}, quiet))[:4]) {
				must(h.Submit(t.Context(), file))
			}
			checkAgainstTournament(t, h, path, 2)
		})
	}
}

func TestAgesCountTheSuccessfulChallengesSurvived(t *testing.T) {
	t.Parallel()
	h := open(t, emptyHill(t, "nano", 2, 0), quiet)
	for _, step := range []struct{ name, source, left, ages string }{
		{"b", "jmp 0", "", "b 0;"},
		{"dead", "dat 0", "", "b 1;dead 0;"},
		{"c", "jmp 0, 1", "dead", "b 2;c 0;"},
		{"dead", "dat 0", "dead", "b 2;c 0;"},
		{"a", "jmp 0, 2", "a", "b 2;c 0;"}, // it only equals the last
	} {
		left, ages := "", ""
		for _, member := range must(h.Submit(t.Context(), entrant(h, step.name, step.source))).Left {
			left += member.Name
		}
		for _, member := range must(h.Read(t.Context())).Members {
			ages += fmt.Sprintf("%s %d;", member.Name, member.Age)
		}
		if left != step.left || ages != step.ages {
			t.Fatalf("%+v: %q left, and the ages are %q", step, left, ages)
		}
	}
	must(h.Remove(t.Context(), "B"))
	if stored := must(h.Read(t.Context())); len(stored.Members) != 1 || stored.Members[0].Place != 1 || stored.Members[0].Age != 0 ||
		len(stored.Pairs) != 0 || stored.Departures[0].Status != runs.Removed {
		t.Errorf("after a removal: %+v", stored)
	}
}

func TestARefusedOrInterruptedChallengeLeavesNoTrace(t *testing.T) {
	t.Parallel()
	h := open(t, emptyHill(t, "nano", 2, 0), quiet)
	must(h.Submit(t.Context(), entrant(h, "a", "jmp 0")))
	must(h.Submit(t.Context(), entrant(h, "z", "dat 0")))
	before := must(h.Read(t.Context()))
	for _, file := range []setup.File{entrant(h, "copy", "x jmp x ; the same"), entrant(h, "a", "mov 0, 1")} {
		_, err := h.Submit(t.Context(), file)
		if duplicate, ok := errors.AsType[*Duplicate](err); !ok || duplicate.Member != "a" {
			t.Errorf("%s: %v", file.Name(), err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var calls atomic.Int64
	h.Judge.Runner = watchedRunner{h.Judge.Runner, func([]fitness.Match) {
		if calls.Add(1) == 2 { // one of its two pairs has begun
			cancel()
		}
	}}
	if _, err := h.Submit(ctx, entrant(h, "m", "mov 0, 1")); !errors.Is(err, context.Canceled) {
		t.Errorf("the interrupted challenge gave %v", err)
	}
	if diff := cmp.Diff(before, must(h.Read(t.Context()))); diff != "" {
		t.Error(diff)
	}
	must(h.Submit(t.Context(), entrant(h, "m", "mov 0, 1")))
}

func TestASecondSubmissionWaitsForTheFirst(t *testing.T) {
	t.Parallel()
	path, waiting := emptyHill(t, "nano", 3, 0), make(chan struct{})
	tell := sync.OnceFunc(func() { close(waiting) })
	first, second := open(t, path, quiet), open(t, path, func(string) { tell() })
	must(first.Submit(t.Context(), entrant(first, "a", "jmp 0")))

	var other sync.WaitGroup
	first.Judge.Runner = watchedRunner{first.Judge.Runner, func([]fitness.Match) {
		other.Go(func() { must(second.Submit(t.Context(), entrant(second, "c", "mov 2, <-1\njmp -1"))) })
		<-waiting
		if members := must(setup.ReadHill(t.Context(), path)).Members; len(members) != 1 {
			t.Errorf("in mid-challenge, a reader sees %d warriors", len(members))
		}
	}}
	must(first.Submit(t.Context(), entrant(first, "b", "mov 0, 1")))
	other.Wait()
	if stored := must(first.Read(t.Context())); len(stored.Members) != 3 || len(stored.Pairs) != 3 {
		t.Errorf("%d warriors have %d pairs", len(stored.Members), len(stored.Pairs))
	}
	checkAgainstTournament(t, first, path, fitness.EveryStart)
}
