package cluster

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fxamacker/cbor/v2"
	"github.com/nats-io/nats.go"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/testkit/toy"
)

func TestTheJobsOfALostWorkerGoToAnother(t *testing.T) {
	for _, fate := range []string{"dies", "leaves", "hangs"} {
		t.Run(fate, func(t *testing.T) {
			s := newSite(t, 0)
			game, stalled, timing := new(toy.Game), newStalledGame(), brisk()
			switch fate {
			case "leaves":
				timing.lease = time.Hour // its jobs must not wait for their leases
			case "hangs":
				timing.overdue = timing.lease // it keeps its leases
			}
			runner := s.runner(game, 0, timing)
			link, leave := s.hire("first", 1, stalled)
			finish := s.begin(runner, game, toyMatches(30))
			s.await("a job in the worker's hands", func() bool { return s.queue(runner).NumAckPending >= 1 })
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

func TestALongJobKeepsItsLease(t *testing.T) {
	s := newSite(t, 0)
	game, slow := new(toy.Game), newStalledGame()
	runner := s.runner(game, 0, brisk())
	renewals, err := s.link().conn.SubscribeSync("$JS.ACK.>")
	if err != nil {
		t.Fatal(err)
	}
	s.hire("slow", 1, slow)
	finish := s.begin(runner, game, toyMatches(1))
	for range 8 { // two leases' worth
		if message, err := renewals.NextMsg(time.Minute); err != nil || string(message.Data) != "+WPI" {
			t.Fatalf("in place of a renewal: %v, %v", message, err)
		}
	}
	close(slow.released)
	finish()
}

func TestARestartedServerGetsItsQueueAndJobsBack(t *testing.T) {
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

// impostor answers a run's roll calls with one presence, and hands each job's
// true answers to a function.
func (s *site) impostor(r playingRunner, p presence, answerJob func(answers [][]byte, send func([]byte))) {
	link, player := s.link(), battlePlayer(new(toy.Game))
	_, err := link.conn.Subscribe(jobSubject(r.id, "*"), func(message *nats.Msg) {
		var j job
		var b bundle
		if cbor.Unmarshal(message.Data, &j) != nil || r.queue.unpack(s.Context(), j.Bundle, &b) != nil {
			return
		}
		tasks, _ := b.tasks(nil)
		if out := playTasks(s.Context(), player, tasks); out.err == nil {
			answerJob(out.answers, func(data []byte) { _ = link.conn.Publish(resultSubject(r.id, j.ID), data) })
		}
	})
	s.must(errors.Join(err, link.conn.FlushTimeout(time.Minute)))
	_, err = link.conn.Subscribe(rollCallSubject, func(*nats.Msg) { _ = link.conn.Publish(presenceSubject(r.id), asJSON(p)) })
	s.must(err)
}

func resultOf(answers [][]byte) result {
	compressor, _, _ := newCompression()
	return result{Worker: "fake", Answers: payload{Data: compressor.EncodeAll(asCBOR(answers), nil)}}
}

func fakePresence(r playingRunner) presence {
	return presence{Worker: "fake", Name: "fake", Cores: 1, Build: r.link.build}
}

func TestAJobAnsweredTwiceCountsOnce(t *testing.T) {
	s := newSite(t, 0)
	game := new(toy.Game)
	runner := s.runner(game, 0, brisk())
	var answered atomic.Int64
	s.impostor(runner, fakePresence(runner), func(answers [][]byte, send func([]byte)) {
		answered.Add(1)
		send(asCBOR(resultOf(answers)))
		answers[0][0] ^= 4
		send(asCBOR(resultOf(answers)))
	})
	s.begin(runner, game, toyMatches(30))()
	if counted := runner.Status().Jobs; counted != answered.Load() {
		t.Errorf("%d of %d jobs were counted", counted, answered.Load())
	}
}

func TestMalformedResultsAreNeverUsed(t *testing.T) {
	for want, spoil := range map[string]func(answers [][]byte) []byte{
		"unexpected EOF":                     func(answers [][]byte) []byte { return asCBOR(resultOf(answers))[:20] },
		"it has the wrong number of answers": func(answers [][]byte) []byte { return asCBOR(resultOf(append(answers, nil))) },
		"CRC check failed": func(answers [][]byte) []byte {
			res := resultOf(answers)
			res.Answers.Data[len(res.Answers.Data)-1] ^= 2
			return asCBOR(res)
		},
	} {
		t.Run(want, func(t *testing.T) {
			s := newSite(t, 0)
			want := "sent a malformed result: " + want
			answerJob := func(answers [][]byte, send func([]byte)) { send(spoil(answers)) }

			here := newStalledGame()
			helped := s.runner(here, 1, brisk())
			s.impostor(helped, fakePresence(helped), answerJob)
			finish := s.begin(helped, new(toy.Game), toyMatches(30))
			s.awaitNotice(want)
			close(here.released)
			finish()

			helpless := s.runner(new(toy.Game), 0, brisk())
			s.impostor(helpless, fakePresence(helpless), answerJob)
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
	s.must(runner.link.conn.Publish(jobSubject(runner.id, "A"), []byte("hello")))
	s.awaitNotice("has a malformed job")
	past := toyMatches(1)
	past[0].Starts[0] = toy.Starts
	const want = "worker far could not play a job: a task is damaged: a start is not among its pair's 200"
	if _, err := runner.Play(t.Context(), past); err == nil || err.Error() != want {
		t.Errorf("the error is %v", err)
	}
	s.begin(runner, game, toyMatches(10))()
	s.await("an empty queue", func() bool { return s.queue(runner).NumAckPending == 0 })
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
