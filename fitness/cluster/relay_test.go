package cluster

import (
	"testing"
	"time"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/testkit/toy"
	"github.com/evolve/evolve/sim"
)

func TestAParentRacedElsewhereIsNotPlayedAgain(t *testing.T) {
	s := newSite(t, 0)
	game, alone, helped := new(toy.Game), new(toy.Game), new(toy.Game)
	there, here := newRelay(s.link().conn, "RUN", game, 1), newRelay(s.link().conn, "RUN", helped, 1)
	if _, err := here.conn.Subscribe(here.subject, here.take); err != nil || here.conn.Flush() != nil {
		t.Fatal(err)
	}
	children := toyRace(t, 10, 100)
	parents := task{racing: true, heat: fitness.Heat{Hill: children.heat.Hill}}
	for _, opponent := range children.heat.Hill.Opponents[:4] {
		parents.heat.Entries = append(parents.heat.Entries, fitness.Entry{Warrior: opponent.Warrior, Sample: 6})
	}
	s.begin(there, game, parents)()
	s.await("the transcripts", func() bool {
		here.memories.mutex.RLock()
		defer here.memories.mutex.RUnlock()
		return len(here.memories.fresh) == len(parents.heat.Entries)
	})
	s.begin(here, alone, children)()
	if saved, want := alone.Played.Load()-helped.Played.Load(), int64(4*10*6); saved < want {
		t.Errorf("the transcripts saved %d battles, want the parents' %d", saved, want)
	}
}

func TestOnlyTheStartsThatNoOneHasPlayedArePlayed(t *testing.T) {
	s := newSite(t, 0)
	game := new(toy.Game)
	relay := newRelay(s.link().conn, "RUN", game, 1)
	transcripts, err := relay.conn.SubscribeSync(relay.subject)
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct{ to, played int64 }{{10, 8 + 10}, {30, 20 + 30}, {20, 0}} { // a pair, and a series
		game.Played.Store(0)
		s.begin(relay, new(toy.Game), boutsOf(game, toyHill(2), int(step.to)))()
		if played := game.Played.Load(); played != step.played {
			t.Fatalf("up to start %d it played %d battles, want %d", step.to, played, step.played)
		} else if played > 0 {
			message, err := transcripts.NextMsg(time.Minute)
			if err != nil {
				t.Fatal(err)
			}
			relay.take(message)
		}
	}
}

func TestATranscriptRecallsOnlyWhatItSoundlyHolds(t *testing.T) {
	a, b := toy.New(1), toy.New(2)
	recalls := func(logged sim.Result, opponent sim.Warrior, starts ...int) bool {
		var log battleLog
		log.add(a, b, []int{3, 5}, []sim.Result{logged, logged})
		results := make([]sim.Result, len(starts))
		var m memory
		m.learn(log.transcribe([]sim.Warrior{a})[0])
		return m.recall(opponent, starts, results) == len(starts) && results[0] == logged
	}
	tie := sim.Result{Outcome: sim.Tie, Margin: -4, Work: 9}
	switch {
	case !recalls(tie, b, 5, 3):
		t.Error("it forgot its battles")
	case recalls(tie, b, 3, 4):
		t.Error("it knew a start that was not played")
	case recalls(tie, a, 3):
		t.Error("it knew another opponent")
	case recalls(sim.Result{Outcome: 3}, b, 3):
		t.Error("it gave an impossible result")
	}
}
