package cluster

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/engine"
	"github.com/evolve/evolve/internal/games"
	"github.com/evolve/evolve/internal/testkit/toy"
	"github.com/evolve/evolve/sim"
)

// A local pool is the cluster's plain twin.
func TestEveryGameGetsTheLocalAnswers(t *testing.T) {
	for _, name := range games.Names() {
		if !slices.Contains([]string{"koth", "nano", "94", "vm42-short", "robots"}, name) {
			continue // another preset has the same game
		}
		t.Run(name, func(t *testing.T) {
			s := newSite(t, 0)
			config, err := configs.Default(name)
			if err != nil {
				t.Fatal(err)
			}
			rules, err := engine.OpenRules(config)
			if err != nil {
				t.Fatal(err)
			}
			hill, err := rules.LoadHill(s.notice)
			if err != nil {
				t.Fatal(err)
			}
			hill = fitness.NewHill(hill.Opponents[:4], hill.Objective)
			operators := rules.Preset.Codec(rules.Game, genome.Lore{}).Operators()
			race := raceOf(t, rules.Game, hill, 12, func(r *rand.Rand, parent sim.Warrior) (child sim.Warrior) {
				for child == nil {
					child = operators[r.IntN(len(operators))].Apply(r, parent, hill.Opponents[0].Warrior)
				}
				return child
			})
			runner := s.runner(rules.Game, 0, brisk())
			s.employ(Worker{Name: "far", Cores: 2, Open: func([]byte) (sim.Game, error) { return rules.Spec.Open() }})
			s.begin(runner, rules.Game, race)()
			s.begin(runner, rules.Game, boutsOf(rules.Game, hill, 6))()
		})
	}
}

func TestOwnCoresAndWorkersShareTheWork(t *testing.T) {
	s := newSite(t, 0)
	here, there := newStalledGame(), new(toy.Game)
	runner := s.runner(here, 1, brisk())
	s.hire("far", 2, there)
	finish := s.begin(runner, new(toy.Game), toyRace(t, 10, 300))
	<-here.begun
	s.await("a job from the worker", func() bool { return runner.Status().Jobs > 0 })
	close(here.released)
	finish()
	for seats := 5; seats < 10; seats++ { // a hill that moves
		s.begin(runner, new(toy.Game), toyRace(t, seats, 200))()
		s.begin(runner, new(toy.Game), toyBouts(seats))()
	}
	if here.Played.Load() == 0 || there.Played.Load() == 0 {
		t.Errorf("%d battles were played here, and %d there", here.Played.Load(), there.Played.Load())
	}
}

func TestWhatPassesTheServersLimitGoesInPieces(t *testing.T) {
	const limit = 2048
	s := newSite(t, limit)
	game := new(toy.Game)
	runner := s.runner(game, 0, brisk())
	s.hire("far", 2, game)
	race := toyRace(t, 600, 6)
	one := race.slice(0, 1)
	if size := min(len(packHill(race.heat.Hill)), len(packTask(one))); size <= limit {
		t.Fatalf("%d bytes would fit in one message", size)
	}
	s.begin(runner, game, race)()
	s.begin(runner, game, toyBouts(100))()
}

func TestARunWaitsForAWorkerAndSaysSo(t *testing.T) {
	s := newSite(t, 0)
	game := new(toy.Game)
	runner := s.runner(game, 0, brisk())
	finish := s.begin(runner, game, toyBouts(10))
	s.awaitNotice("waiting for a worker")
	if !runner.Status().Waiting {
		t.Error("the status does not say that it waits")
	}
	s.hire("late\x1b[2J", 3, game)
	finish()
	status := runner.Status()
	if status.Waiting || len(status.Workers) != 1 {
		t.Fatalf("the status is %+v", status)
	}
	if worker := status.Workers[0]; worker.Name != "late\uFFFD[2J" || worker.Cores != 3 || worker.Rate <= 0 {
		t.Errorf("the worker is %+v", worker)
	}
}

func TestACancelledCallFreesItsWorkers(t *testing.T) {
	s := newSite(t, 0)
	game := newStalledGame()
	runner := s.runner(new(toy.Game), 0, brisk())
	s.hire("far", 1, game)
	ctx, cancel := context.WithCancel(t.Context())
	go func() { <-game.begun; cancel() }()
	if _, err := runner.Play(ctx, toyBouts(10).bouts); !errors.Is(err, context.Canceled) {
		t.Fatalf("the error is %v", err)
	}
	s.await("an empty queue", func() bool { info := s.queue(runner); return info.NumAckPending == 0 && info.NumPending == 0 })
}

func TestRunsShareAServerAndLeaveNothingOnIt(t *testing.T) {
	s := newSite(t, 0)
	game := new(toy.Game)
	s.hire("far", 2, game)
	first := s.runner(game, 0, brisk())
	if err := first.link.createQueue(t.Context(), "KILLED", brisk().lease); err != nil {
		t.Fatal(err)
	}
	second := s.runner(game, 0, brisk())
	finishFirst, finishSecond := s.begin(first, game, toyRace(t, 6, 200)), s.begin(second, game, toyRace(t, 9, 200))
	finishFirst()
	finishSecond()
	for i, runner := range []*Runner{first, second} {
		if streams, _ := s.server.Jsz(nil); streams.Streams != 2-i {
			t.Errorf("with %d runs open there are %d streams", 2-i, streams.Streams)
		}
		if err := runner.Close(); err != nil {
			t.Fatal(err)
		}
	}
	if left, _ := s.server.Jsz(nil); left.Streams+left.Consumers != 0 {
		t.Errorf("%d streams and %d consumers are left", left.Streams, left.Consumers)
	}
	s.awaitNotice("has ended: waiting for another")
	if strings.Contains(s.said(), "malformed") {
		t.Error(s.said())
	}
}

func TestJobsShrinkWithinTheirBounds(t *testing.T) {
	var measured cost
	measured.learn(longestJob, 5000) // 0.1 ms each
	for left, want := range map[int]int{1_000_000: 5000, 6000: 1000, 600: 100, 60: 40} {
		if got := int(measured.nextJob(left, 2) + 0.5); got != want {
			t.Errorf("with %d left the next job has %d, want %d", left, got, want)
		}
	}
}
