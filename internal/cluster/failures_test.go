package cluster

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/fxamacker/cbor/v2"
	"github.com/nats-io/nats.go"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/testkit/toy"
)

func TestTheTasksOfALostWorkerGoToAnother(t *testing.T) {
	for _, fate := range []string{"dies", "leaves", "hangs"} {
		t.Run(fate, func(t *testing.T) {
			s := newSite(t, 0)
			game, stalled, limits := new(toy.Game), newStalledGame(), brisk()
			switch fate { // each has only its own remedy
			case "dies":
				limits.missed = defaultLimits().missed
			case "hangs":
				limits.late = defaultLimits().late
			}
			runner := s.runner(game, 0, limits)
			link, leave := s.hire("first", 1, stalled)
			finish := s.begin(runner, game, toyMatches(30))
			<-stalled.begun
			switch fate {
			case "dies":
				link.conn.Close()
				s.awaitNotice("worker first fell silent")
			case "leaves":
				leave()
				s.awaitNotice("worker first left")
			}
			s.hire("second", 1, game)
			finish()
		})
	}
}

func TestOwnCoresPlayWhatAHungWorkerHolds(t *testing.T) {
	s := newSite(t, 0)
	here, there := newStalledGame(), newStalledGame()
	runner := s.runner(here, 1, brisk())
	s.hire("hung", 1, there)
	finish := s.begin(runner, new(toy.Game), toyMatches(30))
	<-there.begun
	close(here.released)
	finish()
}

func TestALongTaskStaysWithItsOnlyWorker(t *testing.T) {
	s := newSite(t, 0)
	game, slow, limits := new(toy.Game), newStalledGame(), brisk()
	limits.late = 0
	runner := s.runner(game, 0, limits)
	presences, err := s.link().conn.SubscribeSync(presenceSubject(runner.id))
	s.must(err)
	s.hire("slow", 2, slow)
	finish := s.begin(runner, game, toyMatches(1))
	<-slow.begun
	for range 8 {
		_, err := presences.NextMsgWithContext(t.Context())
		s.must(err)
	}
	if held := runner.inHands(); held != 1 {
		t.Errorf("the worker has %d tasks", held)
	}
	close(slow.released)
	if finish(); slow.Played.Load() != toy.Starts {
		t.Errorf("%d battles were played", slow.Played.Load())
	}
}

func TestResultsLostWithARestartedServerArePlayedAgain(t *testing.T) {
	s := newSite(t, 0)
	game, stalled := new(toy.Game), newStalledGame()
	runner := s.runner(game, 0, brisk())
	s.hire("far", 1, stalled)
	finish := s.begin(runner, game, toyMatches(30))
	<-stalled.begun
	s.stop()
	s.awaitNotice("lost the NATS server")
	close(stalled.released)
	s.await("a result with nowhere to go", func() bool { return stalled.Played.Load() > 0 })
	s.start()
	finish()
}

// impostor answers a run's roll calls with one presence, and its jobs with what spoil makes of the true results.
func (s *site) impostor(r playingRunner, p presence, spoil func(packer, []result) []byte) {
	link, player := s.link(), battlePlayer(new(toy.Game))
	var jobs *stream[[]result, job]
	var sent int64
	_, err := link.conn.Subscribe(jobSubject(r.id, p.Worker), func(message *nats.Msg) {
		var f frame
		if _ = cbor.Unmarshal(message.Data, &f); jobs == nil || f.Session != jobs.session {
			jobs, sent = newStream[[]result, job](link, "", f.Session), 0
		}
		j, _ := jobs.receive(f)
		var results []result
		for _, task := range j.Tasks {
			answer, _, _ := player(context.Background(), fitness.Task{Data: task.Data})
			results = append(results, result{ID: task.ID, Answer: answer})
		}
		if len(results) > 0 {
			f = frame{Session: f.Session, Sent: sent, Received: jobs.received.Load(), Data: spoil(link.packer, results), IsLast: true}
			sent += int64(len(f.Data))
			_ = link.conn.Publish(resultSubject(r.id, p.Worker), asCBOR(f))
		}
	})
	s.must(err)
	_, err = link.conn.Subscribe(rollCallSubject, func(*nats.Msg) { _ = link.conn.Publish(presenceSubject(r.id), asJSON(p)) })
	s.must(err)
}

func fakePresence(r playingRunner) presence {
	return presence{Worker: "FAKE", Name: "fake", Cores: 1, Build: r.link.build}
}

func TestATaskAnsweredTwiceCountsOnce(t *testing.T) {
	s := newSite(t, 0)
	game := new(toy.Game)
	runner := s.runner(game, 0, brisk())
	var answered atomic.Int64
	s.impostor(runner, fakePresence(runner), func(p packer, results []result) []byte {
		answered.Add(int64(len(results)))
		for _, res := range results {
			results = append(results, result{ID: res.ID, Answer: []byte("another")})
		}
		return p.pack(results)
	})
	s.begin(runner, game, toyMatches(30))()
	if counted := runner.Status().Answered; counted != answered.Load() {
		t.Errorf("%d of %d tasks were counted", counted, answered.Load())
	}
}

func TestMalformedResultsAreNeverUsed(t *testing.T) {
	for want, spoil := range map[string]func(packer, []result) []byte{
		"unexpected EOF": func(p packer, results []result) []byte { return p.pack(results)[:12] },
		"CRC check failed": func(p packer, results []result) []byte {
			results[0].Answer = noise(0, 4000) // which is sent as it is
			packed := p.pack(results)
			packed[len(packed)/2] ^= 2
			return packed
		},
	} {
		t.Run(want, func(t *testing.T) {
			s := newSite(t, 0)
			want := "sent a malformed result: " + want

			here := newStalledGame()
			helped := s.runner(here, 1, brisk())
			s.impostor(helped, fakePresence(helped), spoil)
			finish := s.begin(helped, new(toy.Game), toyMatches(30))
			s.awaitNotice(want)
			close(here.released)
			finish()

			helpless := s.runner(new(toy.Game), 0, brisk())
			s.impostor(helpless, fakePresence(helpless), spoil)
			if _, err := helpless.Play(t.Context(), toyMatches(30)); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("with no cores of its own, the error is %v", err)
			}
		})
	}
}

func TestAWorkerOutlivesAMalformedJob(t *testing.T) {
	s := newSite(t, 0)
	game := new(toy.Game)
	runner := s.runner(game, 0, brisk())
	s.hire("far", 1, game)
	s.begin(runner, game, toyMatches(1))()
	runner.mutex.Lock()
	workers := slices.Collect(maps.Keys(runner.members))
	runner.mutex.Unlock()
	s.must(runner.link.conn.Publish(jobSubject(runner.id, workers[0]), []byte("hello")))
	s.awaitNotice("has a malformed job")
	past := toyMatches(1)
	past[0].Starts[0] = toy.Starts
	const want = "worker far could not play a job: a task is damaged: a start is not among its pair's 200"
	if _, err := runner.Play(t.Context(), past); err == nil || err.Error() != want {
		t.Errorf("the error is %v", err)
	}
	s.begin(runner, game, toyMatches(10))()
	s.await("empty hands", func() bool { return runner.inHands() == 0 })
}

func TestAnotherBuildIsRefusedAtBothEnds(t *testing.T) {
	s := newSite(t, 0)
	game := new(toy.Game)
	runner := s.runner(game, 0, brisk())
	other := fakePresence(runner)
	other.Build = "other"
	s.impostor(runner, other, nil)
	const mismatch = `%s: the run and the worker were built from different code (%q and %q)`
	s.awaitNotice(fmt.Sprintf(mismatch, "refused worker fake", runner.link.build, "other"))
	if !runner.Status().Waiting {
		t.Error("the refused worker is counted")
	}

	link, _ := s.hire("far", 1, game)
	s.awaitNotice("worker far joined")
	s.must(link.conn.Publish(rollCallSubject, asJSON(announcement{Run: "NEWER", Build: "other"})))
	s.awaitNotice(fmt.Sprintf(mismatch, "cannot serve run NEWER", "other", link.build))
}

func TestAWorkerThatCannotUseASetupSaysWhyAndLosesNothing(t *testing.T) {
	s := newSite(t, 0)
	game := new(toy.Game)
	runner := s.runner(game, 0, brisk())
	finish := s.begin(runner, game, toyMatches(10))
	s.employ(Worker{Name: "old", Cores: 1, Prepare: func(rules []byte) (fitness.TaskFunc, error) { return nil, errors.New("unknown " + string(rules)) }})
	s.awaitNotice("refused worker old: setting up the rules: unknown rules")
	s.hire("new", 1, game)
	finish()
}
